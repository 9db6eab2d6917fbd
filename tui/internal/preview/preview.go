// Package preview is the pane of live rows, and the dialogs that look closer at them.
package preview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

const (
	rowsJob   = "preview"
	lossesJob = "losses"
	// A first page has about firstCells cells, and from fewestRows to mostRows rows.
	firstCells, fewestRows, mostRows = 20_000, 60, 200
)

// Preview shows the rows of the step on show, and follows its edits.
type Preview struct {
	s    *session.Session
	rows *grid.Rows
	// follow tells the mapper which of the step's columns the cursor is on.
	follow func(target string)
	// source shows the rows that the step reads, and route those of one of its routes.
	source bool
	route  string

	result runner.Result
	names  *model.Names
	err    error
	// updating is true from an edit until its first rows arrive.
	updating bool
	// tracked is the mapper's column that the cursor was last moved to.
	tracked string
}

// New returns the pane.
func New(s *session.Session, follow func(target string)) *Preview {
	p := &Preview{s: s, rows: grid.NewRows(), follow: follow, names: &model.Names{}}
	p.rows.Mark, p.rows.Opened = p.mark, func() { s.Do("open-cell") }
	s.Watch(func(event session.Event) {
		switch event {
		case session.Switched:
			p.source, p.route = false, ""
			p.restart()
		case session.Edited:
			p.refresh()
		}
	})
	return p
}

// restart drops the rows on show, which are another table's, and asks for new ones.
func (p *Preview) restart() {
	p.rows.Row, p.rows.Col, p.err = 0, 0, nil
	p.show(runner.Result{})
	p.refresh()
}

func (p *Preview) refresh() {
	p.s.Jobs.Cancel(rowsJob, lossesJob)
	if p.route != model.DefaultRoute && !slices.ContainsFunc(p.s.Step().Routes, func(r model.Route) bool { return r.Name == p.route }) || len(p.s.Step().Routes) == 0 {
		p.route = ""
	}
	if p.s.NeedsSource() != "" {
		p.updating, p.err, p.s.Losses = false, nil, nil
		p.show(runner.Result{})
		return
	}
	p.updating = true
	p.s.WhenTyped(func() {
		if p.updating && !p.s.Jobs.Running(rowsJob) {
			p.fetch(max(p.firstPage(), p.rows.Row+fewestRows), true)
		}
	})
}

func (p *Preview) firstPage() int {
	return max(fewestRows, min(firstCells/max(len(p.s.Step().TargetColumns), 1), mostRows))
}

// request names the rows on show.
func (p *Preview) request() runner.PreviewRequest {
	request := runner.PreviewRequest{Step: p.s.StepName(), Lenient: true, Source: p.source}
	if p.route != "" && !p.source {
		request.Step += "." + p.route
	}
	return request
}

// fetch always reads from the first row, since pages of unordered rows might overlap.
func (p *Preview) fetch(limit int, quick bool) {
	r, workflow, request := p.s.Runner, p.s.Workflow(), p.request()
	request.Limit, request.Quick = limit, quick
	jobs.Start(p.s.Jobs, rowsJob, func(ctx context.Context) (runner.Result, error) {
		return r.Preview(ctx, workflow, request)
	}, func(result runner.Result, err error) {
		fresh := p.updating || p.result.Sampled
		if p.updating, p.err = false, err; err != nil {
			p.s.Losses = nil
			return
		}
		switch p.show(result); {
		case result.Sampled && quick:
			p.fetch(limit, false)
		case fresh:
			p.countLosses()
		}
	})
}

func (p *Preview) show(result runner.Result) {
	p.result, p.names, p.tracked = result, model.NewNames(model.ColumnNames(result.Columns)), ""
	p.rows.Show(result.Columns, result.Rows)
}

func (p *Preview) countLosses() {
	r, workflow, step := p.s.Runner, p.s.Workflow(), p.s.StepName()
	jobs.Soon(p.s.Jobs, lossesJob, func(ctx context.Context) ([]model.Loss, error) {
		return r.Losses(ctx, workflow, step)
	}, func(losses []model.Loss, _ error) {
		// A step that cannot be counted has an error, which the check reports.
		p.s.SetLosses(losses)
	})
}

// Sync follows every message. It keeps this cursor and the mapper's on one column, led by the pane
// with the focus, and fetches more rows as the cursor nears the last.
func (p *Preview) Sync(focused bool) {
	name := p.s.Cursor().Source
	if row, _ := p.s.Row(); !p.source {
		name = row.Target
	} else if !p.s.Cursor().InSource {
		name = row.Source
	}
	if at, ok := p.names.Find(name); ok && name != p.tracked && (!focused || p.tracked == "") {
		p.rows.Col = at
	}
	if p.tracked = name; focused && !p.updating {
		column, _ := p.column()
		if p.source {
			column.Name = ""
		}
		p.follow(column.Name)
	}
	if loaded := len(p.result.Rows); p.result.More && p.rows.Row >= loaded-fewestRows/2 && p.current() && !p.s.Jobs.Running(rowsJob) {
		p.fetch(2*loaded, false)
	}
}

