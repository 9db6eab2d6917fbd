package runner_test

import (
	"slices"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/model"
)

var people = files{
	"two.csv":   "id,name\n1,a\n2,b\n",
	"other.csv": "id,name\n2,B\n3,c\n",
	"extra.csv": "id,name,extra\n1,a,e\n",
	"twice.csv": "id,name\n2,x\n2,y\n",
}

// onDatabases runs a test on the engines that have keys and defaults.
func onDatabases(t *testing.T, given files, test func(t *testing.T, s *site)) {
	t.Helper()
	enginetest.EachWithKeys(t, func(t *testing.T, url string) { test(t, newSite(t, url, given)) })
}

func (s *site) exec(statements ...string) {
	s.t.Helper()
	enginetest.Exec(s.t, s.url, statements...)
}

func (s *site) tryExec(statement string) error {
	session := enginetest.Open(s.t, s.url)
	defer session.Close()
	return session.Transaction(s.t.Context(), true, func() error { return engine.ExecAll(s.t.Context(), session, statement) })
}

func (s *site) expectAnswer(query, want string) {
	s.t.Helper()
	if got := strings.Join(s.ask(query), "; "); got != want {
		s.t.Errorf("%s gives\n  %s\nwant\n  %s", query, got, want)
	}
}

func (s *site) expectFailure(flow, words string) {
	s.t.Helper()
	_, err := s.tryRun(flow)
	expectError(s.t, err, words)
}

func (s *site) features(name string) []string {
	s.t.Helper()
	session := enginetest.Open(s.t, s.url)
	defer session.Close()
	table, err := session.Table(s.t.Context(), name)
	if err != nil {
		s.t.Fatal(err)
	}
	definition, err := session.Definition(s.t.Context(), table)
	if err != nil {
		s.t.Fatal(err)
	}
	return engine.RebuildLoses(table, definition, nil)
}

func (s *site) isPostgres() bool { return strings.HasPrefix(s.url, "postgres") }

func TestOverwritingKeepsATablesWholeDefinition(t *testing.T) {
	onDatabases(t, people, func(t *testing.T, s *site) {
		stored := ""
		if s.isPostgres() {
			stored = " STORED"
		}
		s.exec(`CREATE TABLE p (id integer PRIMARY KEY, name text NOT NULL CHECK (name <> 'z'), cc varchar(3) DEFAULT 'x',
			twice integer GENERATED ALWAYS AS (id * 2)`+stored+`)`,
			"CREATE INDEX by_cc ON p (cc)", "COMMENT ON COLUMN p.name IS 'given'", "INSERT INTO p (id, name, cc) VALUES (1, 'old', 'o'), (7, 'old', 'o')")
		before := s.features("p")
		for _, want := range []string{"PRIMARY KEY", "NOT NULL on name", "CHECK", "the default of cc", "the generated column twice", "index by_cc", "the comment on name"} {
			if !slices.ContainsFunc(before, func(feature string) bool { return strings.Contains(feature, want) }) {
				t.Errorf("%q is not among %q", want, before)
			}
		}
		s.run(`{source: two.csv, target: p}`)
		s.expect("p", "id,name,cc,twice; 1,a,x,2; 2,b,x,4")
		if after := s.features("p"); !slices.Equal(after, before) {
			t.Errorf("the definition was %q, and is %q", before, after)
		}
		s.expectFailure(`{source: twice.csv, target: p}`, "2")
		s.expectRefusal(`{source: p, target: p}`, "computes its column twice")
		s.expectRefusal(`{source: extra.csv, target: p}`, "no column extra")
		s.expectFailure(`{source: extra.csv, target: p}`, "rebuild: true")
		s.expect("p", "id,name,cc,twice; 1,a,x,2; 2,b,x,4")

		s.run(`{source: extra.csv, target: p, rebuild: true}`)
		s.expect("p", "id,name,extra; 1,a,e")
		if after := s.features("p"); len(after) > 0 {
			t.Errorf("the rebuilt table has %q", after)
		}
	})
}

func TestACheckListsWhatARebuildWouldLose(t *testing.T) {
	onEachEngine(t, people, func(t *testing.T, s *site) {
		s.exec("CREATE TABLE p (id real, name varchar NOT NULL)")
		report, err := s.Check(t.Context(), parse(t, `{source: extra.csv, target: p}`))
		if err != nil || len(report.Problems) != 1 || !slices.Contains(report.Problems[0].RebuildLoses, "NOT NULL on name") {
			t.Errorf("the check gave %+v, %v", report.Problems, err)
		}
		report, err = s.Check(t.Context(), parse(t, `steps: [{source: extra.csv, target: p, rebuild: true}, {source: extra.csv, target: p}]`))
		if err != nil || model.HasErrors(report.Problems) {
			t.Errorf("after a rebuild the check gave %+v, %v", report.Problems, err)
		}
	})
}

