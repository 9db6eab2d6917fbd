package bridge_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"weft/engine/connect"
	"weft/engine/enginetest"
	"weft/model"
	"weft/runner"
	"weft/sqlgen/dialect"
)

// write runs a step that sends a query of DuckDB's to the table t. settings are more of its keys, in YAML's flow style.
func write(t *testing.T, url, query, settings string) (runner.StepReport, error) {
	t.Helper()
	return run(t, t.TempDir(), url, fmt.Sprintf("kind: sql, sql: %q, target: t, target_connection: there, %s", query, settings))
}

func run(t *testing.T, dir, url, step string) (runner.StepReport, error) {
	t.Helper()
	text := "version: 2\nsteps:\n- {name: s, " + step + "}\n"
	r := must(runner.New(runner.Options{Dir: dir, Connections: []connect.Connection{{Name: "there", Address: url}}}))
	defer r.Close()
	report, err := r.Run(t.Context(), must(model.Parse([]byte(text))).Workflow, runner.RunRequest{})
	if err != nil {
		return runner.StepReport{}, err
	}
	return report.Steps[0], nil
}

func mustWrite(t *testing.T, url, query, settings string) runner.StepReport {
	t.Helper()
	report, err := write(t, url, query, settings)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func refuses(t *testing.T, url, query, settings, want string) {
	t.Helper()
	_, err := write(t, url, query, settings)
	fails(t, err, want)
}

func values(columns, rows string) string {
	return "SELECT * FROM (VALUES " + rows + ") AS v(" + columns + ")"
}

func holds(t *testing.T, url, query, want string) {
	t.Helper()
	same(t, query, strings.Join(enginetest.NativeRows(t, url, query), " / "), want)
}

func tablesOf(t *testing.T, url string) string {
	query := "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') ORDER BY 1"
	if isMySQL(url) {
		query = "SHOW TABLES"
	}
	return strings.Join(enginetest.NativeRows(t, url, query), " ")
}

// onAll is onBoth with a third server, on which weft has only the rights to rows and cannot use LOAD DATA.
func onAll(t *testing.T, test func(t *testing.T, url, writer string)) {
	onBoth(t, func(t *testing.T, url string) { test(t, url, url) })
	t.Run("restricted", func(t *testing.T) {
		url := enginetest.MariaDB(t)
		name := url[strings.LastIndex(url, "/")+1:]
		enginetest.Exec(t, url, "SET GLOBAL local_infile = 0",
			"CREATE USER "+name+"@'127.0.0.1'", "GRANT SELECT, INSERT, UPDATE, DELETE ON "+name+".* TO "+name+"@'127.0.0.1'")
		defer enginetest.Exec(t, url, "SET GLOBAL local_infile = 1")
		test(t, url, strings.Replace(url, "root", name, 1))
	})
}

func TestEveryTypeComesBackFromATableThatWeftMade(t *testing.T) {
	cases := []struct{ dtype, sql, printed string }{
		{"text", `'😀 ''a''' || chr(9) || '\N '`, `"😀 'a'` + "\t" + `\N "`},
		{"text", "''", `""`},
		{"boolean", "true", "true"},
		{"smallint", "-32768", "-32768"},
		{"integer", "2147483647", "2147483647"},
		{"bigint", "-9223372036854775808", "-9223372036854775808"},
		{"numeric(15,2)", "1234567890123.45", "1234567890123.45"},
		{"numeric(18,2)", "1234567890123456.78", "1234567890123456.78"},
		{"numeric(38,35)", "'-0.00000000000000000000000000000000001'", "-0.00000000000000000000000000000000001"},
		{"numeric", "'1234567890123456789012345678.0123456789'", "1234567890123456789012345678.0123456789"},
		{"float", "0.30000000000000004", "0.30000000000000004"},
		{"float", "5e-324", "5e-324"},
		{"date", "'0001-01-01'", "0001-01-01"},
		{"time", "'23:59:59.000001'", "23:59:59.000001"},
		{"timestamp", "'9999-12-31 23:59:59.999999'", "9999-12-31 23:59:59.999999"},
		{"timestamptz", "'1901-01-01 12:00:00+02'", "1901-01-01 10:00:00+00"},
		{"interval", "'1 year -3 days 00:00:01.5'", "1 year -3 days +00:00:01.5"},
		{"json", "'1.0'", "1.0"},
		{"uuid", "'ffffffff-ffff-ffff-0fff-ffffffffffff'", "ffffffff-ffff-ffff-0fff-ffffffffffff"},
		{"binary", `'\x00\xFF\x5C'`, `\x00ff5c`},
		{"binary", "''", `\x`},
		{"integer[]", "[1, NULL]", `"[1,null]"`},
		{"numeric(5,2)[]", "[1.5]", "[1.50]"},
	}
	var items, dtypes, printed []string
	for i, c := range cases {
		items = append(items, fmt.Sprintf("CAST(CASE WHEN n = 0 THEN %s END AS %s) AS c%d", c.sql, dialect.DuckDB.TypeName(must(model.ParseType(c.dtype))), i))
		dtypes = append(dtypes, c.dtype)
		printed = append(printed, c.printed)
	}
	query := "SELECT " + strings.Join(items, ", ") + " FROM range(2) AS r(n)"
	onAll(t, func(t *testing.T, url, writer string) {
		mustWrite(t, url, query, "")
		mustWrite(t, writer, query, "")
		reader := openReader(t, url)
		rows := wholeTable(t, reader, "t")
		same(t, "types", types(rows), strings.Join(dtypes, " "))
		same(t, "values", stream(t, reader, rows), strings.Join(printed, ",")+" / "+strings.Repeat(",", len(cases)-1))

		refuses(t, url, "SELECT CAST('NaN' AS double) AS f", "", `the column f of t is float, which cannot hold "NaN"`)
		refuses(t, url, "SELECT DATE '12345-01-01' AS d", "", `cannot hold "12345-01-01"`)
		same(t, "tables", tablesOf(t, url), "t")
		holds(t, url, "SELECT count(c0) FROM t", "1")
	})
}

// fitCase is a column, a value that it holds with how that is read, and values that it does not.
type fitCase struct{ declared, good, want, bad string }

func testFits(t *testing.T, url, options string, cases []fitCase) {
	var columns, want []string
	selects := []string{""}
	goods := make([]string, len(cases))
	for i, c := range cases {
		columns = append(columns, fmt.Sprintf("c%d %s", i, c.declared))
		goods[i] = fmt.Sprintf("%s AS c%d", c.good, i)
		want = append(want, c.want)
	}
	selects[0] = "SELECT " + strings.Join(goods, ", ")
	for i, c := range cases {
		for bad := range strings.SplitSeq(c.bad, "; ") {
			selects = append(selects, fmt.Sprintf("SELECT %s AS c%d", bad, i))
		}
	}
	enginetest.Exec(t, url, "CREATE TABLE t ("+strings.Join(columns, ", ")+") "+options)
	report := mustWrite(t, url, strings.Join(selects, " UNION ALL BY NAME "), "write: append, reject_target: rejects.csv")
	same(t, "rejected", report.Written[1].Rows, int64(len(selects)-1))
	reader := openReader(t, url)
	same(t, "stored", stream(t, reader, wholeTable(t, reader, "t")), strings.Join(want, ","))
}

func TestValuesMustFitMySQLColumns(t *testing.T) {
	wide := strings.Repeat("9", 35) + "." + strings.Repeat("9", 30)
	testFits(t, enginetest.MariaDB(t), "", []fitCase{
		{"varchar(2)", "'😀é'", "😀é", "'abc'; 'ab '"},
		{"char(3)", "' a'", " a", "'a '"},
		{"tinytext", "'a'", "a", "repeat('é', 128)"},
		{"varchar(9) CHARACTER SET utf8mb3", "'€'", "€", "'😀'"},
		{"varchar(9) CHARACTER SET latin1", "'€é'", "€é", "'ł'; '😀'"},
		{"enum('2', '1', '$1')", "'1'", "1", "'3'; ''"},
		{"set('a', 'b')", "'a,b'", `"a,b"`, "'b,a'; 'A'; 'a,a'"},
		{"tinyint", "-128", "-128", "128"},
		{"int unsigned", "4294967295", "4294967295", "-1; 4294967296"},
		{"bigint unsigned", "18446744073709551615", "18446744073709551615", "18446744073709551616"},
		{"decimal(4,1)", "1.50", "1.5", "1.55; 1000"},
		{"decimal(65,30)", "'" + wide + "'", wide, "'9" + wide + "'; '" + wide + "9'; 'x'"},
		{"float", "CAST(0.1 AS double)", "0.1", "16777217; 1e39; CAST('inf' AS double)"},
		{"double(5,2)", "CAST(1.25 AS double)", "1.25", "1.255"},
		{"year", "0", "0", "24"},
		{"bit(4)", "15", "15", "16"},
		{"bit(1)", "0", "false", "2"},
		{"datetime", "TIMESTAMP '2024-01-02 03:04:05'", "2024-01-02 03:04:05", "TIMESTAMP '2024-01-02 03:04:05.5'"},
		{"timestamp(3) NULL", "TIMESTAMPTZ '2024-01-02 03:04:05.25+01'", "2024-01-02 02:04:05.25+00", "TIMESTAMPTZ '1969-01-01 00:00:00+00'"},
		{"time", "TIME '10:00:00'", "10:00:00", "TIME '10:00:00.1'"},
		{"binary(2)", `CAST('ab' AS blob)`, `\x6162`, "CAST('a' AS blob)"},
		{"json", `'[1]'`, "[1]", "'['"},
	})
}

func TestValuesMustFitSQLiteColumns(t *testing.T) {
	testFits(t, enginetest.SQLite(t), "", []fitCase{
		{"NUMERIC", "CAST(9007199254740993 AS decimal(30,2))", "9007199254740993", "12345678901234567.89"},
		{"DECIMAL(5,2)", "1.5", "1.50", "1.555"},
		{"STRING", "'12'", "12", "'007'; '1.50'; ' 1'"},
		{"REAL", "CAST('inf' AS double)", "Infinity", "CAST('nan' AS double)"},
	})
}

func TestKeysCompareAsTheirColumnsDo(t *testing.T) {
	onAll(t, func(t *testing.T, url, writer string) {
		text := "text COLLATE NOCASE"
		if isMySQL(url) {
			text = "varchar(9) COLLATE utf8mb4_unicode_ci"
		}
		enginetest.Exec(t, url, "CREATE TABLE p (k "+text+" PRIMARY KEY)", "INSERT INTO p VALUES ('x')",
			"CREATE TABLE t (k "+text+" PRIMARY KEY, n int, kept int DEFAULT 7, f "+text+", FOREIGN KEY (f) REFERENCES p (k))",
			"INSERT INTO t VALUES ('abc', 1, 1, NULL), ('straße', 1, 1, NULL)")
		report := mustWrite(t, writer, values("k, n, f", "('ABC', 2, 'X'), ('new', 2, NULL)"), "write: upsert")
		same(t, "changes", *report.Changes, runner.Changes{Inserted: 1, Updated: 1})
		holds(t, url, "SELECT * FROM t ORDER BY k", "abc|2|1|X / new|2|7|NULL / straße|1|1|NULL")
		refuses(t, writer, values("k", "('two'), ('TWO')"), "write: upsert", "have the same key")
		refuses(t, writer, values("k", "('two'), ('TWO')"), "write: append", "the rows repeat")
		refuses(t, writer, values("k", "('NEW')"), "write: append", "already has")
		refuses(t, writer, values("k, f", "('z', 'y')"), "write: append", "refers to p, which lacks")

		report = mustWrite(t, writer, values("k, n", "('STRASSE'||chr(160), 3)"), "write: upsert")
		same(t, "an update by the whole collation", report.Changes.Updated == 1, isMySQL(url))
		mustWrite(t, writer, values("k, n", "('NEW', 2), ('Abc', 1), ('none', 1)"), "write: strategy, strategy: 'n'")
		holds(t, url, "SELECT k, n FROM t WHERE k < 's'", "abc|1")
	})
}

func TestTwoForeignKeysToOneTableAreTestedApart(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, "CREATE TABLE p (id int PRIMARY KEY)", "INSERT INTO p VALUES (1), (2)",
			"CREATE TABLE t (a int, b int, FOREIGN KEY (a) REFERENCES p (id), FOREIGN KEY (b) REFERENCES p (id))")
		mustWrite(t, url, values("a, b", "(1, 2), (1, 3)"), "write: append, reject_target: rejects.csv")
		holds(t, url, "SELECT * FROM t", "1|2")
	})
}

