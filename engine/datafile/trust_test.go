package datafile

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/duckdb"
	"weft/model"
	"weft/sqlgen/dialect"
)

func mutate(random *rand.Rand, text string) string {
	const alphabet = "0011259..--++eE_x:/ T\t"
	mutant := []byte(text)
	for range random.IntN(4) {
		at := random.IntN(len(mutant) + 1)
		mutant = slices.Replace(mutant, at, min(at+random.IntN(2), len(mutant)), []byte{alphabet[random.IntN(len(alphabet))]}[:min(random.IntN(5), 1)]...)
	}
	return string(mutant)
}

func TestAValueThatPassesOnTrustIsWhatAScanReads(t *testing.T) {
	const mutants = 3000
	duck, err := duckdb.Open(t.Context(), duckdb.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer duck.Close()
	random := rand.New(rand.NewPCG(3, 4))
	for dtype, seed := range map[string]string{
		"smallint": "3270", "bigint": "-120", "numeric(20,0)": "15", "numeric(4,1)": "1e2.5", "numeric(18,2)": "10.25", "numeric(38,2)": "1.25", "numeric(9,4)": "0.1250",
		"float": "1.5e3", "double": "0.12345678901234567", "date": "2012-02-29", "time": "10:20:30", "timestamp": "2012-01-02 10:20:30", "timestamptz": "2012-01-02 10:20:30+02",
	} {
		rules, _ := infer.NewRules(model.SourceOptions{Decimal: "."}, model.SourceColumn{DType: dtype}, true)
		c := &column{name: "written", reading: infer.NewProfile(rules).Decide(make([]infer.Setting, 1))}
		rows := make([]string, mutants)
		for i := range rows {
			written, converter := mutate(random, seed), infer.NewConverter(c.reading)
			scanned := converter.Convert(grid.Cell{Text: []byte(written)}).Text
			if converter.Lost.Count > 0 {
				scanned = nil
			}
			rows[i] = dialect.Literal(written + "|" + string(scanned))
		}
		trusted := "TRY(" + strings.ReplaceAll(checkedSQL(c, '"'), irregular, "NULL") + ")"
		found, err := engine.Rows(t.Context(), duck, fmt.Sprintf(`SELECT count(*), string_agg(DISTINCT '<' || written || '>') FILTER (trusted IS DISTINCT FROM TRY_CAST(scanned AS %s))
			FROM (SELECT split_part(pair, '|', 1) AS written, split_part(pair, '|', 2) AS scanned, %s AS trusted FROM unnest([%s]) AS pairs(pair)) WHERE trusted IS NOT NULL`,
			dialect.DuckDB.TypeName(rules.Saved), trusted, strings.Join(rows, ", ")))
		if err != nil || found[0][0].Text == "0" || !found[0][1].Null {
			t.Errorf("%s: of those that pass, these read otherwise: %v %v", dtype, found, err)
		}
	}
}
