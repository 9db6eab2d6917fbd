package runner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
)

// connectionKind makes empty databases of one kind.
type connectionKind struct {
	name string
	make func(testing.TB) string
}

// keyedKinds are those whose tables have keys and defaults.
var keyedKinds = []connectionKind{
	{"duckdb", enginetest.DuckDB}, {"postgres", enginetest.Postgres}, {"mariadb", enginetest.MariaDB}, {"sqlite", enginetest.SQLite},
}

func allKinds() []connectionKind {
	if os.Getenv(enginetest.TrinoVariable) == "" {
		return keyedKinds
	}
	return append(slices.Clip(keyedKinds), connectionKind{"trino", enginetest.Trino})
}

// linked is a site with a connection named there.
type linked struct {
	*site
	kind, there string
}

func newLinked(t *testing.T, engine string, kind connectionKind, given files) *linked {
	t.Helper()
	l := &linked{site: newSite(t, engine, given), kind: kind.name, there: kind.make(t)}
	l.SetConnections([]runner.Connection{{Name: "there", Address: l.there}})
	return l
}

// onEachKind runs a test for each kind of connection, with DuckDB computing.
func onEachKind(t *testing.T, kinds []connectionKind, given files, test func(t *testing.T, l *linked)) {
	t.Helper()
	for _, kind := range kinds {
		t.Run(kind.name, func(t *testing.T) { test(t, newLinked(t, enginetest.DuckDB(t), kind, given)) })
	}
}

// onEachPair does so with PostgreSQL computing too.
func onEachPair(t *testing.T, given files, test func(t *testing.T, l *linked)) {
	t.Helper()
	onEachKind(t, keyedKinds, given, test)
	for _, kind := range keyedKinds {
		t.Run(kind.name+" from postgres", func(t *testing.T) { test(t, newLinked(t, enginetest.Postgres(t), kind, given)) })
	}
}

func (l *linked) make(statements ...string) {
	l.t.Helper()
	enginetest.Exec(l.t, l.there, statements...)
}

// sorted spells a workflow's last rows, sorted.
func (s *site) sorted(flow string) string {
	s.t.Helper()
	result, err := s.Preview(s.t.Context(), parse(s.t, flow), runner.PreviewRequest{})
	if err != nil {
		return err.Error()
	}
	all := lines(result.Columns, result.Rows)
	slices.Sort(all[1:])
	return strings.Join(all, "; ")
}

func (l *linked) expectThere(table, want string) {
	l.t.Helper()
	if got := l.sorted(`{source: ` + table + `, connection: there}`); got != want {
		l.t.Errorf("%s holds\n  %s\nwant\n  %s", table, got, want)
	}
}

// problem returns the first error of a check.
func (s *site) problem(flow string) model.Problem {
	s.t.Helper()
	report, err := s.Check(s.t.Context(), parse(s.t, flow))
	i := slices.IndexFunc(report.Problems, func(p model.Problem) bool { return p.Severity == model.Error })
	if err != nil || i < 0 {
		s.t.Fatalf("the check of %s gives %v, %v", flow, report.Problems, err)
	}
	return report.Problems[i]
}

// logged returns the lines that work adds to the log of statements.
func logged(t *testing.T, work func()) []string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log")
	t.Setenv("WEFT_LOG", path)
	work()
	t.Setenv("WEFT_LOG", "")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(text), "\n")
}
