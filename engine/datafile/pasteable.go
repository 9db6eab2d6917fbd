package datafile

import (
	"bufio"
	"strings"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Pasteable writes rows as a spreadsheet takes them from the clipboard: as a CSV file with tabs, and no line end after the last.
// It stops before the row that would make the text longer than most bytes, and returns the number of rows written.
func Pasteable(columns []model.Column, rows []model.Row, header bool, most int) (text string, written int) {
	var out strings.Builder
	csv := encode.CSV{Out: bufio.NewWriter(&out), Delimiter: "\t", LineEnd: "\n", Formulas: encode.FormulasFor(nil)}
	for _, column := range columns {
		csv.Textual = append(csv.Textual, encode.IsTextual(column.Type))
	}
	// Writing to memory cannot fail.
	if header {
		_ = csv.WriteHeader(model.ColumnNames(columns))
	}
	size := func() int { return out.Len() + csv.Out.Buffered() }
	end := size()
	cells := make([]grid.Cell, len(columns))
	for _, row := range rows {
		for i, cell := range row {
			// Empty text goes as NULL does, since some spreadsheets would show its quotes.
			cells[i] = grid.Cell{Text: []byte(cell.Text), Kind: grid.Bare}
		}
		_ = csv.Write(cells)
		if size() > most {
			break
		}
		end = size()
		written++
	}
	_ = csv.Close()
	return strings.TrimSuffix(out.String()[:end], "\n"), written
}
