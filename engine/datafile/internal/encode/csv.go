// Package encode writes rows of printed values as CSV, JSON or a workbook.
package encode

import (
	"bufio"
	"bytes"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Encoder writes rows that have a cell for each of its columns. Close ends the file.
type Encoder interface {
	Write(cells []grid.Cell) error
	Close() error
}

func isNull(cell grid.Cell) bool { return len(cell.Text) == 0 && cell.Kind == grid.Bare }

// CSV writes delimited text, quoted as in RFC 4180.
type CSV struct {
	Out                *bufio.Writer
	Delimiter, LineEnd string
	// Escaped marks the columns whose text must not start a spreadsheet formula. It may be nil.
	Escaped []bool
	// Habits describes what was written.
	Habits grid.Habits
}

// FormulaStarts are the characters with which a spreadsheet takes text for a formula.
const FormulaStarts = "=+-@\t\r"

// IsTextual reports whether a column's values can be any text, and so could spell a formula.
func IsTextual(t model.Type) bool { return t.Is(model.Text, model.Unknown, model.Other) }

// WriteHeader writes a row of names.
func (c *CSV) WriteHeader(names []string) error {
	cells := make([]grid.Cell, len(names))
	escaped := make([]bool, len(names))
	for i, name := range names {
		cells[i], escaped[i] = grid.Cell{Text: []byte(name), Kind: grid.String}, c.Escaped != nil
	}
	header := *c
	header.Escaped = escaped
	return header.Write(cells)
}

// Write writes NULL as an empty field and empty text as "".
func (c *CSV) Write(cells []grid.Cell) error {
	line := c.Out.AvailableBuffer()
	for i, cell := range cells {
		if i > 0 {
			line = append(line, c.Delimiter...)
		}
		text := cell.Text
		if c.Escaped != nil && c.Escaped[i] && len(text) > 0 && strings.IndexByte(FormulaStarts, text[0]) >= 0 {
			text = append([]byte("'"), text...)
		}
		if isNull(cell) || len(text) > 0 && !c.needsQuotes(text) {
			line = append(line, text...)
			continue
		}
		c.Habits.Multiline = c.Habits.Multiline || bytes.ContainsAny(text, "\r\n")
		if bytes.IndexByte(text, '"') >= 0 {
			text = bytes.ReplaceAll(text, []byte(`"`), []byte(`""`))
		}
		line = append(append(append(line, '"'), text...), '"')
	}
	c.Habits.LongestRow = max(c.Habits.LongestRow, len(line))
	_, err := c.Out.Write(append(line, c.LineEnd...))
	return err
}

func (c *CSV) needsQuotes(text []byte) bool {
	for _, b := range text {
		if b == c.Delimiter[0] || b <= '"' && (b == '"' || b == '\n' || b == '\r') {
			return true
		}
	}
	return false
}

// Close flushes the rows.
func (c *CSV) Close() error { return c.Out.Flush() }
