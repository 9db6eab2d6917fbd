package layout

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// role is what a row near the top of a table is.
type role uint8

const (
	dataRow role = iota
	namesRow
	unitsRow
	commentRow
	doubtfulRow
)

// shapeRows is how many rows are looked at to tell what a column holds.
const shapeRows = 20

// roleOfFirst tells a header from data by the rows below it.
func roleOfFirst(row grid.Row, below []grid.Row) role {
	if isLoneName(row, below) {
		return doubtfulRow
	}
	if !slices.ContainsFunc(row.Cells, infer.IsValue) {
		return namesRow
	}
	below = below[:min(len(below), shapeRows)]
	inColumn := func(column int, matches func(grid.Cell) bool) int {
		return countFunc(below, func(other grid.Row) bool { return matches(other.At(column)) })
	}
	var values []grid.Cell
	alike, yearsBelow, sizedLikeYears := 0, 0, 0
	for _, column := range typedColumns(below) {
		cell := row.At(column)
		shape := infer.ShapeOf(cell)
		sameKind := func(other grid.Cell) bool { return kindOf(infer.ShapeOf(other)) == kindOf(shape) }
		if shape == infer.Nothing {
			continue
		} else if inColumn(column, sameKind) == 0 || shape == infer.Label {
			return namesRow
		}
		values = append(values, cell)
		alike += min(inColumn(column, func(other grid.Cell) bool { return infer.ShapeOf(other) == shape }), 1)
		yearsBelow += min(inColumn(column, isYear), 1)
		sizedLikeYears += min(inColumn(column, func(other grid.Cell) bool { return len(other.Text) == len("2026") }), 1)
	}
	years := countFunc(values, isYear)
	switch {
	case len(below) == 0 && !holdsLabels(row) && holdsValues(row):
		return dataRow
	case len(values) == 0, years == len(values) && years > 1 && yearsBelow < years && inOrder(values):
		return namesRow
	case slices.ContainsFunc(row.Cells, isColumnName) && !slices.ContainsFunc(below, namesColumns):
		return namesRow
	case row.At(0).Blank() && inColumn(0, grid.Cell.Blank) == 0:
		// The column of row labels often has no name.
		return namesRow
	case years == len(values) && yearsBelow == 0 && (sizedLikeYears == 0 || alike == 0 || namesColumns(row)):
		return namesRow
	case years == len(values) && (yearsBelow == 0 || years > 1 && inOrder(values)), alike == 0 && holdsLabels(row):
		return doubtfulRow
	case counts(values) && !counts(below[0].Cells[min(row.Span()-len(values), len(below[0].Cells)):]):
		return doubtfulRow
	}
	return dataRow
}

// isLoneName recognizes a row that has only a word, such as the rows below have before their values.
func isLoneName(row grid.Row, below []grid.Row) bool {
	return row.Span() == 1 && len(row.Cells) > 1 && len(below) > 1 && below[0].Line == row.Line+1 &&
		isLabel(below[0].At(0)) && holdsValues(below[0]) && len(row.Cells[0].Text) > 1 && !namesColumns(row)
}

// kindOf takes whole numbers and others for one kind.
func kindOf(shape infer.Shape) infer.Shape {
	if shape.IsNumber() {
		return infer.Whole
	}
	return shape
}

// inOrder reports whether years rise or fall.
func inOrder(years []grid.Cell) bool {
	rising := func(a, b grid.Cell) int { return bytes.Compare(bytes.TrimSpace(a.Text), bytes.TrimSpace(b.Text)) }
	return slices.IsSortedFunc(years, rising) || slices.IsSortedFunc(years, func(a, b grid.Cell) int { return rising(b, a) })
}

