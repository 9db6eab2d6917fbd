package datafile_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile"
	"weft/sqlgen/dialect"
)

func TestJSON(t *testing.T) {
	lines := func(name, content, columns, rows string) reading {
		return reading{name: name, file: "in.jsonl", content: content, columns: columns, rows: rows}
	}
	checkReadings(t, []reading{
		{name: "array", file: "in.json", content: "\ufeff[\n {\"a\": 1, \"b\": \"x\"},\n {\"b\": \"\\u00e9\\\"\", \"a\": 2.50}\n]\n", columns: "a numeric(18,2), b text", rows: `1.00|x / 2.50|é"`},
		lines("late and missing keys", "{\"a\":1}\r\n\r\n{\"b\":true}\n{}\n", "a bigint, b boolean", "1|∅ / ∅|true / ∅|∅"),
		lines("text is kept", `{"a":" x ","b":"","c":null,"d":"007","e":"true"}`, "a text, b text, c text, d text, e text", " x ||∅|007|true"),
		lines("nested", `{"a":{"k": [1, "}"]},"b":[],"c":12345678901234567890}`, "a json, b json, c numeric(38,0)", `{"k":[1,"}"]}|[]|12345678901234567890`),
		lines("dates", `{"a":"2024-01-02","b":"31/01/2024"}`, "a date, b date", "2024-01-02|2024-01-31"),
		lines("keys alike", `{"a":1,"A":2,"a":3,"":4}`, "a bigint, A (#2) bigint, a (#3) bigint, column4 bigint", "1|2|3|4"),
		lines("numbers among text", `{"a":1.5}{"a":"2"}`, "a numeric(18,1)", "1.5 / 2.0"),
		{name: "numbers as text", file: "in.ndjson", content: `{"a":"12"}`, columns: "a text", rows: "12", note: "stored as text"},
		{name: "numbers ignore decimal", file: "in.jsonl", content: `{"a":1.500}{"a":"2,5"}`, step: `source_options: {decimal: ","}`, rows: "1.500 / 2.500"},
		{name: "markers", file: "in.jsonl", content: `{"a":1}{"a":"N/A"}`, rows: "1 / ∅", lost: "a 1 N/A"},
		{name: "no rows", file: "in.json", content: "[]", step: "source_columns: [{source: a, dtype: date}]", columns: "a date"},
		{name: "syntax", file: "in.jsonl", content: "{\"a\":1}\n\n{\"a\":2,}\n{\"a\":3}\n", refusal: "record 2 (line 3)"},
		{name: "NaN", file: "in.jsonl", content: "{\"a\":1}\n{\"a\":NaN}\n", refusal: "record 2 & NaN & null"},
		{name: "not an object", file: "in.jsonl", content: "{\"a\":1}\n7\n{\"a\":1}\n", refusal: "record 2 (line 2) & object"},
		{name: "cut short", file: "in.json", content: `[{"a":1}`, refusal: "in.json"},
		{name: "workflow", file: "in.json", content: `{"source":"a.csv"}`, refusal: "workflow & path"},
	})
}

// putWorkbook makes a sheet for each name, with its rows from the given cell on.
func (d *desk) putWorkbook(file, corner string, sheets []string, rows ...[][]any) {
	d.Helper()
	book := excelize.NewFile()
	d.must(book.SetSheetName("Sheet1", sheets[0]))
	left, top, _ := excelize.CellNameToCoordinates(corner)
	for i, sheet := range sheets {
		_, err := book.NewSheet(sheet)
		d.must(err)
		for offset, row := range rows[i] {
			cell, _ := excelize.CoordinatesToCellName(left, top+offset)
			d.must(book.SetSheetRow(sheet, cell, &row))
		}
	}
	d.must(book.SaveAs(d.path(file)))
}

func TestWorkbooks(t *testing.T) {
	d := newDesk(t)
	tenth := 0.1
	at := time.Date(2024, 3, 1, 14, 5, 9, 0, time.UTC)
	d.putWorkbook("in.xlsx", "B2", []string{"People", "Codes"}, [][]any{
		{"Staff list"}, {}, {"name", "age", "paid", "seen"}, {" Ann ", 31, true, at}, {}, {"Bo", "#N/A", false, at}, {"Cy", 40}, {}, {"Source: payroll"},
	}, [][]any{{"code", "x"}, {"007", tenth + 0.2}, {"12", 2}})

	d.check("in.xlsx", reading{
		columns: "name text, age bigint, paid boolean, seen timestamp", lost: "age 1 #N/A", note: "B4:E8",
		rows: " Ann |31|true|2024-03-01 14:05:09 / Bo|∅|false|2024-03-01 14:05:09 / Cy|40|∅|∅",
	})
	d.check("in.xlsx", reading{step: "source_options: {sheet: codes}", columns: "code text, x numeric(18,1)", rows: "007|0.3 / 12|2.0"})
	d.check("in.xlsx", reading{step: `source_options: {range: "C4:D5"}`, columns: "age bigint, paid boolean", rows: "31|true", note: "Codes"})
	d.check("in.xlsx", reading{step: "source_options: {sheet: Other}", refusal: "People, Codes"})
	d.check("in.xlsx", reading{step: "source_options: {range: top}", refusal: "A5:F15"})
	sheets := datafile.Glance(d.source("in.xlsx", "")).Sheets
	d.equal("sheets", strings.Join(sheets, ","), "People,Codes")
	d.put("bad.xlsx", "a,b\n")
	d.check("bad.xlsx", reading{refusal: "not an .xlsx workbook"})
}

