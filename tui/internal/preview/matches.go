package preview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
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

// hasKeyClash reports whether the join stops at keys whose types differ.
func (p *Preview) hasKeyClash() bool {
	isOfKey := func(problem model.Problem) bool { return problem.Place.Key == model.KeyJoinMap }
	fix, exists := p.s.Actions.Named("match-key-types")
	return exists && slices.ContainsFunc(p.s.Problems(), isOfKey) && fix.WhyNot() == ""
}

func (p *Preview) listMatches() {
	var body []dialog.Paragraph
	for i, match := range p.matches {
		earlier := runner.MatchRows{Table: i + 1}
		own := runner.MatchRows{Table: i + 1, Own: true}
		body = append(body, dialog.Paragraph{Text: "Rows of " + p.matchedSide(earlier) + ", against " + match.Table, Style: themes.Bold})
		body = append(body, p.describeSide(earlier, match.MatchCounts, session.Mark(model.Warning))...)
		// A table's rows often go unused, or are used many times, with nothing wrong.
		body = append(body, dialog.Paragraph{Text: "Rows of " + match.Table, Style: themes.Bold})
		body = append(body, p.describeSide(own, match.Own, screen.Span{Text: "·"})...)
	}
	p.s.Dialogs.Open(dialog.Tell("Matches", body...))
}

// describeSide counts the rows of one side. Choosing the unmatched or the multiplied ones shows them.
func (p *Preview) describeSide(side runner.MatchRows, counts runner.MatchCounts, mark screen.Span) []dialog.Paragraph {
	body := []dialog.Paragraph{{Mark: "✓", Text: screen.Count(counts.Matched, "row") + " matched once", Indent: 2}}
	describe := func(count int64, what string, keys []string, which runner.MatchRows) {
		if count == 0 {
			return
		}
		body = append(body, dialog.Paragraph{
			Mark: strings.TrimSpace(mark.Text), Text: screen.Count(count, "row") + what + ", with keys such as " + quote(keys), Style: mark.Style,
			Choose: func() {
				p.source, p.match = true, which
				p.restart()
			},
		})
	}
	describe(counts.Unmatched, " did not match", counts.UnmatchedKeys, side)
	side.Multiplied = true
	describe(counts.Multiplied, " matched more than once", counts.MultipliedKeys, side)
	return body
}

// matchedSide names the tables whose rows are picked.
func (p *Preview) matchedSide(which runner.MatchRows) string {
	tables := p.s.Step().Sources[:which.Table]
	if which.Own {
		tables = p.s.Step().Sources[which.Table:][:1]
	}
	names := make([]string, len(tables))
	for i, in := range tables {
		names[i] = edit.SourceOf(in).String()
	}
	return strings.Join(names, " + ")
}

func (p *Preview) matchTitle() string {
	if p.match.Multiplied {
		return "Rows of " + p.matchedSide(p.match) + " with several matches"
	}
	return "Rows of " + p.matchedSide(p.match) + " without a match"
}
