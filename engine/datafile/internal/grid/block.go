package grid

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"weft/model"
)

// Area is a block of a sheet. Left counts from 0 and Right is past the end; Top and Bottom are row numbers.
type Area struct {
	Left, Right int
	Top, Bottom int64
}

func (a Area) String() string { return CellName(a.Left, a.Top) + ":" + CellName(a.Right-1, a.Bottom) }

// Place is that of a cell, with a column that counts from 0.
type Place struct {
	Column int
	Line   int64
}

func (p Place) String() string { return CellName(p.Column, p.Line) }

// Holds reports whether a cell is in the area.
func (a Area) Holds(p Place) bool {
	return p.Column >= a.Left && p.Column < a.Right && p.Line >= a.Top && p.Line <= a.Bottom
}

// sparseRow has only the cells with a value, so that one far to the right costs no more than another.
type sparseRow struct {
	line    int64
	cells   []Cell
	columns []uint16
}

func (s *Sheet) rowsIn(area Area) []sparseRow {
	find := func(line int64) int {
		i, _ := slices.BinarySearchFunc(s.rows, line, func(row sparseRow, line int64) int { return cmp.Compare(row.line, line) })
		return i
	}
	return s.rows[find(area.Top):find(max(area.Bottom+1, area.Top))]
}

// Corner returns the first cell of an area, which has the value of a merged one.
func (s *Sheet) Corner(area Area) Cell {
	area.Bottom = area.Top
	for _, row := range s.rowsIn(area) {
		if i := slices.Index(row.columns, uint16(area.Left)); i >= 0 {
			return row.cells[i]
		}
	}
	return Cell{}
}

// widestGap is the most empty columns in a row that keep their places.
const widestGap = 26

// Block returns the rows of an area, and the sheet's column for each of their cells. Wide gaps are closed up.
func (s *Sheet) Block(area Area) (rows []Row, columns []int, err error) {
	sparse := s.rowsIn(area)
	columns = keptColumns(sparse, area)
	if len(columns) > model.MaxColumns {
		return nil, nil, fmt.Errorf("it has %d columns, and a step takes at most 1,600. Set range in source_options to read fewer", len(columns))
	}
	// widths is, for each column, the length of a row that ends in it, or 0 if it is left out.
	widths := make([]int, excelize.MaxColumns)
	for position, column := range columns {
		widths[column] = position + 1
	}
	rows = make([]Row, len(sparse))
	for i, row := range sparse {
		rows[i] = row.dense(widths)
	}
	return rows, columns, nil
}

func keptColumns(rows []sparseRow, area Area) (columns []int) {
	used := make([]bool, excelize.MaxColumns)
	for _, row := range rows {
		for _, column := range row.columns {
			used[column] = true
		}
	}
	next := area.Left
	for column := area.Left; column < area.Right; column++ {
		if !used[column] {
			continue
		}
		if column-next > widestGap {
			next = column
		}
		for ; next <= column; next++ {
			columns = append(columns, next)
		}
	}
	return columns
}

func (r sparseRow) dense(widths []int) Row {
	width := 0
	inPlace := true
	for i, column := range r.columns {
		width = max(width, widths[column])
		inPlace = inPlace && widths[column] == i+1
	}
	if inPlace {
		return Row{Line: r.line, Cells: r.cells}
	}
	cells := make([]Cell, width)
	for i, column := range r.columns {
		if widths[column] > 0 {
			cells[widths[column]-1] = r.cells[i]
		}
	}
	return Row{Line: r.line, Cells: cells}
}
