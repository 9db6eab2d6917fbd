package infer

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"weft/model"
)

// marks is a way to punctuate numbers. With no thousands mark given, any usual one is accepted.
type marks struct {
	decimal   byte
	thousands string
}

var (
	pointMarks = marks{decimal: '.'}
	commaMarks = marks{decimal: ','}
)

// number is a parsed number. Its slices point into the text unless it was grouped.
type number struct {
	negative, plus  bool
	whole, fraction []byte
	exponent        []byte
	// thousands is the mark that grouped the digits, and decimal the one that stood before the fraction.
	thousands string
	decimal   byte
	// typeset is true for the minus sign of typography, and for full-width digits.
	typeset bool
	adornment
}

func isDigit(b byte) bool { return b-'0' < 10 }

func countDigits(text []byte) int {
	count := 0
	for count < len(text) && isDigit(text[count]) {
		count++
	}
	return count
}

// parse reads all of text, which is not empty, into n.
func (n *number) parse(text []byte, m marks) bool {
	return n.parseBare(text, m) || n.parseAdorned(text, m)
}

// parseBare reads a sign, digits with their marks, and an exponent.
func (n *number) parseBare(text []byte, m marks) bool {
	*n = number{}
	switch text[0] {
	case '-', '+':
		n.negative = text[0] == '-'
		n.plus = text[0] == '+'
		text = text[1:]
	case "−"[0]:
		text, n.typeset = bytes.CutPrefix(text, []byte("−"))
		if !n.typeset {
			text, n.typeset = bytes.CutPrefix(text, []byte("–"))
		}
		n.negative = n.typeset
	}
	digits := countDigits(text)
	n.whole, text = text[:digits], text[digits:]
	if len(text) > 3 && text[0] != m.decimal && digits > 0 && digits <= 3 && n.whole[0] != '0' {
		text = n.parseGroups(text, m)
	}
	if len(text) > 0 && text[0] == m.decimal {
		digits = countDigits(text[1:])
		n.decimal = m.decimal
		n.fraction = text[1 : 1+digits]
		text = text[1+digits:]
	}
	if len(n.whole)+len(n.fraction) == 0 {
		return false
	}
	return len(text) == 0 || n.parseExponent(text)
}

var thousandsMarks = []string{",", ".", " ", "\u00a0", "\u202f", "'", "’"}

func isSpaceMark(mark string) bool { return mark == " " || mark == "\u00a0" || mark == "\u202f" }

// parseGroups takes groups of three digits, or India's of two before a last one of three.
func (n *number) parseGroups(text []byte, m marks) (rest []byte) {
	for _, mark := range thousandsMarks {
		if mark[0] != text[0] || m.thousands != "" && mark != m.thousands && (!isSpaceMark(mark) || !isSpaceMark(m.thousands)) {
			continue
		}
		whole, last, pairs, triples := n.whole[:len(n.whole):len(n.whole)], 0, 0, 0
		for rest = text; bytes.HasPrefix(rest, []byte(mark)); rest = rest[last:] {
			rest = rest[len(mark):]
			last = countDigits(rest)
			if last == 3 {
				triples++
			} else if last == 2 && mark == "," && len(n.whole) < 3 {
				pairs++
			} else {
				return text
			}
			whole = append(whole, rest[:last]...)
		}
		if last == 3 && (pairs == 0 || triples == 1) {
			n.whole = whole
			n.thousands = mark
			return rest
		}
	}
	return text
}

func (n *number) parseExponent(text []byte) bool {
	if text[0]|0x20 != 'e' || len(text) < 2 {
		return false
	}
	n.exponent = text[1:]
	text = text[1:]
	if text[0] == '-' || text[0] == '+' {
		text = text[1:]
	}
	if len(text) == 0 || len(text) > 3 || countDigits(text) < len(text) {
		return false
	}
	return len(text) < 3 || n.fitsFloat()
}

// fitsFloat is false for a number that would overflow, or vanish into zero.
func (n *number) fitsFloat() bool {
	value := n.float()
	return !math.IsInf(value, 0) && (value != 0 || allZeros(n.whole) && allZeros(n.fraction))
}

func allZeros(digits []byte) bool { return len(bytes.TrimLeft(digits, "0")) == 0 }

