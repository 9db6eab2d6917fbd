package plan

import (
	"slices"

	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

func (j *join) build(w *writer, want order) relation {
	joined, numbers := j.buildFirst(w, len(j.tables), want != anyOrder)
	if len(numbers) == 0 {
		return joined
	}
	number := numbers[0].Value
	if len(numbers) > 1 {
		number = w.dialect.RowNumber(nil, numbers)
	}
	joined = w.extend(j.label.of("ordered"), joined, sqltree.As(number, rowNumber))
	joined.numbered = true
	return joined
}

// buildFirst joins the first count tables. If ordered, it also returns the columns that order the result.
func (j *join) buildFirst(w *writer, count int, ordered bool) (joined relation, numbers []sqltree.Order) {
	orderBy := func(t *joinedTable) {
		numbers = append(numbers, sqltree.Order{Value: w.dialect.Column(t.number), Nulls: sqltree.NullsLast})
	}
	done := w.maySkip(slices.ContainsFunc(j.tables[1:count], (*joinedTable).dropsLeftRows))
	joined = j.side(w, j.tables[0], ordered || j.numbersFirst)
	done()
	// Each table's number has a name of its own.
	joined.numbered = false
	if ordered {
		orderBy(j.tables[0])
	}
	for i, t := range j.tables[1:count] {
		label := j.label.of("joined " + t.alias())
		pairs := t.lookup == nil && !t.onlyFilters()
		numbered := t.ordered() && (pairs && ordered || t.lookup != nil && t.lookup.picks)
		m := j.match(w, joined, i+1, numbered)
		switch {
		case t.lookup != nil:
			joined = j.buildLookup(w, m, t)
		case t.joinType == "semi":
			joined = w.extend(label, m.left.only(hasRow(m.right, m.on)))
		case t.joinType == "anti":
			joined = w.extend(label, m.left.only(sqltree.Format("NOT %s", hasRow(m.right, m.on))))
		default:
			joined = w.extend(label, t.pair(w.dialect, m, joinKinds[t.joinType]), t.sharedItems()...)
			if numbered {
				orderBy(t)
			}
		}
	}
	return joined, numbers
}

// match builds table i, to be matched with the rows of those before it.
func (j *join) match(w *writer, left relation, i int, numbered bool) match {
	t := j.tables[i]
	// The engine may pass over the rows that have no partner.
	done := w.maySkip(true)
	right := j.side(w, t, numbered)
	done()
	defer w.maySkip(slices.ContainsFunc(j.tables[i+1:], (*joinedTable).dropsLeftRows))()
	return t.match(w, j.label, left, right)
}

// side builds one table, after its own filter.
func (j *join) side(w *writer, t *joinedTable, numbered bool) relation {
	want := anyOrder
	if numbered {
		want = numberedOrder
	}
	done := w.maySkip(t.where != nil)
	widen := w.narrow(t.where, []*input{t.input}, false)
	rows := t.read(w, want, t.number)
	widen()
	done()
	return w.applyFilters(j.label.of("filtered "+t.alias()), t.where.apply(w, rows))
}

// keyTests has the condition that each pair of keys is equal.
func (t *joinedTable) keyTests(d *dialect.Dialect) []sqltree.Expr {
	equal := "%s = %s"
	if t.def.NullsMatch {
		equal = d.NullSafeEqual
	}
	var tests []sqltree.Expr
	right := equatables(d, t.right)
	for i, left := range equatables(d, t.left) {
		tests = append(tests, sqltree.Format(equal, left, right[i]))
	}
	return tests
}

// hasRow is the condition that some row of a CTE meets a condition.
func hasRow(table relation, condition sqltree.Expr) sqltree.Expr {
	exists := sqltree.Format("EXISTS (SELECT 1 FROM %s WHERE %s)", table.name, condition)
	exists.SpansRows = true
	return exists
}

func (t *joinedTable) pair(d *dialect.Dialect, m match, kind sqltree.JoinKind) relation {
	if d.FullJoinKey != "" && kind == sqltree.FullJoin && len(t.left) == 0 {
		m.on = sqltree.Format("%s AND %s", sqltree.Format(d.FullJoinKey, m.left.name, m.right.name), m.on)
	}
	return relation{from: sqltree.Join{Left: m.left.from, Kind: kind, Right: m.right.from, On: m.on}}
}
