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
