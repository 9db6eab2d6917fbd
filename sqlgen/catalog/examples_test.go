package catalog_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/exprtest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func openSample(t *testing.T, url string) *exprtest.Table {
	t.Helper()
	return exprtest.Open(t, url, catalog.Sample.Columns, catalog.Sample.Rows)
}

func TestEveryExampleGivesItsResult(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		table := openSample(t, url)
		for _, f := range catalog.Functions() {
			if !strings.Contains(f.Example, f.Name+"(") {
				t.Errorf("the example of %s does not call it", f.Name)
			}
			if !f.Supported(table.Scope.Dialect) {
				var refusal *exprtest.Refusal
				if _, err := table.Eval(f.Example); !errors.As(err, &refusal) || !strings.Contains(refusal.Message, table.Scope.Dialect.Title) {
					t.Errorf("%s should be refused by the engine's name, and gives %v", f.Example, err)
				}
			} else if f.Group != "Geospatial" {
				table.Want(t, f.Example, f.Result)
			}
		}
	})
}

func TestGeospatialExamplesOnPostGIS(t *testing.T) {
	url := enginetest.Postgres(t)
	table := openSample(t, url)
	if _, err := table.Eval("func.ST_Point(1, 2)"); err == nil || !strings.Contains(err.Error(), "CREATE EXTENSION postgis") {
		t.Errorf("without PostGIS the error is %v", err)
	}
	if installed, _ := table.Session.Exec(t.Context(), "SELECT FROM pg_available_extensions WHERE name = 'postgis'"); installed == 0 {
		enginetest.Unavailable(t, "PostGIS is not installed")
	}
	enginetest.Exec(t, url, "CREATE EXTENSION postgis")
	for _, f := range catalog.Functions() {
		if f.Group == "Geospatial" {
			table.Want(t, f.Example, f.Result)
		}
	}
	table.Want(t, "func.ST_X(func.ST_MakePoint(table.amount, table.id)) * 2", "20; 40; 120")
	table.Want(t, "func.round(func.ST_Distance(func.geography(func.ST_Point(0, 0)), func.geography(func.ST_Point(table.id, 0))))", "111319; 222639; 333958")
}

func TestEveryCleanerGivesItsExample(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		table := openSample(t, url)
		for _, c := range catalog.Cleaners() {
			written := model.Cleaner{Name: c.Name}
			if written.Fills() || written.Splits() {
				// These need a step, and runner tests them.
				continue
			}
			for _, p := range c.Parameters {
				written.Args = append(written.Args, p.Example)
			}
			before := "'''" + c.Before + "'''"
			if c.Before == exprtest.Null {
				before = "cast(None, Text)"
			} else if takesNumber(c) {
				before = c.Before
			}
			combined, err := catalog.Combine(before, []model.Cleaner{written})
			if err != nil {
				t.Fatal(err)
			}
			table.Want(t, combined, c.After)

			v, _ := table.Scope.Bind(before)
			cleaned, problems := table.Scope.Clean(v, []model.Cleaner{written})
			if got, err := table.Values(cleaned); err != nil || len(problems) > 0 || got[0] != c.After {
				t.Errorf("%s gives %q, %v, %v", c.Usage(), got, problems, err)
			}
		}
	})
}

func takesNumber(c catalog.Cleaner) bool {
	return slices.Contains([]string{"round", "truncate", "abs"}, c.Name)
}

// A wrong claim would let a trusting run miss a value that was lost inside the call.
func TestFunctionsKeepNullAsTheyClaim(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		table := openSample(t, url)
		for _, f := range catalog.Functions() {
			call, err := exprparse.Parse(f.Example)
			if err != nil || !f.KeepsNull() || !f.Compiles() || !f.Supported(table.Scope.Dialect) {
				continue
			}
			var first *exprparse.Node
			call.Walk(func(n *exprparse.Node) bool {
				switch {
				case first != nil || n.Kind != exprparse.Call || n.Args[0].Text != f.Name:
				case f.Form == catalog.Method:
					call, first = n, n.Args[0].Args[0]
				case len(n.Args) > 1:
					call, first = n, n.Args[1]
				}
				return first == nil
			})
			if first == nil {
				continue
			}
			text := f.Example
			ofNull := text[call.Start:first.Start] + "case((table.id < 0, " + text[first.Start:first.End] + "))" + text[first.End:call.End]
			// A constant text may have stood for a date or a unit.
			if got, err := table.Eval(ofNull); err == nil && got[0] != exprtest.Null {
				t.Errorf("%s gives %s", ofNull, got[0])
			}
		}
	})
}
