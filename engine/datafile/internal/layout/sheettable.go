package layout

import (
	"cmp"
	"slices"

	"weft/engine/datafile/internal/grid"
)

// sheetTable is a table on a sheet, while its edges are being found.
type sheetTable struct {
	sheet *grid.Sheet
	// bounds is where the options allow it to be.
	bounds Area
	// columns has the sheet's column for each position in the rows.
	columns []int
	// filled are those of the rows that show something, and found says which of them are the header.
	rows, filled []grid.Row
	found        heading
	// last is the number of the table's last row.
	last int64
}

func (t *sheetTable) table() []grid.Row  { return t.filled[t.found.start:] }
func (t *sheetTable) header() []grid.Row { return t.table()[:t.found.lines] }
func (t *sheetTable) body() []grid.Row   { return t.table()[t.found.lines:] }

func (t *sheetTable) area(left, right int, top, bottom int64) Area {
	return Area{Left: t.columns[left], Right: t.columns[right-1] + 1, Top: top, Bottom: bottom}
}

func (t *sheetTable) areaOf(s span, rows []grid.Row) Area {
	return t.area(s.left, s.right, rows[0].Line, rows[len(rows)-1].Line)
}

// extent is the smallest area around some rows.
func (t *sheetTable) extent(rows []grid.Row) Area {
	return t.areaOf(span{leftEdge(rows), rightEdge(rows)}, rows)
}

// trimLeft drops the empty columns before the table. The titles above it stay whole.
func (t *sheetTable) trimLeft() {
	if left := leftEdge(t.table()); left > 0 {
		copy(t.table(), crop(t.table(), left, len(t.columns)))
		t.rows = crop(t.rows, left, len(t.columns))
		t.columns = t.columns[left:]
	}
}

// dataRows returns the rows with what merged cells added to them.
func (t *sheetTable) dataRows() []grid.Row {
	body := t.body()
	for i, row := range t.rows {
		if len(body) > 0 && body[0].Line == row.Line {
			t.rows[i] = body[0]
			body = body[1:]
		}
	}
	return t.rows
}

func leftEdge(rows []grid.Row) int {
	left := rows[0].Start()
	for _, row := range rows {
		left = min(left, row.Start())
	}
	return left
}

func rightEdge(rows []grid.Row) (right int) {
	for _, row := range rows {
		right = max(right, row.Span())
	}
	return right
}

func filledRows(rows []grid.Row) []grid.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row grid.Row) bool { return row.Filled() == 0 })
}

func crop(rows []grid.Row, left, right int) []grid.Row {
	cropped := slices.Clone(rows)
	for i, row := range cropped {
		cropped[i].Cells = slices.Clip(row.Cells[min(left, len(row.Cells)):min(right, len(row.Cells))])
	}
	return cropped
}

// between returns the rows with numbers from top to bottom.
func between(rows []grid.Row, top, bottom int64) []grid.Row {
	find := func(line int64) int {
		i, _ := slices.BinarySearchFunc(rows, line, func(row grid.Row, line int64) int { return cmp.Compare(row.Line, line) })
		return i
	}
	return rows[find(top):find(max(bottom+1, top))]
}
