package duckdb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// The shares of a file that a reader and a writer hold.
const (
	reading = 1
	writing = 1 << 20
)

// lockPatience outlasts another program's preview, but not its run.
const lockPatience = 2 * time.Second

// gates has a semaphore for each file, because DuckDB's own lock keeps out only other processes.
var gates sync.Map

// attachment is the state of the file of tables.
type attachment struct {
	path string
	gate *semaphore.Weighted
	held int64
	// unused is true from making the file until something is committed to it.
	unused bool
}

func (a *attachment) exists() bool {
	_, err := os.Stat(a.path)
	return err == nil
}

func (a *attachment) acquire(ctx context.Context, share int64) error {
	gate, _ := gates.LoadOrStore(a.path, semaphore.NewWeighted(writing))
	a.gate = gate.(*semaphore.Weighted)
	if err := a.gate.Acquire(ctx, share); err != nil {
		return err
	}
	a.held = share
	return nil
}

func (a *attachment) release() {
	if a.unused {
		os.Remove(a.path)
		a.unused = false
	}
	if a.held > 0 {
		a.gate.Release(a.held)
		a.held = 0
	}
}

// attach makes the file's tables visible. A reader of a file that is not there sees no tables.
func (s *Session) attach(ctx context.Context, share int64) error {
	if s.file.path == "" || s.file.held >= share || share == reading && !s.file.exists() {
		return nil
	}
	if info, err := os.Stat(s.file.path); share == writing && err == nil && info.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("the database %s is read-only, so it is left as it is. Make it writable, or name another with --db", s.file.path)
	}
	if err := s.detach(ctx); err != nil {
		return err
	}
	if err := s.file.acquire(ctx, share); err != nil {
		return err
	}
	mode := "READ_ONLY"
	missing := !s.file.exists()
	if share == writing {
		mode = "READ_WRITE"
		// A folder that cannot be made shows as an error from ATTACH.
		_ = os.MkdirAll(filepath.Dir(s.file.path), 0o777)
	}
	statement := fmt.Sprintf("ATTACH %s AS weft_file (TYPE duckdb, %s)", dialect.Literal(s.file.path), mode)
	if err := s.execWhenUnlocked(ctx, statement); err != nil {
		s.file.release()
		return err
	}
	s.file.unused = missing
	_, err := s.Exec(ctx, "USE weft_file")
	return err
}

func (s *Session) detach(ctx context.Context) error {
	if s.file.held == 0 {
		return nil
	}
	if err := engine.ExecAll(ctx, s, "USE memory", "DETACH weft_file"); err != nil {
		return err
	}
	s.file.release()
	return nil
}

func (s *Session) execWhenUnlocked(ctx context.Context, statement string) error {
	for start := time.Now(); ; time.Sleep(lockPatience / 20) {
		_, err := s.Exec(ctx, statement)
		switch {
		case err == nil || errors.Is(err, ctx.Err()):
			return err
		case !strings.Contains(err.Error(), "Could not set lock"):
			return fmt.Errorf("cannot open the database %s: %w", s.file.path, err)
		case time.Since(start) > lockPatience:
			return fmt.Errorf("the database %s is %w. Close that program, or wait for its run to end, and try again", s.file.path, engine.ErrLocked)
		}
	}
}
