// Package postgres runs steps inside PostgreSQL.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/pgtype"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

const (
	connectPatience = 10 * time.Second
	// cancelPatience is how long the server has to honour a cancel request before the socket is closed.
	cancelPatience = 3 * time.Second
)

// settings make every server spell and read values alike.
var settings = map[string]string{
	"TimeZone": "UTC", "DateStyle": "ISO, YMD", "IntervalStyle": "postgres", "client_encoding": "UTF8",
	"standard_conforming_strings": "on", "extra_float_digits": "1", "bytea_output": "hex",
	"default_transaction_read_only": "on",
	// Compiling the conversion guards to machine code takes longer than it saves.
	"jit": "off",
}

// Session is one connection.
type Session struct {
	conn *pgconn.PgConn
	// typeNames remembers what the server said about each type.
	typeNames map[typeID]nativeType
}

// Open connects to the database at url.
func Open(ctx context.Context, url string) (*Session, error) {
	config, err := pgconn.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("--db is not a PostgreSQL address such as postgres://user@host:5432/database: %w", err)
	}
	maps.Copy(config.RuntimeParams, settings)
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "weft"
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectPatience
	}
	config.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.CancelRequestContextWatcherHandler{Conn: conn, DeadlineDelay: cancelPatience}
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if ctx.Err() != nil && err != nil {
		return nil, ctx.Err()
	} else if err != nil {
		lines := strings.Split(err.Error(), "\n")
		return nil, fmt.Errorf("cannot connect to PostgreSQL at %s:%d. Check --db, and that the server is running: %s",
			config.Host, config.Port, strings.TrimSpace(lines[len(lines)-1]))
	}
	s := &Session{conn: conn, typeNames: map[typeID]nativeType{}}
	// This ends the query of a killed client. Servers on some systems refuse it, and work without.
	_, _ = s.Exec(ctx, "SET client_connection_check_interval = 1000")
	return s, nil
}

// Close ends the connection, and with it the scratch tables.
func (s *Session) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), cancelPatience)
	defer cancel()
	return s.conn.Close(ctx)
}

// Dialect returns PostgreSQL's.
func (*Session) Dialect() *dialect.Dialect { return dialect.Postgres }

// Progress is unknown: PostgreSQL reports none for a query.
func (*Session) Progress() float64 { return -1 }

// Query calls each for every row. The extended protocol takes only one statement.
func (s *Session) Query(ctx context.Context, query string, each func(model.Row) error) error {
	result := s.conn.ExecParams(ctx, query, nil, nil, nil, nil)
	var refused error
	for refused == nil && result.NextRow() {
		row := make(model.Row, len(result.Values()))
		for i, value := range result.Values() {
			row[i] = model.Cell{Text: string(value), Null: value == nil}
			if value != nil && result.FieldDescriptions()[i].DataTypeOID == pgtype.BoolOID {
				row[i].Text = fmt.Sprint(row[i].Text == "t")
			}
		}
		refused = each(row)
	}
	if _, err := result.Close(); err != nil {
		return s.explain(ctx, err)
	}
	return refused
}

// Exec runs a statement and returns the number of rows that it wrote.
func (s *Session) Exec(ctx context.Context, statement string) (int64, error) {
	tag, err := s.conn.ExecParams(ctx, statement, nil, nil, nil, nil).Close()
	return tag.RowsAffected(), s.explain(ctx, err)
}

// Classes and codes of SQLSTATE.
const (
	cardinalityViolation = "21"
	dataException        = "22"
	undefinedTable       = "42P01"
)

// explain words an error for people, and marks those that a value caused.
func (s *Session) explain(ctx context.Context, err error) error {
	var failure *pgconn.PgError
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case s.conn.IsClosed():
		return fmt.Errorf("the connection to PostgreSQL was lost. Check the server and try again: %w", err)
	case !errors.As(err, &failure):
		return err
	}
	plain := errors.New(failure.Message)
	if failure.Detail != "" {
		plain = fmt.Errorf("%s (%s)", failure.Message, strings.ReplaceAll(failure.Detail, "\n", "; "))
	}
	if strings.HasPrefix(failure.Code, dataException) || strings.HasPrefix(failure.Code, cardinalityViolation) {
		return &engine.DataError{Err: plain}
	}
	if failure.Code == undefinedTable && strings.HasPrefix(failure.Message, "relation") {
		return &engine.AbsentError{Err: plain}
	}
	return plain
}

// Transaction commits all that work does, or none of it.
func (s *Session) Transaction(ctx context.Context, _ bool, work func() error) error {
	if _, err := s.Exec(ctx, "BEGIN READ WRITE"); err != nil {
		return err
	}
	err := work()
	// Once begun, a commit is not cancelled, so that its outcome is always known.
	ctx = context.WithoutCancel(ctx)
	if err != nil {
		_, _ = s.Exec(ctx, "ROLLBACK")
		return err
	}
	_, err = s.Exec(ctx, "COMMIT")
	return err
}

// writable runs work, which makes scratch tables, in the open transaction or in one of its own.
func (s *Session) writable(ctx context.Context, work func() error) error {
	const idle = 'I'
	if s.conn.TxStatus() != idle {
		return work()
	}
	return s.Transaction(ctx, false, work)
}
