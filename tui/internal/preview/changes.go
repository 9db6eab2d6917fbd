package preview

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// basis is what the rows are set against, to mark their changes.
type basis int

const (
	noBasis basis = iota
	lastEdit
	target
)

// marking says which changes are marked.
type marking struct {
	basis basis
	// onlyChanges leaves out the rows that stay the same.
	onlyChanges bool
}

// page is the answer to one request for rows.
type page struct {
	runner.Marked
	// offset is the position of the first of the rows among all.
	offset int
	// unmarked says why the rows have no marks, though those were asked for.
	unmarked error
}

// rowLook is how one kind of change shows, with its words after an edit and before a run.
type rowLook struct {
	change        model.RowChange
	symbol        string
	style         themes.Style
	edited, toRun string
}

var rowLooks = []rowLook{
	{model.RowAdded, "+", themes.Success, "new", "to add"},
	{model.RowChanged, "~", themes.Warning, "changed", "to change"},
	{model.RowGone, "−", themes.Error, "gone", "to delete"},
	{model.RowRejected, "!", themes.Error, "", "to reject"},
	{model.RowUnmatched, "?", themes.Muted, "", "without a row to change"},
}

func (p *Preview) wordFor(look rowLook) string {
	if p.marking.basis == lastEdit {
		return look.edited
	}
	return look.toRun
}

func (p *Preview) markActions() []action.Action {
	return []action.Action{
		{
			Name: "mark-edit", Title: "Mark the Last Edit", Hint: "mark edit",
			Help:  "mark what the last edit changed; again for only those rows, and again for no marks",
			Group: action.Previewing, Disabled: p.needsEdit, Run: func() { p.cycleMarks(lastEdit) },
		},
		{
			Name: "mark-target", Title: "Mark Changes to the Target", Hint: "mark target",
			Help:  "mark what a run would change in the target; again for only those rows, and again for no marks",
			Group: action.Previewing, Disabled: p.needsTarget, Run: func() { p.cycleMarks(target) },
		},
	}
}

func (p *Preview) needsEdit() string {
	_, wasEdited := p.s.Previous()
	return action.Unless(wasEdited || p.marking.basis == lastEdit, "the step has no earlier version")
}

func (p *Preview) needsTarget() string {
	return action.Unless(p.s.Step().Target != "" || p.route != "" || p.marking.basis == target, "the step has no target")
}

// cycleMarks goes from no marks to all rows with marks, to the marked rows alone, and back.
func (p *Preview) cycleMarks(against basis) {
	switch {
	case p.marking.basis != against || p.source:
		p.marking = marking{basis: against}
	case p.marking.onlyChanges:
		p.marking = marking{}
	default:
		p.marking.onlyChanges = true
	}
	p.source, p.match = false, runner.MatchRows{}
	p.restart()
}

func (p *Preview) isMarking() bool { return p.marking.basis != noBasis && !p.source }

// reader returns the work that reads a page. Rows that cannot be marked come without marks.
func (p *Preview) reader(request runner.PreviewRequest) func(context.Context) (page, error) {
	r, workflow, isMarking, against := p.s.Runner, p.s.Workflow(), p.isMarking(), p.marking.basis
	previous, wasEdited := p.s.Previous()
	asked := runner.MarkRequest{Step: request.Step, Limit: request.Limit, OnlyChanges: p.marking.onlyChanges}
	oldStep := previous.Step + strings.TrimPrefix(request.Step, p.s.StepName())
	return func(ctx context.Context) (found page, err error) {
		switch {
		case !isMarking:
		case against == target:
			found.Marked, found.unmarked = r.MarkTarget(ctx, workflow, asked)
		case wasEdited:
			found.Marked, found.unmarked = r.MarkEdit(ctx, workflow, previous.Workflow, oldStep, asked)
		default:
			found.unmarked = errors.New("the step has no earlier version")
		}
		if !isMarking || found.unmarked != nil {
			found.Marked = runner.Marked{}
			found.offset = request.Offset
			found.Result, err = r.Preview(ctx, workflow, request)
		}
		return found, err
	}
}

// markChange is the grid.Marker of the changes.
func (p *Preview) markChange(row, column int) grid.Mark {
	if row >= len(p.result.Marks) {
		return grid.Mark{}
	}
	mark := p.result.Marks[row]
	at := slices.IndexFunc(rowLooks, func(look rowLook) bool { return look.change == mark.Change })
	if at < 0 {
		return grid.Mark{}
	}
	look := rowLooks[at]
	old, isChanged := mark.Was[column]
	switch {
	case isChanged:
		text, _ := spellOut(old)
		note := "was " + text
		if p.marking.basis == target {
			note = "the target has " + text
		}
		return grid.Mark{Symbol: look.symbol, Style: look.style | themes.Bold | themes.Underline, Note: note}
	case column != grid.WholeRow:
		return grid.Mark{}
	case mark.Change == model.RowChanged:
		return grid.Mark{Symbol: look.symbol}
	}
	return grid.Mark{Symbol: look.symbol, Style: look.style, Note: "row: " + p.wordFor(look)}
}

// markTitle heads the pane while changes are marked.
func (p *Preview) markTitle() string {
	title := "Last edit"
	if p.marking.basis == target {
		title = "Run on " + cmp.Or(p.result.Target, "the target")
	}
	if len(p.result.Keys) > 0 {
		title += " by " + strings.Join(p.result.Keys, ", ")
	}
	return title
}

// summarizeChanges counts the changes in all the rows, also those not yet fetched.
func (p *Preview) summarizeChanges() []screen.Span {
	if p.result.unmarked != nil {
		return []screen.Span{{Text: "✗ no marks", Style: themes.Error}}
	}
	var parts []screen.Span
	for _, look := range rowLooks {
		if count := p.result.Counts[look.change]; count > 0 {
			parts = append(parts, screen.Span{Text: screen.Number(count) + " " + p.wordFor(look), Style: look.style})
		}
	}
	if names := p.result.NewColumns; len(names) > 0 {
		parts = append(parts, screen.Span{Text: describeColumns("+", names), Style: themes.Success})
	}
	if names := p.result.GoneColumns; len(names) > 0 {
		parts = append(parts, screen.Span{Text: describeColumns("−", names), Style: themes.Error})
	}
	if len(parts) == 0 {
		parts = append(parts, screen.Span{Text: "no changes", Style: themes.Muted})
	}
	if p.marking.onlyChanges {
		parts = append(parts, screen.Span{Text: "only these", Style: themes.Muted})
	}
	return parts
}

func describeColumns(sign string, names []string) string {
	const mostNamed = 3
	if len(names) > mostNamed {
		return sign + screen.Count(len(names), "column")
	}
	return sign + strings.Join(names, " "+sign)
}
