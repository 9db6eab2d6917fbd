package duckdb

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Refill replaces a table's rows. Those that another table refers to are updated, since they cannot be deleted.
func (s *Session) Refill(ctx context.Context, table engine.Table, with engine.Filling) error {
	references, err := s.References(ctx, table)
	if err != nil {
		return err
	}
	key, sameKey, err := engine.MatchReferred(ctx, s, table, with, references)
	if err != nil {
		return err
	}
	used := []string{"false"}
	stays := with.HasRow(sameKey)
	for _, r := range references {
		if !r.Self {
			if err := r.Spare(ctx, s, table, with, stays); err != nil {
				return err
			}
		}
		used = append(used, r.Used())
	}
	remove := fmt.Sprintf(`DELETE FROM %s AS "old" WHERE NOT ((%s) AND %s)`, table.SQL, strings.Join(used, " OR "), stays)
	if len(key) == 0 {
		remove = "DELETE FROM " + table.SQL
	}
	if _, err := s.Exec(ctx, remove); err != nil {
		return err
	}
	if len(key) > 0 {
		if err := s.updateKept(ctx, table, with, sameKey); err != nil {
			return err
		}
		with.Query = fmt.Sprintf(`SELECT * FROM (%s) AS "new" WHERE NOT EXISTS (SELECT 1 FROM %s AS "old" WHERE %s)`, with.Query, table.SQL, sameKey)
	}
	_, err = s.Append(ctx, table, with)
	return err
}

// updateKept sets only the columns that differ, since DuckDB refuses to set an indexed one in a row that is referred to.
func (s *Session) updateKept(ctx context.Context, table engine.Table, with engine.Filling, sameKey string) error {
	definition, err := s.Definition(ctx, table)
	if err != nil {
		return err
	}
	unchanged, err := s.unchanged(ctx, table, with, sameKey)
	if err != nil {
		return err
	}
	kept := slices.Concat(definition.Generated, unchanged)
	if assignments := engine.Replacements(table, with, kept); assignments != "" {
		_, err = s.Exec(ctx, fmt.Sprintf(`UPDATE %s AS "old" SET %s FROM (%s) AS "new" WHERE %s`, table.SQL, assignments, with.Query, sameKey))
	}
	return err
}

// unchanged lists the filling's columns in which each of its rows agrees with the table's row of the same key.
func (s *Session) unchanged(ctx context.Context, table engine.Table, with engine.Filling, sameKey string) (columns []string, err error) {
	tests := make([]string, len(with.Columns))
	for i, column := range with.Columns {
		tests[i] = fmt.Sprintf(`bool_or(encode(CAST("old".%s AS text)) IS DISTINCT FROM encode(CAST("new".%[1]s AS text)))`, quoteName(column))
	}
	differs, err := engine.Rows(ctx, s, fmt.Sprintf(`SELECT %s FROM %s AS "old" JOIN (%s) AS "new" ON %s`, strings.Join(tests, ", "), table.SQL, with.Query, sameKey))
	if err != nil {
		return nil, err
	}
	for i, column := range with.Columns {
		if differs[0][i].Text != "true" {
			columns = append(columns, column)
		}
	}
	return columns, nil
}

// References lists the foreign keys that refer to a table.
func (s *Session) References(ctx context.Context, table engine.Table) ([]engine.Reference, error) {
	var references []engine.Reference
	query := `SELECT schema_name, table_name, lower(table_name) = lower(referenced_table),
			CAST(to_json(constraint_column_names) AS text), CAST(to_json(referenced_column_names) AS text)
		FROM duckdb_constraints() WHERE ` + entriesOf(table, "referenced_table")
	names := model.NewNames(model.ColumnNames(dialect.Columns(table.Fields)))
	err := s.Query(ctx, query, func(row model.Row) error {
		r := engine.Reference{Child: quoteName(row[0].Text) + "." + quoteName(row[1].Text), Title: row[1].Text, Self: row[2].Text == "true"}
		if err := errors.Join(json.Unmarshal([]byte(row[3].Text), &r.ChildColumns), json.Unmarshal([]byte(row[4].Text), &r.Columns)); err != nil {
			return err
		}
		for i, written := range r.Columns {
			if position, found := names.Find(written); found {
				r.Columns[i] = names.List()[position]
			}
		}
		references = append(references, r)
		return nil
	})
	return references, err
}

// Append adds rows, and moves the sequences of their columns past them.
func (s *Session) Append(ctx context.Context, table engine.Table, with engine.Filling) (int64, error) {
	counters, err := s.counters(ctx, table, with.Columns)
	if err != nil {
		return 0, err
	}
	return engine.AppendCounted(ctx, s, table, with, counters)
}

var nextValue = regexp.MustCompile(`^nextval\(('(?:[^']*\.)?"?([^'."]*)"?')\)$`)

// counters returns the sequences from which some columns take their defaults.
func (s *Session) counters(ctx context.Context, table engine.Table, columns []string) ([]engine.Counter, error) {
	rows, err := engine.Rows(ctx, s, "SELECT column_name, column_default FROM duckdb_columns() WHERE column_default LIKE 'nextval%' AND "+entriesOf(table, "table_name"))
	var counters []engine.Counter
	for _, row := range rows {
		parts := nextValue.FindStringSubmatch(row[1].Text)
		if parts == nil || !slices.Contains(columns, row[0].Text) {
			continue
		}
		// Only the sequence's SQL has its next value: last_value is NULL again once the file is reopened.
		state := `SELECT increment_by, CAST(regexp_extract(sql, 'START (-?[0-9]+)', 1) AS hugeint) AS next_value FROM duckdb_sequences()
			WHERE database_name = current_database() AND lower(sequence_name) = lower(` + dialect.Literal(parts[2]) + ")"
		counters = append(counters, engine.Counter{Column: row[0].Text, Sequence: parts[1], State: state})
	}
	return counters, err
}
