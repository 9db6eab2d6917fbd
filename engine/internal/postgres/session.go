// Package postgres runs steps inside PostgreSQL.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/pgtype"

	"weft/engine"
	"weft/engine/internal/sqllog"
	"weft/model"
	"weft/sqlgen/dialect"
)

const (
	connectPatience = 10 * time.Second
	// cancelPatience is how long the server has to honour a cancel request before the socket is closed.
	cancelPatience = 3 * time.Second
)

// Session is one connection.
type Session struct {
	conn    *pgconn.PgConn
	config  *pgconn.Config
	dialect *dialect.Dialect
	log     *sqllog.Log
	// settings start each transaction, and process is the server's number for the session.
	settings, process           string
	replica, hasTemporaryTables bool
	// working is true inside Transaction.
	working   bool
	scratches []string
	// typeNames remembers what the server said about each type.
	typeNames map[typeID]nativeType
}

// Place names the database of a key=value string, without its user or password.
func Place(keywords string) string {
	config, err := pgconn.ParseConfig(keywords)
	if err != nil {
		return "postgres"
	}
	return placeOf(config)
}

func placeOf(config *pgconn.Config) string {
	return fmt.Sprintf("postgres://%s:%d/%s", config.Host, config.Port, config.Database)
}

// Open connects to the database that a URL or a key=value string names.
func Open(ctx context.Context, url string) (*Session, error) {
	config, err := pgconn.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("--db is not a PostgreSQL address such as postgres://user@host:5432/database: %w", err)
	}
	// A pooler refuses most other settings here, so they are made in each transaction.
	delete(config.RuntimeParams, "timezone")
	config.RuntimeParams["client_encoding"] = "UTF8"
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
	s := &Session{conn: conn, config: config, typeNames: map[typeID]nativeType{}}
	if s.log, err = sqllog.Open(dialect.Postgres, placeOf(config)); err != nil {
		return nil, errors.Join(err, closePatiently(conn))
	}
	if err := s.meetServer(ctx); err != nil {
		s.log.Close()
		return nil, errors.Join(err, closePatiently(conn))
	}
	return s, nil
}

// Close drops the scratch tables, which a pooler would hand to its next client, and ends the connection.
func (s *Session) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), cancelPatience)
	defer cancel()
	last := "ROLLBACK"
	if len(s.scratches) > 0 {
		last += "; BEGIN READ WRITE; DROP TABLE IF EXISTS " + strings.Join(s.scratches, ", ") + "; COMMIT"
	}
	// If this fails, the connection ends inside a transaction, and a pooler then closes its own.
	_ = s.send(ctx, last)
	s.log.Close()
	return closePatiently(s.conn)
}

func closePatiently(conn *pgconn.PgConn) error {
	ctx, cancel := context.WithTimeout(context.Background(), cancelPatience)
	defer cancel()
	return conn.Close(ctx)
}

// Dialect returns that of the server's version and the database's encoding.
func (s *Session) Dialect() *dialect.Dialect { return s.dialect }

// Progress is unknown: PostgreSQL reports none for a query.
func (*Session) Progress() float64 { return -1 }

// Query calls each for every row. The extended protocol takes only one statement.
func (s *Session) Query(ctx context.Context, query string, each func(model.Row) error) error {
	done := s.log.Start(query)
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
	_, err := result.Close()
	done(err)
	return cmp.Or(s.finish(ctx, err), refused)
}

// Exec runs a statement and returns the number of rows that it wrote.
func (s *Session) Exec(ctx context.Context, statement string) (int64, error) {
	done := s.log.Start(statement)
	tag, err := s.conn.ExecParams(ctx, statement, nil, nil, nil, nil).Close()
	done(err)
	return tag.RowsAffected(), s.finish(ctx, err)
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
	if strings.HasPrefix(failure.Message, "row is too big") {
		return fmt.Errorf("%w. A row of a PostgreSQL table holds about 1,000 numbers. Write a file, or fewer columns", plain)
	}
	if failure.Code == undefinedTable && strings.HasPrefix(failure.Message, "relation") {
		return &engine.AbsentError{Err: plain}
	}
	return plain
}
