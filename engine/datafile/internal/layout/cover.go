package layout

import (
	"bytes"
	"context"
	"regexp"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// chooseSheet reads the named sheet, or for "" the first visible one that is no cover. It names the covers that it passed over.
func chooseSheet(ctx context.Context, book *grid.Workbook, name string, limit int) (sheet *grid.Sheet, covers []string, err error) {
	names := book.VisibleSheets()
	if name != "" {
		names = []string{name}
	}
	for _, name := range names {
		next, err := book.ReadSheet(ctx, name, limit)
		if err != nil || len(names) == 1 || !isCover(next) {
			return next, covers, err
		}
		if sheet == nil {
			sheet = next
		}
		covers = append(covers, next.Name)
	}
	return sheet, nil, nil
}

var coverName = regexp.MustCompile(`(?i)^(cover( ?(page|sheet))?|title( page)?|read ?me|about|contents|instructions|deckblatt|portada)$`)

// isCover recognizes a sheet of titles and prose. A table of one column, or a header without rows, is none.
func isCover(sheet *grid.Sheet) bool {
	const mostLines = 50
	if sheet.Len() > mostLines || checkFormulas(sheet, wholeSheet) != nil {
		return false
	}
	block, err := sheet.Block(wholeSheet)
	if err != nil {
		return false
	}
	rows, err := sheetBody{block: block, window: span{0, len(block.Columns)}, top: 1, bottom: block.Last}.first(mostLines)
	tabular := func(row grid.Row) bool { return row.Filled() > 1 && !isCaptioned(row) }
	switch {
	case err != nil || slices.ContainsFunc(rows, tabular):
		return false
	case len(rows) == 0 || coverName.MatchString(sheet.Name):
		return true
	}
	for i, row := range rows[1:] {
		if row.Line == rows[i].Line+1 && isListItem(row) && (isListItem(rows[i]) || i == 0) {
			return false
		}
	}
	return len(bytes.Fields(firstText(rows[0]))) > 1
}

// isCaptioned recognizes a row such as "Prepared by:", "Ann".
func isCaptioned(row grid.Row) bool {
	return row.Filled() == 2 && bytes.HasSuffix(firstText(row), []byte(":"))
}

func isListItem(row grid.Row) bool {
	return row.Filled() == 1 && (!isProse(firstText(row)) || infer.IsValue(row.At(row.Start())))
}

func isProse(text []byte) bool {
	return len(bytes.Fields(text)) > 3 || bytes.Contains(text, []byte(": "))
}

func firstText(row grid.Row) []byte { return bytes.TrimSpace(row.At(row.Start()).Text) }
