package plan_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestGoldenSQL compares the SQL of every example, kind and stage with testdata/golden.
func TestGoldenSQL(t *testing.T) {
	own, _ := filepath.Glob("testdata/*.weft.yaml")
	examples, _ := filepath.Glob("../../examples/*.weft.yaml")
	if len(own) == 0 || len(examples) == 0 {
		t.Fatal("the workflows are not where they were")
	}
	for _, file := range append(own, examples...) {
		doc, err := model.Load(file)
		if err != nil || len(doc.Problems) > 0 {
			t.Fatal(file, err, doc)
		}
		for _, d := range dialect.All {
			name := strings.TrimSuffix(filepath.Base(file), ".weft.yaml") + "." + d.ID + ".sql"
			t.Run(name, func(t *testing.T) {
				l := &listing{t: t, dialect: d, workflow: doc.Workflow}
				for i := range doc.Workflow.Steps {
					l.step(i)
				}
				compare(t, filepath.Join("testdata", "golden", name), l.text.String())
			})
		}
	}
}

func compare(t *testing.T, path, got string) {
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	gotLines := strings.Split(got+"(the end)", "\n")
	for i, line := range strings.Split(string(want)+"(the end)", "\n") {
		if gotLines[i] != line {
			t.Fatalf("%s:%d is\n%s\nand the SQL is now\n%s\nIf that is meant, run go test ./sqlgen/plan -update", path, i+1, line, gotLines[i])
		}
	}
}

// listing writes the statements of a workflow's steps, each statement once.
type listing struct {
	t        *testing.T
	dialect  *dialect.Dialect
	workflow model.Workflow
	text     strings.Builder
	name     string
	catalog  *fakeCatalog
}

func (l *listing) add(purpose, sql string) {
	if !strings.Contains(l.text.String(), "\n"+sql+";\n") {
		fmt.Fprintf(&l.text, "-- %s: %s\n%s;\n\n", l.name, purpose, sql)
	}
}

func (l *listing) query(purpose string, query plan.Query) {
	if err := query.Err(); err != nil {
		l.t.Fatal(l.name, err)
	}
	l.add(purpose, l.catalog.complete(query).SQL)
}

func (l *listing) step(i int) {
	l.catalog = newFakeCatalog(l.dialect)
	step := plan.New(l.workflow, l.dialect, l.catalog, plan.Preview).Step(i)
	l.name = step.Name
	for _, problem := range step.Problems() {
		fmt.Fprintf(&l.text, "-- %s: %s: %s\n\n", l.name, problem.Severity, problem.Message)
	}
	if model.HasErrors(step.Problems()) {
		return
	}
	for _, query := range l.catalog.asked {
		l.add("asked while binding", query)
	}
	rows := step.Rows("")
	l.query("in order", rows.Query(plan.Options{Ordered: true}))
	l.query("for a table", rows.Query(plan.Options{Trusting: true}))
	if i == 0 {
		l.query("a page", rows.Query(plan.Options{Ordered: true, Printed: true, Offset: 50, Limit: 50}))
	}
	if lost := l.catalog.complete(rows.Query(plan.Options{})).LossCounters; len(lost) > 0 {
		l.add("counting losses", lost[len(lost)-1].CountQuery())
		l.add("examples of losses", lost[0].ExamplesQuery(0, 5))
	}
	l.calls(step.Last())
	l.expectations(step.Last())
	l.outputs(step.Last())
}

func (l *listing) calls(pass *plan.BoundStep) {
	if pass.Call() == nil {
		return
	}
	names := plan.CallNames{
		Number:   "weft_call",
		Argument: func(i int) string { return fmt.Sprintf("weft_in%d", i+1) },
		Output:   func(i int) string { return fmt.Sprintf("weft_out%d", i+1) },
	}
	l.query("the arguments", pass.Call().ArgumentsQuery(names, plan.Computed{}))
	computed := plan.NewComputed()
	computed.Calls[pass.Call()] = plan.Called{Arguments: "arguments", Outputs: "outputs", Names: names}
	l.query("once called", pass.Rows("").Query(plan.Options{Ordered: true, Computed: computed}))
}

func (l *listing) expectations(pass *plan.BoundStep) {
	if len(pass.Def.Expect) == 0 {
		return
	}
	computed := plan.NewComputed()
	computed.Rows[pass] = "stored"
	for _, count := range pass.Expected().Counts(computed) {
		l.query("the rows that fail", count.Query)
	}
	l.query("each row with its reasons", pass.JudgeQuery(computed))
	computed.Judged[pass] = "judged"
	totals, _ := pass.TotalsQuery(computed, nil)
	l.query("the tests of the whole result", totals)
}

func (l *listing) outputs(pass *plan.BoundStep) {
	for _, output := range pass.Outputs {
		switch {
		case output.Merges():
			l.merge(pass, output)
		case output.Route != "":
			l.query("the route "+output.Route, pass.Rows(output.Route).Query(plan.Options{Ordered: true}))
		}
	}
	if len(pass.Outputs) < 2 && len(pass.Counters()) == 0 {
		return
	}
	l.query("to store", pass.StoreQuery(plan.Options{}))
	computed := plan.NewComputed()
	computed.Rows[pass] = "stored"
	l.query("once stored", pass.Rows("").Query(plan.Options{Ordered: true, Computed: computed}))
	for _, output := range pass.Outputs {
		l.query("once stored, for "+output.Target.Name, pass.Rows(output.Route).Query(plan.Options{Computed: computed}))
	}
}

func (l *listing) merge(pass *plan.BoundStep, output plan.Output) {
	target := plan.Target{Fields: dialect.FieldsOf(pass.Rows("").Columns)}
	if columns, exists := fakeTables[output.Target.Name]; exists {
		target = plan.Target{SQL: output.Target.Name, Fields: fieldsOf(columns)}
	}
	merge, err := pass.Merge(output, pass.Asked(output), target)
	if err != nil {
		l.t.Fatal(l.name, err)
	}
	l.query("the changes", merge.SortQuery(plan.Computed{}))
	l.query("the rejects", merge.Rejects("changes").Query(plan.Options{Ordered: true}))
}
