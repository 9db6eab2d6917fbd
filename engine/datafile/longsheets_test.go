package datafile_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile"
)

// longTable has more rows than the search for a table's edges holds in memory. longRows is how they read.
var (
	longTable = "town|item|n" + strings.Repeat("/Hull|pen|1/York|ink|2", 300)
	longRows  = strings.Repeat(" / Hull|pen|1 / York|ink|2", 300)[len(" / "):]
)

func TestTheEndOfALongSheet(t *testing.T) {
	checkReadings(t, []reading{
		onSheet("notes", longTable+"//Source: the till", "", reading{rows: longRows, note: "A1:C601"}),
		onSheet("note or row", longTable+"//Bath", "", reading{refusal: "row 603 & A1:C601 & A1:C603"}),
		onSheet("second table", longTable+"//Ely|pad|3//item|cost/pen|5/ink|6", "", reading{refusal: "two tables & A1:C603 & A605:B607"}),
		onSheet("summary", longTable+"//Summary/Mean||1.5/Most||2", "", reading{refusal: "two tables & A1:C601"}),
		onSheet("beside", longTable+"/||||a|b/||||c|d", "", reading{refusal: "two tables & E602:F603"}),
		onSheet("stray", longTable+"//XFD@7", "", reading{rows: longRows, note: "XFD603"}),
		onSheet("hidden", longTable+"/~Ely|pad|3", "", reading{rows: longRows + " / Ely|pad|3", note: "row 602"}),
		onSheet("formula", longTable+"/Ely|pad|=", "", reading{refusal: "C602"}),
		onSheet("footer", longTable+"/All||=", "", reading{step: "source_options: {skip_footer: 1}", rows: longRows}),
		onSheet("label", longTable+"/Ely|pad|3/|cap|4", "A602:A603", reading{rows: longRows + " / Ely|pad|3 / Ely|cap|4"}),
		onSheet("amount", longTable+"/Ely|pad|3/Ely|cap", "C602:C603", reading{refusal: "C602:C603"}),
		onSheet("unknown total", "town|n"+strings.Repeat("/Hull|1.25", 501)+"/Everywhere|626.25", "", reading{refusal: "row 503"}),
	})
}

func TestTheXMLOfASheet(t *testing.T) {
	after := func(name, rows string, want reading) reading {
		return onSheets(name, want, drawnSheet{cells: "a|b/x|1", moreRows: rows})
	}
	checkReadings(t, []reading{
		after("no places", `<row><c t="str"><v>y</v></c><c><v>2</v></c></row>`, reading{rows: "x|1 / y|2"}),
		after("prefixes", `<x:row r="3"><x:c r="B3"><x:v>2</x:v></x:c></x:row>`, reading{rows: "x|1 / ∅|2"}),
		after("rich text", `<row><c t="inlineStr"><is><r><t>R&amp;</t></r><r><t>D_x000D_&#233;</t></r><rPh><t>no</t></rPh></is></c><c><v>2</v></c></row>`,
			reading{rows: "x|1 / R&D\ré|2"}),
		after("out of order", `<row r="4"><c r="B4"><v>3</v></c></row><row r="3"><c r="B3"><v>2</v></c></row><row r="4"><c r="A4" t="str"><v>z</v></c></row>`,
			reading{rows: "x|1 / ∅|2 / z|3"}),
		after("not closed", `<row><c><v>2</c></row>`, reading{refusal: "damaged"}),
		after("unknown entity", `<row><c t="str"><v>&nbsp;</v></c></row>`, reading{refusal: "damaged & &nbsp;"}),
		after("not UTF-8", "<row><c t=\"str\"><v>\xe9</v></c></row>", reading{refusal: "damaged & UTF-8"}),
		after("no such text", `<row><c t="s"><v>0</v></c></row>`, reading{refusal: "A3 is missing"}),
		after("nested", strings.Repeat("<a>", 2000), reading{refusal: "nested too deeply"}),
		after("bomb", strings.Repeat(" ", 65<<20), reading{refusal: "expands more than 500 times"}),
	})
}

