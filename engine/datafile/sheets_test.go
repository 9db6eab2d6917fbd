package datafile_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile"
)

// drawnSheet is a sheet as text: rows joined by / and cells by |. ~ hides a row, and XFD@ puts a cell in that column.
type drawnSheet struct {
	name, cells string
	// merges are ranges with spaces between them, and moreRows is XML.
	merges, moreRows string
}

func (s drawnSheet) xml() string {
	var out strings.Builder
	out.WriteString("<worksheet><sheetData>")
	for i, row := range strings.Split(s.cells, "/") {
		if row == "" {
			continue
		}
		row, hidden := strings.CutPrefix(row, "~")
		fmt.Fprintf(&out, `<row r="%d" hidden="%t">`, i+1, hidden)
		for column, text := range strings.Split(row, "|") {
			place, _ := excelize.CoordinatesToCellName(column+1, i+1)
			if far, rest, isFar := strings.Cut(text, "@"); isFar {
				place = far + strconv.Itoa(i+1)
				text = rest
			}
			out.WriteString(cellXML(place, text))
		}
		out.WriteString("</row>")
	}
	out.WriteString(s.moreRows + "</sheetData><mergeCells>")
	for _, merge := range strings.Fields(s.merges) {
		fmt.Fprintf(&out, `<mergeCell ref="%s"/>`, merge)
	}
	return out.String() + "</mergeCells></worksheet>"
}

// cellXML takes =result for a formula, and number#id for a number in a built-in format.
func cellXML(place, text string) string {
	number, format, _ := strings.Cut(text, "#")
	if result, isFormula := strings.CutPrefix(text, "="); isFormula {
		return fmt.Sprintf(`<c r="%s"><f>A1</f><v>%s</v></c>`, place, result)
	}
	if _, err := strconv.ParseFloat(number, 64); err == nil || text == "" {
		return fmt.Sprintf(`<c r="%s" s="%s"><v>%s</v></c>`, place, cmp.Or(format, "0"), number)
	}
	return fmt.Sprintf(`<c r="%s" t="inlineStr"><is><t>%s</t></is></c>`, place, text)
}

