package exprparse

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote returns the string literal whose value is text.
func Quote(text string) string {
	quote := byte('\'')
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	quoted := []byte{quote}
	for _, r := range text {
		switch {
		case r == rune(quote), r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case unicode.IsPrint(r):
			quoted = utf8.AppendRune(quoted, r)
		default:
			escaped := strconv.QuoteRuneToASCII(r)
			quoted = append(quoted, escaped[1:len(escaped)-1]...)
		}
	}
	return string(append(quoted, quote))
}

// unquote returns the value of a StringToken.
func unquote(literal string) (string, error) {
	raw := literal[0]|0x20 == 'r'
	literal = strings.TrimLeft(literal, "rRuU")
	width := len(openingQuote(literal))
	value := literal[width : len(literal)-width]
	if !raw {
		var err error
		if value, err = unescape(value); err != nil {
			return "", err
		}
	}
	if strings.Contains(value, "\x00") {
		return "", errors.New("text cannot hold the character with code 0")
	}
	return value, nil
}

func unescape(text string) (string, error) {
	var value strings.Builder
	for {
		plain, rest, found := strings.Cut(text, `\`)
		value.WriteString(plain)
		if !found {
			return value.String(), nil
		}
		meaning, length, err := escape(rest)
		if err != nil {
			return "", err
		}
		value.WriteString(meaning)
		text = rest[length:]
	}
}

// escape reads what follows a backslash. As in Python, an unknown escape keeps its backslash.
func escape(text string) (meaning string, length int, err error) {
	if i := strings.IndexByte(`\'"abfnrtv`, text[0]); i >= 0 {
		return "\\'\"\a\b\f\n\r\t\v"[i : i+1], 1, nil
	}
	if i := strings.IndexByte("xuU", text[0]); i >= 0 {
		digits := 2 << i
		code, err := strconv.ParseUint(text[1:min(len(text), 1+digits)], 16, 31)
		if err != nil || len(text) <= digits || !utf8.ValidRune(rune(code)) {
			return "", 0, fmt.Errorf(`\%c needs the %d hexadecimal digits of a character. For a plain backslash write \\, or put r before the string`, text[0], digits)
		}
		return string(rune(code)), 1 + digits, nil
	}
	code := 0
	for ; length < min(3, len(text)) && '0' <= text[length] && text[length] <= '7'; length++ {
		code = code*8 + int(text[length]-'0')
	}
	switch {
	case length > 0:
		return string(rune(code)), length, nil
	case text[0] == '\n':
		return "", 1, nil
	case strings.HasPrefix(text, "N{"):
		return "", 0, errors.New(`characters cannot be given by name. Write the character itself, or its code as \u00e9`)
	}
	return `\`, 0, nil
}
