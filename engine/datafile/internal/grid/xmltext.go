package grid

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// standsForItself has the bytes of XML text that need neither a check nor a change.
var standsForItself = func() (plain [256]bool) {
	for b := range utf8.RuneSelf {
		plain[b] = b >= ' ' && b != '&' && b != '<' || b == '\t' || b == '\n'
	}
	return plain
}()

// plainTextSize counts the first such bytes, up to one that ends the text.
func plainTextSize(data []byte, end byte) int {
	for i, b := range data {
		if !standsForItself[b] || b == end {
			return i
		}
	}
	return len(data)
}

// appendXMLText resolves line ends, and entities unless the text is a CDATA section.
func appendXMLText(text, raw []byte, hasEntities bool) ([]byte, error) {
	for {
		plain := plainTextSize(raw, 0)
		text = append(text, raw[:plain]...)
		raw = raw[plain:]
		if len(raw) == 0 {
			return text, nil
		}
		letter, size := utf8.DecodeRune(raw)
		switch {
		case letter == utf8.RuneError && size == 1:
			return text, errors.New("it has text that is not UTF-8")
		case bytes.HasPrefix(raw, []byte("\r\n")):
			letter, size = '\n', 2
		case letter == '\r':
			letter = '\n'
		case letter == '<' && hasEntities:
			return text, errors.New("it has a < within a tag")
		case letter == '&' && hasEntities:
			if letter, size = entityAt(raw); size == 0 {
				return text, fmt.Errorf("it has an & that starts no entity, at %.12q", raw)
			}
		}
		if letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r' || letter == 0xFFFE || letter == 0xFFFF {
			return text, fmt.Errorf("it has the character %U, which XML cannot hold", letter)
		}
		text = utf8.AppendRune(text, letter)
		raw = raw[size:]
	}
}

var namedEntities = map[string]rune{"lt": '<', "gt": '>', "amp": '&', "apos": '\'', "quot": '"'}

// entityAt returns the size 0 unless raw starts with one.
func entityAt(raw []byte) (letter rune, size int) {
	name, _, ended := bytes.Cut(raw[1:], []byte(";"))
	letter, known := namedEntities[string(name)]
	if digits, numbered := bytes.CutPrefix(name, []byte("#")); numbered {
		base := 10
		if bytes.HasPrefix(digits, []byte("x")) {
			digits, base = digits[1:], 16
		}
		code, err := strconv.ParseUint(string(digits), base, 31)
		letter, known = rune(code), err == nil && code <= utf8.MaxRune
	}
	if !known || !ended {
		return 0, 0
	}
	return letter, len(name) + len("&;")
}

var declaredEncoding = regexp.MustCompile(`^xml\s.*\bencoding=["']([^"']+)`)

func checkDeclaration(content []byte) error {
	if found := declaredEncoding.FindSubmatch(content); found != nil && !bytes.EqualFold(found[1], []byte("utf-8")) {
		return fmt.Errorf("it is in the encoding %.20q, and not UTF-8", found[1])
	}
	return nil
}

var escapedCharacters = regexp.MustCompile(`(?:_x[0-9A-Fa-f]{4}_)+`)

// unescapeText restores the characters that XML cannot hold, which a workbook spells in UTF-16, like _x001B_.
func unescapeText(text []byte) []byte {
	if bytes.IndexByte(text, '_') < 0 || !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return escapedCharacters.ReplaceAllFunc(text, func(escapes []byte) []byte {
		var units []uint16
		for escape := range slices.Chunk(escapes, len("_x0000_")) {
			unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
			units = append(units, uint16(unit))
		}
		return []byte(string(utf16.Decode(units)))
	})
}
