package runner_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

func (s *site) ask(query string) []string {
	s.t.Helper()
	session := enginetest.Open(s.t, s.url)
	defer session.Close()
	// A DuckDB file is opened by the first look at its tables.
	if _, err := session.Table(s.t.Context(), "any"); err != nil {
		s.t.Fatal(err)
	}
	found, err := engine.Texts(s.t.Context(), session, query)
	if err != nil {
		s.t.Fatal(err)
	}
	return found
}

// expectRefusal wants a check to name what the engine lacks.
func (s *site) expectRefusal(flow, words string) {
	s.t.Helper()
	report, err := s.Check(s.t.Context(), parse(s.t, flow))
	if err != nil || !slices.ContainsFunc(report.Problems, func(p model.Problem) bool { return p.Severity == model.Error && strings.Contains(p.Message, words) }) {
		s.t.Errorf("the check gave %+v, %v, want an error that says %q", report.Problems, err, words)
	}
}

func TestEveryTypeAndNameSurvivesATable(t *testing.T) {
	const mapping = `target_columns: [
		{target: Small, constant: 7, dtype: smallint}, {target: "Doc, Full", constant: '{"b":1.50,"a":"😀"}', dtype: json},
		{target: Span, constant: 1 year -2 days 03:00:00.000004, dtype: interval}, {target: "É \"q\"", constant: "2026-01-31 10:00:00.5+02", dtype: timestamptz},
		{target: id, constant: 12151fd2-7586-11e9-8f9e-2a86e4085a59, dtype: uuid}, {target: raw, constant: '\x00ff', dtype: binary},
		{target: at, constant: "09:30:00.25", dtype: time}, {target: sizes, expression: "[1, None]", dtype: "smallint[]"},
		{target: bare, constant: 2.50, dtype: numeric}, {target: tiny, constant: 1e-7, dtype: float}]`
	const want = `Small,Doc, Full,Span,É "q",id,raw,at,sizes,bare,tiny; 7,{"b":1.50,"a":"😀"},1 year -2 days +03:00:00.000004,2026-01-31 08:00:00.5+00,` +
		`12151fd2-7586-11e9-8f9e-2a86e4085a59,\x00ff,09:30:00.25,[1,null],2.5,1e-07`
	onEachEngine(t, files{"one.csv": "n\n1\n"}, func(t *testing.T, s *site) {
		s.run(`steps: [{source: one.csv, target: kept, ` + mapping + `}, {source: kept, target: seen, target_type: view}]`)
		s.expect("seen", want)
		result, err := s.Preview(t.Context(), parse(t, `{source: kept}`), runner.PreviewRequest{})
		if err != nil || spell(result) != want || result.Columns[0].Type != model.Of(model.Smallint) || result.Columns[1].Type != model.Of(model.JSON) {
			t.Errorf("the table gave %v, %s, %v", result.Columns, spell(result), err)
		}
	})
}

func TestOverwritingOnTrinoKeepsWhatHangsOnATable(t *testing.T) {
	s := newSite(t, enginetest.Trino(t), stock)
	enginetest.Exec(t, s.url,
		"CREATE TABLE stock (sku varchar, qty bigint) COMMENT 'It''s counted' WITH (format = 'ORC')",
		"CREATE TABLE parted (sku varchar, qty bigint) WITH (partitioning = ARRAY['sku'])",
		"CREATE VIEW amounts AS SELECT qty FROM stock",
		"CREATE TABLE strict (sku varchar NOT NULL, qty bigint COMMENT 'in crates')", "INSERT INTO strict VALUES ('x', 1), ('y', 2)")
	s.run(`{source: old.csv, target: stock, target_columns: [{target: SKU, source: sku}, {target: qty, source: qty}, {target: more, constant: m}]}`)
	s.expect("amounts", "qty; 1; 2; 3")
	for _, kept := range []string{"It''s counted", "ORC"} {
		if definition := s.ask("SHOW CREATE TABLE stock")[0]; !strings.Contains(definition, kept) {
			t.Errorf("%s is gone from %s", kept, definition)
		}
	}
	_, err := s.tryRun(`{source: old.csv, target: stock, target_columns: [{target: sku, source: sku}]}`)
	expectError(t, err, "the view amounts")

	s.run(`{source: old.csv, target: strict}`)
	_, err = s.tryRun(`{source: new.csv, target: strict}`)
	expectError(t, err, "NULL")
	s.expect("strict", oldStock)
	s.run(`{source: old.csv, for_each: {t: [strict, parted]}, target: "{t}", target_columns: [{target: sku, source: sku}]}`)
	s.expect("strict", "sku,qty; a,∅; b,∅; c,∅")
	if got := slices.Concat(s.features("strict"), s.features("parted")); !slices.Equal(got, []string{"NOT NULL on sku", "the comment on qty", "partitioning = ARRAY['sku']"}) {
		t.Errorf("the tables have %q", got)
	}
	s.expectFailure(`{source: prices.csv, target: parted, rebuild: true}`, "without the column sku")
	s.run(`{source: marks.csv, for_each: {t: [strict, parted]}, target: "{t}", rebuild: true}`)
	s.expect("parted", `sku; \.; a; b`)
	if got := slices.Concat(s.features("strict"), s.features("parted")); len(got) > 0 {
		t.Errorf("the rebuilt tables have %q", got)
	}
}

