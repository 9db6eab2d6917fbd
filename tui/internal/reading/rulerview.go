package reading

import (
	"fmt"
	"slices"
	"strconv"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
)

// Draw shows the ruler over the file's lines, and below them the rows that they are read as.
func (r *ruler) Draw(c screen.Canvas) {
	hints := dialog.Hints("space", "cut/join", "< >", "move cut", "tab", "next", "r", "name", "enter", "type", "d", "drop", "esc", "done")
	if c.W >= 100 {
		hints = hints.Add("  ", themes.Plain).Join(dialog.Hints("u", "undo", "p", "propose"))
	}
	body := page.Open(c, "Ruler", r.file.input().Source, hints)
	body, status := body.SplitY(body.H - 1)
	lines, rows := body.SplitY(body.H * 3 / 5)
	r.drawLines(lines.Frame(screen.Plain("The file's first lines"), true).Inset(1, 0))
	r.file.drawRows(rows)
	status.Put(1, 0, r.status())
}

func (r *ruler) status() screen.Line {
	if r.refusal != "" {
		return screen.Styled(r.refusal, themes.Warning)
	}
	columns, text := r.columns(), fmt.Sprintf("Character %d is in no column.", r.at)
	if at := edit.ColumnAt(columns, r.at); at >= 0 {
		column := columns[at]
		text = fmt.Sprintf("Character %d, in %s: start %d, width %d.", r.at, column.Source, column.Start, column.Width)
	}
	return screen.Styled(text, themes.Muted)
}

// place is where one character of each line is drawn.
type place struct {
	at       int64
	x, cells int
	isCut    bool
}

// placesFrom lays out the characters from one on. A cut takes a cell, and a wide letter in any line widens its place in all.
func (r *ruler) placesFrom(at int64, lines [][]rune, room int) (places []place) {
	cuts := r.cuts()
	for x := 0; ; at++ {
		p := place{at: at, x: x, cells: 1}
		if _, p.isCut = slices.BinarySearch(cuts, at); p.isCut {
			p.x++
		}
		for _, line := range lines {
			p.cells = max(p.cells, screen.Width(characterAt(line, at)))
		}
		if x = p.x + p.cells; x > room {
			return places
		}
		places = append(places, p)
	}
}

func characterAt(line []rune, at int64) string {
	if at > int64(len(line)) {
		return " "
	}
	return model.Printable(string(line[at-1]))
}

// scroll brings the cursor into view.
func (r *ruler) scroll(lines [][]rune, room int) []place {
	const margin = 4
	r.left = max(min(r.left, r.at-margin), r.at-int64(room), 1)
	for {
		places := r.placesFrom(r.left, lines, room)
		if r.left >= r.at || r.left+int64(len(places)) > r.at+margin {
			return places
		}
		r.left++
	}
}

func (r *ruler) drawLines(c screen.Canvas) {
	const namesRow, scaleRow, firstLineRow = 0, 1, 2
	lines, columns := r.lines(), r.columns()
	r.top = max(min(r.top, len(lines)-(c.H-firstLineRow)), 0)
	lines = lines[r.top:min(r.top+max(c.H-firstLineRow, 0), len(lines))]
	places := r.scroll(lines, c.W)
	for i, p := range places {
		strip, own := c.Sub(p.x, 0, p.cells, c.H), edit.ColumnAt(columns, p.at)
		strip.OnClick(func() { r.at = p.at })
		if p.isCut {
			c.Sub(p.x-1, 0, 1, c.H).Repeat("│", themes.Accent)
		}
		if own >= 0 && (p.isCut || i == 0) {
			r.drawName(c.Row(namesRow), columns[own].Source, places[i:])
		}
		scale, ink := themes.Muted, themes.Plain
		if own < 0 {
			ink = themes.Muted
		}
		if p.at == r.at {
			scale, ink = themes.Cursor, ink|themes.Tracked
		}
		strip.Text(0, scaleRow, tick(p.at), scale)
		for y, line := range lines {
			style := ink
			if r.top+y < r.headerLines() {
				style |= themes.Bold
			}
			strip.Text(0, firstLineRow+y, characterAt(line, p.at), style)
		}
	}
}

// drawName fits a name into the places up to the next cut.
func (r *ruler) drawName(c screen.Canvas, name string, places []place) {
	last := places[len(places)-1]
	if next := slices.IndexFunc(places[1:], func(p place) bool { return p.isCut }); next >= 0 {
		last = places[next]
	}
	c.Put(places[0].x, 0, screen.Styled(name, themes.Accent|themes.Bold).Fit(last.x+last.cells-places[0].x))
}

// tick is the scale's mark for a character. Each ten's number ends at its place.
func tick(at int64) string {
	ten := (at + 9) / 10 * 10
	label := strconv.FormatInt(ten, 10)
	if fromEnd := int(ten - at); fromEnd < len(label) {
		return label[len(label)-1-fromEnd:][:1]
	} else if at%5 == 0 {
		return "+"
	}
	return "·"
}
