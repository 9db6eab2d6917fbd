package tui_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"weft/tui/internal/story"
)

const placesCSV = `id,city,amount
1,New York,10
2,New York,20
3,new york,5
4,New  York,1
5,,7
6,"",8
7,Chicago,3
8,Chicago,4
9,Chicgo,2
10,NYC,6
`

func openPlaces(t *testing.T) *story.Story {
	t.Helper()
	return story.Open(t, "places.csv", story.Files{"places.csv": placesCSV}).Resize(80, 24).Press("j")
}

// itemsCSV has more rows than a page, and more values than a frequency table reads at first.
func itemsCSV(rows int) string {
	var text strings.Builder
	text.WriteString("n,name\n")
	for n := 1; n <= rows; n++ {
		name := fmt.Sprint("item ", n)
		if n%2500 == 10 {
			name = fmt.Sprint("Needle ", n)
		}
		fmt.Fprintf(&text, "%d,%s\n", n, name)
	}
	return text.String()
}

func openItems(t *testing.T) *story.Story {
	t.Helper()
	return story.Open(t, "items.csv", story.Files{"items.csv": itemsCSV(6000)})
}

func wantRecode(s *story.Story, row int, oldAndNew ...string) {
	s.Helper()
	if clean := s.Step().TargetColumns[row].Clean; len(clean) != 1 || !clean[0].IsRecode() || !slices.Equal(clean[0].Args, oldAndNew) {
		s.Fatalf("the cleaners are %q, want a recode of %q, on\n%s", clean, oldAndNew, s.Screen())
	}
}

func TestAFrequencyTableKeepsAndDropsValues(t *testing.T) {
	s := openPlaces(t).Press(". f").Sees("8 values in 10 rows", "Chicago 2 20.0% █", "New␣␣York 1", "∅ NULL 1", "“” empty text 1")
	s.Press("/").Type("YORK").Sees("3 values in 4 rows").Lacks("Chicgo 1").Press("ctrl+a esc G space").Sees("4 values selected, in 5 rows")
	s.Press("+").Sees("Preview · 5 rows", "5 ∅")
	s.Press("u . f space space -").Sees("Preview · 6 rows", "5 ∅").Lacks("1 New York")
	s.Press("u . f /").Type("zz").Sees("No value holds “zz”").Press("enter + esc esc").Sees("Preview · 10 rows")
}

func TestAFrequencyTableRecodes(t *testing.T) {
	s := openPlaces(t).Press(". f /").Enter("nyc").Press("r").Enter("New York").Sees("Recoded 1 value of city", "New York 3 30.0%")
	wantRecode(s, 1, "NYC", "New York")
	s.Press("u").Sees("NYC 1").Press("esc")

	// A word among numbers makes the column text.
	s.Press("j t").Enter("bigint").Press(". f r").Enter("one").Press("esc").Sees("4 New York one").Lacks("lost")
	s.Press("u S . f r").Sees("No recode: these values are summaries").Press("esc k . f /").Enter("chicgo")
	s.Press("r").Enter("Chicago").Sees("Chicago 3")
}

func TestASourceValueIsRecodedOnItsRow(t *testing.T) {
	s := openPlaces(t).Press("shift+tab j . f").Sees("Values of city in the source").Press("r").Enter("CHI").Sees("7 CHI")
	wantRecode(s, 1, "Chicago", "CHI")
	s.Press(". f r").Sees("has cleaners already")
}

func TestAcceptingAClusterWritesARecode(t *testing.T) {
	s := openPlaces(t).Press(". s").Sees("2 clusters", "→ New York 4 3 spellings", "new york 1 case", "New␣␣York 1 spacing", "Chicgo 1 typo")
	s.Lacks("[x] NYC").Press("j j j space").Sees("[ ] New␣␣York").Press("enter").Sees("1 cluster")
	wantRecode(s, 1, "new york", "New York")
	s.Press("j j =").Sees("→ Chicgo").Press("r").Enter("Chi-town").Press("enter").Lacks("Spellings of").Sees("9 Chi-town")
	s.Press("ctrl+s enter")
	wantSaved(s, "places.weft.yaml")
	s.Press("u u . f c A").Sees("New York 4 40.0%", "Chicago 3 30.0%").Press("c").Sees("No two values look like")
	s.Press("esc esc j . s").Sees("only text has spellings")
}

func TestManyValuesAreSearchedInTheEngine(t *testing.T) {
	s := openItems(t).Press("j . f").Sees("the 5,000 commonest of 6,000 values")
	s.Press("ctrl+a").Sees("6,000 values are too many to select").Press("/").Enter("m 999").Sees("1 value in 1 row", "item 999 1 <0.1%")
	s.Press("esc G").Sees("6,000 values in 6,000 rows, commonest first").Press("ctrl+a -").Sees("one edit lists at most 2,000 values")
}

func TestTooManyValuesAreNotClustered(t *testing.T) {
	s := story.Open(t, "items.csv", story.Files{"items.csv": itemsCSV(100_001)})
	s.Press("j . s").Sees("100,001 distinct values are too many to cluster")
}

