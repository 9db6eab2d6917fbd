package cobol

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"weft/engine/datafile/internal/grid"
)

// charset is what the bytes of a file's text mean.
type charset struct {
	encoding encoding.Encoding
	isEBCDIC bool
	// runes has the character of each byte. It is utf8.RuneError for one that is none by itself.
	runes [256]rune
	// ascii has the same where that is ASCII and no zero byte, and otherwise 0.
	ascii       [256]byte
	isOneToOne  bool
	space, zero byte
	// punched has, for a byte that is a digit with a sign, that digit with the bit minus.
	punched  [256]byte
	lineEnds [256]bool
}

const minus = 0x80

func newCharset(name string) (*charset, error) {
	found, err := grid.FindEncoding(name)
	if err != nil {
		return nil, err
	}
	if digit, _ := found.NewEncoder().String("0"); len(digit) != 1 {
		return nil, fmt.Errorf("a copybook counts a byte for each digit, so its records cannot be in %s. Set another encoding", name)
	}
	c := &charset{encoding: found, isEBCDIC: grid.IsEBCDIC(name), space: ' ', zero: '0'}
	table, isTable := found.(*charmap.Charmap)
	c.isOneToOne = isTable
	for b := range c.runes {
		r := rune(b)
		if isTable {
			r = table.DecodeByte(byte(b))
		} else if b >= utf8.RuneSelf {
			r = utf8.RuneError
		}
		c.runes[b] = r
		c.lineEnds[b] = r == '\n' || r == '\r' || c.isEBCDIC && (r == grid.NextLine || b == '\n')
		if r < utf8.RuneSelf {
			c.ascii[b] = byte(r)
		}
	}
	if c.isEBCDIC {
		c.space, c.zero = 0x40, 0xf0
	}
	c.learnSigns()
	return c, nil
}

func (c *charset) learnSigns() {
	for value := range byte(10) {
		digit := '0' + value
		c.punched[c.zero+value] = digit
		if c.isEBCDIC {
			c.punched[0xc0+value] = digit
			c.punched[0xd0+value] = digit | minus
			continue
		}
		// The letters are a mainframe's signs after a transfer as text. Compilers for ASCII write p to y.
		c.punched["{ABCDEFGHI"[value]] = digit
		c.punched["}JKLMNOPQR"[value]] = digit | minus
		c.punched['p'+value] = digit | minus
	}
}

// unpadded drops the spaces and zero bytes at the end.
func (c *charset) unpadded(raw []byte) []byte {
	end, spaces := len(raw), uint64(c.space)*0x0101010101010101
	for end >= 8 && binary.LittleEndian.Uint64(raw[end-8:]) == spaces {
		end -= 8
	}
	for end > 0 && (raw[end-1] == c.space || raw[end-1] == 0) {
		end--
	}
	return raw[:end]
}

func (c *charset) isBlank(raw []byte) bool { return len(c.unpadded(raw)) == 0 }

func (c *charset) trimmed(raw []byte) []byte {
	raw = c.unpadded(raw)
	for len(raw) > 0 && (raw[0] == c.space || raw[0] == 0) {
		raw = raw[1:]
	}
	return raw
}

// appendText adds raw as UTF-8. It fails where that is no text, as with a zero byte, which PostgreSQL could not hold.
func (c *charset) appendText(out, raw []byte) (text []byte, ok bool) {
	start := len(out)
	out = slices.Grow(out, len(raw))
	plain, ascii := out[start:start+len(raw)], &c.ascii
	for i, b := range raw {
		letter := ascii[b]
		if letter == 0 {
			return c.appendAnyText(out, raw)
		}
		plain[i] = letter
	}
	return out[:start+len(raw)], true
}

func (c *charset) appendAnyText(out, raw []byte) (text []byte, ok bool) {
	start := len(out)
	switch {
	case bytes.IndexByte(raw, 0) >= 0:
		return out, false
	case c.encoding == unicode.UTF8:
		return append(out, raw...), utf8.Valid(raw)
	case c.isOneToOne:
		for _, b := range raw {
			out = utf8.AppendRune(out, c.runes[b])
		}
	default:
		decoded, _ := c.encoding.NewDecoder().Bytes(raw)
		out = append(out, decoded...)
	}
	return out, !bytes.ContainsRune(out[start:], utf8.RuneError)
}
