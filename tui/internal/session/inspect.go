package session

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
)

// Populate says what Inspect fills in. Its values are joined with |.
type Populate int

// The parts of an inspection.
const (
	SourceList Populate = 1 << iota
	TargetRows
	// Afresh forgets the reading options and the chosen source types.
	Afresh
	// Amend makes the outcome part of the last edit, such as the one that picked the source.
	Amend

	Both = SourceList | TargetRows
)

const (
	inspectJob = "inspect"
	correctJob = "correct"
)

// finding is the inspection of one table.
type finding struct {
	table   int
	request runner.InspectRequest
	runner.Inspection
}

func (f finding) source() edit.Ref { return edit.SourceOf(f.request.Input) }

// Inspecting reports whether tables are being read, or their sampled types checked.
func (s *Session) Inspecting() bool { return s.Jobs.Running(inspectJob, correctJob) }

// Inspect reads some tables of the step on show, or all if none is named, and populates the step as one edit.
// A large file is sampled first, and its types are corrected in the background.
func (s *Session) Inspect(populate Populate, tables ...int) {
	var findings []finding
	step, index, revision := s.Step(), s.step, s.Revision()
	for table, in := range step.Inputs() {
		if readable(step, in) && (len(tables) == 0 || slices.Contains(tables, table)) {
			findings = append(findings, finding{
				table: table, request: runner.InspectRequest{Step: index, Input: chosenSettings(in, populate), Quick: true},
			})
		}
	}
	jobs.Start(s.Jobs, inspectJob, s.inspector(findings), func(findings []finding, err error) {
		for _, found := range findings {
			s.inspected[found.source()] = found.Inspection
		}
		moved := func(f finding) bool { return edit.SourceOf(edit.Table(s.Step(), f.table)) != f.source() }
		switch {
		case s.step != index || slices.ContainsFunc(findings, moved):
		case err != nil && populate&Amend != 0:
			s.Warn("%s", err)
		case err != nil:
			s.Fail("Cannot Inspect the Source", err)
		case populate&Amend != 0 && s.Revision() == revision:
			s.Amend(edit.WithStep(s.Workflow(), index, populated(s.Step(), findings, populate)))
			s.correct(findings)
		default:
			s.editInspected(populated(s.Step(), findings, populate))
			s.correct(findings)
		}
	})
}

// chosenSettings keeps of a table what an inspection must not work out again.
func chosenSettings(in model.Input, populate Populate) model.Input {
	if populate&Afresh != 0 {
		fresh := edit.SourceOf(in).Input()
		// No file shows that it has such a layout.
		if options := in.SourceOptions; options.CutsLines() || options.Copybook != "" {
			fresh.SourceOptions = model.SourceOptions{Format: options.Format, Copybook: options.Copybook}
		}
		return fresh
	}
	return keeping(in, func(c model.SourceColumn) bool { return c.TypeChosen })
}

// keeping returns a table with its options, some of its columns whole, and a person's answers about the others.
func keeping(in model.Input, whole func(model.SourceColumn) bool) model.Input {
	kept := model.Input{Source: in.Source, Connection: in.Connection, SourceOptions: in.SourceOptions}
	for _, column := range in.SourceColumns {
		if whole(column) {
			kept.SourceColumns = append(kept.SourceColumns, column)
		} else if column.HasAnswers() {
			kept.SourceColumns = append(kept.SourceColumns, column.Answers())
		}
	}
	return kept
}

func (s *Session) inspector(asked []finding) func(context.Context) ([]finding, error) {
	r, workflow := s.Runner, s.Workflow()
	return func(ctx context.Context) (findings []finding, err error) {
		findings = slices.Clone(asked)
		for i := range findings {
			if findings[i].Inspection, err = r.Inspect(ctx, workflow, findings[i].request); err != nil {
				return nil, err
			}
		}
		return findings, nil
	}
}

