package postgres

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// searchPath lists the schemas in which the server looks for a bare name, in order.
func (r *Reader) searchPath(ctx context.Context) ([]string, error) {
	array, err := engine.Texts(ctx, r, "SELECT current_schemas(false)")
	if err != nil {
		return nil, err
	}
	var schemas []string
	err = pgtype.NewMap().Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, []byte(array[0]), &schemas)
	return schemas, err
}

// Tables lists the tables and views on which the user has some right. Materialized views are not among them.
func (r *Reader) Tables(ctx context.Context) ([]string, error) {
	path, err := r.searchPath(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := engine.Rows(ctx, r, `SELECT table_schema, table_name FROM information_schema.tables
		WHERE table_schema NOT LIKE 'pg!_%' ESCAPE '!' AND table_schema <> 'information_schema'`)
	if err != nil {
		return nil, err
	}
	// first holds, for each bare name, the place on the path of the schema that it means.
	first := map[string]int{}
	for _, row := range rows {
		place := slices.Index(path, row[0].Text)
		if earlier, seen := first[row[1].Text]; place >= 0 && (!seen || place < earlier) {
			first[row[1].Text] = place
		}
	}
	var names []string
	for _, row := range rows {
		schema, name := row[0].Text, row[1].Text
		if place, seen := first[name]; !seen || path[place] != schema || strings.Contains(name, ".") {
			name = schema + "." + name
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return names, nil
}

// Table looks up a table or view by its exact name.
func (r *Reader) Table(ctx context.Context, written string) (engine.Table, error) {
	schema, name := engine.SplitName(written)
	schemas := []string{schema}
	if schema == "" {
		path, err := r.searchPath(ctx)
		if err != nil {
			return engine.Table{Name: written}, err
		}
		schemas = path
	}
	for _, schema := range schemas {
		table, err := r.tableIn(ctx, schema, name)
		if table.Exists || err != nil {
			table.Name = written
			return table, err
		}
	}
	home := cmp.Or(append(schemas, "public")...)
	return engine.Table{Name: written, SQL: quoteName(home) + "." + quoteName(name)}, nil
}

func (r *Reader) tableIn(ctx context.Context, schema, name string) (engine.Table, error) {
	table := engine.Table{SQL: quoteName(schema) + "." + quoteName(name)}
	where := " WHERE table_schema = CAST(" + dialect.Literal(schema) + " AS text) AND table_name = CAST(" + dialect.Literal(name) + " AS text)"
	kinds, err := engine.Texts(ctx, r, "SELECT table_type FROM information_schema.tables"+where)
	if err != nil {
		return table, err
	}
	// What is not listed may be a materialized view. But the server would cut a long name short, to that of another table.
	listed := len(kinds) > 0
	if !listed && max(len(schema), len(name)) > r.dialect.MaxNameBytes {
		return table, nil
	}
	described, err := r.describe(ctx, "SELECT * FROM "+table.SQL)
	var failure *pgconn.PgError
	if errors.As(err, &failure) && slices.Contains([]string{undefinedTable, undefinedSchema, notATable}, failure.Code) {
		return table, nil
	} else if err != nil {
		return table, r.explain(ctx, err)
	}
	table.Exists = true
	table.View = !listed || kinds[0] == "VIEW"
	if table.Fields, err = r.fieldsOf(ctx, described); err != nil || table.View {
		return table, err
	}
	table.Keys, err = engine.Texts(ctx, r, "SELECT DISTINCT column_name FROM information_schema.key_column_usage"+where)
	slices.Sort(table.Keys)
	return table, err
}
