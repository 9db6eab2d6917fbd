package tui_test

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"weft/tui/internal/story"
)

func TestAFormulaShowsItsResultWhileItIsTyped(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("G e").sees("table.amount")
	a.Type(" * 2").Sees("Result · numeric", "10.50 21.00")
	a.keys("enter").saved("expression: table.amount * 2").sees("40.00")
}

func TestTheOfferedColumnIsTypedOverOrLeftAlone(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("e enter")
	if a.Step().TargetColumns[0].Expression != "" {
		t.Error("accepting the row's own source made an expression")
	}
	a.keys("e").answer("'x'").saved(`expression: "'x'"`).keys("e ctrl+u enter").Lacks("'x'")
}

func TestAFormulaIsBuiltByPickingAndCompleting(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("o e shift+tab")
	a.Type("upper").Sees("func.upper(")
	a.keys("enter tab").answer("reg").sees("func.upper(table.region)", "East EAST")
	a.keys("end").Type(" + func.lowe").Sees("func.lower()").Press("tab").Type("table.re").Press("tab").Type(")")
	a.sees("EASTeast").keys("enter").saved("func.upper(table.region) + func.lower(table.region)")
}

func TestAMistakeIsExplainedAndTheLastGoodRowsStay(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("f")
	a.Type("amount > 8").Sees("true for 2 of the first 4 rows")
	a.Type(" and regoin == 1").Sees("✗", "region?", "old rows", "10.50 true")
	a.keys("esc").sees("again to discard").keys("esc").sees("Preview")
	if a.Step().SourceWhere != "" {
		t.Error("esc kept the filter")
	}
}

func TestPastedLinesAndWideCharactersAreKept(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("o e")
	a.Send(tea.KeyMsg{Type: tea.KeyRunes, Paste: true, Runes: []rune("'日本' +\r\n'語\x1b'")}).Press("left backspace up home right delete")
	a.sees("本語").keys("enter")
	if a.Step().TargetColumns[5].Expression != "'本' +\n'語'" {
		t.Errorf("got %q", a.Step().TargetColumns[5].Expression)
	}
}

func TestFiltersAndTheSliceNarrowTheRows(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("G f").answer("> 6").sees("3 rows").keys("F").answer("< 15").sees("2 rows")
	a.saved("source_where: table.amount> 6", "having: result.amount< 15")
	a.keys("2").set("Skip the first", "x").sees("Type a whole number").keys("ctrl+u").answer("1").sees("1 row", "North")
	a.set("Apply slice").sees("2 rows").keys("g d").sees("3 rows")
}

func TestASubqueryReadsADeclaredTable(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("4").set("+ Declare a table", "items").keys("1 f").sees("items", "kind")
	a.answer("table.item_id.in_(select(items.id))").sees("3 rows")
	a.keys("4 g").set("Name", "goods").saved("select(goods.id)", "tables: {goods: items.csv}").sees("3 rows")
}

func TestCleanersAreTriedAppliedReorderedAndSpelledOut(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "codes.csv", story.Files{"codes.csv": "code,n\nab-1,1\ncd-22,2\n"})}.keys("c")
	a.Type("upper").Sees("with upper", "“ab-1” “AB-1”")
	a.keys("enter").answer("replace", "B", "x").sees("“Ax-1”", "func.replace(func.upper(table.code), 'B', 'x')")
	a.saved("clean: [upper, {replace: [B, x]}]").keys("tab K").sees("“AB-1”").saved("clean: [{replace: [B, x]}, upper]")
	a.keys("d e").saved("expression: func.upper(table.code)").sees("CD-22")
}

func TestAParsingCleanerSetsTheColumnsType(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "p.csv", story.Files{"p.csv": "price,n\nabout 12 EUR,1\nnear 3 EUR,2\n"})}
	a.keys("c").answer("numericize").keys("esc").saved("clean: [numericize], dtype: numeric")
}

func TestDetailsSetASortASequenceAndAVariable(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("G E").set("Sort", "desc").set("NULLs", "last").keys("g").set("Written").keys("esc")
	a.saved("sort: {ascending: false, nulls: last}, output: false")
	a.keys("g E").set("Sequence").set("Start", "100").set("Increment", "5").keys("esc").sees("100 11 West", "105 10 East")
}
