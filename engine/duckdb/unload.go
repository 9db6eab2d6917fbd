package duckdb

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

// Unload writes a query's rows as an engine.Server does, through a named pipe.
func (s *Session) Unload(ctx context.Context, query string, csv io.Writer) (int64, error) {
	path := filepath.Join(s.tempDir, engine.FreshName())
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return 0, err
	}
	defer os.Remove(path)
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return 0, err
	}
	defer pipe.Close()
	// With a writer of our own, the pipe ends when the statement does, even one that never opens it.
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	querying, cancel := context.WithCancel(ctx)
	copied := make(chan error)
	go func() {
		_, err := io.Copy(csv, pipe)
		if err != nil {
			cancel()
			// DuckDB cannot be interrupted while it waits for room in the pipe.
			_, _ = io.Copy(io.Discard, pipe)
		}
		copied <- err
	}()
	defer cancel()
	rows, err := s.Exec(querying, fmt.Sprintf("COPY (%s) TO %s (FORMAT csv, HEADER false, USE_TMP_FILE false)", query, dialect.Literal(path)))
	writer.Close()
	return rows, cmp.Or(<-copied, err)
}
