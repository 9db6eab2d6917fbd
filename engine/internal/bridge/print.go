package bridge

import (
	"bytes"
	"database/sql/driver"
	"encoding/hex"
	"encoding/json"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"unicode/utf8"
	"unsafe"

	"weft/model"
)

// printer appends a driver's value, which is not NULL, as a CSV field of one type.
// Where that is not exact, it has appended the rounded value or nothing.
type printer func(out []byte, value driver.Value) (_ []byte, exact bool)

var (
	uuidText     = regexp.MustCompile(`^[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)
	intervalText = regexp.MustCompile(`^(?:[+-]?[0-9]+ (?:year|mon|day)s? ?)*(?:[+-]?[0-9]+:[0-9]{2}:[0-9]{2}(?:\.[0-9]{1,6})?)?$`)
)

func printerOf(t model.Type) printer {
	switch {
	case t.Array, t.Is(model.JSON):
		return textPrinter(func(text []byte) bool { return utf8.Valid(text) && json.Valid(text) })
	case t.Is(model.UUID):
		return textPrinter(uuidText.Match)
	case t.Is(model.Interval):
		return textPrinter(func(text []byte) bool { return len(text) > 0 && intervalText.Match(text) })
	case t.Is(model.Boolean):
		return printBoolean
	case t.Is(model.Smallint):
		return integerPrinter(math.MaxInt16)
	case t.Is(model.Integer):
		return integerPrinter(math.MaxInt32)
	case t.Is(model.Bigint):
		return integerPrinter(math.MaxInt64)
	case t.Is(model.Numeric):
		return decimalOf(t).print
	case t.Is(model.Float):
		return printFloat
	case t.Is(model.Date):
		return printDate
	case t.Is(model.Time):
		return printTime
	case t.Is(model.Timestamp):
		return printTimestamp
	case t.Is(model.Timestamptz):
		return printTimestamptz
	case t.Is(model.Binary):
		return printBinary
	}
	return textPrinter(utf8.Valid)
}

// Holds reports whether a type has a value, exact or rounded, for one of a driver's.
func Holds(t model.Type, value driver.Value) bool {
	printed, _ := printerOf(t)(nil, value)
	return len(printed) > 0
}

// bytesOf returns the bytes, which must not be changed, of a text or blob. It is false for a number.
func bytesOf(value driver.Value) ([]byte, bool) {
	switch value := value.(type) {
	case []byte:
		return value, true
	case string:
		return unsafe.Slice(unsafe.StringData(value), len(value)), true
	}
	return nil, false
}

// spell returns a value's text.
func spell(value driver.Value) []byte {
	switch value := value.(type) {
	case int64:
		return strconv.AppendInt(nil, value, 10)
	case uint64:
		return strconv.AppendUint(nil, value, 10)
	case float32:
		return appendFloat(nil, float64(value), 32)
	case float64:
		return appendFloat(nil, value, 64)
	}
	text, _ := bytesOf(value)
	return text
}

// needsQuotes marks the bytes that a bare field cannot have. A backslash could start COPY's end mark.
var needsQuotes = [256]bool{',': true, '"': true, '\n': true, '\r': true, '\\': true}

func textPrinter(isValid func([]byte) bool) printer {
	return func(out []byte, value driver.Value) ([]byte, bool) {
		text := spell(value)
		if !isValid(text) {
			return out, false
		}
		quotes := len(text) == 0
		for _, c := range text {
			quotes = quotes || needsQuotes[c]
		}
		if !quotes {
			return append(out, text...), true
		}
		out = append(out, '"')
		for piece := range bytes.SplitAfterSeq(text, []byte{'"'}) {
			out = append(append(out, piece...), '"')
		}
		return out, true
	}
}

func printBinary(out []byte, value driver.Value) ([]byte, bool) {
	data, isBytes := bytesOf(value)
	if !isBytes {
		return out, false
	}
	return hex.AppendEncode(append(out, `\x`...), data), true
}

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

func integerPrinter(largest int64) printer {
	return func(out []byte, value driver.Value) ([]byte, bool) {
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
	return d.printDigits(out, spell(value))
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
