package grid

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math/bits"

	"golang.org/x/sys/cpu"
)

// ErrUnusual means that a text is not as a quick reader needs it. The thorough one says what is wrong, if anything is.
var ErrUnusual = errors.New("the text needs a closer look")

// JSONLines reads pieces of a text that has one object on each line, and only keys that are known. It gives the rows that JSON would.
type JSONLines struct {
	text *Text
	// openings has each key as it usually stands before its value, and columns the position of each key.
	openings [][]byte
	columns  map[string]int
	// follows has, for the start and for each column, the column that came next the last time.
	follows []int
	filled  []int64
	piece   Piece
	valid   bool
	records int64
	row     Row
	_       cpu.CacheLinePad
}

// NewJSONLines prepares for some keys.
func NewJSONLines(text *Text, keys []string) *JSONLines {
	j := &JSONLines{text: text, columns: map[string]int{}, follows: make([]int, len(keys)+1), filled: make([]int64, len(keys))}
	j.row.Cells = make([]Cell, len(keys))
	for i, key := range keys {
		j.columns[key] = i
		quoted, _ := json.Marshal(key)
		j.openings = append(j.openings, append(quoted, ':'))
	}
	return j
}

// Start forgets the piece before.
func (j *JSONLines) Start(piece Piece) {
	j.piece = piece
	j.valid = j.text.isValid(piece.Data)
}

// Rest returns the blank lines at the end of the piece, which only the end of the text may follow.
func (j *JSONLines) Rest() Piece { return j.piece }

// Unread is the size of Rest.
func (j *JSONLines) Unread() int { return len(j.piece.Data) }

// Next returns the next object. With no blank line above it, its line is also its number.
func (j *JSONLines) Next() (*Row, error) {
	data := j.piece.Data
	switch {
	case !j.valid:
		return nil, ErrUnusual
	case len(data) == 0 || data[0] != '{' && len(bytes.Trim(data, " \t\r\n")) == 0:
		if j.piece.Last {
			j.piece.Data = nil
		}
		return nil, io.EOF
	}
	line, rest, _ := bytes.Cut(data, []byte("\n"))
	line = bytes.TrimSuffix(line, []byte("\r"))
	j.records++
	if len(line) > MaxLineBytes || !j.split(line) {
		return nil, ErrUnusual
	}
	j.piece.Data = rest
	j.piece.Lines++
	j.row.Line = j.piece.Lines
	return &j.row, nil
}

func (j *JSONLines) split(line []byte) bool {
	clear(j.row.Cells)
	at := skipBlanks(line, 0)
	if !startsAt(line, at, '{') {
		return false
	}
	at = skipBlanks(line, at+1)
	for before, more := -1, !startsAt(line, at, '}'); more; {
		column, end := j.key(line, at, before)
		if end < 0 || j.filled[column] == j.records {
			return false
		}
		j.filled[column] = j.records
		before = column
		if at = readValue(line, skipBlanks(line, end), &j.row.Cells[column]); at < 0 {
			return false
		}
		at = skipBlanks(line, at)
		if more = startsAt(line, at, ','); more {
			at = skipBlanks(line, at+1)
		}
	}
	return startsAt(line, at, '}') && skipBlanks(line, at+1) == len(line)
}

// key returns the column of the key at a position, and the position after its colon, which is negative for a key that is not known.
func (j *JSONLines) key(line []byte, at, before int) (column, end int) {
	column = j.follows[before+1]
	if opening := j.openings[column]; bytes.HasPrefix(line[at:], opening) {
		return column, at + len(opening)
	}
	var name Cell
	if end = readValue(line, at, &name); end < 0 || name.Kind != String {
		return 0, -1
	}
	column, known := j.columns[string(name.Text)]
	if end = skipBlanks(line, end); !known || !startsAt(line, end, ':') {
		return 0, -1
	}
	j.follows[before+1] = column
	return column, end + 1
}

func startsAt(line []byte, at int, b byte) bool { return at < len(line) && line[at] == b }

func skipBlanks(line []byte, at int) int {
	for at < len(line) && (line[at] == ' ' || line[at] == '\t') {
		at++
	}
	return at
}

// readValue returns the position after the value, or -1 where there is no valid one.
func readValue(line []byte, at int, cell *Cell) int {
	if at == len(line) {
		return -1
	}
	end := -1
	switch line[at] {
	case '"':
		if end = plainTextEnd(line, at+1); startsAt(line, end, '"') {
			*cell = Cell{Text: line[at+1 : end], Kind: String}
			return end + 1
		}
		fallthrough
	case '{', '[':
		if end = closingOf(line, at); end < 0 || !json.Valid(line[at:end]) {
			return -1
		}
	case 't', 'f', 'n':
		for _, word := range [...]string{"true", "false", "null"} {
			if bytes.HasPrefix(line[at:], []byte(word)) {
				end = at + len(word)
			}
		}
	default:
		end = numberEnd(line, at)
	}
	if end >= 0 {
		*cell = jsonCell(line[at:end])
	}
	return end
}

// plainTextEnd finds the first quote, backslash or control character, eight bytes at a time.
func plainTextEnd(line []byte, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(line); at += 8 {
		word := binary.LittleEndian.Uint64(line[at:])
		quotes, backslashes := word^(ones*'"'), word^(ones*'\\')
		if found := ((quotes-ones)&^quotes | (backslashes-ones)&^backslashes | (word-ones*' ')&^word) & highs; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(line) && line[at] != '"' && line[at] != '\\' && line[at] >= ' ' {
		at++
	}
	return at
}

// closingOf returns the position after a string, object or array, or -1. It checks no more than that they close.
func closingOf(line []byte, at int) int {
	for depth := 0; at < len(line); at++ {
		switch line[at] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '\r':
			return -1
		case '"':
			for at++; at < len(line) && line[at] != '"'; at++ {
				if line[at] == '\\' {
					at++
				}
			}
		}
		if depth == 0 && at < len(line) {
			return at + 1
		}
	}
	return -1
}

func numberEnd(line []byte, at int) int {
	if line[at] == '-' {
		at++
	}
	end := digitsEnd(line, at)
	if end < 0 || line[at] == '0' && end > at+1 {
		return -1
	}
	if startsAt(line, end, '.') {
		end = digitsEnd(line, end+1)
	}
	if end < 0 || end == len(line) || line[end]|0x20 != 'e' {
		return end
	}
	if end++; startsAt(line, end, '+') || startsAt(line, end, '-') {
		end++
	}
	return digitsEnd(line, end)
}

// digitsEnd is -1 where there is no digit.
func digitsEnd(line []byte, at int) int {
	end := at
	for end < len(line) && line[end]-'0' < 10 {
		end++
	}
	if end == at {
		return -1
	}
	return end
}
