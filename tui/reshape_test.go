package tui_test

import (
	"testing"

	"weft/tui/internal/story"
)

func reshaping(t *testing.T, content string) analyst {
	t.Parallel()
	return analyst{story.Open(t, "a.csv", story.Files{"a.csv": content}).Resize(80, 24)}
}

func TestFillingIsFoundByItsOtherNamesAndUndoneAtOnce(t *testing.T) {
	a := reshaping(t, "g,n\nA,1\n,2\nB,3\n").do("ffill").sees("A 2").saved("clean: [fill_down]")
	a.keys("u , u").sees("B 2").saved("clean: [fill_up]")
	a.keys("u c").Type("fill_down").Sees("∅ “A”")
}

func TestASplitSuggestsItsSeparatorAndLosesNoText(t *testing.T) {
	a := reshaping(t, "who,n\n\"Doe, J\",1\n\"Roe, A, Jr\",2\nPoe,3\n")
	a.keys(", s").sees("[Separator]", "who who_1 who_2 who_3", "Roe A Jr", "Poe Poe ∅ ∅")
	a.keys("tab").Type("1, 2").Sees("D oe , J")
	a.keys("tab").Type(`(`).Sees("no regular expression")
	a.Type(`\w)\w+, (\w)`).Sees("Roe, A, Jr R A")
	a.keys("esc").Lacks("who_1", "●")
	a.keys(", s enter").sees("Added 3 columns").saved("func.piece(table.who, ',', 3, rest=True)")
	a.keys("u g , s tab tab").answer("[ ,]+").sees("Roe A Jr")
}

func TestSplittingIntoRowsAndMergingColumns(t *testing.T) {
	a := reshaping(t, "id,tags\n1,a; b\n2,\n").keys("j , r").sees("1 b", "2 ∅").keys("enter")
	a.saved(`clean: [{split_rows: ";"}, trim]`)
	a.keys("ctrl+a , m").Type("-").Sees("1 b 1-b", "2 ∅ 2")
	a.keys("enter").saved("func.concat_ws('-', table.id, result.tags)")
	a.keys("u esc G , m").tick("id").keys("enter").sees("b 1").saved("target: tags_id")
}

func TestJSONIsExpandedIntoRowsAndColumns(t *testing.T) {
	t.Parallel()
	const orders = `{"id": 1, "lines": [{"sku": "a", "price": 1.25}, {"sku": "b", "price": 2, "gift": true}]}` + "\n" + `{"id": 2, "lines": []}` + "\n"
	a := analyst{story.Open(t, "o.jsonl", story.Files{"o.jsonl": orders})}
	a.keys(", a").sees("None of the first values is an array").keys("enter j , a").answer("line")
	a.keys(", o").sees("sku, price, gift", "b 2 true").keys("enter")
	a.saved("func.expand_rows(table.lines)", "func.json_extract_path_text(result.line, 'price')", "dtype: numeric")
	a.sees("a 1.25 ∅", "2 [] ∅ ∅ ∅ ∅")
}

func TestNumbersAndDatesAreBinned(t *testing.T) {
	a := reshaping(t, "n,d,t\n-7,2026-05-17,x\n99.99,2026-12-31,y\n,,z\n")
	a.keys(", b").sees("› 20", "-7.00 -20.00", "99.99 80.00").keys("tab").Type("0, 0").Sees("numbers that rise")
	a.keys("backspace").answer("50").sees("under 0", "50 and over", "∅ ∅ ∅ z")
	a.keys("j , b tab").sees("[Quarter]", "2026-05-17 2026-04-01").keys("enter").saved("func.date_trunc('quarter', table.d)")
	a.keys("G , b").sees("Only numbers and dates")
}

func TestAnOriginStaysOneWhenItIsCleaned(t *testing.T) {
	a := reshaping(t, "n\n5\n").keys(", w").answer("file_name").sees("5 a.csv")
	a.keys("ctrl+s enter").Start("a.weft.yaml")
	a.keys("G c").answer("upper").keys("esc").sees("5 A.CSV").saved("dtype: file_name")
}

func TestARecodeIsEditedPairByPair(t *testing.T) {
	a := reshaping(t, "c,n\nNYC,1\nLdn,2\n").keys("c").answer("recode", "NYC", "New York").keys("tab enter j enter")
	a.answer("NYC").sees("recoded already").keys("ctrl+u").answer("Ldn", "London").keys("esc esc").sees("New York 1", "London 2")
	a.saved("{recode: {NYC: New York, Ldn: London}}").keys("c tab enter d esc esc").saved("{recode: {Ldn: London}}")
}
