package grid

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"golang.org/x/sys/cpu"
)

// Dialect is a CSV file's punctuation. A Quote of 0 means that quotes are ordinary characters, and an Escape of 0 that there is none.
type Dialect struct {
	Delimiter     string
	Quote, Escape byte
}

// Standard is the dialect of RFC 4180.
var Standard = Dialect{Delimiter: ",", Quote: '"'}

// LineEnds is a set of the ways in which lines end.
type LineEnds uint8

// The line ends.
const (
	LF LineEnds = 1 << iota
	CRLF
	CR
)

// Habits records what a CSV reader has met that not every other reader would take alike.
type Habits struct {
	LineEnds LineEnds
	// Multiline is true after a line break in quotes, and Spaced after spaces outside quotes.
	Multiline, Spaced bool
	// Unended is true after a last line without a line end.
	Unended    bool
	LongestRow int
}

// CSV reads delimited text without copying it.
type CSV struct {
	Habits
	// Lines and Bytes count what was read.
	Lines, Bytes int64

	text    *Text
	dialect Dialect
	buffer  []byte
	unread  []byte
	drained bool
	// inPieces is true where the text comes from Start.
	inPieces bool
	// stops are those of the bytes in hand, of which passed have been read. valid is true if all of them are well encoded.
	stops  breaks
	passed int
	valid  bool

	breaks    int64
	row       Row
	unescaped []byte
	_         cpu.CacheLinePad
}

// maxFields stops a line of bare separators from taking many times its size in memory.
const maxFields = 1 << 16

var errNeedMore = errors.New("the row goes on past the buffer")

// NewCSV reads rows from text.
func NewCSV(text *Text, dialect Dialect) *CSV {
	c := &CSV{text: text, buffer: make([]byte, 64<<10)}
	c.setDialect(dialect)
	return c
}

// SkipLines passes over lines without regard to quotes. It reports whether any of them held a quote.
func (c *CSV) SkipLines(count int64) (quoted bool, err error) {
	dialect := c.dialect
	defer c.setDialect(dialect)
	c.setDialect(Dialect{Delimiter: "\n"})
	for ; count > 0; count-- {
		row, err := c.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return false, err
		}
		quoted = quoted || bytes.IndexByte(row.Cells[0].Text, dialect.Quote) >= 0
	}
	return quoted, nil
}

func (c *CSV) setDialect(dialect Dialect) {
	c.dialect = dialect
	c.take(c.unread)
}

// take makes data the bytes in hand.
func (c *CSV) take(data []byte) {
	c.unread = data
	c.passed = 0
	c.stops = c.stops.find(data, c.dialect.Delimiter[0])
	c.valid = c.inPieces && c.text.isValid(data)
}

// nextBreak finds the next delimiter or line end among the unread bytes.
func (c *CSV) nextBreak(at int) int { return c.stops.next(c.passed+at) - c.passed }

