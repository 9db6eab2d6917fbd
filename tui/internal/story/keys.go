package story

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"weft/tui"
)

// Root returns the project's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// defaultKeys reads the real bindings from keymap.go, since package main cannot be imported.
func defaultKeys(t testing.TB) tui.Keys {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(Root(), "keymap.go"), nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	text := func(literal ast.Expr) string {
		unquoted, _ := strconv.Unquote(literal.(*ast.BasicLit).Value)
		return unquoted
	}
	keys := tui.Keys{}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == "defaultKeys" {
			for _, entry := range spec.Values[0].(*ast.CompositeLit).Elts {
				binding := entry.(*ast.KeyValueExpr)
				for _, key := range binding.Value.(*ast.CompositeLit).Elts {
					keys[text(binding.Key)] = append(keys[text(binding.Key)], text(key))
				}
			}
		}
	}
	return keys
}