func TestKeysOfEveryKindFindTheirRows(t *testing.T) {
	const keys = `CAST(0.1 AS double) AS f, 1.5 AS w, DATE '2024-01-02' AS d, true AS b, CAST('k' AS blob) AS x, 'é' AS l, 'on' AS e,
		TIMESTAMPTZ '2024-01-02 03:04:05+00' AS z, 18446744073709551615 AS u, 0 AS y`
	onAll(t, func(t *testing.T, url, writer string) {
		columns := "f REAL, w NUMERIC, d DATE, b BOOLEAN, x BLOB, l TEXT COLLATE RTRIM, e TEXT, z TIMESTAMPTZ, u TEXT, y INTEGER"
		if isMySQL(url) {
			columns = `f float, w decimal(65,30), d date, b bit(1), x blob, l varchar(200) CHARACTER SET latin1, e enum('off', 'on'),
				z timestamp NULL, u bigint unsigned, y year`
		}
		enginetest.Exec(t, url, "CREATE TABLE t (n int, "+columns+")")
		const byKeys = "keys: [f, w, d, b, x, l, e, z, u, y], write: "
		mustWrite(t, writer, "SELECT 1 AS n, "+keys, byKeys+"upsert")
		mustWrite(t, writer, "SELECT 2 AS n, "+strings.Replace(keys, "é", "é ", 1), byKeys+"upsert")
		holds(t, url, "SELECT n FROM t", "2")
		mustWrite(t, writer, "SELECT "+keys, byKeys+"strategy, strategy: DD_DELETE")
		holds(t, url, "SELECT n FROM t", "")
	})
}

