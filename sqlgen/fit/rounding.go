package fit

import (
	"cmp"
	"errors"
	"fmt"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// The tests are weft's own expressions, of a value as it was given and as it is stored, so they mean the same on every engine.
const (
	// Rounding always changes a number's significant digits, and respelling never does.
	significantDigits = `func.trim(func.regexp_replace(cast(%s, Text), '[eE].*|[^0-9]', '', 'g'), '0')`
	floatError        = `func.abs(cast(cast(stored, Text), Float) - given)`
	// What lies past a float's 15th digit is noise, unless that is close to the units.
	floatRounded   = floatError + ` * cast('2e14', Float) > func.abs(given) or ` + floatError + ` > 0.001`
	timeDropped    = `cast(given, Timestamp) != cast(stored, Timestamp)`
	dateDropped    = `given is not None`
	pastMicros     = `func.regexp_like(given, '[.][0-9][0-9][0-9][0-9][0-9][0-9]0*[1-9]')`
	neitherZeroOne = `given != 0 and given != 1`
)

var digitsDiffer = fmt.Sprintf(significantDigits, "given") + " != " + fmt.Sprintf(significantDigits, "stored")

// Rounded returns the condition that a number lost digits or a date its time of day, or "" where none can.
// stored is given in another type.
func Rounded(d *dialect.Dialect, given, stored bind.Value) (string, error) {
	return condition(d, roundingTest(given.Type, stored.Type), given, stored)
}

// changeTests returns the conditions under which a value converts, but to another value.
func changeTests(scope *bind.Scope, given, stored bind.Value) ([]string, error) {
	test := cmp.Or(roundingTest(given.Type, stored.Type), cuttingTest(given.Type, stored.Type))
	changed, err := condition(scope.Dialect, test, given, stored)
	if changed == "" {
		return nil, err
	}
	return []string{changed}, nil
}

func condition(d *dialect.Dialect, test string, given, stored bind.Value) (string, error) {
	if test == "" {
		return "", nil
	}
	named := bind.Scope{Dialect: d, Named: map[string]bind.Value{"given": given, "stored": stored}}
	bound, problems := named.Condition(test)
	if model.HasErrors(problems) {
		return "", errors.New(problems[0].Message)
	}
	return bound.SQL, nil
}

func roundingTest(from, to model.Type) string {
	spelled := isSpelled(from)
	switch {
	case from == to, spelled && to.Is(model.Float):
		return ""
	case from.Is(model.Float) && to.IsNumber():
		return floatRounded
	case to.IsNumber() && (spelled || from.IsNumber() && mayRound(from, to)), from.IsNumber() && to.Is(model.Other):
		return digitsDiffer
	case to.Is(model.Date) && (spelled || from.Is(model.Timestamp, model.Timestamptz)):
		return timeDropped
	}
	return ""
}

// cuttingTest finds the other changes that a target must not make, though a source's dtype may ask for them.
func cuttingTest(from, to model.Type) string {
	switch {
	case from == to:
		return ""
	case from.Array && to.Array && to.Kind != model.Text && to.Kind != model.JSON && from.Kind != model.Unknown:
		return fmt.Sprintf("cast(cast(stored, '%s'), Text) != cast(given, Text)", from)
	case isSpelled(from) && to.Is(model.Float):
		return digitsDiffer
	case to.Is(model.Time) && from.Is(model.Timestamp, model.Timestamptz):
		return dateDropped
	case to.Is(model.Time, model.Timestamp, model.Timestamptz, model.Interval) && from.Is(model.Text):
		return pastMicros
	case to.Is(model.Boolean) && from.IsNumber():
		return neitherZeroOne
	}
	return ""
}

// isSpelled reports whether a type converts by way of its text.
func isSpelled(t model.Type) bool { return t.Is(model.Text, model.JSON, model.Other) }

// mayRound reports whether an exact number type has values with more digits than another number type keeps.
func mayRound(from, to model.Type) bool {
	const floatDigits = 15
	precision, scale := from.Digits()
	if to.Is(model.Float) {
		return precision > floatDigits
	}
	_, toScale := to.Digits()
	// On PostgreSQL a bare numeric may have any number of places.
	return scale > toScale || from == model.Of(model.Numeric)
}
