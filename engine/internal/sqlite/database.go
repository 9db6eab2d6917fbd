// Package sqlite reads and writes SQLite files.
package sqlite

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-sqlite3"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/engine/internal/sqllog"
	"weft/model"
	"weft/sqlgen/dialect"
)

// readPatience outlasts another program's commit, but not a long write.
const readPatience = 10 * time.Second

var (
	quoteName  = dialect.StandardQuotes.Name
	quoteNames = dialect.StandardQuotes.NameList
	literal    = dialect.Literal
)

// Database is a bridge.Remote. A file that is not there has no tables, and only a write makes it.
type Database struct {
	path string
	log  *sqllog.Log
	// surveys has the types that were found for the columns of some rows, while the file is at the version surveyed.
	surveys  map[string][]model.Type
	surveyed string
	// isVirtual is known for the tables that Target has looked up, by their SQL.
	isVirtual map[string]bool

	// mutex is held for the length of a statement. conn is nil until the file is there.
	mutex sync.Mutex
	conn  *sqlite3.SQLiteConn
}

// Open makes sure that a file, if it is there, is a database.
func Open(ctx context.Context, path string) (*Database, error) {
	log, err := sqllog.Open(&dialect.Dialect{ID: "sqlite"}, path)
	if err != nil {
		return nil, err
	}
	d := &Database{path: path, log: log, isVirtual: map[string]bool{}}
	if _, err := d.Tables(ctx); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close frees the file, and undoes what was not committed.
func (d *Database) Close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.log.Close()
	if d.conn == nil {
		return nil
	}
	return d.conn.Close()
}

func (d *Database) exists() bool {
	_, err := os.Stat(d.path)
	return !errors.Is(err, os.ErrNotExist)
}

// connect opens the file for writing where it may, since only then can SQLite undo what a killed writer left. query_only guards it.
func (d *Database) connect() error {
	if d.conn != nil {
		return nil
	}
	if !d.exists() {
		return &engine.AbsentError{Err: fmt.Errorf("there is no file %s. Check the connection's path", d.path)}
	}
	// SQLite's own waiting cannot be cancelled, so it is kept short.
	const settings = "mode=rw&_query_only=1&_busy_timeout=100&_foreign_keys=1&_sync=FULL"
	conn, err := new(sqlite3.SQLiteDriver).Open((&url.URL{Scheme: "file", Path: d.path, RawQuery: settings}).String())
	if err == nil {
		d.conn = conn.(*sqlite3.SQLiteConn)
	}
	return err
}

// run calls work, which runs a statement, and again while the file is locked. Patience 0 waits until ctx ends.
func (d *Database) run(ctx context.Context, statement string, patience time.Duration, work func() error) (err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	done := d.log.Start(statement)
	defer func() { done(err) }()
	for start := time.Now(); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if err = d.connect(); err == nil {
			err = work()
		}
		if err == nil {
			return nil
		}
		if codeOf(err) != sqlite3.ErrBusy || patience > 0 && time.Since(start) > patience {
			break
		}
	}
	return cmp.Or(ctx.Err(), d.explain(err))
}

func codeOf(err error) sqlite3.ErrNo {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code
}

func (d *Database) explain(err error) error {
	switch codeOf(err) {
	case sqlite3.ErrBusy:
		return fmt.Errorf("the database %s is %w. Wait for its write to end, and try again", d.path, engine.ErrLocked)
	case sqlite3.ErrNotADB:
		return fmt.Errorf("%s is not a SQLite database, or it is encrypted. Check the connection's path", d.path)
	case sqlite3.ErrCorrupt:
		return fmt.Errorf("the database %s is damaged. Restore it from a copy: %w", d.path, err)
	case sqlite3.ErrCantOpen, sqlite3.ErrReadonly, sqlite3.ErrIoErr, sqlite3.ErrFull:
		return fmt.Errorf("cannot use the database %s: %w", d.path, err)
	}
	if err != nil && strings.HasPrefix(err.Error(), "no such table") {
		return &engine.AbsentError{Err: err}
	}
	return err
}

// query hands the rows of one statement to use, which may end with bridge.ErrEnough.
func (d *Database) query(ctx context.Context, query string, use func(driver.Rows) error) error {
	return d.run(ctx, query, readPatience, func() error {
		statement, err := d.conn.PrepareContext(ctx, query)
		if err != nil {
			return err
		}
		defer statement.Close()
		rows, err := statement.(driver.StmtQueryContext).QueryContext(ctx, nil)
		if err != nil {
			return err
		}
		defer rows.Close()
		if err := use(rows); !errors.Is(err, bridge.ErrEnough) {
			return err
		}
		return nil
	})
}

func (d *Database) texts(ctx context.Context, query string) (all []model.Row, err error) {
	err = d.query(ctx, query, func(rows driver.Rows) error {
		all, err = bridge.Texts(rows)
		return err
	})
	return all, err
}
