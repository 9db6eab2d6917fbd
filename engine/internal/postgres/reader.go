package postgres

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/jackc/pgx/v5/pgconn"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Reader is a connection that only reads. It needs no more than plain SELECT and information_schema, which old servers
// and the warehouses made from them have too. Each statement has a read-only transaction of its own.
type Reader struct {
	link
	dialect *dialect.Dialect
	// begin starts a transaction.
	begin string
	// typeNames remembers what the server calls the types that are not standard.
	typeNames map[uint32]string
}

// OpenReader connects to the database that a URL or a key=value string names.
func OpenReader(ctx context.Context, address string) (*Reader, error) {
	l, err := dial(ctx, address, "the connection's address")
	if err != nil {
		return nil, err
	}
	major, minor := l.version()
	database := dialect.PostgresDatabase{Major: major, Encoding: cmp.Or(l.conn.ParameterStatus("server_encoding"), "UTF8"), KnowsLetters: true}
	r := &Reader{link: l, dialect: dialect.PostgresFor(database), typeNames: map[uint32]string{}}
	r.begin = "BEGIN READ ONLY; " + readerSettings(major, minor)
	if major < 9 {
		return r, nil
	}
	// bytea_output is named only to a server that was set up with another one.
	spelled, err := engine.Texts(ctx, r, "SELECT CAST('a' AS bytea)")
	if err != nil {
		return nil, errors.Join(err, l.hangUp())
	}
	if spelled[0] == "a" {
		r.begin += "SET LOCAL bytea_output = 'hex';"
	}
	return r, nil
}

// readerSettings are those of a Session that a version has.
func readerSettings(major, minor int) string {
	settings := "SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO, YMD';"
	for _, later := range []struct {
		since   int
		setting string
	}{
		{800, "extra_float_digits = 2"},
		{802, "standard_conforming_strings = on"},
		{803, "synchronize_seqscans = off"},
		{804, "IntervalStyle = 'postgres'"},
		// A real needs the third digit, which earlier versions refuse.
		{900, "extra_float_digits = 3"},
	} {
		if major*100+minor >= later.since {
			settings += "SET LOCAL " + later.setting + ";"
		}
	}
	return settings
}

// Close ends the connection.
func (r *Reader) Close() error { return r.hangUp() }

// Dialect returns that of the server's version and the database's encoding.
func (r *Reader) Dialect() *dialect.Dialect { return r.dialect }

// Exec refuses every statement. It makes the Reader an engine.Querier.
func (*Reader) Exec(context.Context, string) (int64, error) {
	return 0, errors.New("this PostgreSQL connection is open only for reading")
}

// readOnly runs one statement in its transaction, and returns the driver's own error.
func (r *Reader) readOnly(ctx context.Context, statement func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Cancelling these could leave the connection inside the transaction.
	steady := context.WithoutCancel(ctx)
	err := r.send(steady, r.begin)
	if err == nil {
		err = statement()
	}
	return cmp.Or(err, r.send(steady, "ROLLBACK"))
}

// stream calls each for every row as it arrives. The values last until it returns.
func (r *Reader) stream(ctx context.Context, query string, each func([][]byte, []pgconn.FieldDescription) error) error {
	var refused error
	err := r.readOnly(ctx, func() error {
		// Once the rows are refused, the server is stopped rather than heard out.
		wanted, stop := context.WithCancel(ctx)
		defer stop()
		done := r.log.Start(query)
		result := r.conn.ExecParams(wanted, query, nil, nil, nil, nil)
		for refused == nil && result.NextRow() {
			values, fields := result.Values(), result.FieldDescriptions()
			if r.dialect.LeavesFloats {
				spellFloats(values, fields)
			}
			refused = each(values, fields)
		}
		if refused != nil {
			stop()
		}
		_, err := result.Close()
		done(err)
		return err
	})
	return cmp.Or(refused, r.explain(ctx, err))
}

// Query calls each for every row. The extended protocol takes only one statement.
func (r *Reader) Query(ctx context.Context, query string, each func(model.Row) error) error {
	return r.stream(ctx, query, func(values [][]byte, fields []pgconn.FieldDescription) error {
		return each(rowOf(values, fields))
	})
}

// Unload streams a query's rows out as a Session does, without COPY.
func (r *Reader) Unload(ctx context.Context, query string, csv io.Writer) (count int64, err error) {
	out := bufio.NewWriterSize(csv, 64<<10)
	var record []byte
	err = r.stream(ctx, query, func(values [][]byte, _ []pgconn.FieldDescription) error {
		count++
		record = engine.AppendRecord(record[:0], values)
		_, err := out.Write(record)
		return err
	})
	if err != nil {
		return 0, err
	}
	return count, out.Flush()
}
