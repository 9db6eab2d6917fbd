package layout

import (
	"bytes"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/model"
)

// headRows is how many rows, blank ones aside, are looked at to find the header.
const headRows = 200

// heading says which of a file's first rows, blank ones aside, are its header. Those before it are titles.
type heading struct{ start, lines int }

func findHeading(rows []grid.Row, options model.SourceOptions) heading {
	found := heading{lines: 1}
	if options.Header != nil {
		found.lines = int(*options.Header)
	}
	if options.Skip == nil && found.lines > 0 {
		found = passTitles(rows, found.lines, options.Header != nil)
	}
	found.lines = min(found.lines, len(rows)-found.start)
	if options.Header != nil || found.lines != 1 {
		return found
	}
	first, below := rows[found.start], rows[found.start+1:]
	if roleOfFirst(first, below) == dataRow {
		found.lines = 0
	} else if roleOfSecond(first, below) == namesRow {
		found.lines = 2
	} else if found.start > 0 && groupsRepeatedNames(rows[found.start-1], first) {
		return heading{found.start - 1, 2}
	}
	return found
}

// groupsRepeatedNames reports whether a row tells apart the names that come more than once in the row below it.
func groupsRepeatedNames(row, names grid.Row) bool {
	groups := 0
	for column, cell := range row.Cells[:min(len(row.Cells), len(names.Cells))] {
		if !cell.Blank() && isRepeatedName(names, column) {
			groups++
		}
	}
	return groups > 1 && row.Line+1 == names.Line
}

func passTitles(rows []grid.Row, lines int, linesGiven bool) heading {
	if start := headerUnderProse(rows); start > 0 {
		return heading{start, lines}
	}
	if start := firstFullRow(rows); start > 0 && !isProseUnderOneName(rows, start) {
		return placeHeading(rows, start, lines, linesGiven)
	}
	return heading{0, lines}
}

// headerUnderProse finds the header below a title that its own commas split into as many fields as the table has, or more.
func headerUnderProse(rows []grid.Row) int {
	const mostTitles = 10
	width, split := 0, false
	for _, row := range rows[len(rows)/2:] {
		width = max(width, len(row.Cells))
	}
	for i, row := range rows[:min(max(len(rows)-1, 0), mostTitles)] {
		switch wide := row.Span() > width; {
		case wide || row.Filled() == width && isSplitProse(row) && !isSplitProse(rows[len(rows)-1]):
			split = true
		case 2*row.Filled() <= width:
		case !split || holdsValues(row) || row.Filled() < 2:
			return 0
		case namesTypedColumns(row, rows[i+1:]) || row.Line > rows[i-1].Line+1 || isSplitProse(rows[i-1]) && !isSplitProse(row):
			return i
		default:
			return 0
		}
	}
	return 0
}

// isSplitProse reports whether a row is one text that holds the delimiter with a space after it.
func isSplitProse(row grid.Row) bool {
	return row.Span() > 1 && !slices.ContainsFunc(row.Cells[1:row.Span()], isTight)
}

func isTight(cell grid.Cell) bool {
	return cell.Kind != grid.Bare || !bytes.HasPrefix(cell.Text, []byte(" "))
}

// namesTypedColumns reports whether a row has labels over all the values of the rows below.
func namesTypedColumns(row grid.Row, below []grid.Row) bool {
	typed := typedColumns(below)
	return len(typed) > 0 && !slices.ContainsFunc(typed, func(column int) bool { return !isLabel(row.At(column)) })
}

// firstFullRow passes over the first rows that hold much less than the rest.
func firstFullRow(rows []grid.Row) int {
	const mostTitles = 50
	usual := usualFill(rows)
	start := 0
	for start < min(len(rows), mostTitles) && !slices.ContainsFunc(rows[start].Cells[:min(rows[start].Start()+1, len(rows[start].Cells))], isNumber) {
		if filled := rows[start].Filled(); filled >= usual || filled > 1 && 2*filled > usual && !followedByHeader(rows, start, usual) {
			break
		}
		start++
	}
	if start == len(rows) || 2*countFunc(rows[start:], func(row grid.Row) bool { return len(row.Cells) > 1 }) <= len(rows)-start {
		return 0
	}
	return start
}

// isProseUnderOneName recognizes one column whose text holds the delimiter as prose does, with a space after it.
// Taking its name for a title would lose the first row.
func isProseUnderOneName(rows []grid.Row, full int) bool {
	return full == 1 && len(rows[0].Cells) == 1 && rows[1].Line == rows[0].Line+1 &&
		!slices.ContainsFunc(rows, func(row grid.Row) bool { return holdsValues(row) || slices.ContainsFunc(row.Cells[1:], isTight) })
}