func populated(step model.Step, findings []finding, populate Populate) model.Step {
	for _, found := range findings {
		if populate&Afresh != 0 {
			forgotten := slices.Clone(edit.Table(step, found.table).SourceColumns)
			for i := range forgotten {
				forgotten[i].TypeChosen = false
			}
			step = edit.WithSourceColumns(step, found.table, forgotten)
		}
		columns := found.SourceColumns
		if populate&SourceList != 0 {
			step = edit.PopulateSource(step, found.table, columns, found.Options)
			columns = edit.Table(step, found.table).SourceColumns
		}
		if populate&TargetRows != 0 {
			offers := edit.Mappable(step, found.table, edit.Offers(step, found.table, columns, found.Keys))
			step = edit.PopulateTarget(step, edit.InputOf(step, found.table), offers)
		}
	}
	return step
}

func (s *Session) editInspected(step model.Step) {
	before := s.Step()
	if reflect.DeepEqual(step, before) {
		s.Refresh()
		s.Say("Inspected the source: nothing has changed.")
		return
	}
	clear(s.tables)
	s.Edit("inspect source", step)
	listed, added := 0, len(step.TargetColumns)-len(before.TargetColumns)
	for table, in := range step.Inputs() {
		listed += len(in.SourceColumns)
		added += len(in.TargetColumns) - len(edit.Table(before, table).TargetColumns)
	}
	s.Say("Inspected the source: %s listed, %s added.", screen.Count(listed, "column"), screen.Count(added, "target row"))
}

// correct reads the whole of the files that were only sampled, and mends their types throughout the history.
func (s *Session) correct(findings []finding) {
	sampled := slices.DeleteFunc(findings, func(f finding) bool { return !f.Partial })
	if len(sampled) == 0 {
		return
	}
	sampled = append(s.uncorrected, sampled...)
	for i := range sampled {
		sampled[i].request.Quick = false
	}
	s.uncorrected = sampled
	jobs.Start(s.Jobs, correctJob, s.inspector(sampled), func(exact []finding, err error) {
		s.uncorrected = nil
		if err != nil {
			s.Warn("%s", err)
		}
		for i, guess := range sampled {
			live := s.tables[guess.table]
			isShown := live != nil && edit.SourceOf(live.asked.input) == guess.source()
			switch {
			case err == nil && isShown && !live.Loading:
				exact[i].Notes = live.Notes
				live.Inspection = exact[i].Inspection
				s.announce(Inspected)
			case isShown:
				// An error may be a question, which the table then holds.
				s.LookAtAll(guess.table, func() {})
			}
			if err == nil {
				s.applyCorrection(guess, exact[i])
			}
		}
	})
}

func (s *Session) applyCorrection(guess, exact finding) {
	sampled := edit.Reading{Columns: guess.SourceColumns, Options: guess.Options}
	whole := edit.Reading{Columns: exact.SourceColumns, Options: exact.Options}
	if reflect.DeepEqual(sampled, whole) {
		return
	}
	source := guess.source()
	// Types that were inferred from the sample's are inferred again, also where undo leads.
	for i := range s.history.snapshots {
		if old := &s.history.snapshots[i]; old.basis == nil {
			old.basis = &old.workflow.Steps[old.step]
		}
	}
	s.history.rewrite(func(step model.Step) model.Step { return edit.Correct(step, source, sampled, whole) })
	s.changed(Edited)
	var changes []string
	for i, column := range whole.Columns {
		if i >= len(sampled.Columns) || sampled.Columns[i].DType != column.DType {
			changes = append(changes, fmt.Sprintf("%s is %s", column.Source, column.DType))
		}
	}
	if len(changes) > 0 {
		s.Say("Read all of %s: %s.", source, strings.Join(changes, ", "))
	}
}

// WhenInspected calls then once no inspection is about to populate the step, which may be at once.
func (s *Session) WhenInspected(then func()) { s.Jobs.After([]string{inspectJob}, then) }
