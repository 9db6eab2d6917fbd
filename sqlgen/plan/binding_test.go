package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

func parse(t *testing.T, text string) model.Workflow {
	t.Helper()
	doc, err := model.Parse([]byte(text))
	if err != nil || len(doc.Problems) > 0 {
		t.Fatal(text, err, doc)
	}
	return doc.Workflow
}

// bindLast binds the last step of a workflow for DuckDB.
func bindLast(t *testing.T, mode plan.Mode, text string) (*plan.Step, *fakeCatalog) {
	t.Helper()
	workflow := parse(t, text)
	catalog := newFakeCatalog(dialect.DuckDB)
	return plan.New(workflow, dialect.DuckDB, catalog, mode).Step(len(workflow.Steps) - 1), catalog
}

func TestEveryKindHasAReader(t *testing.T) {
	for _, kind := range append(slices.Clone(model.StepKinds), "unheard of") {
		step, _ := bindLast(t, plan.Check, fmt.Sprintf("{kind: %s, source: orders}", kind))
		refused := slices.ContainsFunc(step.Problems(), func(p model.Problem) bool { return p.Place.Key == model.KeyKind })
		// A kind that has a record and no reader is not refused, and binds as if its source were not known.
		readsNothing := len(step.Last().Reads()) == 0 && len(step.Problems()) == 0
		if refused != (kind == "unheard of") || readsNothing {
			t.Errorf("%s: %+v", kind, step.Problems())
		}
	}
}

func TestAProblemNamesItsSetting(t *testing.T) {
	for text, want := range map[string]model.Place{
		`{source: orders, source_where: table.nope > 1}`:                                {Key: model.KeySourceWhere},
		`{source: orders, sql: SELECT 1}`:                                               {Key: model.KeySQL},
		`{source: orders, having: result.nope}`:                                         {Key: model.KeyHaving},
		`{source: orders, rank: {column: id}}`:                                          {Key: model.KeyRank},
		`{source: orders, limit_target_start: 3, limit_target_end: 2}`:                  {Key: model.KeyLimitTargetEnd},
		`{source: orders, routes: [{name: a, where: 'True'}, {name: b}]}`:               {Row: 2, Key: model.KeyRoutes},
		`{source: orders, target: o.csv, write: upsert, keys: [id]}`:                    {Key: model.KeyTarget},
		`{source: orders.csv, target: o, target_type: view}`:                            {Key: model.KeyTargetType},
		`{source: orders, target_columns: [{target: a, sequence: {increment: 0}}]}`:     {Row: 1, Key: model.KeySequence},
		`{kind: join, sources: [{source: orders}, {source: customers}]}`:                {Input: 2, Key: model.KeyJoinMap},
		`{kind: union, sources: [{source: orders}, {source: legacy, source_where: x}]}`: {Input: 2, Key: model.KeySourceWhere},
	} {
		step, _ := bindLast(t, plan.Check, text)
		want.Step = 1
		if problems := step.Problems(); len(problems) != 1 || problems[0].Place != want || problems[0].Severity != model.Error {
			t.Errorf("%s has %+v, want an error at %+v", text, problems, want)
		}
	}
}

func TestOnlyARunNeedsItsTables(t *testing.T) {
	for mode, fails := range map[plan.Mode]bool{plan.Check: false, plan.Preview: true, plan.Run: true} {
		step, _ := bindLast(t, mode, `{source: missing}`)
		if model.HasErrors(step.Problems()) != fails {
			t.Errorf("mode %d: %+v", mode, step.Problems())
		}
		if err := step.Rows("").Query(plan.Options{}).Err(); err == nil {
			t.Errorf("mode %d: a query of a missing table can run", mode)
		}
	}
}

func TestAColumnMayRepeatTheExpressionThatIsGroupedBy(t *testing.T) {
	for expression, isGrouped := range map[string]bool{
		"func.length(func.upper(table.note)) + func.count()":                   true,
		"func.sum(func.count()).over(partition_by=func.upper(table.note))":     true,
		"func.length(table.note) + func.count()":                               false,
		`func.length(func.concat(table.note, 'upper("note")')) + func.count()`: false,
	} {
		step, _ := bindLast(t, plan.Check, fmt.Sprintf(`{source: orders, aggregate: true, target_columns: [
			{target: key, expression: func.upper(table.note)}, {target: n, expression: %q, dtype: bigint, agg: dont_group}]}`, expression))
		if model.HasErrors(step.Problems()) == isGrouped {
			t.Errorf("%s: %+v", expression, step.Problems())
		}
	}
}

