package duckdb

import (
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

var sameTypes = map[string]model.Kind{
	"VARCHAR": model.Text, "BOOLEAN": model.Boolean, "SMALLINT": model.Smallint, "INTEGER": model.Integer,
	"BIGINT": model.Bigint, "DOUBLE": model.Float, "DATE": model.Date, "TIME": model.Time,
	"TIMESTAMP": model.Timestamp, "TIMESTAMP WITH TIME ZONE": model.Timestamptz, "INTERVAL": model.Interval,
	"JSON": model.JSON, "UUID": model.UUID, "BLOB": model.Binary, "GEOMETRY": model.Geometry,
}

var castTypes = map[string]model.Type{
	"TINYINT": model.Of(model.Smallint), "UTINYINT": model.Of(model.Smallint), "USMALLINT": model.Of(model.Integer),
	"UINTEGER": model.Of(model.Bigint), "UBIGINT": model.Decimal(20, 0), "HUGEINT": model.Decimal(model.MaxPrecision, 0),
	"FLOAT": model.Of(model.Float), "TIMESTAMP_S": model.Of(model.Timestamp), "TIMESTAMP_MS": model.Of(model.Timestamp),
	"TIMESTAMP_NS": model.Of(model.Timestamp), `"NULL"`: model.Of(model.Text),
}

func fieldOf(name, native string) dialect.Field {
	element, array := strings.CutSuffix(native, "[]")
	t, needsCast := castTypes[element]
	if kind, same := sameTypes[element]; same {
		t = model.Of(kind)
	} else if strings.HasPrefix(element, "DECIMAL(") {
		// An array of arrays does not parse as one decimal, and passes through below.
		t, _ = model.ParseType(element)
		if t == model.Decimal(model.MaxPrecision, model.BareScale) {
			t = model.Of(model.Numeric)
		}
	}
	if t.Kind == model.Unknown || t.Array {
		return otherField(name, native)
	}
	t.Array = array
	field := dialect.Field{Column: model.Column{Name: name, Type: t}}
	switch {
	case element == "FLOAT":
		// Through text, 0.1 stays 0.1 and does not become 0.10000000149.
		field.Reading = dialect.DuckDB.Cast(dialect.DuckDB.Cast("%s", model.Type{Kind: model.Text, Array: array}), t)
	case needsCast:
		field.Reading = dialect.DuckDB.Cast("%s", t)
	}
	if needsCast {
		field.Storage = storageOf(native, field)
	}
	return field
}

// otherField is a column of a type that weft only passes through.
func otherField(name, native string) dialect.Field {
	field := dialect.Field{Column: model.Column{Name: name, Type: model.Type{Kind: model.Other, Native: native}}}
	field.Native = native
	if strings.HasPrefix(native, "ENUM(") && !strings.Contains(native, "$1") {
		field.Storing = "CAST($1 AS " + native + ")"
		field.Keeps = "TRY_CAST($1 AS " + native + ") IS NOT NULL"
	}
	return field
}

func storageOf(native string, field dialect.Field) dialect.Storage {
	tried := "TRY_CAST($1 AS " + native + ")"
	keeps := fmt.Sprintf(field.Reading, tried) + " = $1"
	if field.Type.Kind == model.Float {
		keeps += " OR " + dialect.DuckDB.Cast(tried, field.Type) + " = $1"
	}
	return dialect.Storage{Native: native, Storing: "CAST($1 AS " + native + ")", Keeps: keeps}
}
