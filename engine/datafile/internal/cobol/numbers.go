package cobol

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
	"strings"
	"unicode"

	"weft/engine/datafile/internal/grid"
	"weft/model/copybook"
)

// number reads the digits of a field.
type number struct{ grid.Decimal }

// appendTo writes the standard spelling. keepsZeros leaves those that lead a whole number.
func (n *number) appendTo(out []byte, keepsZeros bool) []byte {
	if keepsZeros && n.Scale == 0 && !n.Negative {
		return append(out, n.Digits...)
	}
	return n.AppendTo(out)
}

// appendDigits adds a whole number that has neither a sign nor spaces.
func appendDigits(out, raw []byte, zero byte) (spelled []byte, ok bool) {
	for len(raw) > 1 && raw[0] == zero {
		raw = raw[1:]
	}
	for _, b := range raw {
		if b-zero > 9 {
			return out, false
		}
		out = append(out, '0'+b-zero)
	}
	return out, true
}

func (n *number) readZoned(raw []byte, f *field, c *charset) bool {
	signAt := len(raw) - 1
	if f.Signed && f.Sign.Leading {
		signAt = 0
	}
	if f.Signed && f.Sign.Separate {
		sign := c.ascii[raw[signAt]]
		if sign != '+' && sign != '-' && sign != ' ' {
			return false
		}
		n.Negative = sign == '-'
		if signAt == 0 {
			raw = raw[1:]
		} else {
			raw = raw[:signAt]
		}
		signAt = -1
	}
	digits := n.Digits
	for i, b := range raw {
		switch digit := b - c.zero; {
		case digit <= 9:
			digits = append(digits, '0'+digit)
		case i == signAt && f.Signed && c.punched[b] != 0:
			n.Negative = c.punched[b]&minus != 0
			digits = append(digits, c.punched[b]&^minus)
		case b != c.space || len(digits) > 0:
			return false
		}
	}
	n.Digits = digits
	return len(digits) > 0
}

func (n *number) readPacked(raw []byte, f *field) bool {
	digits, last := n.Digits, len(raw)-1
	for _, b := range raw[:last] {
		if b >= 0xa0 || b&0xf > 9 {
			return false
		}
		digits = append(digits, '0'+b>>4, '0'+b&0xf)
	}
	sign := raw[last] & 0xf
	n.Digits = append(digits, '0'+raw[last]>>4)
	n.Negative = sign == 0xd || sign == 0xb
	// An even number of digits leaves the first half of a byte unused.
	overflows := f.Digits%2 == 0 && raw[0]>>4 != 0
	return raw[last] < 0xa0 && sign > 9 && !overflows && (f.Signed || !n.Negative)
}

func bitsOf(raw []byte, order binary.ByteOrder) uint64 {
	switch len(raw) {
	case 2:
		return uint64(order.Uint16(raw))
	case 4:
		return uint64(order.Uint32(raw))
	}
	return order.Uint64(raw)
}

func (n *number) readBinary(raw []byte, f *field, native binary.ByteOrder) {
	var order binary.ByteOrder = binary.BigEndian
	if f.Usage == copybook.NativeWhole {
		order = native
	}
	size, unused := bitsOf(raw, order), 64-8*len(raw)
	if signed := int64(size<<unused) >> unused; f.Signed && signed < 0 {
		n.Negative = true
		size = -uint64(signed)
	}
	n.Digits = strconv.AppendUint(n.Digits, size, 10)
}

// readEdited takes a number as it was printed, wherever it stands in its field.
func (n *number) readEdited(text []byte, f *field) bool {
	hasSign, isOver := false, false
	if len(text) > 2 && (bytes.HasSuffix(text, []byte("CR")) || bytes.HasSuffix(text, []byte("DB"))) {
		text = text[:len(text)-2]
		n.Negative, hasSign = true, true
	}
	pointAt := -1
	for _, r := range string(text) {
		switch {
		case r >= '0' && r <= '9' && !isOver:
			n.Digits = append(n.Digits, byte(r))
		case r == rune(f.Point) && pointAt < 0:
			pointAt = len(n.Digits)
		case (r == '+' || r == '-') && !hasSign:
			n.Negative, hasSign = r == '-', true
			isOver = len(n.Digits) > 0
		case r == ' ' || r == '*' || unicode.Is(unicode.Sc, r):
			isOver = isOver || len(n.Digits) > 0 && (r != ' ' || !strings.Contains(strings.TrimSuffix(f.Picture, "DB"), "B"))
		case r != ',' && r != '.' || pointAt >= 0 || !strings.ContainsRune(f.Picture, r):
			return false
		}
	}
	if pointAt >= 0 {
		n.Scale = len(n.Digits) - pointAt
	}
	if len(n.Digits) == 0 {
		// Asterisks stand for zeros.
		n.Digits = append(n.Digits, '0')
		return bytes.ContainsRune(text, '*') && strings.Contains(f.Picture, "*")
	}
	return pointAt >= 0 || f.Point == 0 || f.Scale == 0
}

// appendScientific takes an edited number that has an exponent.
func appendScientific(out, text []byte) (spelled []byte, ok bool) {
	value, err := strconv.ParseFloat(strings.ReplaceAll(string(text), " ", ""), 64)
	return appendFloat(out, value, 64), err == nil && isFinite(value)
}

// appendStoredFloat gives a short float the fewest digits that mean it, so that 0.1 stays 0.1.
func appendStoredFloat(out, raw []byte, order binary.ByteOrder, isHex bool) (spelled []byte, ok bool) {
	bits, size := bitsOf(raw, order), 8*len(raw)
	var value float64
	switch {
	case isHex && size == 32:
		value = shortestHex(bits)
		size = 64
	case isHex:
		value = hexFloat(bits)
	case size == 32:
		value = float64(math.Float32frombits(uint32(bits)))
	default:
		value = math.Float64frombits(bits)
	}
	return appendFloat(out, value, size), isFinite(value)
}

func appendFloat(out []byte, value float64, size int) []byte {
	if value == 0 {
		return append(out, '0')
	}
	return strconv.AppendFloat(out, value, 'e', -1, size)
}

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// hexFloat reads IBM's long form: a sign, a power of 16 in excess of 64, and a fraction of 56 bits.
func hexFloat(bits uint64) float64 {
	value := math.Ldexp(float64(bits&(1<<56-1)), 4*(int(bits>>56&0x7f)-64)-56)
	if bits>>63 != 0 {
		return -value
	}
	return value
}

// shortestHex returns the shortest decimal that rounds to a float of IBM's short form.
func shortestHex(bits uint64) float64 {
	exact := hexFloat(bits << 32)
	halfStep := math.Ldexp(1, 4*(int(bits>>24&0x7f)-64)-25)
	var room [32]byte
	for places := range 9 {
		near, _ := strconv.ParseFloat(string(strconv.AppendFloat(room[:0], exact, 'e', places, 64)), 64)
		if math.Abs(near-exact) < halfStep {
			return near
		}
	}
	return exact
}
