package bridge_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"weft/engine"
	"weft/engine/connect"
	"weft/engine/duckdb"
	"weft/engine/enginetest"
	"weft/model"
)

// writerFunc is an io.Writer that does something whenever it is given rows.
type writerFunc func()

func (f writerFunc) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}

const digits = "(SELECT 0 AS n UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 UNION SELECT 5 UNION SELECT 6 UNION SELECT 7)"

// endless selects from more rows than any test could read.
func endless(items string) string {
	return "SELECT " + items + " FROM " + digits + " AS " + strings.Join(strings.Fields("a b c d e f g h i j k l m"), ", "+digits+" AS ")
}

func await(t *testing.T, url, query, want string) {
	t.Helper()
	for start := time.Now(); strings.Join(enginetest.NativeRows(t, url, query), "") != want; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("%s never gives %s", query, want)
		}
	}
}

func running(start string) string {
	return "SELECT count(*) FROM information_schema.processlist WHERE db = database() AND info LIKE '" + start + "%'"
}

func TestACancelEndsTheQuery(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, "CREATE TABLE t (n int)")
		reader := openReader(t, url)
		rows := wholeQuery(t, reader, "SELECT 1 AS n")
		for _, rows.Query = range []string{endless("m.n"), endless("sum(a.n + m.n) AS n")} {
			ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
			_, err := reader.Stream(ctx, rows, io.Discard)
			cancel()
			same(t, "the error", err, context.DeadlineExceeded)
			if isMySQL(url) {
				await(t, url, running("SELECT %UNION")+" AND id <> connection_id()", "0")
			}
		}
		rows.Query = endless("7 AS n")
		rows.Limit = 2
		same(t, "the next query", stream(t, reader, rows), "7 / 7")
	})
}

func TestAServerThatStopsGivesNoShortResult(t *testing.T) {
	server, url := enginetest.OwnMariaDB(t)
	bySocket := "mariadb://root@/" + url[strings.LastIndex(url, "/")+1:] + "?socket=" + server.Socket()
	reader := openReader(t, bySocket)
	_, err := reader.Stream(t.Context(), wholeQuery(t, reader, endless("m.n")), writerFunc(server.Stop))
	fails(t, err, "the connection to the server was lost")
	_, err = must(connect.Parse(url, "")).OpenReader(t.Context(), duckdb.Options{})
	fails(t, err, "Check the address, and that the server is running")
}

func TestNoPasswordReachesAMessageOrTheLog(t *testing.T) {
	log := t.TempDir() + "/log"
	t.Setenv("WEFT_LOG", log)
	address := enginetest.MariaDB(t)
	user := address[strings.LastIndex(address, "/")+1:]
	enginetest.Exec(t, address, "CREATE USER "+user+"@'127.0.0.1' IDENTIFIED BY 'se/cret'", "GRANT SELECT ON "+user+".* TO "+user+"@'127.0.0.1'")
	as := func(password string) string { return strings.Replace(address, "root", user+":"+password, 1) }
	for address, want := range map[string]string{
		as("cret"):                        "Check the user and the password",
		as("se/cret"):                     "write / as %2F",
		as("1?cret"):                      "write / as %2F",
		as("se%2Fcret") + "?cret=1":       "an option that weft does not know",
		as("se%2Fcret") + "?tls-ca=/none": "no certificate can be read",
	} {
		database := must(connect.Parse(address, ""))
		_, err := database.OpenReader(t.Context(), duckdb.Options{})
		fails(t, err, want)
		same(t, "a password in "+err.Error()+database.Place(), strings.Contains(err.Error()+database.Place(), "cret"), false)
	}
	refuses(t, as("se%2Fcret"), values("n", "(1)"), "", "denied")
	same(t, "a password in the log", strings.Contains(string(must(os.ReadFile(log))), "cret"), false)
}

// numbers overwrites a table with columns of bigint.
func numbers(ctx context.Context, session engine.Session, name, query string, columns ...string) error {
	table, err := session.Table(ctx, name)
	if err == nil {
		err = session.Lock(ctx, table, true)
	}
	if err != nil {
		return err
	}
	content := engine.Content{Query: query}
	for _, column := range columns {
		content.Columns = append(content.Columns, model.Column{Name: column, Type: model.Of(model.Bigint)})
	}
	_, err = session.Replace(ctx, table, content)
	return err
}

func TestAWriteThatIsCancelledOrFailsLeavesAllAsItWas(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		mustWrite(t, url, "SELECT CAST(7 AS bigint) AS n", "")
		// The first keeps the table, and the second makes it anew.
		for _, column := range []string{"n", "other"} {
			session := enginetest.Open(t, url)
			ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
			err := session.Transaction(ctx, true, func() error { return numbers(ctx, session, "t", "FROM range(9999999999)", column) })
			cancel()
			same(t, "the error", errors.Is(err, context.DeadlineExceeded), true)

			session = enginetest.Open(t, url)
			err = session.Transaction(t.Context(), true, func() error {
				return errors.Join(numbers(t.Context(), session, "u", "FROM range(3)", "n"),
					numbers(t.Context(), session, "t", "SELECT if(range = 50000, error('late'), range) FROM range(60000)", column))
			})
			fails(t, err, "late")
			holds(t, url, "SELECT n FROM t", "7")
			same(t, "tables", tablesOf(t, url), "t")
		}
	})
}

