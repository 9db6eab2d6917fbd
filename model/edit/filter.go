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

// Filter keeps or drops the rows in which a column has one of some values.
type Filter struct {
	Column model.Column
	Values []model.Cell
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

// looksAround reports whether a row's value may depend on other rows.
func looksAround(row model.TargetColumn) bool {
	fills := func(c model.Cleaner) bool { return strings.HasPrefix(model.Fold(c.Name), "fill_") }
	expression := model.Fold(row.Expression)
	return strings.Contains(expression, "over") || strings.Contains(expression, "fill_") || slices.ContainsFunc(row.Clean, fills)
}

var plainNumber = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

func (f Filter) literal(text string) string {
	switch t := f.Column.Type; {
	case t.Is(model.Boolean), t.IsNumber() && !t.Is(model.Float) && plainNumber.MatchString(text):
		return text
	case t.Is(model.Text):
		return exprparse.QuoteVerbatim(text)
	}
	return fmt.Sprintf("cast(%s, %s)", exprparse.QuoteVerbatim(text), f.Column.Type)
}

// condition treats NULL as one more value, where a comparison alone would always drop it.
func (f Filter) condition(reference string) string {
	var literals []string
	for _, value := range f.Values {
		if !value.Null {
			literals = append(literals, f.literal(value.Text))
		}
	}
	hasNull := len(literals) < len(f.Values)
	list := strings.Join(literals, ", ")
	var test string
	switch {
	case len(literals) == 0 && f.Keep:
		return reference + " is None"
	case len(literals) == 0:
		return reference + " is not None"
	case len(literals) == 1 && f.Keep:
		test = reference + " == " + list
	case len(f.Values) == 1:
		return fmt.Sprintf("%s.is_distinct_from(%s)", reference, list)
	case f.Keep:
		test = fmt.Sprintf("%s.in_([%s])", reference, list)
	default:
		test = fmt.Sprintf("%s.not_in([%s])", reference, list)
	}
	if hasNull == f.Keep {
		return fmt.Sprintf("(%s is None or %s)", reference, test)
	}
	return test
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
