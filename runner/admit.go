package runner

import (
	"fmt"
	"slices"

	"weft/engine"
	"weft/model"
	"weft/runner/internal/store"
	"weft/sqlgen/fit"
	"weft/sqlgen/plan"
)

// delivery is all that a step sends to one target by appending or overwriting.
type delivery struct {
	plan.Output
	identity string
	// parts are the engine's rows until they are admitted, and then those of the target's database.
	parts []plan.Rows
	// passes has the pass of each part.
	passes []*plan.BoundStep
}

// admission sorts a step's rows into what its targets get and what is rejected.
type admission struct {
	*gate
	step *plan.Step
	// hold, if set, stores rows that would otherwise be computed for each test.
	hold func(plan.Rows) (plan.Rows, error)
	// apply is given each upsert or strategy, in turn.
	apply func(plan.Output, sortedChanges) error

	// refused has, for each pass, its rows that a target rejects. Those of several passes together go with the first.
	refused map[*plan.BoundStep][]plan.Rows
}

// deliveries tests all the step's writes, and returns those that append or overwrite, the rejects last.
func (a *admission) deliveries() (loads []*delivery, err error) {
	a.refused = map[*plan.BoundStep][]plan.Rows{}
	for _, pass := range a.step.Passes {
		for _, output := range pass.Outputs {
			if output.Merges() {
				err = a.merge(pass, output)
			} else if !output.Rejects {
				loads, err = a.gather(loads, output, pass, pass.Rows(output.Route))
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if err := a.admitAll(loads); err != nil {
		return nil, err
	}
	all := loads
	for _, pass := range a.step.Passes {
		if output, rejects := pass.RejectOutput(); rejects {
			if all, err = a.gather(all, output, pass, a.rejectsOf(pass)); err != nil {
				return nil, err
			}
		}
	}
	return all, a.admitAll(all[len(loads):])
}

func (a *admission) rejectsOf(pass *plan.BoundStep) plan.Rows {
	return plan.Stack("rejects", append([]plan.Rows{pass.Rejected()}, a.refused[pass]...))
}

func (a *admission) merge(pass *plan.BoundStep, output plan.Output) error {
	sorted, err := a.sortChanges(pass, output)
	if err != nil {
		return err
	}
	if sorted.changes.Rejected > 0 {
		rejected, err := a.takeBack(sorted.Rejects(sorted.scratch), output.Target, pass.Columns())
		if err != nil {
			return err
		}
		a.refused[pass] = append(a.refused[pass], rejected)
		if err := a.testTotals(pass, a.refused[pass]); err != nil {
			return err
		}
	}
	return a.apply(output, sorted)
}

// gather adds rows to their target's delivery.
func (a *admission) gather(deliveries []*delivery, output plan.Output, pass *plan.BoundStep, rows plan.Rows) ([]*delivery, error) {
	identity, err := a.access.TargetIdentity(output.Target)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(deliveries, func(d *delivery) bool { return d.identity == identity })
	switch {
	case i < 0:
		i = len(deliveries)
		deliveries = append(deliveries, &delivery{Output: output, identity: identity})
	case output.Mode == model.Overwrite && (!output.Rejects || !deliveries[i].Rejects):
		return nil, fmt.Errorf("%s and %s are the same target, which the step would overwrite twice. Give each its own",
			deliveries[i].Target, output.Target)
	}
	deliveries[i].parts = append(deliveries[i].parts, rows)
	deliveries[i].passes = append(deliveries[i].passes, pass)
	return deliveries, nil
}

func (a *admission) admitAll(deliveries []*delivery) error {
	for _, d := range deliveries {
		if d.Target.Kind != plan.InDatabase || d.View {
			continue
		}
		var kept []plan.Rows
		// Parts are tested together, so that a key that two of them have is found, unless their rejects go apart.
		for start, end := 0, 1; start < len(d.parts); start, end = end, end+1 {
			for end < len(d.parts) && rejectTarget(d.passes[end]) == rejectTarget(d.passes[start]) {
				end++
			}
			rows, err := a.admitParts(d.Output, d.passes[start], d.parts[start:end])
			if err != nil {
				return err
			}
			kept = append(kept, rows)
		}
		d.parts = kept
	}
	return nil
}

func rejectTarget(pass *plan.BoundStep) plan.Location {
	output, _ := pass.RejectOutput()
	return output.Target
}

func (a *admission) admitParts(output plan.Output, first *plan.BoundStep, parts []plan.Rows) (plan.Rows, error) {
	own := plan.Stack(a.step.Name, parts)
	rows, err := a.send(own, output.Target)
	if err != nil {
		return rows, err
	}
	hold := a.hold
	if output.Target.Remote {
		// They were computed once, to be sent.
		hold = nil
	}
	target, keeps, err := a.keptTarget(first, output, rows.Columns)
	if err != nil || !keeps {
		return rows, err
	}
	kept, rejected, err := a.admit(first, output, target, rows, own.Columns, hold)
	a.refused[first] = append(a.refused[first], rejected...)
	if err == nil && len(rejected) > 0 && len(a.step.Passes) == 1 && len(parts) == 1 {
		err = a.testTotals(first, a.refused[first])
	}
	return kept, err
}

// keptTarget returns the table of an append or overwrite, if that keeps its columns and rules.
func (g *gate) keptTarget(pass *plan.BoundStep, output plan.Output, columns []model.Column) (target plan.Target, keeps bool, err error) {
	table, definition, err := g.table(output.Target)
	switch {
	case err != nil || !table.Exists:
		return target, false, err
	case output.Mode == model.Overwrite:
		overwrite, err := store.OverwriteOf(table, definition, output, columns)
		return g.targetOf(pass, output.Target, table, definition), overwrite.Refills, err
	case table.View:
		return target, false, viewError(table)
	}
	return g.targetOf(pass, output.Target, table, definition), true, nil
}

// targetOf leaves out the foreign keys to the step's other targets, whose rows are not there yet.
func (g *gate) targetOf(pass *plan.BoundStep, at plan.Location, table engine.Table, definition engine.Definition) plan.Target {
	target := plan.Target{Name: model.OnConnection(table.Name, at.Connection), SQL: table.SQL, Fields: table.Fields, Rules: definition.Rules}
	target.Narrow = g.at(at).access.Narrowing()
	target.Untested = slices.Clone(target.Untested)
	target.ForeignKeys = slices.DeleteFunc(slices.Clone(target.ForeignKeys), func(key fit.ForeignKey) bool {
		isWritten := !key.Self && len(pass.Outputs) > 1 && slices.ContainsFunc(inDatabase(pass.Outputs), func(output plan.Output) bool {
			return g.access.IsTable(output.Target, key.Parent, at)
		})
		if isWritten {
			target.Untested = append(target.Untested, "the foreign key to "+key.Title)
		}
		return isWritten
	})
	return target
}

// admit tests the rows of an append or overwrite, and takes out those that are rejected.
// The rows are in the target's database. The engine gets the rejected ones, in the columns that it sent.
func (g *gate) admit(
	pass *plan.BoundStep, output plan.Output, target plan.Target, rows plan.Rows, sent []model.Column, hold func(plan.Rows) (plan.Rows, error),
) (kept plan.Rows, rejected []plan.Rows, err error) {
	there := g.at(output.Target)
	_, rejects := pass.RejectOutput()
	terms := screening{target: target.Name, rejects: rejects && !output.Rejects, mended: target.MendsInserts, ofRejects: output.Rejects}
	for {
		load, err := rows.Into(target, output.Mode)
		if err != nil {
			return rows, nil, fmt.Errorf("cannot write to %s: %w", target.Name, err)
		}
		if hold != nil && len(load.Rules) > 0 {
			if rows, err = hold(rows); err != nil {
				return rows, nil, err
			}
			hold = nil
			continue
		}
		broken, err := there.screen(&load.Screen, terms)
		if err != nil || len(broken) == 0 {
			return rows, rejected, err
		}
		table, err := there.access.Keep(load.JudgeQuery(broken, g.computed))
		if err != nil {
			return rows, nil, err
		}
		var failing plan.Rows
		rows, failing = load.Split(table)
		if failing, err = g.takeBack(failing, output.Target, sent); err != nil {
			return rows, nil, err
		}
		rejected = append(rejected, failing)
		if !load.Ripples {
			return rows, rejected, nil
		}
	}
}
