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
	width := t.head[t.found.start+max(t.found.lines-1, 0)].Filled()
	// The first of these is the row above the notes: the table's first row is none, nor is any of its header.
	tail := t.table().from(t.headerEnd()).last(mostNotes + 1)
	end := len(tail)
	for end > 1 && mayBeNote(tail[end-1], width) {
		end--
	}
	typed := t.body().above(tail[end-1].Line + 1).typedColumns()
	// Several sparse rows with words where the table has values are prose, spread over cells.
	if countFunc(tail[end:], func(row grid.Row) bool { return namesAny(row, typed) && row.At(0).Blank() }) > 1 {
		f.cutBelow(t, tail[end-1], tail[end:])
		return nil
	}
	for i := end; i < len(tail); i++ {
		row := tail[i]
		data := t.body().above(row.Line)
		apart := row.Line > tail[i-1].Line+1
		switch {
		case isNote(row, data, apart), apart && labelOf(&tail[i-1]).kind >= exactLabel:
			f.cutBelow(t, tail[i-1], tail[i:])
			return nil
		case apart && !data.contains(func(other grid.Row) bool { return fillsAlike(other, row) }):
			return t.askAboutLastRows(row)
		}
	}
	return nil
}

func (f *File) cutBelow(t *sheetTable, last grid.Row, notes []grid.Row) {
	t.endAt(last.Line)
	f.NotesBelow = true
	f.remark("read the table in %s, and left out the notes below it, from %q down to row %d. Set range in source_options to change that",
		t.extent(t.outline()), infer.Example(firstText(notes[0])), notes[len(notes)-1].Line)
}

func mayBeNote(row grid.Row, width int) bool {
	if noteStart.Match(firstText(row)) && (row.Filled() == 1 || isCaptioned(row)) {
		return true
	}
	return 2*row.Filled() <= width && !slices.ContainsFunc(row.Cells, infer.IsValue)
}

// isNote reports whether a row says that it is a note, or is prose such as its column does not have.
func isNote(row grid.Row, data stretch, apart bool) bool {
	column := row.Start()
	text := firstText(row)
	inColumn := func(matches func([]byte) bool) bool {
		return data.contains(func(other grid.Row) bool { return matches(other.At(column).Text) })
	}
	if noteStart.Match(text) {
		return !inColumn(noteStart.Match)
	}
	if slices.Contains(data.typedColumns(), column) {
		return row.Filled() == 1 && isLabel(row.At(column)) && (isProse(text) || apart && !bytes.ContainsAny(text, "0123456789"))
	}
	return row.Filled() == 1 && apart && isProse(text) && !inColumn(isProse)
}

func fillsAlike(a, b grid.Row) bool {
	return a.Start() == b.Start() && a.Span() == b.Span() && a.Filled() == b.Filled()
}
