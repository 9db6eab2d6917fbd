package runner_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"weft/engine/enginetest"
	"weft/runner"
)

// program is someone else's connection to PostgreSQL.
type program struct {
	t    *testing.T
	conn *pgconn.PgConn
}

func (s *site) otherProgram() program {
	s.t.Helper()
	conn, err := pgconn.Connect(s.t.Context(), s.url+"&application_name=other")
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close(context.Background()) })
	return program{s.t, conn}
}

// do runs statements, and returns the first value that the last one gives.
func (p program) do(statements string) string {
	p.t.Helper()
	results, err := p.conn.Exec(p.t.Context(), statements).ReadAll()
	if err != nil {
		p.t.Errorf("%s: %v", statements, err)
		return ""
	}
	if last := results[len(results)-1]; len(last.Rows) > 0 {
		return string(last.Rows[0][0])
	}
	return ""
}

// runAndWhenWaiting calls act once the run says that it waits for a lock, and returns what it said.
func (s *site) runAndWhenWaiting(flow string, act func()) (said string, report runner.RunReport, err error) {
	var once sync.Once
	report, err = s.Run(s.t.Context(), parse(s.t, flow), runner.RunRequest{Progress: func(p runner.Progress) {
		if p.Waiting {
			once.Do(func() {
				said = p.Doing
				act()
			})
		}
	}})
	return said, report, err
}

func TestAStepOverItsOwnSourceWaitsForOthersRowsAndSaysSo(t *testing.T) {
	for _, flow := range []string{`{source: stock, target: stock}`, `{source: seen, target: stock}`, `{kind: sql, sql: select * from stock, target: stock}`} {
		s := newSite(t, enginetest.Postgres(t), stock)
		s.run(`steps: [` + loadStock + `, {source: stock, target: seen, target_type: view}]`)
		other := s.otherProgram()
		other.do("BEGIN; INSERT INTO stock VALUES ('z', 9)")
		said, _, err := s.runAndWhenWaiting(flow, func() { other.do("COMMIT") })
		if err != nil || !strings.Contains(said, "waiting for a lock held by process") || !strings.Contains(said, "(postgres, other)") {
			t.Errorf("the run said %q, %v", said, err)
		}
		s.expect("stock", oldStock+"; z,9")
	}
}

func TestNoInsertIsLostWhileATableOverwritesItself(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, url string) {
		s := newSite(t, url, nil)
		s.exec("CREATE TABLE log AS SELECT CAST(0 AS bigint) AS n")
		const inserts = 8
		done := make(chan struct{})
		go func() {
			defer close(done)
			for n := 1; n <= inserts; {
				// On Trino an insert that collides fails, and says so.
				if s.tryExec(fmt.Sprintf("INSERT INTO log VALUES (%d)", n)) == nil {
					n++
				}
			}
		}()
		for running := true; running; {
			select {
			case <-done:
				running = false
			default:
			}
			if _, err := s.tryRun(`{source: log, target: log}`); err != nil && !strings.Contains(err.Error(), "at the same time") {
				t.Error(err)
			}
		}
		s.expect("log", "n; 0; 1; 2; 3; 4; 5; 6; 7; 8")
	})
}

func TestATableThatChangedSinceAnEarlierStepReadItIsNotOverwritten(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), stock)
	s.run(loadStock)
	other := s.otherProgram()
	other.do("BEGIN; INSERT INTO stock VALUES ('z', 9)")
	_, _, err := s.runAndWhenWaiting(`steps: [{name: a, source: stock, target: copy.csv}, {source: a, target: stock}]`, func() { other.do("COMMIT") })
	expectError(t, err, "another program changed stock")
	s.expect("stock", oldStock+"; z,9")
}

