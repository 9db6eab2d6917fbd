package tui_test

import (
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/tui/internal/story"
)

func TestAFileOpensMappedAndPreviewed(t *testing.T) {
	s := openOrders(t).Sees("orders.weft.yaml", "✓ amount numeric(18,2) 12.50", "▸ order_id order_id bigint", "Preview · 5 rows", "3 East Cy 30.00").Lacks("●")
	wantTargets(s, "order_id", "region", "rep", "amount")
	s.Press("q")
	if !s.Quit {
		t.Error("quitting asked about edits that nobody made")
	}
}

const partlyMapped = `source: orders.csv
source_columns:
  - {source: region, dtype: text, distinct: true}
  - {source: amount, dtype: text}
  - {source: gone, dtype: text}
target_columns:
  - {target: area, source: region, dtype: text}
  - {target: kind, constant: sale}
`

func TestInspectSource(t *testing.T) {
	listed, inspected := []string{"region", "amount", "gone"}, []string{"order_id", "region", "rep", "amount"}
	mapped, populated := []string{"area", "kind"}, []string{"area", "kind", "order_id", "rep", "amount"}
	for name, mode := range map[string]struct {
		keys             string
		sources, targets []string
	}{
		"both by default": {"I enter", inspected, populated},
		"source only":     {"I s", inspected, mapped},
		"target only":     {"I down down enter", listed, populated},
		"cancelled":       {"I esc", listed, mapped},
	} {
		t.Run(name, func(t *testing.T) {
			s := openStep(t, partlyMapped).Press(mode.keys)
			wantSources(s, mode.sources...)
			wantTargets(s, mode.targets...)
		})
	}
}

func TestInspectingKeepsChosenTypesAndTicks(t *testing.T) {
	s := openStep(t, partlyMapped).Press("I s")
	if columns := s.Step().SourceColumns; !columns[1].Distinct || columns[3].DType != "text" {
		t.Errorf("got %+v", columns)
	}
	if columns := s.Press("I d").Step().SourceColumns; columns[3].DType != "numeric(18,2)" {
		t.Errorf("detecting afresh gave %+v", columns)
	}
}

func TestPropagate(t *testing.T) {
	s := openOrders(t).Press("ctrl+a d").Sees("No source column is mapped")
	s.Press("shift+tab j space j space p").Sees("Propagated 2 columns", "East 12.50")
	wantTargets(s, "region", "amount")
	s.Press("P")
	wantTargets(s, "region", "amount", "order_id", "region (#2)", "rep", "amount (#2)")
	if dtype := s.Step().TargetColumns[5].DType; dtype != "numeric(18,2)" {
		t.Errorf("a propagated row is %s, not its source's type", dtype)
	}
}

func TestInsertAppendAndDeleteRows(t *testing.T) {
	s := openOrders(t).Press("j O r").Enter("channel").Press("l l l enter").Enter("web").Sees("1 web East Ann")
	s.Press("o")
	wantTargets(s, "order_id", "channel", "region", "rep", "amount", "new_column")
	s.Sees("new_column text", "✗", "1 web East Ann").Press("space g space d")
	wantTargets(s, "channel", "region", "rep", "amount")
	s.Lacks("✗")
}

func TestAnExpressionSetsAnUnchosenType(t *testing.T) {
	s := openOrders(t).Press("o e").Enter("order_id * 2").Sees("Set the type of new_column to bigint", "3 East Cy 30.00 6")
	s.Press("t").Enter("float").Press("e ctrl+e").Enter(" + 1").Sees("new_column float", "3 East Cy 30.00 7")
}

func TestASourceReadByAnExpressionIsMarked(t *testing.T) {
	openStep(t, `source: orders.csv
source_columns: [{source: rep}, {source: amount}]
target_columns: [{target: twice, expression: table.amount * 2, dtype: numeric}]
`).Sees("✓ amount").Lacks("✓ rep")
}

func TestMovesKeepTheSelectionsOrder(t *testing.T) {
	s := openOrders(t).Press("j space j space K")
	wantTargets(s, "region", "order_id", "amount", "rep")
	s.Press("J")
	wantTargets(s, "order_id", "region", "rep", "amount")
	s.Press("<").Sees("East 12.50 1 Ann")
	wantTargets(s, "region", "amount", "order_id", "rep")
	s.Press(">")
	wantTargets(s, "order_id", "rep", "region", "amount")
	s.Click("⇈")
	wantTargets(s, "region", "amount", "order_id", "rep")
}

func TestKeepOnlySelected(t *testing.T) {
	s := openOrders(t).Press("v").Sees("first select rows with space").Press("j space j space v")
	wantTargets(s, "region", "amount")
	s.Press("shift+tab space space v")
	wantTargets(s, "region", "order_id")
}