func TestRunsTakeTurnsAndReadersDoNotWait(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		mustWrite(t, url, "SELECT CAST(7 AS bigint) AS n", "")
		first, second := enginetest.Open(t, url), enginetest.Open(t, url)
		err := first.Transaction(t.Context(), true, func() error {
			err := numbers(t.Context(), first, "t", "FROM range(2)", "n")
			holds(t, url, "SELECT n FROM t", "7")
			ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
			defer cancel()
			waited := second.Transaction(ctx, true, func() error { return second.Lock(ctx, must(second.Table(t.Context(), "t")), false) })
			same(t, "the second run", waited, context.DeadlineExceeded)
			return err
		})
		same(t, "the first run", err, nil)
		holds(t, url, "SELECT n FROM t", "0 / 1")
		same(t, "the second run, later", second.Transaction(t.Context(), true, func() error { return numbers(t.Context(), second, "t", "FROM range(1)", "m") }), nil)
		holds(t, url, "SELECT m FROM t", "0")
	})
}

func TestARunSeesWhatWasCommittedWhileItWaited(t *testing.T) {
	url := enginetest.MariaDB(t)
	enginetest.Exec(t, url, "CREATE TABLE t (n bigint)")
	session := enginetest.Open(t, url)
	err := session.Transaction(t.Context(), true, func() error {
		table := must(session.Table(t.Context(), "t"))
		count := func() string { return must(engine.Texts(t.Context(), session, "SELECT count(*) FROM "+table.SQL))[0] }
		same(t, "before", count(), "0")
		enginetest.Exec(t, url, "INSERT INTO t VALUES (1)")
		err := session.Lock(t.Context(), table, true)
		same(t, "after", count(), "1")
		other := enginetest.Native(t, url)
		must(other.Exec("SET innodb_lock_wait_timeout = 1"))
		_, waited := other.Exec("INSERT INTO t VALUES (2)")
		fails(t, waited, "Lock wait timeout")
		return err
	})
	same(t, "the run", err, nil)
}

func TestTheNextRunClearsUpAfterAKilledOne(t *testing.T) {
	url := enginetest.MariaDB(t)
	killed := enginetest.Open(t, url)
	_ = killed.Transaction(t.Context(), true, func() error {
		return errors.Join(numbers(t.Context(), killed, "t", "FROM range(2)", "n"), killed.Close(), io.EOF)
	})
	same(t, "a table is left", strings.HasPrefix(tablesOf(t, url), "weft_new_"), true)
	mustWrite(t, url, values("n", "(1)"), "")
	same(t, "tables", tablesOf(t, url), "t")
}

// cutAtCommit returns the address of a relay that passes a COMMIT on, and drops the connection before its answer.
func cutAtCommit(t *testing.T, address string) string {
	parsed := must(url.Parse(address))
	server, listener := parsed.Host, must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	relay := func(client net.Conn) {
		upstream := must(net.Dial("tcp", server))
		defer upstream.Close()
		go func() { _, _ = io.Copy(client, upstream) }()
		for data := make([]byte, 1<<16); ; {
			size, err := client.Read(data)
			if strings.Contains(string(data[:size]), "\x03COMMIT") {
				client.Close()
			}
			if _, failure := upstream.Write(data[:size]); err != nil || failure != nil {
				return
			}
		}
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client)
		}
	}()
	parsed.Host = listener.Addr().String()
	return parsed.String() + "?tls=false"
}

func TestALostAnswerToCommitIsAnUnknownOutcome(t *testing.T) {
	url := enginetest.MariaDB(t)
	enginetest.Exec(t, url, "CREATE TABLE t (n bigint)")
	session := enginetest.Open(t, cutAtCommit(t, url))
	err := session.Transaction(t.Context(), true, func() error { return numbers(t.Context(), session, "t", "FROM range(2)", "n") })
	same(t, "unknown", errors.Is(err, engine.ErrOutcomeUnknown), true)
}

func TestASmallWriteAsksOnlyForItsKeys(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, "CREATE TABLE t (k varchar(9) PRIMARY KEY, u int UNIQUE)", "INSERT INTO t VALUES ('a', 1), ('b', 2)")
		log := t.TempDir() + "/log"
		t.Setenv("WEFT_LOG", log)
		refuses(t, url, values("k, u", "('a', 3), ('c', 2)"), "write: upsert", "already has")
		sent := string(must(os.ReadFile(log)))
		same(t, "by keys", strings.Contains(sent, " IN ('a', 'c')") && strings.Contains(sent, " IN (2, 3)"), true)

		many := "SELECT 'k' || range AS k, range + 3 AS u FROM range(10001) UNION ALL SELECT 'a', 0"
		same(t, "updates among many", mustWrite(t, url, many, "write: upsert").Changes.Updated, 1)
	})
}
