package preview

import (
	"context"
	"errors"
	"strings"

	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

// searchJob also names a jump to a row, since each replaces the other.
const searchJob = "search"

// seek is one move to a match.
type seek int

const (
	noSeek seek = iota
	// seekFirst starts with the cursor's row, and the others beside its cell.
	seekFirst
	seekNext
	seekPrevious
)

// search is the last text that was looked for.
type search struct {
	text, folded string
	// marks is true while the cells that hold it stand out.
	marks bool
	// pending is the move that is not yet made. It outlasts an edit, since the editor makes some by itself.
	pending seek
}

func (s search) quoted() string { return "“" + s.text + "”" }

func (s search) isIn(text string) bool { return strings.Contains(strings.ToLower(text), s.folded) }

func (p *Preview) askForSearch() {
	help := "Finds the cells that hold this text, in any letter case, in all the rows."
	p.s.Dialogs.Open(dialog.NewPrompt("Search Values", help, p.search.text, func(text string) error {
		if text == "" {
			return errors.New("type the text to look for")
		}
		p.searchFor(text)
		return nil
	}))
}

// OfferSearch returns the item that takes a text from the search for a column to that of the values.
func (p *Preview) OfferSearch(text string) (dialog.Item, bool) {
	return dialog.Item{Label: "Search the values for “" + text + "”", Pick: func() { p.searchFor(text) }}, p.needsRows() == ""
}

func (p *Preview) searchFor(text string) {
	p.search = search{text: text, folded: strings.ToLower(text)}
	p.startSeek(seekFirst)
}

func (p *Preview) startSeek(move seek) {
	p.focus()
	p.s.Jobs.Cancel(searchJob)
	p.search.marks = true
	p.search.pending = move
	p.resumeSeek()
}

func (p *Preview) stopSearch() {
	p.s.Jobs.Cancel(searchJob)
	p.search.pending = noSeek
}

func (p *Preview) isSearching() bool {
	return p.search.pending != noSeek || p.s.Jobs.Running(searchJob)
}

// resumeSeek looks in the window, and then has the engine look beyond it.
func (p *Preview) resumeSeek() {
	if p.needsRows() != "" {
		p.search.pending = noSeek
	}
	move := p.search.pending
	if move == noSeek || !p.isExact() || p.s.Jobs.Running(searchJob) {
		return
	}
	if p.isMarking() && !p.isWhole() {
		// Marks come only with rows from the first on.
		p.marking = marking{}
		p.restart()
		p.search.pending = move
		return
	}
	p.search.pending = noSeek
	p.rows.Clamp()
	columns := len(p.result.Columns)
	from, by, otherEnd := p.rows.Row*columns+p.rows.Col+1, 1, 0
	switch move {
	case seekFirst:
		from = p.rows.Row * columns
	case seekPrevious:
		from, by, otherEnd = from-2, -1, len(p.result.Rows)*columns-1
	}
	switch backward := move == seekPrevious; {
	case p.seekInWindow(from, by):
		p.sayFound(false, backward)
	case !p.isWhole():
		p.search.pending = move
		p.seekBeyond(backward)
	case p.seekInWindow(otherEnd, by):
		p.sayFound(true, backward)
	default:
		p.sayNotFound()
	}
}

// seekInWindow moves the cursor to a match, if there is one. Cells are counted row by row.
func (p *Preview) seekInWindow(from, by int) bool {
	columns := len(p.result.Columns)
	for at := from; at >= 0 && at < len(p.result.Rows)*columns; at += by {
		if p.search.isIn(p.result.Rows[at/columns][at%columns].Text) {
			p.rows.Jump(at / columns)
			p.rows.Col = at % columns
			return true
		}
	}
	return false
}

func (p *Preview) seekBeyond(backward bool) {
	r, workflow := p.s.Runner, p.s.Workflow()
	request := runner.SearchRequest{Rows: p.request(), Text: p.search.text, From: p.result.offset, Backward: backward}
	request.Rows.Limit = p.pageAround()
	if !backward {
		request.From += len(p.result.Rows)
	}
	jobs.Start(p.s.Jobs, searchJob, func(ctx context.Context) (runner.Found, error) {
		return r.Search(ctx, workflow, request)
	}, func(found runner.Found, err error) {
		p.search.pending = noSeek
		switch {
		case err != nil:
			p.s.Fail("Search Values", err)
		case !found.Matches:
			p.sayNotFound()
		default:
			p.steady = found.Steady
			p.jump(page{Marked: runner.Marked{Result: found.Result}, offset: found.Offset}, found.Row)
			p.rows.Col = found.Column
			p.sayFound(found.Wrapped, backward)
		}
	})
}

func (p *Preview) sayFound(wrapped, backward bool) {
	column, _ := p.column()
	after := ""
	if wrapped && backward {
		after = ", going on from the last row"
	} else if wrapped {
		after = ", going on from the first row"
	}
	p.s.Say("Found %s in %s, row %s%s.", p.search.quoted(), column.Name, screen.Number(p.rowNumber()), after)
}

func (p *Preview) sayNotFound() {
	p.search.marks = false
	p.s.Warn("No value holds %s.", p.search.quoted())
}

// markMatch is the grid.Marker of the search. It reads only as much of a value as a cell could show.
func (p *Preview) markMatch(row, column int) grid.Mark {
	const longest = 1000
	if !p.search.marks || column == grid.WholeRow || row >= len(p.result.Rows) {
		return grid.Mark{}
	}
	if text := p.result.Rows[row][column].Text; !p.search.isIn(text[:min(len(text), longest)]) {
		return grid.Mark{}
	}
	return grid.Mark{Style: themes.Warning | themes.Bold | themes.Underline}
}
