package postgres

import (
	"bytes"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// Before version 12 a server gives either too few digits of a float, or too many: 0.100000000000000006.
// This file turns the latter into what the dialect's Print gives on later versions.

func spellFloats(values [][]byte, fields []pgconn.FieldDescription) {
	for i, value := range values {
		if value == nil {
			continue
		}
		if string(value) == "-0" && (fields[i].DataTypeOID == pgtype.Float4OID || fields[i].DataTypeOID == pgtype.Float8OID) {
			value = value[1:]
		}
		switch fields[i].DataTypeOID {
		case pgtype.Float4OID:
			values[i] = spellFloat(value, 32)
		case pgtype.Float8OID:
			values[i] = spellFloat(value, 64)
		case pgtype.Float4ArrayOID:
			values[i] = floatsAsJSON(value, 32)
		case pgtype.Float8ArrayOID:
			values[i] = floatsAsJSON(value, 64)
		}
	}
}

var arrayPart = regexp.MustCompile(`[{}]|[^{},]+`)

func floatsAsJSON(array []byte, bits int) []byte {
	// An array that does not start at 1 has its bounds in front.
	return arrayPart.ReplaceAllFunc(array[bytes.IndexByte(array, '{'):], func(part []byte) []byte {
		switch text := string(part); text {
		case "{":
			return []byte("[")
		case "}":
			return []byte("]")
		case "NULL":
			return []byte("null")
		case "NaN", "Infinity", "-Infinity":
			return []byte(strconv.Quote(text))
		}
		return spellFloat(part, bits)
	})
}

func spellFloat(text []byte, bits int) []byte {
	value, err := strconv.ParseFloat(string(text), bits)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return text
	}
	if bits == 32 {
		// Through text, 0.1 stays 0.1.
		value, _ = strconv.ParseFloat(fewestDigits(value, bits), 64)
	}
	if size := math.Abs(value); size == 0 || 1e-4 <= size && size < 1e15 {
		return strconv.AppendFloat(nil, value, 'f', -1, 64)
	}
	return []byte(fewestDigits(value, 64))
}

// fewestDigits is Go's shortest spelling, except that PostgreSQL rounds a last digit's tie to even,
// and never takes a number that lies halfway between two floats.
func fewestDigits(value float64, bits int) string {
	text := strconv.FormatFloat(value, 'e', -1, bits)
	places := max(0, strings.IndexByte(strings.TrimPrefix(text, "-"), 'e')-2)
	even := strconv.FormatFloat(value, 'e', places, bits)
	if parsed, _ := strconv.ParseFloat(even, bits); parsed == value {
		text = even
	}
	// Only among whole numbers is a halfway point that short.
	if size := math.Abs(value); size < 1<<24 || bits == 64 && size < 1<<53 {
		return text
	}
	for !isNearest(text, value, bits) {
		places++
		text = strconv.FormatFloat(value, 'e', places, bits)
	}
	return text
}

// isNearest reports whether a whole number is nearer to a value than to any other float.
func isNearest(text string, value float64, bits int) bool {
	number, _ := new(big.Rat).SetString(text)
	for _, nudge := range []*big.Rat{big.NewRat(-1, 4), big.NewRat(1, 4)} {
		nudged := nudge.Add(nudge, number)
		wide, _ := nudged.Float64()
		narrow, _ := nudged.Float32()
		if bits == 64 && wide != value || bits == 32 && float64(narrow) != value {
			return false
		}
	}
	return true
}