func TestATriggersRefusalLeavesTheOldRows(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		refusal := "BEGIN SELECT RAISE(FAIL, 'no fives') WHERE new.n = 5; END"
		if isMySQL(url) {
			refusal = "IF new.n = 5 THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'no fives'; END IF"
		}
		enginetest.Exec(t, url, "CREATE TABLE t (n int)", "INSERT INTO t VALUES (7)", "CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW "+refusal)
		refuses(t, url, "SELECT range AS n FROM range(100000)", "", "t refuses the rows: no fives")
		holds(t, url, "SELECT n FROM t", "7")
	})
}

func TestAnOverwriteKeepsTheRowsThatReferToIt(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		key := "integer PRIMARY KEY"
		if isMySQL(url) {
			key += " AUTO_INCREMENT"
		}
		enginetest.Exec(t, url, "CREATE TABLE t (id "+key+", boss integer, FOREIGN KEY (boss) REFERENCES t (id))",
			"CREATE TABLE c (id integer, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)", "INSERT INTO t VALUES (1, NULL), (2, 1)", "INSERT INTO c VALUES (1)")
		mustWrite(t, url, values("id, boss", "(1, 3), (3, 0), (0, NULL)"), "")
		refuses(t, url, values("id", "(2)"), "", "c refers to its row with id = 1, which the new rows lack")
		refuses(t, url, "SELECT CAST(NULL AS integer) AS boss", "", "c refers to its row with id = 1")
		refuses(t, url, values("id", "(1)"), "rebuild: true", "since c refers to it")
		holds(t, url, "SELECT * FROM t ORDER BY id", "0|NULL / 1|3 / 3|0")
		holds(t, url, "SELECT * FROM c", "1")

		mustWrite(t, url, values("id", "(1)"), "write: strategy, strategy: DD_DELETE")
		holds(t, url, "SELECT * FROM c", "")
	})
}

