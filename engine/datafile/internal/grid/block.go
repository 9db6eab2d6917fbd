package grid

import (
	"fmt"
	"io"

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

// Block is the cells of a sheet within an area, with wide gaps between its columns closed up.
type Block struct {
	// Columns has the sheet's column for each position in the rows.
	Columns []int
	// Last is the number of the last row, which may be an empty one.
	Last int64

	sheet *Sheet
	// widths is, for each column up to the last, the length of a row that ends in it, or 0 if it is left out.
	widths []int
}

// widestGap is the most empty columns in a row that keep their places.
const widestGap = 26

// Block finds the columns of an area.
func (s *Sheet) Block(area Area) (*Block, error) {
	used, last, err := s.usedIn(area)
	if err != nil {
		return nil, err
	}
	b := &Block{Columns: keptColumns(used, area), Last: last, sheet: s}
	if len(b.Columns) > model.MaxColumns {
		return nil, fmt.Errorf("it has %d columns, and a step takes at most 1,600. Set range in source_options to read fewer", len(b.Columns))
	}
	for position, column := range b.Columns {
		b.widths = append(b.widths, make([]int, column+1-len(b.widths))...)
		b.widths[column] = position + 1
	}
	return b, nil
}

// usedIn says which columns have a value in an area's rows, and returns the number of the last of those.
func (s *Sheet) usedIn(area Area) (used []bool, last int64, err error) {
	if area.Top <= s.rows.first && area.Bottom >= s.rows.last {
		return s.used, s.rows.last, nil
	}
	used = make([]bool, len(s.used))
	for rows := s.rows.from(area.Top); ; {
		if found, err := rows.next(); !found || rows.line > area.Bottom {
			return used, last, err
		}
		last = rows.line
		for cells := rows.cells; len(cells) > 0; {
			var column int
			column, _, cells = cutCell(cells)
			used[column] = true
		}
	}
}

func keptColumns(used []bool, area Area) (columns []int) {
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

// BlockRows reads the rows that a sheet has. Several may read one block at once.
type BlockRows struct {
	block       *Block
	stored      *storedRows
	sweep       mergeSweep
	top, bottom int64
	row         Row
	// cells are those of the row in hand that have a value, and columns say where.
	cells, spread []Cell
	columns       []int
}

// Rows starts on those with numbers from top to bottom.
func (b *Block) Rows(top, bottom int64) *BlockRows {
	sweep, start := b.sheet.sweepFrom(top)
	return &BlockRows{block: b, stored: b.sheet.rows.from(start), sweep: sweep, top: top, bottom: bottom}
}

// Merges returns those that cover the row in hand, until the next.
func (r *BlockRows) Merges() []Merge { return r.sweep.open }

// Next passes over the rows that the sheet leaves out.
func (r *BlockRows) Next() (*Row, error) {
	for {
		found, err := r.stored.next()
		if err != nil {
			return nil, err
		}
		line := r.stored.line
		if !found || line > r.bottom {
			return nil, io.EOF
		}
		r.decode(r.stored.cells)
		if len(r.sweep.open)+len(r.sweep.waiting) > 0 {
			if err := r.sweep.pass(line, r.cells, r.columns); err != nil {
				return nil, err
			}
		}
		if line >= r.top {
			r.row = Row{Line: line, Cells: r.inPositions()}
			return &r.row, nil
		}
	}
}

func (r *BlockRows) decode(stored []byte) {
	cells, columns := r.cells[:0], r.columns[:0]
	for len(stored) > 0 {
		column, cell, rest := cutCell(stored)
		cells = append(cells, cell)
		columns = append(columns, column)
		stored = rest
	}
	r.cells, r.columns = cells, columns
}

func (b *Block) widthTo(column int) int {
	if column < len(b.widths) {
		return b.widths[column]
	}
	return 0
}

func (r *BlockRows) inPositions() []Cell {
	width := 0
	inPlace := true
	for i, column := range r.columns {
		own := r.block.widthTo(column)
		width = max(width, own)
		inPlace = inPlace && own == i+1
	}
	if inPlace {
		return r.cells
	}
	r.spread = append(r.spread[:0], make([]Cell, width)...)
	for i, column := range r.columns {
		if own := r.block.widthTo(column); own > 0 {
			r.spread[own-1] = r.cells[i]
		}
	}
	return r.spread
}
