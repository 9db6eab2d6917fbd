package runner

import (
	"fmt"
	"strings"

	"weft/engine"
	"weft/runner/internal/store"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// sortedChanges are a step's rows in a scratch table, each marked with what happens to it.
type sortedChanges struct {
	*plan.Merge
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

// sortChanges compares a pass's rows with the target of an upsert or strategy, and changes nothing.
func sortChanges(
	access *store.Access, pass *plan.BoundStep, output plan.Output, target engine.Table, computed plan.Computed,
) (s sortedChanges, err error) {
	columns := dialect.FieldsOf(pass.Columns())
	existing := ""
	if target.View {
		return s, viewError(target)
	} else if target.Exists {
		columns = target.Fields
		existing = target.SQL
	}
	if s.Merge, err = pass.Merge(output.Route, columns); err != nil {
		return s, fmt.Errorf("cannot write to %s: %w", output.Target, err)
	}
	if s.scratch, err = access.Keep(s.SortQuery(existing, computed)); err != nil {
		return s, err
	}
	if err := s.Check(target.Name, s.Wanted(s.scratch), access.Rows); err != nil {
		return s, err
	}
	if repeats, err := access.Rows(s.RepeatQuery(s.scratch, existing)); err != nil {
		return s, err
	} else if len(repeats) > 0 {
		return s, fmt.Errorf("two rows for %s have the same key: %s = %s. Remove the repeats, or add a column to keys",
			output.Target, strings.Join(s.Keys(), ", "), repeats[0][0].Text)
	}
	counts, err := access.Rows(s.CountQuery(s.scratch))
	tallies := [...]*int64{
		plan.Inserted: &s.changes.Inserted, plan.Updated: &s.changes.Updated, plan.Deleted: &s.changes.Deleted,
		plan.Rejected: &s.changes.Rejected, plan.Unmatched: &s.changes.Unmatched,
	}
	for _, row := range counts {
		*tallies[store.Number(row[0])] = store.Number(row[1])
	}
	return s, err
}

// merge carries out an upsert or strategy, and returns the rejected rows.
func (a *attempt) merge(pass *plan.BoundStep, output plan.Output) (plan.Rows, error) {
	a.access.SetActivity("changing " + output.Target.Name)
	target, err := a.target(output.Target)
	if err != nil {
		return plan.Rows{}, err
	}
	s, err := sortChanges(a.access, pass, output, target, a.computed)
	if err != nil {
		return plan.Rows{}, err
	}
	err = a.inTurn(output, func() error {
		if target.Exists {
			return a.db.Apply(a.ctx, target, s.Changes())
		}
		_, err := a.db.Replace(a.ctx, target, engine.Content{Query: s.InsertsQuery(s.scratch), Columns: pass.Columns()})
		return err
	})
	if a.report.Changes == nil {
		a.report.Changes = &Changes{}
	}
	a.report.Changes.add(s.changes)
	a.wrote(output, s.changes.Inserted+s.changes.Updated+s.changes.Deleted)
	return s.Rejects(s.scratch), err
}
