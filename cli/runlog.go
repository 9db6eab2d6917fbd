package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"weft/engine/datafile"
	"weft/model"
	"weft/runner/history"
)

// logLine is one run. It leaves out the database's address and the variables, which may hold a password.
type logLine struct {
	Started  time.Time       `json:"started"`
	Seconds  float64         `json:"seconds"`
	Workflow string          `json:"workflow"`
	Outcome  history.Outcome `json:"outcome"`
	runOutcome
}

// openRunLog is called before the run, so that one which could not be logged does not start.
func openRunLog(path, workflow string) (*os.File, error) {
	if path == "" || path == model.Pipe {
		return nil, usageError{errors.New("--log needs a file's name, such as runs.jsonl")}
	}
	if isNoLog(path, workflow) {
		return nil, usageError{fmt.Errorf("--log would add lines to %s, which is no log. Name a file such as runs.jsonl", path)}
	}
	// Lost values and errors quote the data, so a new log is its owner's alone.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
		return nil, fmt.Errorf("the log %s cannot be written (%w), so nothing was run", path, failure.Err)
	}
	return file, err
}

// isNoLog recognizes a workflow or a file of data, which a line would damage.
func isNoLog(path, workflow string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	holdsData := datafile.IsFile(path) && !slices.Contains([]string{".jsonl", ".ndjson", ".json", ".txt"}, extension)
	log, _ := os.Stat(path)
	own, _ := os.Stat(workflow)
	return holdsData || slices.Contains([]string{".yaml", ".yml", ".duckdb", ".db", ".sqlite"}, extension) || os.SameFile(log, own)
}

// appendTo makes one write, which the system does not mix with those of other runs.
func (line logLine) appendTo(log *os.File) error {
	encoder := json.NewEncoder(log)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(line); err != nil {
		return fmt.Errorf("the run is over (%s), but could not be logged: %w", line.Outcome, err)
	}
	return nil
}
