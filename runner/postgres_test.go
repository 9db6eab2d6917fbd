package runner_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/runner"
)

func repeated(count int, separator string, each func(i int) string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = each(i + 1)
	}
	return strings.Join(parts, separator)
}

func (s *site) expectPreview(flow, want string) {
	s.t.Helper()
	result, err := s.Preview(s.t.Context(), parse(s.t, flow), runner.PreviewRequest{CountLosses: true})
	if got := spell(result); err != nil || got != want {
		s.t.Errorf("the preview gave %v\n  %.300s\nwant\n  %.300s", err, got, want)
	}
}

// The tests' server has a cap on its memory, which a plan that doubles with each link would reach.
func TestLongChainsGrowInStepWithTheirLength(t *testing.T) {
	const links = 300
	steps := `steps: [{name: s0, source: a.csv}, ` + repeated(links, ", ", func(i int) string {
		return fmt.Sprintf(`{name: s%d, source: s%d, source_where: table.a > 0, target_columns: [{target: a, expression: "IIF(table.a > 5, table.a + 1, table.a)", dtype: bigint}]}`, i, i-1)
	}) + `]`
	variables := `{source: a.csv, target_columns: [{target: v0, source: a, output: false}, ` + repeated(links, ", ", func(i int) string {
		return fmt.Sprintf(`{target: v%d, expression: "IIF(result.v%d > 5, result.v%[2]d + 1, result.v%[2]d)", output: false}`, i, i-1)
	}) + fmt.Sprintf(`, {target: a, expression: result.v%d, dtype: bigint}]}`, links)
	onDatabases(t, files{"a.csv": "a\n1\n6\n10\n"}, func(_ *testing.T, s *site) {
		s.expectPreview(steps, "a; 1; 306; 310")
		s.expectPreview(variables, "a; 1; 306; 310")
	})
}

func TestALossIsFoundInALongChain(t *testing.T) {
	flow := `steps: [{name: s0, source: a.csv}, ` + repeated(30, ", ", func(i int) string {
		return fmt.Sprintf(`{name: s%d, source: s%d, target_columns: [{target: a, expression: table.a * 2, dtype: smallint}]}`, i, i-1)
	}) + `, {source: s30, target: out.csv}]`
	onDatabases(t, files{"a.csv": "a\n0\n1\n1000\n"}, func(t *testing.T, s *site) {
		if lost := s.run(flow).Steps[0].Lost; len(lost) != 1 || lost[0].Count != 2 || !slices.Equal(lost[0].Examples, []string{"64000", "32768"}) {
			t.Errorf("lost %+v", lost)
		}
	})
}

func TestAPlainStepStoresNoRowsOnTheWay(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), stock)
	s.run(`{source: dirty.csv, target: dirty}`)
	sql, err := s.SQL(t.Context(), parse(t, `{source: dirty, having: result.n > 1, target_columns: [{target: n, expression: func.trim(table.qty), dtype: integer}]}`), "")
	if err != nil || strings.Contains(sql, "MATERIALIZED") {
		t.Errorf("the SQL is %s, %v", sql, err)
	}
}

func TestTheWidestStepsRun(t *testing.T) {
	const width, keys = 1600, 999
	name := func(i int) string { return fmt.Sprint("c", i) }
	number := func(i int) string { return fmt.Sprint(i * 1_000_003) }
	wide := repeated(width, ",", name) + "\n" + repeated(width, ",", number) + "\n"
	long := "g,k,v\n" + repeated(keys, "", func(i int) string { return fmt.Sprintf("x,%d,%s\n", i, number(i)) })
	s := newSite(t, enginetest.Postgres(t), files{"wide.csv": wide + strings.Repeat(",", width-1) + `"a""\b,{}"` + "\n", "plain.csv": wide, "long.csv": long})

	s.run(`{source: wide.csv, target: copy.csv, routes: [{name: all, where: "True", target: routed.csv}]}`)
	if s.text("copy.csv") != s.text("wide.csv") || s.text("routed.csv") != s.text("wide.csv") {
		t.Errorf("the copy is %.200s", s.text("copy.csv"))
	}
	report := s.run(`{source: plain.csv, target: cleaned.csv, target_columns: [` + repeated(width, ", ", func(i int) string {
		return fmt.Sprintf(`{target: c%d, expression: "func.concat(table.c%[1]d, '')", dtype: integer}`, i)
	}) + `], having: result.c1 > 0}`)
	if s.text("cleaned.csv") != wide || len(lostIn(report)) > 0 {
		t.Errorf("the cleaned file is %.200s", s.text("cleaned.csv"))
	}
	s.expectFailure(`{source: plain.csv, target: wide}`, "about 1,000 numbers")

	s.run(`{source: long.csv, target: pivot, aggregate: true, target_columns: [{target: g, source: g}], dynamic_columns: [{rows: {key: table.k},
		target: {target: c__key__, expression: "case((table.k == __key__, table.v))", dtype: bigint, agg: sum}}]}`)
	s.expect("pivot", "g,"+repeated(keys, ",", name)+"; x,"+repeated(keys, ",", number))
}

func TestTheSessionIsInUTCWhateverPGTZSays(t *testing.T) {
	t.Setenv("PGTZ", "Asia/Tokyo")
	address := enginetest.Postgres(t)
	// The server once took whichever of the two settings came last, in an order that was random.
	for range 10 {
		newSite(t, address, nil).expectAnswer("SHOW TimeZone", "UTC")
	}
}

