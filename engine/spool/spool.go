// Package spool keeps rows in a temporary file while they stream from one database to another.
// The sender never waits for the takers, and each of those finds the same rows.
package spool

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

// Spool is rows in the CSV that an engine.Server takes. It is safe for concurrent use.
type Spool struct {
	file    *os.File
	columns int
	start   func()
	cancel  context.CancelFunc

	// mutex guards all below. grown is closed, and replaced, whenever one of the others changes.
	mutex sync.Mutex
	grown chan struct{}
	size  int64
	ended bool
	err   error
}

// pieceBytes is how much is written or read at a time.
const pieceBytes = 256 << 10

// New returns a spool in a folder. send runs once, in the background, when the rows are first wanted.
func New(ctx context.Context, dir string, columns int, send func(ctx context.Context, csv io.Writer) error) (*Spool, error) {
	file, err := os.CreateTemp(dir, "rows-")
	if err != nil {
		return nil, err
	}
	// Without a name, it goes with the process however that ends.
	if err := os.Remove(file.Name()); err != nil {
		file.Close()
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	s := &Spool{file: file, columns: columns, cancel: cancel, grown: make(chan struct{})}
	s.start = sync.OnceFunc(func() { go s.fill(ctx, send) })
	return s, nil
}

func (s *Spool) fill(ctx context.Context, send func(context.Context, io.Writer) error) {
	err := ctx.Err()
	if err == nil {
		file := &filler{Spool: s}
		out := bufio.NewWriterSize(file, pieceBytes)
		err = cmp.Or(send(ctx, out), out.Flush())
		err = cmp.Or(file.failure, err)
	}
	if errors.Is(err, io.EOF) {
		// Not wrapped, or the takers would see the end of the rows in it.
		err = errors.New("the rows broke off: " + err.Error())
	}
	s.change(func() {
		s.ended = true
		s.err = err
	})
}

func (s *Spool) change(apply func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	apply()
	close(s.grown)
	s.grown = make(chan struct{})
}

// filler keeps its failure, which a driver would report as its own.
type filler struct {
	*Spool
	failure error
}

func (f *filler) Write(data []byte) (int, error) {
	written, err := f.file.Write(data)
	if err != nil {
		f.failure = fmt.Errorf("the rows cannot be kept in the temporary folder. Free some space, or set TMPDIR: %w", err)
	}
	f.change(func() { f.size += int64(written) })
	return written, f.failure
}

// await waits until the file is longer than size. At the end of the rows it returns the sender's error, or io.EOF.
func (s *Spool) await(ctx context.Context, size int64) (int64, error) {
	s.start()
	for {
		s.mutex.Lock()
		now, ended, err, grown := s.size, s.ended, s.err, s.grown
		s.mutex.Unlock()
		switch {
		case err != nil:
			return size, err
		case now > size:
			return now, nil
		case ended:
			return size, io.EOF
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return size, ctx.Err()
		}
	}
}

// Wait returns the sender's error once it has ended.
func (s *Spool) Wait(ctx context.Context) (err error) {
	for size := int64(0); err == nil; {
		size, err = s.await(ctx, size)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Stop asks the sender to end.
func (s *Spool) Stop() { s.cancel() }

// Close stops the sender, waits for that, and frees the file.
func (s *Spool) Close() {
	s.cancel()
	_ = s.Wait(context.Background())
	s.file.Close()
}

// follower reads the file as it grows.
type follower struct {
	ctx    context.Context
	spool  *Spool
	offset int64
}

func (f *follower) Read(into []byte) (int, error) {
	size, err := f.spool.await(f.ctx, f.offset)
	if err = cmp.Or(f.ctx.Err(), err); err != nil {
		return 0, err
	}
	read, err := f.spool.file.ReadAt(into[:min(int64(len(into)), size-f.offset)], f.offset)
	f.offset += int64(read)
	return read, err
}
