// Package memory keeps what the editor remembers between starts: unsaved edits, and the targets
// that each workflow has written.
package memory

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"weft/model"
)

// Folder is where the memory lives. Only its owner can read it, since drafts may hold data.
type Folder string

// Draft is a workflow with edits that were never saved.
type Draft struct {
	// Path is the workflow's file. One that has none yet is known by Dir and the Origin it was started on.
	Path, Dir, Origin string
	// Connection has the Origin.
	Connection string `json:",omitempty"`
	// Base is the Digest of the file that was edited.
	Base     string
	Workflow json.RawMessage
	Written  time.Time
}

// Digest identifies some bytes.
func Digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data))[:32] }

func (f Folder) draftPath(d Draft) string {
	key := d.Path
	if key == "" {
		key = d.Dir + "\x00" + model.OnConnection(d.Origin, d.Connection)
	}
	return filepath.Join(string(f), "unsaved", Digest([]byte(key))+".json")
}

// Keep stores a draft in place of any other of its workflow.
func (f Folder) Keep(d Draft) error { return write(f.draftPath(d), d) }

// Forget removes the draft of the workflow that d names.
func (f Folder) Forget(d Draft) error {
	if err := os.Remove(f.draftPath(d)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Recall returns the draft of the workflow that d names.
func (f Folder) Recall(d Draft) (Draft, bool) { return read[Draft](f.draftPath(d)) }

// Drafts lists the drafts of the workflows in or below a folder.
func (f Folder) Drafts(dir string) []Draft {
	var drafts []Draft
	unsaved := filepath.Join(string(f), "unsaved")
	entries, _ := os.ReadDir(unsaved)
	for _, entry := range entries {
		if d, ok := read[Draft](filepath.Join(unsaved, entry.Name())); ok {
			if within, err := filepath.Rel(dir, d.Dir); err == nil && filepath.IsLocal(within) {
				drafts = append(drafts, d)
			}
		}
	}
	return drafts
}

func (f Folder) targetsPath(workflow string) string {
	return filepath.Join(string(f), "written", Digest([]byte(workflow))+".json")
}

// Written lists the identities of the targets that the workflow at a path has written.
func (f Folder) Written(workflow string) []string {
	targets, _ := read[[]string](f.targetsPath(workflow))
	return targets
}

// AddWritten adds to that list.
func (f Folder) AddWritten(workflow string, targets []string) error {
	all := append(f.Written(workflow), targets...)
	slices.Sort(all)
	return write(f.targetsPath(workflow), slices.Compact(all))
}

func read[T any](path string) (value T, ok bool) {
	data, err := os.ReadFile(path)
	return value, err == nil && json.Unmarshal(data, &value) == nil
}

// write replaces a file whole, so that a crash leaves the old content.
func write(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	staged := filepath.Join(filepath.Dir(filepath.Dir(path)), filepath.Base(path)+".new")
	if err := os.WriteFile(staged, data, 0o600); err != nil {
		return err
	}
	return os.Rename(staged, path)
}