func TestTwoUpsertsMakeOneRowWhateverTheRolesIsolation(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), stock)
	s.run(loadStock)
	other := s.otherProgram()
	other.do("ALTER DATABASE " + other.do("SELECT current_database()") + " SET default_transaction_isolation = 'repeatable read'")
	// This is what another run holds and does.
	other.do(`BEGIN; SELECT pg_advisory_xact_lock(hashtextextended('weft "public"."stock"', 0)); INSERT INTO stock VALUES ('d', 4)`)
	if _, _, err := s.runAndWhenWaiting(upsert, func() { other.do("COMMIT") }); err != nil {
		t.Fatal(err)
	}
	s.expect("stock", "sku,qty; a,1; b,20; c,3; d,40")
}

func TestNothingIsLostOnTheWayBackToASource(t *testing.T) {
	const (
		dirty   = "sku,qty; a,1; b,lots"
		columns = `target_columns: [{target: sku, source: sku}, {target: qty, dtype: integer, `
		cast    = columns + `expression: "cast(table.qty, Integer)"}]`
		retyped = columns + `source: qty}]`
	)
	keeps := func(name, flow string) scenario {
		return scenario{name: name, before: `steps: [{source: dirty.csv, target: t}, {source: t, target: v, target_type: view}]`,
			flow: flow, fails: `"lots"`, holds: files{"dirty.csv": dirty, "t": dirty}}
	}
	play(t, stock, []scenario{
		keeps("a cast", `{source: dirty.csv, target: dirty.csv, `+cast+`}`),
		keeps("a converting function", `{source: t, target: t, `+columns+`expression: "func.numericize(table.qty) + 1"}]}`),
		keeps("a cast in a filter", `{source: t, target: t, source_where: "cast(table.qty, Integer) > 0"}`),
		keeps("a cast in a group", `{source: t, target: t, aggregate: true, target_columns: [{target: sku, source: sku}, {target: qty, expression: "cast(table.qty, Integer)"}]}`),
		keeps("an earlier step's cast", `steps: [{name: a, source: dirty.csv, `+cast+`}, {source: a, target: dirty.csv}]`),
		keeps("an earlier step that writes", `steps: [{name: a, source: t, target: a.csv, `+retyped+`}, {source: a, target: t}]`),
		keeps("an earlier step's target", `steps: [{source: dirty.csv, target: a.csv, `+retyped+`}, {source: a.csv, target: ./dirty.csv}]`),
		keeps("a view", `{source: v, target: t, `+retyped+`}`),
		keeps("a sql step", `{kind: sql, sql: select * from t, target: t, `+retyped+`}`),
		{
			name: "a cast in a branch that is not taken", holds: files{"dirty.csv": "sku,qty; a,1; b,0"},
			flow: `{source: dirty.csv, target: dirty.csv, ` + columns + `expression: "IIF(table.qty == 'lots', 0, cast(table.qty, Integer))"}]}`,
		},
		{name: "a cast that may lose", flow: `{source: dirty.csv, target: dirty.csv, allow_loss: true, ` + cast + `}`, lost: map[string]int64{"qty": 1},
			holds: files{"dirty.csv": "sku,qty; a,1; b,∅"}},
		{
			name: "the run's own writes are no one else's", before: loadStock, holds: files{"stock": "sku; a; b; c"},
			flow: `steps: [{name: a, source: stock, target: a.csv}, {source: new.csv, target: stock, write: append},
				{source: a, target: stock, target_columns: [{target: sku, source: sku}]}]`,
		},
		{name: "a table gives itself other columns", before: loadStock, flow: `{source: stock, target: stock, target_columns: [{target: n, source: qty}]}`, holds: files{"stock": "n; 1; 2; 3"}},
	})
}

