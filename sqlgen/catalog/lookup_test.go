package catalog_test

import (
	"slices"
	"strings"
	"testing"

	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/dialect"
)

func TestNoNameIsTakenTwice(t *testing.T) {
	for _, f := range catalog.Functions() {
		for _, name := range append([]string{f.Name}, f.Aliases...) {
			if found := catalog.Find(f.Form, strings.ToUpper(name)); found == nil || found.Signature != f.Signature {
				t.Errorf("%s does not find %s", name, f.Signature)
			}
		}
	}
}

func TestSearchPutsTheExactNameFirst(t *testing.T) {
	if found := catalog.Search("func.TRIM"); len(found) < 2 || found[0].Name != "trim" {
		t.Errorf("trim finds %d functions, or another first", len(found))
	}
}

func TestCleanersAddUpToOneExpression(t *testing.T) {
	chain := []model.Cleaner{{Name: "Trim"}, {Name: "to_null", Args: []string{"n/a", "it's {x}"}}, {Name: "numericize"}, {Name: "round", Args: []string{"2"}}}
	want := "func.round(func.numericize(func.null_values(func.trim_whitespace(price # net\n), 'n/a', \"it's {{x}}\"), strict=True), 2)"
	if got, err := catalog.Combine("price # net", chain); err != nil || strings.ReplaceAll(got, `'it\'s {{x}}'`, `"it's {{x}}"`) != want {
		t.Errorf("they add up to %s, %v", got, err)
	}
	for says, wrong := range map[string]model.Cleaner{
		"Did you mean trim?":    {Name: "trmi"},
		"{left: 3}":             {Name: "left"},
		"whole number":          {Name: "zfill", Args: []string{"5) + (1"}},
		`{replace: ["-", "/"]}`: {Name: "replace", Args: []string{"a"}},
		"Write it as upper":     {Name: "upper", Args: []string{"true"}},
	} {
		if _, err := catalog.Combine("x", []model.Cleaner{wrong}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%v gives %v", wrong, err)
		}
	}
}

func TestDialectsOverrideOnlyRealFunctions(t *testing.T) {
	dialects := append(slices.Clone(dialect.All),
		dialect.PostgresFor(dialect.PostgresDatabase{Encoding: "LATIN1", Collation: "und-x-icu"}),
		dialect.PostgresFor(dialect.PostgresDatabase{Encoding: "SQL_ASCII"}))
	for _, d := range dialects {
		for _, name := range d.OwnFunctions() {
			if f := catalog.Find(catalog.Func, name); f == nil || f.Name != name {
				t.Errorf("%s overrides %s, which is not the name of a function", d.Title, name)
			}
		}
	}
}
