// Package enginetest gives tests a fresh database on each real engine.
package enginetest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"weft/engine"
	"weft/engine/connect"
	"weft/engine/duckdb"
)

// Main runs a package's tests and then stops the servers that they started. Call it from TestMain.
func Main(m *testing.M) {
	code := m.Run()
	stopPostgres()
	stopMariaDB()
	os.Exit(code)
}

// Each runs test once for each engine, with the --db value of an empty database. Trino takes part when WEFT_TRINO is set.
func Each(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	EachWithKeys(t, test)
	if os.Getenv(TrinoVariable) != "" {
		t.Run("trino", func(t *testing.T) { test(t, Trino(t)) })
	}
}

// EachWithKeys is Each for the engines whose tables have keys and defaults.
func EachWithKeys(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	t.Run("duckdb", func(t *testing.T) { test(t, DuckDB(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// DuckDB returns the path of a DuckDB file that does not exist yet.
func DuckDB(t testing.TB) string { return filepath.Join(t.TempDir(), "test.duckdb") }

// Open returns a session that ends with the test.
func Open(t testing.TB, url string) engine.Session {
	t.Helper()
	database, err := connect.Parse(url, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	session, err := database.Open(t.Context(), duckdb.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

// Exec commits statements, such as those that make a test's tables, in the database's own SQL.
func Exec(t testing.TB, url string, statements ...string) {
	t.Helper()
	if speaksForItself(url) {
		execNative(t, url, statements)
		return
	}
	session := Open(t, url)
	defer session.Close()
	err := session.Transaction(t.Context(), true, func() error { return engine.ExecAll(t.Context(), session, statements...) })
	if err != nil {
		t.Fatal(err)
	}
}

// Await repeats a query until its first column is want, since a server ends and lists queries in its own time.
func Await(t testing.TB, session engine.Session, query string, want ...string) {
	t.Helper()
	// This stays under the five minutes after which Trino drops a query that nobody asks about.
	const patience = time.Minute
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		got, err := engine.Texts(t.Context(), session, query)
		if err == nil && slices.Equal(got, want) {
			return
		}
		if err != nil || time.Since(start) > patience {
			t.Fatalf("%s gives %q, %v; want %q", query, got, err, want)
		}
	}
}

// Endless returns a query of one number, n, that takes hours.
func Endless(url string) string {
	series := "generate_series(1, 10000)"
	if IsTrino(url) {
		series = "UNNEST(sequence(1, 10000))"
	}
	return "SELECT count(*) AS n FROM " + series + " a(x), " + series + " b(y), " + series + " c(z) WHERE (x + y + z) % 7 = 1"
}

// Unavailable skips a test that lacks a program, except in CI, where it fails.
func Unavailable(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}
