// Package bind gives an expression its columns, its type and its SQL, or says what is wrong with it.
package bind

import (
	"weft/model"
	"weft/sqlgen/dialect"
)

// Prober asks the engine about SQL that the binder does not know.
type Prober interface {
	// TypeOf describes "SELECT " + sql without running it. The type is unknown if the engine cannot be asked now.
	TypeOf(sql string) (model.Type, error)
}

// Scope is the place where an expression stands.
type Scope struct {
	Dialect *dialect.Dialect
	// Engine may be nil.
	Engine Prober
	// Tables hold the row's columns, and Declared are those that subqueries may read.
	Tables, Declared []*Table
	Variables        model.Pairs
	// Named holds values such as __column__.
	Named map[string]Value
	// Summaries and Windows say what the place allows. One that allows windows allows unnest too.
	Summaries, Windows bool
	// InputOrder, if set, returns SQL that rises in input order, or nothing where rows have no order.
	// Calling it makes the step number its rows, so it is called only where the result depends on it.
	InputOrder func() string
}

// Bind parses and types an expression. Problems have a code, a message and a span, and no place.
func (s *Scope) Bind(text string) (Value, []model.Problem) { return Value{}, nil }

// Condition is Bind for an expression that must be a boolean.
func (s *Scope) Condition(text string) (Value, []model.Problem) { return Value{}, nil }

// Clean applies cleaners in order. converts is true when one of them parses text, and gives NULL where it cannot.
func (s *Scope) Clean(v Value, cleaners []model.Cleaner) (cleaned Value, converts bool, problems []model.Problem) {
	return v, false, nil
}

// Convert gives a value another type, safely. lossy is true when some values become NULL.
func (s *Scope) Convert(v Value, to model.Type) (converted Value, lossy bool, err error) {
	return v, false, nil
}

// Common returns the type in which values of two types are compared.
func (s *Scope) Common(a, b model.Type) (common model.Type, comparable bool) { return a, true }

// Summarize applies an agg of a step to a value. orderBy is SQL that orders a group's rows, or empty.
func (s *Scope) Summarize(agg model.Agg, v Value, orderBy string) (Value, error) { return v, nil }

// SelectStatement checks that text is one SELECT, and returns it with its variables filled in as values.
// The error is a *model.UndefinedError for a variable that has no value.
func SelectStatement(d *dialect.Dialect, text string, variables model.Pairs) (string, error) {
	return text, nil
}
