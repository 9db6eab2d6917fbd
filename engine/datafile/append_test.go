package datafile_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

func TestAppendKeepsTheFilesHabits(t *testing.T) {
	d := newDesk(t)
	d.put("o.csv", "\ufeffb;a\r\nx;1")
	d.write(d.appendTo("o.csv"), d.query("SELECT 2 AS a, 'y;' AS b"))
	d.equal("content", d.content("o.csv"), "\ufeffb;a\r\nx;1\r\n\"y;\";2\r\n")

	staged, err := d.library.Stage(t.Context(), d.duck, d.appendTo("o.csv"), d.query("SELECT 3 AS a"))
	d.must(err)
	d.put("o.csv", "a\n9\n")
	d.refused(staged.Commit(), "changed")
	d.equal("the other program's content", d.content("o.csv"), "a\n9\n")
}

func TestAppendKeepsACSVFilesSpelling(t *testing.T) {
	const date, moment = "DATE '2026-04-03'", "TIMESTAMP '2026-04-03 14:05:00.5'"
	d := newDesk(t)
	for name, c := range map[string]struct {
		old, value, added, refusal string
		options                    model.TargetOptions
	}{
		"a decimal comma":            {old: "k;v\na;7,25\n", value: "1.125", added: "1,125"},
		"with thousands":             {old: "k;v\na;1.200,50\n", value: "-1234567.125", added: "-1.234.567,125"},
		"a point with thousands":     {old: "k,v\na,\"1,200.50\"\n", value: "1125", added: `"1,125"`},
		"a comma within commas":      {old: "k,v\na,\"7,25\"\n", value: "1.125", added: `"1,125"`},
		"another column's mark":      {old: "k;v\n0,5;7\n", value: "1.125", added: "1,125"},
		"a float":                    {old: "k;v\na;7,25\nb;n/a\n", value: "1.5e-7::double", added: "1,5e-07"},
		"text that is a number":      {old: "k;v\na;7,25\n", value: "'2.5'", added: "2,5"},
		"text in the file's marks":   {old: "k;v\na;7,25\n", value: "'2,5'", added: "2,5"},
		"text that could be either":  {old: "k;v\na;7,25\n", value: "'1.125'", refusal: "two ways"},
		"a mark in doubt":            {old: "k;v\na;1,500\n", value: "2.5", refusal: "decimal"},
		"no mark among semicolons":   {old: "k;v\na;1\n", value: "1.125", refusal: "decimal"},
		"a mark that the step gives": {old: "k;v\na;1,500\n", value: "2.5", added: "2,5", options: model.TargetOptions{Decimal: ","}},
		"day first":                  {old: "k,v\na,19.07.2026\n", value: date, added: "03.04.2026"},
		"month first":                {old: "k,v\na,07/19/2026 10:00:00\n", value: moment, added: "04/03/2026 14:05:00.5"},
		"a month's name":             {old: "k,v\na,19-Jul-26\n", value: date, added: "03-Apr-26"},
		"a year outside its century": {old: "k,v\na,19-Jul-26\n", value: "DATE '1950-01-01'", refusal: "without a change"},
		"a T":                        {old: "k,v\na,2026-07-19T10:00:00\n", value: moment, added: "2026-04-03T14:05:00.5"},
		"an order in doubt":          {old: "k,v\na,01/02/2026\n", value: date, refusal: "DD/MM/YYYY or MM/DD/YYYY"},
		"an order that is given":     {old: "k,v\na,01/02/2026\n", value: date, added: "03/04/2026", options: model.TargetOptions{DateFormat: "DD/MM/YYYY"}},
	} {
		d.run(name, func(d *desk) {
			d.put("o.csv", c.old)
			to := d.appendTo("o.csv")
			to.Options = c.options
			_, err := d.tryWrite(to, d.query("SELECT "+c.value+" AS v"))
			if c.refusal != "" {
				d.refused(err, c.refusal)
				d.equal("content", d.content("o.csv"), c.old)
				return
			}
			d.must(err)
			d.equal("content", d.content("o.csv"), c.old+c.old[1:2]+c.added+"\n")
		})
	}
}

func TestANewCSVFileTakesTheSpellingThatIsAskedFor(t *testing.T) {
	d := newDesk(t)
	to := d.to("o.csv")
	to.Options = model.TargetOptions{Delimiter: ";", Decimal: ",", DateFormat: "DD.MM.YYYY"}
	d.write(to, d.query("SELECT 1.125 AS n, DATE '2026-04-03' AS d, '1.5' AS t"))
	d.equal("content", d.content("o.csv"), "n;d;t\n1,125;03.04.2026;1.5\n")
}

func (d *desk) ask(query string) string {
	d.Helper()
	texts, err := engine.Texts(d.Context(), d.duck, strings.ReplaceAll(query, "FILE", dialect.Literal(d.path("o.parquet"))))
	d.must(err)
	return strings.Join(texts, " / ")
}

