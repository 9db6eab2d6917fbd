package layout

import (
	"bytes"
	"fmt"
	"slices"

	"weft/engine/datafile/internal/grid"
)

// echoes recognizes a table's header and units when they come again, as on each page of a report or in files that were joined.
type echoes struct {
	file *File
	rows []grid.Row
	// sizes has a bit, by first byte, for the length of each of their cells. It turns nearly every row away.
	sizes [256]uint64
}

func newEchoes(f *File) *echoes {
	e := &echoes{file: f}
	// In one column of text, a value may be the same as its name.
	if len(f.Names) > 1 || slices.ContainsFunc(f.head, holdsValues) {
		e.rows = slices.Concat(f.header, f.units)
	}
	for _, row := range e.rows {
		for _, cell := range row.Cells {
			if text := bare(cell); len(text) > 0 {
				e.sizes[text[0]|0x20] |= 1 << (len(text) % 64)
			}
		}
	}
	return e
}

// bare drops spaces, and the byte-order mark that a joined file brings along, with the quotes that it hides.
func bare(cell grid.Cell) []byte {
	if text := cell.Text; len(text) > 0 && text[0]-'!' < '~' && text[len(text)-1] > ' ' {
		return text
	}
	if text, marked := bytes.CutPrefix(cell.Text, []byte(grid.UTF8Mark)); marked {
		return bytes.Trim(text, `" `)
	}
	return bytes.TrimSpace(cell.Text)
}

func sameText(a, b grid.Cell) bool { return bytes.EqualFold(bare(a), bare(b)) }

// mayStart reports whether a cell could be the first of such a row.
func (e *echoes) mayStart(cell grid.Cell) bool {
	text := bare(cell)
	return len(text) > 0 && e.sizes[text[0]|0x20]&(1<<(len(text)%64)) != 0
}

// repeats reports whether a row is one of those. The header's names in another order are an error.
func (e *echoes) repeats(row *grid.Row) (bool, error) {
	if !e.mayStart(row.At(row.Start())) {
		return false, nil
	}
	cells := row.Cells[:row.Span()]
	for _, above := range e.rows {
		if slices.EqualFunc(cells, above.Cells[:above.Span()], sameText) {
			return true, nil
		}
	}
	if len(e.file.header) == 0 || len(cells) < 2 {
		return false, nil
	}
	header := e.file.header[len(e.file.header)-1]
	isAbsent := func(name grid.Cell) bool {
		return !slices.ContainsFunc(cells, func(cell grid.Cell) bool { return sameText(cell, name) })
	}
	if header.Filled() < 2 || slices.ContainsFunc(header.Cells[:header.Span()], isAbsent) {
		return false, nil
	}
	// In a table of text, names that are no usual ones may be a first row of data.
	if len(typedColumns(e.file.head)) == 0 && !namesColumns(header) {
		return false, nil
	}
	return false, fmt.Errorf("%s repeats the header with other columns, or in another order. "+
		"Give each part a file of its own, and read them with a pattern such as parts/*.csv", e.file.place(row.Line))
}
