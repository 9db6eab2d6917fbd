package bridge

import (
	"bytes"
	"database/sql/driver"
	"math"
	"math/big"
	"strconv"

	"weft/model"
)

// largestWholeFloat is the last of the whole numbers that a float holds without gaps.
const largestWholeFloat = 1 << 53

func integerOf(value driver.Value) (int64, bool) {
	switch value := value.(type) {
	case int64:
		return value, true
	case float64:
		return int64(value), value == math.Trunc(value) && math.Abs(value) <= largestWholeFloat
	}
	number, err := strconv.ParseInt(string(spell(value)), 10, 64)
	return number, err == nil
}

func isPlainWhole(text []byte) bool {
	return (len(text) == 1 || len(text) > 1 && text[0] != '0') && allDigits(text)
}

func integerPrinter(largest int64) printer {
	digits := len(strconv.FormatInt(largest, 10))
	return func(out []byte, value driver.Value) ([]byte, bool) {
		if text, isSpelled := value.(*Spelled); isSpelled && len(*text) < digits && isPlainWhole(*text) {
			return append(out, *text...), true
		}
		number, whole := integerOf(value)
		if !whole || number > largest || number < -largest-1 {
			return out, false
		}
		return strconv.AppendInt(out, number, 10), true
	}
}

func printBoolean(out []byte, value driver.Value) ([]byte, bool) {
	if number, isInteger := value.(int64); isInteger && number>>1 == 0 {
		return strconv.AppendBool(out, number == 1), true
	}
	truth, err := strconv.ParseBool(string(spell(value)))
	if err != nil {
		return out, false
	}
	return strconv.AppendBool(out, truth), true
}

func printFloat(out []byte, value driver.Value) ([]byte, bool) {
	switch value := value.(type) {
	case *Spelled:
		if number, err := strconv.ParseFloat(string(*value), 64); err == nil {
			return appendFloat(out, number, 64), true
		}
	case float64:
		return appendFloat(out, value, 64), true
	case float32:
		// By its own shortest digits, 0.1 stays 0.1 and does not become 0.10000000149.
		return appendFloat(out, float64(value), 32), true
	case int64:
		return appendFloat(out, float64(value), 64), -largestWholeFloat <= value && value <= largestWholeFloat
	}
	return out, false
}

func appendFloat(out []byte, value float64, bits int) []byte {
	switch size := math.Abs(value); {
	case size == 0:
		return append(out, '0')
	case math.IsInf(value, 1):
		return append(out, "Infinity"...)
	case math.IsInf(value, -1):
		return append(out, "-Infinity"...)
	case size >= 1e-4 && size < 1e15:
		return strconv.AppendFloat(out, value, 'f', -1, bits)
	}
	return strconv.AppendFloat(out, value, 'e', -1, bits)
}

// decimal is the most digits of an exact number before and after its point. A bare one prints any number of them.
type decimal struct {
	whole, scale int
	bare         bool
}

func decimalOf(t model.Type) decimal {
	precision, scale := t.Digits()
	return decimal{whole: precision - scale, scale: scale, bare: t.Precision == 0}
}

func (d decimal) print(out []byte, value driver.Value) ([]byte, bool) {
	if number, isFloat := value.(float64); isFloat {
		return d.printDigits(out, d.digitsOf(number))
	}
	text := spell(value)
	if point := len(text) - d.scale - 1; !d.bare && d.scale > 0 && point > 0 && point <= d.whole && text[point] == '.' {
		if isPlainWhole(text[:point]) && allDigits(text[point+1:]) {
			return append(out, text...), true
		}
	}
	return d.printDigits(out, text)
}

// digitsOf leaves out what lies past a float's 15th digit, which is noise, where the number then has few enough places.
func (d decimal) digitsOf(number float64) []byte {
	digits := strconv.AppendFloat(nil, number, 'f', -1, 64)
	if _, places, _ := bytes.Cut(digits, []byte{'.'}); len(places) <= d.scale || math.Abs(number) >= 1e12 {
		return digits
	}
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
	shorter := strconv.AppendFloat(nil, number, 'f', -1, 64)
	if _, places, _ := bytes.Cut(shorter, []byte{'.'}); len(places) <= d.scale {
		return shorter
	}
	return digits
}

func (d decimal) printDigits(out, text []byte) ([]byte, bool) {
	digits, negative := bytes.CutPrefix(text, []byte{'-'})
	whole, places, _ := bytes.Cut(digits, []byte{'.'})
	if len(whole) == 0 || !allDigits(whole) || !allDigits(places) {
		return out, false
	}
	whole = bytes.TrimLeft(whole, "0")
	places = bytes.TrimRight(places, "0")
	switch {
	case d.bare:
	case len(whole) > d.whole:
		return out, false
	case len(places) > d.scale:
		number, _ := new(big.Rat).SetString(string(text))
		out, _ = d.printDigits(out, []byte(number.FloatString(d.scale)))
		return out, false
	}
	if negative && len(whole)+len(places) > 0 {
		out = append(out, '-')
	}
	if len(whole) == 0 {
		out = append(out, '0')
	}
	out = append(out, whole...)
	scale := d.scale
	if d.bare {
		scale = len(places)
	}
	if scale > 0 {
		out = append(append(out, '.'), places...)
	}
	for range scale - len(places) {
		out = append(out, '0')
	}
	return out, true
}

func allDigits(text []byte) bool {
	for _, c := range text {
		if c-'0' > 9 {
			return false
		}
	}
	return true
}
