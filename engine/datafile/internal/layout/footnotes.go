package layout

import (
	"bytes"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// cutNotes leaves out the text below the table. It stops at text that is set apart, but could be a row.
func (f *File) cutNotes(t *sheetTable) error {
	const mostNotes = 100
	table := t.table()
	width := table[max(t.found.lines-1, 0)].Filled()
	end := len(table)
	for end > max(t.found.lines, 1, len(table)-mostNotes) && mayBeNote(table[end-1], width) {
		end--
	}
	typed := typedColumns(table[t.found.lines:max(end, t.found.lines)])
	// Several sparse rows with words where the table has values are prose, spread over cells.
	if countFunc(table[end:], func(row grid.Row) bool { return namesAny(row, typed) && row.At(0).Blank() }) > 1 {
		f.cutFrom(t, end)
		return nil
	}
	for i := end; i < len(table); i++ {
		row := table[i]
		data := table[t.found.lines:i]
		apart := row.Line > table[i-1].Line+1
		switch {
		case isNote(row, data, apart), apart && labelOf(&table[i-1]).kind >= exactLabel:
			f.cutFrom(t, i)
			return nil
		case apart && !slices.ContainsFunc(data, func(other grid.Row) bool { return fillsAlike(other, row) }):
			return t.askAboutLastRows(i)
		}
	}
	return nil
}

func (f *File) cutFrom(t *sheetTable, firstNote int) {
	notes := t.table()[firstNote:]
	t.filled = t.filled[:len(t.filled)-len(notes)]
	t.last = t.filled[len(t.filled)-1].Line
	f.NotesBelow = true
	f.remark("read the table in %s, and left out the notes below it, from %q down to row %d. Set range in source_options to change that",
		t.extent(t.table()), infer.Example(firstText(notes[0])), notes[len(notes)-1].Line)
}

func mayBeNote(row grid.Row, width int) bool {
	if noteStart.Match(firstText(row)) && (row.Filled() == 1 || isCaptioned(row)) {
		return true
	}
	return 2*row.Filled() <= width && !slices.ContainsFunc(row.Cells, infer.IsValue)
}

// isNote reports whether a row says that it is a note, or is prose such as its column does not have.
func isNote(row grid.Row, data []grid.Row, apart bool) bool {
	column := row.Start()
	text := firstText(row)
	inColumn := func(matches func([]byte) bool) bool {
		return slices.ContainsFunc(data, func(other grid.Row) bool { return matches(other.At(column).Text) })
	}
	if noteStart.Match(text) {
		return !inColumn(noteStart.Match)
	}
	if slices.Contains(typedColumns(data), column) {
		return row.Filled() == 1 && isLabel(row.At(column)) && (isProse(text) || apart && !bytes.ContainsAny(text, "0123456789"))
	}
	return row.Filled() == 1 && apart && isProse(text) && !inColumn(isProse)
}

func fillsAlike(a, b grid.Row) bool {
	return a.Start() == b.Start() && a.Span() == b.Span() && a.Filled() == b.Filled()
}
