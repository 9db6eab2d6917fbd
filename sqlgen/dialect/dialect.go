// Package dialect holds what differs between the engines' SQL.
package dialect

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Dialect is one engine's SQL.
type Dialect struct {
	// ID is the engine's short name and Title the one for messages.
	ID, Title string
	// MaxNameBytes is where the engine cuts a name short, or 0.
	MaxNameBytes int
	// VariesByDatabase is true where a session has a dialect of its own.
	VariesByDatabase bool
	// NotUnicode is true for a database whose encoding lacks most characters. It has those of characters, and ASCII.
	NotUnicode bool
	characters string
	Quotes
	Statements
	Expressions

	typeNames map[model.Kind]string
	// arrayName is the name of an array type, with %s for its items', where that is not %s[].
	arrayName string
}

// All lists the dialects, for tables of what each engine supports.
var All = []*Dialect{DuckDB, Postgres, Trino}

var standardTypeNames = map[model.Kind]string{
	model.Unknown: "text", model.Text: "text", model.Boolean: "boolean", model.Smallint: "smallint",
	model.Integer: "integer", model.Bigint: "bigint", model.Float: "double precision", model.Date: "date",
	model.Time: "time", model.Timestamp: "timestamp", model.Timestamptz: "timestamptz",
	model.Interval: "interval", model.JSON: "json", model.UUID: "uuid", model.Binary: "bytea",
	model.Geometry: "geometry",
}

// Literal quotes text. Sessions treat a backslash as an ordinary character.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// TypeName returns the engine's name for a type.
func (d *Dialect) TypeName(t model.Type) string {
	name, differs := d.typeNames[t.Kind]
	switch {
	case t.Array:
		return fmt.Sprintf(cmp.Or(d.arrayName, "%s[]"), d.TypeName(t.Element()))
	case t.Kind == model.Other:
		return t.Native
	case t.Kind == model.Numeric:
		precision, scale := t.Digits()
		return "decimal(" + strconv.Itoa(precision) + "," + strconv.Itoa(scale) + ")"
	case differs:
		return name
	}
	return standardTypeNames[t.Kind]
}

// Cast is the engine's plain cast, for a value that is known to fit.
func (d *Dialect) Cast(sql string, t model.Type) string {
	return "CAST(" + sql + " AS " + d.TypeName(t) + ")"
}

// Comparable returns the form of a value that sorts and compares alike on every engine.
func (d *Dialect) Comparable(sql string, t model.Type) string {
	if t.Kind == model.JSON {
		sql = d.Cast(sql, model.Type{Kind: model.Text, Array: t.Array})
	} else if t.Kind != model.Text {
		return sql
	}
	return d.apply(form.ByCodePoint, t, sql)
}
