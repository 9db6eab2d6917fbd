package datafile_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/engine/datafile"
)

func (d *desk) fixed(options, columns string) datafile.Source {
	return d.source("in.dat", "source_options: {format: fixed, "+options+"}, source_columns: ["+columns+"]")
}

func TestFixedWidthText(t *testing.T) {
	const pair = "{source: name, start: 1, width: 5}, {source: n, start: 6, width: 4, dtype: bigint}"
	shared := newDesk(t)
	for _, c := range []struct{ name, options, columns, data, rows, lost string }{
		{name: "characters", columns: pair, data: "Zoë    12\n李    -007\n", rows: "Zoë|12 / 李|-7"},
		{name: "short lines", columns: pair, data: "\ufeffAnn  1\r\n\r\n  Bo\r\n        2\r\n\x1a", rows: "Ann|1 / Bo|∅ / ∅|2"},
		{name: "rows of NULLs", columns: pair, data: "         \n  \n          x\n", rows: "∅|∅ / ∅|∅"},
		{name: "a bad number", columns: pair, data: "Ann  1x\n", rows: "Ann|∅", lost: "n 1 1x"},
		{name: "a total is data", columns: pair, data: "a    1\nb    7\nTotal8\n", rows: "a|1 / b|7 / Total|8"},
		{name: "a report", columns: pair, data: "NAME N\n---- --\na    10\nb    70\nNAME N\nc    15\nTotal95\n", rows: "a|10 / b|70 / c|15"},
		{name: "skipped lines", options: "skip: 1, header: true, skip_footer: 1", columns: pair, data: "HDR\nwho  many\na    1\nTRL\n", rows: "a|1"},
		{name: "spaces kept", options: "trim: false", columns: pair, data: " a      1\n", rows: " a   |1"},
		{name: "codes", columns: "{source: a, width: 3}, {source: b, width: 2}", data: "007 1\n01023\n", rows: "007|1 / 010|23"},
		{name: "overlaps", columns: "{source: a, start: 2, width: 3}, {source: b, start: 1, width: 2}", data: "abcdef\n", rows: "bcd|ab"},
		{
			name: "implied decimals", columns: "{source: a, width: 6, implied_decimals: 2}", data: "001250\n-00005\n   31-\n   1.5\n",
			rows: "12.50 / -0.05 / -0.31 / 1.50",
		},
		{name: "ebcdic", options: "encoding: ibm037", columns: pair, data: ebcdic("Zoë    12\u0085Bo   3\n"), rows: "Zoë|12 / Bo|3"},
		{name: "no line ends", options: "records: fixed", columns: pair, data: "Zoë    12Bo      3", rows: "Zoë|12 / Bo|3"},
		{name: "no rows", columns: pair, data: "", rows: ""},
	} {
		shared.run(c.name, func(d *desk) {
			d.put("in.dat", c.data)
			table := d.open(d.fixed(c.options, c.columns), datafile.Exact)
			d.equal("rows", d.rows(table), c.rows)
			d.equal("lost", d.lost(table), c.lost)
		})
	}
}

func TestFixedWidthTextThatStops(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct{ options, columns, data, want string }{
		{"", "{source: a, width: 2}, {source: b}", "ab\n", `the column "b" has no width`},
		{"", "{source: a, start: -1, width: 2}", "ab\n", "must be from 1"},
		{"", "{source: a, width: 2}", "ab\nc\xe9\n", "line 2 has bytes that are not valid"},
		{"", "{source: a, width: 2}", "abcdef", "Set records in source_options to fixed"},
		{"records: fixed", "{source: a, width: 2}", "abcde", "not a whole number of records of 2"},
		{"records: rdw", "{source: a, width: 2}", "ab", "need a copybook"},
	} {
		d.put("in.dat", c.data)
		_, err := d.library.Open(d.Context(), d.duck, d.fixed(c.options, c.columns), datafile.Exact)
		d.refused(err, c.want)
	}
}

func TestCutsAreProposed(t *testing.T) {
	d := newDesk(t)
	for data, want := range map[string]string{
		"00731Zoë     12\n00002Bo       7\n":                                    "column1 1+5 text, column2 6+4 text, column3 10+6 bigint",
		"Unit price  Town\n      1.50  Le Mans\n     12.00  Ay\n":               "Unit price 1+12 numeric(18,2), Town 13+7 text",
		"Stock list\n\nitem no qty\n------- ---\nA 1       5\nB 2      17\n":    "item no 1+8 text, qty 9+3 bigint",
		"2026-03-01 New York 5\n2026-03-02 Ulm      6\n2026-03-03 Ayr      7\n": "column1 1+11 date, column2 12+9 text, column3 21+1 bigint",
		strings.Repeat("ab cd 1\n", 150_000) + "abxcd 2\n":                      "column1 1+6 text, column2 7+1 bigint",
	} {
		d.put("in.dat", data)
		table := d.open(d.fixed("", ""), datafile.Sample)
		var got []string
		for _, c := range table.SourceColumns {
			got = append(got, fmt.Sprintf("%s %d+%d %s", c.Source, c.Start, c.Width, c.DType))
		}
		d.equal("cuts", strings.Join(got, ", "), want)
		saved := d.fixed("", "")
		saved.Options, saved.Saved = table.Options, table.SourceColumns
		d.equal("rows once saved", d.rows(d.open(saved, datafile.Sample)), d.rows(table))
	}
}
