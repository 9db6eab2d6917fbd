package mapper

import (
	"context"
	"reflect"

	"weft/model"
	"weft/model/edit"
	"weft/model/match"
	"weft/tui/internal/action"
	"weft/tui/internal/jobs"
)

const matchAction = "match-columns"

func (m *Mapper) needsDestination() string {
	if m.input() > 0 {
		return action.Unless(len(m.s.Step().Sources) > 1, "the union has one table")
	}
	if m.s.Step().Target == "" {
		return "the step has no target. Choose one on tab " + m.s.Key("tab-4")
	}
	return m.s.NeedsSource()
}

// supplies lists what the rows of an input can read, with sampled values.
func (m *Mapper) supplies(input int) []edit.Supply {
	step := m.s.Step()
	offers := m.mappable(input)
	var sampled []match.Column
	for table := range step.Inputs() {
		if live := m.s.Table(table); input == 0 || table == input-1 {
			sampled = append(sampled, match.Sampled(live.Columns, live.Samples)...)
		}
	}
	return edit.Supplies(offers, sampled)
}

// destination is the step's target, or for a table of a union the columns of the others.
func (m *Mapper) destination() (to edit.Destination) {
	step := m.s.Step()
	if m.input() == 0 {
		return m.s.TargetShape().Destination(step)
	}
	var names model.Names
	for input := 1; input <= len(step.Sources); input++ {
		if input == m.input() {
			continue
		}
		for _, column := range edit.Outputs(m.withExplicitRows(step, input), input, m.supplies(input)) {
			if !names.Taken(column.Name) {
				names.Add(column.Name)
				to.Columns = append(to.Columns, column)
			}
		}
	}
	return to
}

func (m *Mapper) destinationName() string {
	if m.input() > 0 {
		return "the other tables"
	}
	return m.s.Target().String()
}

// matched is the outcome of matching.
type matched struct {
	step    model.Step
	columns []edit.ColumnMatch
	dropped []string
}

// matchColumns matches as one edit, and shows why.
func (m *Mapper) matchColumns() {
	m.match(func(workflow model.Workflow) { m.s.EditWorkflow("match the columns", workflow, m.s.Index()) })
}

// StartMatched matches a new step to its target as part of opening it.
func (m *Mapper) StartMatched() {
	m.match(func(workflow model.Workflow) {
		if m.s.CanUndo() {
			m.s.EditWorkflow("match the columns", workflow, m.s.Index())
		} else {
			m.s.Amend(workflow)
		}
	})
}

// match waits for the tables, matches in the background, and gives keep the workflow if that changes it.
func (m *Mapper) match(keep func(model.Workflow)) {
	index, input := m.s.Index(), m.input()
	moved := func() bool { return m.s.Index() != index || m.input() != input || m.needsDestination() != "" }
	m.s.WhenLookedAt(func() {
		if moved() {
			return
		}
		if m.s.Dialogs.Top() != nil {
			m.postponed = keep
			return
		}
		step, supplies, to := m.s.Step(), m.supplies(input), m.destination()
		if len(to.Columns) == 0 || len(supplies) == 0 {
			m.sayNothingToMatch(len(supplies) > 0)
			return
		}
		jobs.Start(m.s.Jobs, matchAction, func(context.Context) (found matched, _ error) {
			matcher := edit.NewMatcher(step, input, supplies, to)
			found.columns = matcher.Find()
			found.step, found.dropped = matcher.Apply(found.columns)
			return found, nil
		}, func(found matched, _ error) {
			switch {
			case moved():
			case !reflect.DeepEqual(step, m.s.Step()) || m.s.Dialogs.Top() != nil:
				m.match(keep)
			default:
				if !reflect.DeepEqual(step, found.step) {
					keep(m.withMatches(found.step, found.columns))
				}
				m.showMatched(found)
			}
		})
	})
}

// Sync goes on with a matching that waited for a dialog, whose rows it must not move.
func (m *Mapper) Sync() {
	if keep := m.postponed; keep != nil && m.s.Dialogs.Top() == nil {
		m.postponed = nil
		m.match(keep)
	}
}

func (m *Mapper) sayNothingToMatch(hasSource bool) {
	switch err := m.s.TargetError(); {
	case !hasSource:
		m.s.Warn("The source has no columns to match yet.")
	case m.input() > 0:
		m.s.Warn("The other tables have no columns to match yet.")
	case err != nil:
		m.s.Warn("Cannot read the columns of %s: %s", m.s.Target(), err)
	default:
		m.s.Warn("There is no table or header %s to match the columns to. A run would create it.", m.s.Target())
	}
}

// withMatches returns the workflow with a matched step, whose renamed rows the later steps follow. It remembers the reasons.
func (m *Mapper) withMatches(step model.Step, columns []edit.ColumnMatch) model.Workflow {
	workflow := edit.WithStep(m.s.Workflow(), m.s.Index(), step)
	for _, column := range columns {
		filler := column.Filler
		if filler == nil || filler.Row == column.Target {
			continue
		}
		m.reasons[nameKey{m.input(), column.Target}] = *filler
		if filler.Row != "" && m.input() == 0 {
			workflow, _ = edit.RenameInReaders(workflow, m.s.Index(), filler.Row, column.Target)
		}
	}
	return workflow
}

// reasonFor says why a row was matched to the source that it reads, or returns "".
func (m *Mapper) reasonFor(row model.TargetColumn) string {
	if filler := m.reasons[nameKey{m.input(), row.Target}]; filler.Source == row.Source {
		return filler.Reason
	}
	return ""
}

func (m *Mapper) showMatched(found matched) {
	m.s.Reveal(model.Place{Step: m.s.Index() + 1, Input: m.input(), Key: model.KeyTargetColumns})
	m.goOnFrom("")
	m.s.Dialogs.Open(newReview(m, found))
}
