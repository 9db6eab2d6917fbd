package tui_test

import (
	"strings"
	"testing"

	"weft/tui/internal/story"
)

const (
	tidyStep = `# Sales by region.
source: orders.csv
source_columns:
  - {source: region, dtype: text}   # as typed
target_columns:
  - {target: region, source: region}
`
	staleStep   = tidyStep + "  - {target: seller, source: rep}\n"
	brokenStep  = tidyStep + "  - {target: wrong, expression: table.regoin}\n"
	unsafeStep  = tidyStep + "  - {target: wrong, expression: \"literal_column('1; DROP TABLE x')\"}\n"
	missingLine = "source_columns:\n  - {source: gone, dtype: text}\n"
)

func withMissing(step string) string {
	return strings.Replace(step, "source_columns:\n", missingLine, 1)
}

func TestSaveDialogs(t *testing.T) {
	stale := []string{"Stale Columns Found", "orders.csv", "seller (from rep)", "Remove All and Save Save Anyway [ Cancel ]"}
	missing := []string{"Missing Source Columns", "orders.csv", "⚠ gone", "[ Save Anyway ] Cancel"}
	problems := []string{"Problems Found", "regoin", "Cancel Save Anyway"}
	for _, c := range []struct {
		name, workflow string
		shows          []string
		// answers are the ways to press one button. With no rows left, nothing is saved.
		answers []string
		left    []string
	}{
		{"stale: remove", staleStep, stale, []string{"r", "left left enter"}, []string{"area"}},
		{"stale: save anyway", staleStep, stale, []string{"s", "left enter"}, []string{"area", "seller"}},
		{"stale: cancel", staleStep, stale, []string{"c", "enter", "esc"}, nil},
		{"stale and missing: remove", withMissing(staleStep), append(stale, "⚠ gone"), []string{"R"}, []string{"area"}},
		{"missing: save anyway", withMissing(tidyStep), missing, []string{"s", "enter"}, []string{"area"}},
		{"missing: cancel", withMissing(tidyStep), missing, []string{"c", "right enter", "esc"}, nil},
		{"problems: save anyway", brokenStep, problems, []string{"s", "right right enter"}, []string{"area", "wrong"}},
		{"problems: cancel", brokenStep, problems, []string{"c", "down enter", "esc"}, nil},
		{"unsafe: no way to save", unsafeStep, []string{"Problems Found", "Unsafe SQL cannot be saved"}, []string{"s right right enter"}, nil},
	} {
		for _, answer := range c.answers {
			t.Run(c.name+" by "+answer, func(t *testing.T) {
				s := openStep(t, c.workflow).Press("r").Enter("area").Press("ctrl+s").Sees(c.shows...)
				listed := len(s.Step().SourceColumns)
				s.Press(answer).Lacks(c.shows[0])
				if c.left == nil {
					wantFile(s.Sees("●"), "w.yaml", c.workflow)
					return
				}
				wantSaved(s, "w.yaml")
				wantTargets(s, c.left...)
				if len(s.Step().SourceColumns) != listed {
					t.Error("saving changed the source columns")
				}
			})
		}
	}
}

func TestChoosingAProblemGoesToItsCell(t *testing.T) {
	s := openStep(t, `steps:
  - {name: first, source: orders.csv}
  - name: second
    source: first
    target_columns: [{target: region, source: region}, {target: wrong, expression: table.regoin}]
`)
	s.Press("ctrl+s").Sees("Problems Found").Press("enter").Sees("second (2/2)", "▸ ✗", "Did you mean region?")
}

func TestTheFirstSaveOffersAFileInTheStartingFolder(t *testing.T) {
	s := story.Open(t, "in/orders.csv", story.Files{"in/orders.csv": ordersCSV})
	s.Press("ctrl+s").Sees("Save As", "orders.weft.yaml").Press("enter").Sees("Saved orders.weft.yaml")
	wantSaved(s, "orders.weft.yaml")
	s.Start("orders.weft.yaml").Sees("3 East Cy 30.00")
}

func TestSavingChangesOnlyTheEditedLine(t *testing.T) {
	s := openStep(t, tidyStep).Press("r").Enter("area").Press("ctrl+s")
	wantFile(s, "w.yaml", strings.Replace(tidyStep, "target: region", "target: area", 1))
}

func TestSavingAsksBeforeReplacingWhatItHasNotRead(t *testing.T) {
	const theirs = tidyStep + "# a later change\n"
	s := openStep(t, tidyStep).Press("s").Write("w.yaml", theirs)
	s.Press("ctrl+s").Sees("File Changed on Disk").Press("enter")
	wantFile(s, "w.yaml", theirs)
	wantSaved(s.Press("ctrl+s s").Enter("mine"), "mine.weft.yaml")
	s.Press("W").Enter("w.yaml").Sees("File Exists")
	wantFile(s, "w.yaml", theirs)
	wantSaved(s.Press("o"), "w.yaml")
}

func TestQuittingAsksAboutUnsavedEdits(t *testing.T) {
	s := openStep(t, tidyStep).Press("s q").Sees("Unsaved Changes").Press("c")
	if s.Quit {
		t.Fatal("Cancel quit")
	}
	wantFile(s.Press("q d"), "w.yaml", tidyStep)
	if !s.Quit {
		t.Fatal("Discard did not quit")
	}
	wantSaved(s.Start("w.yaml").Lacks("Unsaved Edits Found").Press("s q s"), "w.yaml")
	if !s.Quit {
		t.Fatal("Save did not quit")
	}
}

func TestQuittingRightAfterSavingWaitsForTheSave(t *testing.T) {
	s := openStep(t, tidyStep)
	s.Held = true
	wantSaved(s.Press("s ctrl+s q").Settle(), "w.yaml")
	if !s.Quit {
		t.Error("the editor did not quit")
	}
	s.Start("w.yaml").Settle().Press("o ctrl+s q").Settle().Sees("Problems Found")
	if s.Quit {
		t.Error("the editor quit though the save was in question")
	}
}

func TestUnsavedEditsSurviveACrash(t *testing.T) {
	crashed := openStep(t, tidyStep).Press("r").Enter("area")
	// The first editor is never told to stop.
	s := story.New(t, nil)
	s.Dir, s.Options = crashed.Dir, crashed.Options
	s.Start("w.yaml").Sees("Unsaved Edits Found").Press("r").Sees("●")
	wantTargets(s, "area")
	wantSaved(s.Press("ctrl+s"), "w.yaml")
	s.Start("w.yaml").Lacks("Unsaved Edits Found")
}

func TestEditsOfANewStepSurviveAClosedTerminal(t *testing.T) {
	s := openOrders(t)
	s.Held = true
	s.Press("d").Close()
	s.Held = false
	s.Start("").Sees("orders.csv ● has unsaved edits").Press("enter").Sees("Unsaved Edits Found").Press("esc")
	s.Start("orders.csv").Sees("Unsaved Edits Found").Press("enter")
	wantTargets(s, "region", "rep", "amount")
	s.Start("orders.csv").Press("d").Start("orders.csv").Lacks("Unsaved Edits Found")
	wantTargets(s, "order_id", "region", "rep", "amount")
}
