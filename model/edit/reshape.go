package edit

import (
	"fmt"
	"slices"

	"weft/exprparse"
	"weft/model"
)

// Reference returns the expression that reads a column, given as a row's source would name it.
func Reference(step model.Step, source string) string {
	if !step.Spec().Matches() {
		return exprparse.ColumnRef("table", source)
	}
	table, column := model.SplitSource(step.Sources, source)
	if table < 0 {
		table, _, _ = List(step).Find(0, source)
	}
	return exprparse.ColumnRef(TableName(step, table), column)
}

// PivotKey is one way to make columns from the values of a column.
type PivotKey struct{ Label, Expression string }

// PivotKeys lists the ways for a column. A date is pivoted by year, month or day.
func PivotKeys(step model.Step, column Offer) []PivotKey {
	reference, t := Reference(step, column.Source), typeOf(column.DType)
	switch {
	case t.Is(model.Date, model.Timestamp, model.Timestamptz):
		by := func(period, pattern string) PivotKey {
			return PivotKey{period + " of " + column.Source, fmt.Sprintf("func.to_char(%s, '%s')", reference, pattern)}
		}
		return []PivotKey{by("year", "YYYY"), by("month", "YYYY-MM"), by("day", "YYYY-MM-DD")}
	case t.IsInteger() || t.Is(model.Text, model.Boolean, model.Unknown):
		return []PivotKey{{column.Source, reference}}
	}
	return []PivotKey{{column.Source, fmt.Sprintf("cast(%s, Text)", reference)}}
}

// Pivot adds a column for each value of a key, which holds the summary of a column over the rows with that value.
// With no column, it counts those rows.
func Pivot(step model.Step, key string, value Offer, agg model.Agg) model.Step {
	operand := "1"
	if value.Source != "" {
		operand = Reference(step, value.Source)
	}
	step.Aggregate = true
	step.DynamicColumns = append(slices.Clip(step.DynamicColumns), model.DynamicColumns{
		Rows: model.DynamicRows{Key: key},
		Target: []model.TargetColumn{{
			// With ==, the rows whose key is NULL would count in no column.
			Target: "__label__", Expression: fmt.Sprintf("case((%s.is_not_distinct_from(__key__), %s))", key, operand),
			DType: summaryType(typeOf(value.DType), agg), Agg: agg,
		}},
	})
	return step
}

// summaryType is a dtype that holds a summary of values of a type.
func summaryType(t model.Type, agg model.Agg) string {
	switch {
	case agg == model.Count || agg == model.CountDistinct || agg == model.CountNull || agg == model.Sum && t.IsInteger():
		return "bigint"
	case agg == model.Sum && t.Is(model.Numeric) && t.Precision > 0:
		return model.Decimal(model.MaxPrecision, t.Scale).String()
	case t.Kind != model.Unknown && (t.Is(model.Float) || slices.Contains([]model.Agg{"min", "max", "mode", model.First, model.Last}, agg)):
		return t.String()
	}
	return "numeric"
}

// GroupBy makes some columns the only target rows, each one grouped.
func GroupBy(step model.Step, columns []Offer) model.Step {
	step.Aggregate, step.TargetColumns = true, []model.TargetColumn{}
	step = Propagate(step, 0, columns)
	for i := range step.TargetColumns {
		step.TargetColumns[i].Agg, step.TargetColumns[i].Sort = model.Group, &model.Sort{}
	}
	return step
}

// Unpivot makes the step turn some columns into rows: one new column holds their values and another their names.
func Unpivot(step model.Step, columns []string) model.Step {
	names := sourceNames(step.SourceColumns)
	step.Normalize = &model.Unpivot{Label: names.AddFree("name"), Values: model.Lists{{Name: names.AddFree("value"), Values: columns}}}
	return step
}

// FollowUnpivot makes the target rows follow a change to normalize: it drops the plain copies of the
// columns that are gone, and adds rows for those that are new.
func FollowUnpivot(before, after model.Step) model.Step {
	offers := func(step model.Step) []Offer { return Mappable(step, 0, Offers(step, 0, step.SourceColumns, nil)) }
	was, is := offers(before), offers(after)
	has := func(offers []Offer, source string) bool {
		return slices.ContainsFunc(offers, func(offer Offer) bool { return offer.Source == source })
	}
	if after.TargetColumns == nil {
		return after
	}
	after.TargetColumns = slices.DeleteFunc(slices.Clone(after.TargetColumns), func(row model.TargetColumn) bool {
		return Copies(after, row) && has(was, row.Source) && !has(is, row.Source)
	})
	return PopulateTarget(after, 0, slices.DeleteFunc(is, func(offer Offer) bool { return has(was, offer.Source) }))
}

// AddSequence puts a row that numbers the final rows before the others.
func AddSequence(step model.Step) model.Step {
	row := model.TargetColumn{Target: targetNames(step.TargetColumns).AddFree("row_no"), DType: "bigint", Sequence: &model.Sequence{}}
	step.TargetColumns = slices.Concat([]model.TargetColumn{row}, step.TargetColumns)
	return step
}

// SortBy adds ascending sort keys after the others.
func SortBy(step model.Step, targets ...string) model.Step {
	for _, target := range targets {
		if at, ok := targetNames(step.TargetColumns).Find(target); ok && step.TargetColumns[at].Sort == nil {
			step = CycleSort(step, at)
		}
	}
	return step
}

// Rank keeps the count highest rows of each group, or the lowest for a negative count, and adds their position
// under a name that the step's columns lack. A step without a sort is sorted to match.
func Rank(step model.Step, by string, count int64, groups []string, columns []model.Column) model.Step {
	step.Rank = &model.Rank{Column: by, Top: &count, GroupBy: groups, Index: model.NewNames(model.ColumnNames(columns)).AddFree("rank")}
	if count < 0 {
		step.Rank.Top = nil
		step.Rank.Bottom = new(-count)
	}
	at, listed := targetNames(step.TargetColumns).Find(by)
	if !listed || len(SortKeys(step.TargetColumns)) > 0 {
		return step
	}
	step = SortBy(SortBy(step, groups...), by)
	if count > 0 {
		step = CycleSort(step, at)
	}
	return step
}
