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
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v4"

	"weft/cli"
	"weft/themes"
	"weft/tui"
)

// defaultKeys binds the editor's actions, by name. The first key is the one that hints show.
var defaultKeys = tui.Keys{
	"save":     {"ctrl+s"},
	"save-as":  {"W"},
	"run":      {"R"},
	"run-step": {"ctrl+e"},
	"undo":     {"u", "ctrl+z"},
	"redo":     {"ctrl+r"},
	"problems": {"!"},
	"palette":  {":", "ctrl+p"},
	"menu":     {"m"},
	"help":     {"?", "f1"},
	"open":     {"ctrl+o"},
	"refresh":  {"ctrl+l", "f5"},
	"theme":    {"ctrl+t"},
	"cancel":   {"esc"},
	"quit":     {"q", "ctrl+c"},

	"select":        {"space"},
	"select-up":     {"shift+up"},
	"select-down":   {"shift+down"},
	"select-all":    {"ctrl+a"},
	"keep":          {"v"},
	"inspect":       {"I"},
	"propagate":     {"p"},
	"propagate-all": {"P"},
	"insert-row":    {"O"},
	"append-row":    {"o"},
	"delete":        {"d", "delete"},
	"move-up":       {"K"},
	"move-down":     {"J"},
	"move-top":      {"<"},
	"move-bottom":   {">"},

	"edit-cell":          {"enter"},
	"edit-source-column": {"enter"},
	"rename":             {"r", "f2"},
	"type":               {"t"},
	"sort":               {"s"},
	"summary":            {"a"},
	"tick":               {"x"},
	"fix-stale":          {"="},
	"summarize":          {"S"},
	"distinct":           {"D"},

	"expression":    {"e"},
	"cleaners":      {"c"},
	"source-filter": {"f"},
	"result-filter": {"F"},
	"new-step":      {"n"},
	"workflow":      {"w"},

	"row-details":     {"E"},
	"reading-options": {"T"},
	"doubts":          {"Q"},
	"add-table":       {"A"},
	"variables":       {"V"},
	"lineage":         {"C"},
	"copy-step":       {"Y"},
	"edit-setting":    {"enter", "space"},
	"clear-setting":   {"d", "delete"},
	"setting-up":      {"K"},
	"setting-down":    {"J"},

	"profile":     {"i"},
	"open-cell":   {"enter"},
	"keep-value":  {"+"},
	"drop-value":  {"-"},
	"source-rows": {"b"},
	"route-rows":  {"B"},
	"losses":      {"L"},
	"matches":     {"M"},
	"notes":       {"N"},

	"previous-step":  {"["},
	"next-step":      {"]"},
	"previous-table": {"("},
	"next-table":     {")"},
	"next-pane":      {"tab"},
	"previous-pane":  {"shift+tab"},
	"zoom":           {"z"},
	"find":           {"/"},
	"tab-1":          {"1"},
	"tab-2":          {"2"},
	"tab-3":          {"3"},
	"tab-4":          {"4"},
	"tab-5":          {"5"},
	"up":             {"up", "k"},
	"down":           {"down", "j"},
	"left":           {"left", "h"},
	"right":          {"right", "l"},
	"page-up":        {"pgup", "ctrl+b"},
	"page-down":      {"pgdown", "ctrl+f"},
	"top":            {"g", "home"},
	"bottom":         {"G", "end"},
	"leftmost":       {"0"},
	"rightmost":      {"$"},
}

// config is the user's file of preferences.
type config struct {
	Theme themes.Name        `yaml:"theme"`
	Keys  map[string]keyList `yaml:"keys"`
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

// userFolder returns weft's folder under an XDG base directory.
func userFolder(variable, fallback string) string {
	home, err := os.UserHomeDir()
	if err != nil {
		home = os.TempDir()
	}
	return filepath.Join(cmp.Or(os.Getenv(variable), filepath.Join(home, fallback)), "weft")
}

// preferences returns the editor's options as the user's config file sets them.
func preferences() (tui.Options, error) {
	options := tui.Options{Keys: defaultKeys, Overrides: tui.Keys{}, StateDir: userFolder("XDG_STATE_HOME", ".local/state")}
	path := cmp.Or(os.Getenv("WEFT_CONFIG"), filepath.Join(userFolder("XDG_CONFIG_HOME", ".config"), "config.yaml"))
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
	if options.Theme = cmp.Or(user.Theme, themes.Auto); !slices.Contains(themes.Names, options.Theme) {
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
	return tui.Run(ctx, options)
}
