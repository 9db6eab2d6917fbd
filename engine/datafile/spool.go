package datafile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// ErrEmptyInput means that standard input ended before its first byte.
var ErrEmptyInput = errors.New("standard input is empty: there is no header and no row to read. Check the command before the pipe")

// Spool keeps standard input in a temporary file, since a source is read more than once. It is safe for concurrent use.
type Spool struct {
	in    io.Reader
	start sync.Once
	// remove is set once there is a folder. path and err may be read after done is closed.
	remove func()
	done   chan struct{}
	path   string
	err    error
}

// NewSpool reads nothing until a step asks for the rows.
func NewSpool(in io.Reader) *Spool {
	return &Spool{in: in, remove: func() {}, done: make(chan struct{})}
}

// Path waits for the end of the input. The copying outlives a caller that gives up.
func (s *Spool) Path(ctx context.Context) (string, error) {
	s.start.Do(s.begin)
	select {
	case <-s.done:
		return s.path, s.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (s *Spool) begin() {
	dir, remove, err := NewTempDir()
	if err != nil {
		s.err = err
		close(s.done)
		return
	}
	s.remove = remove
	s.path = filepath.Join(dir, "input")
	go func() {
		defer close(s.done)
		size, err := copyInto(s.path, s.in)
		if err != nil {
			s.err = fmt.Errorf("cannot copy standard input to a temporary file: %s", err.Error())
		} else if size == 0 {
			s.err = ErrEmptyInput
		}
	}()
}

func copyInto(path string, in io.Reader) (int64, error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(file, in)
	return size, errors.Join(err, file.Close())
}

// Close removes the file.
func (s *Spool) Close() {
	s.start.Do(func() {
		s.err = os.ErrClosed
		close(s.done)
	})
	s.remove()
}
