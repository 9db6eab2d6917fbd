package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the top-level packages. Each may import only those after it.
var layers = []string{"cli", "tui", "themes", "api", "runner", "engine", "sqlgen", "model", "exprparse"}

// pureLayers open no database and draw nothing.
var (
	pureLayers = []string{"sqlgen", "model", "exprparse"}
	impure     = []string{"database/sql", "github.com/jackc/", "github.com/duckdb/", "github.com/trinodb/", "github.com/charmbracelet/"}
)

func TestImportsPointDown(t *testing.T) {
	for position, layer := range layers {
		for file, imports := range importsUnder(t, layer) {
			for _, path := range imports {
				parts := strings.Split(path, "/")
				if parts[0] == "weft" && !slices.Contains(layers[position:], parts[1]) {
					t.Errorf("%s imports %s, which is not below %s", file, path, layer)
				}
				if slices.Contains(pureLayers, layer) && slices.ContainsFunc(impure, func(p string) bool { return strings.HasPrefix(path, p) }) {
					t.Errorf("%s imports %s, but %s opens no database and draws nothing", file, path, layer)
				}
			}
		}
	}
}

// importsUnder returns the imports of each Go file in a folder, apart from tests and their helper packages.
func importsUnder(t *testing.T, dir string) map[string][]string {
	t.Helper()
	imports := map[string][]string{}
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(filepath.Dir(path), "test") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imports[path] = append(imports[path], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}