func (n *number) zeroLed() bool { return len(n.whole) > 1 && n.whole[0] == '0' }

// isCode reports whether the digits more likely name something: a zero-led code, a phone number or an IP address.
func (n *number) isCode() bool {
	if n.zeroLed() {
		return true
	}
	if n.decimal != 0 || len(n.whole) < 10 {
		return false
	}
	if n.thousands != "." || len(n.whole) > 12 {
		return n.plus
	}
	for end := len(n.whole); end > 0; end -= 3 {
		if end >= 3 && string(n.whole[end-3:end]) > "255" {
			return false
		}
	}
	return true
}

// plain reports whether an engine's own cast reads the text as this number.
func (n *number) plain() bool {
	return n.thousands == "" && n.decimal != ',' && !n.typeset && n.currency == nil && !n.percent && !n.accounting
}

// FloatDigits is the most digits that a program prints to spell a float.
const FloatDigits = 17

// significant returns the digits from the first to the last that is not zero.
func (n *number) significant() []byte { return bytes.Trim(slices.Concat(n.whole, n.fraction), "0") }

// outgrowsFloat reports whether the number has more digits than a float keeps. Some programs print a float's own further digits.
func (n *number) outgrowsFloat() bool {
	if len(n.whole)+len(n.fraction) <= FloatDigits {
		return false
	}
	digits := n.significant()
	if len(digits) <= FloatDigits {
		return false
	}
	printed, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(n.float()), 'e', len(digits)-1, 64), "e")
	return strings.Replace(printed, ".", "", 1) != string(digits)
}

func (n *number) float() float64 {
	var buffer [64]byte
	value, _ := strconv.ParseFloat(string(n.appendFloat(buffer[:0])), 64)
	return value
}

// standard reports whether the text is already the standard spelling of an exact number with some places.
func (n *number) standard(scale int) bool {
	return n.plain() && !n.plus && n.exponent == nil && len(n.whole) > 0 && !n.zeroLed() &&
		len(n.fraction) <= scale && (n.decimal == 0) == (len(n.fraction) == 0)
}

func (n *number) appendFloat(out []byte) []byte {
	if n.negative {
		out = append(out, '-')
	}
	out = append(append(append(append(append(out, '0'), n.whole...), '.'), n.fraction...), '0')
	if n.exponent != nil {
		out = append(append(out, 'e'), n.exponent...)
	}
	return out
}

// appendExact writes the number with at most scale places, rounding half away from zero.
// It also returns the digits before the point, less leading zeros.
func (n *number) appendExact(out []byte, scale int) (result, whole []byte, rounded bool) {
	shift := 0
	if n.exponent != nil {
		shift, _ = strconv.Atoi(string(n.exponent))
	}
	digits := make([]byte, 0, 64)
	for range max(1, 1-shift) {
		digits = append(digits, '0')
	}
	digits = append(append(digits, n.whole...), n.fraction...)
	point := len(digits) - len(n.fraction) + shift
	for len(digits) < point {
		digits = append(digits, '0')
	}
	if cut := point + scale; cut < len(digits) {
		rounded = !allZeros(digits[cut:])
		if digits[cut] >= '5' {
			increment(digits[:cut])
		}
		digits = digits[:cut]
	}
	if n.negative {
		out = append(out, '-')
	}
	start := len(out) + 1
	out = append(append(out, '0'), bytes.TrimLeft(digits[:point], "0")...)
	end := len(out)
	if len(digits) > point {
		out = append(append(out, '.'), digits[point:]...)
	}
	return out, out[start:end], rounded
}

// increment adds one to digits, whose first is a spare zero.
func increment(digits []byte) {
	i := len(digits) - 1
	for ; digits[i] == '9'; i-- {
		digits[i] = '0'
	}
	digits[i]++
}

// fitsWhole reports whether digits without leading zeros fit before the point of an exact type.
func fitsWhole(digits []byte, negative bool, t model.Type) bool {
	precision, scale := t.Digits()
	if !t.IsInteger() || len(digits) != precision {
		return len(digits) <= precision-scale
	}
	bound := "9223372036854775808"
	switch t.Kind {
	case model.Smallint:
		bound = "32768"
	case model.Integer:
		bound = "2147483648"
	}
	return string(digits) < bound || negative && string(digits) == bound
}
