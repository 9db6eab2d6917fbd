package frequency

import (
	"fmt"

	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// The fields of a line.
const (
	valueField = iota
	countField
	shareField
	barField
	fieldCount
)

var orderNames = [...]string{runner.CommonestFirst: "commonest", runner.RarestFirst: "rarest", runner.ByValue: "lowest"}

// share never rounds some rows to none, or to all.
func share(part, whole int64) string {
	switch percent := 100 * float64(part) / float64(max(whole, 1)); {
	case percent < 0.05:
		return "<0.1%"
	case percent >= 99.95 && part < whole:
		return ">99.9%"
	default:
		return fmt.Sprintf("%.1f%%", percent)
	}
}

func (t *Table) cell(row, field int) screen.Line {
	switch tally := t.shown.Tallies[row]; field {
	case valueField:
		return screen.Spelling(tally.Value)
	case countField:
		return screen.Styled(screen.Number(tally.Count), themes.Number)
	case shareField:
		return screen.Styled(share(tally.Count, t.all.Rows), themes.Muted)
	default:
		return screen.Styled(screen.Bar(float64(tally.Count)/float64(t.most), t.list.Column(barField).Width), themes.Accent)
	}
}

// layOut shares a width among the fields.
func (t *Table) layOut(width int) {
	const margins, shareWidth = 9, 6
	countWidth := max(len(screen.Number(t.most)), len("Rows"))
	room := max(width-margins-countWidth-shareWidth, 2)
	barWidth := max(room/3, 1)
	columns := [fieldCount]grid.Column{
		valueField: {Title: screen.Plain("Value"), Width: room - barWidth},
		countField: {Title: screen.Plain("Rows"), Width: countWidth, Right: true},
		shareField: {Title: screen.Plain("Share"), Width: shareWidth, Right: true},
		barField:   {Width: barWidth},
	}
	t.list.Column = func(field int) grid.Column { return columns[field] }
}

// summary says which values are on show.
func (t *Table) summary() string {
	if !t.isCurrent() {
		return "counting…"
	}
	values := screen.Count(t.shown.Values, "value")
	if !t.shown.IsWhole() {
		return fmt.Sprintf("the %s %s of %s", screen.Number(len(t.shown.Tallies)), orderNames[t.order], values)
	}
	return fmt.Sprintf("%s in %s, %s first", values, screen.Count(t.shown.Rows, "row"), orderNames[t.order])
}

// remark answers the last key, or else counts the selection, or else names the keys that the border has no room for.
func (t *Table) remark() screen.Line {
	if t.s.Message != nil {
		return t.s.Message
	}
	if len(t.selected) == 0 && !t.typing {
		return dialog.Hints("ctrl+a", "select all", "s", "sort", "y", "copy", "u", "undo", "esc", "close")
	}
	var rows int64
	for _, count := range t.selected {
		rows += count
	}
	return screen.Styled(fmt.Sprintf("%s selected, in %s", screen.Count(len(t.selected), "value"), screen.Count(rows, "row")), themes.Accent)
}

// Draw shows the search field and the values.
func (t *Table) Draw(c screen.Canvas) {
	const fewestLines, mostLines, otherLines = 8, 40, 5
	c.OnClick(t.Close)
	hints := dialog.Hints("space", "select", "+", "keep", "-", "drop", "r", "recode", "c", "cluster", "/", "search")
	if t.typing {
		hints = dialog.Hints("enter", "to the values", "ctrl+a", "select all", "esc", "clear")
	}
	height := min(max(len(t.all.Tallies), fewestLines), mostLines) + otherLines
	inside := dialog.Window(c.Inset(0, 1), "Values of "+t.column.Label(), min(c.W-4, 100), height, hints)
	top, rest := inside.SplitY(2)
	list := dialog.DrawRemark(rest, t.remark())
	end := top.PutRight(0, screen.Styled(t.summary(), themes.Muted))
	top.Text(0, 0, "/", themes.Accent|themes.Bold)
	t.search.Draw(top.Sub(2, 0, end-3, 1), t.typing)
	top.Row(1).Repeat("─", themes.Border)
	switch {
	case t.err != nil:
		list.Notice("✗ "+t.err.Error(), themes.Error)
	case len(t.shown.Tallies) > 0:
		t.layOut(list.W)
		t.list.Draw(list, !t.typing)
		top.PutRight(1, t.list.Position())
	case !t.isCurrent():
		list.Notice("Reading all the rows…", themes.Muted)
	case t.shownFor != "":
		list.Notice("No value holds “"+t.shownFor+"”.", themes.Muted)
	default:
		list.Notice("No rows.", themes.Muted)
	}
}