func TestBadJSONIsNullFromVersion16(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), files{"doc.csv": "doc\n[[1]\n[1]\n"})
	const flow = `{source: doc.csv, target: out.csv, target_columns: [{target: doc, source: doc, dtype: json}]}`
	if s.ask("SELECT CAST(current_setting('server_version_num') AS integer) >= 160000")[0] == "false" {
		s.expectFailure(flow, "json")
		return
	}
	if lost := lostIn(s.run(flow)); lost["doc"] != 1 {
		t.Errorf("lost %v", lost)
	}
}

const joinAndRoute = `steps: [{name: j, kind: join, sources: [{source: stock, alias: s}, {source: new.csv, alias: n, join_map: [{a_column: sku, b_column: sku}]}],
	target: all.csv, target_columns: [{target: sku, source: s.sku}, {target: qty, source: n.qty}], routes: [{name: big, where: result.qty > 5, target: big.csv}]},
	{source: j, target: again.csv}]`

func TestAReadReplicaIsASource(t *testing.T) {
	primary := newSite(t, enginetest.Postgres(t), stock)
	primary.run(loadStock)
	s := newSite(t, enginetest.Replica(t, primary.url), stock)
	s.run(`{source: stock, target: out.csv, target_columns: [{target: sku, source: sku, sort: asc}, {target: qty, source: qty}]}`)
	s.expect("out.csv", oldStock)
	s.run(joinAndRoute)
	for _, name := range []string{"all.csv", "big.csv", "again.csv"} {
		s.expect(name, "sku,qty; b,20")
	}
	if profile, err := s.Profile(t.Context(), parse(t, `{source: stock}`), runner.PreviewRequest{}, "qty"); err != nil || profile.Distinct != 3 || profile.Max.Text != "3" {
		t.Errorf("the profile is %+v, %v", profile, err)
	}
	s.expectFailure(loadStock, "read replica")
}

func TestAUserWithoutTemporaryTablesReadsFilesAndOverwrites(t *testing.T) {
	admin := newSite(t, enginetest.Postgres(t), nil)
	role, address := enginetest.Role(t, admin.url)
	admin.exec("REVOKE TEMP ON DATABASE "+admin.ask("SELECT current_database()")[0]+" FROM PUBLIC", "GRANT CREATE ON SCHEMA public TO "+role)
	s := newSite(t, address, stock)
	s.run(`steps: [` + loadStock + `, {source: stock, source_where: table.qty > 1, target: stock}]`)
	s.expect("stock", "sku,qty; b,2; c,3")
}

func TestARunStopsWhereAReadThroughAViewCannotBeRuledOut(t *testing.T) {
	admin := newSite(t, enginetest.Postgres(t), nil)
	role, address := enginetest.Role(t, admin.url)
	admin.exec("REVOKE EXECUTE ON FUNCTION pg_get_viewdef(oid) FROM PUBLIC", "GRANT CREATE ON SCHEMA public TO "+role)
	s := newSite(t, address, nil)
	s.exec("CREATE TABLE codes AS SELECT 'x1' AS code", "CREATE VIEW seen AS SELECT * FROM codes")
	s.expectFailure(`{source: seen, target: codes, target_columns: [{target: code, source: code, dtype: integer}]}`,
		"cannot tell whether step1 reads codes through a view")
	s.expect("codes", "code; x1")
}

func TestAPoolerInTransactionModeIsLeftClean(t *testing.T) {
	direct := newSite(t, enginetest.Postgres(t), nil)
	direct.exec("ALTER DATABASE " + direct.ask("SELECT current_database()")[0] + " SET jit = on")
	s := newSite(t, enginetest.Pooler(t, direct.url), stock)
	s.run(loadStock)
	s.run(joinAndRoute)
	s.expect("again.csv", "sku,qty; b,20")
	s.expectFailure(`{source: twice.csv, target: stock, write: upsert, keys: [sku]}`, "same key")
	s.expectPreview(`{source: old.csv}`, oldStock)
	direct.expectAnswer("SELECT count(*) FROM pg_class WHERE relpersistence = 't'", "0")
	if got := s.otherProgram().do("SELECT current_setting('jit') || current_setting('transaction_read_only')"); got != "onoff" {
		t.Errorf("the pooler's next client has the settings %s", got)
	}
}

func TestAPreviewChangesNothingWhateverItCalls(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), stock)
	s.run(loadStock)
	s.exec("CREATE FUNCTION wipe() RETURNS integer LANGUAGE sql AS 'DELETE FROM stock; SELECT 1'")
	_, err := s.Profile(t.Context(), parse(t, `{kind: sql, sql: select wipe() as n}`), runner.PreviewRequest{}, "n")
	expectError(t, err, "read-only")
	s.expect("stock", oldStock)
}

func TestKeywordsNameADatabase(t *testing.T) {
	address, _ := url.Parse(enginetest.Postgres(t))
	s := newSite(t, fmt.Sprintf("host=127.0.0.1 port=%s dbname=%s user=postgres password='a://b.db'", address.Port(), address.Path[1:]), stock)
	s.run(loadStock)
	s.expect("stock", oldStock)
	targets, err := s.Targets(t.Context(), parse(t, loadStock), "")
	if err != nil || !strings.HasPrefix(targets[0].Identity, "postgres://"+address.Host+address.Path+" ") {
		t.Errorf("the targets are %+v, %v", targets, err)
	}
}

func TestACheckKnowsWhatTheServersVersionLacks(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), stock)
	const flow = `{source: old.csv, target: out.csv, target_columns: [{target: v, expression: "func.strip_accents(func.lag(table.sku).over())"}]}`
	report, err := s.Check(t.Context(), parse(t, flow))
	if refused := len(report.Problems) > 0; err != nil || refused != (enginetest.PostgresMajor(t) < 13) {
		t.Errorf("the check gave %v, %v", report.Problems, err)
	}
}