func TestASourceThatChangesDuringAStepStopsIt(t *testing.T) {
	onEachEngine(t, files{"n.csv": numbers(400)}, func(t *testing.T, s *site) {
		ctx, cancel := context.WithCancel(t.Context())
		var rewriter sync.WaitGroup
		defer rewriter.Wait()
		defer cancel()
		rewriter.Go(func() {
			for ctx.Err() == nil {
				// Each version is whole, so only noticing the change can fail the step.
				_ = os.WriteFile(filepath.Join(s.dir, "next"), []byte(numbers(400)), 0o600)
				_ = os.Rename(filepath.Join(s.dir, "next"), filepath.Join(s.dir, "n.csv"))
			}
		})
		for _, target := range fileAndTable {
			s.expectFailure(`{kind: sql, tables: {t: n.csv}, sql: "select max(a.n * b.n + c.n) as n from t a, t b, t c where c.n < 20", target: `+target+`}`,
				"another program changed n.csv")
			s.expect(target, "absent")
		}
	})
}

func TestASourceThatChangesBetweenTwoStepsStopsTheSecond(t *testing.T) {
	for _, last := range []string{`{source: old.csv, target: b.csv}`, `{source: a, target: old.csv}`} {
		s := newSite(t, enginetest.Postgres(t), stock)
		s.run(loadStock)
		other := s.otherProgram()
		other.do("BEGIN; LOCK stock IN SHARE MODE")
		_, _, err := s.runAndWhenWaiting(`steps: [{name: a, source: old.csv, target: a.csv}, {source: new.csv, target: stock}, `+last+`]`, func() {
			s.put("old.csv", "sku,qty\nz,9\n")
			other.do("COMMIT")
		})
		expectError(t, err, "another program changed old.csv")
		s.expect("old.csv", "sku,qty; z,9")
	}
}

func TestAPatternLeavesOutTheWorkflowsOwnTargets(t *testing.T) {
	const both = "n; 1; 2"
	parts := files{"pa.csv": "n\n1\n", "pb.csv": "n\n2\n", "raw.csv": "n\n3\n"}
	for name, c := range map[string]struct{ flow, target, want string }{
		"its own":                          {`{source: p*.csv, target: ./pall.csv}`, "pall.csv", both},
		"a later step's":                   {`steps: [{name: a, source: p*.csv, target: out.csv}, {source: raw.csv, target: pz.csv}]`, "out.csv", both},
		"one made of the same pattern":     {`steps: [{source: p*.csv, target: pall.csv}, {source: p*.csv, target: out.csv}]`, "out.csv", both},
		"one made of one of its files":     {`steps: [{source: pa.csv, target: pa2.csv}, {source: p*.csv, target: out.csv}]`, "out.csv", both},
		"but not one filled beforehand":    {`steps: [{source: raw.csv, target: pc.csv}, {source: p*.csv, target: out.csv}]`, "out.csv", both + "; 3"},
		"nor one that is changed in place": {`steps: [{source: p*.csv, target: out.csv}, {source: pa.csv, target: pa.csv}]`, "out.csv", both},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "", parts)
			s.run(c.flow)
			s.run(c.flow)
			s.expect(c.target, c.want)
		})
	}
}

