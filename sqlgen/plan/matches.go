package plan

import (
	"weft/model"
	"weft/sqlgen/sqltree"
)

// MatchQuery counts how the rows before one table of a join or lookup meet it. Each of its rows has the
// number of matches (0, 1, or 2 for more), an example key, and how many rows have that number of matches.
type MatchQuery struct {
	Table string
	Query Query
}

// MatchQueries returns a query for each table after the first.
func (s *BoundStep) MatchQueries(examples int) []MatchQuery {
	j := s.source.join
	if j == nil {
		return nil
	}
	var queries []MatchQuery
	for i := 1; i < len(j.tables); i++ {
		w := newWriter(s.dialect, Options{})
		s.source.declared.build(w)
		last := commonestKeys(w, j.matchesPerRow(w, i), examples)
		queries = append(queries, MatchQuery{Table: j.tables[i].location.Name, Query: w.query(last)})
	}
	return queries
}

// matchesPerRow gives the columns matches and example for each row before table i.
func (j *join) matchesPerRow(w *writer, i int) relation {
	d := w.dialect
	t := j.tables[i]
	left, _ := j.buildFirst(w, i, false)
	left = w.extend("numbered", left, sqltree.As(d.RowNumber(nil, nil), rowNumber))
	right := w.extend("marked", j.side(w, t, false), sqltree.As(sqltree.Raw("1"), turnNumber))
	perRow := t.pair(d, t.match(w, j.label, left, right), sqltree.LeftJoin).selecting(
		sqltree.As(sqltree.Format("least(count(%s), 2)", d.Column(turnNumber)), "matches"),
		sqltree.As(sqltree.Format("min(%s)", keyText(d, t.left)), "example"),
	)
	perRow.GroupBy = sqltree.GroupBy(d.Column(rowNumber))
	return w.add("per row", perRow, false)
}

func commonestKeys(w *writer, perRow relation, examples int) sqltree.Select {
	d := w.dialect
	matches := d.Column("matches")
	example := d.Column("example")
	byMatches := []sqltree.Expr{matches}
	total := d.CastValue(d.Window("sum(count(*))", byMatches, nil), model.Of(model.Bigint))
	place := d.RowNumber(byMatches, []sqltree.Order{{Value: rowCount, Descending: true}, {Value: example}})
	perKey := perRow.selecting(append(d.Items("matches", "example"), sqltree.As(total, "total"), sqltree.As(place, "place"))...)
	perKey.GroupBy = sqltree.GroupBy(matches, example)

	first := w.add("per key", perKey, false).only(sqltree.Format("%s <= %d", d.Column("place"), examples))
	last := first.selecting(d.Items("matches", "example", "total")...)
	last.OrderBy = []sqltree.Order{{Value: matches}, {Value: d.Column("place")}}
	return last
}
