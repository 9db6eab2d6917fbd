package sqlite

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"weft/engine"
)

// execAll runs statements in turn. Each waits for other programs until ctx ends.
func (d *Database) execAll(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		err := d.run(ctx, statement, 0, func() error {
			_, err := d.conn.ExecContext(ctx, statement, nil)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Database) refuseReadOnly() error {
	if info, err := os.Stat(d.path); err == nil && info.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("the database %s is read-only, so it is left as it is. Make it writable, or write to another", d.path)
	}
	return nil
}

// Vet refuses a read-only file, and a table that a module keeps.
func (d *Database) Vet(table engine.Table) error {
	if d.isVirtual[table.SQL] {
		return fmt.Errorf("%s is a virtual table or a part of one, which may not undo a write that fails. Name an ordinary table", table.Name)
	}
	return d.refuseReadOnly()
}

// Begin makes the file if it is not there, and waits until no other program writes it.
func (d *Database) Begin(ctx context.Context) error {
	if err := d.refuseReadOnly(); err != nil {
		return err
	}
	if !d.exists() {
		// A folder that cannot be made shows as an error below.
		_ = os.MkdirAll(filepath.Dir(d.path), 0o777)
		file, err := os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			file.Close()
		} else if !os.IsExist(err) {
			return fmt.Errorf("cannot make the database %s: %s", d.path, err.Error())
		}
	}
	// Without a write-ahead log, readers are shut out only once the changes outgrow the cache.
	return d.execAll(ctx, "PRAGMA query_only = 0", "PRAGMA foreign_keys = 1", "PRAGMA cache_size = -65536", "BEGIN IMMEDIATE")
}

// Lock does nothing, since a writer has the whole file to itself.
func (*Database) Lock(context.Context, engine.Table, bool) error { return nil }

// Commit waits for the programs that still read the file.
func (d *Database) Commit(ctx context.Context) error {
	defer d.Rollback(ctx)
	return d.run(ctx, "COMMIT", 0, func() error {
		// Once begun, it is not cancelled, so that its outcome is known.
		_, err := d.conn.ExecContext(context.WithoutCancel(ctx), "COMMIT", nil)
		return err
	})
}

// Rollback undoes the transaction, unless SQLite has.
func (d *Database) Rollback(ctx context.Context) {
	if d.conn == nil {
		return
	}
	ctx = context.WithoutCancel(ctx)
	if !d.conn.AutoCommit() {
		_ = d.execAll(ctx, "ROLLBACK")
	}
	d.surveyed = ""
	_ = d.execAll(ctx, "PRAGMA query_only = 1")
}
