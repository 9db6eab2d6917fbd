package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// joinWhere is a table's bound join_where. A value of one side is checked in that side's rows,
// since it is lost only once, and since the pairs may be countless where the match depends on it.
type joinWhere struct {
	// ofPairs watches the losses that depend on both sides.
	ofPairs *filter
	// ofLeft and ofRight may be nil. They count in the rows that have a partner by the keys and by sure.
	ofLeft, ofRight *lossCheck
	sure            []sqltree.Expr
}

func (t *joinedTable) bindJoinWhere(b *binder, scope *bind.Scope, earlier []*bind.Table) {
	if t.def.JoinWhere == "" {
		return
	}
	subject := settingLoss(model.KeyJoinWhere, t.alias())
	condition := b.condition(scope, t.def.JoinWhere, t.at(model.KeyJoinWhere))
	var leftColumns []*bind.Column
	for _, table := range earlier {
		leftColumns = append(leftColumns, table.Columns()...)
	}
	conjuncts, constants := takeLosses(condition.Conjuncts, nil)
	t.extra = &joinWhere{sure: sureConjuncts(conjuncts)}
	conjuncts, left := takeLosses(conjuncts, leftColumns)
	conjuncts, right := takeLosses(conjuncts, t.table.Columns())
	condition.Conjuncts = conjuncts
	t.extra.ofLeft = newLossCheck(subject, left)
	t.extra.ofRight = newLossCheck(subject, right)
	t.extra.ofPairs = newFilter(b.dialect, condition, subject)
	t.extra.ofPairs.constants = newLossCheck(subject, constants)
}

// match is the two sides of a join, and the condition that pairs their rows.
type match struct {
	left, right relation
	on          sqltree.Expr
}

// match checks what the table's join_where loses between two sides.
func (t *joinedTable) match(w *writer, label stepLabel, left, right relation) match {
	keys := t.keyTests(w.dialect)
	w.countLossesAt(left, t.leftLosses...)
	w.countLossesAt(right, t.rightLosses...)
	if t.extra == nil {
		return match{left, right, allOf(keys)}
	}
	partners := allOf(slices.Concat(keys, t.extra.sure))
	checkSide := func(side, other relation, check *lossCheck) relation {
		switch {
		case check == nil:
		case w.trusts():
			return w.extend(label.of("checked"), side.only(w.stopTest(check)))
		default:
			w.countLossesAt(side.only(isPresent(check.lost.Expr())).only(hasRow(other, partners)), check)
		}
		return side
	}
	pairs := relation{from: sqltree.Join{Left: left.from, Kind: sqltree.InnerJoin, Right: right.from, On: allOf(keys)}}
	// A semi or anti join looks no further than a row's first partner.
	extra := t.extra.ofPairs.checked(w, pairs, w.trusts() && !t.onlyFilters())
	return match{checkSide(left, right, t.extra.ofLeft), checkSide(right, left, t.extra.ofRight), allOf(append(keys, extra))}
}