func TestATrinoConnectorWithoutAtomicWritesTakesOnlyNewTables(t *testing.T) {
	cluster, schema := enginetest.Trino(t), engine.FreshName()
	enginetest.Exec(t, cluster, "CREATE SCHEMA memory."+schema)
	defer enginetest.Exec(t, cluster, "DROP SCHEMA memory."+schema+" CASCADE")
	catalogs, _, _ := strings.Cut(cluster, "/iceberg/")
	s := newSite(t, catalogs+"/memory/"+schema, stock)
	_, err := s.tryRun(`{source: old.csv, target: stock, target_columns: [{target: n, sequence: {end: 2}}]}`)
	expectError(t, err, "would pass its end")
	s.expect("stock", "absent")
	s.run(loadStock)
	s.expect("stock", oldStock)
	for _, flow := range []string{loadStock, upsert, `{source: new.csv, target: stock, write: append}`} {
		s.expectRefusal(flow, "not available on Trino's memory connector")
	}
	s.expectRefusal(`{source: old.csv, target_columns: [{target: n, sequence: {name: ticket}}]}`, "a named sequence is not available")
	s.expectRefusal(`{source: old.csv, target: ../stock}`, "a hidden table or a path")
	if tables := s.ask("SHOW TABLES"); !slices.Equal(tables, []string{"stock"}) {
		t.Errorf("the schema has %v", tables)
	}
}

func TestAReadOnlyTrinoCatalogBorrowsAScratchSchema(t *testing.T) {
	const twice = `{source: region, target: all.csv, target_columns: [{target: name, source: name, sort: asc}], routes: [{name: a, where: "result.name < 'AS'", target: a.csv}]}`
	catalogs, schema, _ := strings.Cut(enginetest.Trino(t), "/iceberg/")
	_, err := newSite(t, catalogs+"/tpch/tiny", nil).tryRun(twice)
	expectError(t, err, "?scratch=catalog.schema")
	s := newSite(t, catalogs+"/tpch/tiny?scratch=iceberg."+schema, nil)
	s.run(twice)
	s.expect("a.csv", "name; AFRICA; AMERICA")
}

func TestASummaryRunsOnEveryTrinoNode(t *testing.T) {
	s, target := newSite(t, enginetest.Trino(t), nil), engine.FreshName()
	s.run(`{source: tpch.tiny.lineitem, target: ` + target + `, aggregate: true,
		target_columns: [{target: flag, source: returnflag}, {target: lines, agg: count_null}]}`)
	nodes := s.ask(`SELECT DISTINCT t.node_id FROM system.runtime.tasks t JOIN system.runtime.queries q USING (query_id)
		WHERE q.query LIKE 'CREATE TABLE%` + target + `%' AND t.raw_input_rows > 1000 ORDER BY 1`)
	if all := s.ask("SELECT node_id FROM system.runtime.nodes ORDER BY 1"); len(all) < 2 || !slices.Equal(nodes, all) {
		t.Errorf("the rows were read on %v of %v", nodes, all)
	}
	s.expect(target, "flag,lines; A,14876; N,30397; R,14902")
}

func TestTheOrderOfASQLStepHoldsAcrossTrinosNodes(t *testing.T) {
	s := newSite(t, enginetest.Trino(t), nil)
	s.run(`{kind: sql, sql: "select row_number() over (order by orderkey desc, linenumber) as place from tpch.tiny.lineitem order by orderkey desc, linenumber",
		target: placed, target_columns: [{target: place, source: place, dtype: bigint}, {target: n, sequence: {}}]}`)
	if got := s.ask("SELECT format('%d of %d', count_if(place = n), count(*)) FROM placed"); got[0] != "60175 of 60175" {
		t.Errorf("%s rows kept their place", got[0])
	}
}

// This test spoils the cluster for all others, so it runs alone and last.
func TestAStoppedTrinoWorkerLeavesTheOldTarget(t *testing.T) {
	if os.Getenv("WEFT_TRINO_STOP_WORKER") == "" {
		t.Skip("WEFT_TRINO_STOP_WORKER is not set. With it, this test stops the worker that scripts/trino started")
	}
	s := newSite(t, enginetest.Trino(t), stock)
	s.run(loadStock)
	stopped := false
	_, err := s.Run(t.Context(), parse(t, `{source: tpch.sf1000.lineitem, source_where: table.linenumber == 7, target: stock}`),
		runner.RunRequest{Progress: func(p runner.Progress) {
			if !stopped && strings.HasPrefix(p.Doing, "writing") && p.Fraction >= 0 && s.isReadingOnTheWorker() {
				stopped = true
				if output, err := exec.Command("../scripts/trino", "stop-worker").CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, output)
				}
			}
		}})
	expectError(t, err, "a worker of the Trino cluster")
	if got := s.ask(`SELECT CAST(sum(record_count) AS varchar) FROM "stock$files"`); got[0] != "3" {
		t.Errorf("the table has %s rows", got[0])
	}
	s.expect("stock", oldStock)
}

func (s *site) isReadingOnTheWorker() bool {
	return len(s.ask("SELECT task_id FROM system.runtime.tasks WHERE node_id = 'worker' AND state = 'RUNNING' AND raw_input_rows > 1000")) > 0
}
