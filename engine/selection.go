package engine

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// Unloader streams rows out as CSV: no header, NULL bare, empty text quoted.
type Unloader interface {
	// Unload writes the rows of a query whose columns are all text.
	Unload(ctx context.Context, query string, csv io.Writer) (int64, error)
}

// Printer is a connection to a database for which weft has a dialect, so that it can print its own values.
type Printer interface {
	io.Closer
	Unloader
	Dialect() *dialect.Dialect
	Tables(ctx context.Context) ([]string, error)
	Table(ctx context.Context, name string) (Table, error)
	Fields(ctx context.Context, query string) ([]dialect.Field, error)
}

// ReadThrough returns a Reader that loses no value.
func ReadThrough(db Printer) Reader { return printingReader{db} }

type printingReader struct{ Printer }

func (r printingReader) Fields(ctx context.Context, query string) ([]dialect.Field, error) {
	return r.Printer.Fields(ctx, r.Dialect().SQL(sqltree.UserQuery{SQL: query}))
}

func (r printingReader) Stream(ctx context.Context, rows Selection, csv io.Writer) ([]model.Loss, error) {
	_, err := r.Unload(ctx, rows.sql(r.Dialect()), csv)
	return nil, err
}

func (s Selection) sql(d *dialect.Dialect) string {
	query := sqltree.Select{From: sqltree.Table{SQL: s.Table}}
	fields := slices.Clone(s.Fields)
	if s.Query != "" {
		// Its own names may repeat.
		user := sqltree.UserQuery{SQL: s.Query}
		for i := range fields {
			fields[i].Name = fmt.Sprint("c", i+1)
			user.Columns = append(user.Columns, fields[i].Name)
		}
		query.From = sqltree.Subquery{Body: user, Alias: "asked"}
	}
	for _, column := range s.Columns {
		query.Items = append(query.Items, sqltree.Item{Value: d.PrintValue(d.Read(fields[column]), fields[column].Type)})
	}
	if len(query.Items) == 0 {
		query.Items = []sqltree.Item{{Value: sqltree.Raw(d.Cast("NULL", model.Of(model.Text)))}}
	}
	for _, test := range s.Tests {
		if condition, isSafe := conditionOf(d, fields[test.Column], test); isSafe {
			query.Where = append(query.Where, condition)
		}
	}
	if s.Limit > 0 {
		query.Slice = sqltree.First(s.Limit)
	}
	return d.SQL(query)
}

// conditionOf writes a test, unless the database might leave out a row by it that weft would keep.
func conditionOf(d *dialect.Dialect, field dialect.Field, test model.ColumnTest) (condition sqltree.Expr, isSafe bool) {
	if len(test.Values) == 0 {
		return sqltree.Format("%s %s", d.Column(field.Name), string(test.Operator)), field.Type.Kind != model.Other
	}
	column := d.Read(field)
	values := slices.Clone(test.Values)
	isSafe = true
	for i, value := range values {
		switch {
		case field.Type.IsNumber():
		case field.Type.Is(model.Boolean, model.Date, model.Timestamp):
			values[i] = d.Cast(dialect.Literal(value), field.Type)
		default:
			// Under any collation a text equals itself, and no more is certain. A database's encoding may lack a letter.
			isSafe = isSafe && test.Operator == model.In && (!d.VariesByDatabase || isPlainASCII(value))
			column = d.PrintValue(d.Read(field), field.Type)
			values[i] = dialect.Literal(value)
		}
	}
	return sqltree.Format("%s %s (%s)", column, string(test.Operator), strings.Join(values, ", ")), isSafe
}

// isPlainASCII is false for a backslash too, which some servers take for an escape.
func isPlainASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r == '\\' })
}
