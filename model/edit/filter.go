package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
)

// Filter keeps or drops the rows in which a column has a value.
type Filter struct {
	Column model.Column
	Value  model.Cell
	Keep   bool
	// OfSource is true for a column that the mapper reads, and false for one that the step gives.
	OfSource bool
}

// CanFilter reports whether a value's text is enough to find the rows that have it.
func CanFilter(t model.Type, value model.Cell) bool {
	return value.Null || !t.Array && !t.Is(model.JSON, model.Binary, model.Geometry, model.Other, model.Unknown)
}

// AddFilter adds a condition to the source filter where that gives the same rows, or else to the
// result filter. It also returns the condition.
func AddFilter(step model.Step, filter Filter) (model.Step, string) {
	source, early := filter.Column.Name, filter.OfSource
	if !early {
		source, early = copiedFrom(step, filter.Column)
	}
	setting, reference := &step.Having, exprparse.ColumnRef("result", filter.Column.Name)
	if early {
		setting = &step.SourceWhere
		reference = Reference(step, source)
	}
	condition := filter.condition(reference)
	*setting = both(*setting, condition)
	return step, condition
}

// copiedFrom returns the source of an output column that holds its values as they are, in a step
// whose other values do not depend on which rows are there.
func copiedFrom(step model.Step, column model.Column) (source string, ok bool) {
	looksAround := func(row model.TargetColumn) bool { return strings.Contains(row.Expression, "over") }
	if step.Distinct || slices.Contains(model.Subtotals, step.AggregationType) || slices.ContainsFunc(step.TargetColumns, looksAround) {
		return "", false
	}
	for _, row := range step.TargetColumns {
		if row.Target == column.Name {
			return row.Source, Copies(step, row) && typeOf(cmp.Or(List(step).DType(0, row.Source), "?")) == column.Type
		}
	}
	return "", false
}

var plainNumber = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

func (f Filter) condition(reference string) string {
	t, text := f.Column.Type, f.Value.Text
	value := exprparse.QuoteVerbatim(text)
	switch {
	case f.Value.Null && f.Keep:
		return reference + " is None"
	case f.Value.Null:
		return reference + " is not None"
	case t.Is(model.Boolean), t.IsNumber() && !t.Is(model.Float) && plainNumber.MatchString(text):
		value = text
	case !t.Is(model.Text):
		value = fmt.Sprintf("cast(%s, %s)", value, t)
	}
	if f.Keep {
		return reference + " == " + value
	}
	// != would drop the NULLs too.
	return fmt.Sprintf("%s.is_distinct_from(%s)", reference, value)
}

var looserThanAnd = regexp.MustCompile(`\bor\b|\bif\b`)

func both(old, condition string) string {
	old = strings.TrimSpace(old)
	switch {
	case old == "":
		return condition
	case strings.Contains(old, "#"):
		// A comment would take in the rest of its line.
		old = "(" + old + "\n)"
	case looserThanAnd.MatchString(old):
		old = "(" + old + ")"
	}
	return old + " and " + condition
}
