package datafile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/datafile"
	"weft/sqlgen/dialect"
)

// Each column is written twice: once for weft to convert, and once as text for DuckDB to.
func TestVectorsHoldWhatDuckDBReadsFromTheSameText(t *testing.T) {
	d, random := newDesk(t), rand.New(rand.NewPCG(5, 6))
	digits := func(most int) string {
		number := fmt.Sprint(1 + random.IntN(9))
		for range random.IntN(most) {
			number += fmt.Sprint(random.IntN(10))
		}
		return number
	}
	number := func(whole, places int) func() string {
		return func() string {
			text := strings.Repeat("-", random.IntN(2)) + digits(whole)
			if places > 0 {
				text += "." + digits(places)
			}
			return text
		}
	}
	date := func() string {
		return fmt.Sprintf("%04d-%02d-%02d", 1+random.IntN(9999), 1+random.IntN(12), 1+random.IntN(28))
	}
	clock := func() string { return fmt.Sprintf("%02d:%02d:59.%s", random.IntN(24), random.IntN(60), digits(6)) }
	for dtype, value := range map[string]func() string{
		"smallint": number(4, 0), "integer": number(9, 0), "bigint": number(18, 0), "float": number(7, 10),
		"numeric(4,1)": number(3, 1), "numeric(9,4)": number(5, 4), "numeric(18,2)": number(16, 2), "numeric(38,12)": number(26, 12),
		"date": date, "time": clock, "timestamp": func() string { return date() + " " + clock() },
		"timestamptz": func() string { return "2" + date()[1:] + " " + clock() + "-09:30" },
		"boolean":     func() string { return fmt.Sprint(random.IntN(2) == 0) },
		"text":        func() string { return strings.Repeat("é", random.IntN(9)) + digits(9) },
	} {
		d.run(dtype, func(d *desk) {
			var text strings.Builder
			for range 5000 {
				written := strings.Repeat(value(), min(random.IntN(20), 1))
				fmt.Fprintf(&text, "1,%s,%[1]s\n", written)
			}
			d.put("in.csv", "id,v,written\n"+text.String())
			table := d.open(d.source("in.csv", `source_columns: [{source: v, dtype: "`+dtype+`"}, {source: written, dtype: text}]`), datafile.Exact)
			var sent strings.Builder
			d.must(table.Stream(d.Context(), []int{1, 2}, false, &sent))
			d.put("sent.csv", sent.String())
			picks, _ := allOf(table)
			name := dialect.DuckDB.TypeName(table.Columns[1].Type)
			for _, from := range []string{
				"(" + dialect.DuckDB.SQL(table.Select(picks, "")) + ")",
				fmt.Sprintf("read_csv('%s', header = false, columns = {v: '%s', written: 'text'})", d.path("sent.csv"), name),
			} {
				query := fmt.Sprintf("SELECT count(*), min(written) FILTER (v IS DISTINCT FROM CAST(written AS %s)) FROM %s", name, from)
				found, err := engine.Rows(d.Context(), d.duck, query)
				d.must(err)
				d.equal("rows, and one that differs", fmt.Sprint(found), "[[{5000 false} { true}]]")
			}
		})
	}
}
