package grid

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
)

// NextLine is the character with which a mainframe ends a line.
const NextLine = '\u0085'

var nextLines = runes.Map(func(r rune) rune {
	if r == NextLine {
		return '\n'
	}
	return r
})

var encodingSpellings = strings.NewReplacer("_", "-", "latin-", "latin", "utf16", "utf-16", "16-", "16", "-sig", "", "cp-", "cp")

// ebcdicPages are the mainframe's encodings, by their numbers.
var ebcdicPages = map[string]*charmap.Charmap{"37": charmap.CodePage037, "1047": charmap.CodePage1047, "1140": charmap.CodePage1140}

func ebcdicPage(name string) *charmap.Charmap {
	number := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "ibm"), "cp")
	return ebcdicPages[strings.TrimLeft(number, "-_0")]
}

// IsEBCDIC reports whether an encoding is a mainframe's.
func IsEBCDIC(name string) bool { return ebcdicPage(name) != nil }

// IsUTF8 reports whether an encoding is the usual one.
func IsUTF8(name string) bool {
	charset, _ := FindEncoding(name)
	return charset == unicode.UTF8
}

// FindEncoding returns the encoding of a name. "" is UTF-8.
func FindEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return unicode.UTF8, nil
	} else if page := ebcdicPage(name); page != nil {
		return page, nil
	}
	charset, err := htmlindex.Get(encodingSpellings.Replace(strings.ToLower(name)))
	if err != nil {
		return nil, fmt.Errorf("encoding %q is not known. Use a name such as utf-8, windows-1252, iso-8859-15, utf-16le or shift_jis, "+
			"or for EBCDIC ibm037, ibm1047 or ibm01140", name)
	}
	return charset, nil
}
