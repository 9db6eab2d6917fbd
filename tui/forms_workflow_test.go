package tui_test

import (
	"maps"
	"testing"

	"weft/tui/internal/story"
)

func onChain(t *testing.T) analyst {
	files := maps.Clone(shopFiles)
	files["w.yaml"] = `steps:
  - name: net
    source: sales.csv
    target_columns:
      - {target: region, source: region}
      - {target: amount, expression: table.amount * table.sale_id, dtype: numeric}
  - name: totals
    source: net
    target: totals.csv
    aggregate: true
    target_columns:
      - {target: total, source: amount, agg: sum}
  - name: broken
    source: items.csv
    rank: {column: nope, top: 1}
`
	return analyst{story.Open(t, "w.yaml", files)}
}

func TestTheWorkflowViewDrawsStepsAndTracesAColumn(t *testing.T) {
	t.Parallel()
	a := onChain(t).keys("w").sees("sales.csv ──▶ ● 1 net", "▼", "──▶ totals.csv", "3 broken ✗").keys("j")
	a.sees("totals › total sum", "╰─ net › amount table.amount * table.sale_id", "├─ sales.csv › amount", "╰─ sales.csv › sale_id")
	a.keys("enter").sees("totals (2/3)").keys("[ j C").sees("▸ amount", "net › amount")
}

func TestStepsAreRenamedMovedCopiedAndDeleted(t *testing.T) {
	t.Parallel()
	a := onChain(t).keys("w r").answer("totals").sees("already a step").keys("ctrl+u").answer("gross").saved("source: gross")
	a.keys("J").sees("totals reads the rows of gross").keys("G K K").sees("1 broken", "2 gross").keys("d Y").sees("2 gross_2").keys("u")
	a.keys("d").sees("gross is read by totals").keys("r enter").sees("42.75").saved("name: totals source: sales.csv")
}

func TestAProblemLeadsToItsField(t *testing.T) {
	t.Parallel()
	onChain(t).keys("! enter").sees("broken (3/3)", "▸ Rank ✗").set("By", "id").Sees("11 Cake").Lacks("✗")
}

func TestAFileThatCannotBeReadOpensItsOptions(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "de.csv", story.Files{"de.csv": "Ort;Wert\nK\xf6ln;1,5\nBonn;2,5\nSumme;4,0\n"})}.sees("Reading Options", "not valid")
	a.set("Encoding", "").sees("H Ort;Wert", "Köln 1.5").set("Skip at end", "1").keys("esc").sees("2 rows").saved("{target: Wert, source: Wert")
}

func TestUntouchedRowsFollowAChangedHeader(t *testing.T) {
	t.Parallel()
	onSales(t).keys("T").set("Header lines", "0").keys("esc").Sees("column1 column2", "5 rows").Lacks("⚠ sale_id")
}

func TestADateInDoubtIsAskedAbout(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "d.csv", story.Files{"d.csv": "day,n\n03/04/2026,1\n05/06/2026,2\n"})}.sees("How is 03/04/2026 in day meant?")
	a.keys("esc").sees("stays in doubt").keys("Q 1").sees("2026-04-03").saved("date_format: DD/MM/YYYY", "{target: day, source: day, dtype: date")
	a.keys("T").set("+ For one column", "day").set("Date format", "MM/DD").keys("esc esc").sees("2026-03-04")
}

func TestADecimalMarkInDoubtIsAskedAbout(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "d.tsv", story.Files{"d.tsv": "k\tn\na\t1,234\nb\t2,500\n"})}.sees("How is 1,234 in n meant?")
	a.keys("2").sees("a 1.234", "b 2.500")
}

func TestAWorkbooksRangeIsChosen(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("4 right").set("Target", "book.xlsx").set("Sheet", "mine").keys("R enter n").answer("Extract", "book.xlsx")
	a.keys("T").sees("The workbook's sheets", "mine").set("Range", "C1:D3").keys("esc").Sees("2 rows", "West 2025-07-01").Lacks("sale_id")
}