// current reports whether the rows on show are those of the step as it stands.
func (p *Preview) current() bool { return !p.updating && p.err == nil }

func (p *Preview) column() (model.Column, bool) {
	if p.rows.Clamp(); len(p.result.Columns) == 0 {
		return model.Column{}, false
	}
	return p.result.Columns[p.rows.Col], true
}

func (p *Preview) mark(column model.Column) screen.Line {
	for _, loss := range p.s.Losses {
		if loss.Column == column.Name && (loss.Source != "" || !p.source) {
			return screen.Styled("⚠ ", themes.Warning)
		}
	}
	return nil
}

// Scope is the preview's.
func (*Preview) Scope() action.Scope { return action.Preview }

// Move moves the cursor.
func (p *Preview) Move(motion grid.Motion) { p.rows.Move(motion) }

// Hints names the actions on cells.
func (*Preview) Hints() []string {
	return []string{"open-cell", "keep-value", "drop-value", "profile", "source-rows", "zoom", "sort", "next-pane"}
}

// Status describes the column under the cursor.
func (p *Preview) Status() screen.Line {
	column, ok := p.column()
	if !ok || p.err != nil || len(p.result.Rows) == 0 {
		return nil
	}
	line := screen.Styled(column.Name, themes.Bold).Add(" "+column.Type.String()+"  ", themes.Type)
	switch cell := p.result.Rows[p.rows.Row][p.rows.Col]; {
	case cell.Null:
		return line.Add("NULL", themes.Null)
	case cell.Text == "":
		return line.Add("empty text", themes.Null)
	default:
		return line.Add(cell.Text, themes.Plain)
	}
}

func (p *Preview) title() screen.Line {
	title := screen.Plain("Preview")
	if p.source {
		title = screen.Plain("Source rows")
	} else if p.route != "" {
		title = screen.Plain("Route " + p.route)
	}
	add := func(text string, style themes.Style) { title = title.Add(" · ", themes.Muted).Add(text, style) }
	count := screen.Count(len(p.result.Rows), "row")
	if p.result.More {
		count = "first " + count
	}
	switch {
	case len(p.result.Columns) == 0:
	case p.err != nil:
		add("old rows", themes.Warning)
	case p.result.Sampled:
		add("from a sample; reading the rest…", themes.Warning)
	case p.updating:
		add(count, themes.Muted)
		add("updating…", themes.Muted)
	default:
		add(count, themes.Muted)
		add(fmt.Sprintf("%s ms", screen.Number(p.result.Elapsed.Milliseconds())), themes.Muted)
	}
	if p.err == nil && model.HasErrors(p.result.Problems) {
		add("✗ without the columns that have errors", themes.Error)
	}
	return title
}

// footer points to what a person should know about the rows.
func (p *Preview) footer() screen.Line {
	var line screen.Line
	add := func(text, name string, style themes.Style) {
		line = line.Add(text+" ", style).Add(p.s.Key(name)+"  ", themes.Accent|themes.Bold)
	}
	var lost int64
	for _, loss := range p.s.Losses {
		lost += loss.Count
	}
	if lost > 0 {
		add("⚠ "+screen.Count(lost, "value")+" lost", "losses", themes.Warning)
	}
	if notes := p.notes(); slices.ContainsFunc(notes, func(n runner.Note) bool { return n.Warning }) {
		add("⚠ "+screen.Count(len(notes), "file note"), "notes", themes.Warning)
	} else if len(notes) > 0 {
		add(screen.Count(len(notes), "file note"), "notes", themes.Muted)
	}
	if line = line.Join(p.rows.Position()); len(line) > 0 {
		line[len(line)-1].Text = strings.TrimRight(line[len(line)-1].Text, " ")
	}
	return line
}

// Draw shows the rows, dimmed and under the reason when they are old.
func (p *Preview) Draw(c screen.Canvas, focused bool) {
	inside := c.Frame(p.title(), focused)
	switch {
	case p.s.NeedsSource() != "":
		inside.Notice("The step's rows appear here once it has a source.", themes.Muted)
	case len(p.result.Columns) == 0 && p.err != nil:
		inside.Notice("✗ "+p.err.Error(), themes.Error)
	case len(p.result.Columns) == 0:
		inside.Notice("Reading…", themes.Muted)
	case p.err != nil:
		reason := screen.Wrap("✗ "+p.err.Error(), themes.Error, inside.W-2)
		above, below := inside.SplitY(min(len(reason), inside.H/2))
		above.Inset(1, 0).Lines(reason)
		p.rows.Draw(below, focused)
		below.Dim(themes.Null)
	default:
		if p.rows.Draw(inside, focused); len(p.result.Rows) == 0 {
			inside.Sub(0, 1, inside.W, inside.H).Notice("No rows.", themes.Muted)
		}
	}
	c.Footer(p.footer())
}

// Columns lists the columns for a search. Picking one goes to it.
func (p *Preview) Columns() []dialog.Item {
	items := make([]dialog.Item, len(p.result.Columns))
	for i, column := range p.result.Columns {
		items[i] = dialog.Item{Label: column.Name, Detail: column.Type.String(), Pick: func() { p.rows.Col = i }}
	}
	return items
}
