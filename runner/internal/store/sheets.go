package store

import (
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/plan"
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

// Sheets lists those of a workbook, or none if it cannot be opened.
func (a *Access) Sheets(workbook plan.Location) []string {
	if !a.Exists(workbook) {
		return nil
	}
	return datafile.SheetsOf(a.store.path(workbook.Name))
}

// LeadingSheets lists those that decide what a source reads which names none. Where that is not known, it lists none.
func (a *Access) LeadingSheets(workbook plan.Location) []string {
	if !a.Exists(workbook) {
		return nil
	}
	return datafile.LeadingSheets(a.ctx, a.store.path(workbook.Name))
}

// Holds is Exists, but also looks for the sheet that a location names.
func (a *Access) Holds(at plan.Location) bool {
	if at.Sheet == "" || at.SpansSheets() {
		return a.Exists(at)
	}
	return slices.ContainsFunc(a.Sheets(at), at.IsSheet)
}

// TargetIdentity is Identity, but tells the sheets of a workbook apart.
func (a *Access) TargetIdentity(target plan.Location) (string, error) {
	identity, err := a.Identity(target)
	if target.IsSheet(model.DefaultSheet) {
		return identity, err
	}
	return model.WithSheet(identity, strings.ToLower(target.Sheet)), err
}

// CheckWorkbook refuses an output whose workbook cannot be written as it stands now.
func (a *Access) CheckWorkbook(output plan.Output, options model.TargetOptions) error {
	if output.Target.Kind != plan.InFile || !options.WritesWorkbook(output.Target.Name) || !a.Exists(output.Target) {
		return nil
	}
	return datafile.CheckWorkbook(a.destinationOf(output, options))
}
