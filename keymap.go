package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"go.yaml.in/yaml/v4"

	"weft/cli"
	"weft/runner/addresses"
	"weft/runner/history"
	"weft/themes"
	"weft/tui"
)

// config is the user's file of preferences.
type config struct {
	Theme themes.Name        `yaml:"theme"`
	Keys  map[string]keyList `yaml:"keys"`
	// Connections are read for every command, by package addresses.
	Connections yaml.Node `yaml:"connections"`
}

// keyList is written as one key or as a list.
type keyList []string

func (k *keyList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*k = keyList{node.Value}
		return nil
	}
	return node.Decode((*[]string)(k))
}

// preferences returns the editor's options as the user's config file sets them.
func preferences() (tui.Options, error) {
	options := tui.Options{Overrides: tui.Keys{}, StateDir: string(history.UserFolder())}
	path := addresses.ConfigPath()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return options, nil
	} else if err != nil {
		return options, err
	}
	var user config
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&user); err != nil && !errors.Is(err, io.EOF) {
		return options, fmt.Errorf("%s: %w", path, err)
	}
	options.Theme = cmp.Or(user.Theme, themes.Auto)
	if !slices.Contains(themes.Names, options.Theme) {
		return options, fmt.Errorf("%s: %q is not a theme. Choose from %v", path, user.Theme, themes.Names)
	}
	for name, keys := range user.Keys {
		options.Overrides[name] = keys
	}
	options.ConfigPath = path
	return options, nil
}

// openEditor runs the editor with the user's preferences.
func openEditor(ctx context.Context, request cli.EditRequest) error {
	options, err := preferences()
	if err != nil {
		return err
	}
	options.Path, options.DB, options.Variables = request.Path, request.DB, request.Variables
	options.Target, options.Addresses = request.Target, request.Addresses
	options.Connection, options.TargetConnection = request.Connection, request.TargetConnection
	options.Browse = request.Browse
	return tui.Run(ctx, options)
}
