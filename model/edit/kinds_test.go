package edit_test

import (
	"slices"
	"testing"

	"weft/model"
	"weft/model/edit"
)

func TestAnExtractBecomesAJoinWithItsRowsQualified(t *testing.T) {
	edits(t, `{source: data/order lines.csv, source_columns: [id], target_columns: [{target: n, source: id}]}`,
		func(s model.Step) model.Step {
			return edit.AddTable(edit.SetKind(s, model.Join), edit.Ref{Name: "2026.xlsx"})
		},
		`{kind: join, target_columns: [{target: n, source: order_lines.id}],
		  sources: [{source: data/order lines.csv, alias: order_lines, source_columns: [id]}, {source: 2026.xlsx, alias: t2026}]}`)
}

func TestAJoinBecomesAnExtractOfItsFirstTable(t *testing.T) {
	edits(t, `{kind: join, target_columns: [{target: n, source: o.id}],
		  sources: [{source: orders, alias: o, source_where: o.id > 1}, {source: items, join_type: cross}]}`,
		func(s model.Step) model.Step { return edit.SetKind(s, model.Extract) },
		`{source: orders, source_alias: o, source_where: o.id > 1, target_columns: [{target: n, source: id}]}`)
}

func TestRemovingATableTakesItsRowsAndKeysAndRenumbersNothing(t *testing.T) {
	edits(t, `{kind: join, target_columns: [{target: x, source: table2.x}, {target: y, expression: "table3.y + 1"}], sources: [
		  {source: a}, {source: b, join_map: [{a_column: table1.k, b_column: k}]},
		  {source: c, join_map: [{a_column: table2.k, b_column: k}, {a_column: table1.j, b_column: j}]}]}`,
		func(s model.Step) model.Step { return edit.RemoveTable(s, 1) },
		`{kind: join, target_columns: [{target: y, expression: "c.y + 1"}], sources: [
		  {source: a, alias: a}, {source: c, alias: c, join_map: [{a_column: table1.j, b_column: j}]}]}`)
}

func TestAnAliasIsRenamedOnlyWhereItNamesTheTable(t *testing.T) {
	edits(t, `{source: t, source_alias: o, source_where: "o.o + o['a b'] + get_column(o, 'o.x') > table.o.abs() + o"}`,
		func(s model.Step) model.Step { return edit.SetAlias(s, 0, "new") },
		`{source: t, source_alias: new, source_where: "new.o + new['a b'] + get_column(new, 'o.x') > table.o.abs() + o"}`)
}

func TestANewSourceDropsOnlyRowsThatNobodyTouched(t *testing.T) {
	change := func(s model.Step) model.Step { return edit.SetSource(s, 0, edit.Ref{Name: "b.csv"}) }
	edits(t, `{source: a.csv, source_options: {skip: 2}, source_columns: [x], target_columns: [{target: x, source: x}]}`, change, `{source: b.csv}`)
	edits(t, `{source: a.csv, source_columns: [x], target_columns: [{target: y, source: x}]}`, change, `{source: b.csv, target_columns: [{target: y, source: x}]}`)
}

func TestKeysAreSuggestedByNameAndType(t *testing.T) {
	s := step(t, `{kind: join, sources: [
	  {source: orders.csv, alias: o, source_columns: [{source: id, dtype: bigint}, {source: price, dtype: float}, {source: name, dtype: text},
	    {source: Category ID, dtype: integer}, {source: code, dtype: text}]},
	  {source: shop.categories, source_columns: [{source: price, dtype: float}, {source: Name, dtype: text}, {source: id, dtype: bigint}, {source: code, dtype: date}]}]}`)
	want := []model.JoinKey{{A: "o.Category ID", B: "id"}, {A: "o.id", B: "id"}, {A: "o.name", B: "Name"}, {A: "o.price", B: "price"}}
	if got := edit.SuggestKeys(s, 1); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
