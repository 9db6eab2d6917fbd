package infer

import (
	"bytes"
	"hash/maphash"

	"weft/engine/datafile/internal/grid"
)

// cellKind sorts cells so that any two of a kind tell a Profile the same.
type cellKind uint32

// The kinds, or for numbers and moments their lowest bits. A cell of the kind anyCell is like only those that have its text.
// In a column that is known to be text, only the spaces around a value still matter.
const (
	anyCell cellKind = iota
	tightText
	paddedText
	numberCell
	momentCell
	unreadableCell
)

// evidence is some cells of a column: the first of each kind, with the number of its like.
type evidence struct {
	file    int
	samples []sample
	texts   []byte
	// recent has the position, from 1, of the last sample with each hash. One that is pushed out merely gets a second sample.
	recent [256]int32
	// last is the sample of the last cell.
	last *sample
}

type sample struct {
	kind       cellKind
	spelling   grid.Kind
	start, end int
	line       int64
	times      int64
}

var hashSeed = maphash.MakeSeed()

func (e *evidence) reset() {
	e.samples = e.samples[:0]
	e.texts = e.texts[:0]
	clear(e.recent[:])
	e.last = nil
}

// repeats counts a cell if it is of the same kind as the last, as most are.
func (e *evidence) repeats(cell *grid.Cell, kind cellKind) bool {
	if e.last == nil || e.last.kind != kind || kind == anyCell || e.last.spelling != cell.Kind {
		return false
	}
	e.last.times++
	return true
}

func (e *evidence) add(cell *grid.Cell, kind cellKind, line int64) {
	const scatter = 0x9e3779b1
	hash := uint8(uint32(kind) * scatter >> 24)
	if kind == anyCell && len(cell.Text) > 0 {
		hash = uint8(maphash.Bytes(hashSeed, cell.Text))
	}
	slot := &e.recent[hash^uint8(cell.Kind)]
	if *slot > 0 {
		known := &e.samples[*slot-1]
		if known.kind == kind && known.spelling == cell.Kind && (kind != anyCell || bytes.Equal(e.texts[known.start:known.end], cell.Text)) {
			known.times++
			e.last = known
			return
		}
	}
	start := len(e.texts)
	e.texts = append(e.texts, cell.Text...)
	e.samples = append(e.samples, sample{kind: kind, spelling: cell.Kind, start: start, end: len(e.texts), line: line, times: 1})
	*slot = int32(len(e.samples))
	e.last = &e.samples[*slot-1]
}

func (e *evidence) addTo(p *Profile) {
	for _, s := range e.samples {
		p.addAlike(grid.Cell{Text: e.texts[s.start:s.end], Kind: s.spelling}, Place{File: e.file, Line: s.line}, s.times)
	}
}

func bit(flag bool) cellKind {
	if flag {
		return 1
	}
	return 0
}

func (m *moment) kind() cellKind {
	return momentCell | bit(m.timed)<<3 | bit(m.zoned)<<4 | bit(m.loose)<<5 | bit(m.withT)<<6
}

// simpleNumber is digits, with perhaps a minus before them and one mark among them.
type simpleNumber struct {
	// digits is their value without the mark. whole counts those before it, and places those after.
	digits              int64
	whole, places       int
	mark                byte
	negative, zeroFirst bool
	// zerosLast counts the places at the end that are 0.
	zerosLast int
}

// parse reads all of text, which is not empty.
func (n *simpleNumber) parse(text []byte) bool {
	if n.negative = text[0] == '-'; n.negative {
		text = text[1:]
	}
	if len(text) == 0 || len(text) > FloatDigits {
		return false
	}
	var digits int64
	at := 0
	for ; at < len(text) && isDigit(text[at]); at++ {
		digits = digits*10 + int64(text[at]-'0')
	}
	n.whole = at
	n.zeroFirst = text[0] == '0'
	if at < len(text) {
		n.mark = text[at]
		n.places = len(text) - at - 1
		if n.mark != '.' && n.mark != ',' || at == 0 || n.places == 0 {
			return false
		}
		for _, digit := range text[at+1:] {
			if !isDigit(digit) {
				return false
			}
			digits = digits*10 + int64(digit-'0')
		}
		for text[len(text)-1-n.zerosLast] == '0' {
			n.zerosLast++
		}
	}
	n.digits = digits
	return true
}

// kind is anyCell where the digits themselves matter: they may spell a date, or be too large for the saved type.
func (n *simpleNumber) kind(rules *Rules) cellKind {
	if rules.format != nil || n.whole >= rules.edgeDigits {
		return anyCell
	}
	signs := bit(n.mark == ',')<<3 | bit(n.negative)<<4 | bit(n.zeroFirst)<<5
	return numberCell | signs | cellKind(n.whole<<8|n.places<<16|n.zerosLast<<24)
}
