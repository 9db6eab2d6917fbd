package edit_test

import (
	"fmt"
	"testing"

	"weft/model"
	"weft/model/edit"
)

func TestATableKeepsItsConnectionThroughEveryKind(t *testing.T) {
	const extract = `{source: orders, connection: shop}`
	const join = `{kind: join, sources: [{source: orders, connection: shop, alias: orders}, {source: orders, connection: old, alias: orders_2}]}`
	to := func(kind model.StepKind) func(model.Step) model.Step {
		return func(s model.Step) model.Step { return edit.SetKind(s, kind) }
	}
	edits(t, extract, func(s model.Step) model.Step {
		return edit.AddTable(edit.SetKind(s, model.Join), edit.Ref{Name: "orders", Connection: "old"})
	}, join)
	edits(t, join, to(model.Extract), `{source: orders, connection: shop, source_alias: orders}`)
	edits(t, join, func(s model.Step) model.Step { return edit.SetKind(edit.RemoveTable(s, 0), model.Extract) },
		`{source: orders, connection: old, source_alias: orders_2}`)
	edits(t, extract, to(model.SQL), `{kind: sql, connection: shop}`)
	edits(t, `{kind: sql, sql: SELECT 1, connection: shop}`, to(model.Union), `{kind: union}`)
	edits(t, `{name: q, kind: sql, sql: SELECT 1, connection: shop}`, to(model.Extract), `{name: q}`)
	edits(t, extract, func(s model.Step) model.Step { return edit.SetSource(s, 0, edit.Ref{Name: "earlier"}) }, `{source: earlier}`)
	edits(t, extract, edit.OnlyReading, extract)
}

func TestAStepIsNotATableOfItsNameOnAConnection(t *testing.T) {
	const table = `{name: b, source: orders, connection: shop, expect: [{exists_in: {columns: [id], source: orders, connection: shop}}]}`
	w := workflow(t, `steps: [{name: orders, source: a.csv, target: kept}, `+table+`, {name: c, source: kept, connection: shop}]`)
	if readers := edit.Readers(w, 0); readers != nil {
		t.Errorf("it is read by %v", readers)
	}
	sameSteps(t, edit.RenameStep(w, 0, "other").Steps[1:], w.Steps[1:])
	if err := edit.CheckStepName(w, 0, "kept"); err != nil {
		t.Error(err)
	}
	if _, readers := edit.RenameInReaders(w, 0, "id", "key"); readers != nil {
		t.Errorf("a column is renamed in %v", readers)
	}
}

func TestAStepReadsWhatAnotherWritesOnTheSameConnection(t *testing.T) {
	for connection, reads := range map[string]bool{"SHOP": true, "other": false, `""`: false} {
		w := workflow(t, `steps: [{source: a.csv, target: kept, target_connection: shop}, {source: kept, connection: `+connection+`}]`)
		if _, err := edit.SwapSteps(w, 0); (err != nil) != reads {
			t.Errorf("on %s a swap gives %v", connection, err)
		}
	}
}

func TestReadersOfABypassedStepGetItsConnection(t *testing.T) {
	const first = `steps: [{name: a, source: orders, connection: shop}, `
	w := workflow(t, first+`{name: b, source: a, expect: [{exists_in: {columns: [id], source: a}}]}]`)
	sameSteps(t, edit.BypassStep(w, 0).Steps, []model.Step{
		step(t, `{name: b, source: orders, connection: shop, expect: [{exists_in: {columns: [id], source: orders, connection: shop}}]}`),
	})
	if !edit.CanBypass(w, 0) || edit.CanBypass(workflow(t, first+`{kind: sql, sql: SELECT 1, tables: {t: a}}]`), 0) {
		t.Error("only a declared table cannot go to a connection")
	}
}

func TestTargetsTakeTheirConnectionAlong(t *testing.T) {
	w := workflow(t, `{name: a, source: a.csv, target: t, target_connection: "{site}", routes: [{name: r, target: u, target_connection: "{site}2"}]}`)
	sameSteps(t, edit.DuplicateStep(w, 0).Steps[1:], []model.Step{step(t, `{name: a_2, source: a.csv, routes: [{name: r}]}`)})
	continued := edit.Continue(w, 0, model.Step{Name: "b", Source: "a"})
	if got := fmt.Sprint(edit.Writes(continued.Steps[1])); got != "[t on {site} u on {site}2]" || continued.Steps[0].TargetConnection != "" {
		t.Errorf("the next step writes %s, after %+v", got, continued.Steps[0])
	}
	if got := fmt.Sprint(edit.Writes(edit.RenameVariable(w, "site", "at").Steps[0])); got != "[t on {at} u on {at}2]" {
		t.Errorf("it writes %s", got)
	}
}

func TestSetTargetLeavesTheOtherTablesWhereTheyAre(t *testing.T) {
	on := func(name, connection string) edit.Ref { return edit.Ref{Name: name, Connection: connection} }
	const routed = `{target: t, target_connection: a, routes: [{name: r, target: u}]}`
	for _, c := range []struct {
		before       string
		slot         edit.Slot
		target       edit.Ref
		after, moved string
	}{
		{`{target: t, target_connection: a}`, edit.OwnTarget, edit.Ref{Name: "t.csv"}, `{target: t.csv}`, "[]"},
		{`{target: t, target_connection: a}`, edit.OwnTarget, edit.Ref{Name: "t"}, `{target: t}`, "[]"},
		{`{target: t, target_connection: a}`, edit.RejectTarget, edit.Ref{Name: "r.csv"}, `{target: t, target_connection: a, reject_target: r.csv}`, "[]"},
		{`{target: t, reject_target: r}`, edit.OwnTarget, on("t", "a"), `{target: t, target_connection: a, reject_target: r}`, "[r]"},
		{`{target: t}`, edit.OwnTarget, on("sales.dat", "a"), `{target: sales.dat, target_connection: a}`, "[]"},
		{
			`{target: out, target_options: {format: csv}}`, edit.RejectTarget, on("r", "a"),
			`{target: out, target_options: {format: csv}, target_connection: a, reject_target: r}`, "[]",
		},
		{routed, edit.OwnTarget, on("t", "b"), `{target: t, target_connection: b, routes: [{name: r, target: u, target_connection: a}]}`, "[]"},
		{routed, edit.OwnTarget, edit.Ref{}, `{target_connection: a, routes: [{name: r, target: u}]}`, "[]"},
		{routed, 0, on("v", "b"), `{target: t, target_connection: a, routes: [{name: r, target: v, target_connection: b}]}`, "[]"},
		{routed, 0, edit.Ref{Name: "v"}, `{target: t, routes: [{name: r, target: v}]}`, "[t on a]"},
		{`{routes: [{name: r, target: u, target_connection: b}]}`, 0, edit.Ref{Name: "u.csv"}, `{routes: [{name: r, target: u.csv}]}`, "[]"},
		{`{routes: [{name: r, target: u}]}`, edit.OwnTarget, on("t", "a"), routed, "[u]"},
	} {
		edits(t, c.before, func(s model.Step) model.Step {
			s, moved := edit.SetTarget(s, c.slot, c.target)
			if fmt.Sprint(moved) != c.moved {
				t.Errorf("%s with %s moves %s", c.before, c.target, moved)
			}
			return s
		}, c.after)
	}
	edits(t, `{target: t.csv, target_connection: a, routes: [{name: r, target: u}]}`,
		func(s model.Step) model.Step { return edit.RemoveRoute(s, 0) }, `{target: t.csv}`)
}