func TestABareTableTakesTheStepsColumns(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		mustWrite(t, url, values("a, b", "(1, 'x')"), "write: upsert, keys: [a]")
		mustWrite(t, url, values("a, b", "(1, 'y'), (2, 'z')"), "write: upsert, keys: [b]")
		enginetest.Exec(t, url, "CREATE VIEW v AS SELECT a FROM t")
		refuses(t, url, values("b", "('x')"), "", "would break the view v")
		holds(t, url, "SELECT * FROM v", "1 / 1 / 2")
		if isMySQL(url) {
			enginetest.Exec(t, url, `ALTER TABLE t COMMENT 'it''s kept'`)
			defer holds(t, url, "SELECT table_comment FROM information_schema.tables WHERE table_schema = database() AND table_name = 't'", "it's kept")
		}
		mustWrite(t, url, values("c, a", "('x', 5)"), "")
		holds(t, url, "SELECT * FROM v", "5")

		enginetest.Exec(t, url, "CREATE INDEX i ON t (a)")
		refuses(t, url, values("a, d", "(6, 7)"), "", "rebuild: true")
		mustWrite(t, url, values("a, d", "(6, 7)"), "rebuild: true")
		holds(t, url, "SELECT * FROM t", "6|7")
		same(t, "tables", tablesOf(t, url), "t v")
	})
}

