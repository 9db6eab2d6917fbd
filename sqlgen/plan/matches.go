package plan

import (
	"fmt"

	"weft/sqlgen/dialect"
)

// MatchQuery counts how the rows before one table of a join or lookup meet it. Each of its rows has the
// number of matches (0, 1, or 2 for more), an example key, and how many rows have that number of matches.
type MatchQuery struct{ Table, SQL string }

// MatchQueries returns a query for each table after the first.
func (p *Pass) MatchQueries(examples int) ([]MatchQuery, error) {
	var queries []MatchQuery
	for i := 1; i < len(p.joins); i++ {
		b, j := newBuilder(p.dialect, Options{}), p.joins[i]
		p.buildDeclared(b)
		left, _ := p.joinFirst(b, i, false)
		left = b.extend("numbered", left, as(numberBy(nil, nil), rowNumber))
		right := b.extend("marked", p.side(b, j, false), as("1", turnNumber))
		perRow := b.add("per row", selection{
			items:    []string{fmt.Sprintf("least(count(%s), 2) AS matches", dialect.Name(turnNumber)), "min(" + keyText(p.dialect, j.left) + ") AS example"},
			relation: joinOf(b, left, "LEFT JOIN", right, j), tail: []string{"GROUP BY " + dialect.Name(rowNumber)},
		})
		perKey := b.add("per key", selection{
			items: []string{
				"matches", "example", "CAST(sum(count(*)) OVER (PARTITION BY matches) AS bigint) AS total",
				numberBy([]string{"matches"}, []string{"count(*) DESC", "example"}) + " AS place",
			},
			relation: perRow, tail: []string{"GROUP BY matches, example"},
		})
		last := selection{items: []string{"matches", "example", "total"}, relation: perKey.only(fmt.Sprintf("place <= %d", examples)), tail: []string{"ORDER BY matches, place"}}
		if b.err != nil {
			return nil, b.err
		}
		queries = append(queries, MatchQuery{Table: j.name, SQL: b.with(len(b.ctes)) + last.sql("")})
	}
	return queries, nil
}
