package edit

import (
	"reflect"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
)

// renamer rewrites the references to one column.
type renamer struct{ old, name string }

func (r renamer) column(column *string) {
	if model.Fold(*column) == model.Fold(r.old) {
		*column = r.name
	}
}

func (r renamer) columns(columns []string) {
	for i := range columns {
		r.column(&columns[i])
	}
}

// in rewrites expressions, where tables names the column's table and bare says whether a bare name means it.
func (r renamer) in(tables []string, bare bool, expressions ...*string) {
	for _, expression := range expressions {
		if *expression != "" {
			*expression = exprparse.RenameColumn(*expression, tables, bare, r.old, r.name)
		}
	}
}

// qualified rewrites a row's source or a join key, which may start with a name of the table.
func (r renamer) qualified(tables []string, bare bool, source *string) {
	for _, table := range tables {
		if column, ok := strings.CutPrefix(*source, table+"."); ok {
			r.column(&column)
			*source = table + "." + column
			return
		}
	}
	if bare {
		r.column(source)
	}
}

// rowsOf returns the rows of a step that is safe to modify, those of its run-time columns too.
func rowsOf(step *model.Step) (rows []*model.TargetColumn) {
	for i := range step.TargetColumns {
		rows = append(rows, &step.TargetColumns[i])
	}
	for _, dynamic := range step.DynamicColumns {
		for i := range dynamic.Target {
			rows = append(rows, &dynamic.Target[i])
		}
	}
	return rows
}

var result = []string{"result"}

// RenameTarget renames a row, and rewrites the step's own references to it.
func RenameTarget(step model.Step, input, at int, name string) model.Step {
	r, original := renamer{Rows(step, input)[at].Target, name}, step
	_, _, shadowed := List(step).Find(input, r.old)
	step = step.Clone()
	rows := Rows(step, input)
	rows[at].Target = name
	if input > 0 {
		for i := at + 1; i < len(rows); i++ {
			r.in(result, !shadowed, &rows[i].Expression)
		}
		if !slices.ContainsFunc(step.Sources, func(in model.Input) bool { return targetNames(in.TargetColumns).Taken(r.old) }) {
			r.stepReads(&step, model.TableNames(0, ""), true)
		}
		return step
	}
	for _, row := range rowsOf(&step)[at+1:] {
		r.in(result, !shadowed, &row.Expression)
	}
	r.in(result, !shadowed, &step.CarryExpression)
	r.resultReads(&step)
	step.SourceColumns, step.Sources = original.SourceColumns, original.Sources
	return step
}

// resultReads rewrites the settings that read the step's output.
func (r renamer) resultReads(step *model.Step) {
	r.in(result, true, &step.Having, &step.Strategy)
	for i := range step.Routes {
		r.in(result, true, &step.Routes[i].Where)
	}
	for i := range step.DynamicColumns {
		r.column(&step.DynamicColumns[i].After)
	}
	if r.columns(step.Keys); step.Rank != nil {
		r.column(&step.Rank.Column)
		r.columns(step.Rank.GroupBy)
	}
}

// stepReads rewrites the step's own settings that read a table.
func (r renamer) stepReads(step *model.Step, tables []string, bare bool) {
	for _, row := range rowsOf(step) {
		r.qualified(tables, bare, &row.Source)
		r.in(tables, bare, &row.Expression)
	}
	r.in(tables, bare, &step.SourceWhere, &step.CarryExpression)
	r.in(tables, false, &step.Having)
	for i := range step.Arguments {
		r.in(tables, bare, &step.Arguments[i])
	}
	for i := range step.DynamicColumns {
		keys := &step.DynamicColumns[i].Rows
		r.in(tables, bare, &keys.Key, &keys.Label, &keys.Where, &keys.Order)
	}
}

