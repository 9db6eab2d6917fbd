package postgres

import (
	"context"
	"fmt"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

type typeID struct {
	oid      uint32
	modifier int32
}

// nativeType is a type's name without and with its modifier: numeric and numeric(18,2).
type nativeType struct {
	plain, full string
	// unbounded is the name under which it holds values of any size. That differs from plain for character and bit.
	unbounded string
	enum      bool
}

// column is a column in the server's own terms.
type column struct {
	name   string
	native nativeType
}

func columnOf(c model.Column) column {
	name := dialect.Postgres.TypeName(c.Type)
	if c.Type == model.Of(model.Numeric) {
		// A routine's result may have more places than weft's own bare numeric.
		name = "numeric"
	}
	return column{name: c.Name, native: nativeType{full: name}}
}

func (c column) definition() string { return quoteName(c.name) + " " + c.native.full }

var sameTypes = map[string]model.Kind{
	"text": model.Text, "boolean": model.Boolean, "smallint": model.Smallint, "integer": model.Integer,
	"bigint": model.Bigint, "numeric": model.Numeric, "double precision": model.Float, "date": model.Date,
	"time without time zone": model.Time, "timestamp without time zone": model.Timestamp,
	"timestamp with time zone": model.Timestamptz, "interval": model.Interval, "json": model.JSON,
	"uuid": model.UUID, "bytea": model.Binary, "geometry": model.Geometry,
}

var castTypes = map[string]model.Kind{
	"character varying": model.Text, "character": model.Text, "name": model.Text, "citext": model.Text,
	"real": model.Float, "jsonb": model.JSON,
}

func fieldOf(name string, native nativeType) dialect.Field {
	element, array := strings.CutSuffix(native.plain, "[]")
	kind, needsCast := castTypes[element]
	if !needsCast {
		kind = sameTypes[element]
	}
	t := model.Type{Kind: kind, Array: array}
	switch kind {
	case model.Unknown:
		t = model.Type{Kind: model.Other, Native: native.full}
	case model.Numeric:
		// One that is too wide for weft's own types is read as bare numeric, with all its digits.
		if sized, err := model.ParseType(native.full); err == nil && sized.Element() != model.Decimal(model.MaxPrecision, model.BareScale) {
			t = sized
		}
	}
	field := dialect.Field{Column: model.Column{Name: name, Type: t}, Storage: storageOf(native, t, needsCast)}
	switch {
	case element == "real":
		// Through text, 0.1 stays 0.1 and does not become 0.10000000149.
		field.Reading = dialect.Postgres.Cast(dialect.Postgres.Cast("%s", model.Type{Kind: model.Text, Array: array}), t)
	case needsCast:
		field.Reading = dialect.Postgres.Cast("%s", t)
	}
	return field
}

// Fields returns a query's columns without running it.
func (s *Session) Fields(ctx context.Context, query string) ([]dialect.Field, error) {
	columns, err := s.describe(ctx, query)
	if err != nil {
		return nil, err
	}
	fields := make([]dialect.Field, len(columns))
	for i, c := range columns {
		fields[i] = fieldOf(c.name, c.native)
	}
	return fields, nil
}

func (s *Session) describe(ctx context.Context, query string) ([]column, error) {
	described, err := s.prepare(ctx, query)
	if err := s.finish(ctx, err); err != nil {
		return nil, err
	}
	columns := make([]column, len(described))
	for i, field := range described {
		native, err := s.nativeType(ctx, typeID{field.DataTypeOID, field.TypeModifier})
		if err != nil {
			return nil, err
		}
		columns[i] = column{name: field.Name, native: native}
	}
	return columns, nil
}

// Columns returns a query's columns without running it.
func (s *Session) Columns(ctx context.Context, query string) ([]model.Column, error) {
	fields, err := s.Fields(ctx, query)
	return dialect.Columns(fields), err
}

func (s *Session) nativeType(ctx context.Context, id typeID) (nativeType, error) {
	if known, ok := s.typeNames[id]; ok {
		return known, nil
	}
	rows, err := engine.Rows(ctx, s, fmt.Sprintf(
		"SELECT format_type(oid, NULL), format_type(oid, %d), format_type(oid, -1), typtype = 'e' FROM pg_type WHERE oid = %d", id.modifier, id.oid))
	if err != nil {
		return nativeType{}, err
	}
	s.typeNames[id] = nativeType{plain: rows[0][0].Text, full: rows[0][1].Text, unbounded: rows[0][2].Text, enum: rows[0][3].Text == "true"}
	return s.typeNames[id], nil
}
