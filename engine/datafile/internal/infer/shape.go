package infer

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"weft/engine/datafile/internal/grid"
)

// Shape is what a single cell looks like, whatever its column holds.
type Shape uint8

// The shapes. Those from Whole on are values.
const (
	Nothing Shape = iota
	Label
	Whole
	Fractional
	Percentage
	Moment
	Truth
)

// IsNumber reports whether the shape is that of a number without a percent sign.
func (s Shape) IsNumber() bool { return s == Whole || s == Fractional }

// ShapeOf returns Nothing for a blank cell and for a usual marker of a missing value.
func ShapeOf(cell grid.Cell) Shape {
	text := bytes.TrimSpace(cell.Text)
	var n number
	var m moment
	switch {
	case len(text) == 0:
		return Nothing
	case n.parse(text, pointMarks) || n.parse(text, commaMarks):
		return n.shape()
	case isTrueOrFalse(text):
		return Truth
	case cell.Kind == grid.Native || m.parseISO(text):
		return Moment
	case IsMarker(text):
		return Nothing
	case slices.ContainsFunc(usualFormats, func(format *dateFormat) bool { return format.parse(text, &m) }):
		return Moment
	}
	return Label
}

func (n *number) shape() Shape {
	switch {
	case n.percent:
		return Percentage
	case n.decimal != 0:
		return Fractional
	}
	return Whole
}

// IsValue reports whether a cell holds a number, date or boolean in some spelling, as a column's name seldom does.
func IsValue(cell grid.Cell) bool { return ShapeOf(cell) >= Whole }

// Amount is a cell's number under one decimal mark.
type Amount struct {
	Value float64
	// Unit is the worth of its last digit, and is 0 where the cell holds no number.
	Unit float64
}

// AmountsOf reads a cell with a decimal point and with a decimal comma, for a sum that is made before the marks are known.
func AmountsOf(cell grid.Cell) (amounts [2]Amount) {
	text := bytes.TrimSpace(cell.Text)
	if len(text) == 0 {
		return amounts
	}
	var n number
	for i, m := range []marks{pointMarks, commaMarks} {
		if !n.parse(text, m) {
			continue
		}
		shift, _ := strconv.Atoi(string(n.exponent))
		amounts[i] = Amount{Value: n.float(), Unit: math.Pow10(shift - len(n.fraction))}
		if i == 0 && (cell.Kind == grid.Native || n.decimal == 0 && n.thousands == "") {
			return [2]Amount{amounts[0], amounts[0]}
		}
	}
	return amounts
}
