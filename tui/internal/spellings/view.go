package spellings

import (
	"weft/model"
	"weft/model/cluster"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// The fields of a line.
const (
	textField = iota
	countField
	noteField
	fieldCount
)

func (r *Review) cell(row, field int) screen.Line {
	at := r.lines[row]
	if at.spelling == heading {
		return at.heading(field)
	}
	value := at.spellings[at.spelling]
	box, note := screen.Styled("  [x] ", themes.Accent), "left out"
	switch {
	case value.Text == at.to:
		box, note = screen.Styled("   =  ", themes.Success), "stays"
	case at.leftOut[value.Text]:
		box = screen.Styled("  [ ] ", themes.Muted)
	case field == noteField:
		note = at.difference(value.Text)
	}
	switch field {
	case textField:
		return box.Join(screen.Spelling(model.Cell{Text: value.Text}))
	case countField:
		return screen.Styled(screen.Number(value.Rows), themes.Number)
	}
	return screen.Styled(note, themes.Muted)
}

// difference says why a spelling is proposed, which is for its likeness to the commonest.
func (p *proposal) difference(text string) string {
	const longest = 1000
	other := p.spellings[0].Text
	if text == other {
		return "commonest"
	}
	return cluster.Difference(text[:min(len(text), longest)], other[:min(len(other), longest)])
}

func (p *proposal) heading(field int) screen.Line {
	switch field {
	case textField:
		line := screen.Plain("→ ").Join(screen.Spelling(model.Cell{Text: p.to}))
		for i := range line {
			line[i].Style |= themes.Bold
		}
		return line
	case countField:
		return screen.Styled(screen.Number(p.spellings.Rows()), themes.Number|themes.Bold)
	}
	return screen.Styled(screen.Count(len(p.spellings), "spelling"), themes.Muted)
}

func (r *Review) remark() screen.Line {
	switch {
	case r.s.Message != nil:
		return r.s.Message
	case r.refusal != nil:
		return screen.Styled("⚠ No recode: "+r.refusal.Error()+".", themes.Warning)
	}
	return dialog.Hints("tab", "next cluster", "A", "accept all", "u", "undo", "esc", "close")
}

// Draw shows the clusters, or why there are none.
func (r *Review) Draw(c screen.Canvas) {
	const fewestLines, mostLines, countWidth, noteWidth, margins = 6, 40, 10, 13, 7
	c.OnClick(r.Close)
	title := "Spellings of " + r.column.Label()
	if r.holding != "" {
		title += " with “" + r.holding + "”"
	}
	hints := dialog.Hints("esc", "close")
	if len(r.open) > 0 {
		title += " · " + screen.Count(len(r.open), "cluster")
		hints = dialog.Hints("enter", "accept", "=", "use this spelling", "r", "type one", "space", "leave out")
	}
	inside := dialog.Window(c.Inset(0, 1), title, min(c.W-4, 90), min(max(r.tallest, fewestLines), mostLines)+2, hints)
	switch {
	case r.loading:
		inside.Notice("Comparing all the values…", themes.Muted)
	case r.err != nil:
		inside.Notice("✗ "+r.err.Error(), themes.Error)
	case len(r.open) == 0:
		inside.Notice("No two values look like spellings of one thing.", themes.Muted)
	default:
		columns := [fieldCount]grid.Column{
			textField:  {Width: max(inside.W-countWidth-noteWidth-margins, 12)},
			countField: {Width: countWidth, Right: true},
		}
		r.list.Column = func(field int) grid.Column { return columns[field] }
		r.list.Draw(dialog.DrawRemark(inside, r.remark()), true)
	}
}
