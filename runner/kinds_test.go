package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/runner"
)

func withCustomers(kind, settings string) string {
	return fmt.Sprintf(`{kind: %s, target: out.csv, sources: [{source: orders.csv}, {source: customers.csv, alias: c, join_map: [{a_column: customer, b_column: name}], %s}],
		target_columns: [{target: id, source: id}, {target: city, source: c.city}]}`, kind, settings)
}

func TestKinds(t *testing.T) {
	play(t, shop, []scenario{
		{name: "inner join", flow: withCustomers("join", "join_type: normal"), rows: "id,city; 1,Oslo; 2,Rome; 2,Bern; 3,Oslo"},
		{name: "master outer keeps every row of the first table", flow: withCustomers("join", "join_type: master_outer"), rows: "id,city; 1,Oslo; 2,Rome; 2,Bern; 3,Oslo; 4,∅; 5,∅"},
		{name: "detail outer keeps every row of the second", flow: withCustomers("join", "join_type: detail_outer"), rows: "id,city; 1,Oslo; 2,Rome; 2,Bern; 3,Oslo; ∅,Lima"},
		{
			name: "join_where is part of the match",
			flow: withCustomers("join", "join_type: left, join_where: table.amount > 6"),
			rows: "id,city; 1,Oslo; 2,Rome; 2,Bern; 3,∅; 4,∅; 5,∅",
		},
		{
			name: "a full join needs no equal keys",
			flow: `{kind: join, sources: [{source: quarters.csv}, {source: dirty.csv, join_type: full, join_where: table.q1 > table2.id}], target_columns: [{target: q1, source: q1}, {target: id, source: id}]}`,
			rows: "q1,id; 1,∅; 3,1; 3,2; ∅,3",
		},
		{
			name: "anti join",
			flow: `{kind: join, sources: [{source: customers.csv}, {source: orders.csv, join_type: anti, join_map: [{a_column: name, b_column: customer}]}]}`,
			rows: "name,city; zed,Lima",
		},
		{name: "a lookup names a repeated key", flow: withCustomers("lookup", "on_multiple: error"), fails: "more than one row for the key bob", holds: files{"out.csv": "absent"}},
		{name: "a lookup picks by order_by", flow: withCustomers("lookup", "on_multiple: first, order_by: [city]"), rows: "id,city; 1,Oslo; 2,Bern; 3,Oslo; 4,∅; 5,∅"},
		{name: "a lookup picks by input order", flow: withCustomers("lookup", "on_multiple: first"), rows: "id,city; 1,Oslo; 2,Rome; 3,Oslo; 4,∅; 5,∅"},
		{
			name: "a union matches columns by name and widens numbers",
			flow: `{kind: union, sources: [{source: quarters.csv, target_columns: [{target: n, source: q1}, {target: shop, source: shop}]},
				{source: orders.csv, source_where: table.id == 1, target_columns: [{target: n, source: amount}]}]}`,
			rows: "n,shop; 1.00,A; 3.00,B; 10.50,∅",
		},
		{
			name: "normalize keeps NULLs",
			flow: `{kind: normalize, source: quarters.csv, normalize: {values: {sales: [q1, q2]}, index: n, label: quarter, key: row_id}}`,
			rows: "shop,sales,n,quarter,row_id; A,1,1,q1,1; A,∅,2,q2,1; B,3,1,q1,2; B,4,2,q2,2",
		},
		{
			name: "sql reads declared tables",
			flow: `{kind: sql, tables: {o: orders.csv}, sql: "select region, count(*) as n from o where region is not null group by 1 order by 1"}`,
			rows: "region,n; East,2; West,2",
		},
		{name: "sql takes only one SELECT", flow: `{kind: sql, target: out.csv, sql: "select 1; drop table x"}`, fails: "one"},
		{
			name: "a subquery reads a declared table",
			flow: `{source: customers.csv, tables: {o: orders.csv}, source_where: "~table.name.in_(select(o.customer))"}`,
			rows: "name,city; zed,Lima",
		},
	})
}

