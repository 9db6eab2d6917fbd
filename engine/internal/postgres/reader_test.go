package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/engine/internal/postgres"
	"weft/engine/internal/sqllog"
	"weft/model"
	"weft/sqlgen/dialect"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func eachServer(t *testing.T, test func(t *testing.T, url string)) {
	t.Run("usual", func(t *testing.T) { test(t, enginetest.Postgres(t)) })
	t.Run("old", func(t *testing.T) { test(t, enginetest.OldPostgres(t)) })
}

func openReader(t *testing.T, url string) *postgres.Reader {
	t.Helper()
	reader, err := postgres.OpenReader(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { reader.Close() })
	return reader
}

// source is what a Session and a Reader have in common.
type source interface {
	Dialect() *dialect.Dialect
	Table(ctx context.Context, name string) (engine.Table, error)
	Unload(ctx context.Context, query string, csv io.Writer) (int64, error)
}

// read returns a table, without what only a write needs, and the lines of its printed rows.
func read(t *testing.T, from source, name string) (engine.Table, []string) {
	t.Helper()
	table, err := from.Table(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	if !table.Exists {
		return table, nil
	}
	var items []string
	for i, field := range table.Fields {
		items = append(items, from.Dialect().Print(from.Dialect().Read(field).SQL, field.Type))
		table.Fields[i] = dialect.Field{Column: field.Column, Storage: dialect.Storage{Native: field.Native}}
	}
	var csv strings.Builder
	count, err := from.Unload(t.Context(), "SELECT "+strings.Join(items, ", ")+" FROM "+table.SQL, &csv)
	if err != nil {
		t.Fatal(err)
	}
	return table, append(strings.Split(csv.String(), "\n"), fmt.Sprint(count, " rows"))
}

func expectSame(t *testing.T, reader, session source, names ...string) {
	t.Helper()
	for _, name := range names {
		got, gotLines := read(t, reader, name)
		want, wantLines := read(t, session, name)
		if !reflect.DeepEqual(got, want) || len(gotLines) != len(wantLines) {
			t.Fatalf("%s is\n%+v with %d lines, want\n%+v with %d", name, got, len(gotLines), want, len(wantLines))
		}
		for i := range wantLines {
			if gotLines[i] != wantLines[i] {
				t.Errorf("%s has the line\n%s, want\n%s", name, gotLines[i], wantLines[i])
			}
		}
	}
}

// samples are types, each with some values.
var samples = [][]string{
	{"boolean", "true", "false"},
	{"smallint", "-32768"},
	{"integer", "2147483647"},
	{"bigint", "-9223372036854775808"},
	{"numeric", "100", "1.500", "0.000", "NaN", "-123456789012345678901234567890123456789012.00000000000000000001"},
	{"numeric(12,2)", "2.5", "100"},
	{"numeric(3,3)", "0.12"},
	{"numeric(38,10)", "30"},
	{"numeric(60,20)", "0.1"},
	{"real", "0.1", "-0", "1e6", "33554448", "3.4028235e38", "1e-45", "NaN", "-Infinity"},
	{"double precision", "0.1", "0.30000000000000004", "-0", "1e15", "1e23", "0.0001", "0.00001", "5e-324", "Infinity"},
	{"text", "", `a,"b"`, "two\r\nlines", `back\slash`, "𝄞 é"},
	{"varchar(9)", " a "},
	{"char(4)", "ab"},
	{"name", "pg"},
	{"date", "2024-02-29", "0044-03-15 BC", "infinity"},
	{"time(3)", "23:59:59.123"},
	{"timetz", "12:00:00+05:30"},
	{"timestamp", "2024-02-29 01:02:03.000004"},
	{"timestamptz(3)", "2024-07-01 12:00:00.5+02", "1880-01-01 00:00:00+00"},
	{"interval", "1 year 2 mons -3 days 04:05:06.7", "0"},
	{"json", `{"b": 1.10, "a": [null]}`},
	{"jsonb", `{"b": 1.10, "a": "é"}`},
	{"uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
	{"bytea", `\x00ff615c`, ""},
	{"bit(3)", "101"},
	{"inet", "10.0.0.1"},
	{"int4range", "[1,5)"},
	{`"Mood"`, "so so"},
}

// sampleTables has a table for each sample, with a column of its type and one of arrays.
func sampleTables() (names, statements []string) {
	statements = []string{`CREATE TYPE "Mood" AS ENUM ('glad', 'so so')`}
	for i, sample := range samples {
		name := fmt.Sprint("sample", i)
		names = append(names, name)
		statements = append(statements, fmt.Sprintf("CREATE TABLE %s (one %s, many %[2]s[]); INSERT INTO %[1]s VALUES (NULL, NULL), (NULL, '{}')", name, sample[0]))
		for _, text := range sample[1:] {
			value := "CAST(" + dialect.Literal(text) + " AS " + sample[0] + ")"
			statements = append(statements, fmt.Sprintf("INSERT INTO %s VALUES (%s, ARRAY[%[2]s, NULL])", name, value))
		}
	}
	return append(names, "shapes", "lone"), append(statements,
		"CREATE DOMAIN price AS numeric(7,3)",
		"CREATE TABLE shapes AS SELECT CAST(1.5 AS price) AS price, CAST('[0:1][1:1]={{0.1},{2}}' AS real[]) AS grid",
		`CREATE TABLE lone AS SELECT unnest(ARRAY['\.', '', NULL]) AS "A ""b"""`)
}

// setDefaults gives a database's later sessions some settings.
func setDefaults(t *testing.T, url string, settings ...string) {
	t.Helper()
	database := url[strings.LastIndex(url, "/")+1 : strings.Index(url, "?")]
	for _, setting := range settings {
		enginetest.ExecPlain(t, url, "ALTER DATABASE "+database+" SET "+setting)
	}
}

func TestAReaderGivesASessionsTypesAndValues(t *testing.T) {
	names, statements := sampleTables()
	usual := enginetest.Postgres(t)
	enginetest.ExecPlain(t, usual, statements...)
	session := enginetest.Open(t, usual).(source)
	eachServer(t, func(t *testing.T, url string) {
		enginetest.ExecPlain(t, url, statements...)
		setDefaults(t, url, "TimeZone = 'Asia/Kolkata'", "DateStyle = 'German'", "IntervalStyle = 'iso_8601'",
			"extra_float_digits = -3", "bytea_output = 'escape'", "standard_conforming_strings = off")
		expectSame(t, openReader(t, url), session, names...)
	})
}

func TestAnOldServersFloatsAreSpelledAsANewOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var rows []string
	for range 3000 {
		// Any bits, whole numbers among which some spellings lie halfway, and powers of two, whose neighbours are unevenly far.
		rows = append(rows,
			fmt.Sprintf("('%v', '%v')", math.Float32frombits(random.Uint32()), math.Float64frombits(random.Uint64())),
			fmt.Sprintf("('%v', '%v')", float32(random.Int64N(1<<30)), float64(random.Int64N(1<<59))),
			fmt.Sprintf("('%v', '%v')", float32(math.Ldexp(1, random.IntN(250)-125)), math.Ldexp(1, random.IntN(2000)-1000)))
	}
	usual, old := enginetest.Postgres(t), enginetest.OldPostgres(t)
	for _, url := range []string{usual, old} {
		enginetest.ExecPlain(t, url, "CREATE TABLE floats (narrow real, wide double precision)", "INSERT INTO floats VALUES "+strings.Join(rows, ", "))
	}
	expectSame(t, openReader(t, old), enginetest.Open(t, usual).(source), "floats")
}

func TestAReaderFindsTablesAsASessionDoes(t *testing.T) {
	longest := strings.Repeat("n", 63)
	statements := []string{
		`CREATE SCHEMA "First, Inc"; CREATE SCHEMA aside`,
		`CREATE TABLE "First, Inc".orders (id integer PRIMARY KEY, "Code" text UNIQUE, note text)`,
		`CREATE TABLE orders (hidden date); CREATE TABLE "Orders" (id integer REFERENCES "First, Inc".orders)`,
		`CREATE TABLE aside."it's" (a text); CREATE TABLE "a.b" (c text); CREATE TABLE ` + longest + " (a text)",
		`CREATE VIEW seen AS SELECT 1 AS one; CREATE MATERIALIZED VIEW kept AS SELECT 2.50 AS two`,
	}
	const path = `search_path = "First, Inc", missing, public`
	usual := enginetest.Postgres(t)
	enginetest.ExecPlain(t, usual, statements...)
	setDefaults(t, usual, path)
	session := enginetest.Open(t, usual).(source)
	eachServer(t, func(t *testing.T, url string) {
		enginetest.ExecPlain(t, url, statements...)
		setDefaults(t, url, path)
		reader := openReader(t, url)
		want := []string{"Orders", "aside.it's", longest, "orders", "public.a.b", "public.orders", "seen"}
		if names, err := reader.Tables(t.Context()); err != nil || !slices.Equal(names, want) {
			t.Errorf("tables = %q, %v", names, err)
		}
		expectSame(t, reader, session, append(want, "kept", "public.kept", "ORDERS", "it's", "missing.orders", "orders_pkey", longest+"n")...)
		columns, err := reader.Columns(t.Context(), "SELECT 'a' AS word, count(*) AS n FROM orders")
		if want := []model.Column{{Name: "word", Type: model.Of(model.Text)}, {Name: "n", Type: model.Of(model.Bigint)}}; !reflect.DeepEqual(columns, want) {
			t.Errorf("columns = %v, %v", columns, err)
		}
		var absent *engine.AbsentError
		if _, err := reader.Fields(t.Context(), "SELECT * FROM nowhere"); !errors.As(err, &absent) {
			t.Errorf("a query of no table gave %v", err)
		}
	})
}

func TestAReaderSendsOnlyPlainSelects(t *testing.T) {
	plain := regexp.MustCompile(`^(SELECT .*|BEGIN READ ONLY|ROLLBACK|` +
		`SET LOCAL (TimeZone|DateStyle|IntervalStyle|extra_float_digits|standard_conforming_strings|synchronize_seqscans) = .*|)$`)
	catalog := regexp.MustCompile(`pg_|to_reg|regclass|format_type|current_setting`)
	names, statements := sampleTables()
	eachServer(t, func(t *testing.T, url string) {
		enginetest.ExecPlain(t, url, statements...)
		path := filepath.Join(t.TempDir(), "log")
		t.Setenv(sqllog.Variable, path)
		reader := openReader(t, url)
		if _, err := reader.Tables(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, name := range append(names, "absent") {
			read(t, reader, name)
		}
		log, _ := os.ReadFile(path)
		entries := regexp.MustCompile(`(?m) sql=(.*)$`).FindAllStringSubmatch(string(log), -1)
		if len(entries) < len(names) {
			t.Fatalf("the log is %s", log)
		}
		for _, entry := range entries {
			sent := entry[1]
			if unquoted, err := strconv.Unquote(sent); err == nil {
				sent = unquoted
			}
			for statement := range strings.SplitSeq(sent, ";") {
				if !plain.MatchString(strings.Join(strings.Fields(statement), " ")) || catalog.MatchString(statement) {
					t.Errorf("sent %s", statement)
				}
			}
		}
	})
}

func TestAReaderChangesNothing(t *testing.T) {
	eachServer(t, func(t *testing.T, url string) {
		enginetest.ExecPlain(t, url, "CREATE TABLE kept AS SELECT 1 AS n; CREATE SEQUENCE counter",
			"CREATE FUNCTION wipe() RETURNS integer LANGUAGE sql AS 'DELETE FROM kept RETURNING n'")
		reader := openReader(t, url)
		for query, want := range map[string]string{
			"SELECT wipe()":             "read-only transaction",
			"SELECT nextval('counter')": "read-only transaction",
			"WITH gone AS (DELETE FROM kept RETURNING n) SELECT * FROM gone":  "read-only transaction",
			"SELECT set_config('transaction_read_only', 'off', true), wipe()": "read-write mode",
			"COMMIT; DELETE FROM kept":                                        "multiple commands",
		} {
			if _, err := reader.Unload(t.Context(), query, io.Discard); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s gave %v", query, err)
			}
		}
		if got, err := engine.Texts(t.Context(), reader, "SELECT n FROM kept"); err != nil || len(got) != 1 {
			t.Errorf("the table has %v, %v", got, err)
		}
	})
}

// endlessRows starts at once, and would take hours.
const endlessRows = "SELECT x FROM generate_series(1, 10000) a(x), generate_series(1, 10000) b(y), generate_series(1, 10000) c(z)"

func TestAReaderEndsTheServersQueryAndGoesOn(t *testing.T) {
	eachServer(t, func(t *testing.T, url string) {
		reader := openReader(t, url)
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if _, err := reader.Unload(ctx, "SELECT pg_sleep(600)", io.Discard); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a cancelled query gave %v", err)
		}
		enough := errors.New("enough")
		if err := reader.Query(t.Context(), endlessRows, func(model.Row) error { return enough }); !errors.Is(err, enough) {
			t.Errorf("refused rows gave %v", err)
		}
		// The same connection answers, so the server has left both.
		if got, err := engine.Texts(t.Context(), reader, "SELECT 1 = 1"); err != nil || got[0] != "true" {
			t.Errorf("the next query gave %v, %v", got, err)
		}
	})
}

