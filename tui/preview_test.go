package tui_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/tui/internal/story"
)

// largeCSV is big enough to be sampled. Only its last row shows that n is not a whole number.
func largeCSV() string {
	var text strings.Builder
	text.WriteString("kind,n\n")
	for range 40_000 {
		text.WriteString("a kind with a rather long name,1\n")
	}
	return text.String() + "late,0.75\n"
}

func TestALargeFileIsAnsweredFromASampleAndThenExactly(t *testing.T) {
	s := story.New(t, story.Files{"large.csv": largeCSV(), "w.yaml": `source: large.csv
aggregate: true
target_columns: [{target: total, source: n, agg: sum}]
`})
	s.Held = true
	s.Start("w.yaml").Until("from a sample").Sees("1000").Settle().Sees("40000.75", "Preview · 1 row").Lacks("from a sample")
}

func TestSampledTypesAreCorrectedBeforeASave(t *testing.T) {
	s := story.New(t, story.Files{"large.csv": largeCSV()})
	s.Held = true
	s.Start("large.csv").Until("n bigint").Press("ctrl+s enter").Settle().Sees("n n numeric(18,2)")
	wantSaved(s, "large.weft.yaml")
}

func TestUndoDoesNotBringBackATypeFromTheSample(t *testing.T) {
	s := story.New(t, story.Files{"large.csv": largeCSV()})
	s.Held = true
	s.Start("large.csv").Until("n n bigint").Press("d S").Until("Set the type").Press("s").Settle()
	s.Press("u").Settle().Sees("40000.75")
}

func TestASelectionOutlastsACorrection(t *testing.T) {
	s := story.New(t, story.Files{"large.csv": largeCSV()})
	s.Held = true
	s.Start("large.csv").Until("n n bigint").Press("space").Settle().Sees("n n numeric(18,2)", "1 selected")
}

func TestMoreRowsAreFetchedOnDemand(t *testing.T) {
	var text strings.Builder
	text.WriteString("name\n")
	for i := range 500 {
		fmt.Fprintf(&text, "item %d\n", i+1)
	}
	s := story.Open(t, "items.csv", story.Files{"items.csv": text.String()}).Sees("first 200 rows")
	s.Press("tab G").Sees("first 400 rows", "▸ item 200").Press("G G").Sees("Preview · 500 rows", "▸ item 500")
}

func TestKeysDoNotWaitAndOnlyTheLastEditIsPreviewed(t *testing.T) {
	s := openOrders(t)
	s.Held = true
	s.Press("d d").Sees("updating…", "3 East Cy 30.00").Press("r").Enter("seller").Sees("rep seller text")
	s.Settle().Sees("seller amount", "Cy 30.00").Lacks("updating…", "East Cy")
}

func TestANewerEditCancelsTheOlderQuery(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		// The first rows come at once, but reading them all would take hours.
		enginetest.Exec(t, url, "CREATE TABLE ten (n integer)", "INSERT INTO ten VALUES (1)"+strings.Repeat(", (1)", 9),
			"CREATE VIEW thousand AS SELECT a.n + b.n + c.n AS n FROM ten a, ten b, ten c",
			"CREATE VIEW vast AS SELECT a.n + b.n + c.n + d.n AS n FROM thousand a, thousand b, thousand c, thousand d")
		s := story.New(t, story.Files{"w.yaml": "source: vast\ntarget_columns: [{target: n, source: n, agg: max}]\n"})
		s.Options.DB = url
		s.Held = true
		s.Start("w.yaml").Until("first 200 rows of …")
		s.Press("S").Press("5 G").Until("max(").Sees("updating…")
		// Settling waits for every query that was started, the replaced ones and the count too.
		s.Press("u f").Enter("1 == 2").Settle().Sees("No rows.").Lacks("updating…")
	})
}

func TestTheLastGoodRowsStayWhileAFilterIsWrong(t *testing.T) {
	s := openOrders(t).Press("f").Enter("amount > 10").Sees("Preview · 2 rows")
	s.Press("shift+tab G r").Enter("price").Sees("old rows", "3 East Cy 30.00").Press("u").Lacks("old rows")
}

func TestFineColumnsPreviewBesideABrokenOne(t *testing.T) {
	openStep(t, brokenStep).Sees("without the columns that have errors", "North", "Did you mean region?")
}

