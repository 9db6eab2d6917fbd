package sqltree

import (
	"fmt"
	"strings"
)

// Expr is the SQL of a value, with what is known of it, so that no one has to read that SQL again.
type Expr struct {
	SQL string
	// Parts are the values that SQL holds, each as often as it does.
	Parts []Expr
	// IsName is true when SQL is only the name of a column or table.
	IsName bool
	// SpansRows is true when SQL has a window or a subquery.
	SpansRows bool
	// CastTo is the engine's name for the type to which the whole of SQL is cast, if it is.
	CastTo string
}

// Raw is SQL that holds no other value.
func Raw(sql string) Expr { return Expr{SQL: sql} }

// Format is fmt.Sprintf for a value whose parts are the arguments that are values. Each must appear once.
func Format(format string, args ...any) Expr {
	e := Expr{SQL: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		if part, isValue := arg.(Expr); isValue {
			e.add(part)
		}
	}
	return e
}

// List puts a separator between values.
func List(values []Expr, separator string) Expr {
	var e Expr
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.SQL
		e.add(value)
	}
	e.SQL = strings.Join(texts, separator)
	return e
}

func (e *Expr) add(part Expr) {
	e.Parts = append(e.Parts, part)
	e.SpansRows = e.SpansRows || part.SpansRows
}

func (e Expr) String() string { return e.SQL }

// Within returns the value whose SQL was made around e's.
func (e Expr) Within(sql string) Expr {
	if sql == e.SQL {
		return e
	}
	return Expr{SQL: sql, Parts: []Expr{e}, SpansRows: e.SpansRows}
}

// Count returns how often e is a value, or is made of it.
func (e Expr) Count(value Expr) int {
	if e.SQL == value.SQL {
		return 1
	}
	count := 0
	for _, part := range e.Parts {
		count += part.Count(value)
	}
	return count
}

// CountNames adds to counts how often e holds each name.
func (e Expr) CountNames(counts map[string]int) {
	if e.IsName {
		counts[e.SQL]++
	}
	for _, part := range e.Parts {
		part.CountNames(counts)
	}
}
