package bridge

import (
	"database/sql/driver"
	"encoding/hex"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"unicode/utf8"
	"unsafe"

	"weft/engine/feed"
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
		return textPrinter(json.Valid)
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
	return textPrinter(nil)
}

// Holds reports whether a type has a value, exact or rounded, for one of a driver's.
func Holds(t model.Type, value driver.Value) bool {
	printed, _ := printerOf(t)(nil, value)
	return len(printed) > 0
}

// Spelled is a value of any type as its database writes it. A driver's value may point to one.
type Spelled []byte

// bytesOf returns the bytes, which must not be changed, of a text or blob. It is false for a number.
func bytesOf(value driver.Value) ([]byte, bool) {
	switch value := value.(type) {
	case *Spelled:
		return *value, true
	case []byte:
		return value, true
	case string:
		return unsafe.Slice(unsafe.StringData(value), len(value)), true
	}
	return nil, false
}

// spell returns a value's text.
func spell(value driver.Value) []byte {
	if text, isSpelled := value.(*Spelled); isSpelled {
		return *text
	}
	return spellOther(value)
}

func spellOther(value driver.Value) []byte {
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

// The kinds of byte that make a text more than a copy. A backslash could start COPY's end mark.
const (
	needsQuotes = 1 << iota
	notASCII
)

var byteKinds = func() (kinds [256]uint8) {
	for _, c := range ",\"\n\r\\" {
		kinds[c] = needsQuotes
	}
	for c := utf8.RuneSelf; c < len(kinds); c++ {
		kinds[c] = notASCII
	}
	return kinds
}()

// textPrinter prints UTF-8 that passes a test, if there is one.
func textPrinter(isValid func([]byte) bool) printer {
	return func(out []byte, value driver.Value) ([]byte, bool) {
		text := spell(value)
		var kinds uint8
		for _, c := range text {
			kinds |= byteKinds[c]
		}
		if kinds&notASCII != 0 && !utf8.Valid(text) || isValid != nil && !isValid(text) {
			return out, false
		}
		if kinds&needsQuotes == 0 && len(text) > 0 {
			return append(out, text...), true
		}
		return feed.AppendQuoted(out, text), true
	}
}

func printBinary(out []byte, value driver.Value) ([]byte, bool) {
	data, isBytes := bytesOf(value)
	if !isBytes {
		return out, false
	}
	return hex.AppendEncode(append(out, `\x`...), data), true
}
