package edit_test

import (
	"testing"

	"weft/model"
)

func workflow(t *testing.T, text string) model.Workflow {
	t.Helper()
	document, err := model.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if len(document.Problems) > 0 {
		t.Fatal(document.Problems)
	}
	return document.Workflow
}

func step(t *testing.T, text string) model.Step {
	t.Helper()
	return workflow(t, text).Steps[0]
}

// edits checks that change turns one step into another, and leaves its argument alone.
func edits(t *testing.T, before string, change func(model.Step) model.Step, after string) {
	t.Helper()
	given := step(t, before)
	got := change(given)
	sameSteps(t, []model.Step{got}, []model.Step{step(t, after)})
	sameSteps(t, []model.Step{given}, []model.Step{step(t, before)})
}

func sameSteps(t *testing.T, got, want []model.Step) {
	t.Helper()
	written := func(steps []model.Step) string {
		text, err := model.NewDocument().Render(model.Workflow{Version: model.Version, Steps: steps})
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	if written(got) != written(want) {
		t.Errorf("got\n%s\nwant\n%s", written(got), written(want))
	}
}
