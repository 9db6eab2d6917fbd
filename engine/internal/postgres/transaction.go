package postgres

import (
	"context"
	"errors"
	"fmt"

	"weft/engine"
)

// A session is always inside a transaction, and starts the next in the message that ends the last. So a pooler
// such as PgBouncer keeps it on one server connection, with its scratch tables, and no setting outlives it.

// settings make every server spell and read values alike. Compiling the conversion guards to machine code
// takes longer than it saves, hence jit. A synchronized scan would start a large table where an abandoned one left off,
// so that each preview showed other rows.
const settings = `SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL IntervalStyle = 'postgres';
SET LOCAL standard_conforming_strings = on; SET LOCAL extra_float_digits = 1; SET LOCAL bytea_output = 'hex'; SET LOCAL jit = off;
SET LOCAL synchronize_seqscans = off;`

// watchClient ends the query of a killed client. Servers on some systems refuse it, and work without.
const watchClient = "SET LOCAL client_connection_check_interval = 1000;"

// begin returns the statements that start a transaction. A write must see what was committed while it waited for a lock.
func (s *Session) begin(access string) string {
	return "BEGIN ISOLATION LEVEL READ COMMITTED " + access + ";" + s.settings
}

// rest returns the statements that start the transaction in which the session waits and reads.
func (s *Session) rest() string {
	// It holds no lock and no snapshot while it is idle.
	return s.begin("READ ONLY") + "SET LOCAL idle_in_transaction_session_timeout = 0"
}

// restart undoes the transaction, frees its locks and rests. A session that cannot is closed.
func (s *Session) restart(ctx context.Context) {
	if s.script(ctx, "ROLLBACK;"+s.rest()) != nil {
		_ = s.conn.Close(ctx)
	}
}

// finish ends a statement, and returns its error in words for people.
func (s *Session) finish(ctx context.Context, err error) error {
	err = s.explain(ctx, err)
	if !s.working {
		s.restart(ctx)
	}
	return err
}

// Transaction commits all that work does, or none of it.
func (s *Session) Transaction(ctx context.Context, durable bool, work func() error) error {
	access := "READ WRITE"
	if s.replica && durable {
		return errors.New("the server is a read replica, which takes no writes. Write a file, or give --db the primary")
	} else if s.replica {
		access = "READ ONLY"
	}
	s.working = true
	defer func() { s.working = false }()
	err := s.script(ctx, "ROLLBACK;"+s.begin(access))
	if err == nil {
		err = work()
	}
	if err == nil {
		// Deferred constraints fail here, since a failed COMMIT would leave the session outside any transaction.
		_, err = s.Exec(ctx, "SET CONSTRAINTS ALL IMMEDIATE")
	}
	if err != nil {
		s.restart(ctx)
		return err
	}
	err = s.script(ctx, "COMMIT;"+s.rest())
	if err != nil && durable && s.conn.IsClosed() {
		return fmt.Errorf("%w: %w", engine.ErrOutcomeUnknown, err)
	} else if err != nil {
		s.restart(ctx)
	}
	return err
}
