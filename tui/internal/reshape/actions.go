// Package reshape holds the actions that fill, split, merge, expand and bin columns. Each adds ordinary rows or cleaners.
package reshape

import (
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Rows are some target rows of one input, in a step that lists all its rows.
type Rows struct {
	Step  model.Step
	Input int
	At    []int
}

func (r Rows) all() []model.TargetColumn { return edit.Rows(r.Step, r.Input) }

// Mapper is what the actions need of the grids.
type Mapper struct {
	Picked   func() Rows
	NeedsRow func() string
	GoTo     func(row int)
}

type reshaper struct {
	s *session.Session
	Mapper
}

// Actions lists those of the Reshape menu.
func Actions(s *session.Session, mapper Mapper) []action.Action {
	r := reshaper{s, mapper}
	actions := []action.Action{
		{
			Name: "fill-down", Title: "Fill Down", Letter: "d", Help: "give blank cells the value above them",
			Aliases: []string{"forward fill", "ffill", "carry forward", "fill blanks"}, Run: func() { r.fill(model.FillDown) },
		},
		{
			Name: "fill-up", Title: "Fill Up", Letter: "u", Help: "give blank cells the value below them",
			Aliases: []string{"backward fill", "bfill", "backfill"}, Run: func() { r.fill(model.FillUp) },
		},
		{
			Name: "split-column", Title: "Split into Columns", Letter: "s", Help: "cut the text at a separator, by widths or by a pattern",
			Aliases: []string{"split column by delimiter", "text to columns", "separate", "regex capture"}, Run: r.splitColumn,
		},
		{
			Name: "split-rows", Title: "Split into Rows", Letter: "r", Help: "make a row of each part of the text",
			Aliases: []string{"split multi-valued cells", "separate rows", "explode"}, Run: r.splitRows,
		},
		{
			Name: "merge-columns", Title: "Merge Columns", Letter: "m", Help: "join several columns' text into one",
			Aliases: []string{"concatenate", "combine columns", "textjoin", "unite"}, Run: r.merge,
		},
		{
			Name: "expand-object", Title: "Expand Object into Columns", Letter: "o", Help: "make a column of each key of a JSON object",
			Aliases: []string{"expand record", "expand column", "parse json", "flatten"}, Run: r.expandObject,
		},
		{
			Name: "expand-array", Title: "Expand Array into Rows", Letter: "a", Help: "make a row of each item of an array",
			Aliases: []string{"expand list", "expand to new rows", "unnest", "explode", "unfurl"}, Run: r.expandArray,
		},
		{
			Name: "bin", Title: "Bin Values", Letter: "b", Help: "put numbers into ranges, or dates into months or years",
			Aliases: []string{"bucket", "bands", "ranges", "group dates", "start of month"}, Run: r.bin,
		},
	}
	for i := range actions {
		actions[i].Group = action.Reshaping
		actions[i].Scopes = []action.Scope{action.Target, action.Preview}
		actions[i].Disabled = mapper.NeedsRow
	}
	return append(actions, action.Action{
		Name: "add-origin", Title: "Add Where a Row Came From", Letter: "w", Help: "add the file's name, the sheet or the row's number",
		Aliases: []string{"file name", "source name", "sheet name", "row number", "index column", "provenance"},
		Group:   action.Reshaping, Disabled: s.NeedsSource, Run: r.addOrigin,
	})
}

func (r reshaper) fill(cleaner string) {
	rows := r.Picked()
	r.s.Edit(cleaner, rows.cleaned(model.Cleaner{Name: cleaner}))
	r.GoTo(rows.At[0])
	r.s.Say("Added %s to %s.", cleaner, rows.subject())
}

// cleaned returns the step with more cleaners on the rows. A fill goes before a split, whose parts it cannot read.
func (r Rows) cleaned(cleaners ...model.Cleaner) model.Step {
	return edit.ChangeRows(r.Step, r.Input, r.At, func(row *model.TargetColumn) {
		at := len(row.Clean)
		if split := slices.IndexFunc(row.Clean, model.Cleaner.Splits); split >= 0 && cleaners[0].Fills() {
			at = split
		}
		row.Clean = slices.Concat(row.Clean[:at], cleaners, row.Clean[at:])
	})
}

func (r Rows) subject() string {
	if len(r.At) > 1 {
		return screen.Count(len(r.At), "column")
	}
	return r.all()[r.At[0]].Target
}

var originHelp = map[model.Origin]string{
	model.OriginFileName:     "the file's name, without its folder",
	model.OriginPath:         "the file's name with its folder",
	model.OriginTabName:      "the workbook's sheet",
	model.OriginLastModified: "when the file was last changed, in UTC",
	model.OriginTableName:    "the name of the step's source",
	model.OriginRowNumber:    "the row's number, from 1 in each file",
}

func (r reshaper) addOrigin() {
	var items []dialog.Item
	for _, origin := range model.Origins {
		items = append(items, dialog.Item{Label: string(origin), Detail: originHelp[origin], Pick: func() {
			rows := r.Picked()
			row := model.TargetColumn{Target: string(origin), DType: string(origin), TypeChosen: true}
			r.apply("add "+string(origin), rows.adding(len(rows.all())-1, row))
		}})
	}
	r.s.Dialogs.Open(dialog.NewPicker("Where a Row Came From", items))
}

// outcome is what an action makes of the step.
type outcome struct {
	step  model.Step
	input int
	// shown names the columns that tell what it does, and added those of them that are new. cursor is the row to go to.
	shown, added []string
	cursor       int
}

// adding returns the step with more rows after one.
func (r Rows) adding(after int, derived ...model.TargetColumn) outcome {
	step, names := edit.InsertDerived(r.Step, r.Input, after, derived)
	o := outcome{step: step, input: r.Input, added: names, cursor: after + 1}
	for _, at := range r.At {
		o.shown = append(o.shown, r.all()[at].Target)
	}
	o.shown = append(o.shown, names...)
	return o
}

func (r reshaper) apply(label string, o outcome) {
	if len(edit.Rows(o.step, o.input)) > model.MaxColumns {
		r.s.Warn("A step has at most %s.", screen.Count(model.MaxColumns, "column"))
		return
	}
	r.s.Edit(label, o.step)
	r.GoTo(o.cursor)
	if len(o.added) == 1 {
		r.s.Say("Added %s. Press %s to rename it.", o.added[0], r.s.Key("rename"))
	} else if len(o.added) > 1 {
		r.s.Say("Added %s.", screen.Count(len(o.added), "column"))
	}
}
