package grid

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"
)

// JSON reads objects, in one array or one after another. Each key is a column, in order of appearance.
type JSON struct {
	// Keys grows as new keys are met.
	Keys []string
	// SameKey, if set, says whether the spellings of a folded key are one column.
	SameKey func(folded string) bool

	source  *meter
	decoder *json.Decoder
	// route is nil where the file's own objects are the records.
	route   *route
	inArray bool
	columns map[string][]int
	// spellings has the first spelling of each folded key.
	spellings map[string]string
	filled    []int64
	raw       json.RawMessage
	row       Row
}

// NewJSON reads rows from text: the objects of the arrays at a path, or for "" its own.
func NewJSON(text *Text, path string) *JSON {
	in := bufio.NewReader(text)
	reader := &JSON{source: &meter{in: in}, columns: map[string][]int{}, spellings: map[string]string{}}
	reader.decoder = json.NewDecoder(reader.source)
	reader.decoder.UseNumber()
	if path != "" && path != WholeObject {
		reader.route = &route{path: path}
	} else if firstByte(in) == '[' {
		reader.inArray = true
		_, _ = reader.decoder.Token() // The bracket that was just seen.
	}
	return reader
}

// firstByte returns the first byte that is not white space, or 0, and leaves it unread.
func firstByte(in *bufio.Reader) byte {
	start, _ := in.Peek(in.Size())
	start = bytes.TrimSpace(start)
	if len(start) > 0 {
		return start[0]
	}
	return 0
}

var notANumber = regexp.MustCompile(`^invalid character '[NI]' (looking for beginning of value|in numeric literal)`)

// Next returns the next object. Its Line is the number of the record.
func (j *JSON) Next() (*Row, error) {
	j.source.sinceRow = 0
	for j.inArray && !j.decoder.More() || !j.inArray && j.route != nil {
		if err := j.nextArray(); err != nil {
			return nil, err
		}
	}
	j.row.Line++
	switch err := j.decoder.Decode(&j.raw); {
	case errors.Is(err, io.EOF) && !j.inArray:
		return nil, io.EOF
	case errors.Is(err, errLongRow):
		return nil, fmt.Errorf("%s %w", j.place(), err)
	case err != nil && notANumber.MatchString(err.Error()):
		return nil, fmt.Errorf("%s has a bare word such as NaN, None or Infinity, which JSON lacks. Write null, or put it in quotes", j.place())
	case err != nil:
		return nil, fmt.Errorf("%s is not valid JSON: %s", j.place(), err.Error())
	case j.raw[0] != '{':
		return nil, fmt.Errorf("%s is not an object. Each row must be one, such as {\"id\": 1}", j.place())
	case !utf8.Valid(j.raw):
		return nil, encodingError(j.place())
	}
	return &j.row, j.splitObject(j.raw)
}

// nextArray leaves the array in hand, if any, and enters the next or returns io.EOF.
func (j *JSON) nextArray() error {
	if j.inArray {
		if _, err := j.decoder.Token(); err != nil {
			return fmt.Errorf("the JSON array is not closed after %s; the file may be cut short", j.place())
		}
		j.inArray = false
	}
	if j.route != nil {
		return j.enterArray()
	}
	if _, err := j.decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("more follows the JSON array, after %s. A file holds one array, or one object on each line", j.place())
	}
	return io.EOF
}

// place names the record in hand and its line.
func (j *JSON) place() string { return fmt.Sprintf("record %d (line %d)", j.row.Line, j.line()) }

// line is the one at which the decoder stands.
func (j *JSON) line() int64 {
	ahead, _ := io.ReadAll(j.decoder.Buffered())
	if len(j.raw) == 0 || j.raw[0] == '{' && utf8.Valid(j.raw) {
		ahead = bytes.TrimLeft(ahead, ", \t\r\n")
	}
	return j.source.lines + 1 - int64(bytes.Count(ahead, []byte("\n")))
}

// splitObject relies on the decoder's having checked the syntax.
func (j *JSON) splitObject(object []byte) error {
	clear(j.row.Cells)
	for rest := skipPunctuation(object[1:]); rest[0] != '}'; {
		size := valueSize(rest)
		key := unquote(rest[:size])
		rest = skipPunctuation(rest[size:])
		size = valueSize(rest)
		column := j.column(key)
		if column >= maxFields {
			return fmt.Errorf("%s has more than %d keys, and a step takes at most 1,600 columns", j.place(), maxFields)
		}
		j.row.Cells[column] = jsonCell(rest[:size])
		rest = skipPunctuation(rest[size:])
	}
	return nil
}

func jsonCell(value []byte) Cell {
	switch value[0] {
	case 'n':
		return Cell{}
	case '"':
		return Cell{Text: unquote(value), Kind: String}
	case '{', '[':
		var compact bytes.Buffer
		_ = json.Compact(&compact, value)
		return Cell{Text: compact.Bytes(), Kind: Nested}
	}
	return Cell{Text: value, Kind: Native}
}

func unquote(literal []byte) []byte {
	if bytes.IndexByte(literal, '\\') < 0 {
		return literal[1 : len(literal)-1]
	}
	var text string
	_ = json.Unmarshal(literal, &text)
	return []byte(text)
}

func skipPunctuation(data []byte) []byte {
	for data[0] <= ' ' || data[0] == ',' || data[0] == ':' {
		data = data[1:]
	}
	return data
}

// valueSize measures the value at the start of data, which goes on after it.
func valueSize(data []byte) int {
	for at, depth := 0, 0; ; at++ {
		switch b := data[at]; {
		case depth == 0 && (b <= ' ' || b == ',' || b == ':' || b == '}'):
			return at
		case b == '{' || b == '[':
			depth++
		case b == '}' || b == ']':
			depth--
		case b == '"':
			for at++; data[at] != '"'; at++ {
				if data[at] == '\\' {
					at++
				}
			}
		}
	}
}

// meter counts the lines that were read, and stops a row that is too long.
type meter struct {
	in       io.Reader
	lines    int64
	sinceRow int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.sinceRow > MaxLineBytes {
		return 0, errLongRow
	}
	n, err := m.in.Read(p[:min(len(p), 1<<20)])
	m.sinceRow += n
	m.lines += int64(bytes.Count(p[:n], []byte("\n")))
	return n, err
}
