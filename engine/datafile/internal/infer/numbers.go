package infer

import (
	"bytes"
	"slices"

	"weft/model"
)

// fileNumbers sums up a column's numbers in one file. neutral ones read alike under either decimal mark.
// twoWay counts those that read under both, but differently; they are among point and among comma.
type fileNumbers struct {
	neutral, point, comma      numbers
	twoWay                     int64
	twoWayAt, pointAt, commaAt Sighting
}

func (f *fileNumbers) count() int64 {
	return f.neutral.count + f.point.count + f.comma.count - f.twoWay
}

func (f *fileNumbers) pointOnly() int64 { return f.point.count - f.twoWay }

func (f *fileNumbers) commaOnly() int64 { return f.comma.count - f.twoWay }

// under returns the numbers that can be read with a decimal mark, which may be 0.
func (f *fileNumbers) under(decimal byte) numbers {
	switch decimal {
	case '.':
		return f.neutral.with(f.point)
	case ',':
		return f.neutral.with(f.comma)
	}
	return f.neutral
}

// numbers sums up the numbers of a column.
type numbers struct {
	count int64
	// largest holds the digits before the point of the largest magnitude.
	largest []byte
	scale   int
	// floating is true after an exponent or an infinity, and respelled after any that is not plain.
	floating, respelled bool
	// long is true after one with more digits than a float keeps.
	long bool
	// codes is true after one that surely names something. codeLike ones, such as 1E3 and +44, do unless another is measured.
	codes, codeLike, measured bool
	// pointCurrency is true after the sign of a currency whose countries do not write a decimal comma.
	pointCurrency bool
	thousands     string
}

// addTyped takes in a number that its file holds as one.
func (s *numbers) addTyped(n *number, times int64) {
	s.add(n, times)
	s.measured = true
}

func (s *numbers) add(n *number, times int64) {
	s.count += times
	s.widen(n.whole, len(n.fraction))
	s.long = s.long || len(n.whole)+len(n.fraction) > FloatDigits && len(n.significant()) > FloatDigits
	signedExponent := n.exponent != nil && !isDigit(n.exponent[0])
	s.codeLike = s.codeLike || n.plus || n.exponent != nil
	s.measured = s.measured || n.decimal != 0 || n.negative || signedExponent || n.currency != nil || n.percent
	s.floating = s.floating || n.exponent != nil
	s.codes = s.codes || n.isCode()
	if !n.plain() {
		s.respelled = true
		s.pointCurrency = s.pointCurrency || slices.Contains([]string{"$", "US$", "£", "¥", "₹"}, string(n.currency))
		s.thousands = max(s.thousands, n.thousands)
	}
}

func (s *numbers) widen(whole []byte, scale int) {
	if len(whole) > len(s.largest) || len(whole) == len(s.largest) && string(whole) > string(s.largest) {
		s.largest = append(s.largest[:0], whole...)
	}
	s.scale = max(s.scale, scale)
}

func (s numbers) with(other numbers) numbers {
	s.count += other.count
	s.largest = bytes.Clone(s.largest)
	s.widen(other.largest, other.scale)
	s.floating = s.floating || other.floating
	s.respelled = s.respelled || other.respelled
	s.long = s.long || other.long
	s.codeLike = s.codeLike || other.codeLike
	s.measured = s.measured || other.measured
	s.codes = s.codes || other.codes
	s.thousands = max(s.thousands, other.thousands)
	return s
}

// areCodes reports whether the digits name things, and do not count them.
func (s numbers) areCodes() bool { return s.codes || s.codeLike && !s.measured }

// inferType returns text for whole numbers that no exact type holds, since a float would change them.
func (s numbers) inferType() model.Type {
	const usualPrecision, roomToGrow, floatRange = 18, 3, 300
	digits := len(s.largest) + s.scale
	switch {
	case s.areCodes(), len(s.largest) > floatRange, s.scale == 0 && !s.floating && digits > model.MaxPrecision:
		return model.Of(model.Text)
	case s.floating || s.scale > model.BareScale && !s.long || digits > model.MaxPrecision:
		return model.Of(model.Float)
	case s.scale == 0 && fitsWhole(s.largest, false, model.Of(model.Bigint)):
		return model.Of(model.Bigint)
	case digits+roomToGrow <= usualPrecision:
		return model.Decimal(usualPrecision, s.scale)
	}
	return model.Decimal(model.MaxPrecision, s.scale)
}

// castPlainly reports whether an engine's own cast gives every one of them unchanged.
func (s numbers) castPlainly(t model.Type) bool {
	const exactDigits = 15
	if s.respelled || s.codes {
		return false
	}
	if t.Is(model.Float) {
		return len(s.largest) <= exactDigits && !s.long
	}
	_, scale := t.Digits()
	return !s.floating && s.scale <= scale && fitsWhole(bytes.TrimLeft(s.largest, "0"), false, t)
}
