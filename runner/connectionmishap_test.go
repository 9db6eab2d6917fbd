package runner_test

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"weft/engine/enginetest"
	"weft/runner"
)

func TestAPasswordComesFromItsVariableOrCommandAndIsNeverShown(t *testing.T) {
	const password = "s3cret/'#%"
	address, _ := url.Parse(enginetest.MariaDB(t))
	user := strings.TrimPrefix(address.Path, "/")
	enginetest.Exec(t, address.String(), "CREATE TABLE t (n integer)", "INSERT INTO t VALUES (1)",
		fmt.Sprintf("GRANT SELECT ON %s.* TO '%[1]s'@'127.0.0.1' IDENTIFIED BY '%s'", user, strings.ReplaceAll(password, "'", "''")))
	address.User = url.User(user)
	s := newSite(t, "", nil)
	t.Setenv("SHOP_PASSWORD", password)
	t.Setenv("WRONG_PASSWORD", "s3cret-no-more")
	calls := filepath.Join(s.dir, "calls")
	typedRaw := strings.Replace(address.String(), "@", ":s3cret/x@", 1)
	for connection, words := range map[runner.Connection]string{
		{PasswordEnv: "SHOP_PASSWORD"}: "",
		{PasswordCommand: `echo >> ` + calls + `; printf '%s\nlogin: me\n' "$SHOP_PASSWORD"`}: "",
		{PasswordEnv: "WRONG_PASSWORD"}:                         "the connection shop: cannot connect to MySQL",
		{PasswordEnv: "NO_SUCH_PASSWORD"}:                       "NO_SUCH_PASSWORD, which is not set",
		{PasswordCommand: "echo s3cret; s3cret"}:                "its password command failed",
		{Address: "me:s3cret@tcp(db)/shop.db"}:                  "does not start with its kind",
		{Address: typedRaw}:                                     "its address is not a URL",
		{Address: "postgres://me:1234/s3cret@127.0.0.1:1/db"}:   "its address is not a URL",
		{Address: "postgres://me:s3cret@127.0.0.1:1/db"}:        "cannot connect to PostgreSQL at 127.0.0.1:1",
		{Address: "postgres://me:s3cret@127.0.0.1/d?sslmode=x"}: "is not a PostgreSQL address",
	} {
		connection.Name = "shop"
		if connection.Address == "" {
			connection.Address = address.String()
		}
		s.SetConnections([]runner.Connection{connection})
		var err error
		log := logged(t, func() {
			s.run(`{kind: sql, sql: SELECT 1 AS n, target: out.csv}`)
			_, err = s.tryRun(`{source: t, connection: shop, target: out.csv}`)
		})
		if words != "" {
			expectError(t, err, words)
		} else if err != nil {
			t.Error(err)
		}
		if shown := fmt.Sprint(err, log, s.Connections()); strings.Contains(shown, "s3cret") {
			t.Errorf("the password is in %s", shown)
		}
	}
	if got := s.text("calls"); got != "\n" {
		t.Errorf("the command ran %d times", len(got))
	}
}

// slowSource is a query on a server that sends some rows and then takes an hour, with the ways to find and to end it there.
type slowSource struct {
	sql     string
	running func(t *testing.T, url string) int
	stop    func(t *testing.T) (url string, stop func())
}

var slowSources = map[string]slowSource{
	"postgres": {
		sql: "SELECT n, repeat('x', 99) AS slow FROM generate_series(1, 99999) AS n WHERE n < 50000 OR CAST(pg_sleep(3600) AS text) = ''",
		running: func(t *testing.T, url string) int {
			return len(newSite(t, url, nil).ask("SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"))
		},
		stop: func(t *testing.T) (string, func()) {
			url := enginetest.Postgres(t)
			return url, func() {
				enginetest.Exec(t, url, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'")
			}
		},
	},
	"mariadb": {
		sql: "SELECT seq AS n, repeat('x', 99) AS slow FROM seq_1_to_99999 WHERE seq < 50000 OR sleep(3600)",
		running: func(t *testing.T, url string) int {
			return len(enginetest.NativeRows(t, url, "SELECT id FROM information_schema.processlist WHERE db = database() AND state = 'User sleep'"))
		},
		stop: func(t *testing.T) (string, func()) {
			server, url := enginetest.OwnMariaDB(t)
			return url, server.Stop
		},
	},
}

func (s slowSource) await(t *testing.T, url string, want int) {
	t.Helper()
	for start := time.Now(); s.running(t, url) != want; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("the server does not come to run %d queries", want)
		}
	}
}

func TestACancelOrAStoppedServerLeavesTheOldTargets(t *testing.T) {
	for kind, source := range slowSources {
		t.Run(kind, func(t *testing.T) {
			url, stopServer := source.stop(t)
			l := newLinked(t, "", connectionKind{"sqlite", enginetest.SQLite}, files{"out.csv": "n\n0\n"})
			l.make("CREATE TABLE kept (n integer)", "INSERT INTO kept VALUES (0)")
			l.SetConnections([]runner.Connection{{Name: "there", Address: l.there}, {Name: "slow", Address: url}})
			interrupt := func(target string, mishap func(cancel func())) error {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				flow := parse(t, fmt.Sprintf(`{kind: sql, connection: slow, sql: %q, target: %s}`, source.sql, target))
				ended := make(chan error)
				go func() {
					_, err := l.Run(ctx, flow, runner.RunRequest{})
					ended <- err
				}()
				source.await(t, url, 1)
				mishap(cancel)
				return <-ended
			}
			const table = "kept, target_connection: there"
			for _, target := range []string{"out.csv", table} {
				if err := interrupt(target, func(cancel func()) { cancel() }); !errors.Is(err, context.Canceled) {
					t.Errorf("a cancel gives %v", err)
				}
				source.await(t, url, 0)
			}
			expectError(t, interrupt(table, func(func()) { stopServer() }), "the connection slow: ")
			l.expect("out.csv", "n; 0")
			l.expectThere("kept", "n; 0")
		})
	}
}
