package layout

import (
	"io"

	"weft/engine/datafile/internal/grid"
)

// OpenTyped reads a headerless copy, in standard CSV, of a file whose rows are all data. kinds has that of each column's cells.
func OpenTyped(path string, names []string, kinds []grid.Kind) *File {
	f := &File{Names: names, Unit: recordUnit, allData: true}
	f.open = func(*File) (grid.Reader, io.Closer, error) {
		text, err := grid.OpenRaw(path)
		return &typedRows{rows: grid.NewCSV(text, grid.Standard), kinds: kinds}, text, err
	}
	return f
}

type typedRows struct {
	rows  grid.Reader
	kinds []grid.Kind
	row   grid.Row
}

func (t *typedRows) Next() (*grid.Row, error) {
	row, err := t.rows.Next()
	if err != nil {
		return nil, err
	}
	t.row.Line++
	t.row.Cells = row.Cells
	for i, cell := range row.Cells {
		if len(cell.Text) > 0 || cell.Kind != grid.Bare {
			row.Cells[i].Kind = t.kinds[i]
		}
	}
	return &t.row, nil
}
