// Package api offers the runner to programs over HTTP, and to assistants over MCP.
package api

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"weft/model"
	"weft/runner"
)

// Options fixes what a Service may do. No request can change them.
type Options struct {
	// Dir is the only folder whose files are read and written.
	Dir string
	DB  string
	// Connections are the only ones that a request may name.
	Connections []runner.Connection
	// Variables override those of workflows and requests.
	Variables model.Pairs
	AllowRun  bool
	// AllowPrivilegedRole accepts a database role that can reach its server's files or programs.
	AllowPrivilegedRole bool
	// RunTimeout limits a run, and Timeout everything else.
	Timeout, RunTimeout time.Duration
	Version             string
}

// Service carries out the operations that both faces share.
type Service struct {
	options Options
	// saving is held from a save's comparison of ETags until its write, so that no other save comes between.
	saving sync.Mutex

	mutex sync.Mutex
	// runners are kept by folder, since each remembers the files that it has read.
	runners map[string]*runner.Runner
}

// New checks the options.
func New(options Options) (*Service, error) {
	dir, err := filepath.Abs(options.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || !isDir(dir) {
		return nil, fmt.Errorf("%s is not a folder. Name the folder that holds the workflows and their data", options.Dir)
	}
	options.Dir = dir
	s := &Service{options: options, runners: map[string]*runner.Runner{}}
	_, err = s.runnerFor(dir)
	return s, err
}

// CheckRole refuses a database role that the options do not allow.
func (s *Service) CheckRole(ctx context.Context) error {
	r, err := s.runnerFor(s.options.Dir)
	if err != nil {
		return err
	}
	return r.CheckRole(ctx)
}

// Dir returns the served folder, with its links followed.
func (s *Service) Dir() string { return s.options.Dir }

// Close removes temporary files.
func (s *Service) Close() (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, r := range s.runners {
		err = errors.Join(err, r.Close())
	}
	return err
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (s *Service) runnerFor(dir string) (*runner.Runner, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r := s.runners[dir]; r != nil {
		return r, nil
	}
	r, err := runner.New(runner.Options{
		DB: s.options.DB, Connections: s.options.Connections,
		Dir: dir, Variables: s.options.Variables, Confine: s.options.Dir, Unprivileged: !s.options.AllowPrivilegedRole,
	})
	if err == nil {
		s.runners[dir] = r
	}
	return r, err
}

// locate returns the file that a request's workflow path names, which need not exist yet.
func (s *Service) locate(path string) (string, error) {
	if !hasWorkflowName(path) {
		return "", refuse(http.StatusBadRequest, "path must name a .yaml, .yml or .json file in the served folder, not %q", path)
	}
	full := filepath.Join(s.options.Dir, path)
	if !filepath.IsLocal(path) || !s.holds(full) {
		return "", refuse(http.StatusForbidden, "%s is outside the served folder. Use a path within it", path)
	}
	return full, nil
}

// holds reports whether a path stays in the served folder once its links are followed.
func (s *Service) holds(path string) bool {
	for {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) && path != s.options.Dir {
			path = filepath.Dir(path)
			continue
		}
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return false
		}
		relative, err := filepath.Rel(s.options.Dir, target)
		return err == nil && filepath.IsLocal(relative)
	}
}

func hasWorkflowName(path string) bool {
	extension := model.Fold(filepath.Ext(path))
	return extension == ".yaml" || extension == ".yml" || extension == ".json"
}
