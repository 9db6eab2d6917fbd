package layout

import (
	"bytes"
	"slices"

	"weft/engine/datafile/internal/grid"
)

// textRows reads a CSV file's rows, and stops at a quote that swallows some.
type textRows struct {
	*grid.CSV
	file *File
	// habits gets those of the text when the reading ends.
	habits *grid.Habits
}

func (t *textRows) Next() (*grid.Row, error) {
	row, err := t.CSV.Next()
	if err != nil {
		*t.habits = t.Habits
		return nil, askAboutQuotes(err)
	}
	if t.Lines > row.Line && t.file.Found.Quote == "" && t.swallowsRows(row) {
		return nil, askAboutStrayQuote(row.Line, t.Lines, t.file.Text.Dialect.Quote)
	}
	return row, nil
}

// swallowsRows reports whether each line of a row would be a row of the table, were its quotes plain characters.
func (t *textRows) swallowsRows(row *grid.Row) bool {
	text := t.file.Text
	delimiter := []byte(text.Dialect.Delimiter)
	lines := []grid.Row{{}}
	for _, cell := range row.Cells {
		if !bytes.ContainsAny(cell.Text, "\r\n") {
			lines[len(lines)-1].Cells = append(lines[len(lines)-1].Cells, cell)
			continue
		}
		for i, line := range bytes.FieldsFunc(slices.Concat([]byte(`"`), cell.Text, []byte(`"`)), isLineEnd) {
			if i > 0 {
				lines = append(lines, grid.Row{})
			}
			for field := range bytes.SplitSeq(line, delimiter) {
				lines[len(lines)-1].Cells = append(lines[len(lines)-1].Cells, grid.Cell{Text: field})
			}
		}
	}
	if text.headerFields < 2 || len(lines) < 2 {
		return false
	}
	if slices.ContainsFunc(lines, func(line grid.Row) bool { return len(line.Cells) != text.headerFields }) {
		return false
	}
	// Prose may hold the delimiter as often by chance, but then has text where the table has values, or a space after each.
	typed := typedColumns(t.file.head)
	return !slices.ContainsFunc(lines[1:], func(line grid.Row) bool {
		misfit := slices.ContainsFunc(typed, func(column int) bool { return isLabel(line.Cells[column%len(line.Cells)]) })
		return misfit || len(typed) == 0 && isSplitProse(line)
	})
}

func isLineEnd(r rune) bool { return r == '\r' || r == '\n' }
