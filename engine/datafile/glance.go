package datafile

import (
	"io"
	"strings"

	"weft/engine/datafile/internal/grid"
)

// Glance returns the first lines of a text file as they stand, or the sheets of a workbook.
// It works on files that cannot be read as a table, and returns nothing for those that cannot be opened.
func Glance(src Source) (rawLines, sheets []string) {
	const mostLines = 50
	state, err := src.state()
	if err != nil || formatOf(src.Path) == parquetFormat {
		return nil, nil
	}
	if formatOf(src.Path) == workbookFormat {
		book, err := grid.OpenWorkbook(state.paths[0])
		if err != nil {
			return nil, nil
		}
		defer book.Close()
		return nil, book.Sheets()
	}
	text, err := grid.OpenText(state.paths[0], src.Options.Encoding)
	if err != nil {
		return nil, nil
	}
	defer text.Close()
	start, _ := io.ReadAll(io.LimitReader(text, 64<<10))
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(string(start), "\ufffd"))
	rawLines = strings.SplitN(strings.TrimSuffix(lines, "\n"), "\n", mostLines+1)
	return rawLines[:min(len(rawLines), mostLines)], nil
}
