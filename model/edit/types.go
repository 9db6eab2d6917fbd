package edit

import (
	"reflect"
	"slices"

	"weft/model"
)

// typeOf reads a dtype. One that is unset or wrong is of kind Unknown.
func typeOf(dtype string) model.Type {
	if dtype == "" {
		return model.Type{}
	}
	t, _ := model.ParseType(dtype)
	return t
}

func isNumber(dtype string) bool { return typeOf(dtype).IsNumber() }

// Copies reports whether a row is its source column as it stands, its type aside.
func Copies(step model.Step, row model.TargetColumn) bool {
	agg := step.AggOf(row)
	return step.ReadsSource(row) && len(row.Clean) == 0 && (agg == "" || agg == model.Group)
}

// FollowTypes gives each row of after whose type nobody chose the type that its source has changed to since before.
func FollowTypes(before, after model.Step) model.Step {
	was, is := List(before), List(after)
	return mapRows(after, func(input int, row *model.TargetColumn) bool {
		old, current := was.DType(input, row.Source), is.DType(input, row.Source)
		_, _, listed := is.Find(input, row.Source)
		if row.TypeChosen || row.Origin() != "" || old == current || !listed || row.DType != old || !after.ReadsSource(*row) || len(row.Clean) > 0 {
			return false
		}
		if row.Agg == model.Sum && !isNumber(current) && !after.Aggregate {
			row.Agg = model.Group
		}
		if input > 0 || Copies(after, *row) {
			row.DType = current
		}
		return true
	})
}

// Retyped is a row that InferTypes changed.
type Retyped struct{ Target, DType string }

// InferTypes gives the natural type to each row whose value has changed since before and whose type
// nobody chose. Natural has an entry for each of the step's own rows.
func InferTypes(before, after model.Step, natural []model.Type) (model.Step, []Retyped) {
	if len(natural) != len(after.TargetColumns) {
		return after, nil
	}
	was := List(before)
	is := List(after)
	oldNames := targetNames(before.TargetColumns)
	var retyped []Retyped
	position := -1
	return mapRows(after, func(input int, row *model.TargetColumn) bool {
		position++
		if input > 0 || row.TypeChosen || row.Constant != "" || row.Numbering() != nil || row.Origin() != "" {
			return false
		}
		t := natural[position]
		if t.Kind == model.Unknown || t.Kind == model.Other || t == typeOf(row.DType) || row.DType == "" && row.Expression == "" {
			return false
		}
		if at, ok := oldNames.Find(row.Target); ok && reflect.DeepEqual(valueOf(was, before.TargetColumns[at]), valueOf(is, *row)) {
			return false
		}
		row.DType = t.String()
		retyped = append(retyped, Retyped{row.Target, row.DType})
		return true
	}), retyped
}

// valueOf keeps of a row only what decides its natural type.
func valueOf(listed Listed, row model.TargetColumn) model.TargetColumn {
	value := model.TargetColumn{
		Source: row.Source, DType: listed.DType(0, row.Source), Constant: row.Constant,
		Expression: row.Expression, Clean: row.Clean, Agg: listed.step.AggOf(row),
	}
	if value.Agg == model.Group {
		value.Agg = ""
	}
	return value
}

// RecallTargetTypes marks as chosen each saved type that the editor would not have set by itself for a plain copy.
// Files do not record who chose a type.
func RecallTargetTypes(step model.Step) model.Step {
	listed := List(step)
	return mapRows(step, func(input int, row *model.TargetColumn) bool {
		row.TypeChosen = row.DType != "" && typeOf(row.DType) != typeOf(listed.DType(input, row.Source))
		return row.TypeChosen
	})
}

// RecallSourceTypes marks as chosen each saved type of a file that differs from the one found in it
// now, unless the file's numbers have merely outgrown it.
func RecallSourceTypes(step model.Step, source Ref, found []model.SourceColumn) model.Step {
	names := sourceNames(found)
	for table, in := range step.Inputs() {
		if !SourceOf(in).Is(source) {
			continue
		}
		columns := slices.Clone(in.SourceColumns)
		for i, column := range columns {
			if at, ok := names.Find(column.Source); ok && column.DType != "" {
				saved, now := typeOf(column.DType), typeOf(found[at].DType)
				columns[i].TypeChosen = column.TypeChosen || saved != now && !outgrown(saved, now)
			}
		}
		step = WithSourceColumns(step, table, columns)
	}
	return step
}

func outgrown(saved, now model.Type) bool {
	if !saved.IsNumber() || !now.IsNumber() || saved.Is(model.Float) {
		return false
	}
	_, savedScale := saved.Digits()
	precision, scale := now.Digits()
	return now.Is(model.Float) || scale > savedScale || precision == model.MaxPrecision
}

// ChooseType sets a row's type for good. While Summarize is off, a sum that the type rules out becomes a group.
func ChooseType(step model.Step, row *model.TargetColumn, dtype string) {
	if !step.Aggregate && row.Agg == model.Sum && !isNumber(dtype) {
		row.Agg = model.Group
	}
	row.DType, row.TypeChosen = dtype, true
}