func TestRenameRewritesReferencesAndOffersToUpdateLaterSteps(t *testing.T) {
	s := openStep(t, `steps:
  - name: first
    source: orders.csv
    target_columns: [{target: amount, source: amount}, {target: region, source: region}]
    having: result.amount > 10
  - name: second
    source: first
    target_columns: [{target: twice, expression: table.amount * 2, dtype: numeric}]
`)
	s.Press("r").Enter("REGION").Sees("There is already a column named region").Press("ctrl+u").Enter("price")
	s.Sees("Update Later Steps", "second").Press("u ]").Sees("second (2/2)", "table.price * 2", "60")
	if having := s.Step().Having; having != "result.price > 10" {
		t.Errorf("the result filter is %s", having)
	}
}

func TestSortCycles(t *testing.T) {
	s := openOrders(t).Press("G s").Sees("↑1", "▹ 5 East Ann 1.25").Press("s").Sees("↓1", "▹ 3 East Cy 30.00")
	s.Press("k k s").Sees("↓1", "↑2").Press("G s").Sees("↑1", "▹ 1 East Ann").Lacks("↓1")
}

func TestDistinct(t *testing.T) {
	s := openOrders(t).Lacks("[ ] region").Press("D").Sees("[x] Distinct", "[ ] region", "5 rows")
	s.Press("j x").Sees("[x] region", "3 rows").Press("x shift+tab j j x").Sees("[x] rep", "4 rows")
	s.Press("D").Sees("5 rows").Lacks("[x] rep").Press("x").Sees("[x] Distinct", "4 rows")
}

func TestSummarize(t *testing.T) {
	s := openOrders(t).Lacks("Summary").Press("S").Sees("[x] Summarize", "order_id bigint Group By", "Sum")
	s.Press("j j d g a").Enter("count").Sees("order_id bigint Count", "3 East 43.75")
	s.Press("G a").Enter("count d").Sees("Set the type of amount to bigint", "3 East 3")
	s.Press("S").Sees("5 rows", "3 East 30.00").Lacks("Summary")
}

func TestIdentifiersAndKeysStartOnGroupBy(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		if enginetest.IsTrino(url) {
			t.Skip("Trino's tables have no keys")
		}
		enginetest.Exec(t, url, `CREATE TABLE sales (ticket integer PRIMARY KEY, "Order No" integer, paid integer, turkey integer)`,
			"INSERT INTO sales VALUES (1, 20, 300, 4000)")
		s := story.New(t, nil)
		s.Options.DB = url
		s.Start("sales").Press("S").Sees("ticket integer Group By", "Order No integer Group By", "paid bigint Sum", "turkey bigint Sum", "1 20 300 4000")
	})
}

func TestARenamedColumnIsFoundAndMended(t *testing.T) {
	s := openOrders(t).Press("ctrl+s enter")
	s.Write("orders.csv", strings.Replace(ordersCSV, "rep", "reps", 1)).Press("ctrl+s").Sees("Missing Source Columns", "orders.csv", "⚠ rep")
	s.Press("esc").Sees("⚠ rep text", "✗ rep rep", "I inspect source").Press("I s j j")
	s.Sees("⚠ rep rep text", "rep is not in the source columns. Did you mean reps?")
	s.Press("ctrl+s").Sees("Stale Columns Found").Press("esc =").Sees("reps rep text", "3 East Cy").Lacks("⚠")
	wantSaved(s.Press("ctrl+s"), "orders.weft.yaml")
}

func TestAMissingColumnIsReplacedEverywhere(t *testing.T) {
	s := openStep(t, `source: orders.csv
source_columns: [{source: price, dtype: bigint}, {source: regions, dtype: text}]
target_columns: [{target: area, source: regions}, {target: price, source: price, dtype: bigint}]
source_where: table.price > 10 and table.regions == 'East'
`)
	s.Sees("orders.csv no longer has regions. Did you mean region?").Press("= j =").Sees("Read in Place of price").Enter("amount")
	s.Sees("2 rows", "East 12.50").Lacks("⚠", "✗")
	wantSources(s, "amount", "region")
}

func TestListingAColumnAgainClearsItsWarning(t *testing.T) {
	s := openOrders(t).Press("shift+tab j d").Sees("⚠ region region", "3 East Cy")
	wantTargets(s, "order_id", "region", "rep", "amount")
	s.Press("o enter").Lacks("⚠")
	wantSources(s, "order_id", "rep", "amount", "region")
}

func TestUndoAndRedo(t *testing.T) {
	s := openOrders(t)
	states := []model.Workflow{s.Workflow()}
	for _, keys := range []string{"d", "S", "s", "r x enter", "J", "D", "P", "t f l o enter"} {
		states = append(states, s.Press(keys).Workflow())
	}
	for i := len(states) - 2; i >= 0; i-- {
		if !s.Press("u").Sees("Undid").Workflow().Equal(states[i]) {
			t.Fatalf("undo did not return to state %d", i)
		}
	}
	s.Lacks("●").Sees("3 East Cy 30.00").Press("u").Sees("nothing to undo")
	for i, state := range states[1:] {
		if !s.Press("ctrl+r").Workflow().Equal(state) {
			t.Fatalf("redo did not return to state %d", i+1)
		}
	}
}
