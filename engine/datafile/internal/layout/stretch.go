package layout

import (
	"errors"
	"io"
	"iter"
	"slices"

	"weft/engine/datafile/internal/grid"
)

// span is some neighbouring positions of the rows.
type span struct{ left, right int }

func (s span) width() int { return s.right - s.left }

func (s span) crop(row grid.Row) grid.Row {
	row.Cells = slices.Clip(row.Cells[min(s.left, len(row.Cells)):min(s.right, len(row.Cells))])
	return row
}

// stretch is the rows of a sheet's table that have numbers from top to bottom, and show something within a span.
// It holds none of them: each use reads them again.
type stretch struct {
	table       *sheetTable
	top, bottom int64
	span
}

func (s stretch) from(top int64) stretch {
	s.top = max(s.top, top)
	return s
}

func (s stretch) above(line int64) stretch {
	s.bottom = min(s.bottom, line-1)
	return s
}

func (s stretch) within(positions span) stretch {
	s.span = positions
	return s
}

// after leaves out the first rows.
func (s stretch) after(count int) stretch {
	if first := s.first(count); len(first) > 0 {
		return s.from(first[len(first)-1].Line + 1)
	}
	return s
}

// interruption ends the search for a table's edges where its rows cannot be read again, or are no longer wanted.
// It is thrown as a panic, since every question about the rows could otherwise fail, and catchInterruption makes it an error.
type interruption struct{ cause error }

func catchInterruption(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case interruption:
		*err = thrown.cause
	default:
		panic(thrown)
	}
}

// stored yields a sheet's rows with the merged cells that cover them. Both hold until the next.
func (t *sheetTable) stored(top, bottom int64) iter.Seq2[grid.Row, []grid.Merge] {
	return func(yield func(grid.Row, []grid.Merge) bool) {
		rows := t.block.Rows(top, bottom)
		for read := 0; ; read++ {
			row, err := rows.Next()
			if err == nil && read%1024 == 0 {
				err = t.ctx.Err()
			}
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				panic(interruption{err})
			}
			if !yield(t.window.crop(*row), rows.Merges()) {
				return
			}
		}
	}
}

// all yields rows that hold until the next. The table's head comes from memory, where its header may have been changed.
func (s stretch) all() iter.Seq[grid.Row] {
	return func(yield func(grid.Row) bool) {
		give := func(row grid.Row) bool {
			row = s.crop(row)
			return row.Start() == len(row.Cells) || yield(row)
		}
		top := s.top
		for _, row := range s.table.head {
			if row.Line >= s.top && row.Line <= s.bottom && !give(row) {
				return
			}
			top = max(top, row.Line+1)
		}
		if top > s.bottom {
			return
		}
		for row := range s.table.stored(top, s.bottom) {
			if !give(row) {
				return
			}
		}
	}
}

func (s stretch) first(count int) (rows []grid.Row) {
	if count == 0 {
		return nil
	}
	for row := range s.all() {
		rows = append(rows, row.Clone())
		if len(rows) == count {
			break
		}
	}
	return rows
}

// last looks further and further up until it has enough.
func (s stretch) last(count int) (rows []grid.Row) {
	for lines := int64(count); len(rows) < count && s.bottom >= s.top; lines *= 2 {
		var more []grid.Row
		top := s.bottom - lines + 1
		for row := range s.from(top).all() {
			more = append(more[max(len(more)+len(rows)+1-count, 0):], row.Clone())
		}
		rows = append(more, rows...)
		s = s.above(top)
	}
	return rows
}

// lastLine is for a stretch that has rows.
func (s stretch) lastLine() int64 { return s.last(1)[0].Line }

func (s stretch) contains(matches func(grid.Row) bool) bool {
	for row := range s.all() {
		if matches(row) {
			return true
		}
	}
	return false
}

// mostly reports whether more than half of the rows match.
func (s stretch) mostly(matches func(grid.Row) bool) bool {
	lead := 0
	for row := range s.all() {
		if matches(row) {
			lead++
		} else {
			lead--
		}
	}
	return lead > 0
}

func (s stretch) typedColumns() []int { return typedColumns(s.first(shapeRows)) }

// afterGaps yields, for each gap between the rows, the number of the row before it and up to count of those after it.
func (s stretch) afterGaps(count int) iter.Seq2[int64, []grid.Row] {
	return func(yield func(int64, []grid.Row) bool) {
		// held starts after a gap, and before is the number of the row before that.
		var held []grid.Row
		var before, previous int64
		giveFirst := func() bool {
			more := yield(before, held)
			for parted := false; !parted && len(held) > 0; {
				before, held = held[0].Line, held[1:]
				parted = len(held) > 0 && held[0].Line > before+1
			}
			return more
		}
		for row := range s.all() {
			if len(held) == 0 {
				before = previous
			}
			if len(held) > 0 || previous > 0 && row.Line > previous+1 {
				held = append(held, row.Clone())
			}
			previous = row.Line
			if len(held) == count && !giveFirst() {
				return
			}
		}
		for more := true; more && len(held) > 0; {
			more = giveFirst()
		}
	}
}
