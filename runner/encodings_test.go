package runner_test

import (
	"fmt"
	"slices"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
	"weft/sqlgen/catalog"
)

// cleanedBy is a step that applies each cleaner, as its example does, to a column v.
func cleanedBy(t *testing.T, source string) model.Workflow {
	var columns []model.TargetColumn
	for _, cleaner := range catalog.Cleaners() {
		flow := parse(t, fmt.Sprintf(`{target_columns: [{target: %s, source: v, clean: [%s]}]}`, cleaner.Name, cleaner.Usage()))
		if !slices.Contains([]string{"round", "truncate", "abs", "zero_to_null", "null_to_zero"}, cleaner.Name) {
			columns = append(columns, flow.Steps[0].TargetColumns...)
		}
	}
	for i, expression := range []string{`func.regexp_replace(v, r'\w', 'x', 'g')`, `func.regexp_replace(v, r'\s', '_', 'g')`, `v.ilike('%ÉLO%')`,
		"func.ascii(func.right(v, 1))", "func.chr(func.ascii(func.right(v, 1)))", "func.octet_length(v)", "func.md5(v)", "func.upper(v) < func.lower(v)"} {
		columns = append(columns, model.TargetColumn{Target: fmt.Sprint("e", i), Expression: expression, DType: "text"})
	}
	return model.Workflow{Steps: []model.Step{{Source: source, TargetColumns: columns}}}
}

func inLocaleC(encoding string) string {
	return "ENCODING '" + encoding + "' LC_COLLATE 'C' LC_CTYPE 'C'"
}

// hasICU is false for a PostgreSQL that was built without those collations.
func (s *site) hasICU() bool {
	return s.ask("SELECT count(*) FROM pg_collation WHERE collprovider = 'i'")[0] != "0"
}

func TestCleanersGiveTheSameInEveryEncodingAndLocale(t *testing.T) {
	given := files{"latin.csv": "v\n\u00a0éloïse  o'ÀB-çà\u00a0\n\"(1\u00a0234.50)\"\n1.5K\nvoilà\n"}
	given["windows.csv"] = given["latin.csv"] + "œuvre de Šárka…\n\"1’234 €\"\n"
	for encoding, source := range map[string]string{"LATIN1": "latin.csv", "WIN1252": "windows.csv", "UTF8": "windows.csv"} {
		options := inLocaleC(encoding)
		flow := cleanedBy(t, source)
		want, err := newSite(t, "", given).Preview(t.Context(), flow, runner.PreviewRequest{})
		if err != nil {
			t.Fatal(err)
		}
		s := newSite(t, enginetest.PostgresWith(t, options), given)
		got, err := s.Preview(t.Context(), flow, runner.PreviewRequest{})
		if encoding != "UTF8" && !s.hasICU() {
			// There is no collation to borrow.
			expectError(t, err, "only the ASCII characters")
			continue
		} else if err != nil {
			t.Fatalf("%s: %v", options, err)
		}
		for r, row := range want.Rows {
			for c, cell := range row {
				if got.Rows[r][c] != cell {
					t.Errorf("%s, row %d: %s gives %+v, and on DuckDB %+v", options, r+1, want.Columns[c].Name, got.Rows[r][c], cell)
				}
			}
		}
	}
}

func TestADatabaseThatKnowsOnlyASCIIStopsAtOtherLetters(t *testing.T) {
	s := newSite(t, enginetest.PostgresWith(t, inLocaleC("SQL_ASCII")), files{"plain.csv": "v\nabc\n", "accented.csv": "v\nvoilà\n"})
	if _, err := s.Preview(t.Context(), cleanedBy(t, "plain.csv"), runner.PreviewRequest{}); err != nil {
		t.Error(err)
	}
	s.expectPreview(`{source: accented.csv, target_columns: [{target: v, source: v, clean: [trim]}]}`, "v; voilà")
	s.expectFailure(`{source: accented.csv, target: out.csv, target_columns: [{target: v, source: v, clean: [upper]}]}`, "only the ASCII characters")
}
