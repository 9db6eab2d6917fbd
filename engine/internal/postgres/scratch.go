package postgres

import (
	"bufio"
	"context"
	"io"
	"strings"

	"weft/engine"
	"weft/model"
)

// Scratch stores a query's rows in a temporary table, or where there are none inside the SQL that it returns.
func (s *Session) Scratch(ctx context.Context, query string) (from string, rows int64, err error) {
	columns, err := s.describe(ctx, query)
	if err != nil {
		return "", 0, err
	}
	if !s.hasTemporaryTables {
		held := newInlineRows(columns)
		err = s.Query(ctx, packQuery(query, columns), func(row model.Row) error {
			groups := make([]string, len(row))
			for i, cell := range row {
				groups[i] = cell.Text
			}
			rows++
			return held.add(groups)
		})
		return unpacked(held.from(), columns), rows, err
	}
	if len(columns) <= widestUnpacked {
		return s.store(ctx, query)
	}
	from, rows, err = s.store(ctx, packQuery(query, columns))
	return unpacked(from, columns), rows, err
}

func (s *Session) store(ctx context.Context, query string) (name string, rows int64, err error) {
	name = s.newScratch()
	statements := []string{"CREATE TABLE " + name + " AS " + query}
	if !s.working {
		// Outside a run the query must change nothing, whatever functions it calls.
		statements = []string{statements[0] + " WITH NO DATA", "SET TRANSACTION READ ONLY", "INSERT INTO " + name + " " + query}
	}
	err = s.writable(ctx, func() error {
		for _, statement := range statements {
			if rows, err = s.Exec(ctx, statement); err != nil {
				return err
			}
		}
		return s.analyze(ctx, name)
	})
	return name, rows, err
}

func (s *Session) newScratch() string {
	s.scratches = append(s.scratches, "pg_temp."+engine.FreshName())
	return s.scratches[len(s.scratches)-1]
}

// writable runs work, which makes scratch tables, in the run's transaction or in one of its own.
func (s *Session) writable(ctx context.Context, work func() error) error {
	if s.working {
		return work()
	}
	return s.Transaction(ctx, false, work)
}

// analyze gives the planner rough statistics, which autovacuum never gathers for a temporary table.
func (s *Session) analyze(ctx context.Context, table string) error {
	return engine.ExecAll(ctx, s, "SET LOCAL default_statistics_target = 10", "ANALYZE "+table)
}

func (s *Session) emptyScratch(ctx context.Context, columns []column) (string, error) {
	name := s.newScratch()
	definitions := make([]string, len(columns))
	for i, c := range columns {
		definitions[i] = c.definition()
	}
	_, err := s.Exec(ctx, "CREATE TABLE "+name+" ("+strings.Join(definitions, ", ")+")")
	return name, err
}

// Load streams rows in, and stores them as Scratch does.
func (s *Session) Load(ctx context.Context, typed []model.Column, csv io.Reader) (string, error) {
	columns := make([]column, len(typed))
	for i, c := range typed {
		columns[i] = columnOf(c)
	}
	if !s.hasTemporaryTables {
		held := newInlineRows(columns)
		err := held.addAll(&packer{in: bufio.NewReader(csv)})
		return unpacked(held.from(), columns), err
	}
	if len(columns) <= widestUnpacked {
		return s.copyIn(ctx, columns, csv)
	}
	name, err := s.copyIn(ctx, groupsOf(columns), &packer{in: bufio.NewReader(csv)})
	return unpacked(name, columns), err
}

func (s *Session) copyIn(ctx context.Context, columns []column, csv io.Reader) (string, error) {
	return s.fillScratch(ctx, columns, func(name string) error {
		_, err := s.copyFrom(ctx, "COPY "+name+" FROM STDIN (FORMAT csv)", csv)
		return err
	})
}

func (s *Session) fillScratch(ctx context.Context, columns []column, fill func(name string) error) (name string, err error) {
	err = s.writable(ctx, func() error {
		if name, err = s.emptyScratch(ctx, columns); err != nil {
			return err
		}
		if err := fill(name); err != nil {
			return err
		}
		return s.analyze(ctx, name)
	})
	return name, err
}

// Unload streams a query's rows out.
func (s *Session) Unload(ctx context.Context, query string, csv io.Writer) (int64, error) {
	out := &watchedWriter{Writer: csv}
	statement := "COPY (\n" + query + "\n) TO STDOUT (FORMAT csv)"
	done := s.log.Start(statement)
	tag, err := s.conn.CopyTo(ctx, out, statement)
	done(err)
	if out.failure != nil {
		return 0, out.failure
	}
	return tag.RowsAffected(), s.finish(ctx, err)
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
