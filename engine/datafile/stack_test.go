package datafile_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile"
	"weft/model"
)

func (d *desk) putLedgers() {
	d.put("m/1.csv", "January\n\ngroup,day,amount\nRent,31/01/2026,\"$1,200.10\"\n,30/01/2026,($0.20)\nTotal,,\"$1,199.90\"\n")
	d.putWorkbook("m/2.xlsx", "B3", []string{"Feb"}, [][]any{{"Amount", "Group"}, {980.25, " Pay"}, {19.75}, {1000, "Total"}})
	d.put("m/3.csv.gz", gzipped("group;amount\n Pay ;1.234,50\n"))
	d.put("m/4.json", `{"rows": [{"group": "Tax", "amount": 7}]}`)
	d.putParquet("m/5.parquet", "SELECT * FROM (VALUES ('', DATE '2026-05-01', 0.125), ('Total', NULL, 0.125)) t(\"group\", day, amount)", "")
}

func TestAPatternStacksFormats(t *testing.T) {
	d := newDesk(t)
	d.putLedgers()
	table := d.open(d.source("m/*", ""), datafile.Exact)
	d.equal("types", fmt.Sprint(table.Columns[1].Type, table.Columns[2].Type), "date numeric(18,3)")
	d.equal("rows", d.rows(table), "Rent|2026-01-31|1200.100 / ∅|2026-01-30|-0.200 /  Pay|∅|980.250 / ∅|∅|19.750 / "+
		"Pay|∅|1234.500 / Tax|∅|7.000 / |2026-05-01|0.125 / Total|∅|0.125")
	d.equal("questions", len(table.Ambiguities), 0)
	d.equal("lacking", fmt.Sprint(table.Lacking), "map[1:[m/2.xlsx m/3.csv.gz m/4.json]]")
	d.equal("origins", d.traced(table, "file_name, tab_name, source_row_number", "WHERE part IN (2, 5)"),
		"2.xlsx|Feb|1 / 2.xlsx|Feb|2 / 5.parquet|1 / 5.parquet|2")

	// What an inspection saves reads the same rows.
	again := d.source("m/*", "")
	again.Options = table.Options
	again.Saved = table.SourceColumns
	d.equal("saved", d.rows(d.open(again, datafile.Trusting)), d.rows(table))
}

func TestAPatternSavesNoLayoutOfItsOnlyFile(t *testing.T) {
	d := newDesk(t)
	d.put("m/1.csv", "January\n\ngroup;amount\nRent;5\n")
	d.equal("options", fmt.Sprint(d.open(d.source("m/*", ""), datafile.Exact).Options), fmt.Sprint(model.SourceOptions{}))
}

func TestLinesToSkipAreNoRecordsOfOtherFormats(t *testing.T) {
	d := newDesk(t)
	d.put("1.csv", "title\nn\n1\nend\n")
	d.put("2.jsonl", `{"n": 2}`)
	d.check("*", reading{step: "source_options: {skip: 1, skip_footer: 1}", columns: "n bigint", rows: "1 / 2"})
}

func TestAnAliasHoldsInEveryFormat(t *testing.T) {
	d := newDesk(t)
	d.put("1.csv", "amount\n$1.50\n")
	d.putWorkbook("2.xlsx", "A1", []string{"S"}, [][]any{{"Net"}, {2.25}})
	d.putParquet("3.parquet", "SELECT 3 AS net", "")
	d.check("*", reading{step: "source_columns: [{source: amount, aliases: [net]}]", columns: "amount numeric(18,2)", rows: "1.50 / 2.25 / 3.00"})
}

func TestWhatAPatternMatchesBesideData(t *testing.T) {
	d := newDesk(t)
	d.put("a.csv", "n\n1\n")
	d.put("README.md", "# Ledgers")
	d.put("old/b.csv", "n\n2\n")
	d.put("w.json", `{"source": "*", "target": "out"}`)
	d.check("*", reading{columns: "n bigint", rows: "1", note: "leaves out README.md, old, w.json, which are not data files"})
	d.check("R*", reading{refusal: "no file matches R*, apart from README.md"})
	d.put("b.xls", "rows")
	d.check("*", reading{refusal: "* matches b.xls, but"})
	d.put("c.log", "n\n3\n")
	d.check("*.log", reading{step: "source_options: {format: csv}", columns: "n bigint", rows: "3"})
	d.check("a.csv", reading{step: "source_options: {format: cvs}", refusal: "must be csv, tsv"})
}

