package grid

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// breaks has a bit for each byte of some text that may end a field: a delimiter's first byte, or a line end.
// One more stands after the text. Finding them all at once spares a branch for each.
type breaks []uint64

const wordBytes = 64

// find marks the breaks of data.
func (b breaks) find(data []byte, delimiter byte) breaks {
	whole := len(data) / wordBytes
	b = slices.Grow(b[:0], whole+1)[:whole+1]
	markBreaks(b[:whole], data, delimiter)
	var last [wordBytes]byte
	last[copy(last[:], data[whole*wordBytes:])] = '\n'
	markBreaksByWords(b[whole:], last[:], delimiter)
	return b
}

// markBreaksByWords fills each word from 64 bytes of data.
func markBreaksByWords(words []uint64, data []byte, delimiter byte) {
	for i := range words {
		words[i] = breaksIn((*[wordBytes]byte)(data[i*wordBytes:]), delimiter)
	}
}

// breaksIn tests eight bytes at a time.
func breaksIn(block *[wordBytes]byte, delimiter byte) (found uint64) {
	const ones, lows, highs, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x8080808080808080, 0x0002040810204081
	delimiters := ones * uint64(delimiter)
	for at := 0; at < wordBytes; at += 8 {
		word := binary.LittleEndian.Uint64(block[at:])
		d := word ^ delimiters
		ascii := word & lows
		// A byte's top bit stays clear only where the byte is the one that is sought.
		differs := ((d&lows + lows) | d) & (((ascii^(ones*'\n'))+lows)&((ascii^(ones*'\r'))+lows) | word)
		found = found>>8 | ((^differs&highs)*gather)&(0xff<<56)
	}
	return found
}

// next returns the first break at or after a position.
func (b breaks) next(at int) int {
	word := at / wordBytes
	if ahead := b[word] >> (at % wordBytes); ahead != 0 {
		return at + bits.TrailingZeros64(ahead)
	}
	word++
	for b[word] == 0 {
		word++
	}
	return word*wordBytes + bits.TrailingZeros64(b[word])
}
