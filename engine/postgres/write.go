package postgres

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// Lock makes other writers of a table wait until the transaction ends.
func (s *Session) Lock(ctx context.Context, table engine.Table) error {
	// An advisory lock also covers a table that two runs are about to create.
	_, err := s.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtextextended("+dialect.Literal("weft "+table.SQL)+", 0))")
	return err
}

// Apply carries out inserts, updates and deletes.
func (s *Session) Apply(ctx context.Context, table engine.Table, changes engine.Changes) error {
	return engine.ApplyInTurn(ctx, s, table, changes)
}

// Replace makes table hold the content, and keeps what hangs on the old one.
func (s *Session) Replace(ctx context.Context, table engine.Table, with engine.Content) (int64, error) {
	kind := kindWord(with.View)
	if !table.Exists {
		if err := s.makeSchema(ctx, table); err != nil {
			return 0, err
		}
		return s.Exec(ctx, "CREATE "+kind+" "+table.SQL+" AS "+with.Query)
	}
	old, err := s.belongings(ctx, table)
	if err != nil {
		return 0, err
	}
	kept := table.View == with.View && len(with.Columns) >= len(table.Fields) &&
		slices.Equal(dialect.Columns(table.Fields), with.Columns[:len(table.Fields)])
	switch {
	case kept && with.View:
		return s.Exec(ctx, "CREATE OR REPLACE VIEW "+table.SQL+old.options+" AS "+with.Query)
	case kept && !old.bare:
		return s.refill(ctx, table, with)
	case old.obstacle != "":
		return 0, fmt.Errorf("%s has %s, which new columns would lose. Keep its columns, or write to another table", table.Name, old.obstacle)
	}
	return s.rebuild(ctx, table, with, old)
}

// makeSchema looks before it creates, since even IF NOT EXISTS needs a privilege that few users have.
func (s *Session) makeSchema(ctx context.Context, table engine.Table) error {
	schema, _ := engine.SplitName(table.Name)
	if schema == "" {
		return nil
	}
	found, err := engine.Rows(ctx, s, "SELECT 1 FROM pg_namespace WHERE nspname = "+dialect.Literal(schema))
	if err == nil && len(found) == 0 {
		_, err = s.Exec(ctx, "CREATE SCHEMA "+dialect.Name(schema))
	}
	return err
}

func kindWord(view bool) string {
	if view {
		return "VIEW"
	}
	return "TABLE"
}

// refill replaces the rows of a table whose columns stay, and adds any new columns at its end.
func (s *Session) refill(ctx context.Context, table engine.Table, with engine.Content) (int64, error) {
	// The query may read the table.
	rows, _, err := s.Scratch(ctx, with.Query)
	if err != nil {
		return 0, err
	}
	statements := []string{"TRUNCATE " + table.SQL}
	for i := len(table.Fields); i < len(with.Columns); i++ {
		statements = append(statements, "ALTER TABLE "+table.SQL+" ADD "+definitions(with.Columns[i:i+1]))
	}
	if err := engine.ExecAll(ctx, s, statements...); err != nil {
		return 0, fmt.Errorf("cannot overwrite %s: %w", table.Name, err)
	}
	return s.Exec(ctx, "INSERT INTO "+table.SQL+" OVERRIDING SYSTEM VALUE SELECT * FROM "+rows)
}

// rebuild makes the new table beside the old one, swaps their names and moves the belongings over.
func (s *Session) rebuild(ctx context.Context, table engine.Table, with engine.Content, old belongings) (int64, error) {
	_, name := engine.SplitName(table.Name)
	schema := strings.TrimSuffix(table.SQL, dialect.Name(name))
	fresh, retired := engine.FreshName(), engine.FreshName()
	rows, err := s.Exec(ctx, "CREATE "+kindWord(with.View)+" "+schema+fresh+" AS "+with.Query)
	if err != nil {
		return 0, err
	}
	statements := slices.Concat(
		[]string{"ALTER TABLE " + table.SQL + " RENAME TO " + retired, "ALTER TABLE " + schema + fresh + " RENAME TO " + dialect.Name(name)},
		old.views,
		[]string{"DROP " + kindWord(table.View) + " " + schema + retired},
		old.rest,
	)
	for _, statement := range statements {
		if _, err := s.Exec(ctx, statement); err != nil {
			return 0, fmt.Errorf("cannot overwrite %s with these columns and keep the views, keys and grants on it, so it is unchanged. "+
				"Keep the columns that they use, or drop them first. %s failed: %s", table.Name,
				strings.ReplaceAll(headOf(statement), retired, name), strings.ReplaceAll(err.Error(), retired, name))
		}
	}
	return rows, nil
}

func headOf(statement string) string {
	head, _, _ := strings.Cut(statement, " AS ")
	return head
}