func TestViewsAndTablesReplaceEachOtherOnlyOnRequest(t *testing.T) {
	onEachEngine(t, people, func(_ *testing.T, s *site) {
		s.run(`steps: [{source: two.csv, target: p}, {source: other.csv, target: q}, {source: p, target: v, target_type: view}]`)
		s.expectRefusal(`{source: p, target: q, target_type: view}`, "rebuild")
		s.expectRefusal(`{source: q, target: v}`, "rebuild")
		s.expect("q", "id,name; 2,B; 3,c")
		if !enginetest.IsTrino(s.url) {
			s.run(`steps: [{source: v, target: v, rebuild: true}, {source: p, target: q, target_type: view, rebuild: true}, {source: other.csv, target: p}]`)
			s.expect("v", "id,name; 1,a; 2,b")
			s.expect("q", "id,name; 2,B; 3,c")
		}
	})
}

func TestABareTableKeepsItsComment(t *testing.T) {
	onDatabases(t, people, func(_ *testing.T, s *site) {
		s.exec("CREATE TABLE p (name text, id integer)", "COMMENT ON TABLE p IS 'people'")
		s.run(`{source: extra.csv, target: p}`)
		s.expect("p", "id,name,extra; 1,a,e")
		if s.isPostgres() {
			s.expectAnswer("SELECT obj_description(to_regclass('p'))", "people")
		} else {
			s.expectAnswer("SELECT comment FROM duckdb_tables() WHERE table_name = 'p'", "people")
		}
	})
}

func TestSequencesMovePastLoadedValues(t *testing.T) {
	onDatabases(t, people, func(_ *testing.T, s *site) {
		columns := []string{"integer DEFAULT nextval('ids')"}
		if s.isPostgres() {
			columns = append(columns, "serial", "bigint GENERATED ALWAYS AS IDENTITY")
		}
		for _, column := range columns {
			s.exec("DROP TABLE IF EXISTS p", "DROP SEQUENCE IF EXISTS ids")
			s.exec("CREATE SEQUENCE ids", "CREATE TABLE p (id "+column+" PRIMARY KEY, name text)")
			s.run(`{source: two.csv, target: p}`)
			s.exec("INSERT INTO p (name) VALUES ('next')")
			s.expect("p", "id,name; 1,a; 2,b; 3,next")
			// A sequence never goes back.
			s.run(`{source: two.csv, source_where: table.id == 1, target: p}`)
			s.exec("INSERT INTO p (name) VALUES ('next')")
			s.expect("p", "id,name; 1,a; 4,next")
		}
		s.exec("CREATE SEQUENCE more", "CREATE TABLE q (id integer DEFAULT nextval('more'), name text)")
		s.run(`{source: two.csv, target: q, write: append}`)
		s.exec("INSERT INTO q (name) VALUES ('next')")
		s.expect("q", "id,name; 1,a; 2,b; 3,next")
	})
}

func TestATableThatIsReferredToIsOverwrittenWhileTheKeyHolds(t *testing.T) {
	onDatabases(t, people, func(_ *testing.T, s *site) {
		actions := []string{""}
		if s.isPostgres() {
			actions = append(actions, "ON DELETE CASCADE", "ON DELETE SET NULL", "ON DELETE RESTRICT")
		}
		for _, action := range actions {
			s.exec("DROP TABLE IF EXISTS child", "DROP TABLE IF EXISTS p")
			s.exec("CREATE TABLE p (id integer PRIMARY KEY, name text, note text DEFAULT 'new')", "CREATE TABLE child (p integer REFERENCES p (id) "+action+")",
				"INSERT INTO p VALUES (1, 'old', 'old'), (2, 'old', 'old')", "INSERT INTO child VALUES (2)")
			s.run(`{source: other.csv, target: p}`)
			s.expectFailure(`{source: two.csv, source_where: table.id == 1, target: p}`, "child refers to its row with id = 2")
			s.expectFailure(`{source: twice.csv, target: p}`, `id of p is unique, and the rows repeat "2"`)
			s.expectFailure(`{source: two.csv, target: p, target_columns: [{target: name, source: name}]}`, "p requires id")
			s.expectFailure(`{source: extra.csv, target: p, rebuild: true}`, "child")
			s.expect("p", "id,name,note; 2,B,new; 3,c,new")
			s.expect("child", "p; 2")
		}
	})
}

