package trino

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

var kinds = map[string]model.Kind{
	"varchar": model.Text, "char": model.Text, "unknown": model.Text, "boolean": model.Boolean,
	"tinyint": model.Smallint, "smallint": model.Smallint, "integer": model.Integer, "bigint": model.Bigint,
	"real": model.Float, "double": model.Float, "date": model.Date, "time": model.Time,
	"timestamp": model.Timestamp, "timestamp with time zone": model.Timestamptz,
	"interval day to second": model.Interval, "interval year to month": model.Interval,
	"json": model.JSON, "uuid": model.UUID, "varbinary": model.Binary,
}

// readings turn a type into the one that stands for its kind, where a cast does not.
var readings = map[string]string{
	// As on PostgreSQL, the padding is no part of the text.
	"char": "rtrim(CAST(%s AS varchar), ' ')",
	// Through text, 0.1 stays 0.1 and does not become 0.10000000149. A cast to text would keep only seven digits.
	"real":                     "CAST(NULLIF(format(chr(37) || 's', %s), 'null') AS double)",
	"json":                     "json_format(%s)",
	"timestamp with time zone": "(CAST(%s AS timestamp(6) with time zone) AT TIME ZONE 'UTC')",
	"interval day to second":   dialect.TrinoDayInterval,
	"interval year to month":   dialect.TrinoMonthInterval,
}

var modifier = regexp.MustCompile(`\([0-9, ]+\)`)

func fieldOf(name, native string) dialect.Field {
	t, reading := typeOf(native)
	field := dialect.Field{Column: model.Column{Name: name, Type: t}, Reading: reading}
	// A timestamp with a zone needs reading even in the type that weft makes.
	if native == dialect.Trino.TypeName(t) && t.Kind != model.Other {
		return field
	}
	field.Native = native
	if reading != "" && t.Kind != model.JSON && t.Kind != model.Interval {
		field.Storing = "CAST($1 AS " + native + ")"
		field.Keeps = fmt.Sprintf(reading, "TRY_CAST($1 AS "+native+")") + " IS NOT DISTINCT FROM $1"
	}
	if native == "real" {
		field.Keeps += " OR CAST(CAST($1 AS real) AS double) IS NOT DISTINCT FROM $1"
	}
	return field
}

func typeOf(native string) (t model.Type, reading string) {
	other := model.Type{Kind: model.Other, Native: native}
	if element, array := strings.CutPrefix(native, "array("); array {
		t, reading = typeOf(strings.TrimSuffix(element, ")"))
		if t.Array || t.Kind == model.Other {
			return other, ""
		}
		t.Array = true
		if reading != "" {
			reading = "transform(%s, item -> " + fmt.Sprintf(reading, "item") + ")"
		}
		return t, reading
	}
	plain := modifier.ReplaceAllString(native, "")
	t = model.Of(kinds[plain])
	switch {
	case native == dialect.Trino.TypeName(model.Of(model.Interval)):
		return model.Of(model.Interval), ""
	case plain == "decimal":
		t, _ = model.ParseType(native)
		if t == model.Decimal(model.MaxPrecision, model.BareScale) {
			t = model.Of(model.Numeric)
		}
		return t, ""
	case t.Kind == model.Unknown:
		return other, ""
	case readings[plain] != "":
		return t, readings[plain]
	case native != dialect.Trino.TypeName(t):
		return t, dialect.Trino.Cast("%s", t)
	}
	return t, ""
}

// nativeType spells a result column's type as Trino does.
func nativeType(column *sql.ColumnType) string {
	const unbounded = 1<<31 - 1
	name := strings.ToLower(column.DatabaseTypeName())
	precision, scale, sized := column.DecimalSize()
	switch length, bounded := column.Length(); {
	case name == "decimal":
		return fmt.Sprintf("decimal(%d,%d)", precision, scale)
	case bounded && length < unbounded:
		return fmt.Sprintf("%s(%d)", name, length)
	case sized:
		kind, zone, _ := strings.Cut(name, " ")
		return strings.TrimSpace(fmt.Sprintf("%s(%d) %s", kind, precision, zone))
	}
	return name
}

// Fields returns a query's columns. Trino plans LIMIT 0 as an empty table, so nothing runs.
func (s *Session) Fields(ctx context.Context, query string) ([]dialect.Field, error) {
	var fields []dialect.Field
	err := s.withRows(ctx, "SELECT * FROM (\n"+query+"\n) LIMIT 0", func(rows *sql.Rows) error {
		columns, err := rows.ColumnTypes()
		for _, column := range columns {
			fields = append(fields, fieldOf(column.Name(), nativeType(column)))
		}
		if err == nil && len(fields) == 0 {
			err = ctx.Err()
		}
		return s.explain(ctx, err)
	})
	return fields, err
}

// Columns returns a query's columns without running it.
func (s *Session) Columns(ctx context.Context, query string) ([]model.Column, error) {
	fields, err := s.Fields(ctx, query)
	return dialect.Columns(fields), err
}
