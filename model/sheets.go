package model

import (
	"path/filepath"
	"slices"
	"strings"
)

const (
	// DefaultSheet is written where a step names none, unless the workbook has only one.
	DefaultSheet = "Sheet1"
	// RejectsSheet is that of a reject_target which shares its workbook with another of the step's targets.
	RejectsSheet = "rejects"
)

// WithSheet names a sheet of a workbook for people, as in report.xlsx[totals].
func WithSheet(file, sheet string) string {
	if sheet == "" {
		return file
	}
	return file + "[" + sheet + "]"
}

// WritesWorkbook reports whether these options make a workbook of a target.
func (o TargetOptions) WritesWorkbook(target string) bool {
	return o.Format == "xlsx" || o.Format == "" && strings.EqualFold(filepath.Ext(target), ".xlsx")
}

// Targets lists the files and tables that the step writes, as it names them.
func (s Step) Targets() []string {
	targets := []string{s.Target, s.DefaultTarget, s.RejectTarget}
	for _, route := range s.Routes {
		targets = append(targets, route.Target)
	}
	return slices.DeleteFunc(targets, func(target string) bool { return target == "" })
}

// TimesWritten counts the targets of a step that are one file.
func (w Workflow) TimesWritten(step Step, file string) (count int) {
	plain := func(name string) string {
		name, _ = w.Variables.Expand(name)
		return filepath.Clean(name)
	}
	for _, target := range step.Targets() {
		if plain(target) == plain(file) {
			count++
		}
	}
	return count
}

// SheetOf returns the sheet, with its variables, to which a step writes in a workbook. It is "" where the workbook decides.
// part names the rows: a route, RejectsSheet, or "" for those of the step's own target.
func (w Workflow) SheetOf(step Step, workbook, part string) string {
	sheet := step.TargetOptions.Sheet
	if step.Write == Append && (part != RejectsSheet || workbook != step.RejectTarget) {
		return sheet
	}
	overwrites := 0
	isNamed := false
	for _, other := range w.Steps {
		whole, parts := w.overwritesOf(other, workbook)
		overwrites += whole + parts
		isNamed = isNamed || parts > 0 && part == "" || other.TargetOptions.Sheet != "" && w.TimesWritten(other, workbook) > 0
	}
	switch {
	case part != "" && (w.TimesWritten(step, workbook) > 1 || sheet == "" && (overwrites > 1 || isNamed)):
		return strings.TrimSpace(sheet + " " + part)
	case sheet == "" && isNamed:
		// The workbook's only sheet may be the one that was just written under its name.
		return DefaultSheet
	}
	return sheet
}

// overwritesOf counts how often a step overwrites a file: as its own target, and with its routes and rejects.
func (w Workflow) overwritesOf(step Step, file string) (whole, parts int) {
	if step.Write == Append {
		return 0, w.TimesWritten(Step{RejectTarget: step.RejectTarget}, file)
	}
	whole = w.TimesWritten(Step{Target: step.Target}, file)
	return whole, w.TimesWritten(step, file) - whole
}

// Place names a step's target for people, with its sheet. part is that of SheetOf.
func (w Workflow) Place(step Step, target, part string) string {
	if !step.TargetOptions.WritesWorkbook(target) {
		return target
	}
	return WithSheet(target, w.SheetOf(step, target, part))
}

// varies reports whether the sheet's name has a variable, which older versions would take as it stands.
func (o TargetOptions) varies() bool { return placeholder.MatchString(o.Sheet) }
