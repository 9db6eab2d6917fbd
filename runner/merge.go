package runner

import (
	"fmt"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/runner/internal/store"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// sortedChanges are a step's rows in a scratch table of the target's database, each marked with what happens to it.
type sortedChanges struct {
	*plan.Merge
	table   engine.Table
	title   string
	scratch string
	changes Changes
}

// Changes returns the rows as an engine takes them.
func (s sortedChanges) Changes() engine.Changes {
	return engine.Changes{Table: "(" + s.ChangesQuery(s.scratch) + ")", Columns: s.Names, Keys: s.Keys(), Action: s.Action}
}

func (c *Changes) add(more Changes) {
	c.Inserted += more.Inserted
	c.Updated += more.Updated
	c.Deleted += more.Deleted
	c.Rejected += more.Rejected
	c.Unmatched += more.Unmatched
}

// sortChanges compares a pass's rows with the target of an upsert or strategy, and tests them against its rules.
func (g *gate) sortChanges(pass *plan.BoundStep, output plan.Output) (s sortedChanges, err error) {
	table, definition, err := g.table(output.Target)
	switch {
	case err != nil:
		return s, err
	case table.View:
		return s, viewError(table)
	}
	asked, err := g.send(pass.Asked(output), output.Target)
	if err != nil {
		return s, err
	}
	target := g.targetOf(pass, output.Target, table, definition)
	if !table.Exists {
		target = plan.Target{Name: target.Name, Fields: dialect.FieldsOf(asked.Columns[:len(asked.Columns)-1])}
	}
	s.table = table
	s.title = target.Name
	if s.Merge, err = pass.Merge(output, asked, target); err != nil {
		return s, fmt.Errorf("cannot write to %s: %w", output.Target, err)
	}
	there := g.at(output.Target)
	if s.scratch, err = there.access.Keep(s.SortQuery(g.computed)); err != nil {
		return s, err
	}
	if err := there.refuseRepeats(s); err != nil {
		return s, err
	}
	_, rejects := pass.RejectOutput()
	terms := screening{target: target.Name, rejects: rejects, mended: target.MendsInserts || target.MendsUpdates}
	if s.scratch, err = there.screenChanges(s, terms); err != nil {
		return s, err
	}
	return s, there.countChanges(&s)
}

func (g *gate) refuseRepeats(s sortedChanges) error {
	repeats, err := g.access.Rows(s.RepeatQuery(s.scratch))
	if len(repeats) > 0 {
		keys := strings.Join(s.Keys(), ", ")
		g.findings = append(g.findings, Finding{
			Rule: keys + ": is repeated", Target: s.title, OnFail: model.Stop, Count: store.Number(repeats[0][1]),
			Message: fmt.Sprintf("two rows for %s have the same key: %s = %s (%s in all). Remove the repeats, or add a column to keys",
				s.title, keys, repeats[0][0].Text, countOf(store.Number(repeats[0][1]), "row")),
		})
	}
	return err
}

// screenChanges returns the scratch table in which the rows that the target would refuse are rejected too.
func (g *gate) screenChanges(s sortedChanges, terms screening) (string, error) {
	for {
		screen := s.Screen(s.scratch)
		broken, err := g.screen(screen, terms)
		if err != nil || len(broken) == 0 {
			return s.scratch, err
		}
		if s.scratch, err = g.access.Keep(s.RejectQuery(screen, broken)); err != nil || !screen.Ripples {
			return s.scratch, err
		}
	}
}

func (g *gate) countChanges(s *sortedChanges) error {
	counts, err := g.access.Rows(s.CountQuery(s.scratch))
	tallies := [...]*int64{
		plan.Inserted: &s.changes.Inserted, plan.Updated: &s.changes.Updated, plan.Deleted: &s.changes.Deleted,
		plan.Rejected: &s.changes.Rejected, plan.Unmatched: &s.changes.Unmatched,
	}
	for _, row := range counts {
		*tallies[store.Number(row[0])] = store.Number(row[1])
	}
	return err
}

// merge carries out an upsert or strategy. Once the step is bound to stop it does not, so that the other faults are found too.
func (a *attempt) merge(output plan.Output, s sortedChanges) error {
	if Stops(a.gate.findings) {
		return nil
	}
	a.access.SetActivity("changing " + output.Target.Title())
	if a.report.Changes == nil {
		a.report.Changes = &Changes{}
	}
	a.report.Changes.add(s.changes)
	a.wrote(output, s.changes.Inserted+s.changes.Updated+s.changes.Deleted)
	return a.inTurn(output, func() error {
		db, err := a.access.On(output.Target).Session()
		if err != nil {
			return err
		}
		if s.table.Exists {
			return db.Apply(a.ctx, s.table, s.Changes())
		}
		_, err = db.Replace(a.ctx, s.table, engine.Content{Query: s.InsertsQuery(s.scratch), Columns: s.Columns()})
		return err
	})
}
