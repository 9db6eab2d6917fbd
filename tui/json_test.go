package tui_test

import (
	"strings"
	"testing"

	"weft/tui/internal/story"
)

func TestStepsAreNeverSavedIntoJSONData(t *testing.T) {
	t.Parallel()
	const reply = `{"count": 1, "data": [{"town": "Hull"}]}`
	s := story.Open(t, "reply.json", story.Files{"reply.json": reply}).Sees("Hull")
	s.Press("ctrl+s ctrl+u").Enter("reply.json").Sees("is a data file").Press("esc")
	s.Press("ctrl+s enter").Sees("Saved reply.weft.yaml")
	if s.Read("reply.json") != reply || !strings.Contains(s.Read("reply.weft.yaml"), "path: data") {
		t.Errorf("the data is %s, and the workflow:\n%s", s.Read("reply.json"), s.Read("reply.weft.yaml"))
	}
}

func TestThePathOfJSONRecordsIsAskedFor(t *testing.T) {
	t.Parallel()
	files := story.Files{"two.json": `{"shops": [{"town": "Hull"}], "stock": {"lines": [{"qty": 731}]}}`}
	a := analyst{story.Open(t, "two.json", files)}.sees("Reading Options", "several arrays")
	a.set("Path", "stock.lines").keys("esc").Sees("qty", "731").Lacks("Hull")
}
