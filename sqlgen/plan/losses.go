package plan

import (
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// lossPoint is a place in a statement where some conversions' losses can be counted.
type lossPoint struct {
	conversions []*conversion
	relation    relation
	// ctes is how many of the statement's CTEs the relation needs.
	ctes int
}

func (w *writer) countLossesAt(from relation, conversions []*conversion) {
	w.lossPoints = append(w.lossPoints, lossPoint{conversions: conversions, relation: from, ctes: len(w.ctes)})
}

// Conversions are the places within one stage where values may be lost.
type Conversions struct {
	// Columns has each place's target column, with the type that it converts to.
	Columns []model.Column

	dialect  *dialect.Dialect
	with     []sqltree.CTE
	relation relation
	// lost has the condition that a value is lost, and shown that value as text.
	lost, shown []sqltree.Expr
}

func conversionsAt(d *dialect.Dialect, ctes []sqltree.CTE, points []lossPoint) []Conversions {
	var all []Conversions
	seen := map[*conversion]bool{}
	for _, point := range points {
		group := Conversions{dialect: d, with: ctes[:point.ctes], relation: point.relation}
		for _, c := range point.conversions {
			// A step that is in the statement twice loses its values once.
			if !seen[c] {
				seen[c] = true
				group.add(c)
			}
		}
		if len(group.Columns) > 0 {
			all = append(all, group)
		}
	}
	return all
}

func (g *Conversions) add(c *conversion) {
	d := g.dialect
	g.Columns = append(g.Columns, model.Column{Name: c.column.name, Type: c.result.Type})
	g.lost = append(g.lost, sqltree.Format("%s AND %s IS NULL", c.present(), c.result.Expr()))
	g.shown = append(g.shown, sqltree.Raw(d.Comparable(d.Print(c.raw.SQL, c.raw.Type), model.Of(model.Text))))
}

// CountQuery gives one row, with the number of lost values for each of Columns.
func (g Conversions) CountQuery() string {
	items := make([]sqltree.Item, len(g.lost))
	for i, lost := range g.lost {
		items[i].Value = sqltree.Format("count(*) FILTER (WHERE %s)", lost)
	}
	return g.dialect.SQL(sqltree.Statement{With: g.with, Body: g.relation.selecting(items...)})
}

// ExamplesQuery gives the commonest lost values of column i.
func (g Conversions) ExamplesQuery(i, limit int) string {
	s := g.relation.only(g.lost[i]).selecting(sqltree.Item{Value: g.shown[i]})
	s.GroupBy = sqltree.GroupBy(firstItem)
	s.OrderBy = []sqltree.Order{{Value: rowCount, Descending: true}, {Value: firstItem}}
	s.Slice = sqltree.First(limit)
	return g.dialect.SQL(sqltree.Statement{With: g.with, Body: s})
}

// screenedStages is the number of stages past which one look at them all is cheaper than counting in each,
// which computes all that comes before it.
const screenedStages = 8

func losingStagesQuery(d *dialect.Dialect, ctes []sqltree.CTE, stages []Conversions) string {
	if len(stages) <= screenedStages || !d.SharesCTEs {
		return ""
	}
	tests := make(sqltree.Union, len(stages))
	for i, stage := range stages {
		losing := stage.relation.only(sqltree.Format("(%s)", sqltree.List(stage.lost, " OR ")))
		tests[i] = losing.selecting(sqltree.Item{Value: sqltree.Format("%d", i)})
		tests[i].Distinct = true
	}
	return d.SQL(sqltree.Statement{With: ctes, Body: tests})
}
