package plan_test

import (
	"fmt"
	"testing"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// expressionPreviews tries an expression in each kind of place.
var expressionPreviews = []struct {
	file, step string
	place      model.Place
	expression string
}{
	{"stages", "mapping", model.Place{Row: 4, Key: model.KeyExpression}, "result.double + table.id"},
	{"stages", "mapping", model.Place{Row: 2, Key: model.KeyClean}, ""},
	{"stages", "mapping", model.Place{Key: model.KeySourceWhere}, "table.id > 1"},
	{"stages", "window", model.Place{Row: 1, Key: model.KeyExpression}, "func.lead(table.id).over()"},
	{"stages", "summary", model.Place{Row: 3, Key: model.KeyExpression}, "func.max(table.amount)"},
	{"stages", "summary", model.Place{Key: model.KeyHaving}, "result.orders > 1"},
	{"stages", "carried", model.Place{Key: model.KeyCarryExpression}, "func.lower(__column__)"},
	{"stages", "dynamic", model.Place{Row: 1, Key: model.KeyDynamicKey}, "func.upper(table.note)"},
	{"stages", "dynamic", model.Place{Row: 1, Key: model.KeyDynamicWhere}, "table.id > 2"},
	{"stages", "sequences", model.Place{Row: 1, Key: model.KeyRouteWhere}, "result.number > 5"},
	{"stages", "strategy", model.Place{Key: model.KeyStrategy}, "IIF(result.id > 1, DD_UPDATE, DD_DELETE)"},
	{"kinds", "joins", model.Place{Input: 2, Key: model.KeyJoinWhere}, "sold.id > buyer.id"},
	{"kinds", "joins", model.Place{Input: 2, Key: model.KeySourceWhere}, "buyer.id > 1"},
	{"kinds", "union", model.Place{Input: 1, Row: 2, Key: model.KeyExpression}, "func.upper(table.note)"},
	{"kinds", "procedure", model.Place{Row: 1, Key: model.KeyArguments}, "table.id + 1"},
	{"kinds", "lone call", model.Place{Row: 1, Key: model.KeyArguments}, "1 + 1"},
}

func TestGoldenPreviewSQL(t *testing.T) {
	for _, d := range dialect.All {
		l := &listing{t: t, dialect: d, catalog: newFakeCatalog(d)}
		show := func(purpose string, rows plan.Rows) {
			l.query(purpose, rows.Query(plan.Options{Ordered: true, Limit: 5}))
		}
		for _, c := range expressionPreviews {
			doc, err := model.Load("testdata/" + c.file + ".weft.yaml")
			if err != nil {
				t.Fatal(err)
			}
			ref, _ := plan.Find(doc.Workflow, c.step)
			compiler := plan.New(doc.Workflow, d, l.catalog, plan.Preview)
			l.name = c.step
			c.place.Step = ref.Step + 1
			tried := compiler.Try(ref.Step, plan.Draft{Place: c.place, Expression: c.expression, Clean: []model.Cleaner{{Name: "title"}}})
			if len(tried.Problems) > 0 {
				t.Fatal(c.step, tried.Problems)
			}
			show(fmt.Sprintf("trying %s", c.place.Key), tried.Rows)
			if rows, step := compiler.SourceRows(ref.Step); !model.HasErrors(step.Problems()) {
				show("the source", rows)
			}
			if step := compiler.Step(ref.Step); !model.HasErrors(step.Problems()) {
				rows, computed := step.Last().ComputedColumns()
				show("the computed columns", rows.Only(computed...))
			}
		}
		l.name = "eval"
		for _, source := range []string{"", "orders.csv"} {
			compiler := plan.New(model.Workflow{Steps: []model.Step{{Source: source}}}, d, l.catalog, plan.Preview)
			show("a value", compiler.Evaluate("1 + 1").Rows)
			show("a summary", compiler.Evaluate("func.count()").Rows)
		}
		compare(t, "testdata/golden/previews."+d.ID+".sql", l.text.String())
	}
}
