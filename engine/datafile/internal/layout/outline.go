package layout

import (
	"cmp"
	"iter"

	"weft/engine/datafile/internal/grid"
)

// outline is what one pass learns of some rows of a sheet.
type outline struct {
	// span, top and bottom are their edges.
	span
	top, bottom int64
	// counts has the number of cells that show something, by position.
	counts []int

	// The rest is of the rows under the header. firstPair is the number of the first that fills two cells,
	// and lastWide of the last that fills more. Each is 0 for none.
	firstPair, lastWide int64
	hasGaps             bool
	hidden              tally
}

func (t *sheetTable) survey(rows iter.Seq[grid.Row]) *outline {
	o := &outline{span: span{left: len(t.columns)}, counts: make([]int, len(t.columns))}
	headerEnd := t.headerEnd()
	for row := range rows {
		filled := 0
		for position := range row.Cells {
			if !row.Cells[position].Blank() {
				o.counts[position]++
				filled++
			}
		}
		if row.Line > headerEnd {
			o.hasGaps = o.hasGaps || o.bottom > headerEnd && row.Line > o.bottom+1
			o.addWidth(row.Line, filled)
			if t.sheet.Hides(row.Line) {
				o.hidden.add(&grid.Row{Line: row.Line})
			}
		}
		o.top = cmp.Or(o.top, row.Line)
		o.bottom = row.Line
	}
	for position, count := range o.counts {
		if count > 0 {
			o.span = span{min(o.left, position), position + 1}
		}
	}
	return o
}

func (o *outline) addWidth(line int64, filled int) {
	if filled == 2 {
		o.firstPair = cmp.Or(o.firstPair, line)
	} else if filled > 2 {
		o.lastWide = line
	}
}
