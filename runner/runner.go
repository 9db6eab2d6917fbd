// Package runner inspects, checks, previews and runs workflows for the editor, the commands and the API.
package runner

import (
	"context"
	"errors"

	"weft/model"
)

var errPending = errors.New("not built yet")

// Runner works on one database and folder. Its methods may be called at once from several goroutines,
// and each holds a connection only while it runs. Cancelling the context cancels the query.
type Runner struct{}

// New checks the options and opens nothing.
func New(Options) (*Runner, error) { return &Runner{}, nil }

// Close removes the runner's temporary files.
func (*Runner) Close() error { return nil }

// Engine returns the engine's short name, such as "duckdb".
func (*Runner) Engine() string { return "duckdb" }

// Tables lists the database's tables and views.
func (*Runner) Tables(context.Context) ([]string, error) { return nil, errPending }

// Routines lists the database's own procedures, functions and macros.
func (*Runner) Routines(context.Context) ([]string, error) { return nil, errPending }

// Inspect reads a table's columns. When a file cannot be read, RawLines and Sheets are still set.
func (*Runner) Inspect(context.Context, model.Workflow, InspectRequest) (Inspection, error) {
	return Inspection{}, errPending
}

// Check lists a workflow's problems, apart from those of its file's keys, which the document has.
func (*Runner) Check(context.Context, model.Workflow) (Report, error) { return Report{}, errPending }

// Preview returns rows of a step and writes nothing.
func (*Runner) Preview(context.Context, model.Workflow, PreviewRequest) (Result, error) {
	return Result{}, errPending
}

// Losses counts the values that a step would lose.
func (*Runner) Losses(_ context.Context, _ model.Workflow, step string) ([]model.Loss, error) {
	return nil, errPending
}

// Profile summarizes a column of the rows that the request names.
func (*Runner) Profile(_ context.Context, _ model.Workflow, _ PreviewRequest, column string) (Profile, error) {
	return Profile{}, errPending
}

// Matches counts matched, unmatched and multiplied rows for each later table of a join or lookup.
func (*Runner) Matches(_ context.Context, _ model.Workflow, step string) ([]Match, error) {
	return nil, errPending
}

// Try checks an expression in its place and evaluates it on the first rows.
func (*Runner) Try(context.Context, model.Workflow, TryRequest) (Trial, error) {
	return Trial{}, errPending
}

// Eval evaluates an expression once, or for each row of source. Limit 0 means all rows.
func (*Runner) Eval(_ context.Context, expression, source string, limit int) (Result, error) {
	return Result{}, errPending
}

// SQL returns the statements of one step, or of all when step is empty, formatted for people.
func (*Runner) SQL(_ context.Context, _ model.Workflow, step string) (string, error) {
	return "", errPending
}

// Targets lists what running one step, or all, would write.
func (*Runner) Targets(_ context.Context, _ model.Workflow, step string) ([]Target, error) {
	return nil, errPending
}

// Changes counts what an upsert or strategy step would change, and changes nothing.
func (*Runner) Changes(_ context.Context, _ model.Workflow, step string) (Changes, error) {
	return Changes{}, errPending
}

// Run runs steps. After an error the report still lists the steps that finished.
func (*Runner) Run(context.Context, model.Workflow, RunRequest) (RunReport, error) {
	return RunReport{}, errPending
}
