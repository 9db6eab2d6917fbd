package model

import (
	"cmp"
	"fmt"
	"strings"
)

// Expectation is a rule that a step's result must meet before anything is written. It sets one of the tests.
type Expectation struct {
	Name     string      `yaml:"name"`
	Unique   []string    `yaml:"unique"`
	NotNull  []string    `yaml:"not_null"`
	Each     string      `yaml:"each"`
	Overall  string      `yaml:"overall"`
	MinRows  *int64      `yaml:"min_rows"`
	MaxRows  *int64      `yaml:"max_rows"`
	ExistsIn *Membership `yaml:"exists_in"`
	OnFail   OnFail      `yaml:"on_fail"`
}

// Membership asks that some columns' values are in another table.
type Membership struct {
	Columns       []string      `yaml:"columns"`
	Source        string        `yaml:"source"`
	Connection    string        `yaml:"connection"`
	SourceOptions SourceOptions `yaml:"source_options"`
	// Keys are the table's columns. Without them, it has the same names.
	Keys []string `yaml:"keys"`
}

// Input returns the table to look in.
func (m Membership) Input() Input {
	return Input{Source: m.Source, Connection: m.Connection, SourceOptions: m.SourceOptions}
}

// OnFail says what a broken rule does to a run. The empty value is Stop.
type OnFail string

// The outcomes of a broken rule.
const (
	Stop   OnFail = "stop"
	Warn   OnFail = "warn"
	Reject OnFail = "reject"
)

// OnFails lists the values of on_fail.
var OnFails = []OnFail{Stop, Warn, Reject}

// The settings of an expectation.
const (
	KeyUnique   Setting = "unique"
	KeyNotNull  Setting = "not_null"
	KeyEach     Setting = "each"
	KeyOverall  Setting = "overall"
	KeyMinRows  Setting = "min_rows"
	KeyMaxRows  Setting = "max_rows"
	KeyExistsIn Setting = "exists_in"
	KeyOnFail   Setting = "on_fail"
)

// ExpectationTests lists the settings of which an expectation has one.
var ExpectationTests = []Setting{KeyUnique, KeyNotNull, KeyEach, KeyOverall, KeyMinRows, KeyMaxRows, KeyExistsIn}

// Tests lists those that are set.
func (e Expectation) Tests() (tests []Setting) {
	set := []bool{len(e.Unique) > 0, len(e.NotNull) > 0, e.Each != "", e.Overall != "", e.MinRows != nil, e.MaxRows != nil, e.ExistsIn != nil}
	for i, test := range ExpectationTests {
		if set[i] {
			tests = append(tests, test)
		}
	}
	return tests
}

// AboutRows reports whether each row passes or fails by itself, so that it can be rejected.
func (e Expectation) AboutRows() bool { return e.Overall == "" && e.MinRows == nil && e.MaxRows == nil }

// Action is OnFail with its default.
func (e Expectation) Action() OnFail { return cmp.Or(e.OnFail, Stop) }

// Title is the name, or else the rule in words.
func (e Expectation) Title() string { return cmp.Or(e.Name, e.Describe()) }

// Describe says the rule in words.
func (e Expectation) Describe() string {
	switch {
	case len(e.Unique) > 0:
		return strings.Join(e.Unique, ", ") + " is unique"
	case len(e.NotNull) == 1:
		return e.NotNull[0] + " is not NULL"
	case len(e.NotNull) > 1:
		return strings.Join(e.NotNull, ", ") + " are not NULL"
	case e.MinRows != nil:
		return "at least " + rowCount(*e.MinRows)
	case e.MaxRows != nil:
		return "at most " + rowCount(*e.MaxRows)
	case e.ExistsIn != nil:
		return strings.Join(e.ExistsIn.Columns, ", ") + " is in " + OnConnection(e.ExistsIn.Source, e.ExistsIn.Connection)
	}
	return strings.Join(strings.Fields(cmp.Or(e.Each, e.Overall)), " ")
}

func rowCount(count int64) string {
	if count == 1 {
		return "1 row"
	}
	return fmt.Sprintf("%d rows", count)
}

// KeyNames returns the other table's columns.
func (m Membership) KeyNames() []string {
	if len(m.Keys) == 0 {
		return m.Columns
	}
	return m.Keys
}

func (w *walker) expectation(row int, e *Expectation) {
	w.names(Place{Row: row, Key: KeyUnique}, ResultRow, e.Unique)
	w.names(Place{Row: row, Key: KeyNotNull}, ResultRow, e.NotNull)
	w.expression(Place{Row: row, Key: KeyEach}, &e.Each)
	w.expression(Place{Row: row, Key: KeyOverall}, &e.Overall)
	if e.ExistsIn != nil {
		w.names(Place{Row: row, Key: KeyExistsIn}, ResultRow, e.ExistsIn.Columns)
	}
}
