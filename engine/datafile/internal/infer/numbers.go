package infer

import (
	"bytes"

	"weft/model"
)

// numbers sums up the numbers of a column.
type numbers struct {
	count int64
	// largest holds the digits before the point of the largest magnitude.
	largest []byte
	scale   int
	// floating is true after an exponent or an infinity, and respelled after any that is not plain.
	floating, respelled bool
	decimal             bool
	codes               bool
	thousands           string
}

func (s *numbers) add(n *number) {
	s.count++
	s.widen(n.whole, len(n.fraction))
	s.decimal = s.decimal || n.decimal != 0
	s.floating = s.floating || n.exponent != nil
	s.codes = s.codes || n.isCode()
	if !n.plain() {
		s.respelled = true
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
	s.decimal = s.decimal || other.decimal
	s.codes = s.codes || other.codes
	s.thousands = max(s.thousands, other.thousands)
	return s
}

// inferType returns text for whole numbers that no exact type holds, since a float would change them.
func (s numbers) inferType() model.Type {
	const usualPrecision, roomToGrow, floatDigits = 18, 3, 300
	digits := len(s.largest) + s.scale
	switch {
	case s.codes, len(s.largest) > floatDigits, s.scale == 0 && !s.floating && digits > model.MaxPrecision:
		return model.Of(model.Text)
	case s.floating || s.scale > model.BareScale || digits > model.MaxPrecision:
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
	const floatDigits = 15
	if s.respelled || s.codes {
		return false
	}
	if t.Is(model.Float) {
		return len(s.largest) <= floatDigits
	}
	_, scale := t.Digits()
	return !s.floating && s.scale <= scale && fitsWhole(bytes.TrimLeft(s.largest, "0"), false, t)
}
