// Package preview is the pane of live rows, and the dialogs that look closer at them.
package preview

import (
	"slices"

	"weft/model"
	"weft/runner"
	"weft/tui/internal/checks"
	"weft/tui/internal/clipboard"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/session"
)

const (
	rowsJob = "preview"
	// A first page has about firstCells cells, and from fewestRows to mostRows rows.
	firstCells, fewestRows, mostRows = 20_000, 60, 200
)

// Preview shows the rows of the step on show, and follows its edits.
type Preview struct {
	s      *session.Session
	rows   *grid.Rows
	checks *checks.Checks
	// follow tells the mapper which of the step's columns the cursor is on.
	follow func(target string)
	// focus takes the focus for this pane.
	focus     func()
	clipboard clipboard.Clipboard
	// source shows the rows that the step reads, and route those of one of its routes.
	source bool
	route  string
	// match narrows the source to the rows of a join that have no partner, or several.
	match   runner.MatchRows
	marking marking
	// steady is true once a search has had to sort rows that had no order.
	steady bool
	search search
	count  rowCount
	// countAsked is true while a person waits for the count.
	countAsked bool

	result  page
	names   *model.Names
	err     error
	matches []runner.Match
	// updating is true from an edit until its first rows arrive.
	updating bool
	// tracked is the mapper's column that the cursor was last moved to.
	tracked string
}

// New returns the pane.
func New(s *session.Session, rules *checks.Checks, board clipboard.Clipboard, follow func(target string), focus func()) *Preview {
	p := &Preview{s: s, rows: grid.NewRows(), checks: rules, clipboard: board, follow: follow, focus: focus, names: &model.Names{}}
	p.rows.Mark, p.rows.Opened = p.mark, func() { s.Do("open-cell") }
	p.rows.Markers = []grid.Marker{p.markRefusal, p.markChange, p.markMatch}
	s.Watch(func(event session.Event) {
		switch event {
		case session.Switched:
			p.source, p.route = false, ""
			p.match, p.marking = runner.MatchRows{}, marking{}
			p.restart()
		case session.Edited:
			p.refresh()
		}
	})
	return p
}

// restart drops the rows on show, which are another table's, and asks for new ones.
func (p *Preview) restart() {
	p.stopSearch()
	p.countAsked = false
	p.show(page{})
	p.rows.Row, p.rows.Col, p.err = 0, 0, nil
	p.refresh()
}

func (p *Preview) refresh() {
	p.matches = nil
	p.count = rowCount{}
	p.steady = p.steady && p.result.offset > 0
	p.s.Jobs.Cancel(rowsJob, searchJob, lossesJob, matchesJob, idleCountJob, countJob)
	routes := p.s.Step().Routes
	stillThere := p.route == model.DefaultRoute || slices.ContainsFunc(routes, func(r model.Route) bool { return r.Name == p.route })
	if !stillThere || len(routes) == 0 {
		p.route = ""
	}
	if p.match.Table > 0 && (!joins(p.s.Step()) || p.match.Table >= len(p.s.Step().Sources)) {
		p.source, p.match = false, runner.MatchRows{}
	}
	if p.s.NeedsSource() != "" {
		p.updating, p.err, p.s.Losses = false, nil, nil
		p.show(page{})
		return
	}
	p.updating = true
	p.s.WhenTyped(func() {
		if p.updating && !p.s.Jobs.Running(rowsJob) {
			// A sample does not reach to a window further down.
			p.fetch(p.result.offset, max(p.firstPage(), p.rows.Row+fewestRows), p.result.offset == 0)
		}
	})
}

func (p *Preview) firstPage() int {
	return max(fewestRows, min(firstCells/max(len(p.s.Step().TargetColumns), 1), mostRows))
}

// request names the rows on show.
func (p *Preview) request() runner.PreviewRequest {
	request := runner.PreviewRequest{Step: p.s.StepName(), Lenient: true, Source: p.source, Match: p.match, Steady: p.steady}
	if p.route != "" && !p.source {
		request.Step += "." + p.route
	}
	return request
}

// fetch always reads the whole window, since pages of unordered rows might overlap.
func (p *Preview) fetch(offset, limit int, quick bool) {
	request := p.request()
	request.Offset, request.Limit, request.Quick = offset, limit, quick
	jobs.Start(p.s.Jobs, rowsJob, p.reader(request), func(result page, err error) {
		if err == nil && offset > 0 && len(result.Rows) == 0 {
			// The rows now end before the window.
			p.restart()
			return
		}
		fresh := p.updating || p.result.Sampled
		p.updating, p.err = false, err
		if err != nil {
			p.s.SetLosses(nil)
			p.countMatches()
			return
		}
		p.show(result)
		if result.unmarked != nil {
			p.s.Warn("No marks: %s", result.unmarked)
		}
		switch {
		case result.Sampled && quick:
			p.fetch(offset, limit, false)
		case fresh:
			p.countLosses()
			p.countMatches()
		}
	})
}

func (p *Preview) show(result page) {
	if !slices.Equal(result.Columns, p.result.Columns) {
		p.tracked = ""
	}
	if !result.More && !result.Sampled && result.Columns != nil && !p.isMarking() {
		p.count = rowCount{rows: int64(result.offset + len(result.Rows)), known: true}
	}
	p.rows.Shift(p.result.offset - result.offset)
	p.result = result
	p.names = model.NewNames(model.ColumnNames(result.Columns))
	p.rows.Show(result.Columns, result.Rows)
}

// Sync follows every message. It keeps this cursor and the mapper's on one column, led by the pane
// with the focus, and starts the work that was waiting.
func (p *Preview) Sync(focused bool) {
	p.resumeSeek()
	name := p.s.Cursor().Source
	if row, _ := p.s.Row(); !p.source {
		name = row.Target
	} else if !p.s.Cursor().InSource {
		name = row.Source
	}
	if at, ok := p.names.Find(name); ok && name != p.tracked && (!focused || p.tracked == "") {
		p.rows.Col = at
	}
	p.tracked = name
	if focused && !p.updating {
		column, _ := p.column()
		if p.source {
			column.Name = ""
		}
		p.follow(column.Name)
	}
	p.widen()
	p.countIfAsked()
	p.countWhenIdle()
}

// current reports whether the rows on show are those of the step as it stands.
func (p *Preview) current() bool { return !p.updating && p.err == nil }

func (p *Preview) column() (model.Column, bool) {
	p.rows.Clamp()
	if len(p.result.Columns) == 0 {
		return model.Column{}, false
	}
	return p.result.Columns[p.rows.Col], true
}
