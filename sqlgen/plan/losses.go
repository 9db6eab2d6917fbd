package plan

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// lossPoint is a place in a statement where some checks' losses can be counted.
type lossPoint struct {
	checks   []*lossCheck
	relation relation
	// ctes is how many of the statement's CTEs the relation needs.
	ctes int
}

// countLossesAt notes where to count the losses of some checks, any of which may be nil.
func (w *writer) countLossesAt(from relation, checks ...*lossCheck) {
	checks = slices.DeleteFunc(slices.Clone(checks), func(c *lossCheck) bool { return c == nil })
	// A column can have several checks, and a SELECT can list only so many.
	for some := range slices.Chunk(checks, model.MaxColumns) {
		w.lossPoints = append(w.lossPoints, lossPoint{checks: some, relation: from, ctes: len(w.ctes)})
	}
}

// LossCounter writes the queries that count what one stage of a statement loses.
type LossCounter struct {
	// Losses has the name and type of each thing that can lose values.
	Losses []model.Loss

	dialect *dialect.Dialect
	with    []sqltree.CTE
	// values has a column for each of Losses, with the value that a row loses, or NULL.
	values relation
}

func lossCountersAt(d *dialect.Dialect, ctes []sqltree.CTE, points []lossPoint) []LossCounter {
	var counters []LossCounter
	seen := map[*lossCheck]bool{}
	for _, point := range points {
		counter := LossCounter{dialect: d, with: ctes[:point.ctes]}
		var items []sqltree.Item
		for _, c := range point.checks {
			// A step that is in the statement twice loses its values once.
			if !seen[c] {
				seen[c] = true
				items = append(items, sqltree.As(c.lost.Expr(), lostColumn(len(items))))
				counter.Losses = append(counter.Losses, c.subject)
			}
		}
		if len(items) > 0 {
			counter.values.from = sqltree.Subquery{Body: point.relation.selecting(items...), Alias: "lost"}
			counters = append(counters, counter)
		}
	}
	return counters
}

func lostColumn(i int) string { return fmt.Sprintf("lost%d", i+1) }

func (c LossCounter) value(i int) sqltree.Expr { return c.dialect.Column(lostColumn(i)) }

// CountQuery gives one row, with the number of lost values for each of Losses.
func (c LossCounter) CountQuery() string {
	items := make([]sqltree.Item, len(c.Losses))
	for i := range items {
		items[i].Value = sqltree.Format("count(%s)", c.value(i))
	}
	return c.dialect.SQL(sqltree.Statement{With: c.with, Body: c.values.selecting(items...)})
}

// ExamplesQuery gives the commonest lost values of entry i of Losses.
func (c LossCounter) ExamplesQuery(i, limit int) string {
	shown := sqltree.Raw(c.dialect.Comparable(c.value(i).SQL, model.Of(model.Text)))
	s := c.values.only(isPresent(c.value(i))).selecting(sqltree.Item{Value: shown})
	s.GroupBy = sqltree.GroupBy(firstItem)
	s.OrderBy = []sqltree.Order{{Value: rowCount, Descending: true}, {Value: firstItem}}
	s.Slice = sqltree.First(limit)
	return c.dialect.SQL(sqltree.Statement{With: c.with, Body: s})
}

// screenedStages is the number of stages past which one look at them all is cheaper than counting in each,
// which computes all that comes before it.
const screenedStages = 8

func losingStagesQuery(d *dialect.Dialect, ctes []sqltree.CTE, stages []LossCounter) string {
	if len(stages) <= screenedStages || !d.SharesCTEs {
		return ""
	}
	tests := make(sqltree.Union, len(stages))
	for i, stage := range stages {
		loses := make([]sqltree.Expr, len(stage.Losses))
		for j := range loses {
			loses[j] = isPresent(stage.value(j))
		}
		losing := stage.values.only(sqltree.Format("(%s)", sqltree.List(loses, " OR ")))
		tests[i] = losing.selecting(sqltree.Item{Value: sqltree.Format("%d", i)})
		tests[i].Distinct = true
	}
	return d.SQL(sqltree.Statement{With: ctes, Body: tests})
}
