package mysql

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"weft/engine"
)

// writingSettings make a value fit or fail, whatever the server's own mode. A lock is awaited until the run is cancelled.
const writingSettings = `SET sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION', time_zone = '+00:00', autocommit = 1,
	foreign_key_checks = 1, unique_checks = 1, sql_safe_updates = 0, sql_notes = 1, innodb_lock_wait_timeout = 604800, wait_timeout = 604800,
	sql_select_limit = 9223372036854775807`

// Vet refuses a table whose engine cannot undo a write.
func (d *Database) Vet(table engine.Table) error {
	const longestName = 64
	switch kind := d.engines[table.SQL]; {
	case utf8.RuneCountInString(nameIn(table.SQL).name) > longestName:
		return fmt.Errorf("the name %s is longer than the %d letters that MySQL takes. Shorten it", table.Name, longestName)
	case table.Exists && !table.View && kind != madeEngine:
		return fmt.Errorf("%s has the storage engine %s, so a write that fails could leave it half changed. Convert it with ALTER TABLE %s ENGINE=%s",
			table.Name, cmp.Or(kind, "of another server"), table.SQL, madeEngine)
	}
	return nil
}

// Begin starts a transaction. Its isolation lets Lock hold off new rows too.
func (d *Database) Begin(ctx context.Context) error {
	d.hasWritten = false
	return d.main.execAll(ctx, writingSettings, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION")
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// Lock makes other runs that write a table wait, and with everyone all other writers.
func (d *Database) Lock(ctx context.Context, table engine.Table, everyone bool) error {
	name := literal("weft " + digest(strings.ToLower(table.SQL)))
	d.locks = append(d.locks, name)
	got, err := d.main.texts(ctx, "SELECT GET_LOCK("+name+", 604800)")
	if err != nil {
		return err
	}
	if got[0][0].Text != "1" {
		return cmp.Or(ctx.Err(), engine.ErrConflict)
	}
	if everyone && !table.View {
		d.held = append(d.held, table.SQL)
	}
	if !d.hasWritten {
		// The transaction must see what was committed meanwhile, and MySQL takes its snapshot even to read the catalog.
		err = d.main.execAll(ctx, "START TRANSACTION")
	}
	for _, sql := range d.held {
		if err == nil {
			_, err = d.main.texts(ctx, "SELECT count(*) FROM "+sql+" FOR UPDATE")
		}
		if errors.As(err, new(*engine.AbsentError)) || isServerError(err, errNoSuchDatabase) {
			err = nil
		}
	}
	return refused(table, err)
}

// EnforceKeys turns foreign keys on or off.
func (d *Database) EnforceKeys(ctx context.Context, on bool) error {
	return d.main.execAll(ctx, fmt.Sprint("SET foreign_key_checks = ", on))
}

// Commit commits the changed rows, and then puts the new tables in their places.
func (d *Database) Commit(ctx context.Context) error {
	defer d.finish(ctx)
	// Once begun, a commit is not cancelled, so that its outcome is known.
	err := d.main.execAll(context.WithoutCancel(ctx), "COMMIT AND NO CHAIN NO RELEASE")
	if errors.Is(err, errLost) && d.hasWritten {
		return fmt.Errorf("%w: %w", engine.ErrOutcomeUnknown, err)
	} else if err != nil {
		d.Rollback(ctx)
		return err
	}
	return d.swap(ctx)
}

// Rollback undoes the transaction. Once the connection has ended, the server does that by itself.
func (d *Database) Rollback(ctx context.Context) {
	if d.main.tidy(ctx, "ROLLBACK AND NO CHAIN NO RELEASE") != nil {
		d.main.close()
	}
	d.finish(ctx)
}

func (d *Database) finish(ctx context.Context) {
	d.dropStaged(ctx)
	for _, name := range d.locks {
		_ = d.main.tidy(ctx, "DO RELEASE_LOCK("+name+")")
	}
	d.locks = nil
	d.held = nil
}
