package datafile

import (
	"context"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
)

func openSheet(ctx context.Context, _ *Format, path string, options model.SourceOptions, limit int) (*layout.File, error) {
	return layout.OpenSheet(ctx, path, options, limit)
}

func glanceAtWorkbook(path string, _ model.SourceOptions) Glimpse {
	return Glimpse{Sheets: SheetsOf(path)}
}

// SheetsOf lists a workbook's sheets, or none if it cannot be opened.
func SheetsOf(path string) []string {
	book, err := grid.OpenWorkbook(path)
	if err != nil {
		return nil
	}
	defer book.Close()
	return book.Sheets()
}

// LeadingSheets lists the sheets that decide what a source reads which names none. Where that is not known, it lists none.
func LeadingSheets(ctx context.Context, path string) []string { return layout.LeadingSheets(ctx, path) }
