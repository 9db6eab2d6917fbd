package model

import (
	"strings"
	"unicode"
)

// IsControl reports whether a character steers a terminal instead of showing on it.
func IsControl(r rune) bool {
	return r < ' ' || r >= 0x7f && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable replaces control characters by visible symbols.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !IsControl(r):
			return r
		case r < ' ':
			return '␀' + r
		case r == 0x7f:
			return '␡'
		}
		return unicode.ReplacementChar
	}, text)
}