func TestCellFormats(t *testing.T) {
	d := newDesk(t)
	for is1904, serial := range map[bool]int{false: 45352, true: 43890} {
		book := excelize.NewFile()
		d.must(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &is1904}))
		d.must(book.SetSheetRow("Sheet1", "A1", &[]any{"day", "clock", "zip", "days"}))
		d.must(book.SetSheetRow("Sheet1", "A2", &[]any{serial, 0.75, 731, 3}))
		for cell, code := range map[string]string{"A2": "[$-409]d mmm yy", "B2": "h:mm", "C2": "00000", "D2": `0 "days";[Red]0`} {
			style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			d.must(book.SetCellStyle("Sheet1", cell, cell, style))
		}
		d.must(book.SaveAs(d.path("in.xlsx")))
		d.check("in.xlsx", reading{rows: "2024-03-01|18:00:00|00731|3"})
	}
}

// CSV cells are converted in Go, and Parquet's in SQL, by the test that writes use too.
func TestEveryReaderCountsTheSameRounding(t *testing.T) {
	d := newDesk(t)
	d.put("n.csv", "n\n1.5\n1.50000\n1.505\n-0.004\n0.00\n1e2\n1.25e-1\n12345678901234567.891\n12345678901234567.890\n")
	d.put("n.parquet", "")
	_, err := d.duck.Exec(d.Context(), fmt.Sprintf("COPY (FROM read_csv(%s, all_varchar = true)) TO %s",
		dialect.Literal(d.path("n.csv")), dialect.Literal(d.path("n.parquet"))))
	d.must(err)
	for _, name := range []string{"n.csv", "n.parquet"} {
		d.check(name, reading{
			step: "source_columns: [{source: n, dtype: 'numeric(38,2)'}]",
			rows: "1.50 / 1.50 / 1.51 / 0.00 / 0.00 / 100.00 / 0.13 / 12345678901234567.89 / 12345678901234567.89",
			lost: "n 4 -0.004 1.25e-1 1.505",
		})
	}
}

func TestParquet(t *testing.T) {
	d := newDesk(t)
	put := func(name, query string) {
		d.put(name, "")
		_, err := d.duck.Exec(d.Context(), "COPY ("+query+") TO "+dialect.Literal(d.path(name)))
		d.must(err)
	}
	put("a=9/p[1].parquet", "SELECT * FROM (VALUES (1::tinyint, 0.1::float, 2.50, '7'), (2, 2, 3.00, 'x')) t(a, f, n, t)")
	put("a=9/p2.parquet", "SELECT 'y' AS t, 3 AS a")
	d.check("a=9/p[1].parquet", reading{columns: "a smallint, f float, n numeric(3,2), t text", rows: "1|0.1|2.50|7 / 2|2|3.00|x"})
	d.check("a=9/p[1].parquet", reading{
		step: "source_columns: [{source: N, dtype: bigint}, {source: t, dtype: integer}, {source: a, dtype: text}]",
		rows: "1|0.1|3|7 / 2|2|3|∅", lost: "n 1 2.50; t 1 x",
	})
	d.check("a=9/p*.parquet", reading{rows: "y|3|∅|∅ / 7|1|0.1|2.50 / x|2|2|3.00"})
	put("fine.parquet", "SELECT * FROM (VALUES ('12345678901234567.891', 0.1::double + 0.2::double), ('12.5', 2.505)) t(t, f)")
	d.check("fine.parquet", reading{
		step: "source_columns: [{source: t, dtype: 'numeric(38,2)'}, {source: f, dtype: 'numeric(9,2)'}]",
		rows: "12345678901234567.89|0.30 / 12.50|2.51", lost: "t 1 12345678901234567.891; f 1 2.505",
	})
	d.put("bad.parquet", "a,b\n1,2\n")
	d.check("bad.parquet", reading{refusal: "bad.parquet & Parquet"})
}
