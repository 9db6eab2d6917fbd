package layout

import (
	"errors"
	"io"

	"weft/engine/datafile/internal/grid"
)

// sheetBody is the rows under a table's header, once its edges are known. It is all that a File keeps of a sheet.
type sheetBody struct {
	block       *grid.Block
	window      span
	top, bottom int64
	// filling is nil where no merged cell gives its value to the rows below it.
	filling *filling
}

func (b sheetBody) open(*File) (grid.Reader, io.Closer, error) {
	return &sheetRows{sheetBody: b, stored: b.block.Rows(b.top, b.bottom), line: b.top - 1}, io.NopCloser(nil), nil
}

// first returns some of the rows that show something.
func (b sheetBody) first(count int) (first []grid.Row, err error) {
	rows, _, _ := b.open(nil)
	for len(first) < count {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if row.Filled() > 0 {
			first = append(first, row.Clone())
		}
	}
	return first, nil
}

// sheetRows yields every row of a body, those that the sheet leaves out included.
type sheetRows struct {
	sheetBody
	stored *grid.BlockRows
	// ahead is the next row that the sheet has, or nil if that has not been read.
	ahead *grid.Row
	line  int64
	row   grid.Row
	// cells serves the rows to which merged cells add.
	cells []grid.Cell
}

func (s *sheetRows) Next() (_ *grid.Row, err error) {
	s.line++
	if s.line > s.bottom {
		return nil, io.EOF
	}
	if s.ahead == nil {
		if s.ahead, err = s.stored.Next(); err != nil {
			return nil, err
		}
	}
	if s.ahead.Line > s.line {
		s.row = grid.Row{Line: s.line}
		return &s.row, nil
	}
	s.row = s.window.crop(*s.ahead)
	s.ahead = nil
	if merges := s.stored.Merges(); s.filling != nil && len(merges) > 0 && s.row.Filled() > 0 {
		s.row.Cells = append(s.cells[:0], s.row.Cells...)
		s.filling.fill(&s.row, merges)
		s.cells = s.row.Cells
	}
	return &s.row, nil
}
