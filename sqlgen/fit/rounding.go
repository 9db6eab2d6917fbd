package fit

import (
	"errors"
	"fmt"

	"weft/model"
	"weft/sqlgen/bind"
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

// roundingTests returns the conditions under which a value converts, but to another value.
func roundingTests(scope *bind.Scope, given, stored bind.Value) ([]string, error) {
	test := roundingTest(given.Type, stored.Type)
	if test == "" {
		return nil, nil
	}
	named := bind.Scope{Dialect: scope.Dialect, Named: map[string]bind.Value{"given": given, "stored": stored}}
	condition, problems := named.Condition(test)
	if model.HasErrors(problems) {
		return nil, errors.New(problems[0].Message)
	}
	return []string{condition.SQL}, nil
}

func roundingTest(from, to model.Type) string {
	spelled := from.Is(model.Text, model.JSON, model.Other)
	switch {
	case from == to:
		return ""
	case from.Array && to.Array && to.Kind != model.Text && to.Kind != model.JSON && from.Kind != model.Unknown:
		return fmt.Sprintf("cast(cast(stored, '%s'), Text) != cast(given, Text)", from)
	case from.Is(model.Float) && to.IsNumber():
		return floatRounded
	case to.IsNumber() && (spelled || from.IsNumber() && mayRound(from, to)), from.IsNumber() && to.Is(model.Other):
		return digitsDiffer
	case to.Is(model.Date) && (spelled || from.Is(model.Timestamp, model.Timestamptz)):
		return timeDropped
	case to.Is(model.Time) && from.Is(model.Timestamp, model.Timestamptz):
		return dateDropped
	case to.Is(model.Time, model.Timestamp, model.Timestamptz, model.Interval) && from.Is(model.Text):
		return pastMicros
	case to.Is(model.Boolean) && from.IsNumber():
		return neitherZeroOne
	}
	return ""
}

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