func TestAReaderNamesAServerThatStops(t *testing.T) {
	eachServer(t, func(t *testing.T, url string) {
		stopped := false
		err := openReader(t, url).Query(t.Context(), endlessRows, func(model.Row) error {
			if !stopped {
				enginetest.ExecPlain(t, url, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'weft'")
			}
			stopped = true
			return nil
		})
		if !strings.Contains(fmt.Sprint(err), "the connection to PostgreSQL was lost") {
			t.Errorf("err = %v", err)
		}
	})
}

func TestNoMessageHasThePassword(t *testing.T) {
	url := enginetest.Postgres(t)
	for address, want := range map[string]string{
		strings.Replace(url, "postgres@", "nobody:hunter2@", 1):        `role "nobody" does not exist`,
		strings.Replace(url, "postgres@", "postgres:hunter2/x@", 1):    "%2F",
		strings.Replace(url, "postgres@", "postgres:hunter2%zz@", 1):   "%25",
		strings.Replace(url, "=disable", "=never&password=hunter2", 1): "sslmode",
		"host=127.0.0.1 password = 'hunter2":                           "is not a PostgreSQL address",
	} {
		_, err := postgres.OpenReader(t.Context(), address)
		if message := fmt.Sprint(err); !strings.Contains(message, want) || strings.Contains(message, "hunter2") {
			t.Errorf("%s gave %s", address, message)
		}
	}
}

func TestAnOldServerDoesNotCompute(t *testing.T) {
	_, err := postgres.Open(t.Context(), enginetest.OldPostgres(t))
	if !regexp.MustCompile(`is PostgreSQL \d+\.\d+, .* 12 or later\. .* named connection`).MatchString(fmt.Sprint(err)) {
		t.Errorf("err = %v", err)
	}
}
