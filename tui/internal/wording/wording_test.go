package wording

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var editor = New(func(action string) string {
	return map[string]string{"reading-options": "T", "tab-4": "4", "variables": "V"}[action]
})

func TestReword(t *testing.T) {
	for given, want := range map[string]string{
		`Put quotes around "set header", or set delimiter, escape or skip in source_options`: `Put quotes around "set header", ` +
			`or set Separator, Escape or Skip at top in the reading options (T)`,
		`Set header: 2 in source_options to join it, or header: true to read it`: `Set Header lines to 2 in the reading options (T) ` +
			`to join it, or Header lines to 1 to read it`,
		`Set sheet in source_options to one of: a or totals`:              `Set Sheet in the reading options (T) to one of: a or totals`,
		`Set decimal to "." or "," in target_options`:                     `Set Decimal mark to "." or "," on tab 4`,
		`{y} has no value. Set it under variables, or pass --var y=VALUE`: `{y} has no value. Press V to set it`,
		`In source_options, set skip: 1, or else skip: 0, or clean it with abs or percent`: `In the reading options (T), set Skip at top to 1, ` +
			`or else Skip at top to 0, or clean it with abs or percent`,
		`there is no connection named a. Give its address with --connect a=URL, or under connections in the configuration file`: `` +
			`there is no connection named a. Press “connections” in the palette to add it`,
		`Give it an agg`: `Give it a summary (“summary” in the palette)`,
		`there is no column join_type. Choose from delimiter, dtype, first_year`: `there is no column join_type. Choose from delimiter, dtype, first_year`,
	} {
		if got := editor.Reword(given); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

var (
	fileKey = regexp.MustCompile(`\b((source|target)_(options|columns|type|where|connection)|(reject|default)_target|join_(map|type|where)|` +
		`on_(fail|multiple)|limit_target_\w+|dynamic_columns|carry_\w+|for_each|exists_in|date_format|first_year|skip_footer|` +
		`merged_numbers|null_values|allow_loss|dtype|agg|under tables|[a-z_]+: (true|false|append|upsert|keep|none))\b`)
	code = regexp.MustCompile(`SELECT|\$1|^\(\?|^\^`)
)

// spelled returns a string, or a sum of strings, with a word in place of each part that is filled in.
func spelled(node ast.Node) string {
	switch n := node.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(n.Value)
		return strings.NewReplacer("%q", `"x"`, "%s", "x", "%d", "1").Replace(text)
	case *ast.BinaryExpr:
		if n.Op == token.ADD {
			return spelled(n.X) + spelled(n.Y)
		}
	}
	return "x"
}

func TestNoMessageNamesAKeyOfTheFile(t *testing.T) {
	check := func(node ast.Node) bool {
		message := spelled(node)
		if strings.Count(message, " ") < 2 || code.MatchString(message) {
			return true
		}
		if reworded := editor.Reword(message); fileKey.MatchString(reworded) {
			t.Errorf("add a phrase for %s in: %s", fileKey.FindString(reworded), reworded)
		} else if again := editor.Reword(reworded); again != reworded {
			t.Errorf("a second rewording changes it again: %s", again)
		}
		return false
	}
	for _, dir := range []string{"engine", "exprparse", "runner", "sqlgen/bind", "sqlgen/fit", "sqlgen/internal", "sqlgen/plan"} {
		err := filepath.WalkDir(filepath.Join("../../..", dir), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err == nil {
				ast.Inspect(file, check)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
