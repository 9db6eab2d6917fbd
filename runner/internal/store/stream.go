package store

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// streamCSV copies a DuckDB query's rows through a named pipe.
func streamCSV(ctx context.Context, duck engine.Querier, dir, query string, to io.Writer) error {
	// Several threads would run ahead of the server, and hold all the rows that it has not taken yet.
	restore, err := setDuckDB(ctx, duck, "threads", "1")
	if err != nil {
		return err
	}
	defer restore()
	path := filepath.Join(dir, engine.FreshName())
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return err
	}
	defer os.Remove(path)
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer pipe.Close()
	// With a writer of our own, the pipe ends when the statement does, even one that never opens it.
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	querying, cancel := context.WithCancel(ctx)
	copied := make(chan error)
	go func() {
		_, err := io.Copy(to, pipe)
		if err != nil {
			cancel()
			// DuckDB cannot be interrupted while it waits for room in the pipe.
			_, _ = io.Copy(io.Discard, pipe)
		}
		copied <- err
	}()
	defer cancel()
	_, err = duck.Exec(querying, fmt.Sprintf("COPY (%s) TO %s (FORMAT csv, HEADER false, USE_TMP_FILE false)", query, dialect.Literal(path)))
	writer.Close()
	return cmp.Or(<-copied, err)
}

// setDuckDB changes a setting until restore is called. Failing to restore one costs only speed.
func setDuckDB(ctx context.Context, duck engine.Querier, name, value string) (restore func(), err error) {
	_, err = duck.Exec(ctx, "SET "+name+" = "+value)
	return func() { _, _ = duck.Exec(context.WithoutCancel(ctx), "RESET "+name) }, err
}
