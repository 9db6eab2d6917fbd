// Package form names the building blocks of expressions, which each dialect may spell in its own way.
// A form is a value and not a string, so a misspelled one does not compile.
package form

import (
	"slices"
	"strings"

	"weft/model"
)

// Unsupported stands in the place of a template that an engine cannot express.
const Unsupported = "(unsupported)"

// Form names a SQL template. Of, To and In narrow it to a variant, which a dialect can spell apart.
type Form struct {
	// reference is also the form's identity, since two forms may have the same text.
	reference     *string
	first, result operand
	unit          Unit
}

func define(reference string) Form { return Form{reference: &reference} }

// Reference is PostgreSQL's template.
func (f Form) Reference() string { return *f.reference }

// operand is what a variant asks of a type. The zero value asks nothing.
type operand struct {
	shape shape
	kind  model.Kind
}

type shape uint8

const (
	single shape = iota + 1
	array
	composite
)

func operandOf(t model.Type) operand {
	name, _, nested := strings.Cut(t.Native, "(")
	switch {
	case t.Array:
		return operand{shape: array}
	case nested && (name == "map" || name == "row" || name == "array"):
		return operand{shape: composite}
	}
	return operand{single, t.Kind}
}

// Of is the variant for a first argument of one kind, and not an array of them.
func (f Form) Of(kind model.Kind) Form {
	f.first = operand{single, kind}
	return f
}

// OfComposite is the variant for a first argument in an engine's own type that holds other values.
func (f Form) OfComposite() Form {
	f.first = operand{shape: composite}
	return f
}

// To is the variant for a result of one kind, and not an array of them.
func (f Form) To(kind model.Kind) Form {
	f.result = operand{single, kind}
	return f
}

// In is the variant for one unit of time. Its template does not take the unit as an argument.
func (f Form) In(unit Unit) Form {
	f.unit = unit
	return f
}

// Variants lists what a dialect may have for some types: the narrowest first, and f itself last.
func (f Form) Variants(first, result model.Type) [4]Form {
	of := operandOf(first)
	to := operandOf(result)
	return [...]Form{
		{reference: f.reference, unit: f.unit, first: of, result: to},
		{reference: f.reference, unit: f.unit, first: of},
		{reference: f.reference, unit: f.unit, result: to},
		f,
	}
}

// Unit is a unit of time, or a field of a date.
type Unit uint8

// The units.
const (
	Millennium Unit = iota + 1
	Century
	Decade
	Year
	Quarter
	Month
	Week
	Day
	Hour
	Minute
	Second
	Millisecond
	Microsecond
	DayOfWeek
	ISODayOfWeek
	DayOfYear
	ISOYear
)

var unitNames = [...]string{
	Millennium: "millennium", Century: "century", Decade: "decade", Year: "year", Quarter: "quarter", Month: "month", Week: "week",
	Day: "day", Hour: "hour", Minute: "minute", Second: "second", Millisecond: "millisecond", Microsecond: "microsecond",
	DayOfWeek: "dow", ISODayOfWeek: "isodow", DayOfYear: "doy", ISOYear: "isoyear",
}

// UnitNamed returns the unit that has a name in PostgreSQL.
func UnitNamed(name string) (unit Unit, known bool) {
	i := slices.Index(unitNames[:], name)
	return Unit(max(i, 0)), i > 0
}
