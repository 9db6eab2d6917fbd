package tui_test

import (
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"weft/themes"
	"weft/tui"
	"weft/tui/internal/story"
)

func TestFind(t *testing.T) {
	s := openOrders(t).Press("/").Enter("amt").Sees("▸ amount amount")
	s.Press("tab /").Enter("reg").Sees("region text East")
}

func TestThePaletteRunsActionsAndSaysWhyNot(t *testing.T) {
	s := openOrders(t).Press(":").Enter("summarize").Sees("[x] Summarize")
	s.Press(":").Enter("redo").Sees("there is nothing to redo").Press("esc").Lacks("Commands")
}

func TestTheMenuAnswersToKeysAndTheMouse(t *testing.T) {
	s := openOrders(t).Press("m").Sees("Move to Bottom").Press(">")
	wantTargets(s, "region", "rep", "amount", "order_id")
	s.Mouse(tea.MouseButtonRight, "West").DoubleClick("Delete").Lacks("esc close")
	wantTargets(s, "rep", "amount", "order_id")
}

func TestMouse(t *testing.T) {
	s := openOrders(t).DoubleClick("✓ rep")
	wantTargets(s, "order_id", "region", "rep", "amount", "rep (#2)")
	s.Click("30.00").Sees("amount numeric(18,2) 30.00").Mouse(tea.MouseButtonWheelDown, "30.00").Sees("▸ 5 East")
	s.DoubleClick("rep (#2)").Sees("Rename rep (#2)").Press("esc").Click("Summarize").Sees("[x] Summarize").Click("SQL").Sees("SQL · duckdb")
}

func TestHelpAndHintsFollowTheUsersKeys(t *testing.T) {
	s := story.New(t, story.Files{"orders.csv": ordersCSV})
	s.Options.Overrides = tui.Keys{"rename": {"d", "f6"}}
	s.Start("orders.csv").Sees("d rename").Press("r").Lacks("Rename order_id").Press("d").Sees("Rename order_id")
	s.Press("esc").Resize(160, 60).Press("?").Sees("d f6 rename the column")
}

func TestWrongOverridesAreNamed(t *testing.T) {
	for want, overrides := range map[string]tui.Keys{
		"Did you mean rename?":      {"renam": {"x"}},
		`"ctrl+enter" is not a key`: {"rename": {"ctrl+enter"}},
	} {
		options := story.New(t, nil).Options
		options.Overrides = overrides
		if _, err := tui.New(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestThemes(t *testing.T) {
	colour := regexp.MustCompile(`[\[;][34]8;`)
	s := openOrders(t)
	dark, light, none := s.Press("ctrl+t d").Frame(), s.Press("ctrl+t l").Lacks("Theme").Frame(), s.Press("ctrl+t n").Frame()
	if dark == light || !colour.MatchString(dark) || !colour.MatchString(light) || colour.MatchString(none) {
		t.Error("dark and light must have different colours, and none no colour")
	}
	if ansi.Strip(dark) != ansi.Strip(none) {
		t.Error("the text depends on the theme")
	}
	s.Options.Theme = themes.NoColour
	if colour.MatchString(s.Start("orders.csv").Frame()) {
		t.Error("the theme of the options is not used")
	}
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "a\x1b[2Jb,名前\n\"\x1b]0;title\a\",山田\n"}).Sees("a␛[2Jb", "␛]0;title␇")
	for _, keys := range []string{"", "r", "esc i", "esc tab enter", "esc 5"} {
		wantWithinTerminal(s.Press(keys), 120, 36)
	}
}

func TestWideCharactersLineUp(t *testing.T) {
	s := story.Open(t, "t.csv", story.Files{"t.csv": "名前,city\n山田太郎,Kyoto\nAnn,Leeds\n"})
	var starts []int
	for line := range strings.Lines(s.Screen()) {
		for _, city := range []string{"  Kyoto  ", "  Leeds  "} {
			if before, _, found := strings.Cut(line, city); found && !strings.Contains(line, "text") {
				starts = append(starts, ansi.StringWidth(before))
			}
		}
	}
	if len(starts) != 2 || starts[0] != starts[1] {
		t.Errorf("the cities start at %v in\n%s", starts, s.Screen())
	}
}

func TestKeysTypedFastAreTakenOneByOneAndAPasteIsNotKeys(t *testing.T) {
	s := openOrders(t).Type("jdrseller name").Press("enter")
	s.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("ddd"), Paste: true})
	wantTargets(s, "order_id", "seller name", "amount")
}

func TestAloneItOffersWhatIsAtHand(t *testing.T) {
	s := story.Open(t, "", story.Files{"orders.csv": ordersCSV, "w.yaml": tidyStep, "bad.yaml": "steps: [", "notes.md": ""})
	s.Sees("w.yaml workflow", "orders.csv data file").Lacks("notes.md").Enter("bad").Sees("Cannot Open", "bad.yaml:1")
	s.Press("enter").Enter("ord").Sees("3 East Cy 30.00")
}

func TestAFolderOffersItsFiles(t *testing.T) {
	story.Open(t, "in", story.Files{"in/orders.csv": ordersCSV, "other.csv": ordersCSV}).Lacks("other.csv").Press("enter").Sees("3 East Cy 30.00")
}

func TestAMissingSourceSaysHowToMendIt(t *testing.T) {
	openStep(t, "source: order.csv\n").Sees("The source cannot be read", "order.csv")
}