func isNumber(cell grid.Cell) bool {
	return len(bytes.Trim(cell.Text, "0123456789.- ")) == 0 && !isYear(cell) && infer.IsValue(cell) && len(cell.Text) < len("1.1.2024")
}

// followedByHeader reports whether a full header ends the short rows from start on: one after a blank row,
// or one that stands between more loose text and a row of values.
func followedByHeader(rows []grid.Row, start, usual int) bool {
	for i := start + 1; i < len(rows); i++ {
		if rows[i].Filled() >= usual {
			afterText := i > start+1 && !slices.ContainsFunc(rows[start:i], holdsValues) && i+1 < len(rows) && holdsValues(rows[i+1])
			return (rows[i].Line > rows[i-1].Line+1 || afterText) && !holdsValues(rows[i])
		}
	}
	return false
}

// usualFill is the number of cells that the table's rows fill, or 0 for a table of one column.
func usualFill(rows []grid.Row) int {
	tally, usual := map[int]int{}, 0
	// The later rows are the least likely to be titles.
	for _, row := range rows[len(rows)/2:] {
		if filled := row.Filled(); filled > 1 {
			tally[filled]++
			if tally[filled] > tally[usual] || tally[filled] == tally[usual] && filled > usual {
				usual = filled
			}
		}
	}
	return usual
}

// placeHeading decides between the first full row and the sparse ones above it.
func placeHeading(rows []grid.Row, full, lines int, linesGiven bool) heading {
	above := 0
	for above < full && rows[full-above-1].Line+1 == rows[full-above].Line && canHead(rows[full-above-1], rows[full]) {
		above++
	}
	switch {
	case holdsValues(rows[full]) && above > 0 && lines == 1 && rows[full-1].Span() == 1:
		// A row with only its first cell, under another sparse one, could be data.
		return heading{full - above, 1}
	case holdsValues(rows[full]) && above > 0 && linesGiven:
		return heading{max(full-lines, 0), lines}
	case holdsValues(rows[full]) && above > 0:
		// A header can be sparse, with no name over the columns that label the rows.
		first := full - 1
		for full-first < min(above, 3) && rows[first-1].Filled() > 1 && !holdsValues(rows[first]) {
			first--
		}
		if holdsValues(rows[first]) {
			return heading{full - above, 1}
		}
		return heading{first, full - first}
	case holdsValues(rows[full]) && !holdsLabels(rows[full]), full == len(rows)-1 && rows[full].Line == rows[full-1].Line+1:
		return heading{0, lines}
	case lines > 1 && (full+lines > len(rows) || holdsValues(rows[full+lines-1]) || above >= lines-1 && rows[full-1].Filled() > 1):
		return heading{max(full-lines+1, 0), lines}
	}
	return heading{full, lines}
}

// canHead reports whether a sparse row is wide enough to be a header of the row below.
func canHead(row, below grid.Row) bool {
	return len(row.Cells) >= below.Span() || row.Filled() > 1
}

func isYear(cell grid.Cell) bool {
	text := bytes.TrimSpace(cell.Text)
	return len(text) == 4 && len(bytes.Trim(text, "0123456789")) == 0 && string(text) >= "1900" && string(text) <= "2100"
}

// holdsValues reports whether a row has numbers or dates. Two or more years may well be names of columns.
func holdsValues(row grid.Row) bool {
	values, years := countFunc(row.Cells, infer.IsValue), countFunc(row.Cells, isYear)
	return values > years || years == 1
}

func isLabel(cell grid.Cell) bool { return infer.ShapeOf(cell) == infer.Label }

func holdsLabels(row grid.Row) bool { return slices.ContainsFunc(row.Cells, isLabel) }

func countFunc[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// typedColumns lists the columns in which rows hold values and next to no labels.
func typedColumns(rows []grid.Row) []int {
	rows = rows[:min(len(rows), shapeRows)]
	var typed []int
	for column, more := 0, true; more; column++ {
		values := countFunc(rows, func(row grid.Row) bool { return infer.IsValue(row.At(column)) })
		if values > 0 && 3*countFunc(rows, func(row grid.Row) bool { return isLabel(row.At(column)) }) < values {
			typed = append(typed, column)
		}
		more = slices.ContainsFunc(rows, func(row grid.Row) bool { return len(row.Cells) > column+1 })
	}
	return typed
}
