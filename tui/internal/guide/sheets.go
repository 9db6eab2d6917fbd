package guide

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/session"
)

// SetTarget gives the step on show a target, and then calls then. Where that is a workbook with several sheets,
// or one that another step writes, it first asks for the sheet.
func SetTarget(s *session.Session, place edit.Ref, then func()) {
	target := place.Name
	set := func(sheet string) {
		PlaceTarget(s, edit.OwnTarget, place, func(step *model.Step) {
			if place.Connection != "" {
				edit.SetTargetFormat(step, "")
			} else if step.Target != target {
				edit.SetTargetFormat(step, datafile.LikelyFormat(target, step.TargetOptions.Format))
			}
			step.TargetOptions.Sheet = sheet
		}, func() {
			if s.Step().TargetOptions.Format == model.FixedFormat {
				GiveWidths(s)
			}
			then()
		})
	}
	step := s.Step()
	if !(model.TargetOptions{}).WritesWorkbook(target) {
		step.Target = target
		if !slices.ContainsFunc(step.Targets(), step.TargetOptions.WritesWorkbook) {
			step.TargetOptions.Sheet = ""
		}
		set(step.TargetOptions.Sheet)
		return
	}
	withSheets(s, target, func(sheets []string) {
		switch {
		case len(sheets) > 1 || len(sheetWriters(s, target, sheets)) > 0:
			openSheets(s, target, sheets, set)
		case len(sheets) == 0 && step.Name != "" && step.Write != model.Append:
			set(cmp.Or(step.TargetOptions.Sheet, ownSheet(s, nil)))
		default:
			set(step.TargetOptions.Sheet)
		}
	})
}

// Sheet opens a picker of the sheet that the step on show writes in a workbook.
func Sheet(s *session.Session, workbook string, set func(sheet string)) {
	withSheets(s, workbook, func(sheets []string) { openSheets(s, workbook, sheets, set) })
}

// withSheets asks the next question once a workbook's sheets are known.
func withSheets(s *session.Session, workbook string, ask func(sheets []string)) {
	r, workflow := s.Runner, s.Workflow()
	var sheets []string
	Await(s, func(then func()) {
		jobs.Start(s.Jobs, "sheets to pick", func(ctx context.Context) ([]string, error) {
			return r.Sheets(ctx, workflow, workbook)
		}, func(found []string, _ error) {
			sheets = found
			then()
		})
	}, func() { ask(sheets) })
}

// sheetWriter is another step that writes a sheet of the workbook.
type sheetWriter struct{ sheet, step string }

func sheetWriters(s *session.Session, workbook string, sheets []string) (writers []sheetWriter) {
	workflow := s.Workflow()
	unnamed := model.DefaultSheet
	if len(sheets) == 1 {
		unnamed = sheets[0]
	}
	for i, step := range workflow.Steps {
		if i != s.Index() && workflow.TimesWritten(step, workbook) > 0 {
			writers = append(writers, sheetWriter{cmp.Or(workflow.SheetOf(step, workbook, ""), unnamed), workflow.StepName(i)})
		}
	}
	return writers
}

// ownSheet names a sheet after the step, with one for each of its passes, and unlike those that are taken.
func ownSheet(s *session.Session, taken []string) string {
	if lists := s.Step().ForEach; len(lists) > 0 {
		var variables []string
		for _, list := range lists {
			variables = append(variables, "{"+list.Name+"}")
		}
		return strings.Join(variables, " ")
	}
	stem := edit.Verbatim(datafile.SheetNameLike(s.StepName()))
	name := stem
	for n := 2; slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }); n++ {
		name = fmt.Sprint(stem, " ", n)
	}
	return name
}

func openSheets(s *session.Session, workbook string, sheets []string, set func(sheet string)) {
	var items []dialog.Item
	var taken []string
	item := func(sheet, detail string) dialog.Item {
		return dialog.Item{Label: sheet, Detail: detail, Pick: func() { set(sheet) }}
	}
	add := func(sheet, detail string) {
		if !slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, sheet) }) {
			taken = append(taken, sheet)
			items = append(items, item(sheet, detail))
		}
	}
	step := s.Step()
	own := step.TargetOptions.Sheet
	if own != "" && step.Target == workbook {
		add(own, "this step's sheet")
	}
	hasOwn := len(items) > 0
	for _, writer := range sheetWriters(s, workbook, sheets) {
		add(writer.sheet, "written by "+writer.step)
	}
	existing := "its cells are replaced"
	if step.Write == model.Append {
		existing = "gets the rows below its own"
	}
	for _, sheet := range sheets {
		add(edit.Verbatim(sheet), existing)
	}
	// The first item never replaces what the step has not written.
	if !hasOwn {
		items = slices.Insert(items, 0, item(ownSheet(s, taken), "new sheet"))
	}
	picker := dialog.NewPicker("Sheet of "+workbook, items)
	picker.TypedFirst = true
	picker.Typed = func(name string) (dialog.Item, bool) {
		typed := item(name, "new sheet")
		if err := datafile.CheckSheetName(name); err != nil {
			typed.Disabled = err.Error()
		}
		return typed, true
	}
	s.Dialogs.Open(picker)
}
