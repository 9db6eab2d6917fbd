package trino

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// Trino has no locks. So a write whose rows were made from its own table checks that the table's Iceberg
// snapshot is still the one that was read.

// metadata names one of the tables in which Iceberg describes a table.
func (s *Session) metadata(table engine.Table, kind string) string {
	at := s.locate(table.Name)
	at.table += "$" + kind
	return at.sql()
}

func (s *Session) versionQuery(table engine.Table) string {
	return "SELECT coalesce(CAST(max(snapshot_id) AS varchar), 'none') FROM " + s.metadata(table, "refs") + " WHERE name = 'main'"
}

// Version is the table's current snapshot.
func (s *Session) Version(ctx context.Context, table engine.Table) (string, error) {
	texts, err := engine.Texts(ctx, s, s.versionQuery(table))
	return strings.Join(texts, ""), err
}

// unchanged is a condition that holds, or that stops its statement if the table is no longer as it was read.
func (s *Session) unchanged(table engine.Table) string {
	if table.ReadAt == "" {
		return "true"
	}
	return fmt.Sprintf("IF((%s) = %s, true, CAST(fail(%s) AS boolean))", s.versionQuery(table), dialect.Literal(table.ReadAt), dialect.Literal(changedMeanwhile))
}

// replaceUnchanged gives a table other columns. Iceberg lets such a statement pass over a write that is committed
// while it runs, so it only copies finished rows, and then looks whether that happened.
func (s *Session) replaceUnchanged(ctx context.Context, table engine.Table, replace, query string) (int64, error) {
	rows, _, err := s.Scratch(ctx, query)
	if err != nil {
		return 0, err
	}
	if version, err := s.Version(ctx, table); err != nil || version != table.ReadAt {
		return 0, cmp.Or(err, engine.ErrConflict)
	}
	count, err := s.commit(ctx, replace+"SELECT * FROM "+rows)
	if err != nil {
		return 0, err
	}
	passed, err := engine.Texts(context.WithoutCancel(ctx), s,
		fmt.Sprintf("SELECT snapshot_id FROM %s WHERE CAST(parent_id AS varchar) = %s", s.metadata(table, "snapshots"), dialect.Literal(table.ReadAt)))
	if err != nil {
		return count, fmt.Errorf("%s: %w, but its history cannot be read: %w", table.Name, engine.ErrCommitted, err)
	}
	if len(passed) > 0 {
		return count, fmt.Errorf("another program wrote to %s while its columns were being changed, and %w without that write. Read it with FOR VERSION AS OF %s",
			table.Name, engine.ErrCommitted, passed[0])
	}
	return count, nil
}