func TestASearchGoesThroughAllTheRows(t *testing.T) {
	s := openItems(t).Sees("first 200 rows of 6,000").Press("/").Type("needle").Sees("Search the values for “needle”")
	s.Press("enter").Sees("▸ 10 Needle 10", "Found “needle” in name, row 10")
	s.Press(". n").Sees("▸ 2510 Needle 2510", "rows 2,410–2,609 of 6,000")
	s.Press(". n . n").Sees("▸ 10 Needle 10", "going on from the first row")
	s.Press(". p").Sees("▸ 5010 Needle 5010", "going on from the last row")

	// The window grows upward, and outlasts an edit.
	s.Press("pgup pgup pgup pgup pgup pgup pgup").Sees("rows 4,710–5,109").Press(". n r").Enter("label").Sees("▸ 5010 Needle 5010")
	s.Press("g").Sees("▸ 1 item 1", "first 200 rows of 6,000")
	s.Press(". /").Enter("haystack").Sees("No value holds “haystack”", "▸ 1 item 1")
	s.Press(". g enter").Sees("▸ 6000 item 6000").Press("f").Enter("n < 4").Sees("Preview · 3 rows")
}

func TestASearchAndACountGiveWay(t *testing.T) {
	s := openItems(t)
	s.Held = true
	s.Press(". /").Enter("needle 5010").Sees("searching…").Press("j").Sees("▸ 2 item 2").Press("esc").Settle().Sees("Cancelled", "▸ 2 item 2")
	s.Press("f").Enter("n > 1000").Lacks("of 6,000").Until("first 200 rows of …")
	s.Press("F").Enter("n > 2000").Settle().Sees("first 200 rows of 4,000")
}

func TestALargeFileIsNeverExploredFromItsSample(t *testing.T) {
	s := story.New(t, story.Files{"large.csv": largeCSV()})
	s.Held = true
	s.Start("large.csv").Until("n n bigint").Press(". /").Enter("late").Settle().Sees("▸ late 0.75", "of 40,001")
	s.Start("large.csv").Until("n n bigint").Press(". # j . f").Settle().Sees("0.75 1 <0.1%", "1.00 40,000 >99.9%")
	s.Press("esc . #").Sees("40,001 rows in all")
}

func TestARecordHasALineForEachColumn(t *testing.T) {
	s := openPlaces(t).Press(". r").Sees("Record 1 of 10", "id bigint 1", "▸ city text New York", "amount bigint 10")
	s.Press("right right right right").Sees("Record 5 of 10", "city text ∅ NULL").Press("left j enter").Sees("amount · bigint · row 4")
	s.Press("esc esc").Sees("▸ 4 New York", "amount bigint 1")
}

func TestCopiesCanBePastedInASpreadsheet(t *testing.T) {
	s := story.New(t, story.Files{
		"t.csv":     "n,=note\n-1,=1+1\n2,\"a\tb \"\"c\"\"\"\n3,\n4,\"5\"\" nail\"\n",
		"items.csv": itemsCSV(300),
		"long.csv":  "text\n" + strings.Repeat(strings.Repeat("x", 299_999)+"\n", 3),
	})
	var copied string
	s.Options.Clipboard = func(_ context.Context, text string) error {
		copied = text
		return nil
	}
	want := func(keys, message, text string) {
		t.Helper()
		s.Press(keys).Sees(message)
		if copied != text {
			t.Errorf("%s copies %.200q, want %.200q", keys, copied, text)
		}
	}
	s.Start("t.csv")
	want("tab l y y", "Copied the value of =note", "'=1+1")
	want("y r", "Copied row 1", "-1\t'=1+1")
	want("G y y", "Copied", `5" nail`)
	want("k y y", "Nothing was copied", `5" nail`)
	want("y c", "Copied 4 rows of =note", "'=1+1\n\"a\tb \"\"c\"\"\"\n\n\"5\"\" nail\"")
	want("+ y a", "Copied 1 row with a header", "n\t'=note\n3\t")
	if s.Press("y s").Sees("Copied the SQL of t"); !strings.Contains(copied, "IS NULL") {
		t.Errorf("the SQL is %s", copied)
	}
	s.Start("items.csv").Press("y c").Sees("Copied 300 rows of n")
	s.Start("long.csv").Press("y c").Sees("Copied only the first 2 rows of text", "700,000 bytes")
}

func TestAChartOfASummary(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "area,month,amount,units\n東京,2026-01-01,30,1\nOslo,2026-02-01,-10,2\nRome,2026-04-01,,3\n"})
	s.Resize(80, 24).Press("S . c").Sees("amount by area, month", "Oslo · 2026-02-01 -10 ████████████│", "Rome · 2026-04-01 ∅ │", "30 │████")
	s.Press("x y").Sees("units by area", "Rome 3 │████").Press("t").Sees("3┤", "1┤", "▲")
	s.Press("esc d . c").Sees("amount by month", "0┤", "-10┤", "t bars").Press("right right").Sees("2026-04-01 ∅ row 3 of 3")
	s.Press("esc j d d . c").Sees("No column has numbers to draw")
	openItems(t).Press(". c").Sees("n by name", "only the first 5,000 rows")
}

func TestExploringFitsAnyTerminal(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "name,x\n東京,1e308\n東京 ,-1e308\n\x1b[31m,NaN\n,0\n"})
	for _, keys := range []string{". f", ". s", ". r", ". c", ". c t G"} {
		s.Press(keys)
		for _, size := range [][2]int{{40, 12}, {41, 13}, {200, 60}} {
			if frame := s.Resize(size[0], size[1]).Frame(); strings.Count(frame, "\n") != size[1]-1 || strings.Contains(frame, "\x1b[31m") {
				t.Errorf("%s at %v draws\n%s", keys, size, frame)
			}
		}
		s.Press("esc")
	}
}
