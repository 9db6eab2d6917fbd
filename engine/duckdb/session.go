// Package duckdb is the embedded engine.
package duckdb

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	embedded "github.com/duckdb/duckdb-go/v2"

	"weft/engine"
	"weft/engine/internal/sqllog"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Options says what a session may reach.
type Options struct {
	// File holds the tables. It is opened when one is needed, and made when one is written.
	File string
	// Dir is where SQL looks for a file that it names by a relative path.
	Dir string
	// TempDir takes what does not fit in MemoryLimit, such as "2GB". Both have defaults.
	TempDir, MemoryLimit string
	// Confine, if set, lists the only folders whose files SQL may touch.
	Confine []string
}

// Session is an in-memory DuckDB to which the file of tables is attached on demand.
type Session struct {
	connector *embedded.Connector
	conn      *embedded.Conn
	file      attachment
	tempDir   string
	log       *sqllog.Log
	feeds     *feeds
	// closing guards closed, and conn against Progress, which another goroutine may call while Close frees it.
	closing sync.Mutex
	closed  bool
}

// Open starts a session.
func Open(ctx context.Context, options Options) (*Session, error) {
	settings := url.Values{
		"autoinstall_known_extensions": {"false"},
		"autoload_known_extensions":    {"false"},
		// type_pushdown makes TRY_CAST fail on CSV text, and in_clause turns a long IN list into
		// a join, which loses the rows' order.
		"disabled_optimizers": {"type_pushdown,in_clause"},
		// With writer threads of its own, a COPY that fails or is cancelled sometimes never ends.
		"async_threads":  {"0"},
		"temp_directory": {filepath.Join(cmp.Or(options.TempDir, os.TempDir()), engine.FreshName())},
	}
	if options.MemoryLimit != "" {
		settings.Set("memory_limit", options.MemoryLimit)
	}
	connector, err := embedded.NewConnector("?"+settings.Encode(), nil)
	if err != nil {
		return nil, fmt.Errorf("start DuckDB: %w", err)
	}
	conn, err := connector.Connect(ctx)
	if err != nil {
		return nil, errors.Join(err, connector.Close())
	}
	s := &Session{connector: connector, conn: conn.(*embedded.Conn), file: attachment{path: options.File}, feeds: &feeds{}}
	s.tempDir = cmp.Or(options.TempDir, os.TempDir())
	if s.log, err = sqllog.Open(dialect.DuckDB, cmp.Or(options.File, "memory")); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if err := cmp.Or(s.registerFeeds(), engine.ExecAll(ctx, s, setUp(options)...)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func setUp(options Options) []string {
	statements := []string{"SET TimeZone = 'UTC'", "SET enable_progress_bar = true", "SET enable_progress_bar_print = false"}
	if options.Dir != "" {
		statements = append(statements, "SET file_search_path = "+dialect.Literal(options.Dir))
	}
	if options.Confine == nil {
		return statements
	}
	statements = append(statements, "SET allowed_directories = "+list(options.Confine))
	if file := options.File; file != "" {
		paths := []string{file, file + ".wal", file + ".wal.checkpoint", file + ".wal.recovery"}
		statements = append(statements, "SET allowed_paths = "+list(paths))
	}
	return append(statements,
		"SET enable_external_access = false", "SET allowed_configs = ['threads', 'operator_memory_limit']", "SET lock_configuration = true")
}

func list(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = dialect.Literal(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// Close frees the session and the file.
func (s *Session) Close() error {
	s.closing.Lock()
	defer s.closing.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	err := errors.Join(s.conn.Close(), s.connector.Close())
	s.file.release()
	s.log.Close()
	return err
}

// Dialect returns DuckDB's.
func (*Session) Dialect() *dialect.Dialect { return dialect.DuckDB }

// withRows runs a statement and hands its rows to use.
func (s *Session) withRows(ctx context.Context, statement string, use func(driver.Rows) error) (err error) {
	done := s.log.Start(statement)
	defer func() { done(err) }()
	defer s.feeds.begin(ctx)()
	rows, err := s.conn.QueryContext(ctx, statement, nil)
	if err != nil {
		return explain(ctx, cmp.Or(s.feeds.failed(), err))
	}
	defer rows.Close()
	return use(rows)
}

// Query calls each for every row.
func (s *Session) Query(ctx context.Context, query string, each func(model.Row) error) error {
	return s.withRows(ctx, query, func(rows driver.Rows) error { return read(ctx, rows, each) })
}

func read(ctx context.Context, rows driver.Rows, each func(model.Row) error) error {
	values := make([]driver.Value, len(rows.Columns()))
	for {
		if err := rows.Next(values); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return explain(ctx, err)
		}
		row := make(model.Row, len(values))
		for i, value := range values {
			switch value := value.(type) {
			case nil:
				row[i].Null = true
			case string:
				row[i].Text = value
			default:
				row[i].Text = fmt.Sprint(value)
			}
		}
		if err := cmp.Or(each(row), ctx.Err()); err != nil {
			return err
		}
	}
}

// explain drops the excerpt of generated SQL from an error, and marks those that a value caused.
func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var failure *embedded.Error
	if !errors.As(err, &failure) {
		return err
	}
	return explainMessage(failure.Msg)
}

// dataErrors start the messages of the failures that a value causes.
var dataErrors = []string{"Out of Range Error", "Conversion Error", "Decimal Error", "Divide by Zero Error", "Invalid Input Error"}

func explainMessage(message string) error {
	message, _, _ = strings.Cut(message, "\n\nLINE ")
	plain := errors.New(strings.TrimSpace(message))
	if kind, _, _ := strings.Cut(message, ": "); slices.Contains(dataErrors, kind) {
		return &engine.DataError{Err: plain}
	}
	if strings.HasPrefix(message, "Catalog Error: Table with name") || strings.HasPrefix(message, "IO Error: No files found") {
		return &engine.AbsentError{Err: plain}
	}
	return plain
}
