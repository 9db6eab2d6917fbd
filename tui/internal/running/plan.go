package running

import (
	"context"
	"fmt"
	"slices"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

// plan is what a run would do.
type plan struct {
	problems []model.Problem
	targets  []runner.Target
	// foreign are the targets that would be replaced and that the workflow has not written.
	foreign []runner.Target
	changes []dialog.Paragraph
}

func (r *Runs) prepare(only string) {
	s := r.s
	wait := newProgress("Preparing the run", func(p *progress) {
		p.Close()
		s.Jobs.Cancel(runJob)
		s.Warn("The run was cancelled before it started.")
	})
	s.Dialogs.Open(wait)
	s.WhenSettled(func() {
		if s.Message = nil; wait.Closed() {
			return
		}
		engine, workflow, path, written := s.Runner, s.Workflow(), s.Path, r.written[r.key()]
		jobs.Start(s.Jobs, runJob, func(ctx context.Context) (plan, error) {
			return makePlan(ctx, engine, workflow, only, slices.Concat(written, r.folder.Written(path)))
		}, func(p plan, err error) {
			wait.Close()
			if problems := slices.Concat(s.Document.Problems, p.problems); model.HasErrors(problems) {
				err = &runner.ProblemsError{Problems: problems}
			}
			if err != nil {
				r.fail(runner.RunReport{}, err)
				return
			}
			r.confirm(only, p)
		})
	})
}

func makePlan(ctx context.Context, engine *runner.Runner, workflow model.Workflow, only string, written []string) (p plan, err error) {
	if only == "" {
		report, err := engine.Check(ctx, workflow)
		if p.problems = report.Problems; err != nil || model.HasErrors(p.problems) {
			return p, err
		}
	}
	if p.targets, err = engine.Targets(ctx, workflow, only); err != nil {
		return p, err
	}
	for _, target := range p.targets {
		if target.Replaced && !slices.Contains(written, target.Identity) {
			p.foreign = append(p.foreign, target)
		}
	}
	for i, step := range workflow.Steps {
		if name := workflow.StepName(i); changesRows(step) && (only == "" || only == name) {
			changes, err := engine.Changes(ctx, workflow, name)
			text := describeChanges(changes)
			if err != nil {
				// An earlier step may yet write what this one reads, so the run is still offered.
				text = "The changes cannot be counted yet: " + err.Error()
			}
			p.changes = append(p.changes, dialog.Paragraph{Text: name + " → " + step.Target, Style: themes.Bold}, dialog.Paragraph{Text: text, Indent: 2})
		}
	}
	return p, ctx.Err()
}

func describeChanges(changes runner.Changes) string {
	text := fmt.Sprintf("%s inserted, %s updated, %s deleted, %s rejected",
		screen.Number(changes.Inserted), screen.Number(changes.Updated), screen.Number(changes.Deleted), screen.Number(changes.Rejected))
	if changes.Unmatched > 0 {
		text += fmt.Sprintf(", %s with no row to change", screen.Number(changes.Unmatched))
	}
	return text
}

// confirm asks the next question that the plan raises, and runs when none is left.
func (r *Runs) confirm(only string, p plan) {
	switch {
	case len(p.foreign) > 0:
		body := dialog.Text("The run would replace what this workflow has not written before:")
		for _, target := range p.foreign {
			body = append(body, dialog.Paragraph{Mark: "⚠", Text: target.Name, Style: themes.Warning, Indent: 2})
		}
		p.foreign = nil
		r.s.Dialogs.Open(dialog.Ask("Replace the Target?", body, dialog.Cancel, dialog.Button{Label: "Replace", Press: func() { r.confirm(only, p) }}))
	case len(p.changes) > 0:
		body := append(dialog.Text("As the tables stand now, the run would make these changes:\n"), p.changes...)
		r.s.Dialogs.Open(dialog.Ask("Changes to Make", body, dialog.Button{Label: "Run", Press: func() { r.run(only, p.targets) }}, dialog.Cancel))
	default:
		r.run(only, p.targets)
	}
}
