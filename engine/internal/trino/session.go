// Package trino runs steps on a Trino cluster.
//
// Trino has no temporary tables and no transactions across statements. So scratch tables are real
// ones that are dropped afterwards, and each target changes in a single statement.
package trino

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	client "github.com/trinodb/trino-go-client/trino"

	"weft/engine"
	"weft/engine/internal/sqllog"
	"weft/model"
	"weft/sqlgen/dialect"
)

const (
	connectPatience  = 30 * time.Second
	progressInterval = 200 * time.Millisecond
)

// Session is one user's work on a cluster.
type Session struct {
	address
	db        *sql.DB
	canceller canceller
	progress  progress
	log       *sqllog.Log
	// connectors has the connector of each catalog.
	connectors map[string]string
	// described remembers tables until the next write or transaction, since each look-up is two queries.
	described map[place]description
	scratches []place
	swept     map[schema]bool
	// inlined counts the bytes of files that are part of the SQL.
	inlined int
}

// Open connects to the cluster at url.
func Open(ctx context.Context, url string) (*Session, error) {
	address, err := parseAddress(url)
	if err != nil {
		return nil, err
	}
	config := address.config()
	canceller, err := newCanceller(config)
	if err != nil {
		return nil, fmt.Errorf("cannot read the certificate that --db names: %w", err)
	}
	connector, err := client.NewConnector(config)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to Trino at %s: %w", address.server.Host, err)
	}
	log, err := sqllog.Open(dialect.Trino, address.place())
	if err != nil {
		return nil, err
	}
	s := &Session{
		address: address, db: sql.OpenDB(connector), canceller: canceller, log: log,
		connectors: map[string]string{}, described: map[place]description{}, swept: map[schema]bool{},
	}
	if err := s.readCatalogs(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) readCatalogs(ctx context.Context) error {
	patient, cancel := context.WithTimeout(ctx, connectPatience)
	defer cancel()
	var names []string
	err := s.Query(patient, "SELECT catalog_name, connector_name FROM system.metadata.catalogs", func(row model.Row) error {
		s.connectors[row[0].Text] = row[1].Text
		names = append(names, row[0].Text)
		return nil
	})
	if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return s.cannotConnect(err)
	}
	for _, catalog := range []string{s.home.catalog, s.scratch.catalog} {
		if s.connectors[catalog] == "" {
			return fmt.Errorf("Trino at %s has no catalog %s. %s", s.server.Host, catalog, model.Choose(catalog, names))
		}
	}
	return nil
}

// Close drops the scratch tables.
func (s *Session) Close() error {
	s.dropScratches()
	s.canceller.CloseIdleConnections()
	s.log.Close()
	return s.db.Close()
}

// Dialect returns Trino's.
func (*Session) Dialect() *dialect.Dialect { return dialect.Trino }

// progress holds the share of the running query's splits that are done, in millionths plus one. Zero is unknown.
type progress struct{ done atomic.Int64 }

const million = 1e6

func (p *progress) Update(info client.QueryProgressInfo) {
	if stats := info.QueryStats; stats.Scheduled && stats.TotalSplits > 0 {
		p.done.Store(1 + int64(million*float64(stats.CompletedSplits)/float64(stats.TotalSplits)))
	}
}

// watch returns the arguments that make the driver report to p.
func (p *progress) watch() []any {
	p.done.Store(0)
	return []any{sql.Named("X-Trino-Progress-Callback", client.ProgressUpdater(p)), sql.Named("X-Trino-Progress-Callback-Period", progressInterval)}
}

// Progress is the share of the running query's splits that are done.
func (s *Session) Progress() float64 {
	done := s.progress.done.Load()
	if done == 0 {
		return -1
	}
	return math.Min(float64(done-1)/million, 1)
}

// send makes the driver's call for a statement. If that fails, the statement ends on the cluster.
func (s *Session) send(ctx context.Context, statement string, call func(context.Context) error) error {
	done := s.log.Start(statement)
	err := s.canceller.guard(ctx, call)
	done(err)
	return err
}

// withRows starts a query and hands its rows to use. If either fails, the query ends on the cluster.
func (s *Session) withRows(ctx context.Context, query string, use func(*sql.Rows) error, args ...any) error {
	return s.send(ctx, query, func(ctx context.Context) error {
		reading, stop := context.WithCancel(ctx)
		defer stop()
		rows, err := s.db.QueryContext(reading, query, args...)
		if err != nil {
			return s.explain(ctx, err)
		}
		defer rows.Close()
		if err = use(rows); err != nil {
			// Otherwise closing the rows waits for more of them.
			stop()
		}
		return err
	})
}

// Query calls each for every row.
func (s *Session) Query(ctx context.Context, query string, each func(model.Row) error) error {
	defer s.progress.done.Store(0)
	return s.withRows(ctx, query, func(rows *sql.Rows) error { return s.read(ctx, rows, each) }, s.progress.watch()...)
}

func (s *Session) read(ctx context.Context, rows *sql.Rows, each func(model.Row) error) error {
	names, err := rows.Columns()
	if err != nil {
		return s.explain(ctx, err)
	}
	values := make([]sql.NullString, len(names))
	places := make([]any, len(names))
	for i := range values {
		places[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(places...); err != nil {
			return s.explain(ctx, err)
		}
		row := make(model.Row, len(values))
		for i, value := range values {
			row[i] = model.Cell{Text: value.String, Null: !value.Valid}
		}
		if err := each(row); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		// The driver may take the end of a cancelled query for the end of its rows.
		return ctx.Err()
	}
	return s.explain(ctx, rows.Err())
}

// Exec runs a statement, which commits by itself, and returns the number of rows that it wrote.
func (s *Session) Exec(ctx context.Context, statement string) (int64, error) {
	defer s.progress.done.Store(0)
	clear(s.described)
	var result sql.Result
	err := s.send(ctx, statement, func(ctx context.Context) (err error) {
		result, err = s.db.ExecContext(ctx, statement, s.progress.watch()...)
		return err
	})
	if err != nil {
		return 0, s.explain(ctx, err)
	}
	return result.RowsAffected()
}

// Transaction only runs work: each statement commits by itself.
func (s *Session) Transaction(ctx context.Context, _ bool, work func() error) error {
	clear(s.described)
	s.sweep(ctx, s.scratch)
	return work()
}

// Lock does nothing. Of two writes that collide, one fails with engine.ErrConflict.
func (*Session) Lock(context.Context, engine.Table, bool) error { return nil }