func TestSheetsAreStacked(t *testing.T) {
	d := newDesk(t)
	d.putWorkbook("in.xlsx", "A1", []string{"Cover", "2026 Feb", "2026 Jan", "Blank", "2026 Old", "Other", "Summary"},
		[][]any{{"Ledgers of the firm"}}, [][]any{{"n", "m"}, {1, 2}, {3, 4}}, [][]any{{"January"}, {}, {"m", "n"}, {6, 5}}, nil,
		[][]any{{"n", "m"}, {0, 0}}, [][]any{{"n"}, {7}}, [][]any{{"n", "m"}, {16, 12}})
	book, err := excelize.OpenFile(d.path("in.xlsx"))
	d.must(err)
	d.must(book.SetSheetVisible("2026 Old", false))
	d.must(book.AddChartSheet("Chart", &excelize.Chart{Series: []excelize.ChartSeries{{Values: "Other!$A$2:$A$2"}}}))
	d.must(book.Save())

	src := d.source("in.xlsx", `source_options: {sheet: "*"}`)
	src.WrittenSheets = func(string) []string { return []string{"summary"} }
	table := d.open(src, datafile.Exact)
	d.equal("rows", d.traced(table, "tab_name, part, source_row_number, v", ""), "2026 Feb|1|1|1 / 2026 Feb|1|2|3 / 2026 Jan|2|1|5 / Other|3|1|7")
	d.equal("saved", table.Options.Sheet, "*")
	d.equal("lacking", fmt.Sprint(table.Lacking), "map[1:[in.xlsx (sheet Other)]]")
	for _, note := range []string{
		`"Cover", which has no table`, `"Blank", which has no table`, `"Chart", which has no table`,
		`"2026 Old", which is hidden`, `"Summary", which the workflow writes`,
	} {
		d.equal(note, strings.Contains(fmt.Sprint(table.Notes), note), true)
	}
	d.check("in.xlsx", reading{step: `source_options: {sheet: "2026 *"}`, columns: "n bigint, m bigint", rows: "1|2 / 3|4 / 5|6", note: "hidden"})
	d.check("in.xlsx", reading{step: `source_options: {sheet: "2025*"}`, refusal: `none of its sheets matches "2025*"`})
	d.check("in.xlsx", reading{step: `source_options: {sheet: "*old"}`, refusal: "which is hidden"})
}

func TestAParquetCopyIsRemoved(t *testing.T) {
	d, temp := newDesk(t), t.TempDir()
	d.putLedgers()
	table, err := datafile.NewLibrary(temp).Open(d.Context(), d.duck, d.source("m/*", ""), datafile.Exact)
	d.must(err)
	left, _ := os.ReadDir(temp)
	d.equal("only the stack's own copy", len(left), 1)
	d.equal("plain", isPlain(table), false)
}

func TestFamilies(t *testing.T) {
	for names, want := range map[string]string{
		"ledger_2026-01.csv ledger_2026-02.xlsx accounts.csv":    "ledger_* 2",
		"m/2026-01.csv m/2026-02.csv.gz":                         "m/* 2",
		"m/2026-01.csv m/2026-02.csv m/accounts.csv":             "m/20* 2",
		"2026-01.csv 2026-02.csv":                                "20* 2",
		"Jan-sales.csv February-sales.xlsx":                      "*-sales.* 2",
		"sales_north.csv sales_south.csv a[1]_1.csv a[1]_2.json": "a[*]_* 2, sales_* 2",
		"orders.csv customers.csv orders_out.csv":                "",
		"m/north.csv m/south.csv":                                "m/* 2",
	} {
		var got []string
		for _, family := range datafile.Families(strings.Fields(names)) {
			got = append(got, fmt.Sprint(family.Pattern, " ", len(family.Files)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s give %q, want %s", names, got, want)
		}
	}
}
