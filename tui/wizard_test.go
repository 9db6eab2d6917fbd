package tui_test

import (
	"strings"
	"testing"

	"weft/tui/internal/story"
)

// wizards lists the answers of each, after the keys that start it. An answer that starts with ! is keys to press.
var wizards = map[string]struct{ start, answers string }{
	"join":      {"n", "Join|sales.csv|items.csv|Other|item_id|id"},
	"compute":   {"n", "Compute|sales.csv|twice|amount * 2"},
	"filter":    {"n", "Filter|sales.csv|amount > 6"},
	"summarize": {"n", "Summarize|sales.csv|region|amount"},
	"pivot":     {"n", "Pivot|sales.csv|region|amount|Sum|item_id"},
	"compare":   {"n", "Compare|sales.csv|sales.csv|sale_id"},
	"upsert":    {"n", "Upsert|sales.csv|totals|sale_id"},
	"sql":       {"n", "SQL|!2|SELECT 1 AS one"},
	"add table": {"A", "!2|items.csv|Other|item_id|id"},
	"kind":      {"4 enter", "join|items.csv|Decide later"},
}

func (a analyst) reply(answers []string) analyst {
	a.Helper()
	for _, answer := range answers {
		if keys, isKeys := strings.CutPrefix(answer, "!"); isKeys {
			a.keys(keys)
		} else {
			a.answer(answer)
		}
	}
	return a
}

func TestAWizardIsOneEditOrNone(t *testing.T) {
	for name, wizard := range wizards {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := onSales(t)
			before := a.Workflow()
			a.keys("d u")
			answers := strings.Split(wizard.answers, "|")
			for given := range answers {
				a.keys(wizard.start).reply(answers[:given]).keys("esc").Lacks("●", "esc cancel")
				if !a.Workflow().Equal(before) {
					t.Fatalf("esc after %q left an edit\n%s", answers[:given], a.Screen())
				}
				a.keys("ctrl+r").sees("Redid: delete").keys("u 1")
			}
			after := a.keys(wizard.start).reply(answers).sees("●").Workflow()
			if a.keys("u").Lacks("●"); !a.Workflow().Equal(before) {
				t.Fatalf("one undo left a part\n%s", a.Screen())
			}
			if !a.keys("ctrl+r").Workflow().Equal(after) {
				t.Fatalf("one redo made only a part\n%s", a.Screen())
			}
		})
	}
}

func TestLeavingAWizardWhileItReadsLeavesNothing(t *testing.T) {
	a := onSales(t)
	before := a.Workflow()
	a.keys("n").answer("Pivot").Type("items.csv")
	a.Held = true
	a.keys("enter").sees("Reading the columns").keys("esc").Settle().Lacks("●", "Pivot")
	if !a.Workflow().Equal(before) {
		t.Fatal(a.Screen())
	}
}

func TestAPickerSaysThatNothingMatches(t *testing.T) {
	a := onSales(t)
	a.keys("n").answer("Sort", "zzz").sees("Sort: Source", "Nothing matches “zzz”").Lacks("●")
	a.keys("ctrl+u").answer("items.csv").Type("name").Press("space").Type("zzz")
	a.keys("ctrl+a enter").sees("Nothing matches “zzz”", "1 ticked")
	story.Open(t, "", shopFiles).Enter("zzz").Sees("Nothing matches “zzz”").Lacks("Looking")
}

func TestASmallWindowShowsHowEachValueIsMade(t *testing.T) {
	a := onSales(t)
	a.Resize(80, 24)
	a.keys("j j c").answer("upper").keys("esc j j e").answer("amount * 2").keys("g")
	a.sees("region › upper region", "= amount * 2 amount")
	a.keys("G h enter").sees("Expression", "Functions")
}

func TestMessagesNameTheEditorsKeys(t *testing.T) {
	s := story.Open(t, "w.yaml", story.Files{"w.yaml": "source: in_{y}.csv\n"})
	s.Sees("Press V to set it").Lacks("under variables")
	s = story.Open(t, "t.csv", story.Files{"t.csv": "Sales report\n\nid,n\n1,2\n3,4\n"})
	s.Press("N").Sees("Set Skip at top").Lacks("source_options")
}
