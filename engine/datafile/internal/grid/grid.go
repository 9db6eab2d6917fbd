// Package grid reads the rows of CSV, fixed-width, JSON and workbook files as untyped cells.
package grid

import (
	"bytes"
	"errors"
	"slices"
)

// MaxLineBytes is the size of the longest row that is read.
const MaxLineBytes = 64 << 20

// Kind says how a file spelled a cell.
type Kind uint8

// The kinds of cell. An empty Bare cell is NULL; any other empty cell is empty text.
const (
	// Bare is a CSV field without quotes, or a value that is absent.
	Bare Kind = iota
	// Quoted is a CSV field in quotes.
	Quoted
	// String is text in a format that has other types too.
	String
	// Native is a number, boolean, date or time that the format typed itself, in its standard spelling.
	Native
	// Nested is a JSON object or array.
	Nested
	// Unreadable is bytes that are no value. Its text, if it has any, says where and which they are.
	Unreadable
)

// Cell is one value of a row.
type Cell struct {
	Text []byte
	Kind Kind
}

// Blank reports whether the cell shows nothing.
func (c Cell) Blank() bool {
	for _, b := range c.Text {
		if b != ' ' && b != '\t' {
			return false
		}
	}
	return true
}

// Row is a row of cells. Line counts from 1: lines of text, rows of a sheet, or JSON records.
type Row struct {
	Line  int64
	Cells []Cell
	// IsRecord is true for a row that is no blank one, though none of its cells may show anything.
	IsRecord bool
}

// Reader yields rows up to io.EOF. A row is valid until the next call.
type Reader interface {
	Next() (*Row, error)
}

// Clone returns a copy that outlives the reader's next call.
func (r *Row) Clone() Row {
	cells := slices.Clone(r.Cells)
	for i := range cells {
		cells[i].Text = bytes.Clone(cells[i].Text)
	}
	return Row{Line: r.Line, Cells: cells, IsRecord: r.IsRecord}
}

// Blank reports whether the row is only spaces and separators. Quoted empty text is a value.
func (r *Row) Blank() bool {
	for _, cell := range r.Cells {
		if !cell.Blank() || cell.Kind != Bare && len(cell.Text) == 0 {
			return false
		}
	}
	return !r.IsRecord
}

// At returns a cell, which is NULL past the end of the row.
func (r *Row) At(i int) Cell {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return Cell{}
}

// Filled counts the cells that show something.
func (r *Row) Filled() int {
	filled := 0
	for _, cell := range r.Cells {
		if !cell.Blank() {
			filled++
		}
	}
	return filled
}

// Start returns the position of the first cell that shows something, or the number of cells.
func (r *Row) Start() int {
	start := 0
	for start < len(r.Cells) && r.Cells[start].Blank() {
		start++
	}
	return start
}

// Span returns the position after the last cell that shows something.
func (r *Row) Span() int {
	span := len(r.Cells)
	for span > 0 && r.Cells[span-1].Blank() {
		span--
	}
	return span
}

var errLongRow = errors.New("is longer than 64 MB, the most that weft reads as one row")
