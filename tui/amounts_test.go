package tui_test

import (
	"strings"
	"testing"

	"weft/tui/internal/story"
)

const ledger = "account,amount\nrent,\"USD 1,234.50 paid\"\nrent,20 due\nfood,7.5 due\n"

func TestCleanedMoneyKeepsItsCents(t *testing.T) {
	a := analyst{story.Open(t, "ledger.csv", story.Files{"ledger.csv": ledger})}
	a.keys("j c").answer("numericize").keys("esc").sees("numeric(18,2)", "rent 1234.50", "rent 20.00", "food 7.50")
	a.keys("S a").answer("Sum").sees("rent 1254.50").keys("R").answer("out.csv")
	a.wrote("out.csv", "account,amount\nfood,7.50\nrent,1254.50\n")
	a.Write("ledger.csv", ledger+"food,0.125 due\n").Press("esc ctrl+l").Sees("amount (1 lost)")
}

func TestAnAmountTakesThePlacesOfAllItsRows(t *testing.T) {
	long := ledger + strings.Repeat("food,1 due\n", 500) + "fuel,1.125 due\n"
	a := analyst{story.Open(t, "ledger.csv", story.Files{"ledger.csv": long})}
	a.keys("j e").answer("0 - numericize(amount)").sees("numeric(18,3)", "rent -1234.500").Lacks("lost")
	a.keys("e").answer(" / 3").sees("rent -411.5").Lacks("numeric(18,")
}
