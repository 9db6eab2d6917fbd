package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// standardTypes have the same numbers on every server.
var standardTypes = []struct {
	oid, arrayOID uint32
	name          string
}{
	{pgtype.BoolOID, pgtype.BoolArrayOID, "boolean"},
	{pgtype.Int2OID, pgtype.Int2ArrayOID, "smallint"},
	{pgtype.Int4OID, pgtype.Int4ArrayOID, "integer"},
	{pgtype.Int8OID, pgtype.Int8ArrayOID, "bigint"},
	{pgtype.NumericOID, pgtype.NumericArrayOID, "numeric"},
	{pgtype.Float4OID, pgtype.Float4ArrayOID, "real"},
	{pgtype.Float8OID, pgtype.Float8ArrayOID, "double precision"},
	{pgtype.TextOID, pgtype.TextArrayOID, "text"},
	{pgtype.VarcharOID, pgtype.VarcharArrayOID, "character varying"},
	{pgtype.BPCharOID, pgtype.BPCharArrayOID, "character"},
	{pgtype.NameOID, pgtype.NameArrayOID, "name"},
	{pgtype.DateOID, pgtype.DateArrayOID, "date"},
	{pgtype.TimeOID, pgtype.TimeArrayOID, "time without time zone"},
	{pgtype.TimetzOID, pgtype.TimetzArrayOID, "time with time zone"},
	{pgtype.TimestampOID, pgtype.TimestampArrayOID, "timestamp without time zone"},
	{pgtype.TimestamptzOID, pgtype.TimestamptzArrayOID, "timestamp with time zone"},
	{pgtype.IntervalOID, pgtype.IntervalArrayOID, "interval"},
	{pgtype.JSONOID, pgtype.JSONArrayOID, "json"},
	{pgtype.JSONBOID, pgtype.JSONBArrayOID, "jsonb"},
	{pgtype.UUIDOID, pgtype.UUIDArrayOID, "uuid"},
	{pgtype.ByteaOID, pgtype.ByteaArrayOID, "bytea"},
	{pgtype.BitOID, pgtype.BitArrayOID, "bit"},
	{pgtype.VarbitOID, pgtype.VarbitArrayOID, "bit varying"},
	// Before version 10, a literal in a SELECT's list has no type.
	{pgtype.UnknownOID, 0, "text"},
}

// Fields returns a query's columns without running it.
func (r *Reader) Fields(ctx context.Context, query string) ([]dialect.Field, error) {
	described, err := r.describe(ctx, query)
	if err != nil {
		return nil, r.explain(ctx, err)
	}
	return r.fieldsOf(ctx, described)
}

// Columns returns a query's columns without running it.
func (r *Reader) Columns(ctx context.Context, query string) ([]model.Column, error) {
	fields, err := r.Fields(ctx, query)
	return dialect.Columns(fields), err
}

func (r *Reader) describe(ctx context.Context, query string) (described []pgconn.FieldDescription, err error) {
	err = r.readOnly(ctx, func() error {
		described, err = r.prepare(ctx, query)
		return err
	})
	return described, err
}

func (r *Reader) fieldsOf(ctx context.Context, described []pgconn.FieldDescription) ([]dialect.Field, error) {
	fields := make([]dialect.Field, len(described))
	for i, d := range described {
		name, err := r.typeName(ctx, d.DataTypeOID)
		if err != nil {
			return nil, err
		}
		field := fieldOf(d.Name, nativeType{plain: name, full: withModifier(name, d.TypeModifier), unbounded: name})
		// Nothing is stored through a Reader.
		field.Storage = dialect.Storage{Native: field.Native}
		if field.Type.Kind == model.Float && r.dialect.LeavesFloats {
			field.Reading = ""
		} else if d.DataTypeOID == pgtype.UnknownOID {
			field.Reading = r.dialect.Cast("%s", field.Type)
		}
		fields[i] = field
	}
	return fields, nil
}

func (r *Reader) typeName(ctx context.Context, oid uint32) (string, error) {
	for _, standard := range standardTypes {
		switch oid {
		case standard.oid:
			return standard.name, nil
		case standard.arrayOID:
			return standard.name + "[]", nil
		}
	}
	if name, known := r.typeNames[oid]; known {
		return name, nil
	}
	// information_schema has no numbers of types, and knows nothing of a query's columns.
	names, err := engine.Texts(ctx, r, fmt.Sprintf("SELECT CAST('%d' AS regtype)", oid))
	if err != nil {
		return "", err
	}
	r.typeNames[oid] = names[0]
	return names[0], nil
}

// withModifier puts a type's length or digits into its name.
func withModifier(name string, modifier int32) string {
	// The modifier of a text or a number counts the four bytes in front of a value.
	const header = 4
	element, array := strings.CutSuffix(name, "[]")
	switch first, zone, _ := strings.Cut(element, " "); {
	case modifier < 0:
	case element == "numeric":
		// The scale is the last 11 bits, and has a sign.
		element += fmt.Sprintf("(%d,%d)", (modifier-header)>>16, (modifier-header)<<21>>21)
	case element == "character", element == "character varying":
		element += fmt.Sprintf("(%d)", modifier-header)
	case element == "bit", element == "bit varying":
		element += fmt.Sprintf("(%d)", modifier)
	case strings.HasSuffix(zone, "time zone"):
		element = fmt.Sprintf("%s(%d) %s", first, modifier, zone)
	}
	if array {
		return element + "[]"
	}
	return element
}
