package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// csvStream is a DuckDB query's rows, read from a named pipe while DuckDB still writes them.
type csvStream struct {
	pipe   *os.File
	cancel context.CancelFunc
	// err may be read once done is closed.
	done chan struct{}
	err  error
}

func streamCSV(ctx context.Context, duck engine.Querier, dir, query string) (*csvStream, error) {
	path := filepath.Join(dir, engine.FreshName())
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, err
	}
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	// With a writer of our own, the pipe ends when the statement does, even one that never opens it.
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, errors.Join(err, pipe.Close())
	}
	s := &csvStream{pipe: pipe, done: make(chan struct{})}
	ctx, s.cancel = context.WithCancel(ctx)
	go func() {
		_, s.err = duck.Exec(ctx, fmt.Sprintf("COPY (%s) TO %s (FORMAT csv, HEADER false, USE_TMP_FILE false)", query, dialect.Literal(path)))
		close(s.done)
		writer.Close()
		os.Remove(path)
	}()
	return s, nil
}

// Read ends with the query's error, so that a part of the rows is never taken for all.
func (s *csvStream) Read(data []byte) (int, error) {
	n, err := s.pipe.Read(data)
	if errors.Is(err, io.EOF) {
		<-s.done
		err = cmp.Or(s.err, err)
	}
	return n, err
}

// close stops the query, and returns its error if it had failed by itself.
func (s *csvStream) close() error {
	s.cancel()
	// DuckDB cannot be interrupted while it waits for room in the pipe.
	_, _ = io.Copy(io.Discard, s.pipe)
	s.pipe.Close()
	if <-s.done; errors.Is(s.err, context.Canceled) {
		return nil
	}
	return s.err
}