func TestStepsThatReadSteps(t *testing.T) {
	play(t, shop, []scenario{
		{
			name: "an earlier step's sort is input order",
			flow: `steps: [{name: sorted, source: orders.csv, target_columns: [{target: id, source: id, sort: desc}]},
				{source: sorted, limit_target_end: 2, target_columns: [{target: n, dtype: serial}, {target: id, source: id}]}]`,
			rows: "n,id; 1,5; 2,4",
		},
		{
			name:   "a reader gets the step's rows, not all that its target holds",
			before: `{source: quarters.csv, target: kept}`,
			flow:   `steps: [{name: added, source: quarters.csv, source_where: table.q1 > 1, target: kept, write: append}, {source: added, target: out.csv}]`,
			holds:  files{"out.csv": "shop,q1,q2; B,3,4", "kept": "shop,q1,q2; A,1,∅; B,3,4; B,3,4"},
		},
		{
			name:   "a step without a target is read as of its own turn",
			before: `{source: quarters.csv, target: kept}`,
			flow:   `steps: [{name: old, source: kept}, {source: customers.csv, target: kept}, {source: old, target: copy}]`,
			holds:  files{"copy": "shop,q1,q2; A,1,∅; B,3,4"},
		},
		{
			name: "routes get every row that matches, and default the rest",
			flow: `steps: [{name: split, source: orders.csv, target_columns: [{target: id, source: id}], default_target: rest.csv,
				routes: [{name: low, where: result.id <= 2, target: low.csv}, {name: even, where: result.id % 2 == 0}]}, {source: split.even, target: even.csv}]`,
			holds: files{"low.csv": "id; 1; 2", "even.csv": "id; 2; 4", "rest.csv": "id; 3; 5"},
		},
		{
			name: "for_each writes a target for each value, and readers get all the rows",
			flow: `steps: [{name: each, for_each: {r: [West, East]}, source: orders.csv, source_where: "table.region == '{r}'", target: "{r}.csv", target_columns: [{target: id, source: id}]},
				{source: each, target: all.csv}]`,
			holds: files{"West.csv": "id; 1; 3", "East.csv": "id; 2; 5", "all.csv": "id; 1; 3; 2; 5"},
		},
		{name: "for_each may not overwrite one target twice", flow: `{for_each: {r: [a, b]}, source: orders.csv, target: out.csv}`, fails: "overwrite out.csv twice"},
		{
			name:  "a later step cannot be read, and nothing runs",
			flow:  `steps: [{source: orders.csv, target: out.csv}, {source: late}, {name: late, source: orders.csv}]`,
			fails: "late is a later step", holds: files{"out.csv": "absent"},
		},
		{name: "two steps cannot share a name", flow: `steps: [{name: a, source: orders.csv}, {name: a, source: orders.csv}]`, fails: "both named a"},
		{
			name:  "a failure leaves the earlier steps written",
			flow:  `steps: [{source: quarters.csv, target: first.csv}, {name: second, source: nowhere.csv, target: second.csv}]`,
			fails: "nowhere.csv", holds: files{"first.csv": "shop,q1,q2; A,1,∅; B,3,4", "second.csv": "absent"},
		},
	})
}

func TestTooManyDynamicColumnsAreRefused(t *testing.T) {
	onEachEngine(t, files{"keys.csv": numbers(1001)}, func(t *testing.T, s *site) {
		_, err := s.tryRun(`{source: keys.csv, target: out.csv, target_columns: [{target: n, source: n}], dynamic_columns: [{rows: {key: table.n}, target: {target: k__key__, constant: x}}]}`)
		expectError(t, err, "1,000")
		s.expect("out.csv", "absent")
	})
}

// numbers is a file of one column, n, from 1 to count.
func numbers(count int) string {
	var text strings.Builder
	text.WriteString("n\n")
	for n := 1; n <= count; n++ {
		fmt.Fprintln(&text, n)
	}
	return text.String()
}

func TestAMacroIsCalledForEachRow(t *testing.T) {
	s := newSite(t, enginetest.DuckDB(t), shop)
	enginetest.Exec(t, s.url, "CREATE MACRO twice(x) AS x * 2")
	s.run(`{kind: procedure, source: quarters.csv, procedure: twice, arguments: [table.q1], target: out.csv}`)
	s.expect("out.csv", "shop,q1,q2,twice; A,1,∅,2; B,3,4,6")
}

func TestAProcedureIsCalledOnceForEachRowAndOnlyByARun(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), shop)
	kind := "PROCEDURE"
	if enginetest.PostgresMajor(t) < 14 {
		// Only a function can have an OUT parameter.
		kind = "FUNCTION"
	}
	enginetest.Exec(t, s.url, "CREATE TABLE log (shop text)",
		"CREATE "+kind+` note(shop text, OUT seen bigint) LANGUAGE plpgsql AS 'BEGIN INSERT INTO log VALUES (shop); SELECT count(*) INTO seen FROM log; END'`)
	const flow = `steps: [{name: call, kind: procedure, source: quarters.csv, procedure: note, arguments: [table.shop]},
		{source: call, target: a.csv}, {source: call, target: b.csv}]`
	result, err := s.Preview(t.Context(), parse(t, flow), runner.PreviewRequest{})
	if got, want := spell(result), "shop,q1,q2,seen; A,1,∅,∅; B,3,4,∅"; err != nil || got != want {
		t.Errorf("the preview gave %s, %v", got, err)
	}
	s.expect("log", "shop")
	s.run(flow)
	s.expect("log", "shop; A; B")
	s.expect("b.csv", "shop,q1,q2,seen; A,1,∅,1; B,3,4,2")
}
