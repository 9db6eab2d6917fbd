package layout

import (
	"bytes"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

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

// checkBeside stops at a second table beyond an empty column, and notes a column that only spaces one table out.
func (f *File) checkBeside(t *sheetTable) error {
	table := t.table()
	counts := t.outline().counts
	spans := t.spans(func(position int) bool { return counts[position] > 0 })
	for i, own := range spans[1:] {
		left := table.within(span{spans[0].left, spans[i].right})
		right := table.within(own)
		if standApart(left, right, t.found.lines) {
			return t.askAboutTables(t.areaOf(left), t.areaOf(right))
		}
	}
	if len(spans) > 1 {
		f.remark("read the columns on both sides of the gap after %s as one table. Set range in source_options to change that",
			grid.CellName(t.columns[spans[0].right-1], table.top))
	}
	return nil
}

// standApart reports whether the right rows go on below the left ones, or have labels of their own.
func standApart(left, right stretch, headerLines int) bool {
	rightBody := right.after(headerLines)
	lower := right.lastLine() - left.lastLine()
	wide := right.width() > 1
	labelled := wide && rightBody.mostly(func(row grid.Row) bool { return isLabel(row.At(0)) })
	leftIsTyped := len(left.after(headerLines).typedColumns()) > 0
	switch {
	case lower > 0:
		return labelled || wide && lower > 1 || leftIsTyped
	case wide && bytes.EqualFold(firstText(left.first(1)[0]), firstText(right.first(1)[0])):
		return true
	}
	return labelled && (left.width() > 1 || leftIsTyped) && (lower < 0 || len(rightBody.typedColumns()) > 0)
}

// checkAbove stops where the lines that would be skipped as titles are a table.
func (t *sheetTable) checkAbove() error {
	titles := t.head[:t.found.start]
	for i := 0; i+2 < len(titles); i++ {
		first := titles[i+1]
		amounts := isAmount(first.At(first.Span()-1)) && isAmount(titles[i+2].At(first.Span()-1))
		if amounts && titles[i+2].Line == titles[i].Line+2 && !isCaptioned(first) && namesColumnsOf(titles[i], titles[i+1:]) {
			return t.askAboutTables(t.extent(t.survey(slices.Values(titles[i:]))), t.extent(t.outline()))
		}
	}
	return nil
}

// checkBelow stops at a second table after a blank row. A header that only repeats the first starts none.
func (f *File) checkBelow(t *sheetTable) error {
	if !t.outline().hasGaps {
		return nil
	}
	var typed []int
	var beforeFirstGap int64
	for before, rows := range t.body().afterGaps(mostTitlesBelow + 1 + shapeRows) {
		if len(rows) == 1 {
			break
		}
		above := t.table().above(rows[0].Line)
		if beforeFirstGap == 0 {
			beforeFirstGap = before
			typed = above.after(t.found.lines).typedColumns()
		}
		if t.startsTable(rows, typed) {
			return t.askAboutTables(t.extentOf(above), t.extentOf(t.body().from(rows[0].Line)))
		}
	}
	if beforeFirstGap > 0 && len(typed) == 0 && t.outline().right > 1 {
		f.remark("read the rows on both sides of the gap after row %d as one table. Set range in source_options to change that", beforeFirstGap)
	}
	return nil
}

// mostTitlesBelow is how many may stand above a second table.
const mostTitlesBelow = 3

// startsTable reports whether rows start with a header or a summary, perhaps under titles. typed are the first table's columns of values.
func (t *sheetTable) startsTable(rows []grid.Row, typed []int) bool {
	titles := 0
	for titles < min(mostTitlesBelow, len(rows)-2) && rows[titles].Filled() == 1 && !holdsValues(rows[titles]) {
		titles++
	}
	head := rows[titles]
	below := rows[titles+1:]
	if head.Filled() < 2 {
		return false
	}
	if holdsValues(head) {
		return t.outline().isSummaryFrom(head.Line)
	}
	if slices.ContainsFunc(t.header(), func(names grid.Row) bool { return spelling(names) == spelling(head) }) {
		return titles > 0
	}
	if namesAny(head, typed) || namesColumnsOf(head, below) {
		return true
	}
	// Tables of text alone differ only in their outlines.
	first := t.head[t.found.start]
	return len(typed) == 0 && !fillsAlike(head, first) && fillsAlike(head, below[0]) && (titles > 0 || head.Span() > first.Span())
}

// isSummaryFrom recognizes last rows that are each a label and a value, under a table that is wider throughout.
func (o *outline) isSummaryFrom(line int64) bool {
	return line < o.bottom && o.lastWide > 0 && o.lastWide < line && (o.firstPair == 0 || o.firstPair >= line)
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
