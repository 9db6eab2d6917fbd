package infer

import (
	"bytes"
	"strconv"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Converter rewrites a column's cells in the standard spelling of its type, and counts those that it loses.
type Converter struct {
	Lost    Tally
	reading Reading
	spelled bool
	// marks are those of the file in hand.
	marks  marks
	out    []byte
	number number
	moment moment
}

// NewConverter starts on a column.
func NewConverter(reading Reading) *Converter {
	c := &Converter{reading: reading, spelled: Spelled(reading.Type)}
	c.StartFile(0)
	return c
}

// StartFile says which of the source's files the next cells are from.
func (c *Converter) StartFile(file int) { c.marks = c.reading.marksIn(file) }

// SetTrim says whether the spaces around the next cells' text are dropped.
func (c *Converter) SetTrim(trim bool) { c.reading.Trim = trim }

// Convert returns a cell that is valid until the next call.
func (c *Converter) Convert(cell grid.Cell) grid.Cell {
	if !c.spelled {
		return c.convertText(cell)
	}
	text := bytes.TrimSpace(cell.Text)
	if len(text) == 0 || c.reading.listed(text) {
		return grid.Cell{}
	}
	var fits, changed bool
	switch t := c.reading.Type; {
	case t.IsNumber():
		fits, changed = c.convertNumber(text, cell.Kind)
	case t.Is(model.Boolean):
		value := oneOf(text, trueWords)
		c.out = strconv.AppendBool(c.out[:0], value)
		fits = value || oneOf(text, falseWords)
	case t.Is(model.Time):
		c.moment = moment{}
		fits = c.moment.parseClock(text) && !c.moment.zoned
		c.out = c.moment.appendClock(c.out[:0])
		changed = c.moment.tooFine()
	default:
		fits, changed = c.convertDate(text)
	}
	if !fits || changed {
		c.Lost.Add(text)
	}
	if !fits {
		return grid.Cell{}
	}
	return grid.Cell{Text: c.out, Kind: grid.Native}
}

var (
	trueWords  = []string{"true", "t", "yes", "y", "on", "1"}
	falseWords = []string{"false", "f", "no", "n", "off", "0"}
)

func (c *Converter) convertText(cell grid.Cell) grid.Cell {
	text := cell.Text
	if len(text) > 0 {
		text = c.reading.trimmed(text)
	}
	if len(text) == 0 && (cell.Kind == grid.Bare || len(cell.Text) > 0) || c.reading.listed(text) {
		return grid.Cell{}
	}
	return grid.Cell{Text: text, Kind: grid.String}
}

// convertNumber counts the leading zero of a whole number as a change, since it marks a code that the number no longer spells.
func (c *Converter) convertNumber(text []byte, kind grid.Kind) (fits, changed bool) {
	n, t, m := &c.number, c.reading.Type, c.marks
	if kind == grid.Native {
		m = pointMarks
	} else if m.decimal == 0 {
		// The marks are in doubt, so only numbers that have none can be read.
		m = marks{decimal: '.', thousands: "\u00a0"}
	}
	if !c.reading.parseNumber(n, text, m) {
		c.out = append(c.out[:0], text...)
		return t.Is(model.Float) && isInfinity(text), false
	}
	if t.Is(model.Float) {
		const exactDigits = 15
		c.out = n.appendFloat(c.out[:0])
		if len(n.whole) <= exactDigits {
			return true, n.zeroLed() || n.outgrowsFloat()
		}
		value, err := strconv.ParseFloat(string(c.out), 64)
		whole := n.decimal == 0 && n.exponent == nil && t == c.reading.Saved
		printed := bytes.TrimLeft(strconv.AppendFloat(nil, value, 'f', -1, 64), "-")
		return err == nil, n.zeroLed() || n.outgrowsFloat() || whole && !bytes.Equal(n.whole, printed)
	}
	_, scale := t.Digits()
	if n.standard(scale) {
		c.out = append(c.out[:0], text...)
		return fitsWhole(bytes.TrimPrefix(n.whole, []byte("0")), n.negative, t), false
	}
	out, whole, rounded := n.appendExact(c.out[:0], scale)
	c.out = out
	return fitsWhole(whole, n.negative, t), rounded || n.zeroLed() && n.decimal == 0
}

func (c *Converter) convertDate(text []byte) (fits, changed bool) {
	m, t, format := &c.moment, c.reading.Type, c.reading.format
	if (format == nil || !c.reading.parseDate(m, text, format)) && !m.parseISO(text) || m.zoned && !t.Is(model.Timestamptz) {
		return false, false
	}
	c.out = m.appendDate(c.out[:0])
	if t.Is(model.Date) {
		return true, !m.midnight()
	}
	c.out = m.appendClock(append(c.out, ' '))
	return true, m.tooFine()
}
