package edit

import (
	"cmp"
	"fmt"
	"slices"

	"weft/model"
)

// SetKind changes how a step reads its rows. It keeps its rows and as many tables as the new kind has room for,
// and drops the settings that only the old kind reads.
func SetKind(step model.Step, kind model.StepKind) model.Step {
	old, next := step.Spec(), kind.Spec()
	switch {
	case old.Name == next.Name:
		return step
	case old.Matches() && next.Matches():
		step.Kind = kind
		step.Sources = slices.Clone(step.Sources)
		for i := range step.Sources {
			step = SetJoinType(step, i, "")
			step.Sources[i].OnMultiple, step.Sources[i].OrderBy = "", nil
		}
		return step
	}
	var tables []model.Input
	for _, in := range step.Inputs() {
		if in.Source != "" && next.Inputs != model.NoSource {
			tables = append(tables, model.Input{
				Source: in.Source, Connection: in.Connection, Alias: in.Alias, SourceOptions: in.SourceOptions, SourceColumns: in.SourceColumns,
			})
		}
	}
	connection := Table(step, 0).Connection
	if old.Compares {
		step.TargetColumns = nil
		if !step.Write.Merges() {
			step.Keys = nil
		}
	}
	step = WithTable(unqualified(step).WithoutKind(), 0, model.Input{})
	if kind != model.Extract {
		step.Kind = kind
	}
	switch {
	case next.Compares:
		// The rows read the columns of a table, and a comparison has others.
		step.Sources = tables[:min(len(tables), model.ComparedTables)]
		step.TargetColumns = nil
	case step.HasSources():
		step.Sources = tables
		return qualified(step)
	case next.OwnSQL:
		// The query takes the place of the first table, and so runs where that is.
		step.Connection = connection
	case len(tables) > 0:
		return WithTable(step, 0, tables[0])
	}
	return step
}

// unqualified keeps what a step does to its first table, in the form of a step that has no other.
func unqualified(step model.Step) model.Step {
	if !step.HasSources() || len(step.Sources) == 0 {
		return step
	}
	first := step.Sources[0]
	if first.SourceWhere != "" && step.SourceWhere != "" {
		step.SourceWhere = both(first.SourceWhere, "("+step.SourceWhere+"\n)")
	}
	step.SourceWhere = cmp.Or(step.SourceWhere, first.SourceWhere)
	if step.Spec().Stacks() && step.TargetColumns == nil {
		step.TargetColumns = first.TargetColumns
	}
	return mapRows(step, func(input int, row *model.TargetColumn) bool {
		table, column := model.SplitSource(step.Sources, row.Source)
		if table == 0 && input == 0 {
			row.Source = column
		}
		return table == 0
	})
}

// qualified names the tables of a join, and makes each row say whose column it reads.
func qualified(step model.Step) model.Step {
	if !step.Spec().Matches() {
		return step
	}
	for table, in := range step.Sources {
		if in.Alias == "" {
			step = SetAlias(step, table, FreeAlias(step, in.Source))
		}
	}
	listed := List(step)
	return mapRows(step, func(_ int, row *model.TargetColumn) bool {
		table, position, ok := listed.Find(0, row.Source)
		if !ok {
			return false
		}
		column := step.Sources[table].SourceColumns[position].Source
		if owner, _ := model.SplitSource(step.Sources, row.Source); owner < 0 {
			row.Source = SourceName(step, table, column)
		} else {
			row.Source = TableName(step, table) + "." + column
		}
		return true
	})
}

// AddTable appends a table to a join, lookup or union.
func AddTable(step model.Step, source Ref) model.Step {
	in := source.Input()
	if step.Spec().Matches() {
		step = qualified(step)
		in.Alias = FreeAlias(step, source.Name)
	}
	step.Sources = append(slices.Clip(step.Sources), in)
	return step
}

// RemoveTable takes a table out of a join, lookup or union, with the rows and keys that are its columns.
func RemoveTable(step model.Step, table int) model.Step {
	step = qualified(step).Clone()
	itsOwn := func(source string) bool {
		owner, _ := model.SplitSource(step.Sources, source)
		return owner == table
	}
	if step.Spec().Matches() {
		step.TargetColumns = slices.DeleteFunc(step.TargetColumns, func(row model.TargetColumn) bool {
			return step.ReadsSource(row) && itsOwn(row.Source)
		})
		for i := range step.Sources {
			step.Sources[i].JoinMap = slices.DeleteFunc(step.Sources[i].JoinMap, func(key model.JoinKey) bool { return itsOwn(key.A) })
		}
		// The later tables' numbers are about to change.
		for i := table; i < len(step.Sources); i++ {
			renameTable(&step, fmt.Sprintf("table%d", i+1), step.Sources[i].Alias)
		}
	}
	step.Sources = slices.Delete(step.Sources, table, table+1)
	if table == 0 && len(step.Sources) > 0 {
		first := &step.Sources[0]
		first.JoinType = ""
		first.JoinMap = nil
		first.JoinWhere = ""
		first.NullsMatch = false
		first.OnMultiple = ""
		first.OrderBy = nil
	}
	return step
}

// SetSource makes one of a step's tables another, of which nothing is known yet. Rows that only copied
// the old table's columns go with it.
func SetSource(step model.Step, table int, source Ref) model.Step {
	step = ForgetCopies(step, table)
	in := Table(step, table)
	in.Source, in.Connection = source.Name, source.Connection
	in.SourceOptions, in.SourceColumns = model.SourceOptions{}, nil
	return WithTable(step, table, in)
}

// ReadColumn says for good how one of a file's listed columns is read.
func ReadColumn(step model.Step, table int, column model.SourceColumn) model.Step {
	return changeColumn(step, table, column.Source, func(entry *model.SourceColumn) {
		column.Distinct = entry.Distinct
		column.TypeChosen = column.DType != ""
		*entry = column
	})
}

// ForgetCopies drops a table's target rows if they are still just what an inspection made of it,
// so that the next inspection makes them anew.
func ForgetCopies(step model.Step, table int) model.Step {
	input, columns := InputOf(step, table), Table(step, table).SourceColumns
	untouched := func(row model.TargetColumn, column model.SourceColumn) bool {
		return row.Source == column.Source && row.Target == column.Source && row.DType == column.DType &&
			Copies(step, row) && row.Sort == nil && row.Output == nil && !row.Distinct && !row.HasField()
	}
	if step.Aggregate || !slices.EqualFunc(Rows(step, input), columns, untouched) {
		return step
	}
	return WithRows(step, input, nil)
}
