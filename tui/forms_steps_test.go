package tui_test

import (
	"testing"

	"weft/engine/enginetest"
	"weft/tui/internal/story"
)

func TestTheNewStepMenuKnowsPowerCentersNames(t *testing.T) {
	t.Parallel()
	a := onSales(t)
	for name, label := range map[string]string{
		"Source Qualifier": "Extract", "Expression": "Compute", "Filter": "Filter", "Sorter": "Sort", "Aggregator": "Summarize", "Joiner": "Join",
		"Lookup": "Lookup", "Update Strategy": "Change", "Router": "Route", "Sequence Generator": "Number", "Normalizer": "Unpivot",
		"Rank": "Rank", "Union": "Union", "Stored Procedure": "Call", "Pivot": "Pivot",
	} {
		a.keys("n").Type(name).Sees("▸ " + label).Press("esc")
	}
}

func TestAnEmptyWorkflowGetsItsFirstStep(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "", shopFiles)}.answer("New empty", "Extract", "items").sees("10 Tea drink").saved("steps: - name: items source: items.csv")
	if len(a.Workflow().Steps) != 1 {
		t.Error("the blank step is still there")
	}
}

func TestAJoinSuggestsItsKeyAndCountsItsMatches(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("A 1").answer("items").sees("▸ sales.item_id = id").keys("enter").sees("3 rows", "1 unmatched", "Cake")
	a.keys("4").set("Join", "left").sees("4 rows").set("And where", "items.kind == 'food'").sees("3 unmatched")
	a.set("Alias", "i").saved("join_where: i.kind == 'food'", "source: i.name")
	a.keys("g").set("Join", "anti").keys("g").goTo("Table 2").keys("d g").set("Kind", "extract").sees("4 rows").saved("{target: region, source: region")
}

func TestAKeyCanBePickedOnEachSide(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("Joiner", "", "items", "Other", "region").sees("▸ name", "does not match")
	a.answer("").saved("a_column: sales.region, b_column: name").sees("No rows")
}

func TestEachTableOfAJoinIsCheckedForStaleRows(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("A 1").answer("items", "")
	a.Write("items.csv", "id,name,kinds\n10,Tea,drink\n")
	a.keys("I s G").sees("⚠ items.kind", "Did you mean items.kinds").keys("=").sees("Tea drink")
}

func TestALookupStopsAtARepeatedKeyUntilOneIsChosen(t *testing.T) {
	t.Parallel()
	a := onSales(t)
	a.Write("items.csv", "id,name\n10,Tea\n10,Chai\n")
	a.keys("n").answer("Lookup", "", "items", "").sees("more than one row for the key 10")
	a.keys("4").set("If several", "first").sees("Tea").set("Ordered by").tick("name").sees("Chai", "4 rows")
}

func TestAUnionStacksAndReordersItsTables(t *testing.T) {
	t.Parallel()
	a := onSales(t)
	a.Write("more.csv", "region,amount\nSouth,1.00\n")
	a.keys("n").answer("Union", "", "more").sees("5 rows", "∅ ∅ South ∅ 1.00")
	a.keys("4").goTo("Table 2").keys("K").sees("▸ Table 1 more.csv", "South 1.00").set("Filter", "table.amount > 5").sees("4 rows")
}

func TestAnAggregatorGroupsSumsAndKeepsTheLastRow(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("Aggregator", "").tick("region").tick("amount", "sold").sees("East 15.75 2026-01-15").saved("aggregation_type: last")
	a.keys("G d 2").set("Totals", "Subtotals").sees("∅ 42.75")
}

func TestAPivotByYearIsMadeAndRefined(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("Pivot", "", "year of", "amount", "Sum").tick("region").sees("region 2025 2026", "East 10.50 5.25")
	a.keys("w tab G").sees("pivoted › __label__ pivot", "├─ sales › sold", "╰─ sales.csv › amount").keys("esc")
	a.keys("3").set("+ Another column for each").set("Name", "n __label__").set("Type", "bigint").set("Summary", "Count").keys("esc")
	a.sees("2025 n 2025 2026 n 2026", "West 20.00 1 ∅ 0").keys("g").set("Only where", "table.region == 'North'").sees("region 2026 n 2026")
}

func TestAPivotKeepsTheRowsWithoutAKey(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "t.csv", story.Files{"t.csv": "k,v\na,1\n,2\n"})}
	a.keys("3 enter").answer("k", "v", "Sum").tick().sees("a NULL", "1 2")
}

