package preview

import (
	"errors"
	"strconv"
	"strings"

	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

// The rows on show are a window on the result. It starts at the first row until a search or a jump takes it elsewhere.

// isWhole reports whether the window has every row.
func (p *Preview) isWhole() bool { return p.result.offset == 0 && !p.result.More }

// isExact reports whether the window has rows of the step as it stands, and neither they nor their types are a sample's.
func (p *Preview) isExact() bool { return p.current() && !p.result.Sampled && !p.s.Inspecting() }

// rowNumber returns that of the cursor's row, from 1.
func (p *Preview) rowNumber() int { return p.result.offset + p.rows.Row + 1 }

// widen fetches more rows as the cursor nears an end of the window.
func (p *Preview) widen() {
	const near = fewestRows / 2
	offset, loaded := p.result.offset, len(p.result.Rows)
	switch {
	case !p.current() || p.s.Jobs.Running(rowsJob):
	case p.result.More && p.rows.Row >= loaded-near:
		p.fetch(offset, 2*loaded, false)
	case offset > 0 && p.rows.Row < near:
		added := min(offset, max(loaded, fewestRows))
		p.fetch(offset-added, loaded+added, false)
	}
}

// pageAround is the size of a window that is put around one row.
func (p *Preview) pageAround() int { return max(p.firstPage(), 2*fewestRows) }

// Move moves the cursor.
func (p *Preview) Move(motion grid.Motion) {
	if motion == grid.Top && p.result.offset > 0 {
		p.goTo(0)
		return
	}
	p.rows.Move(motion)
}

// goTo puts the cursor on the row at a position, counted from 0.
func (p *Preview) goTo(position int) {
	p.stopSearch()
	if row := position - p.result.offset; row >= 0 && row < len(p.result.Rows) {
		p.rows.Jump(row)
		return
	}
	request := p.request()
	request.Limit = p.pageAround()
	request.Offset = max(position-request.Limit/2, 0)
	jobs.Start(p.s.Jobs, searchJob, p.reader(request), func(result page, err error) {
		switch {
		case err != nil:
			p.s.Warn("%v", err)
		case position-result.offset >= len(result.Rows):
			p.s.Warn("There is no row %s.", screen.Number(position+1))
		default:
			p.jump(result, position-result.offset)
		}
	})
}

// jump moves the window, and the cursor to one of its rows.
func (p *Preview) jump(to page, row int) {
	p.s.Jobs.Cancel(rowsJob)
	p.show(to)
	p.rows.Jump(row)
}

func (p *Preview) askForRow() {
	last := ""
	if p.count.known {
		last = strconv.FormatInt(p.count.rows, 10)
	}
	p.s.Dialogs.Open(dialog.NewPrompt("Go to Row", "Its number, from 1.", last, func(text string) error {
		number, err := strconv.Atoi(strings.ReplaceAll(strings.TrimSpace(text), ",", ""))
		switch {
		case err != nil || number < 1:
			return errors.New("type a whole number, from 1")
		case p.count.known && int64(number) > p.count.rows:
			return errors.New("the last row is " + screen.Number(p.count.rows))
		}
		p.focus()
		p.goTo(number - 1)
		return nil
	}))
}

// describeWindow says which rows are at hand, and of how many.
func (p *Preview) describeWindow() string {
	offset, loaded := p.result.offset, len(p.result.Rows)
	switch {
	case p.isWhole():
		return screen.Count(loaded, "row")
	case offset == 0:
		return "first " + screen.Count(loaded, "row") + p.ofAll()
	}
	return "rows " + screen.Number(offset+1) + "–" + screen.Number(offset+loaded) + p.ofAll()
}

// position says where the cursor is, for the footer.
func (p *Preview) position() screen.Line {
	if p.result.offset == 0 {
		return p.rows.Position()
	}
	return screen.Styled("row "+screen.Number(p.rowNumber()), themes.Muted)
}