func TestWorkflowsAndReadOnlyFilesAreNeverOverwritten(t *testing.T) {
	const workflow = `{"source": "old.csv"}`
	s := newSite(t, "", files{"old.csv": stock["old.csv"], "flow.json": workflow, "flow.yaml": workflow, "locked.csv": "a\n1\n"})
	s.run(loadStock)
	for _, name := range []string{"locked.csv", "weft.duckdb"} {
		if err := os.Chmod(filepath.Join(s.dir, name), 0o444); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("flow.yaml", filepath.Join(s.dir, "link.csv")); err != nil {
		t.Fatal(err)
	}
	s.expectRefusal(`{source: old.csv, target: flow.json}`, "workflow file")
	s.expectRefusal(`{source: old.csv, target: link.csv}`, "workflow file")
	s.expectFailure(`{source: old.csv, target: locked.csv}`, "read-only")
	s.expectFailure(`{source: old.csv, target: locked.csv, write: append}`, "read-only")
	s.expectFailure(loadStock, "read-only")
	if got := s.text("flow.json") + s.text("flow.yaml") + s.text("locked.csv"); got != workflow+workflow+"a\n1\n" {
		t.Errorf("the files hold %q", got)
	}
}

func TestAFailedRunSaysHowToGoOn(t *testing.T) {
	const flow = `steps: [{name: log, source: old.csv, target: log, write: append}, {name: kept, source: log.csv},
		{name: load, source: log, target: copy.csv}, {name: last, source: late.csv, target: last.csv}]`
	onEachEngine(t, files{"old.csv": stock["old.csv"], "log.csv": "a\n1\n"}, func(t *testing.T, s *site) {
		report, err := s.tryRun(flow)
		expectError(t, err, "late.csv")
		want := &runner.Failure{Step: "last", Written: []runner.Written{}, AppendTwice: []string{"log"}, From: "last"}
		if !reflect.DeepEqual(report.Failed, want) {
			t.Errorf("the failure is %+v", report.Failed)
		}
		s.put("late.csv", "n\n1\n")
		if report, err = s.Run(t.Context(), parse(t, flow), runner.RunRequest{From: "load"}); err != nil {
			t.Fatal(err)
		}
		s.expect("log", oldStock)
		s.expect("last.csv", "n; 1")
	})
}

func TestARunDoesNotGoOnWithRowsThatItCannotRepeat(t *testing.T) {
	s := newSite(t, "", stock)
	for first, words := range map[string]string{
		`source: old.csv, target: a.csv, target_columns: [{target: n, sequence: {name: ticket}}]`: "new numbers",
		`source: old.csv, target: old.csv, source_where: table.qty > 1`:                           "before a changed it",
		`kind: procedure, procedure: abs, arguments: ["1"]`:                                       "procedure again",
	} {
		_, err := s.Run(t.Context(), parse(t, `steps: [{name: a, `+first+`}, {name: b, source: a, target: b.csv}]`), runner.RunRequest{From: "b"})
		expectError(t, err, words)
	}
}

func TestAStepThatFailsAfterItsCommitSaysWhatItWrote(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), stock)
	s.run(loadStock)
	// A deferred trigger holds the transaction up after the files were verified.
	s.exec("CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END'",
		"CREATE CONSTRAINT TRIGGER pause AFTER INSERT ON stock INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION pause()")
	other := s.otherProgram()
	other.do("SELECT pg_advisory_lock(7)")
	const flow = `{source: halves.csv, target: stock, write: append, routes: [{name: all, where: "True", target: old.csv}], target_columns: [{target: sku, source: sku}]}`
	_, report, err := s.runAndWhenWaiting(flow, func() {
		s.put("old.csv", "sku,qty\nq,0\n")
		other.do("SELECT pg_advisory_unlock(7)")
	})
	expectError(t, err, "another program changed old.csv")
	want := &runner.Failure{Step: "step1", Written: []runner.Written{{Target: "stock", Rows: 1}}, AppendTwice: []string{"step1"}}
	if !reflect.DeepEqual(report.Failed, want) {
		t.Errorf("the failure is %+v", report.Failed)
	}
	s.expect("stock", oldStock+"; z,∅")
	s.expect("old.csv", "sku,qty; q,0")
}

func TestARunCountsTheFormulasThatItEscapes(t *testing.T) {
	onEachEngine(t, files{"in.csv": "=v\n=1+1\n@SUM(A1)\n-2+cmd|x\n+49 (30) 1234\n@handle\n"}, func(t *testing.T, s *site) {
		report := s.run(`{source: in.csv, target: out.csv}`)
		if got, count := s.text("out.csv"), report.Steps[0].Written[0].Escaped; got != "'=v\n'=1+1\n'@SUM(A1)\n'-2+cmd|x\n+49 (30) 1234\n@handle\n" || count != 4 {
			t.Errorf("%d escaped in %q", count, got)
		}
	})
}
