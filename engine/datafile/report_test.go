package datafile_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile"
)

func (d *desk) toSheet(sheet string) datafile.Destination {
	to := d.to("r.xlsx")
	to.Options.Sheet = sheet
	return to
}

// parts returns the files within the workbook r.xlsx.
func (d *desk) parts() map[string]string {
	d.Helper()
	zipped, err := zip.OpenReader(d.path("r.xlsx"))
	d.must(err)
	defer zipped.Close()
	parts := map[string]string{}
	for _, file := range zipped.File {
		content, err := file.Open()
		d.must(err)
		data, err := io.ReadAll(content)
		d.must(err)
		parts[file.Name] = string(data)
	}
	return parts
}

// saveParts writes them back.
func (d *desk) saveParts(parts map[string]string) {
	d.Helper()
	file, err := os.Create(d.path("r.xlsx"))
	d.must(err)
	zipped := zip.NewWriter(file)
	for name, content := range parts {
		entry, err := zipped.Create(name)
		d.must(err)
		_, err = io.WriteString(entry, content)
		d.must(err)
	}
	d.must(errors.Join(zipped.Close(), file.Close()))
}

func (d *desk) holdsText(part string, texts ...string) {
	d.Helper()
	content := d.parts()[part]
	for _, text := range texts {
		unwanted, negated := strings.CutPrefix(text, "!")
		if strings.Contains(content, unwanted) == negated {
			d.Errorf("want %s in %s:\n%s", text, part, content)
		}
	}
}

const (
	firstSheet  = "xl/worksheets/sheet1.xml"
	secondSheet = "xl/worksheets/sheet2.xml"
	newSales    = "SELECT unnest(['a', 'b', 'c']) AS shop, 1234.50 AS amount"
)

// withReport makes a workbook of the sheets My Data and Summary, and lets more add to it.
func (d *desk) withReport(more func(*excelize.File) error) {
	d.Helper()
	book := excelize.NewFile()
	_, err := book.NewSheet("Summary")
	d.must(errors.Join(err, book.SetSheetName("Sheet1", "My Data"), book.SetCellValue("Summary", "H1", "kept")))
	for i, row := range [][]any{{"shop", "amount"}, {"secret", 1}, {"kept", 2}} {
		d.must(book.SetSheetRow("My Data", fmt.Sprint("A", i+1), &row))
	}
	d.must(errors.Join(more(book), book.SaveAs(d.path("r.xlsx"))))
}

func TestANewSheetHasALookThatAppendingKeeps(t *testing.T) {
	d := newDesk(t)
	const query = `SELECT 2026 AS year, 1234500.00 AS amount, DATE '2026-03-01' AS day, TIMESTAMP '2026-03-01 00:00:00' AS at,
		TIME '09:30:00.25' AS clock, true AS paid, %s AS note`
	const row = "2026|1234500.00|2026-03-01|2026-03-01 00:00:00|09:30:00.25|true|"
	to := d.toSheet("it's")
	d.write(to, d.query(fmt.Sprintf(query, "'short'")))
	to.Append = true
	d.write(to, d.query(fmt.Sprintf(query, "repeat('n', 30)")))
	d.check("r.xlsx", reading{rows: row + "short / " + row + strings.Repeat("n", 30)})
	d.holdsText(firstSheet, `state="frozen"`, `<autoFilter ref="A1:G3"/>`, `<dimension ref="A1:G3"/>`, `max="2" width="14"`, `max="7" width="32"`)
	d.holdsText("xl/workbook.xml", `&#39;it&#39;&#39;s&#39;!$A$1:$G$3`, "!$G$2")

	book, err := excelize.OpenFile(to.Path)
	d.must(err)
	rows, err := book.GetRows("it's")
	d.must(err)
	d.equal("shown", strings.Join(rows[2][:5], "|"), "2026|1,234,500.00|2026-03-01|2026-03-01 00:00:00|09:30:00.250")
	id, err := book.GetCellStyle("it's", "G1")
	d.must(err)
	style, err := book.GetStyle(id)
	d.must(err)
	d.equal("bold", style.Font.Bold, true)
}

