package session

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/jobs"
)

// Table is what one of the step's tables holds now, from a quick look that the step's saved types do not sway.
type Table struct {
	runner.Inspection
	// Err says why the table cannot be read. Loading is true until there is an answer.
	Err     error
	Loading bool
}

type liveTable struct {
	Table
	asked tableQuestion
}

// tableQuestion is all of a workflow that decides what a table of the step on show holds.
type tableQuestion struct {
	input model.Input
	// own has the settings of a kind that makes its own rows, such as a query.
	own       model.Step
	tables    model.Pairs
	variables model.Pairs
	forEach   model.Lists
}

// Table returns the facts about a table of the step on show.
func (s *Session) Table(table int) Table {
	if live := s.tables[table]; live != nil {
		return live.Table
	}
	return Table{}
}

func tableJob(table int) string { return fmt.Sprint("table ", table) }

func (s *Session) lookAtTables() {
	workflow := s.Workflow()
	step := s.Step()
	r := s.Runner
	for table, in := range step.Inputs() {
		request := runner.InspectRequest{Step: s.step, Input: keeping(in, func(model.SourceColumn) bool { return false }), Quick: true}
		asked := tableQuestion{input: request.Input, tables: step.Tables, variables: workflow.Variables, forEach: step.ForEach}
		if step.Spec().NeedsNoSource() {
			asked.own = step.KindSettings()
		}
		if old := s.tables[table]; old != nil && reflect.DeepEqual(old.asked, asked) {
			continue
		}
		live := &liveTable{asked: asked, Table: Table{Loading: readable(step, in)}}
		s.tables[table] = live
		if !live.Loading {
			continue
		}
		jobs.Start(s.Jobs, tableJob(table), func(ctx context.Context) (runner.Inspection, error) {
			return r.Inspect(ctx, workflow, request)
		}, func(found runner.Inspection, err error) {
			if first := s.inspected[edit.SourceOf(in)]; reflect.DeepEqual(first.Options, in.SourceOptions) {
				found.Notes = slices.Concat(first.Notes, found.Notes)
			}
			live.Table = Table{Inspection: found, Err: err}
			s.recallSourceTypes(in, found)
			s.announce(Inspected)
		})
	}
}

// LookAtAll replaces the quick look at a large table by one at all of it, whose end may raise a question, and then calls back.
func (s *Session) LookAtAll(table int, then func()) {
	live, r, workflow := s.tables[table], s.Runner, s.Workflow()
	if live == nil || !live.Partial && !live.Loading {
		then()
		return
	}
	request := runner.InspectRequest{Step: s.step, Input: live.asked.input}
	jobs.Start(s.Jobs, tableJob(table), func(ctx context.Context) (runner.Inspection, error) {
		return r.Inspect(ctx, workflow, request)
	}, func(found runner.Inspection, err error) {
		if err == nil || live.Loading {
			live.Inspection = found
		}
		live.Err = err
		live.Loading = false
		s.announce(Inspected)
		then()
	})
}

func readable(step model.Step, in model.Input) bool {
	spec := step.Spec()
	return in.Source != "" || spec.NeedsNoSource() && step.Has(spec.Key)
}

// recallSourceTypes works out which types were chosen, for a file whose list is still the one that was loaded.
func (s *Session) recallSourceTypes(in model.Input, found runner.Inspection) {
	loaded := func(step model.Step) bool {
		return slices.ContainsFunc(step.Inputs(), func(old model.Input) bool {
			return edit.SourceOf(old) == edit.SourceOf(in) && reflect.DeepEqual(old.SourceOptions, in.SourceOptions) &&
				reflect.DeepEqual(old.SourceColumns, in.SourceColumns)
		})
	}
	if found.IsFile && len(in.SourceColumns) > 0 && slices.ContainsFunc(s.Document.Workflow.Steps, loaded) {
		s.history.rewrite(func(step model.Step) model.Step {
			if !loaded(step) {
				return step
			}
			return edit.RecallSourceTypes(step, edit.SourceOf(in), found.SourceColumns)
		})
	}
}
