package sqllog_test

import (
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/connect"
	"weft/engine/duckdb"
	"weft/engine/enginetest"
	"weft/engine/internal/sqllog"
	"weft/model"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// startLog turns the log on, and returns its path.
func startLog(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "weft.log")
	t.Setenv(sqllog.Variable, path)
	return path
}

// wantLines checks that each pattern matches a line of the log, and returns the log.
func wantLines(t *testing.T, path string, patterns ...string) string {
	t.Helper()
	log, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).Match(log) {
			t.Errorf("no line matches %s in\n%s", pattern, log)
		}
	}
	return string(log)
}

func TestStatementsOfEverySessionAreAppended(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db string) {
		path := startLog(t)
		enginetest.Exec(t, db, "CREATE TABLE stock AS SELECT 1 AS n")
		session := enginetest.Open(t, db)
		if _, err := engine.Rows(t.Context(), session, "SELECT n\nFROM nowhere"); err == nil {
			t.Error("a query of a missing table did not fail")
		}
		if _, err := session.Columns(t.Context(), "SELECT 1 AS described"); err != nil {
			t.Fatal(err)
		}
		wantLines(t, path,
			`level=INFO msg=run engine=`+session.Dialect().ID+` db=\S+ session=\S+ duration=[0-9.]+\S*s sql="CREATE TABLE stock AS SELECT 1 AS n"`,
			`level=ERROR .* error=".*nowhere.*" sql="SELECT n\\nFROM nowhere"`,
			`sql=.*SELECT 1 AS described`)
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the log is not for its owner alone: %v, %v", info, err)
		}
	})
}

func TestPostgresLogsItsCopiesAndNoPassword(t *testing.T) {
	address, err := url.Parse(enginetest.Postgres(t))
	if err != nil {
		t.Fatal(err)
	}
	const password = "opensesame"
	address.User = url.UserPassword("postgres", password)
	keywords := "user=postgres password=" + password + " host=" + address.Hostname() + " port=" + address.Port() + " dbname=" + address.Path[1:]
	for _, db := range []string{address.String(), keywords} {
		path := startLog(t)
		server := enginetest.Open(t, db).(engine.Server)
		table, err := server.Load(t.Context(), []model.Column{{Name: "a", Type: model.Of(model.Text)}}, strings.NewReader("x\n"))
		if err == nil {
			_, err = server.Unload(t.Context(), "SELECT a FROM "+table, io.Discard)
		}
		if err := errors.Join(err, server.Close()); err != nil {
			t.Fatal(err)
		}
		log := wantLines(t, path, " db=postgres://"+address.Host+address.Path+" ", "BEGIN ISOLATION", "FROM STDIN", "TO STDOUT", "DROP TABLE")
		if strings.Contains(log, password) {
			t.Errorf("the password is in the log:\n%s", log)
		}
	}
}

func TestALogThatCannotBeOpenedIsAnError(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, db string) {
		t.Setenv(sqllog.Variable, filepath.Join(t.TempDir(), "missing", "weft.log"))
		database, err := connect.Parse(db, t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		_, err = database.Open(t.Context(), duckdb.Options{})
		if err == nil || !strings.Contains(err.Error(), "weft.log: no such file or directory. Set WEFT_LOG") || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("the error is %v", err)
		}
	})
}