func TestAReplacedSheetLeavesTheRestAndNoTraceOfItself(t *testing.T) {
	d := newDesk(t)
	chart := &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Summary!$A$1:$A$2"}}}
	d.withReport(func(book *excelize.File) error {
		return errors.Join(book.AddChart("Summary", "D4", chart), book.AddChart("My Data", "F4", chart),
			book.SetCellValue("My Data", "D1", "secret title"), book.MergeCell("My Data", "D1", "E1"), book.AutoFilter("My Data", "A1:B3", nil),
			book.AddComment("My Data", excelize.Comment{Cell: "A2", Text: "secret note"}),
			book.SetCellHyperLink("My Data", "A2", "secret.html", "External"),
			book.SetDefinedName(&excelize.DefinedName{Name: "Rate", RefersTo: "Summary!$H$2"}))
	})
	before := d.parts()
	d.write(d.toSheet("MY DATA"), d.query(newSales))
	for name, content := range d.parts() {
		if strings.Contains(content, "secret") {
			t.Errorf("%s still has an old value", name)
		}
		if (name == secondSheet || strings.Contains(name, "chart") || strings.Contains(name, "theme")) && content != before[name] {
			t.Errorf("%s has changed", name)
		}
	}
	d.holdsText(firstSheet, "<drawing ", "!mergeCell", "!legacyDrawing", `<autoFilter ref="A1:B4"/>`)
	d.holdsText("[Content_Types].xml", "!comments")
	d.holdsText("xl/workbook.xml", `name="Rate"`, "$A$1:$B$4", "!$B$3")
	d.check("r.xlsx", reading{rows: "a|1234.50 / b|1234.50 / c|1234.50", note: "My Data, Summary"})
	d.check("r.xlsx", reading{step: "source_options: {sheet: Summary, header: false}", rows: "kept"})

	once := d.content("r.xlsx")
	d.write(d.toSheet("My Data"), d.query(newSales))
	d.equal("the same after another run", d.content("r.xlsx") == once, true)
}

