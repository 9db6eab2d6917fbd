// Package history remembers when each step of a workflow last ran, for the commands and the editor alike.
package history

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
)

// Outcome says how a run, or one step of it, ended.
type Outcome string

// The outcomes.
const (
	Done      Outcome = "done"
	Failed    Outcome = "failed"
	Cancelled Outcome = "cancelled"
)

// OutcomeOf returns that of a run which returned an error, or none.
func OutcomeOf(ctx context.Context, err error) Outcome {
	switch {
	case err == nil:
		return Done
	case ctx.Err() != nil || errors.Is(err, context.Canceled):
		return Cancelled
	}
	return Failed
}

// Run is the last run of a step.
type Run struct {
	Started time.Time `json:"started"`
	Outcome Outcome   `json:"outcome"`
	// Rows is nil where they were not counted: for a view, or a step that ran only inside the SQL of a later one.
	Rows *int64 `json:"rows,omitempty"`
}

// Runs holds those of a workflow's steps.
type Runs map[string]Run

// keyOf knows a step without a name by what it reads and writes, since its position may change.
func keyOf(step model.Step) string {
	if step.Name != "" {
		return digest(step.Name)
	}
	return digest(fmt.Sprintf("%q %q %q", edit.Reads(step), edit.Writes(step), step.TargetOptions.Sheet))
}

func digest(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// Of returns a step's last run, if it has had one.
func (r Runs) Of(step model.Step) (Run, bool) {
	run, known := r[keyOf(step)]
	return run, known
}

// Merge takes in those of other runs that are later.
func (r Runs) Merge(other Runs) {
	for key, run := range other {
		if run.Started.After(r[key].Started) {
			r[key] = run
		}
	}
}

// Reported returns the runs of the steps that a run's report speaks of.
func Reported(workflow model.Workflow, report runner.RunReport, started time.Time, outcome Outcome) Runs {
	runs := Runs{}
	// read marks the steps that a later one computed for itself.
	read := make([]bool, len(workflow.Steps))
	for i, step := range slices.Backward(workflow.Steps) {
		name := workflow.StepName(i)
		at := slices.IndexFunc(report.Steps, func(done runner.StepReport) bool { return done.Name == name })
		run := Run{Started: started, Outcome: Done}
		wrote := false
		switch {
		case at >= 0:
			done := report.Steps[at]
			wrote = len(done.Written) > 0
			if !wrote || !done.Written[0].View {
				run.Rows = &done.Rows
			}
		case report.Failed != nil && report.Failed.Step == name:
			runs[keyOf(step)] = Run{Started: started, Outcome: outcome}
			continue
		case !read[i]:
			continue
		}
		for _, source := range edit.Reads(step) {
			if producer, isStep := edit.Producer(workflow, i, source); isStep {
				read[producer] = true
			}
		}
		// A step that was only read has left its targets as old as they were.
		if wrote || len(step.Targets()) == 0 {
			runs[keyOf(step)] = run
		}
	}
	return runs
}

// Folder is weft's state folder.
type Folder string

// UserFolder returns that of the user.
func UserFolder() Folder {
	home, err := os.UserHomeDir()
	if err != nil {
		home = os.TempDir()
	}
	return Folder(filepath.Join(cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(home, ".local/state")), "weft"))
}

// of returns the folder of a workflow file, whatever path leads to that. Each step has a file there, so runs need no lock.
func (f Folder) of(workflow string) string {
	absolute, _ := filepath.Abs(workflow)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return filepath.Join(string(f), "runs", digest(cmp.Or(resolved, absolute)))
}

// Load returns the runs of a workflow file. What cannot be read is left out.
func (f Folder) Load(workflow string) Runs {
	runs := Runs{}
	folder := f.of(workflow)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		var run Run
		if data, err := os.ReadFile(filepath.Join(folder, entry.Name())); err == nil && json.Unmarshal(data, &run) == nil {
			runs[entry.Name()] = run
		}
	}
	return runs
}

// Keep stores the runs of a workflow file, but for those of steps that have run since.
func (f Folder) Keep(workflow string, runs Runs) error {
	kept := f.Load(workflow)
	folder := f.of(workflow)
	for key, run := range runs {
		if !run.Started.After(kept[key].Started) {
			continue
		}
		data, err := json.Marshal(run)
		if err == nil {
			err = os.MkdirAll(folder, 0o700)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, key), data, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
