package store

import (
	"fmt"
	"strings"

	"weft/engine/datafile"
)

// SheetAdvice names the sheets of the opened workbooks for which no step chose one. It is "", or starts with a space.
func (a *Access) SheetAdvice() (advice string) {
	for _, f := range a.files {
		if f.sheetGiven || f.Options.Sheet == "" {
			continue
		}
		if sheets := datafile.SheetsOf(f.Files[0]); len(sheets) > 1 {
			advice += fmt.Sprintf(" The sheet %q of %s was read; to read another, set sheet in source_options to one of: %s.",
				f.Options.Sheet, f.name, strings.Join(sheets, ", "))
		}
	}
	return advice
}