func TestFormulasThatReadAReplacedSheetLoseTheirResults(t *testing.T) {
	d := newDesk(t)
	d.withReport(func(book *excelize.File) error {
		return errors.Join(book.AddTable("My Data", &excelize.Table{Name: "Sales", Range: "A1:B3"}),
			book.SetDefinedName(&excelize.DefinedName{Name: "Amounts", RefersTo: "'My Data'!$B:$B"}),
			book.SetDefinedName(&excelize.DefinedName{Name: "Rate", RefersTo: "Summary!$Z$1"}),
			book.AddChart("Summary", "D4", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Summary!$A$1:$A$2"}}}))
	})
	// Each result that must go is 666.
	cells := []string{
		`<f>A2+1</f><v>666</v>`, `<f>SUM('my data'!B:B)</f><v>666</v>`, `<f>SUM(Sales[amount])</f><v>666</v>`, `<f>SUM(amounts)</f><v>666</v>`,
		`<f>INDIRECT("B"&amp;1)</f><v>666</v>`, `<f>SUM('My Data:Summary'!Z9)</f><v>666</v>`, `<f>OFFSET(Z9,-8,-25)</f><v>666</v>`,
		`<f t="array" ref="A8:A9">'My Data'!B2:B3</f><v>666</v>`, `<v>666</v>`,
		`<f t="shared" si="0" ref="A10:A11">A1*2</f><v>666</v>`, `<f t="shared" si="0"/><v>666</v>`, `<v>7</v>`,
		`<f>A12*Rate</f><v>7</v>`, `<f>LEN("'My Data'!A1")+LOG10(A13)</f><v>7</v>`, `<f>'[1]My Data'!A1</f><v>7</v>`,
	}
	rows := ""
	for i, cell := range cells {
		rows += fmt.Sprintf(`<row r="%d"><c r="A%[1]d">%s</c></row>`, i+1, cell)
	}
	parts := d.parts()
	parts[secondSheet] = regexp.MustCompile(`<row.*</row>`).ReplaceAllLiteralString(parts[secondSheet], rows)
	const chart = "xl/charts/chart1.xml"
	parts[chart] = strings.Replace(parts[chart], "$A$2</f>", `$A$2</f><numCache><pt idx="0"><v>666</v></pt></numCache>`, 1)
	d.saveParts(parts)
	d.holdsText(chart, "666")

	d.write(d.toSheet("My Data"), d.query("SELECT 1 AS year, * FROM ("+newSales+")"))
	d.holdsText(secondSheet, "!666", "<f>SUM(Sales[amount])</f>")
	d.equal("results that stay", strings.Count(d.parts()[secondSheet], "<v>7</v>"), 4)
	d.holdsText(chart, "!<v>666", "Summary!$A$1:$A$2")
	d.holdsText("xl/workbook.xml", `fullCalcOnLoad="1"`, "!_FilterDatabase")
	d.holdsText("xl/tables/table1.xml", `ref="A1:C4"`, `id="3" name="year"`, `id="2" name="amount"`)
	d.holdsText(firstSheet, "tablePart", "!autoFilter")

	_, err := d.tryWrite(d.toSheet("My Data"), d.query("SELECT 1 AS shop"))
	d.refused(err, `a formula reads the column "amount" of its Excel table Sales`)
}

func TestAPivotTableFollowsItsSheet(t *testing.T) {
	d := newDesk(t)
	d.withReport(func(book *excelize.File) error {
		return errors.Join(book.SetSheetDimension("My Data", "A1:B3"), book.SetCellValue("Summary", "B4", 666), book.AddPivotTable(&excelize.PivotTableOptions{
			DataRange: "My Data!A1:B3", PivotTableRange: "Summary!A3:B9",
			Rows: []excelize.PivotTableField{{Data: "shop"}}, Data: []excelize.PivotTableField{{Data: "amount"}},
		}))
	})
	const cache = "xl/pivotCache/pivotCacheDefinition1.xml"
	to := d.toSheet("My Data")
	d.write(to, d.query(newSales))
	d.holdsText(cache, `ref="A1:B4"`, `refreshOnLoad="1"`)
	d.holdsText(secondSheet, "!666", `<c r="H1" t="s"><v>`)
	to.Append = true
	d.write(to, d.query(newSales))
	d.holdsText(cache, `ref="A1:B7"`)
	_, err := d.tryWrite(d.toSheet("Summary"), d.query(newSales))
	d.refused(err, "holds a pivot table")
}

func TestAppendedRowsLookLikeTheLastAndSpareWhatIsBesideThem(t *testing.T) {
	d := newDesk(t)
	d.withReport(func(book *excelize.File) error {
		percent, err := book.NewStyle(&excelize.Style{NumFmt: 9})
		return errors.Join(err, book.SetCellStyle("My Data", "B3", "B3", percent), book.SetCellStyle("My Data", "A4", "F4", percent),
			book.SetRowHeight("My Data", 9, 30))
	})
	to := d.toSheet("My Data")
	to.Append = true
	d.write(to, d.query("SELECT unnest(['a', 'b']) AS shop, 0.50 AS amount"))
	book, err := excelize.OpenFile(to.Path)
	d.must(err)
	rows, err := book.GetRows("My Data")
	d.must(err)
	d.equal("shown", fmt.Sprint(rows[2:]), "[[kept 200%] [a 50%] [b 50%]]")
	d.holdsText(firstSheet, `<c r="F4" s="1"/>`, `<row r="9"`)
}

func TestAWorkbookThatCannotBeWrittenIsLeftWhole(t *testing.T) {
	d := newDesk(t)
	refuses := func(sheet, why string) {
		d.Helper()
		before := d.content("r.xlsx")
		_, err := d.tryWrite(d.toSheet(sheet), d.query(newSales))
		d.refused(err, why)
		d.equal("unchanged", d.content("r.xlsx") == before, true)
		d.equal("files", d.listing(), "r.xlsx")
	}
	d.withReport(func(*excelize.File) error { return nil })
	refuses("", "several sheets (My Data, Summary)")
	refuses("a\x01", "control character")

	staged, err := d.library.Stage(d.Context(), d.duck, d.toSheet("late"), d.query(newSales))
	d.must(err)
	d.write(d.toSheet("early"), d.query(newSales))
	d.refused(staged.Commit(), "another program changed r.xlsx")

	parts := d.parts()
	parts[secondSheet] = parts[secondSheet][:len(parts[secondSheet])-40]
	d.saveParts(parts)
	refuses("new", "damaged")

	d.must(os.WriteFile(d.path("r.xlsx"), []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 as a workbook with a password starts"), 0o600))
	refuses("new", "locked with a password")
}
