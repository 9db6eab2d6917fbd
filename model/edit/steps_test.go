package edit_test

import (
	"strings"
	"testing"

	"weft/model"
	"weft/model/edit"
)

const chain = `steps:
- {name: a, source: in.csv, source_options: {delimiter: ";"}, routes: [{name: big, where: "true"}]}
- {name: b, kind: union, sources: [{source: a}, {source: a.big}], tables: {rest: a.default}}
- {name: c, source: other, target: out}`

// rearranges checks that change turns the chain into some steps, and leaves its argument alone.
func rearranges(t *testing.T, change func(model.Workflow) model.Workflow, after string) {
	t.Helper()
	given := workflow(t, chain)
	sameSteps(t, change(given).Steps, workflow(t, after).Steps)
	sameSteps(t, given.Steps, workflow(t, chain).Steps)
}

func TestRenamingAStepOrRouteUpdatesItsReaders(t *testing.T) {
	rearranges(t, func(w model.Workflow) model.Workflow { return edit.RenameStep(w, 0, "z") },
		strings.NewReplacer("name: a", "name: z", "source: a", "source: z", "a.default", "z.default").Replace(chain))
	rearranges(t, func(w model.Workflow) model.Workflow { return edit.RenameRoute(w, 0, 0, "large") }, strings.ReplaceAll(chain, "big", "large"))
}

func TestAStepCannotTakeANameInUse(t *testing.T) {
	w := workflow(t, chain)
	for name, want := range map[string]string{"b": "already a step", "other": "c reads a table", " ": "needs a name"} {
		if err := edit.CheckStepName(w, 0, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
	if got := edit.FreeStepName(w, "a"); got != "a_2" {
		t.Errorf("got %s", got)
	}
}

func TestBypassingAStepHandsOnItsSource(t *testing.T) {
	rearranges(t, func(w model.Workflow) model.Workflow { return edit.BypassStep(w, 0) }, `steps:
- name: b
  kind: union
  sources: [{source: in.csv, source_options: {delimiter: ";"}}, {source: in.csv, source_options: {delimiter: ";"}}]
  tables: {rest: in.csv}
- {name: c, source: other, target: out}`)
}

func TestStepsSwapOnlyWhereNeitherDependsOnTheOther(t *testing.T) {
	for _, steps := range []string{
		"[{name: a, source: x}, {source: a}]", "[{source: x, target: y}, {source: y}]", "[{source: x}, {source: z, target: x}]",
	} {
		if _, err := edit.SwapSteps(workflow(t, "steps: "+steps), 0); err == nil {
			t.Errorf("%s were swapped", steps)
		}
	}
	swapped, err := edit.SwapSteps(workflow(t, "steps: [{source: x}, {source: y}, {source: step1}]"), 0)
	if err != nil {
		t.Fatal(err)
	}
	sameSteps(t, swapped.Steps, workflow(t, "steps: [{name: step2, source: y}, {name: step1, source: x}, {name: step3, source: step1}]").Steps)
}

func TestADuplicateWritesNothing(t *testing.T) {
	rearranges(t, func(w model.Workflow) model.Workflow { return edit.DuplicateStep(w, 2) }, chain+"\n- {name: c_2, source: other}")
}
