package layout

import (
	"context"

	"weft/engine/datafile/internal/grid"
)

// LeadingSheets lists those that decide what is read where no sheet is named: the first with a table, and the covers before it.
// It lists none for a workbook that has no table, or cannot be read.
func LeadingSheets(ctx context.Context, path string) []string {
	book, err := grid.OpenWorkbook(path)
	if err != nil {
		return nil
	}
	defer book.Close()
	sheet, covers, err := chooseSheet(ctx, book, "", headRows)
	if err != nil || isCover(sheet) {
		return nil
	}
	return append(covers, sheet.Name)
}
