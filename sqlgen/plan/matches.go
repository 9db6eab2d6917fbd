package plan

import (
	"weft/model"
	"weft/sqlgen/sqltree"
)

// MatchQuery counts how the rows before one table of a join or lookup meet it, and with OwnQuery how its own rows meet them.
// Each row of either has the number of matches (0, 1, or 2 for more), an example key, and how many rows have that number of matches.
type MatchQuery struct {
	Table           string
	Query, OwnQuery Query
}

// MatchQueries returns the queries for each table after the first.
func (s *BoundStep) MatchQueries(examples int) []MatchQuery {
	j := s.source.join
	if j == nil {
		return nil
	}
	query := func(i int, own bool) Query {
		w := newWriter(s.dialect, Options{})
		s.source.declared.build(w)
		return w.query(commonestKeys(w, j.matchesPerRow(w, i, own), examples))
	}
	var queries []MatchQuery
	for i := 1; i < len(j.tables); i++ {
		queries = append(queries, MatchQuery{Table: j.tables[i].location.Title(), Query: query(i, false), OwnQuery: query(i, true)})
	}
	return queries
}

// matchesPerRow gives the columns matches and example for each row before table i, or with own for each of its rows.
func (j *join) matchesPerRow(w *writer, i int, own bool) relation {
	key := j.tables[i].left
	if own {
		key = j.tables[i].right
	}
	pairs := j.buildSidePairs(w, i, own, false)
	perRow := pairs.selecting(
		sqltree.As(sqltree.Format("least(count(%s), 2)", pairs.partner), "matches"),
		sqltree.As(sqltree.Format("min(%s)", keyText(w.dialect, key)), "example"),
	)
	perRow.GroupBy = sqltree.GroupBy(pairs.number)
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
