package preview

import (
	"context"
	"fmt"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

const matchesJob = "matches"

func joins(step model.Step) bool {
	return step.Spec().Matches() && len(step.Sources) > 1
}

// countMatches also follows a failed preview, since a lookup's repeated keys are what fails it.
func (p *Preview) countMatches() {
	if !joins(p.s.Step()) {
		return
	}
	r := p.s.Runner
	workflow := p.s.Workflow()
	step := p.s.StepName()
	jobs.Soon(p.s.Jobs, matchesJob, func(ctx context.Context) ([]runner.Match, error) {
		return r.Matches(ctx, workflow, step)
	}, func(matches []runner.Match, _ error) {
		// A join that cannot be counted has an error, which the check reports.
		p.matches = matches
	})
}

func (p *Preview) needsMatches() string {
	switch {
	case !joins(p.s.Step()):
		return "the step is not a join or lookup"
	case p.s.Jobs.Running(rowsJob, matchesJob) && len(p.matches) == 0:
		return "they are still being counted"
	}
	return action.Unless(len(p.matches) > 0, "the join has an error")
}

// summarizeMatches gives the rows that met every table, and the sums of those that met none or several.
func summarizeMatches(matches []runner.Match) (string, themes.Style) {
	var unmatched, multiplied int64
	for _, match := range matches {
		unmatched, multiplied = unmatched+match.Unmatched, multiplied+match.Multiplied
	}
	text := fmt.Sprintf("%s matched, %s unmatched, %s multiplied",
		screen.Number(matches[len(matches)-1].Matched), screen.Number(unmatched), screen.Number(multiplied))
	if unmatched+multiplied > 0 {
		return "⚠ " + text, themes.Warning
	}
	return text, themes.Muted
}

func (p *Preview) listMatches() {
	var body []dialog.Paragraph
	describe := func(count int64, what string, keys []string) {
		if count > 0 {
			body = append(body, dialog.Paragraph{
				Mark: "⚠", Text: screen.Count(count, "row") + what + ", with keys such as " + quote(keys), Style: themes.Warning, Indent: 2,
			})
		}
	}
	for _, match := range p.matches {
		body = append(body,
			dialog.Paragraph{Text: match.Table, Style: themes.Bold},
			dialog.Paragraph{Mark: "✓", Text: screen.Count(match.Matched, "row") + " matched once", Indent: 2})
		describe(match.Unmatched, " did not match", match.UnmatchedKeys)
		describe(match.Multiplied, " matched more than once", match.MultipliedKeys)
	}
	p.s.Dialogs.Open(dialog.Tell("Matches", body...))
}