func TestAQueryListsOnlyTheFileColumnsThatItUses(t *testing.T) {
	step, catalog := bindLast(t, plan.Run, `
steps:
  - {name: big, source: orders.csv, source_where: table.amount > 1, target_columns: [{target: who, source: customer_id}]}
  - kind: join
    tables: {unused: data/stock.csv}
    sources:
      - {source: big}
      - {source: customers.csv, join_map: [{a_column: who, b_column: id}]}
      - {source: legacy, join_type: cross}
    target_columns: [{target: who, source: who}]`)
	var got []string
	for _, input := range step.Rows("").Query(plan.Options{}).Inputs {
		got = append(got, fmt.Sprint(catalog.files[input.Source], input.Picks))
	}
	if want := "orders.csv[{1 customer_id } {2 amount }] customers.csv[{0 table2.id }]"; strings.Join(got, " ") != want {
		t.Errorf("the inputs are %v, want %s", got, want)
	}
}

func TestRowsAreNumberedOnlyWhereAStageNeedsIt(t *testing.T) {
	const sorted = "target_columns: [{target: id, source: id, sort: asc}]"
	for settings, want := range map[string][2]bool{
		"source_where: table.id > 1":     {false, false},
		"limit_target_end: 3":            {false, false},
		"distinct: true":                 {false, true},
		sorted:                           {false, true},
		sorted + ", limit_target_end: 3": {true, true},
		"rank: {column: id, top: 1}":     {true, true},
		"aggregate: true, " + sorted:     {false, false},
		"distinct: true, target_columns: [{target: a, source: id, distinct: true}]": {true, true},
	} {
		step, _ := bindLast(t, plan.Run, "{source: orders.csv, "+settings+"}")
		for i, ordered := range []bool{false, true} {
			input := step.Rows("").Query(plan.Options{Ordered: ordered}).Inputs[0]
			if numbered := input.Number != ""; numbered != want[i] {
				t.Errorf("with %s and Ordered %t, numbered is %t", settings, ordered, numbered)
			}
		}
	}
}

func TestALossStopsAStatementOnlyWhereEveryRowIsKept(t *testing.T) {
	for settings, trusted := range map[string]bool{
		"source_where: table.id > 1":                                   true,
		"distinct: true":                                               true,
		"aggregate: true, having: result.n > 1":                        false,
		"aggregate: true, aggregation_type: sum, having: result.n > 1": true,
		"having: result.n > 1":                                         false,
		"rank: {column: n, top: 1}":                                    true,
		"limit_target_start: 1":                                        false,
	} {
		step, catalog := bindLast(t, plan.Run, "{source: orders, target_columns: [{target: n, source: note, dtype: integer}], "+settings+"}")
		query := step.Rows("").Query(plan.Options{Trusting: true})
		if counted := len(catalog.complete(query).LossCounters) > 0; query.Trusted != trusted || counted == trusted {
			t.Errorf("with %s, trusted is %t and counted %t", settings, query.Trusted, counted)
		}
	}
}

func TestANameResolvesToAnEarlierStepBeforeAFileOrTable(t *testing.T) {
	resolver := plan.Resolver{Locate: (&fakeCatalog{}).Locate, Workflow: parse(t, `
steps:
  - {name: orders, source: orders, routes: [{name: csv, where: 'True'}]}
  - for_each: {n: [1, 2]}
    source: "part{n}.csv"
    tables: {a: orders, b: orders.csv, c: later, d: "{unset}"}
    target: "copy{n}"
  - {name: later, source: orders}`)}
	want := []plan.Location{
		{Name: "later", Kind: plan.InDatabase},
		{Name: "orders", Kind: plan.InStep},
		{Name: "orders.csv", Kind: plan.InStep, Ref: plan.Ref{Route: "csv"}},
		{Name: "part1.csv", Kind: plan.InFile},
		{Name: "part2.csv", Kind: plan.InFile},
	}
	if got := resolver.Sources(1); !slices.Equal(got, want) {
		t.Errorf("the sources are %#v", got)
	}
	if own := resolver.Source(0, "orders", ""); own.Kind != plan.InDatabase {
		t.Errorf("a step reads itself: %#v", own)
	}
	if outputs := resolver.Outputs(1); len(outputs) != 2 || outputs[1].Target != (plan.Location{Name: "copy2", Kind: plan.InDatabase}) {
		t.Errorf("the outputs are %#v", outputs)
	}
}
