package grid

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/sys/cpu"
)

// EndOfFile is the character with which old programs end a text.
const EndOfFile = "\x1a"

// LineEnd returns the position of the first line feed or carriage return, or else the size of the data.
func LineEnd(data []byte) int {
	// The window keeps a text without line feeds from being searched to its end for each line.
	const window = 1024
	for start := 0; start < len(data); start += window {
		part := data[start:min(start+window, len(data))]
		feed := bytes.IndexByte(part, '\n')
		if feed >= 0 {
			part = part[:feed]
		}
		if at := bytes.IndexByte(part, '\r'); at >= 0 {
			return start + at
		} else if feed >= 0 {
			return start + feed
		}
	}
	return len(data)
}

// Lines reads the lines of one piece after another.
type Lines struct {
	Text *Text
	// Number is that of the last line, from 1.
	Number  int64
	unread  []byte
	isASCII bool
	// starts has the position of each character of the last line, unless each is a byte.
	starts []int
}

// Start forgets the piece before.
func (l *Lines) Start(piece Piece) {
	l.unread, l.Number = piece.Data, piece.Lines
	if piece.Last {
		l.unread = bytes.TrimSuffix(l.unread, []byte(EndOfFile))
	}
	l.isASCII = isASCII(l.unread)
}

// Rest is empty, since pieces hold whole lines.
func (l *Lines) Rest() Piece { return Piece{} }

// Unread is the size of what is left of the piece.
func (l *Lines) Unread() int { return len(l.unread) }

// NextLine returns a line without its end, and says whether each of its characters is a byte. A piece ends with io.EOF.
func (l *Lines) NextLine() (line []byte, isNarrow bool, err error) {
	if len(l.unread) == 0 {
		return nil, false, io.EOF
	}
	end := LineEnd(l.unread)
	line, l.unread = l.unread[:end], l.unread[end:]
	if bytes.HasPrefix(l.unread, []byte("\r\n")) {
		l.unread = l.unread[1:]
	}
	l.unread = l.unread[min(len(l.unread), 1):]
	l.Number++
	if l.isASCII || isASCII(line) {
		return line, true, nil
	}
	// Files that were joined bring their marks along.
	line = bytes.TrimPrefix(line, []byte(UTF8Mark))
	return line, false, l.Text.CheckEncoding(line, l.Number)
}

func isASCII(data []byte) bool {
	var all uint64
	for ; len(data) >= 8; data = data[8:] {
		all |= binary.LittleEndian.Uint64(data)
	}
	for _, b := range data {
		all |= uint64(b)
	}
	return all&0x8080808080808080 == 0
}

// Cut is the place of a column in a line, in characters from 0.
type Cut struct {
	Start, End int
	// Decimals counts those of a number that is written without its mark.
	Decimals    int
	KeepsSpaces bool
}

// Fixed cuts lines into cells at fixed places. A line that is short ends in NULLs.
type Fixed struct {
	Lines
	// RecordWidth, if set, is the length from which a line of spaces is a row of NULLs.
	RecordWidth int
	cuts        []Cut
	row         Row
	texts       []byte
	_           cpu.CacheLinePad
}

// NewFixed reads the pieces of a text.
func NewFixed(text *Text, cuts []Cut) *Fixed {
	return &Fixed{Lines: Lines{Text: text}, cuts: cuts, row: Row{Cells: make([]Cell, len(cuts))}}
}

// Next ends each piece with io.EOF.
func (f *Fixed) Next() (*Row, error) {
	line, isNarrow, err := f.NextLine()
	if err != nil {
		return nil, err
	}
	f.row.Line = f.Number
	return f.split(line, isNarrow), nil
}

// Split cuts one line.
func (f *Fixed) Split(line string) Row { return f.split([]byte(line), false).Clone() }

func (f *Fixed) split(line []byte, isNarrow bool) *Row {
	size := len(line)
	if !isNarrow {
		f.starts = f.starts[:0]
		for at, b := range line {
			if utf8.RuneStart(b) {
				f.starts = append(f.starts, at)
			}
		}
		size = len(f.starts)
		f.starts = append(f.starts, len(line))
	}
	f.texts = f.texts[:0]
	f.row.IsRecord = f.RecordWidth > 0 && size >= f.RecordWidth || len(withoutPadding(line)) > 0
	for i := range f.cuts {
		cut := &f.cuts[i]
		start, end := min(cut.Start, size), min(cut.End, size)
		if !isNarrow {
			start, end = f.starts[start], f.starts[end]
		}
		text := withoutPadding(line[start:end])
		switch {
		case len(text) > 0 && cut.Decimals > 0:
			f.row.Cells[i] = f.withPoint(text, cut.Decimals)
		case len(text) > 0 && cut.KeepsSpaces:
			f.row.Cells[i] = Cell{Text: line[start:end]}
		default:
			f.row.Cells[i] = Cell{Text: text}
		}
	}
	return &f.row
}

func withoutPadding(text []byte) []byte {
	const spaces = 0x2020202020202020
	start, end := 0, len(text)
	for end >= 8 && binary.LittleEndian.Uint64(text[end-8:]) == spaces {
		end -= 8
	}
	for end > 0 && text[end-1]&^' ' == 0 {
		end--
	}
	for start < end && text[start]&^' ' == 0 {
		start++
	}
	return text[start:end]
}

// withPoint gives digits, with perhaps a sign on either side, their decimal point. Other text stays as it is.
func (f *Fixed) withPoint(text []byte, decimals int) Cell {
	digits, sign := text, byte('+')
	if first, last := text[0], text[len(text)-1]; first == '-' || first == '+' {
		digits, sign = withoutPadding(text[1:]), first
	} else if last == '-' || last == '+' {
		digits, sign = text[:len(text)-1], last
	}
	for _, digit := range digits {
		if digit-'0' > 9 {
			return Cell{Text: text}
		}
	}
	if len(digits) == 0 {
		return Cell{Text: text}
	}
	start := len(f.texts)
	f.texts = (&Decimal{Digits: digits, Scale: decimals, Negative: sign == '-'}).AppendTo(f.texts)
	return Cell{Text: f.texts[start:], Kind: Native}
}

// WithLineEnds ends a line after every so many characters of a text that has none.
func WithLineEnds(text io.Reader, width int) io.Reader {
	return &lineEnder{in: bufio.NewReader(text), width: width}
}

type lineEnder struct {
	in          *bufio.Reader
	width, used int
}

func (e *lineEnder) Read(into []byte) (size int, err error) {
	for ; size < len(into); size++ {
		b, err := e.in.ReadByte()
		switch {
		case err == io.EOF && e.used%e.width != 0: //nolint:errorlint // bufio returns it as it is.
			return size, fmt.Errorf("it is not a whole number of records of %d characters, where the last column ends. "+
				"It may be cut short. If its records end in line breaks, remove records from source_options", e.width)
		case err != nil:
			return size, err
		case !utf8.RuneStart(b):
		case b == '\n' || b == '\r':
			return size, errors.New("it has line breaks, so its records are lines. Remove records from source_options")
		case e.used == e.width:
			_ = e.in.UnreadByte()
			b, e.used = '\n', 0
		default:
			e.used++
		}
		into[size] = b
	}
	return size, nil
}
