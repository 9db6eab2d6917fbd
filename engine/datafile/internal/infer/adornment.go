package infer

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"
)

// adornment is what stands around a number's digits.
type adornment struct {
	// currency is a sign such as $ or R$.
	currency []byte
	percent  bool
	// accounting is true for a number that is negative by its brackets, or by a minus after it.
	accounting bool
}

// parseAdorned reads the likes of -$12.50, ($12.50), 12,50 €, 12.50-, 12% and full-width digits.
func (n *number) parseAdorned(text []byte, m marks) bool {
	const longest, fullWidthLead = 120, 0xEF
	if len(text) > longest {
		return false
	}
	wide := bytes.IndexByte(text, fullWidthLead) >= 0
	if wide {
		text = width.Fold.Bytes(text)
	}
	var around adornment
	inner, minuses := around.peel(text)
	if len(inner) == 0 || len(inner) == len(text) && !wide || minuses > 1 || !n.parseBare(inner, m) {
		return false
	}
	if minuses > 0 && (n.negative || n.plus) || n.exponent != nil || around.percent && around.currency != nil {
		return false
	}
	n.negative = n.negative || minuses > 0
	n.typeset = true
	n.adornment = around
	return true
}

// peel takes the adornments off both ends of text, in any order, and counts those that make it negative.
func (a *adornment) peel(text []byte) (inner []byte, minuses int) {
	for len(text) > 1 {
		first, size := utf8.DecodeRune(text)
		last := len(text) - 1
		switch before, after := currencyAtStart(text), currencyAtEnd(text); {
		case first == '(' && text[last] == ')':
			a.accounting = true
			minuses++
			text = text[1:last]
		case text[last] == '-':
			a.accounting = true
			minuses++
			text = text[:last]
		case text[last] == '%' && !a.percent:
			a.percent = true
			text = text[:last]
		case before > 0 && a.currency == nil:
			a.currency = text[:before]
			text = text[before:]
		case after > 0 && a.currency == nil:
			a.currency = text[len(text)-after:]
			text = text[:len(text)-after]
		case (first == '-' || first == '−') && currencyAtStart(text[size:]) > 0:
			minuses++
			text = text[size:]
		default:
			return text, minuses
		}
		text = bytes.TrimSpace(text)
	}
	return text, minuses
}

// currencyAtStart measures a currency's sign, with the letters of a country before a $ or ¥. It is 0 for none.
func currencyAtStart(text []byte) int {
	const mostLetters = 2
	letters := 0
	for letters < min(len(text), mostLetters) && text[letters]-'A' < 26 {
		letters++
	}
	sign, size := utf8.DecodeRune(text[letters:])
	if !isCurrencySign(sign) || letters > 0 && sign != '$' && sign != '¥' {
		return 0
	}
	return letters + size
}

func currencyAtEnd(text []byte) int {
	if sign, size := utf8.DecodeLastRune(text); isCurrencySign(sign) {
		return size
	}
	return 0
}

func isCurrencySign(r rune) bool { return r == '$' || r >= utf8.RuneSelf && unicode.Is(unicode.Sc, r) }

// isAccountingDash recognizes the "$ -" that a spreadsheet's accounting format shows.
func isAccountingDash(text []byte) bool {
	before, after := currencyAtStart(text), currencyAtEnd(text)
	return (before > 0) != (after > 0) && string(bytes.TrimSpace(text[before:len(text)-after])) == "-"
}

// divideByHundred moves the decimal mark.
func (n *number) divideByHundred() {
	digits := slices.Concat([]byte("000"), n.whole, n.fraction)
	point := len(digits) - len(n.fraction) - 2
	start := 0
	for start < point-1 && digits[start] == '0' {
		start++
	}
	n.whole = digits[start:point]
	n.fraction = digits[point:]
}

var currencyWords = []string{"kr", "kr.", "zł", "kč", "ft", "fr.", "lei", "rs", "rs.", "руб.", "руб", "円", "元", "원"}

// IsCurrency reports whether a word is a currency's sign, code or usual short name.
func IsCurrency(word string) bool {
	_, err := currency.ParseISO(word)
	return err == nil && word == strings.ToUpper(word) || word != "" && currencyAtStart([]byte(word)) == len(word) ||
		slices.Contains(currencyWords, strings.ToLower(word))
}

// namesCurrency reports whether text is a number with a currency in letters, such as 12.50 EUR.
func namesCurrency(text string) bool {
	isWord := func(r rune) bool { return unicode.IsLetter(r) }
	digits := strings.TrimSpace(strings.TrimFunc(strings.TrimSuffix(text, "."), isWord))
	word := strings.TrimSpace(strings.Replace(text, digits, "", 1))
	var n number
	return digits != "" && IsCurrency(word) && (n.parse([]byte(digits), pointMarks) || n.parse([]byte(digits), commaMarks))
}

// signs sums up the adornments of a column's numbers.
type signs struct {
	// currency is the first that was met, and otherAt the first number in another.
	currency            string
	currencyAt, otherAt Sighting
	percentAt           Sighting
	// marked counts the whole numbers whose only adornment is brackets or a minus after them.
	marked int64
}

func (s *signs) add(n *number, text []byte, at Place, times int64) {
	switch {
	case !n.typeset:
	case n.percent:
		s.percentAt.note(text, at)
	case n.currency != nil && s.currency == "":
		s.currency = string(n.currency)
		s.currencyAt.note(text, at)
	case n.currency != nil && s.currency != string(n.currency):
		s.otherAt.note(text, at)
	case n.currency == nil && n.accounting && n.decimal == 0 && n.thousands == "":
		s.marked += times
	}
}
