package running

import (
	"slices"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/dialog"
)

// onlyNeedRebuild reports whether there are errors, and making tables anew would mend them all.
func onlyNeedRebuild(problems []model.Problem) bool {
	return model.HasErrors(problems) && !slices.ContainsFunc(problems, func(p model.Problem) bool {
		return p.Severity == model.Error && !slices.ContainsFunc(problems, func(other model.Problem) bool {
			return len(other.RebuildLoses) > 0 && other.Table == p.Table && other.Step == p.Step
		})
	})
}

func describeRebuild(table string, loses []string) []dialog.Paragraph {
	body := []dialog.Paragraph{{Text: "Making " + table + " anew loses:", Style: themes.Bold}}
	for _, lost := range loses {
		body = append(body, dialog.Paragraph{Mark: "⚠", Text: lost, Style: themes.Warning, Indent: 2})
	}
	return body
}

// offerRebuild asks whether to make the tables anew that cannot take their steps' columns.
func (r *Runs) offerRebuild(wanted request, problems []model.Problem) {
	var body []dialog.Paragraph
	var steps []int
	for _, problem := range problems {
		if len(problem.RebuildLoses) > 0 {
			body = slices.Concat(body, dialog.Text(r.s.Reword(problem.Message)+".\n"), describeRebuild(problem.Table, problem.RebuildLoses))
			steps = append(steps, problem.Place.Step-1)
		}
	}
	wanted.rebuilds = slices.Concat(wanted.rebuilds, steps)
	always := func() {
		r.s.EditWorkflow("rebuild the target", withRebuilds(r.s.Workflow(), steps), r.s.Index())
		r.prepare(wanted)
	}
	r.s.Dialogs.Open(dialog.Ask("Rebuild the Table?", body, dialog.Cancel,
		dialog.Button{Label: "Rebuild Once", Press: func() { r.prepare(wanted) }},
		dialog.Button{Label: "Always Rebuild", Press: always}))
}

func withRebuilds(workflow model.Workflow, steps []int) model.Workflow {
	workflow.Steps = slices.Clone(workflow.Steps)
	for _, i := range steps {
		workflow.Steps[i].Rebuild = true
	}
	return workflow
}
