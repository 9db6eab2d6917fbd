package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"weft/engine"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// On returns the work's use of the database that has a table. Where that is the engine's own, or for a file, it is a itself.
func (a *Access) On(at plan.Location) *Access {
	if !at.Remote {
		return a
	}
	d := a.store.databaseAt(at.Connection)
	key := d.key()
	if a.others[key] == nil {
		other := a.store.open(a.ctx, d)
		other.WatchesLocks = a.WatchesLocks
		a.others[key] = other
	}
	return a.others[key]
}

// DialectAt returns the dialect in which a table is written.
func (a *Access) DialectAt(at plan.Location) *dialect.Dialect { return a.On(at).Dialect(false) }

// DatabaseKey is the same for the tables that one transaction writes.
func (a *Access) DatabaseKey(at plan.Location) string { return a.On(at).database.key() }

// InOneDatabase reports whether two tables are, whatever their connections are named.
func (a *Access) InOneDatabase(one, other plan.Location) bool {
	return a.On(one).database.Place() == a.On(other).database.Place()
}

// Computes is false for a database whose rules weft tests in its own memory.
func (a *Access) Computes() bool { return a.database.Computes }

// closeOthers frees the connections, and any file that one of them holds.
func (a *Access) closeOthers() {
	for _, other := range a.others {
		other.Close()
	}
	clear(a.others)
}

// Transaction commits all that work does in the database, or none of it.
func (a *Access) Transaction(durable bool, work func() error) error {
	db, err := a.Session()
	if err != nil {
		return err
	}
	if !durable && a.database.connection.ReadOnly {
		// Outside a transaction a session changes nothing, whatever functions its SQL calls.
		return work()
	}
	if a.database.isDuckDBFile() {
		a.closeReader()
		a.readsInSession = true
		defer func() { a.readsInSession = false }()
	}
	return db.Transaction(a.ctx, durable, work)
}

// borrowedSession is a session that stays open when its reader is closed.
type borrowedSession struct{ engine.Printer }

func (borrowedSession) Close() error { return nil }

// reading gives work a turn at the connection that only reads. It may be called from any goroutine.
func (a *Access) reading(ctx context.Context, work func(engine.Reader) error) error {
	a.readerTurn.Lock()
	defer a.readerTurn.Unlock()
	if a.reader == nil && a.readerErr == nil {
		a.reader, a.readerErr = a.openReader()
	}
	if a.readerErr != nil {
		return unreachableError{a.readerErr}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	err := work(a.reader)
	if err != nil {
		// The connection may have gone with the query.
		a.reader.Close()
		a.reader = nil
	}
	if errors.Is(err, engine.ErrLocked) {
		return unreachableError{a.database.explain(err)}
	}
	return a.database.explain(err)
}

func (a *Access) openReader() (engine.Reader, error) {
	if a.readsInSession {
		return engine.ReadThrough(borrowedSession{a.db.(engine.Printer)}), nil
	}
	address, err := a.database.withPassword(a.ctx)
	if err != nil {
		return nil, err
	}
	reader, err := address.OpenReader(a.ctx, a.store.duckOptions())
	if err != nil {
		return nil, a.database.explain(err)
	}
	return reader, nil
}

func (a *Access) closeReader() {
	a.readerTurn.Lock()
	defer a.readerTurn.Unlock()
	if a.reader != nil {
		a.reader.Close()
		a.reader = nil
	}
}

// TablesOn lists the tables and views that people made on a connection, or without one in the database of --db.
func (a *Access) TablesOn(connection string) ([]string, error) {
	if at := a.Locate("", connection); at.Remote {
		return a.On(at).readableTables()
	}
	return a.Tables()
}

func (a *Access) readableTables() (names []string, err error) {
	err = a.reading(a.ctx, func(reader engine.Reader) (err error) {
		names, err = reader.Tables(a.ctx)
		return err
	})
	return slices.DeleteFunc(names, isCounterTable), err
}

func (a *Access) readableTable(name string) (table engine.Table, err error) {
	err = a.reading(a.ctx, func(reader engine.Reader) (err error) {
		table, err = reader.Table(a.ctx, name)
		return err
	})
	return table, err
}

// refuseReadOnly refuses something that would change a database which is marked read-only.
func (d *database) refuseReadOnly(change string) error {
	if !d.connection.ReadOnly {
		return nil
	}
	return fmt.Errorf("the connection %s is read-only, so weft does not %s there", d.connection.Name, change)
}