// RenameSource makes the step read a column of one of its tables under a new name. Target names stay.
func RenameSource(step model.Step, table int, old, name string) model.Step {
	r, tables := renamer{old, name}, model.TableNames(table, Table(step, table).Alias)
	owner, _, listed := List(step).Find(0, old)
	bare := !listed || owner == table
	step = step.Clone()
	in := Table(step, table)
	for i := range in.SourceColumns {
		r.column(&in.SourceColumns[i].Source)
	}
	if step.TargetColumns == nil && in.TargetColumns == nil {
		r.resultReads(&step)
	}
	if step.Kind == model.Union {
		tables = append(tables, "table")
		r.in(tables, true, &step.Sources[table].SourceWhere)
		for i := range in.TargetColumns {
			r.column(&in.TargetColumns[i].Source)
			r.in(tables, true, &in.TargetColumns[i].Expression)
		}
		return step
	}
	r.stepReads(&step, tables, bare)
	r.joinReads(&step, table, tables, bare)
	if step.Normalize != nil {
		for _, list := range step.Normalize.Values {
			r.columns(list.Values)
		}
	}
	return step
}

// Redirect makes the step read another column of a table in place of one that is gone, and lists it.
// Rows whose type nobody chose take that of the new column.
func Redirect(step model.Step, table int, gone string, column model.SourceColumn) model.Step {
	listed := Table(step, table).SourceColumns
	names := sourceNames(listed)
	columns := slices.Clone(listed)
	at, wasListed := names.Find(gone)
	switch _, isListed := names.Find(column.Source); {
	case wasListed && isListed:
		columns = slices.Delete(columns, at, at+1)
	case wasListed && listed[at].TypeChosen:
		columns[at].Source = column.Source
	case wasListed:
		columns[at], columns[at].Distinct = column, listed[at].Distinct
	}
	renamed := WithSourceColumns(RenameSource(step, table, gone, column.Source), table, columns)
	now, position := List(renamed), map[int]int{}
	return mapRows(renamed, func(input int, row *model.TargetColumn) bool {
		before, dtype := Rows(step, input)[position[input]], now.DType(input, row.Source)
		if position[input]++; before.Source == row.Source || row.TypeChosen || row.DType == "" || dtype == "" || !Copies(renamed, *row) {
			return false
		}
		row.DType = dtype
		return true
	})
}

func (r renamer) joinReads(step *model.Step, table int, tables []string, bare bool) {
	for i := table; i < len(step.Sources); i++ {
		in := &step.Sources[i]
		r.in(tables, bare, &in.JoinWhere)
		for k := range in.JoinMap {
			if i == table {
				r.qualified(tables, true, &in.JoinMap[k].B)
			} else {
				r.qualified(tables, bare, &in.JoinMap[k].A)
			}
		}
		if i == table {
			r.in(append(slices.Clone(tables), "table"), true, &in.SourceWhere)
			r.columns(in.OrderBy)
		}
	}
}

// outputsOf lists the names by which later steps can read step i.
func outputsOf(w model.Workflow, i int) []string {
	name, step := w.StepName(i), w.Steps[i]
	names := []string{name, name + "." + model.DefaultRoute, step.Target, step.DefaultTarget, step.RejectTarget}
	for _, route := range step.Routes {
		names = append(names, name+"."+route.Name, route.Target)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// RenameInReaders makes the steps after step i read one of its columns under a new name, also through
// steps that pass every column on. It returns the names of those that changed.
func RenameInReaders(w model.Workflow, i int, old, name string) (renamed model.Workflow, readers []string) {
	outputs := outputsOf(w, i)
	for later := i + 1; later < len(w.Steps); later++ {
		before := w.Steps[later]
		step := before
		for table, in := range before.Inputs() {
			if !slices.Contains(outputs, in.Source) {
				continue
			}
			step = RenameSource(step, table, old, name)
			if step.TargetColumns == nil && in.TargetColumns == nil {
				outputs = append(outputs, outputsOf(w, later)...)
			}
		}
		for _, declared := range before.Tables {
			if slices.Contains(outputs, declared.Value) {
				step = step.Clone()
				renamer{old, name}.stepReads(&step, []string{declared.Name}, false)
			}
		}
		if !reflect.DeepEqual(step, before) {
			w, readers = WithStep(w, later, step), append(readers, w.StepName(later))
		}
	}
	return w, readers
}