// counts reports whether three or more cells go up by one, as the numbers of months or days do.
func counts(cells []grid.Cell) bool {
	if len(cells) < 3 {
		return false
	}
	first, _ := strconv.Atoi(string(cells[0].Text))
	for i, cell := range cells {
		if string(cell.Text) != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// roleOfSecond says what the first of the rows under a header is.
func roleOfSecond(header grid.Row, rows []grid.Row) role {
	if len(rows) < 2 || isRule(&rows[0]) {
		return dataRow
	}
	row, below := rows[0], rows[1:]
	typed := typedColumns(below)
	// A row of data would say something of its own in the columns of text.
	labels, units, unnamed, described, undescribed := 0, 0, 0, false, false
	for column := range max(len(header.Cells), len(row.Cells)) {
		cell, name := row.At(column), header.At(column)
		isTyped, shape := slices.Contains(typed, column), infer.ShapeOf(cell)
		if shape != infer.Nothing && (name.Blank() || isRepeatedName(header, column)) {
			unnamed++
		}
		switch {
		case bytes.Equal(cell.Text, name.Text) || shape == infer.Nothing:
			undescribed = undescribed || !below[0].At(column).Blank() && (!isTyped || column == 0)
		case !isTyped:
			described = described || !isUnit(cell) && !name.Blank()
		case shape == infer.Label:
			labels++
			units += countFunc([]grid.Cell{cell}, isUnit)
		case !isYear(cell) || isYear(below[0].At(column)):
			return dataRow
		}
	}
	bare := undescribed && !described
	switch {
	case unnamed > 0 && (bare && (labels > 0 || row.At(0).Blank()) || labels > 1 && labels == len(typed)):
		return namesRow
	case labels > 0 && (units == labels || bare && units > 0):
		return unitsRow
	case labels > 0 && bare, labels > 1 && labels == len(typed), len(typed) == 0 && unnamed > 0 && undescribed && row.At(0).Blank():
		return doubtfulRow
	}
	return dataRow
}

func isRepeatedName(header grid.Row, column int) bool {
	return countFunc(header.Cells, func(cell grid.Cell) bool { return bytes.Equal(cell.Text, header.Cells[column].Text) }) > 1
}

var unitWords = strings.Fields(`unit units einheit unité g kg mg µg t lb lbs oz ton tons tonne tonnes grams kilograms
	m km cm mm µm nm ft in mi miles metres meters m2 m3 km2 m² m³ km² ha l ml litres liters gal
	s ms sec secs seconds min mins minutes h hr hrs hours d days weeks months years yr yrs utc
	w kw mw gw wh kwh mwh gwh j kj kcal v mv a ma hz khz pa hpa kpa bar mbar psi n nm k c f deg degc degrees rad rpm mph kph knots db
	ppm ppb mol mmol kb mb gb percent pct count number no pcs pieces ea each items persons people anzahl stück stk
	thousand thousands million millions bn mio tsd dollars euro euros pounds usd eur gbp chf
	date yyyy text string int integer float`)

// isUnit recognizes the likes of kg, EUR, %, mg/l, [m], °C and "in thousands".
func isUnit(cell grid.Cell) bool {
	const longest = 24
	text := strings.TrimSpace(string(cell.Text))
	bracketed := len(text) > 2 && (text[0] == '[' && text[len(text)-1] == ']' || text[0] == '(' && text[len(text)-1] == ')')
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" /-.,*^", r) })
	isKnown := func(word string) bool {
		return slices.Contains(unitWords, strings.ToLower(word)) || infer.IsCurrency(word) || strings.ContainsAny(word, "%‰°")
	}
	return len(text) <= longest && (bracketed || 2*countFunc(words, isKnown) >= max(len(words), 1))
}

var columnWords = strings.Fields(`id key code name names first last title type kind category status description note notes comment
	city town country state region address street zip postcode email phone customer client company supplier product item sku shop
	store user who owner department team group label tag value date day month year age sex size colour color`)

func isColumnWord(word string) bool { return slices.Contains(columnWords, strings.ToLower(word)) }

func wordsOf(cell grid.Cell) []string {
	return strings.FieldsFunc(string(cell.Text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// isColumnName recognizes the likes of region and customer_id.
func isColumnName(cell grid.Cell) bool {
	words := wordsOf(cell)
	return len(words) > 0 && countFunc(words, isColumnWord) == len(words) && !bytes.ContainsAny(cell.Text, "0123456789")
}

// namesColumns reports whether a row has a word that headers often have.
func namesColumns(row grid.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell grid.Cell) bool { return slices.ContainsFunc(wordsOf(cell), isColumnWord) })
}

// mayBeName reports whether what stands as a title over a table of text could be its header, and the next row data.
func mayBeName(title, next grid.Row) bool {
	words := wordsOf(title.At(0))
	if title.Filled() > 1 || len(words) == 0 || namesColumns(next) {
		return false
	}
	return len(words) == 1 || isColumnWord(words[len(words)-1])
}
