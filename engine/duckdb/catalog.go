package duckdb

import (
	"cmp"
	"context"
	"fmt"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

var (
	quoteName  = dialect.DuckDB.Name
	quoteNames = dialect.DuckDB.NameList
)

// Fields returns a query's columns without running it.
func (s *Session) Fields(ctx context.Context, query string) ([]dialect.Field, error) {
	fields, err := s.describe(ctx, query)
	if err == nil || s.file.held > 0 || !s.file.exists() {
		return fields, err
	}
	// The query may name a table or macro of the file.
	if err := s.attach(ctx, reading); err != nil {
		return nil, err
	}
	return s.describe(ctx, query)
}

func (s *Session) describe(ctx context.Context, query string) ([]dialect.Field, error) {
	var fields []dialect.Field
	err := s.Query(ctx, "DESCRIBE "+query, func(row model.Row) error {
		fields = append(fields, fieldOf(row[0].Text, row[1].Text))
		return nil
	})
	return fields, err
}

// Columns returns a query's columns without running it.
func (s *Session) Columns(ctx context.Context, query string) ([]model.Column, error) {
	fields, err := s.Fields(ctx, query)
	return dialect.Columns(fields), err
}

// inCatalog selects the entries of a catalog function that have this name, which DuckDB reads in any case.
func inCatalog(nameColumn, schema, name string) string {
	return fmt.Sprintf("database_name = current_database() AND lower(schema_name) = lower(%s) AND lower(%s) = lower(%s)",
		dialect.Literal(schema), nameColumn, dialect.Literal(name))
}

const relations = `(SELECT database_name, schema_name, table_name FROM duckdb_tables()
	UNION ALL SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal)`

// Table looks up a table or view.
func (s *Session) Table(ctx context.Context, written string) (engine.Table, error) {
	schema, name := engine.SplitName(written)
	schema = cmp.Or(schema, "main")
	table := engine.Table{Name: written, SQL: quoteName(schema) + "." + quoteName(name)}
	if err := s.attach(ctx, reading); err != nil {
		return table, err
	}
	where := inCatalog("table_name", schema, name)
	// Listing the views is slow, since DuckDB has many of its own.
	found, err := engine.Rows(ctx, s, "SELECT schema_name, table_name, false FROM duckdb_tables() WHERE "+where)
	if err == nil && len(found) == 0 {
		found, err = engine.Rows(ctx, s, "SELECT schema_name, view_name, true FROM duckdb_views() WHERE NOT internal AND "+inCatalog("view_name", schema, name))
	}
	if err != nil || len(found) == 0 {
		return table, err
	}
	table.SQL = quoteName(found[0][0].Text) + "." + quoteName(found[0][1].Text)
	table.Exists = true
	table.View = found[0][2].Text == "true"
	if table.Fields, err = s.describe(ctx, "SELECT * FROM "+table.SQL); err != nil {
		return table, err
	}
	table.Keys, err = engine.Texts(ctx, s, `SELECT DISTINCT unnest(constraint_column_names) FROM duckdb_constraints()
		WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY') AND `+where+" ORDER BY 1")
	return table, err
}

// Tables lists the tables and views.
func (s *Session) Tables(ctx context.Context) ([]string, error) {
	return s.listNames(ctx, "table_name", relations, "true")
}

// Routines lists the file's macros.
func (s *Session) Routines(ctx context.Context) ([]string, error) {
	return s.listNames(ctx, "function_name", "duckdb_functions()", "NOT internal")
}

func (s *Session) listNames(ctx context.Context, nameColumn, from, where string) ([]string, error) {
	if err := s.attach(ctx, reading); err != nil {
		return nil, err
	}
	return engine.Texts(ctx, s, fmt.Sprintf(`SELECT DISTINCT if(schema_name = 'main', '', schema_name || '.') || %s
		FROM %s WHERE database_name = current_database() AND %s ORDER BY 1`, nameColumn, from, where))
}
