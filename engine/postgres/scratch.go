package postgres

import (
	"context"
	"io"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Scratch stores a query's rows in a temporary table.
func (s *Session) Scratch(ctx context.Context, query string) (name string, rows int64, err error) {
	name = "pg_temp." + engine.FreshName()
	err = s.writable(ctx, func() error {
		if rows, err = s.Exec(ctx, "CREATE TABLE "+name+" AS "+query); err != nil {
			return err
		}
		return s.analyze(ctx, name)
	})
	return name, rows, err
}

// analyze gives the planner rough statistics, which autovacuum never gathers for a temporary table.
func (s *Session) analyze(ctx context.Context, table string) error {
	return engine.ExecAll(ctx, s, "SET LOCAL default_statistics_target = 10", "ANALYZE "+table)
}

func (s *Session) emptyScratch(ctx context.Context, columns []model.Column) (string, error) {
	name := "pg_temp." + engine.FreshName()
	_, err := s.Exec(ctx, "CREATE TABLE "+name+" ("+definitions(columns)+")")
	return name, err
}

func definitions(columns []model.Column) string {
	list := make([]string, len(columns))
	for i, column := range columns {
		list[i] = dialect.Name(column.Name) + " " + dialect.Postgres.TypeName(column.Type)
	}
	return strings.Join(list, ", ")
}

// Load streams rows into a temporary table.
func (s *Session) Load(ctx context.Context, columns []model.Column, csv io.Reader) (name string, err error) {
	err = s.writable(ctx, func() error {
		if name, err = s.emptyScratch(ctx, columns); err != nil {
			return err
		}
		if _, err := s.conn.CopyFrom(ctx, csv, "COPY "+name+" FROM STDIN (FORMAT csv)"); err != nil {
			return s.explain(ctx, err)
		}
		return s.analyze(ctx, name)
	})
	return name, err
}

// Unload streams a query's rows out.
func (s *Session) Unload(ctx context.Context, query string, csv io.Writer) (int64, error) {
	out := &watchedWriter{Writer: csv}
	tag, err := s.conn.CopyTo(ctx, out, "COPY (\n"+query+"\n) TO STDOUT (FORMAT csv)")
	if out.failure != nil {
		return 0, out.failure
	}
	return tag.RowsAffected(), s.explain(ctx, err)
}

// watchedWriter tells a full disk from a lost connection, as the driver closes it on both.
type watchedWriter struct {
	io.Writer
	failure error
}

func (w *watchedWriter) Write(data []byte) (written int, err error) {
	written, w.failure = w.Writer.Write(data)
	return written, w.failure
}
