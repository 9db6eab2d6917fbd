package plan

import (
	"weft/model"
	"weft/sqlgen/sqltree"
)

// MatchRows picks the rows that meet no row, or several, where a join or lookup takes in one of its tables.
type MatchRows struct {
	// Table is the table's position in sources, from 0. The zero MatchRows picks nothing.
	Table int
	// Own picks among that table's rows, and not among those before it.
	Own bool
	// Multiplied picks the rows that have several partners, and gives each pair.
	Multiplied bool
}

// MatchRows returns some of the rows that a join of step i meets. The step has what keeps them from being read.
func (c *Compiler) MatchRows(i int, which MatchRows) (Rows, *Step) {
	def := c.workflow.Steps[i]
	def.SourceWhere = ""
	m := c.loneMapper(i, def, false)
	j := m.source.join
	if j == nil || which.Table >= len(j.tables) {
		m.invalid(model.KeySources, "the step matches no table %d", which.Table+1)
		return Rows{}, m.loneStep()
	}
	var columns []model.Column
	var values []sqltree.Expr
	for n, t := range j.tables[:which.Table+1] {
		isOwn := n == which.Table
		if !isOwn && t.onlyFilters() || isOwn != which.Own && !which.Multiplied {
			continue
		}
		for _, column := range t.table.Columns() {
			columns = append(columns, model.Column{Name: t.alias() + "." + column.Name, Type: column.Type})
			values = append(values, m.usage.read(column).Expr())
		}
	}
	build := func(w *writer, _ order) relation {
		m.source.declared.build(w)
		return j.buildMatchRows(w, which)
	}
	return m.shownRows(columns, values, build), m.loneStep()
}

// sidePairs is each row of one side of a join, with all its partners or else with NULLs.
type sidePairs struct {
	relation
	// number is the row's own, and partner is NULL where it has none.
	number, partner sqltree.Expr
}

// buildSidePairs pairs the rows before table i with its own, or with own the other way round.
func (j *join) buildSidePairs(w *writer, i int, own, ordered bool) sidePairs {
	d := w.dialect
	t := j.tables[i]
	left, order := j.buildFirst(w, i, ordered && j.tables[0].ordered())
	left = w.extend("numbered", left, sqltree.As(d.RowNumber(nil, order), j.leftNumber))
	right := j.side(w, t, ordered && t.ordered())
	order = nil
	if right.numbered {
		order = []sqltree.Order{{Value: d.Column(t.number)}}
	}
	right = w.extend("numbered", right, sqltree.As(d.RowNumber(nil, order), turnNumber))
	m := t.match(w, j.label, left, right)
	if own {
		m.left, m.right = m.right, m.left
		return sidePairs{t.pair(d, m, sqltree.LeftJoin), d.Column(turnNumber), d.Column(j.leftNumber)}
	}
	return sidePairs{t.pair(d, m, sqltree.LeftJoin), d.Column(j.leftNumber), d.Column(turnNumber)}
}

func (j *join) buildMatchRows(w *writer, which MatchRows) relation {
	d := w.dialect
	pairs := j.buildSidePairs(w, which.Table, which.Own, true)
	rows := pairs.only(sqltree.Format("%s IS NULL", pairs.partner))
	if which.Multiplied {
		partners := sqltree.As(d.Window("count(*)", []sqltree.Expr{pairs.number}, nil), j.partnerCount)
		rows = w.extend("counted", pairs.relation, partners).only(sqltree.Format("%s > 1", d.Column(j.partnerCount)))
	}
	rows = w.extend("picked", rows, sqltree.As(d.RowNumber(nil, []sqltree.Order{{Value: pairs.number}, {Value: pairs.partner}}), rowNumber))
	rows.numbered = true
	return rows
}