// Next returns the next row. An empty line is a row of one NULL.
func (c *CSV) Next() (*Row, error) {
	for {
		if len(c.unread) == 0 && c.drained {
			return nil, io.EOF
		}
		size, err := c.split(c.unread)
		if err == nil {
			return c.accept(size)
		}
		if errors.Is(err, errNeedMore) {
			err = c.fill()
		} else {
			err = cmp.Or(c.checkEncoding(firstLine(c.unread)), err)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (c *CSV) accept(size int) (*Row, error) {
	raw := c.unread[:size]
	c.row.Line = c.Lines + 1
	if size > MaxLineBytes {
		return nil, c.tooLong()
	}
	if !c.valid {
		if err := c.checkEncoding(raw); err != nil {
			return nil, err
		}
	}
	c.passed += size
	c.unread, c.Lines = c.unread[size:], c.row.Line+c.breaks
	c.LongestRow, c.Bytes = max(c.LongestRow, size), c.Bytes+int64(size)
	return &c.row, nil
}

// checkEncoding looks at some of the unread bytes, from their start.
func (c *CSV) checkEncoding(raw []byte) error { return c.text.CheckEncoding(raw, c.Lines+1) }

func firstLine(data []byte) []byte {
	// A line without its end may stop within a letter.
	return data[:max(bytes.IndexAny(data, "\r\n"), 0)]
}

// QuoteError says that a field's quotes do not close where it ends.
type QuoteError struct {
	Line int64
	// Backslashed is true where a backslash stands before a quote.
	Backslashed bool
	fault       string
}

func (e *QuoteError) Error() string {
	if e.Backslashed {
		return fmt.Sprintf(`line %d has a quote with a backslash before it. To read that as a plain quote, set escape: '\' in source_options`, e.Line)
	}
	return fmt.Sprintf("line %d has a quote that %s, or set quote: none in source_options", e.Line, e.fault)
}

const (
	neverClosed = "is never closed. Close it"
	closedEarly = "is not closed at the end of its field. Close it, write a quote inside a value twice"
)

func (c *CSV) quoteError(field []byte, fault string) error {
	backslashed := c.dialect.Escape == 0 && bytes.Contains(field, []byte{'\\', c.dialect.Quote})
	return &QuoteError{Line: c.Lines + 1 + c.breaks, Backslashed: backslashed, fault: fault}
}

func (c *CSV) tooLong() error {
	return fmt.Errorf("line %d %w, or has a quote that is never closed", c.Lines+1, errLongRow)
}

func (c *CSV) fill() error {
	if len(c.unread) > MaxLineBytes {
		return c.tooLong()
	}
	if c.inPieces {
		return io.EOF
	}
	if len(c.unread) == len(c.buffer) {
		c.buffer = make([]byte, min(4*len(c.buffer), MaxLineBytes+1))
	}
	kept := copy(c.buffer, c.unread)
	read, err := io.ReadFull(c.text, c.buffer[kept:])
	c.take(c.buffer[:kept+read])
	c.drained = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if c.drained {
		return nil
	}
	return err
}

// split parses the first row of data and returns its size, line end included.
func (c *CSV) split(data []byte) (int, error) {
	cells, delimiter, quote := c.row.Cells[:0], c.dialect.Delimiter, c.dialect.Quote
	c.breaks, c.unescaped = 0, c.unescaped[:0]
	isSimple := len(delimiter) == 1 && delimiter[0] != '\n' && c.dialect.Escape == 0
	for at := 0; len(cells) < maxFields; at += len(delimiter) {
		if isSimple {
			cells, at = c.bareFields(cells, data, at)
		}
		start, cell := at, Cell{}
		if at < len(data) && (data[at] == quote || data[at] == ' ') && quote != 0 {
			var err error
			if cell, at, err = c.quotedField(data, at); err != nil {
				return 0, err
			}
		}
		if cell.Kind == Bare && c.dialect.Escape != 0 {
			cell.Text, at = c.escapedField(data, at)
		} else if cell.Kind == Bare {
			at = c.nextBreak(at)
			for len(delimiter) > 1 && !c.endsField(data[at:]) {
				at = c.nextBreak(at + 1)
			}
			cell.Text = data[start:at]
		}
		cells = append(cells, cell)
		if at == len(data) || data[at] == '\n' || data[at] == '\r' {
			c.row.Cells = cells
			return c.endRow(data, at)
		}
	}
	return 0, fmt.Errorf("line %d has more than %d fields, and a step takes at most 1,600 columns", c.Lines+1, maxFields)
}

// bareFields takes the fields from a position on that need no thought: those that a delimiter ends, and no quote can open.
func (c *CSV) bareFields(cells []Cell, data []byte, at int) ([]Cell, int) {
	delimiter, quote := c.dialect.Delimiter[0], c.dialect.Quote
	position := uint(c.passed + at)
	stops := c.stops[position/wordBytes:]
	// ahead has the breaks that are left in the first of stops, whose lowest bit stands for data[base].
	ahead := stops[0] &^ (1<<(position%wordBytes) - 1)
	base := at - int(position%wordBytes)
	room := cells[len(cells):cap(cells)]
	for taken := range room {
		for ahead == 0 {
			stops = stops[1:]
			ahead = stops[0]
			base += wordBytes
		}
		end := base + bits.TrailingZeros64(ahead)
		if end >= len(data) || data[end] != delimiter || data[at] == quote || data[at] == ' ' {
			return cells[:len(cells)+taken], at
		}
		room[taken] = Cell{Text: data[at:end:end]}
		ahead &= ahead - 1
		at = end + 1
	}
	return cells[:cap(cells)], at
}

func (c *CSV) endsField(rest []byte) bool {
	return len(rest) == 0 || rest[0] == '\n' || rest[0] == '\r' || bytes.HasPrefix(rest, []byte(c.dialect.Delimiter))
}

func (c *CSV) endRow(data []byte, at int) (int, error) {
	switch {
	case at < len(data) && data[at] == '\n':
		c.LineEnds |= LF
	case at+1 >= len(data) && !c.drained:
		return 0, errNeedMore
	case at == len(data):
		c.Unended = true
		return at, nil
	case at+1 < len(data) && data[at+1] == '\n':
		c.LineEnds |= CRLF
		at++
	default:
		c.LineEnds |= CR
	}
	return at + 1, nil
}

// quotedField reads the field at start if it opens with a quote, and otherwise returns a Bare cell and start.
func (c *CSV) quotedField(data []byte, start int) (Cell, int, error) {
	quote, open := c.dialect.Quote, c.skipSpaces(data, start)
	if open == len(data) || data[open] != quote {
		return Cell{}, start, nil
	}
	closing, escaped := closingQuote(data, open)
	if c.dialect.Escape != 0 {
		closing, escaped = c.closingUnescaped(data, open), true
	}
	end := c.skipSpaces(data, closing+1)
	switch {
	case end+len(c.dialect.Delimiter) > len(data) && !c.drained:
		return Cell{}, 0, errNeedMore
	case closing == len(data):
		return Cell{}, 0, c.quoteError(data[open:], neverClosed)
	case !c.endsField(data[end:]):
		return Cell{}, 0, c.quoteError(data[open:end], closedEarly)
	}
	text := data[open+1 : closing]
	c.Spaced = c.Spaced || open > start || end > closing+1
	if c.breaksLine(data, open, closing) {
		c.breaks += countBreaks(text)
		c.Multiline = true
	}
	if escaped {
		text = c.unescape(text)
	}
	return Cell{Text: text, Kind: Quoted}, end, nil
}

func (c *CSV) skipSpaces(data []byte, at int) int {
	for at < len(data) && data[at] == ' ' && c.dialect.Delimiter[0] != ' ' {
		at++
	}
	return at
}

func (c *CSV) unescape(text []byte) []byte {
	start := len(c.unescaped)
	for i := 0; i < len(text); i++ {
		if text[i] == c.dialect.Quote || c.escapes(text[i:]) {
			i++
		}
		c.unescaped = append(c.unescaped, text[i])
	}
	return c.unescaped[start:]
}

// closingQuote returns len(data) when the quote at open is not closed.
func closingQuote(data []byte, open int) (at int, escaped bool) {
	for at = open + 1; ; at, escaped = at+2, true {
		next := bytes.IndexByte(data[at:], data[open])
		if next < 0 {
			return len(data), escaped
		}
		at += next
		if at+1 == len(data) || data[at+1] != data[open] {
			return at, escaped
		}
	}
}

// breaksLine reports whether a line ends between two positions.
func (c *CSV) breaksLine(data []byte, from, to int) bool {
	for at := c.nextBreak(from); at < to; at = c.nextBreak(at + 1) {
		if data[at] == '\n' || data[at] == '\r' {
			return true
		}
	}
	return false
}

func countBreaks(text []byte) int64 {
	count := bytes.Count(text, []byte("\n"))
	for {
		at := bytes.IndexByte(text, '\r')
		if at < 0 {
			return int64(count)
		}
		if text = text[at+1:]; len(text) == 0 || text[0] != '\n' {
			count++
		}
	}
}
