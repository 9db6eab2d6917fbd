package runner

import (
	"slices"

	"weft/engine"
	"weft/model"
	"weft/runner/internal/store"
	"weft/sqlgen/plan"
)

// Rows for a table on a connection are computed by the engine, and then tested and written by the database that has the table.

// at returns the gate as it works in a target's database. It adds to the same findings.
func (g *gate) at(target plan.Location) *gate {
	if !target.Remote {
		return g
	}
	there := *g
	there.access = g.access.On(target)
	return &there
}

// send returns the engine's rows as the database of a target reads them.
func (g *gate) send(rows plan.Rows, target plan.Location) (plan.Rows, error) {
	if !target.Remote {
		return rows, nil
	}
	g.access.SetActivity("computing the rows for " + target.String())
	statement, err := g.prepare(rows.Query(store.SendOptions(plan.Options{Trusting: g.trusting, Computed: g.computed})))
	if err != nil {
		return rows, err
	}
	there := g.access.On(target)
	source, err := there.Receive(g.access, statement, rows.Columns)
	if err != nil {
		return rows, err
	}
	return rows.From(there.Dialect(true), source), nil
}

// takeBack returns the rows that a target rejects as the engine reads them. sent are their columns but for the reason.
func (g *gate) takeBack(rejected plan.Rows, target plan.Location, sent []model.Column) (plan.Rows, error) {
	if !target.Remote {
		return rejected, nil
	}
	columns := slices.Concat(sent, rejected.Columns[len(sent):])
	return g.access.TakeBack(g.access.On(target), rejected, columns)
}

// leavesKeysTo reports whether only the table is to test its unique keys, which would otherwise all be held in memory.
// If it refuses a row, the next attempt's gate names them all.
func (a *attempt) leavesKeysTo(target plan.Location, definition engine.Definition) bool {
	def := a.step.Last().Def
	// A failed write leaves no trace, unless a trigger has seen its rows.
	isPlain := len(definition.Untested) == 0 && !def.Write.Merges() && def.RejectTarget == ""
	return a.trusting && isPlain && len(definition.Uniques) > 0 && !a.access.On(target).Computes()
}
