package tui_test

import (
	"testing"
	"time"

	"weft/tui/internal/story"
)

func TestOneKeyAppliesTheFixThatAnErrorNames(t *testing.T) {
	a := onSales(t)
	a.Resize(80, 24)
	a.keys("G e").Type("IF(regoin = 'East' AND NOT amount > 6, UPER('a = b'), 'no')")
	a.sees("ctrl+r makes it IIF(regoin == 'East' and not amount > 6,")
	a.keys("ctrl+r").sees("Did you mean region?").keys("ctrl+r").sees("Did you mean upper?").keys("ctrl+r").Lacks("ctrl+r")
	a.sees("East 5.25 A = B", "East 10.50 no").keys("ctrl+z").sees("UPER(").keys("ctrl+r enter")
	a.saved("IIF(region == 'East' and not amount > 6, upper('a = b'), 'no')")
}

func TestAFunctionWithoutItsPrefixIsCompletedAndExplained(t *testing.T) {
	a := onSales(t)
	a.keys("G e").Type("LEVEN").Press("tab").Sees("levenshtein()", "The fewest characters")
	a.Enter("region, 'east'")
	a.saved("levenshtein(region, 'east')")
}

func TestTodayIsBuiltIn(t *testing.T) {
	a := analyst{story.Open(t, "w.yaml", story.Files{
		"in.csv": "n\n1\n",
		"w.yaml": "source: in.csv\ntarget: out_{today}.csv\ntarget_columns: [{target: day, expression: 'cast({today}, Date)'}]\n",
	})}
	before := time.Now().Format(time.DateOnly)
	a.keys("R").sees("Run Finished").keys("esc V").sees("{today}", "(built in)")
	if after := time.Now().Format(time.DateOnly); after == before {
		a.wrote("out_"+before+".csv", "day\n"+before+"\n")
	}
	a.set("{today}", "2020-02-29").keys("esc R").wrote("out_2020-02-29.csv", "day\n2020-02-29\n")
}
