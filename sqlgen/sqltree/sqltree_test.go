package sqltree_test

import (
	"maps"
	"testing"

	"weft/sqlgen/sqltree"
)

func name(sql string) sqltree.Expr { return sqltree.Expr{SQL: sql, IsName: true} }

func TestAValueKnowsItsPartsAndNotItsText(t *testing.T) {
	sum := sqltree.Format("(%s + %s)", name("a"), name("b"))
	value := sqltree.Format("f(%s, %s, %s)", sum, sum.Within("abs("+sum.SQL+")"), "'a'")
	counts := map[string]int{}
	value.CountNames(counts)
	if want := map[string]int{"a": 2, "b": 2}; !maps.Equal(counts, want) {
		t.Errorf("%s reads %v, want %v", value, counts, want)
	}
	if value.Count(sum) != 2 || value.Count(sqltree.Raw("a + b")) != 0 {
		t.Errorf("%s holds its operands, and no other piece of its text", value)
	}
}

func TestASliceOfASlice(t *testing.T) {
	limited := func(offset, limit int64) sqltree.Slice {
		return sqltree.Slice{Offset: offset, Limit: limit, Limited: true}
	}
	for _, c := range []struct{ outer, inner, want sqltree.Slice }{
		{sqltree.Slice{}, sqltree.Slice{}, sqltree.Slice{}},
		{sqltree.Slice{Offset: 2}, limited(3, 4), limited(5, 4)},
		{limited(2, 10), sqltree.Slice{Offset: 3}, limited(5, 7)},
		{limited(2, 10), limited(8, 5), limited(10, 2)},
		{limited(0, 3), limited(5, 5), limited(5, 0)},
	} {
		if got := c.outer.Within(c.inner); got != c.want {
			t.Errorf("%v within %v is %v, want %v", c.inner, c.outer, got, c.want)
		}
	}
}

func TestOnlyAPlainSelectPassesRowsThrough(t *testing.T) {
	table := sqltree.Table{SQL: `"order by"`}
	plain := sqltree.Select{From: table, Where: []sqltree.Expr{sqltree.Raw("a IS DISTINCT FROM 'join'")}, Slice: sqltree.First(5)}
	if sqltree.HoldsRows(sqltree.Union{plain, plain}) {
		t.Error("words in names and texts were taken for clauses")
	}
	window := sqltree.Expr{SQL: "rank() OVER ()", SpansRows: true}
	for what, body := range map[string]sqltree.Body{
		"distinct": sqltree.Select{From: table, Distinct: true},
		"groups":   sqltree.Select{From: table, GroupBy: sqltree.GroupBy()},
		"a sort":   sqltree.Select{From: table, OrderBy: []sqltree.Order{{Value: name("a")}}},
		"a join":   sqltree.Select{From: sqltree.Join{Left: table, Right: table}},
		"a window": sqltree.Select{From: table, Items: []sqltree.Item{{Value: sqltree.Format("%s + 1", window)}}},
		"own SQL":  sqltree.UserQuery{SQL: "SELECT 1"},
	} {
		if !sqltree.HoldsRows(sqltree.Statement{With: []sqltree.CTE{{Body: body}}, Body: plain}) {
			t.Errorf("%s in a CTE needs many rows", what)
		}
	}
}