func TestATableThatRefersToItselfIsOverwritten(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), files{"staff.csv": "id,boss\n3,\n2,3\n", "orphan.csv": "id,boss\n2,3\n"})
	s.exec("CREATE TABLE staff (id integer PRIMARY KEY, boss integer REFERENCES staff ON DELETE CASCADE)",
		"CREATE TABLE desks (owner integer REFERENCES staff ON DELETE CASCADE)", "INSERT INTO staff VALUES (1, NULL), (2, 1)", "INSERT INTO desks VALUES (2)")
	s.run(`{source: staff.csv, target: staff}`)
	s.expectFailure(`{source: orphan.csv, target: staff}`, "staff")
	s.expect("staff", "id,boss; 2,3; 3,∅")
	s.expect("desks", "owner; 2")
}

func TestInheritingTablesAndPartitionsStay(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), people)
	s.exec("CREATE TABLE p (id bigint, name text)", "CREATE TABLE heir () INHERITS (p)", "INSERT INTO heir VALUES (9, 'heir')",
		"CREATE TABLE parted (id bigint, name text) PARTITION BY RANGE (id)", "CREATE TABLE part PARTITION OF parted DEFAULT", "INSERT INTO parted VALUES (9, 'old')")
	s.run(`steps: [{source: two.csv, target: p}, {source: two.csv, target: parted}]`)
	s.expectFailure(`{source: p, target: p}`, "inherit")
	s.expect("p", "id,name; 1,a; 2,b; 9,heir")
	s.expect("part", "id,name; 1,a; 2,b")
}

func TestAPublishedTableStaysPublished(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), people)
	s.exec("CREATE TABLE keyless (id integer, name text)", "CREATE TABLE keyed (id integer PRIMARY KEY, name text)", "CREATE PUBLICATION news FOR TABLE keyless, keyed")
	s.run(`steps: [{source: other.csv, for_each: {t: [keyless, keyed]}, target: "{t}"}, {source: two.csv, for_each: {t: [keyless, keyed]}, target: "{t}"}]`)
	s.expect("keyless", "id,name; 1,a; 2,b")
	s.expectAnswer("SELECT tablename FROM pg_publication_tables ORDER BY 1", "keyed; keyless")
}

func TestARebuiltTableHasExactlyTheGrantsThatItHad(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), people)
	reader, _ := enginetest.Role(t, s.url)
	barred, _ := enginetest.Role(t, s.url)
	s.exec("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO "+barred, "CREATE TABLE p (name text, id integer)", "REVOKE ALL ON p FROM "+barred,
		"GRANT INSERT ON p TO "+reader+" WITH GRANT OPTION", "GRANT SELECT (name) ON p TO "+reader, "REVOKE TRIGGER ON p FROM postgres")
	const grants = `SELECT CAST(item AS text) FROM pg_class, unnest(relacl) item WHERE relname = 'p'
		UNION ALL SELECT attname || CAST(attacl AS text) FROM pg_attribute WHERE attrelid = to_regclass('p') AND attacl IS NOT NULL ORDER BY 1`
	before := strings.Join(s.ask(grants), "; ")
	s.run(`{source: extra.csv, target: p}`)
	s.expect("p", "id,name,extra; 1,a,e")
	s.expectAnswer(grants, before)
}

func TestAReplacedViewKeepsItsOptions(t *testing.T) {
	s := newSite(t, enginetest.Postgres(t), people)
	s.run(`{source: two.csv, target: p}`)
	s.exec("CREATE VIEW v WITH (security_barrier) AS SELECT name FROM p", "CREATE MATERIALIZED VIEW m AS SELECT id, name FROM p")
	s.run(`{source: p, target: v, target_type: view}`)
	s.expectAnswer("SELECT reloptions FROM pg_class WHERE relname = 'v'", "{security_barrier=true}")
	s.expectRefusal(`{source: p, target: m, target_type: view}`, "materialized")
	s.expectRefusal(`{source: p, target: m}`, "rebuild")
}

func TestAReaderWithAnOlderSnapshotSeesTheOldRows(t *testing.T) {
	for _, c := range []struct{ table, source string }{
		{"id integer PRIMARY KEY, name text", "two.csv"}, {"id bigint, name text", "two.csv"}, {"id bigint, gone date, name text", "extra.csv"},
	} {
		s := newSite(t, enginetest.Postgres(t), people)
		s.exec("CREATE TABLE p ("+c.table+")", "INSERT INTO p (id, name) VALUES (7, 'old')")
		reader := s.otherProgram()
		reader.do("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
		s.run(`{source: ` + c.source + `, target: p}`)
		if got := reader.do("SELECT string_agg(name, ',') FROM p"); got != "old" {
			t.Errorf("with (%s) the reader saw %q", c.table, got)
		}
	}
}