func TestFiltersAndSlice(t *testing.T) {
	s := openOrders(t).Press("f").Enter("region != 'West'").Sees("4 rows").Press("F").Enter("amount < 20").Sees("3 rows", "Filters•", "where amount < 20")
	if step := s.Step(); step.SourceWhere != "region != 'West'" || step.Having != "amount < 20" {
		t.Errorf("the filters are %q and %q", step.SourceWhere, step.Having)
	}
	openStep(t, "source: orders.csv\nlimit_target_start: 1\nlimit_target_end: 3\n").Sees("2 rows", "▹ 2 West", "Filters•")
}

func TestACellBecomesAFilter(t *testing.T) {
	s := openOrders(t).Press("j tab +").Sees("Added the filter table.region == 'East'", "3 rows")
	s.Press("l -").Sees("1 row", "3 East Cy").Press("u u G +").Sees("table.rep == 'Ann'", "2 rows")
}

func TestThePreviewTracksTheMapperAndEditsItsRows(t *testing.T) {
	s := openOrders(t).Press("G tab").Sees("amount numeric(18,2) 12.50").Press("h d")
	wantTargets(s, "order_id", "region", "amount")
	s.Press("b").Sees("Source rows", "3 East Cy 30.00").Press("b").Sees("3 East 30.00")
}

func TestACellOpensInFull(t *testing.T) {
	long := strings.Repeat("word ", 60) + "the end"
	s := story.Open(t, "notes.csv", story.Files{"notes.csv": "note\n\"" + long + "\nsecond line\"\n"}).Lacks("the end")
	s.Press("tab enter").Sees("note · text · row 1", "the end", "second line")
}

func TestNullDiffersFromEmptyText(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "n,text\n1,\n2,\"\"\n"}).Sees("1 ∅").Lacks("2 ∅")
	s.Press("tab l").Sees("text text NULL").Press("j").Sees("text text empty text")
}

func TestLostValuesAreCountedAndListed(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "price\n3\n12 EUR\nfree\nfree\n"}).Lacks("lost")
	s.Press("t").Enter("bigint").Sees("price (3 lost)", "3 values lost").Press("L").Sees("price: 3 values not bigint: “free”, “12 EUR”").Lacks("Read as NULL")
	s.Press("esc u").Lacks("lost")
}

func TestMarkersAreReadAsNullInOneKey(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "id,mass\n1,3750\n2,NA\n3,\n4,3800\n"}).Sees("mass (1 lost)")
	s.Press("L").Sees("“NA”").Press("r").Sees("2 ∅", "3 ∅").Lacks("lost")
	if nulls := s.Step().SourceOptions.NullValues; len(nulls) != 1 || nulls[0] != "NA" {
		t.Errorf("null_values is %q", nulls)
	}
}

func TestASkippedTitleIsNoted(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "Sales in March\n\n" + ordersCSV}).Sees("3 East Cy 30.00", "1 file note")
	s.Press("N").Sees("File Notes", "skipped")
}

func TestProfile(t *testing.T) {
	s := openOrders(t).Press("G i").Sees("Profile of amount", "Rows 5", "Distinct 5", "Lowest 1.25", "Highest 30.00", "Histogram", "█")
	s.Press("esc k i").Sees("Profile of rep", "NULLs 1 (20%)", "Ann 2 █")
}

func TestAJoinShowsItsMatches(t *testing.T) {
	s := story.Open(t, "w.yaml", story.Files{"orders.csv": ordersCSV, "areas.csv": "region,boss\nEast,Di\nWest,Ed\nWest,Flo\n", "w.yaml": `kind: join
sources:
  - {source: orders.csv}
  - {source: areas.csv, join_map: [{a_column: region, b_column: region}]}
target_columns: [{target: boss, source: table2.boss}]
`})
	s.Sees("3 matched, 1 unmatched, 1 multiplied").Press("M").Sees("1 row did not match", "North", "1 row matched more than once", "West")
}

func TestTheSQLTabFollowsEdits(t *testing.T) {
	s := openOrders(t).Press("5 z").Sees("SQL · duckdb", "SELECT").Lacks("GROUP BY")
	s.Press("S G").Sees("GROUP BY").Press("u").Lacks("GROUP BY")
}
