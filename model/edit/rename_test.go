package edit_test

import (
	"slices"
	"strings"
	"testing"

	"weft/model"
	"weft/model/edit"
)

// named fills in a step's text: @ is the column that is being renamed.
func named(text, name string) string { return strings.ReplaceAll(text, "@", name) }

func TestRenamingATargetRewritesTheStepsOwnReferences(t *testing.T) {
	const text = `
source_columns: [{source: total}]
target_columns:
- {target: @, source: total}
- {target: twice, expression: "result.@ * 2 + table.total + func.length('result.total')"}
having: result.@ > 1
rank: {column: @, top: 1, group_by: [@]}
routes: [{name: big, where: result.@ > 9}]
keys: [@]
strategy: result.@`
	edits(t, named(text, "total"), func(s model.Step) model.Step { return edit.RenameTarget(s, 0, 0, "revenue") }, named(text, "revenue"))
}

func TestRenamingASourceColumnLeavesOtherTablesAlone(t *testing.T) {
	const text = `
kind: join
sources:
- {source: x, alias: sale, source_columns: [{source: id}]}
- {source: y, alias: item, source_columns: [{source: @}], join_map: [{a_column: id, b_column: @}], source_where: table.@ > 0}
target_columns:
- {target: id, source: id}
- {target: item, source: item.@}
- {target: both, expression: sale.id + item.@ + table2.@}`
	edits(t, named(text, "id"), func(s model.Step) model.Step { return edit.RenameSource(s, 1, "id", "sku") }, named(text, "sku"))
}

func TestRenamingReachesReadersThroughStepsThatPassColumnsOn(t *testing.T) {
	const text = `
steps:
- {name: first, source: x.csv, target: first.csv, routes: [{name: big, where: "True"}]}
- {name: passing, source: first.big, source_where: table.@ > 0}
- {name: mapping, source: passing, target_columns: [{target: n, source: @}]}
- {name: beyond, source: mapping, target_columns: [{target: n, source: n}]}
- {name: from_file, source: first.csv, target_columns: [{target: n, source: @}]}
- {name: unrelated, source: x.csv, target_columns: [{target: n, source: n}]}`
	got, readers := edit.RenameInReaders(workflow(t, named(text, "n")), 0, "n", "amount")
	sameSteps(t, got.Steps, workflow(t, named(text, "amount")).Steps)
	if want := []string{"passing", "mapping", "from_file"}; !slices.Equal(readers, want) {
		t.Errorf("the readers are %v, want %v", readers, want)
	}
}

// subqueries reads the column @ of the declared table # in every expression of a step, after its kind.
const subqueries = `
tables: {#: first}
sources:
- {source: x, source_where: table.a.in_(select(#.@))}
- {source: y, join_where: table.b.in_(select(#.@)), target_columns: [{target: c, expression: select(#.@).scalar_subquery()}]}
having: result.c.in_(select(#.@))
routes: [{name: known, where: result.c.in_(select(#.@))}]
strategy: select(#.@).scalar_subquery()`

func withSubqueries(kind, table, column string) string {
	return "kind: " + kind + named(strings.ReplaceAll(subqueries, "#", table), column)
}

func TestRenamingADeclaredTableReachesEveryExpression(t *testing.T) {
	for _, kind := range []string{"join", "union"} {
		rename := func(s model.Step) model.Step { return edit.RenameDeclared(s, 0, "goods") }
		edits(t, withSubqueries(kind, "items", "id"), rename, withSubqueries(kind, "goods", "id"))
	}
}

func TestRenamingADeclaredTablesColumnReachesEveryExpression(t *testing.T) {
	for _, kind := range []string{"join", "union"} {
		before := model.Workflow{Steps: []model.Step{{Name: "first"}, step(t, withSubqueries(kind, "items", "id"))}}
		got, _ := edit.RenameInReaders(before, 0, "id", "sku")
		sameSteps(t, got.Steps[1:], []model.Step{step(t, withSubqueries(kind, "items", "sku"))})
	}
}

func TestRenamingReachesAnOrderThatNamesItsTable(t *testing.T) {
	const text = `{kind: lookup, sources: [{source: x}, {source: y, alias: item, on_multiple: first, order_by: [item.@]}]}`
	edits(t, named(text, "day"), func(s model.Step) model.Step { return edit.RenameSource(s, 1, "day", "date") }, named(text, "date"))
}

func TestRenamingAStackedColumnReachesWhatReadsTheUnion(t *testing.T) {
	const union = "kind: union\nsources: [{source: x, target_columns: [{target: @, source: n}]}]\n"
	for _, rest := range []string{
		"having: result.@ > 1\nrank: {column: @, top: 1}\nkeys: [@]",
		"source_alias: both\ntarget_columns: [{target: twice, expression: both.@ * 2}]",
	} {
		rename := func(s model.Step) model.Step { return edit.RenameTarget(s, 1, 0, "amount") }
		edits(t, named(union+rest, "total"), rename, named(union+rest, "amount"))
	}
}
