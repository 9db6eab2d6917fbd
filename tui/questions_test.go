package tui_test

import (
	"testing"

	"weft/tui/internal/story"
)

func TestAFilesQuestionsAreAskedBesideItsLinesAndSaved(t *testing.T) {
	t.Parallel()
	const content = "shop,share,born\nQuay,12%,23/04/58\nMill,3.5%,17/01/85\nTotal,99%,\n"
	a := analyst{story.Open(t, "d.csv", story.Files{"d.csv": content})}.sees("Is line 4 a total?", "4 ? Total,99%,")
	a.keys("esc").sees("cannot be read for now").keys("Q enter").sees("How is 12% in share meant?", "2 ? Quay,12%")
	a.keys("down enter").sees("23 April 1958").keys("1").sees("Quay 0.120 1958-04-23", "2 rows")
	a.saved("version: 2", "totals: drop", "percent: fraction", "first_year: 1930")
	a.keys("I").sees("Quay 0.120 1958-04-23")
}

func TestAQuestionAtTheEndOfALargeFileIsAsked(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "d.csv", story.Files{"d.csv": largeCSV() + "Total,7\n"})}.sees("Is line 40003 a total?", "40003 ? Total,7")
	a.keys("1").saved("totals: drop", `dtype: "numeric(18,2)"`)
}

func TestAnUnansweredQuestionIsNotSavedAsAType(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "d.csv", story.Files{"d.csv": "release,n\n3.1,5\n3.10,70\n"})}.saved("- {source: release}")
	a.keys("S down up").sees("also has 3.1").keys("Q").sees("3.1 and 3.10 are the same number")
	a.keys("2").sees("3.1 5", "3.10 70").saved("{source: release, dtype: text}")
}

func TestAColumnThatAFileLacksGetsAnAliasOrBecomesOptional(t *testing.T) {
	t.Parallel()
	months := story.Files{"m1.csv": "shop,paid\nQuay,1\n", "m2.csv": "shop,paid usd,note\nMill,2.5,late\n"}
	a := analyst{story.Open(t, "m*.csv", months)}.keys("down").sees("paid is not in m2.csv")
	a.keys("=").answer("Also named paid usd").keys("down").sees("note is not in m1.csv")
	a.keys("=").answer("Optional").sees("Quay 1.0", "Mill 2.5 late").saved("aliases: [paid usd]", "optional: true")
}

func TestEveryAnswerIsAReadingOption(t *testing.T) {
	t.Parallel()
	a := analyst{story.Open(t, "d.csv", story.Files{"d.csv": "item,share,born\n\"5\\\" nail\",12%,23/04/58\nTotal,12%,\n"})}
	a.keys("o").set("Escape", "backslash").set("Totals", "keep").set("First year", "1930").set("Percent", "number")
	a.sees(`5" nail 12 1958-04-23`, "Total 12")
	a.set("+ For one column", "share").set("Percent", "fraction").set("Other names", "part").keys("esc esc").sees("0.12")
	a.saved(`escape: '\'`, "aliases: [part]")
}
