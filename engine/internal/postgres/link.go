package postgres

import (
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

// link is the connection under a Session or a Reader.
type link struct {
	conn   *pgconn.PgConn
	config *pgconn.Config
	log    *sqllog.Log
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

// dial connects to the database that a URL or a key=value string names. Messages call that address its title.
func dial(ctx context.Context, address, title string) (link, error) {
	config, err := pgconn.ParseConfig(address)
	if err != nil {
		return link{}, fmt.Errorf("%s is not a PostgreSQL address such as postgres://user@host:5432/database: %s", title, flawOf(err))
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
		return link{}, ctx.Err()
	} else if err != nil {
		lines := strings.Split(err.Error(), "\n")
		return link{}, fmt.Errorf("cannot connect to PostgreSQL at %s:%d. Check %s, and that the server is running: %s",
			config.Host, config.Port, title, strings.TrimSpace(lines[len(lines)-1]))
	}
	l := link{conn: conn, config: config}
	if l.log, err = sqllog.Open(dialect.Postgres, placeOf(config)); err != nil {
		return link{}, errors.Join(err, l.hangUp())
	}
	return l, nil
}

// flawOf says what is wrong with an address without quoting it, since the driver cannot find the password in a broken one.
func flawOf(err error) string {
	message := err.Error()
	_, flaw, _ := strings.Cut(message[max(0, strings.LastIndex(message, "`: ")):], ": ")
	if strings.HasPrefix(flaw, "failed to parse as") || flaw == "invalid port" {
		flaw, _, _ = strings.Cut(flaw, " (")
		return flaw + ". In a URL, write a password's / as %2F, # as %23, ? as %3F and % as %25"
	}
	return flaw
}

// hangUp ends the connection and its log.
func (l link) hangUp() error {
	ctx, cancel := context.WithTimeout(context.Background(), cancelPatience)
	defer cancel()
	l.log.Close()
	return l.conn.Close(ctx)
}

// version is the server's, as it said when it let the client in. Before 10, the minor number is a part of a release's name.
func (l link) version() (major, minor int) {
	// A release such as 19beta1 has no minor number.
	_, _ = fmt.Sscanf(l.conn.ParameterStatus("server_version"), "%d.%d", &major, &minor)
	return major, minor
}

// script runs statements in one message. It is not cancelled, so that its outcome is always known.
func (l link) script(ctx context.Context, statements string) error {
	ctx = context.WithoutCancel(ctx)
	return l.explain(ctx, l.send(ctx, statements))
}

func (l link) send(ctx context.Context, statements string) error {
	done := l.log.Start(statements)
	err := l.conn.Exec(ctx, statements).Close()
	done(err)
	return err
}

// prepare returns a query's columns without running it.
func (l link) prepare(ctx context.Context, query string) ([]pgconn.FieldDescription, error) {
	done := l.log.StartDescribing(query)
	description, err := l.conn.Prepare(ctx, "", query, nil)
	done(err)
	if err != nil {
		return nil, err
	}
	return description.Fields, nil
}

func rowOf(values [][]byte, fields []pgconn.FieldDescription) model.Row {
	row := make(model.Row, len(values))
	for i, value := range values {
		row[i] = model.Cell{Text: string(value), Null: value == nil}
		if value != nil && fields[i].DataTypeOID == pgtype.BoolOID {
			row[i].Text = fmt.Sprint(row[i].Text == "t")
		}
	}
	return row
}

// Classes and codes of SQLSTATE.
const (
	cardinalityViolation = "21"
	dataException        = "22"
	undefinedTable       = "42P01"
	undefinedSchema      = "3F000"
	notATable            = "42809"
)

// explain words an error for people, and marks those that a value caused.
func (l link) explain(ctx context.Context, err error) error {
	var failure *pgconn.PgError
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case l.conn.IsClosed():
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
