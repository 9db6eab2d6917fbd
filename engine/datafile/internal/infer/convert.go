package infer

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"

	"weft/engine/datafile/internal/grid"
	"weft/engine/feed"
	"weft/model"
)

// converter gives a column's cells their type, and counts those that it loses.
type converter struct {
	reading Reading
	// stored is the type of the vector.
	stored model.Type
	// marks are those of the file in hand.
	marks  marks
	vector feed.Vector
	lost   Tally
	// out holds a number in its standard spelling.
	out    []byte
	number number
	moment moment
}

// StoredType is the type in which a column of a type reaches the engine, which converts those that are not Spelled.
func StoredType(t model.Type) model.Type {
	if Spelled(t) {
		return t
	}
	return model.Of(model.Text)
}

// convert adds any cell to the vector.
func (c *converter) convert(cell grid.Cell) {
	if c.stored.Kind == model.Text {
		c.convertText(cell)
		return
	}
	text := bytes.TrimSpace(cell.Text)
	if len(text) == 0 || c.reading.listed(text) {
		c.vector.AddNull(c.stored)
		return
	}
	var fits, changed bool
	switch t := c.stored; {
	case t.IsNumber():
		fits, changed = c.convertNumber(text, cell.Kind)
		if fits {
			c.addNumber()
		}
	case t.Is(model.Boolean):
		fits = c.convertBoolean(text)
	case t.Is(model.Time):
		c.moment = moment{}
		fits = c.moment.parseClock(text) && !c.moment.zoned
		changed = c.moment.tooFine()
		if fits {
			c.add(c.moment.microseconds())
		}
	default:
		format := c.reading.format
		if format != nil && c.reading.parseDate(&c.moment, text, format) || c.moment.parseISO(text) {
			fits, changed = c.addMoment(&c.moment)
		}
	}
	if !fits || changed {
		c.lost.Add(text, 1)
	}
	if !fits {
		c.vector.AddNull(c.stored)
	}
}

func (c *converter) add(number int64) { c.vector.Numbers = append(c.vector.Numbers, number) }

func (c *converter) convertBoolean(text []byte) (fits bool) {
	switch {
	case oneOf(text, trueWords):
		c.add(1)
	case oneOf(text, falseWords):
		c.add(0)
	default:
		return false
	}
	return true
}

var (
	trueWords  = []string{"true", "t", "yes", "y", "on", "1"}
	falseWords = []string{"false", "f", "no", "n", "off", "0"}
)

func (c *converter) convertText(cell grid.Cell) {
	text := cell.Text
	if len(text) > 0 {
		text = c.reading.trimmed(text)
	}
	if len(text) == 0 && (cell.Kind == grid.Bare || len(cell.Text) > 0) || c.reading.listed(text) {
		c.vector.AddNull(c.stored)
		return
	}
	c.vector.AddText(text)
}

// convertNumber counts the leading zero of a whole number as a change, since it marks a code that the number no longer spells.
func (c *converter) convertNumber(text []byte, kind grid.Kind) (fits, changed bool) {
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
	losesZeros := n.zeroLed() && !c.reading.ZeroPadded
	if t.Is(model.Float) {
		const exactDigits = 15
		c.out = n.appendFloat(c.out[:0])
		if len(n.whole) <= exactDigits {
			return true, losesZeros || n.outgrowsFloat()
		}
		value, err := strconv.ParseFloat(string(c.out), 64)
		whole := n.decimal == 0 && n.exponent == nil && t == c.reading.Saved
		printed := bytes.TrimLeft(strconv.AppendFloat(nil, value, 'f', -1, 64), "-")
		return err == nil, losesZeros || n.outgrowsFloat() || whole && !bytes.Equal(bytes.TrimLeft(n.whole, "0"), bytes.TrimLeft(printed, "0"))
	}
	_, scale := t.Digits()
	if n.standard(scale) {
		c.out = append(c.out[:0], text...)
		return fitsWhole(bytes.TrimPrefix(n.whole, []byte("0")), n.negative, t), false
	}
	out, whole, rounded := n.appendExact(c.out[:0], scale)
	c.out = out
	return fitsWhole(whole, n.negative, t), rounded || losesZeros && n.decimal == 0
}

// addNumber adds the number that convertNumber has spelled.
func (c *converter) addNumber() {
	if c.stored.Kind == model.Float {
		value, _ := strconv.ParseFloat(string(c.out), 64)
		c.add(int64(math.Float64bits(value)))
		return
	}
	digits, negative := bytes.CutPrefix(c.out, []byte("-"))
	whole, fraction, _ := bytes.Cut(digits, []byte("."))
	_, scale := c.stored.Digits()
	var high, low uint64
	for i := range len(whole) + scale {
		digit := byte('0')
		if i < len(whole) {
			digit = whole[i]
		} else if i-len(whole) < len(fraction) {
			digit = fraction[i-len(whole)]
		}
		over, tens := bits.Mul64(low, 10)
		sum, carry := bits.Add64(tens, uint64(digit-'0'), 0)
		high, low = high*10+over+carry, sum
	}
	if negative {
		negated, borrow := bits.Sub64(0, low, 0)
		high, low = -high-borrow, negated
	}
	c.add(int64(low))
	if feed.IsWide(c.stored) {
		c.vector.High = append(c.vector.High, int64(high))
	}
}

// addMoment adds a date or a timestamp, unless it does not fit.
func (c *converter) addMoment(m *moment) (fits, changed bool) {
	const dayMicroseconds = 24 * 60 * 60 * 1_000_000
	switch {
	case m.zoned && c.stored.Kind != model.Timestamptz:
		return false, false
	case c.stored.Kind == model.Date:
		c.add(m.days())
		return true, m.timed && !m.midnight()
	}
	c.add(m.days()*dayMicroseconds + m.microseconds())
	return true, m.tooFine()
}
