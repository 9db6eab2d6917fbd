package plan

import (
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
	joined = j.side(w, j.tables[0], ordered || j.numbersFirst)
	// Each table's number has a name of its own.
	joined.numbered = false
	if ordered {
		orderBy(j.tables[0])
	}
	for _, t := range j.tables[1:count] {
		label := j.label.of("joined " + t.alias())
		switch {
		case t.lookup != nil:
			joined = j.buildLookup(w, joined, t)
		case t.onlyFilters():
			joined = w.extend(label, joined.only(t.filter(w.dialect, j.side(w, t, false))))
		default:
			numbered := ordered && t.ordered()
			joined = w.extend(label, t.pair(w.dialect, joined, joinKinds[t.joinType], j.side(w, t, numbered)))
			if numbered {
				orderBy(t)
			}
		}
	}
	return joined, numbers
}

// side builds one table, after its own filter.
func (j *join) side(w *writer, t *joinedTable, numbered bool) relation {
	want := anyOrder
	if numbered {
		want = numberedOrder
	}
	return w.applyFilters(j.label.of("filtered "+t.alias()), t.read(w, want, t.number).keep(t.where))
}

func (t *joinedTable) condition(d *dialect.Dialect) sqltree.Expr {
	equal := "%s = %s"
	if t.def.NullsMatch {
		equal = d.NullSafeEqual
	}
	var tests []sqltree.Expr
	right := equatables(d, t.right)
	for i, left := range equatables(d, t.left) {
		tests = append(tests, sqltree.Format(equal, left, right[i]))
	}
	if t.extra != nil {
		tests = append(tests, t.extra.Expr())
	}
	if len(tests) == 0 {
		return sqltree.Raw("true")
	}
	return sqltree.List(tests, " AND ")
}

// filter is the condition that a semi or anti join keeps a row.
func (t *joinedTable) filter(d *dialect.Dialect, right relation) sqltree.Expr {
	exists := sqltree.Format("EXISTS (SELECT 1 FROM %s WHERE %s)", right.name, t.condition(d))
	exists.SpansRows = true
	if t.joinType == "anti" {
		return sqltree.Format("NOT %s", exists)
	}
	return exists
}

func (t *joinedTable) pair(d *dialect.Dialect, left relation, kind sqltree.JoinKind, right relation) relation {
	on := t.condition(d)
	if d.FullJoinKey != "" && kind == sqltree.FullJoin && len(t.left) == 0 {
		on = sqltree.Format("%s AND %s", sqltree.Format(d.FullJoinKey, left.name, right.name), on)
	}
	return relation{from: sqltree.Join{Left: left.from, Kind: kind, Right: right.from, On: on}}
}
