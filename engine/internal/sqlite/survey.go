package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine/internal/bridge"
	"weft/model"
	"weft/sqlgen/dialect"
)

// source is rows to select from: a table, or a person's query.
type source struct {
	from    string
	isQuery bool
}

func queried(query string) source { return source{from: "(" + query + ")", isQuery: true} }

// fields types each column as it is declared, unless it has no such type or none of its first values has that.
func (d *Database) fields(ctx context.Context, columns []column, rows source) ([]dialect.Field, error) {
	types, err := d.survey(ctx, columns, rows)
	if err != nil {
		return nil, err
	}
	fields := make([]dialect.Field, len(columns))
	for i, c := range columns {
		fields[i].Column = model.Column{Name: c.name, Type: types[i]}
		if !strings.EqualFold(c.declared, declarationOf(types[i])) {
			fields[i].Native = c.declared
		}
	}
	return fields, nil
}

func (d *Database) survey(ctx context.Context, columns []column, rows source) ([]model.Type, error) {
	found, err := d.texts(ctx, "SELECT concat_ws(' ', data_version, schema_version, total_changes()) FROM pragma_data_version, pragma_schema_version")
	if err != nil {
		return nil, err
	}
	if version := found[0][0].Text; version != d.surveyed {
		d.surveyed = version
		d.surveys = map[string][]model.Type{}
	}
	if types := d.surveys[rows.from]; len(types) == len(columns) {
		return types, nil
	}
	types, err := d.declaredTypes(ctx, columns, rows)
	if err == nil {
		err = d.typeByValues(ctx, columns, rows, types)
	}
	if err == nil {
		d.surveys[rows.from] = types
	}
	return types, err
}

// untyped selects a column so that the driver does not convert its values by the declared type.
func untyped(name string) string { return "+" + quoteName(name) }

// declaredTypes leaves a type unknown where it holds none of the first values, as for a DATETIME full of seconds since 1970.
func (d *Database) declaredTypes(ctx context.Context, columns []column, rows source) ([]model.Type, error) {
	const sample = 100
	types := make([]model.Type, len(columns))
	items := make([]string, len(columns))
	for i, c := range columns {
		types[i] = typeOf(c.declared)
		items[i] = untyped(c.name)
	}
	seen, held := make([]bool, len(columns)), make([]bool, len(columns))
	err := d.query(ctx, fmt.Sprintf("SELECT %s FROM %s LIMIT %d", strings.Join(items, ", "), rows.from, sample), func(result driver.Rows) error {
		for values := make([]driver.Value, len(columns)); ; {
			if err := result.Next(values); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			for i, value := range values {
				// Importers leave an empty text for a missing value of any type.
				seen[i] = seen[i] || value != nil && value != ""
				held[i] = held[i] || value != nil && bridge.Holds(types[i], value)
			}
		}
	})
	for i := range types {
		if seen[i] && !held[i] {
			types[i] = model.Type{}
		}
	}
	return types, err
}

// typeByValues gives each unknown type the first that holds all of its column's values.
func (d *Database) typeByValues(ctx context.Context, columns []column, rows source, types []model.Type) error {
	const classes = `group_concat(DISTINCT CASE WHEN typeof(%[1]s) = 'integer' AND +%[1]s NOT BETWEEN -9007199254740992 AND 9007199254740992
		THEN 'long' ELSE nullif(typeof(%[1]s), 'null') END)`
	var unknown []int
	var items []string
	for i, t := range types {
		if t.Kind == model.Unknown {
			unknown = append(unknown, i)
			items = append(items, fmt.Sprintf(classes, quoteName(columns[i].name)))
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	if rows.isQuery {
		// It may have no end.
		rows.from = "(SELECT * FROM " + rows.from + " LIMIT 1000000)"
	}
	found, err := d.texts(ctx, "SELECT "+strings.Join(items, ", ")+" FROM "+rows.from)
	if err != nil {
		return err
	}
	for n, i := range unknown {
		types[i] = typeOfClasses(strings.Split(found[0][n].Text, ","))
	}
	return nil
}

func typeOfClasses(classes []string) model.Type {
	only := func(allowed ...string) bool {
		return !slices.ContainsFunc(classes, func(class string) bool { return !slices.Contains(allowed, class) })
	}
	switch {
	case only("integer", "long"):
		return model.Of(model.Bigint)
	case only("integer", "real"):
		return model.Of(model.Float)
	case only("blob"):
		return model.Of(model.Binary)
	}
	return model.Of(model.Text)
}