func TestColumnsBecomeRows(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "q.csv", story.Files{"q.csv": "shop,q1,q2\nA,1,2\n"})}
	a.keys("n").answer("Normalizer", "").tick("q1", "q2").sees("shop value name", "A 2 q2")
	a.keys("4").set("Names in", "quarter").set("Position in", "n").sees("shop value quarter n", "A 2 q2 2")
}

func TestRankKeepsTheTopOfEachGroup(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("Rank", "", "amount", "1").tick("region").sees("3 rows", "10.50 1")
	a.set("Keep", "lowest").sees("5.25 1").keys("g enter").sees("4 rows")
}

func TestRoutesAreWrittenAndReadByLaterSteps(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("Router", "", "big", "result.amount > 15").set("Target", "big.csv")
	a.keys("n").answer("Extract", "routed.big").sees("1 row").keys("[ 2 right").set("Route 1", "large").saved("source: routed.large")
	a.keys("R").wrote("big.csv", "sale_id,item_id,region,sold,amount\n2,11,West,2025-07-01,20.00\n")
}

func TestSmallStagesAskForWhatTheyNeed(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("Expression", "", "twice", "table.amount * 2").sees("21.00")
	a.keys("n").answer("Filter", "", "twice > 11").sees("3 rows")
	a.keys("n").answer("Sorter", "").tick("twice")
	a.keys("n").answer("Sequence", "").sees("1 4 12 North", "3 2 11 West")
}

func TestASQLStepReadsAnEarlierStep(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("SQL").keys("1 enter").sees("SELECT * FROM sales", "North")
	a.Type("SELECT nope FROM sales").Sees("✗", "nope").Press("ctrl+u")
	a.answer("SELECT max(amount) AS most FROM sales").sees("20.00").saved(`{target: most, source: most, dtype: "numeric(18,2)"`)
}

func TestRenamingADeclaredTablePointsToTheQuery(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("SQL").keys("1 enter").sees("SELECT * FROM sales").keys("enter")
	a.keys("4").set("Name", "sold").sees("The query still says sales. Change it to sold").saved("sold: sales")
}

func onSalesIn(t *testing.T, url string) analyst {
	s := story.New(t, shopFiles)
	s.Options.DB = url
	return analyst{s.Start("sales.csv")}
}

func TestAProcedureIsPickedAndGivenArguments(t *testing.T) {
	t.Parallel()
	url := enginetest.DuckDB(t)
	enginetest.Exec(t, url, "CREATE MACRO tripled(x) AS x * 3")
	a := onSalesIn(t, url).keys("n").answer("Stored Procedure").keys("1 enter").answer("trip").keys("enter").answer("table.sale_id")
	a.keys("right").set("Target", "").keys("R enter n").answer("Extract", "called.csv").sees("7.00 12")
}

func TestUpsertAndStrategyAskForTheirTableAndKeys(t *testing.T) {
	t.Parallel()
	a := onSalesIn(t, enginetest.DuckDB(t)).keys("n").answer("Upsert", "", "ledger").tick("sale_id").keys("R").sees("4 inserted").keys("enter enter")
	a.set("Write", "strategy", "IIF(result.region == 'East', DD_DELETE, DD_UPDATE)").keys("R").sees("2 updated, 2 deleted", "[ Cancel ]").keys("r")
	a.keys("enter n").answer("Extract", "ledger").Sees("2 rows", "West", "North").Lacks("East")
}

func TestNewColumnsAreCarriedAndRenamed(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "t.csv", story.Files{"t.csv": "k,v\na,1\n"})}
	a.Write("t.csv", "k,v,new_x\na,1,b\n")
	a.keys("3 right enter").sees("k v new_x").set("Value", "func.upper(__column__)").set("Rename").set("Pattern", "^new_(.*)").sees("k v x", "a 1 B")
}

func TestVariablesAndRepetition(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("V").set("+ Add a variable", "place", "East").keys("esc f").answer("region == '{place}'").sees("2 rows")
	a.keys("V").set("+ For each value", "", "West, North").keys("esc 4 right").set("Target", "{place}.csv").set("Separator", "semi").set("Header")
	a.keys("R").wrote("West.csv", "2;11;West;2025-07-01;20.00\n").wrote("North.csv", "4;12;North;2026-02-01;7.00\n")
}

func TestKeysTypedWhileATableIsReadAnswerTheNextQuestion(t *testing.T) {
	t.Parallel()
	a := onSales(t).keys("n").answer("Rank")
	a.Held = true
	a.answer("").sees("Reading the columns").answer("amount", "1").tick().Settle().Sees("1 row", "20.00 1")
}