// putTexts has another library write a column of shared texts.
func (d *desk) putTexts(file string, rows int, text func(row int) string) {
	book := excelize.NewFile()
	d.must(book.SetCellStr("Sheet1", "A1", "note"))
	for row := range rows {
		d.must(book.SetCellStr("Sheet1", fmt.Sprint("A", row+2), text(row)))
	}
	d.must(book.SaveAs(d.path(file)))
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestATableKeepsNoSheetInMemory(t *testing.T) {
	const rows, different = 15_000, 10_000
	// Long and short texts take turns, and come again after they have left the memory.
	text := func(row int) string { return fmt.Sprint("n", row%different, strings.Repeat("x", row%2*2000)) }
	d := newDesk(t)
	d.putTexts("in.xlsx", rows, text)
	before := heapInUse()
	table := d.open(d.source("in.xlsx", ""), datafile.Exact)
	if kept := heapInUse() - before; kept > 4<<20 {
		t.Errorf("a table of 15 MB keeps %d MB", kept>>20)
	}
	got := strings.Split(d.rows(table), " / ")
	d.equal("rows", len(got), rows)
	for row := range got {
		if got[row] != text(row) {
			t.Fatalf("row %d is %.20q", row, got[row])
		}
	}
}

func TestOneTextCannotFillTheDisk(t *testing.T) {
	d := newDesk(t)
	long := strings.Repeat("x", 32_000)
	d.putTexts("in.xlsx", 2200, func(int) string { return long })
	d.check("in.xlsx", reading{refusal: "more than 500 times"})
}

// largeFile pads a workbook, so that it is sampled.
func largeFile(sheets ...drawnSheet) string {
	return strings.Repeat(" ", 1<<20) + drawnWorkbook("/", sheets...)
}

func TestASampleOfALongSheet(t *testing.T) {
	d := newDesk(t)
	body := strings.Repeat("/A|1|2|3|4", 20_000)
	d.put("groups.xlsx", largeFile(drawnSheet{cells: "shop|Q1||Q2/|Units|Value|Units|Value" + body, merges: "B1:C1 D1:E1"}))
	d.equal("a merged header", describe(d.open(d.source("groups.xlsx", ""), datafile.Sample)),
		"shop text, Q1 Units bigint, Q1 Value bigint, Q2 Units bigint, Q2 Value bigint")

	d.put("in.xlsx", largeFile(drawnSheet{cells: "shop|a|b|c|d/B|1|2|3|4/|5|6|7|8" + body, merges: "A2:A3"}))
	d.equal("partial", d.open(d.source("in.xlsx", ""), datafile.Sample).Partial, true)
	d.equal("a merged label", d.rows(d.open(d.source("in.xlsx", ""), datafile.Exact))[:21], "B|1|2|3|4 / B|5|6|7|8")
}

func TestASampleOfManyShortParts(t *testing.T) {
	d := newDesk(t)
	var sheets []drawnSheet
	for i := range 4 {
		sheets = append(sheets, drawnSheet{name: fmt.Sprint("S", i), cells: longTable})
		d.put(fmt.Sprint(i, ".csv"), "n,note\n"+strings.Repeat("1,"+strings.Repeat("x", 500)+"\n", 600))
	}
	d.put("in.xlsx", largeFile(sheets...))
	for _, src := range []datafile.Source{d.source("in.xlsx", `source_options: {sheet: "*"}`), d.source("*.csv", "")} {
		for _, depth := range []datafile.Depth{datafile.Sample, datafile.Exact} {
			table := d.open(src, depth)
			d.equal("partial", table.Partial, depth == datafile.Sample)
			d.equal("rows", strings.Count(d.rows(table), " / ")+1, map[bool]int{true: 1200, false: 2400}[table.Partial])
		}
	}
}

func TestASampleOfAnEnvelopeSettlesNoPath(t *testing.T) {
	d := newDesk(t)
	records := "[" + strings.Repeat(`{"note": "`+strings.Repeat("x", 2000)+`"},`, 600) + `{"note": "y"}]`
	d.put("in.json", `{"data": `+records+`, "errors": [{"code": 7}]}`)
	table := d.open(d.source("in.json", ""), datafile.Sample)
	d.equal("columns", describe(table), "note text")
	d.equal("partial", table.Partial, true)
	d.equal("path", table.Options.Path, "")
	d.check("in.json", reading{refusal: "data, errors"})
}
