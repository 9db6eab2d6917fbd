// Package store gives the compiler and a run their view of the files and the database.
package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"weft/engine"
	"weft/engine/connect"
	"weft/engine/datafile"
	"weft/engine/duckdb"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Options fixes where a Store works.
type Options struct {
	DB, Dir     string
	Connections []connect.Connection
	// Confine, if set, is the only folder whose files may be touched.
	Confine string
	// Unprivileged refuses a database role that can reach its server's files or programs.
	Unprivileged bool
	// Warm keeps large files in a faster form, in the background, once they are read.
	Warm bool
	// WatchesLocks sets the field of that name in every Access.
	WatchesLocks bool
	Pipes        Pipes
}

// Store is a folder and some databases. It is safe for concurrent use.
type Store struct {
	// engine computes, and home has the tables that name no connection. They differ where that cannot compute.
	engine, home *database
	connections  atomic.Pointer[[]*database]

	dir, confine string
	tempDir      string
	removeTemp   func()
	library      *datafile.Library
	warmer       *warmer
	unprivileged bool
	watchesLocks bool
	waits        lockWaits
	pipes        Pipes
}

// New checks the options, and opens no database.
func New(options Options) (*Store, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	s := &Store{dir: dir, unprivileged: options.Unprivileged, watchesLocks: options.WatchesLocks, pipes: options.Pipes}
	s.waits.holders = map[*Access]string{}
	s.SetConnections(options.Connections)
	if err := s.chooseEngine(options.DB); err != nil {
		return nil, err
	}
	if options.Confine != "" {
		if s.confine, err = filepath.Abs(options.Confine); err != nil {
			return nil, err
		}
	}
	if options.DB == "" {
		if err := s.allow(s.engine.Address); err != nil {
			return nil, err
		}
	}
	if s.tempDir, s.removeTemp, err = datafile.NewTempDir(); err != nil {
		return nil, err
	}
	s.library = datafile.NewLibrary(s.tempDir)
	if options.Warm {
		s.warmer = &warmer{store: s, jobs: map[string]*warming{}}
	}
	return s, nil
}

// Close stops the background work and removes the temporary files.
func (s *Store) Close() {
	if s.warmer != nil {
		s.warmer.stop()
	}
	s.removeTemp()
}

// Dialect returns the engine's.
func (s *Store) Dialect() *dialect.Dialect { return s.engine.Dialect }

func (s *Store) connect(ctx context.Context, d *database) (engine.Session, error) {
	address, err := d.withPassword(ctx)
	if err != nil {
		return nil, err
	}
	db, err := address.Open(ctx, s.duckOptions())
	if err != nil {
		return nil, d.explain(err)
	}
	if checker, checks := db.(engine.RoleChecker); checks && s.unprivileged {
		if err := checker.RefusePowerfulRole(ctx); err != nil {
			db.Close()
			return nil, d.explain(err)
		}
	}
	d.learnt.Store(db.Dialect())
	return db, nil
}

func (s *Store) duckOptions() duckdb.Options {
	options := duckdb.Options{Dir: s.dir, TempDir: s.tempDir, MemoryLimit: os.Getenv("WEFT_MEMORY_LIMIT")}
	if s.confine != "" {
		options.Confine = []string{s.confine, resolved(s.confine), s.tempDir}
	}
	return options
}

// path returns where a file name leads. For -, that is as a target.
func (s *Store) path(name string) string {
	if name == model.Pipe {
		return filepath.Join(s.tempDir, outputName)
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(s.dir, name)
}

// resolved follows the symbolic links of as much of a path as exists.
func resolved(path string) string {
	if whole, err := filepath.EvalSymlinks(path); err == nil || filepath.Dir(path) == path {
		return whole
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}

type outsideError struct{ name string }

func (e *outsideError) Error() string {
	return fmt.Sprintf("%s is outside the folder that weft was given, so it is neither read nor written", e.name)
}

// allow refuses a path that leads out of the confining folder.
func (s *Store) allow(path string) error {
	if s.confine == "" || path == s.path(model.Pipe) {
		return nil
	}
	target := resolved(path)
	inner, err := filepath.Rel(resolved(s.confine), target)
	// A link that leads nowhere yet could lead anywhere.
	if err == nil && filepath.IsLocal(inner) && !isLink(target) {
		return nil
	}
	return &outsideError{name: s.shown(path)}
}

// shown names a path as a workflow would.
func (s *Store) shown(path string) string {
	if name, err := filepath.Rel(s.dir, path); err == nil {
		return name
	}
	return path
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
