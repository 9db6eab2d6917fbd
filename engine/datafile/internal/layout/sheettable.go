package layout

import (
	"context"
	"slices"

	"weft/engine/datafile/internal/grid"
)

// sheetTable is a table on a sheet, while its edges are being found. Only its first rows are in memory.
type sheetTable struct {
	ctx   context.Context
	sheet *grid.Sheet
	// bounds is where the options allow it to be.
	bounds Area
	block  *grid.Block
	// window is the block's positions that are left, and columns has the sheet's column for each.
	window  span
	columns []int
	// head are the first of the rows that show something, and found says which of them are the header.
	head  []grid.Row
	found heading
	// filling is set once merged cells are known to give their values to rows.
	filling *filling
	// last is the number of the table's last row.
	last int64
	// surveyed is the outline of the table, once that has been needed.
	surveyed *outline
}

func newSheetTable(ctx context.Context, sheet *grid.Sheet, bounds Area) (*sheetTable, error) {
	block, err := sheet.Block(bounds)
	if err != nil {
		return nil, err
	}
	t := &sheetTable{ctx: ctx, sheet: sheet, bounds: bounds, block: block, last: block.Last}
	t.narrow(span{0, len(block.Columns)})
	t.readHead()
	return t, nil
}

func (t *sheetTable) narrow(window span) {
	t.window = window
	t.columns = t.block.Columns[window.left:window.right]
	t.surveyed = nil
}

// readHead takes enough rows for a header at the end of those that are searched, and for the rows under that.
func (t *sheetTable) readHead() {
	t.head = nil
	t.head = t.filled().first(2 * headRows)
}

// filled is the rows that show something, table those from the header on, and body those under it.
func (t *sheetTable) filled() stretch {
	return stretch{table: t, top: t.bounds.Top, bottom: t.last, span: span{0, len(t.columns)}}
}

func (t *sheetTable) table() stretch { return t.filled().from(t.head[t.found.start].Line) }

func (t *sheetTable) body() stretch {
	if t.found.lines == 0 {
		return t.table()
	}
	return t.filled().from(t.headerEnd() + 1)
}

func (t *sheetTable) header() []grid.Row { return t.head[t.found.start:][:t.found.lines] }

// headerEnd is the number of the header's last row, or 0 where there is none.
func (t *sheetTable) headerEnd() int64 {
	if t.found.lines == 0 {
		return 0
	}
	return t.header()[t.found.lines-1].Line
}

// outline surveys the table once for all who ask.
func (t *sheetTable) outline() *outline {
	if t.surveyed == nil {
		t.surveyed = t.survey(t.table().all())
	}
	return t.surveyed
}

func (t *sheetTable) area(left, right int, top, bottom int64) Area {
	return Area{Left: t.columns[left], Right: t.columns[right-1] + 1, Top: top, Bottom: bottom}
}

// areaOf is as wide as the span of some rows.
func (t *sheetTable) areaOf(rows stretch) Area {
	return t.area(rows.left, rows.right, rows.first(1)[0].Line, rows.lastLine())
}

// extent is the smallest area around the rows of an outline.
func (t *sheetTable) extent(o *outline) Area { return t.area(o.left, o.right, o.top, o.bottom) }

func (t *sheetTable) extentOf(rows stretch) Area { return t.extent(t.survey(rows.all())) }

// trimLeft drops the empty columns before the table. The titles above it stay whole.
func (t *sheetTable) trimLeft() {
	left := t.outline().left
	if left == 0 {
		return
	}
	for i := t.found.start; i < len(t.head); i++ {
		t.head[i] = span{left, len(t.columns)}.crop(t.head[i])
	}
	t.narrow(span{t.window.left + left, t.window.right})
}

// endAt leaves out the rows after one.
func (t *sheetTable) endAt(line int64) {
	t.last = line
	t.head = slices.DeleteFunc(t.head, func(row grid.Row) bool { return row.Line > line })
	t.surveyed = nil
}

func leftEdge(rows []grid.Row) int {
	left := rows[0].Start()
	for _, row := range rows {
		left = min(left, row.Start())
	}
	return left
}
