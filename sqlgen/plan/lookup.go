package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// lookup says which of a table's matching rows is taken.
type lookup struct {
	// picks is false where several matches stop the step. last reverses the order.
	picks, last bool
	orderBy     []bind.Value
	// choice and matches name the columns that number and count the matching rows.
	choice, matches string
}

func readLookup(b *binder) *source {
	return readMatched(b, func(t *joinedTable) { t.lookup = bindLookup(b, t) })
}

func bindLookup(b *binder, t *joinedTable) *lookup {
	def := t.def
	if def.JoinType != "" && joinKinds[def.JoinType] != sqltree.LeftJoin {
		b.fail(t.at(model.KeyJoinType), model.Invalid,
			"a lookup keeps every row, so it takes no join_type. Use kind: join for a %s join", def.JoinType)
	}
	t.joinType = "left"
	oneOf(b, t.at(model.KeyOnMultiple), def.OnMultiple, model.OnMultiples)
	l := &lookup{
		picks:   def.OnMultiple == "first" || def.OnMultiple == "last",
		last:    def.OnMultiple == "last",
		choice:  b.names.add(t.number + " choice"),
		matches: b.names.add(t.number + " matches"),
	}
	for _, name := range def.OrderBy {
		by := b.columnAmong([]*bind.Table{t.table}, name, t.at(model.KeyOrderBy))
		b.refuse(t.at(model.KeyOrderBy), by.Doubts().Order)
		l.orderBy = append(l.orderBy, by)
	}
	return l
}

// buildLookup adds one table's columns to each row, from at most one matching row.
func (j *join) buildLookup(w *writer, m match, t *joinedTable) relation {
	d := w.dialect
	var joined relation
	if t.extra == nil {
		// The key alone decides, so the lookup table can be thinned before the join.
		chosen := j.chooseMatch(w, m.right, t, equatables(d, t.right))
		m.right = w.applyFilters(j.label.of("chosen "+t.alias()), chosen)
		joined = t.pair(d, m, sqltree.LeftJoin)
	} else {
		eachRow := []sqltree.Expr{d.Column(j.tables[0].number)}
		joined = j.chooseMatch(w, t.pair(d, m, sqltree.LeftJoin), t, eachRow)
	}
	if !t.lookup.picks {
		joined = joined.only(t.refuseRepeats(d))
	}
	return w.extend(j.label.of("looked up "+t.alias()), joined)
}

// chooseMatch keeps one row of each partition, and counts the partition's rows where there must be only one.
func (j *join) chooseMatch(w *writer, from relation, t *joinedTable, partition []sqltree.Expr) relation {
	d := w.dialect
	l := t.lookup
	var order []sqltree.Order
	for _, v := range l.orderBy {
		order = append(order, sortKey{dtype: v.Type, descending: l.last, nullsFirst: l.last}.term(d, v.Expr()))
	}
	if l.picks && t.ordered() {
		order = append(order, sortKey{descending: l.last}.term(d, d.Column(t.number)))
	}
	items := []sqltree.Item{sqltree.As(d.RowNumber(partition, order), l.choice)}
	if !l.picks {
		items = append(items, sqltree.As(d.Window("count(*)", partition, nil), l.matches))
	}
	return w.extend(j.label.of("matches "+t.alias()), from, items...).only(sqltree.Format("%s = 1", d.Column(l.choice)))
}

// refuseRepeats is a condition that is true, or stops the statement at a key that has several rows.
func (t *joinedTable) refuseRepeats(d *dialect.Dialect) sqltree.Expr {
	message := sqltree.Format("%s || %s || %s",
		dialect.Literal(t.shown+" has more than one row for the key "),
		keyText(d, t.left),
		dialect.Literal(". Remove the repeats, or set on_multiple to first or last"))
	stop := message.Within(d.Stop(message.SQL))
	return sqltree.Format("CASE WHEN %s > 1 THEN %s ELSE true END", d.Column(t.lookup.matches), stop)
}