// drawnWorkbook spells its parts' names with a separator.
func drawnWorkbook(separator string, sheets ...drawnSheet) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	part := func(name, content string) {
		out, _ := archive.Create(strings.ReplaceAll(name, "/", separator))
		_, _ = out.Write([]byte(content))
	}
	link := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="x/%s" Target="%s"/>`, id, kind, strings.ReplaceAll(target, "/", separator))
	}
	links := link("styles", "styles", "styles.xml")
	var entries, formats string
	for i, sheet := range sheets {
		name := fmt.Sprintf("worksheets/%d.xml", i)
		part("xl/"+name, sheet.xml())
		links += link(name, "worksheet", name)
		entries += fmt.Sprintf(`<sheet name="%s" id="%s"/>`, cmp.Or(sheet.name, "Sheet1"), name)
	}
	for id := range 82 {
		formats += fmt.Sprintf(`<xf numFmtId="%d"/>`, id)
	}
	part("_rels/.rels", "<Relationships>"+link("main", "officeDocument", "xl/workbook.xml")+"</Relationships>")
	part("xl/_rels/workbook.xml.rels", "<Relationships>"+links+"</Relationships>")
	part("xl/workbook.xml", `<workbook><sheets>`+entries+`</sheets><calcPr fullCalcOnLoad="1"/></workbook>`)
	part("xl/styles.xml", "<styleSheet><cellXfs>"+formats+"</cellXfs></styleSheet>")
	archive.Close()
	return packed.String()
}

func onSheets(name string, want reading, sheets ...drawnSheet) reading {
	want.name = name
	want.file = "in.xlsx"
	want.content = drawnWorkbook("/", sheets...)
	return want
}

func onSheet(name, cells, merges string, want reading) reading {
	return onSheets(name, want, drawnSheet{cells: cells, merges: merges})
}

func TestMergedCells(t *testing.T) {
	const freight = "item|qty|freight/pen|1|9.5/ink|2/pad|3|4"
	const quarters = "shop text, Q1 Units bigint, Q1 Value bigint, Q2 Units bigint, Q2 Value bigint"
	checkReadings(t, []reading{
		onSheet("label", "town|item|n/Hull|pen|1/|ink|2/York|pad|3/|pen|4", "A2:A3 A4:A5", reading{rows: "Hull|pen|1 / Hull|ink|2 / York|pad|3 / York|pen|4"}),
		onSheet("last column", "item|n|town/pen|1|Hull/ink|2", "C2:C3", reading{rows: "pen|1|Hull / ink|2|Hull"}),
		onSheet("left under it", "town|n/Hull|1/York|2", "A2:A3", reading{rows: "Hull|1 / Hull|2"}),
		onSheet("above the range", "town|n/Hull|1/|2/|3", "A2:A4", reading{step: `source_options: {range: "A3:B", header: false}`, rows: "Hull|2 / Hull|3"}),
		onSheet("one tall row", "town|n/Hull|1/|/York|2", "A2:A3 B2:B3", reading{rows: "Hull|1 / York|2"}),
		onSheet("across a row", "town|shop|n/Hull||1/York|East|2", "A2:B2", reading{rows: "Hull|∅|1 / York|East|2"}),
		onSheet("date", "item|day|n/pen|46023#14|1/ink||2", "B2:B3", reading{rows: "pen|2026-01-01|1 / ink|2026-01-01|2"}),
		onSheet("key", "order|item|year/17|pen|2025/|ink", "A2:A3 C2:C3", reading{rows: "17|pen|2025 / 17|ink|2025", note: "A2:A3"}),
		onSheet("amount", freight, "C2:C3", reading{refusal: "9.5 & C2:C3 & merged_numbers"}),
		onSheet("amount as text", "item|qty|fee/pen|1|$9.50/ink|2", "C2:C3", reading{refusal: "merged_numbers"}),
		onSheet("rate", "item|qty|cost per month/pen|1|9/ink|2", "C2:C3", reading{refusal: "merged_numbers"}),
		onSheet("once", freight, "C2:C3", reading{step: "source_options: {merged_numbers: once}", rows: "pen|1|9.5 / ink|2|∅ / pad|3|4.0"}),
		onSheet("repeat", freight, "C2:C3", reading{step: "source_options: {merged_numbers: repeat}", rows: "pen|1|9.5 / ink|2|9.5 / pad|3|4.0"}),
		onSheet("wrong answer", freight, "", reading{step: "source_options: {merged_numbers: twice}", refusal: "once or repeat"}),
		onSheet("title", "Stock/town|item|n/Hull|pen|1", "A1:C1", reading{columns: "town text, item text, n bigint", rows: "Hull|pen|1"}),
		onSheet("groups", "Sales/shop|Q1||Q2/|Units|Value|Units|Value/A|1|2|3|4/B|5|6|7|8", "A1:E1 A2:A3 B2:C2 D2:E2",
			reading{columns: quarters, rows: "A|1|2|3|4 / B|5|6|7|8"}),
		onSheet("groups above", "|Q1||Q2/shop|Units|Value|Units|Value/A|1|2|3|4/B|5|6|7|8", "B1:C1 D1:E1", reading{columns: quarters, rows: "A|1|2|3|4 / B|5|6|7|8"}),
		onSheet("groups beside", "shop|Q1||Q2/|Units|Value|Units|Value/A|1|2|3|4", "B1:C1 D1:E1", reading{columns: quarters, rows: "A|1|2|3|4"}),
		onSheet("groups of text", "id|Name/|First|Last/a|Ann|Lee", "A1:A2 B1:C1", reading{columns: "id text, Name First text, Name Last text", rows: "a|Ann|Lee"}),
		onSheet("wide name", "Name||age/Ann|Lee|31/Bo|Ray|40", "A1:B1", reading{columns: "Name text, column2 text, age bigint", rows: "Ann|Lee|31 / Bo|Ray|40"}),
		onSheet("tall names", "town|n/|/Hull|1", "A1:A2 B1:B2", reading{columns: "town text, n bigint", rows: "Hull|1"}),
	})
}

func TestASampleHasTheMerges(t *testing.T) {
	d := newDesk(t)
	cells := "town|n/Hull|1" + strings.Repeat("/|1", 3000)
	// The padding makes the file large enough to be sampled. A zip file may have anything before its first entry.
	d.put("in.xlsx", strings.Repeat(" ", 1<<20)+drawnWorkbook("/", drawnSheet{cells: cells, merges: "A2:A3002"}))
	table := d.open(d.source("in.xlsx", ""), datafile.Sample)
	d.equal("partial", table.Partial, true)
	d.equal("rows with the label", strings.Count(d.rows(table), "Hull|1"), 1000)
}

func TestEdgesOfASheetsTable(t *testing.T) {
	const table = "town|item|n/Hull|pen|1/York|ink|2"
	const rows = "Hull|pen|1 / York|ink|2"
	checkReadings(t, []reading{
		onSheets("formatting", reading{rows: "1 / 2"}, drawnSheet{cells: "n/1/2", moreRows: `<row r="4" ht="30"/><row r="9"><c r="A9" s="3"/></row><row r="12"/>`}),
		onSheet("hidden", "town|n/~Hull|1/York|2", "", reading{rows: "Hull|1 / York|2", note: "1 hidden row"}),
		onSheet("notes", table+"//Source: the till/Not audited", "", reading{rows: rows, note: "A1:C3"}),
		onSheet("note without a gap", table+"/* rounded down", "", reading{rows: rows, note: "rounded down"}),
		onSheet("captioned note", table+"//Printed on:|46023#14", "", reading{rows: rows, note: "Printed"}),
		onSheet("prose", table+"//All counts are as of noon", "", reading{rows: rows, note: "All counts"}),
		onSheet("prose over cells", "a|b|n|m/w|x|1|2/y|z|3|4/We/|wrote|this/|||here", "", reading{rows: "w|x|1|2 / y|z|3|4", note: "A1:D3"}),
		onSheet("totals", table+"/Total||3/Source: the till", "", reading{rows: rows, note: "left out the total"}),
		onSheet("note or row", table+"//Bath", "", reading{refusal: "row 5 & A1:C3 & A1:C5"}),
		onSheet("row like another", "town|item|n/Hull/York|ink|2//Bath", "", reading{rows: "Hull|∅|∅ / York|ink|2 / Bath|∅|∅"}),
		onSheet("last row with a word", "a|b|c|n/w|x|y|1/w|x|y|2/w|||soon", "", reading{
			step: "source_columns: [{source: n, dtype: text}]", rows: "w|x|y|1 / w|x|y|2 / w|∅|∅|soon",
		}),
		onSheet("groups of rows", table+"//Bath|pad|3/Ely|pen|4", "", reading{rows: rows + " / Bath|pad|3 / Ely|pen|4"}),
		onSheet("below", table+"//item|cost/pen|5/ink|6", "", reading{refusal: "two tables & A1:C3 & A5:B7"}),
		onSheet("summary", table+"//Summary/Mean||1.5/Most||2", "", reading{refusal: "two tables & A1:C3"}),
		onSheet("a key that is no number", "id|item|n/1|pen|1/2|ink|2//B7", "", reading{refusal: "row 5"}),
		onSheet("below, alike", table+"//Budget/"+table, "", reading{refusal: "two tables"}),
		onSheet("below, wider", "town|n/Hull|1/York|2//a|b|c|d|e"+strings.Repeat("/x|1|2|3|4", 6), "", reading{refusal: "two tables"}),
		onSheet("beside", "town|n||item|cost/Hull|1||pen|5/York|2||ink|6", "", reading{refusal: "two tables & A1:B3 & D1:E3"}),
		onSheet("beside, longer", "town|n||cost/Hull|1||5/|||6", "", reading{refusal: "two tables"}),
		onSheet("chosen", "town|n||item|cost/Hull|1||pen|5", "", reading{step: `source_options: {range: "D1:E"}`, rows: "pen|5"}),
		onSheet("spacer", "town||a|b/Hull||1|2/York||3|4", "", reading{rows: "Hull|∅|1|2 / York|∅|3|4", note: "one table"}),
		onSheet("stray", "Stock|XFD@x/"+table+"///XFD@7", "", reading{columns: "town text, item text, n bigint", rows: rows, note: "XFD1:XFD7"}),
		onSheet("far column", "town|n|XFD@tag/Hull|1|XFD@a/York|2|XFD@b", "", reading{columns: "town text, n bigint, tag text", rows: "Hull|1|a / York|2|b"}),
	})
}

func TestEachAnswerAboutASheetSettlesIt(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct {
		sheet         drawnSheet
		first, second string
	}{
		{drawnSheet{cells: "town|item|n/Hull|pen|1/Ely|ink|2//item|cost/pen|5/ink|6"}, "Hull|pen|1 / Ely|ink|2", "pen|5 / ink|6"},
		{drawnSheet{cells: "town|item|n/Hull|pen|1//Bath"}, "Hull|pen|1", "Hull|pen|1 / Bath|∅|∅"},
		{drawnSheet{cells: "item|freight/pen|4.5/ink", merges: "B2:B3"}, "pen|4.5 / ink|∅", "pen|4.5 / ink|4.5"},
	} {
		d.put("in.xlsx", onSheets("", reading{}, c.sheet).content)
		answers := d.question(d.source("in.xlsx", "")).Answers
		for i, want := range []string{c.first, c.second} {
			src := d.source("in.xlsx", "")
			answers[i].Set(&src.Options)
			d.equal(answers[i].Label, d.rows(d.open(src, datafile.Exact)), want)
		}
	}
}

func TestAFarCellCostsLittleMemory(t *testing.T) {
	d := newDesk(t)
	d.put("in.xlsx", drawnWorkbook("/", drawnSheet{cells: "n|XFD@m" + strings.Repeat("/1|XFD@2", 2000)}))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	d.open(d.source("in.xlsx", ""), datafile.Exact)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 200<<20 {
		t.Errorf("reading 2,000 rows allocated %d MB", allocated>>20)
	}
}

func TestFormulasWithoutResults(t *testing.T) {
	checkReadings(t, []reading{
		onSheet("none", "a|b/1|=2/3|=", "", reading{refusal: "B3 & no stored result"}),
		onSheet("a row of them", "a|b/1|2/=|=", "", reading{refusal: "A3"}),
		onSheet("nothing else", "=|=", "", reading{refusal: "A1"}),
		onSheet("zeros in their place", "a|b/1|=0/3|=0", "", reading{refusal: "B2"}),
		onSheet("a true zero", "a|b/1|=0/3|=6", "", reading{rows: "1|0 / 3|6"}),
		onSheet("in a title", "Stock|=//a|b|c/1|2|3", "", reading{rows: "1|2|3"}),
		onSheet("out of range", "a|b/1|=", "", reading{step: `source_options: {range: "A1:A"}`, rows: "1"}),
		onSheet("in the footer", "a|b/x|1/All|=", "", reading{step: "source_options: {skip_footer: 1}", rows: "x|1"}),
	})
}

func TestCoverSheets(t *testing.T) {
	data := drawnSheet{name: "Data", cells: "town|n/Hull|1"}
	passed := reading{rows: "Hull|1", note: "passed over"}
	checkReadings(t, []reading{
		onSheets("title", passed, drawnSheet{cells: "Stock report//Prepared by:|Ann"}, data),
		onSheets("named", passed, drawnSheet{name: "Cover", cells: "Stock/March"}, drawnSheet{name: "Blank"}, data),
		onSheets("a list", reading{rows: "Ann / Bo", note: "Data"}, drawnSheet{cells: "first name/Ann/Bo"}, data),
		onSheets("no rows", reading{columns: "item text, cost text", note: "Data"}, drawnSheet{cells: "item|cost"}, data),
		onSheets("asked for", reading{step: "source_options: {sheet: Sheet1}", columns: "Stock report text"}, drawnSheet{cells: "Stock report"}, data),
	})
}

func TestSpellingsOfTheStandard(t *testing.T) {
	checkReadings(t, []reading{
		onSheet("clock", "a|b|c/46023.75#20|0.75#20|1.5#46", "", reading{rows: "2026-01-01 18:00:00|18:00:00|36:00:00"}),
		onSheet("Thai", "a|b|c|d|e/46023#71|0.5#75|46023.5#77|46023#81|7#59", "", reading{rows: "2026-01-01|12:00:00|2026-01-01 12:00:00|2026-01-01|7"}),
		onSheet("East Asian", "a|b|c|d/46023#31|0.5#34|46023#34|0.25#56", "", reading{rows: "2026-01-01|12:00:00|2026-01-01|06:00:00"}),
		onSheet("escapes", "a|b/_xD83D__xDE00_|_x005F_x0041_", "", reading{rows: "😀|_x0041_"}),
		{name: "backslashes", file: "in.xlsx", content: drawnWorkbook(`\`, drawnSheet{cells: "a|b/1|2"}), rows: "1|2"},
	})
}