func TestChecksAreTestedOrLeftToTheDatabase(t *testing.T) {
	onAll(t, func(t *testing.T, url, writer string) {
		enginetest.Exec(t, url, "CREATE TABLE t (n int CHECK (n >= -1 AND n <> 5), s varchar(9) DEFAULT 'a', CHECK (s IN ('a', 'bb', 'ccc')), "+
			"CONSTRAINT short CHECK (length(s) < 3))")
		report := mustWrite(t, writer, values("n, s", "(1, 'a'), (-2, 'a'), (5, 'a'), (2, 'z'), (3, 'A')"), "write: append, reject_target: rejects.csv")
		want := "1"
		if isMySQL(url) {
			want = "1 / 3"
		}
		holds(t, url, "SELECT n FROM t", want)
		same(t, "rows", report.Written[0].Rows+report.Written[1].Rows, 5)
		refuses(t, writer, values("n, s", "(1, 'a'), (1, 'ccc')"), "", "t refuses the rows: ")
		holds(t, url, "SELECT n FROM t", want)
	})
}

func TestWhatCannotBeDoneSafelyIsRefused(t *testing.T) {
	url := enginetest.MariaDB(t)
	refuses(t, url, values("n", "(1)"), "target_type: view", "view")
	enginetest.Exec(t, url, "CREATE TABLE t (n int) ENGINE=MyISAM")
	refuses(t, url, values("n", "(1)"), "write: append", "has the storage engine MyISAM")

	path := enginetest.SQLite(t)
	enginetest.Exec(t, path, "CREATE TABLE t (at DATETIME PRIMARY KEY, n int, u int, UNIQUE (u) ON CONFLICT REPLACE)",
		"CREATE TRIGGER g AFTER INSERT ON t BEGIN UPDATE t SET u = 1 WHERE n = new.n; END", "INSERT INTO t VALUES ('2024-01-01T10:00:00', 1, 1)")
	row := values("\"at\", n", "(TIMESTAMP '2024-01-01 10:00:00', 2)")
	refuses(t, path, row, "write: upsert", "stores its key at = 2024-01-01 10:00:00 in another form")
	refuses(t, path, values("n", "(2)"), "write: append", "UNIQUE constraint failed")
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	refuses(t, path, row, "", "is read-only")
	holds(t, path, "SELECT n FROM t", "1")
}
