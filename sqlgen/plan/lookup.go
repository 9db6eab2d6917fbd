package plan

import (
	"fmt"

	"weft/model"
	"weft/sqlgen/dialect"
)

func (p *Pass) bindLookup(j *join) {
	if j.def.JoinType != "" && joinWords[j.def.JoinType] != joinWords["left"] {
		p.fail(withKey(j.place, "join_type"), model.Invalid, "a lookup keeps every row, so it takes no join_type. Use kind: join for a %s join", j.def.JoinType)
	}
	j.kind = "left"
	oneOf(p, withKey(j.place, "on_multiple"), j.def.OnMultiple, model.OnMultiples)
	for _, name := range j.def.OrderBy {
		place := withKey(j.place, "order_by")
		table, own := p.locate(tablesOf(j.table), name, place)
		j.orderBy = append(j.orderBy, p.column(table, own, place))
	}
}

// buildLookup adds one table's columns to each row, from at most one matching row.
func (p *Pass) buildLookup(b *builder, left relation, j *join) relation {
	d, alias := b.dialect, j.table.Names[0]
	last, picks := j.def.OnMultiple == "last", j.def.OnMultiple == "first" || j.def.OnMultiple == "last"
	right := p.side(b, j, picks && j.ordered())
	var orderBy, partition []string
	for _, v := range j.orderBy {
		orderBy = append(orderBy, sortKey{dtype: v.Type, descending: last, nullsFirst: last}.term(d, v.SQL))
	}
	if picks && j.ordered() {
		orderBy = append(orderBy, sortKey{descending: last}.term(d, dialect.Name(j.number)))
	}
	choice, matches := j.number+" choice", j.number+" matches"
	if d.MaxNameBytes > 0 && len(matches) > d.MaxNameBytes {
		choice, matches = p.names.add(choice), p.names.add(matches)
	}
	// choose keeps one row of each partition, and counts the partition's rows.
	choose := func(r relation) relation {
		items := []string{as(numberBy(partition, orderBy), choice)}
		if !picks {
			items = append(items, as("count(*) "+over(partition, nil), matches))
		}
		return b.extend(p.label("matches "+alias), r, items...).only(dialect.Name(choice) + " = 1")
	}
	var joined relation
	if j.extra == nil {
		// The key alone decides, so the lookup table can be thinned before the join.
		for _, v := range j.right {
			partition = append(partition, equatable(d, v.SQL, v.Type))
		}
		joined = joinOf(b, left, "LEFT JOIN", b.settle(p.label("chosen "+alias), choose(right)), j)
	} else {
		partition = []string{dialect.Name(p.joins[0].number)}
		joined = choose(joinOf(b, left, "LEFT JOIN", right, j))
	}
	if !picks {
		message := fmt.Sprintf("%s || %s || %s", dialect.Literal(j.shown+" has more than one row for the key "), keyText(d, j.left),
			dialect.Literal(". Remove the repeats, or set on_multiple to first or last"))
		joined = joined.only(fmt.Sprintf("CASE WHEN %s > 1 THEN %s ELSE true END", dialect.Name(matches), d.Stop(message)))
	}
	return b.extend(p.label("looked up "+alias), joined)
}
