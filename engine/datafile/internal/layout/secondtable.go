package layout

import (
	"bytes"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// span is some neighbouring positions of the rows.
type span struct{ left, right int }

func (s span) of(rows []grid.Row) []grid.Row { return filledRows(crop(rows, s.left, s.right)) }

// spans splits the rows' positions where a wide gap was closed up, and at those that are not used.
func (t *sheetTable) spans(used func(position int) bool) (spans []span) {
	for position, column := range t.columns {
		switch last := len(spans) - 1; {
		case !used(position):
		case last >= 0 && spans[last].right == position && t.columns[position-1] == column-1:
			spans[last].right++
		default:
			spans = append(spans, span{position, position + 1})
		}
	}
	return spans
}

// cellCounts counts the cells that show something, by position.
func (t *sheetTable) cellCounts(rows []grid.Row) []int {
	counts := make([]int, len(t.columns))
	for _, row := range rows {
		for position, cell := range row.Cells {
			if !cell.Blank() {
				counts[position]++
			}
		}
	}
	return counts
}

// checkBeside stops at a second table beyond an empty column, and notes a column that only spaces one table out.
func (f *File) checkBeside(t *sheetTable) error {
	table := t.table()
	counts := t.cellCounts(table)
	spans := t.spans(func(position int) bool { return counts[position] > 0 })
	for i, own := range spans[1:] {
		before := span{spans[0].left, spans[i].right}
		left := before.of(table)
		right := own.of(table)
		if standApart(left, right, t.found.lines, before, own) {
			return t.askAboutTables(t.areaOf(before, left), t.areaOf(own, right))
		}
	}
	if len(spans) > 1 {
		f.remark("read the columns on both sides of the gap after %s as one table. Set range in source_options to change that",
			grid.CellName(t.columns[spans[0].right-1], table[0].Line))
	}
	return nil
}

// standApart reports whether the right rows go on below the left ones, or have labels of their own.
func standApart(left, right []grid.Row, headerLines int, leftSpan, rightSpan span) bool {
	leftBody := left[min(headerLines, len(left)):]
	rightBody := right[min(headerLines, len(right)):]
	lower := right[len(right)-1].Line - left[len(left)-1].Line
	wide := rightSpan.right-rightSpan.left > 1
	labelled := wide && 2*countFunc(rightBody, func(row grid.Row) bool { return isLabel(row.At(0)) }) > len(rightBody)
	leftIsTable := leftSpan.right-leftSpan.left > 1 || len(typedColumns(leftBody)) > 0
	switch {
	case lower > 0:
		return labelled || wide && lower > 1 || len(typedColumns(leftBody)) > 0
	case wide && bytes.EqualFold(firstText(left[0]), firstText(right[0])):
		return true
	}
	return labelled && leftIsTable && (lower < 0 || len(typedColumns(rightBody)) > 0)
}

// checkAbove stops where the lines that would be skipped as titles are a table.
func (t *sheetTable) checkAbove() error {
	titles := t.filled[:t.found.start]
	for i := 0; i+2 < len(titles); i++ {
		first := titles[i+1]
		amounts := isAmount(first.At(first.Span()-1)) && isAmount(titles[i+2].At(first.Span()-1))
		if amounts && titles[i+2].Line == titles[i].Line+2 && !isCaptioned(first) && namesColumnsOf(titles[i], titles[i+1:]) {
			return t.askAboutTables(t.extent(titles[i:]), t.extent(t.table()))
		}
	}
	return nil
}

// checkBelow stops at a second table after a blank row. A header that only repeats the first starts none.
func (f *File) checkBelow(t *sheetTable) error {
	table := t.table()
	body := t.body()
	var typed []int
	firstGap := 0
	for i := 1; i+1 < len(body); i++ {
		if body[i].Line == body[i-1].Line+1 {
			continue
		}
		if firstGap == 0 {
			firstGap = i
			typed = typedColumns(body[:i])
		}
		if t.startsTable(body[i:], typed) {
			return t.askAboutTables(t.extent(table[:t.found.lines+i]), t.extent(body[i:]))
		}
	}
	if firstGap > 0 && len(typed) == 0 && rightEdge(table) > 1 {
		f.remark("read the rows on both sides of the gap after row %d as one table. Set range in source_options to change that",
			body[firstGap-1].Line)
	}
	return nil
}

// startsTable reports whether rows start with a header or a summary, perhaps under titles. typed are the first table's columns of values.
func (t *sheetTable) startsTable(rows []grid.Row, typed []int) bool {
	const mostTitles = 3
	titles := 0
	for titles < min(mostTitles, len(rows)-2) && rows[titles].Filled() == 1 && !holdsValues(rows[titles]) {
		titles++
	}
	head := rows[titles]
	below := rows[titles+1:]
	if head.Filled() < 2 {
		return false
	}
	if holdsValues(head) {
		return t.isSummary(rows[titles:])
	}
	if slices.ContainsFunc(t.header(), func(names grid.Row) bool { return spelling(names) == spelling(head) }) {
		return titles > 0
	}
	if namesAny(head, typed) || namesColumnsOf(head, below) {
		return true
	}
	// Tables of text alone differ only in their outlines.
	first := t.table()[0]
	return len(typed) == 0 && !fillsAlike(head, first) && fillsAlike(head, below[0]) && (titles > 0 || head.Span() > first.Span())
}

// isSummary recognizes last rows that are each a label and a value, under a table that is wider throughout.
func (t *sheetTable) isSummary(rows []grid.Row) bool {
	above := t.body()[:len(t.body())-len(rows)]
	isPair := func(row grid.Row) bool { return row.Filled() == 2 }
	isOther := func(row grid.Row) bool { return row.Filled() > 2 }
	return len(rows) > 1 && !slices.ContainsFunc(rows, isOther) && !slices.ContainsFunc(above, isPair) && slices.ContainsFunc(above, isOther)
}

func spelling(row grid.Row) string {
	return strings.ToLower(strings.Join(joinNames([]grid.Row{row}, true), "\x00"))
}

// namesColumnsOf reports whether a row has no values, and a name over a column in which the rows below have them.
func namesColumnsOf(row grid.Row, below []grid.Row) bool {
	return row.Filled() > 1 && !holdsValues(row) && namesAny(row, typedColumns(below))
}

func namesAny(row grid.Row, columns []int) bool {
	return slices.ContainsFunc(columns, func(column int) bool {
		cell := row.At(column)
		return !cell.Blank() && !infer.IsMarker(bytes.TrimSpace(cell.Text))
	})
}