func TestAppendKeepsAParquetFilesTypesValuesAndMetadata(t *testing.T) {
	const (
		schema = "SELECT concat_ws(' ', name, type, converted_type, logical_type, scale, field_id) FROM parquet_schema(FILE)"
		rest   = "SELECT DISTINCT concat(decode(key), hex(value), compression) FROM parquet_kv_metadata(FILE), parquet_metadata(FILE)"
		rows   = "SELECT CAST(t AS text) FROM read_parquet(FILE) t"
	)
	d := newDesk(t)
	for name, c := range map[string]struct{ old, options, added, misfit string }{
		"narrow numbers": {"1::utinyint AS a, 0.1::float AS b, 1.5::decimal(4,1) AS c", "FIELD_IDS {a: 7, b: 8, c: 9}", "2 AS a, 0.5 AS b, 2 AS c", "2.25 AS c"},
		"nanoseconds":    {"TIMESTAMP_NS '2026-01-01 00:00:00.123456789' AS a, {'x': [1]} AS b", "", "TIMESTAMP '2026-01-02' AS a", ""},
		"zoned nanos":    {"'2026-01-01 00:00:00.123456789+00'::timestamptz_ns AS a", "", "TIMESTAMPTZ '2026-01-02 00:00:00+00' AS a", ""},
		"milliseconds":   {"TIMESTAMP_MS '2026-01-01 00:00:00.123' AS a", "", "TIMESTAMP '2026-01-02' AS a", "TIMESTAMP '2026-01-02 00:00:00.0005' AS a"},
		"zoned millis":   {"TIMESTAMP_MS '2026-01-01 00:00:00.123' AS a", "TIMESTAMP_IS_ADJUSTED_TO_UTC true", "TIMESTAMP '2026-01-02' AS a", ""},
		"96 bits":        {"TIMESTAMP '2026-01-01 00:00:00.123456' AS a", "WRITE_TIMESTAMP_AS_INT96 true", "TIMESTAMP '2026-01-02' AS a", ""},
	} {
		d.run(name, func(d *desk) {
			d.ask("COPY (SELECT " + c.old + ") TO FILE (" + strings.TrimSuffix(`KV_METADATA {owner: '\xff'::blob}, COMPRESSION zstd, `+c.options, ", ") + ")")
			types, metadata, first := d.ask(schema), d.ask(rest), d.ask(rows)
			if c.misfit != "" {
				_, err := d.tryWrite(d.appendTo("o.parquet"), d.query("SELECT "+c.misfit))
				d.refused(err, "cannot hold")
			}
			d.equal("count", d.write(d.appendTo("o.parquet"), d.query("SELECT "+c.added)), int64(1))
			d.equal("types", d.ask(schema), types)
			d.equal("metadata", d.ask(rest), metadata)
			d.equal("the old row", d.ask(rows+" LIMIT 1"), first)
			d.equal("rows", d.ask("SELECT count(a) FROM read_parquet(FILE)"), "2")
		})
	}
}

func TestAppendLeavesAParquetFileWhoseTypesItCannotWrite(t *testing.T) {
	d := newDesk(t)
	d.ask("COPY (SELECT 1 AS n, [TIMESTAMP_MS '2026-01-01'] AS times) TO FILE")
	before := d.content("o.parquet")
	_, err := d.tryWrite(d.appendTo("o.parquet"), d.query("SELECT 2 AS n"))
	d.refused(err, "milliseconds", "left as it is")
	d.equal("content", d.content("o.parquet"), before)
}

// withExcelTable saves a workbook with a table in B2:D3, after a change to the table's XML.
func (d *desk) withExcelTable(change *strings.Replacer) {
	book := excelize.NewFile()
	d.must(book.SetSheetRow("Sheet1", "B2", &[]string{"sku", "qty", "twice"}))
	d.must(book.SetSheetRow("Sheet1", "B3", &[]int{7, 1, 2}))
	d.must(book.AddTable("Sheet1", &excelize.Table{Name: "Stock", Range: "B2:D3"}))
	const part = "xl/tables/table1.xml"
	content, _ := book.Pkg.Load(part)
	book.Pkg.Store(part, []byte(change.Replace(string(content.([]byte)))))
	d.must(book.SaveAs(d.path("o.xlsx")))
}

func TestAppendExtendsAnExcelTableAndHasFormulasComputedAnew(t *testing.T) {
	d := newDesk(t)
	d.withExcelTable(strings.NewReplacer(`name="twice">`, `name="twice"><calculatedColumnFormula>C3*$F$1+LOG10(Stock[[#This Row],[Q1]])</calculatedColumnFormula>`))
	d.write(d.appendTo("o.xlsx"), d.query("SELECT 8 AS sku, unnest([3, 4]) AS qty"))
	book, err := excelize.OpenFile(d.path("o.xlsx"))
	d.must(err)
	tables, err := book.GetTables("Sheet1")
	d.must(err)
	d.equal("range", tables[0].Range, "B2:D5")
	formula, err := book.GetCellFormula("Sheet1", "D5")
	d.must(err)
	d.equal("formula", formula, "C5*$F$1+LOG10(Stock[[#This Row],[Q1]])")
	calculation, err := book.GetCalcProps()
	d.must(err)
	d.equal("computed on opening", *calculation.FullCalcOnLoad, true)

	d.withExcelTable(strings.NewReplacer(`displayName=`, `totalsRowCount="1" displayName=`))
	_, err = d.tryWrite(d.appendTo("o.xlsx"), d.query("SELECT 8 AS sku"))
	d.refused(err, "total row")
}
