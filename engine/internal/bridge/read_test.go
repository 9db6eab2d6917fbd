package bridge_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
	"weft/model"
)

// typeCase is a column's declaration and values, and how they are read.
type typeCase struct{ declared, values, dtype, want string }

func testTypes(t *testing.T, url string, setUp []string, cases []typeCase) {
	for i, c := range cases {
		setUp = append(setUp, fmt.Sprintf("CREATE TABLE t%d (v %s)", i, c.declared), fmt.Sprintf("INSERT INTO t%d VALUES %s", i, c.values))
	}
	enginetest.Exec(t, url, setUp...)
	reader := openReader(t, url)
	for i, c := range cases {
		rows := wholeTable(t, reader, fmt.Sprint("t", i))
		same(t, c.declared, types(rows)+": "+stream(t, reader, rows), c.dtype+": "+c.want)
	}
}

func TestMySQLTypesAreExactOrCounted(t *testing.T) {
	nines := strings.Repeat("9", 38)
	testTypes(t, enginetest.MariaDB(t), []string{"SET sql_mode = 'ALLOW_INVALID_DATES'"}, []typeCase{
		{"bigint unsigned", "(18446744073709551615), (0), (NULL)", "numeric(20,0)", "18446744073709551615 / 0 / "},
		{"int(8) unsigned zerofill", "(4294967295), (7)", "bigint", "4294967295 / 7"},
		{"tinyint(1)", "(1), (0), (2), (2), (-1)", "boolean", "true / false /  /  / ; lost 3: 2, -1"},
		{"tinyint", "(-128)", "smallint", "-128"},
		{"decimal(5,2) zerofill", "(1.5), (0)", "numeric(5,2)", "1.50 / 0.00"},
		{"decimal(65,30)", "(-0.000000000000000000000000000001), (10)", "numeric", "-0.000000000000000000000000000001 / 10"},
		{"decimal(50,0)", "(" + nines + "), (1" + nines + ")", "numeric(38,0)", nines + " / ; lost 1: 1" + nines},
		{"float", "(0.1), (16777216), (1.2345678)", "float", "0.1 / 16777216 / 1.2345678"},
		{"double", "(0.30000000000000004), (1e300), (1000000)", "float", "0.30000000000000004 / 1e+300 / 1000000"},
		{"date", "('2024-02-29'), ('0000-00-00'), ('2024-00-10'), ('2023-02-29')", "date", "2024-02-29 /  /  / ; lost 3: 0000-00-00, 2023-02-29, 2024-00-10"},
		{"datetime(6)", "('2024-01-02 03:04:10'), ('0001-01-01 00:00:00.000010')", "timestamp", "2024-01-02 03:04:10 / 0001-01-01 00:00:00.00001"},
		{"timestamp NULL", "('2024-01-02 03:04:05'), (0)", "timestamptz", "2024-01-02 03:04:05+00 / ; lost 1: 0000-00-00 00:00:00"},
		{"time(1)", "('23:59:59.5'), ('838:59:59'), ('-00:00:01')", "time", "23:59:59.5 /  / ; lost 2: -00:00:01.0, 838:59:59.0"},
		{"year", "(2155), (0)", "smallint", "2155 / 0"},
		{"bit(1)", "(1), (0)", "boolean", "true / false"},
		{"bit(64)", "(18446744073709551615), (49)", "numeric(20,0)", "18446744073709551615 / 49"},
		{"enum('x unsigned', '')", "(1), (2)", "text", `x unsigned / ""`},
		{"set('a', 'b')", "('b,a')", "text", `"a,b"`},
		{"json", `('{"a": 1}')`, "json", `"{""a"": 1}"`},
		{"varchar(9)", `('😀 é '), ('\\.'), ('"')`, "text", `😀 é  / "\." / """"`},
		{"varchar(9) CHARACTER SET latin1", "('€é')", "text", "€é"},
		{"binary(3)", "(X'00ff')", "binary", `\x00ff00`},
		{"mediumtext", "(repeat('a', 251)), (repeat('b', 65536))", "text", strings.Repeat("a", 251) + " / " + strings.Repeat("b", 65536)},
		{"blob", "('')", "binary", `\x`},
	})
}

func TestSQLiteTypesAreExactOrCounted(t *testing.T) {
	testTypes(t, enginetest.SQLite(t), nil, []typeCase{
		{"INTEGER", "(-9223372036854775808), ('n/a'), (1.5), (NULL)", "bigint", "-9223372036854775808 /  /  / ; lost 2: 1.5, n/a"},
		{"SMALLINT", "(9223372036854775807)", "bigint", "9223372036854775807"},
		{"REAL", "(0.1), (9e999), ('x')", "float", "0.1 / Infinity / ; lost 1: x"},
		{"DECIMAL(5,2)", "(0.1 + 0.2), (7), (1.005), (1000)", "numeric(5,2)", "0.30 / 7.00 / 1.01 / ; lost 2: 1.005, 1000"},
		{"NUMERIC", "(0.1 + 0.2), (9223372036854775807), (1e-12)", "numeric", "0.3 / 9223372036854775807 / 0.000000000001"},
		{"BOOLEAN", "(1), ('false'), (2)", "boolean", "true / false / ; lost 1: 2"},
		{"DATE", "('2024-02-29'), ('2024-03-01 00:00:00'), ('2024-03-02 10:00'), ('soon')", "date",
			"2024-02-29 / 2024-03-01 / 2024-03-02 / ; lost 2: 2024-03-02 10:00, soon"},
		{"DATETIME", "('2024-01-02T03:04:05.120Z'), ('2024-01-02 03:00:00+02:00'), (5)", "timestamp", "2024-01-02 03:04:05.12 / 2024-01-02 01:00:00 / ; lost 1: 5"},
		{"DATETIME", "(1700000000)", "bigint", "1700000000"},
		{"DATE", "('31.12.2024')", "text", "31.12.2024"},
		{"VARCHAR(3)", "('007'), (''), (CAST(X'c328' AS TEXT)), (X'6869')", "text", `007 / "" /  / hi; lost 1: \xc328`},
		{"JSON", `('[1]'), (2), ('{')`, "json", "[1] / 2 / ; lost 1: {"},
		{"BLOB", "(X'00'), (X'')", "binary", `\x00 / \x`},
		{"", "(1), (2.5)", "float", "1 / 2.5"},
		{"", "(9007199254740993), (2.5)", "text", "9007199254740993 / 2.5"},
		{"", "(1), ('01'), (NULL)", "text", "1 / 01 / "},
	})
}

func TestViewsAndQueriesAreRead(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		enginetest.Exec(t, url, "CREATE TABLE t (n bigint, d date, f float)", "INSERT INTO t VALUES (1, '2024-01-01', 1.2345678), (3, NULL, 0), (2, NULL, 0)",
			"CREATE VIEW v AS SELECT n + 1 AS m, d FROM t")
		reader := openReader(t, url)
		same(t, "first tables", strings.Join(must(reader.Tables(t.Context())), " ")[:3], "t v")
		same(t, "a missing table", must(reader.Table(t.Context(), "_")).Exists, false)
		view := wholeTable(t, reader, "v")
		same(t, "view", types(view)+": "+stream(t, reader, view), "bigint date: 2,2024-01-01 / 4, / 3,")
		view.Columns = nil
		view.Limit = 2
		same(t, "no columns", stream(t, reader, view), " / ")

		query := wholeQuery(t, reader, "-- why; not\nSELECT n, ';' AS `into`, f FROM t ORDER BY n DESC; -- end")
		same(t, "query", types(query)+": "+stream(t, reader, query), "bigint text float: 3,;,0 / 2,;,0 / 1,;,1.2345678")
		query.Columns = []int{2, 0}
		query.Limit = 1
		same(t, "its first row", stream(t, reader, query), "0,3")
		same(t, "after that", stream(t, reader, wholeQuery(t, reader, "WITH a AS (SELECT 5 AS n) SELECT * FROM a")), "5")
	})
}

func TestAQueryCannotWrite(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		file := t.TempDir() + "/written"
		enginetest.Exec(t, url, "CREATE TABLE t (n int)", "INSERT INTO t VALUES (1)")
		queries := []string{"DELETE FROM t", "SELECT 1; DELETE FROM t", "WITH a AS (SELECT 1) DELETE FROM t", "SELECT 1) AS a UNION SELECT * FROM (SELECT 1", ""}
		if isMySQL(url) {
			enginetest.Exec(t, url, "CREATE FUNCTION wipe() RETURNS int DETERMINISTIC BEGIN DELETE FROM t; RETURN 1; END")
			queries = append(queries, "SELECT wipe()", "SELECT 1 INTO OUTFILE '"+file+"'", "SELECT 1.0INTO OUTFILE '"+file+"'",
				"SELECT 1 /*! INTO OUTFILE '"+file+"' */", "SELECT load_file('"+file+"')", "LOAD DATA LOCAL INFILE '"+file+"' INTO TABLE t")
		} else {
			queries = append(queries, "ATTACH '"+file+"' AS other", "PRAGMA query_only = 0", "VACUUM INTO '"+file+"'")
		}
		reader := openReader(t, url)
		rows := wholeQuery(t, reader, "SELECT 1")
		for _, rows.Query = range queries {
			if rows.Query == "" {
				rows.Query = " "
			}
			if _, err := reader.Stream(t.Context(), rows, io.Discard); err == nil {
				t.Errorf("%q ran", rows.Query)
			}
		}
		same(t, "rows", len(enginetest.NativeRows(t, url, "SELECT * FROM t")), 1)
		if _, err := os.Stat(file); err == nil {
			t.Error("a file was written")
		}
	})
}

func TestPushedTestsKeepAllThatWeftWould(t *testing.T) {
	onBoth(t, func(t *testing.T, url string) {
		collated, lax := "COLLATE NOCASE", "SELECT 1"
		if isMySQL(url) {
			collated = "CHARACTER SET latin1"
			lax = "SET sql_mode = ''"
		}
		enginetest.Exec(t, url, "CREATE TABLE t (id integer PRIMARY KEY, s varchar(9) "+collated+", d date, b boolean, at datetime)")
		enginetest.Exec(t, url, lax, `INSERT INTO t VALUES (1, 'a', '2024-01-01', 1, '2024-01-01 10:00:00'), (2, 'A', '2024-06-01', 0, '2024-01-01 10:00:01'),
			(3, 'a ', '2024-02-00', 2, NULL), (4, 'it''s', NULL, NULL, '0000-00-00 00:00:00')`)
		reader := openReader(t, url)
		for _, c := range []struct {
			tests         []model.ColumnTest
			mysql, sqlite string
		}{
			{test(0, model.Greater, "2"), "34", "34"},
			{test(0, model.AtMost, "2.5"), "12", "1234"},
			{test(0, model.In, "1", "1 OR 1"), "1234", "1234"},
			{test(1, model.In, "a"), "123", "1"},
			{test(1, model.In, "😀", "it's"), "4", "4"},
			{test(1, model.NotEqual, "a"), "234", "234"},
			{test(1, model.Less, "a"), "2", "1234"},
			{test(2, model.AtLeast, "2024-05-01"), "23", "23"},
			{test(2, model.IsNull), "34", "34"},
			{test(3, model.In, "true"), "13", "13"},
			{test(4, model.Greater, "2024-01-01 10:00:00.5"), "24", "24"},
		} {
			rows := wholeTable(t, reader, "t")
			rows.Columns = []int{0}
			rows.Tests = c.tests
			if !isMySQL(url) {
				c.mysql = c.sqlite
			}
			same(t, fmt.Sprint(c.tests), strings.ReplaceAll(stream(t, reader, rows), " / ", ""), c.mysql)
		}
	})
}

func TestReadingMakesNoSQLiteFile(t *testing.T) {
	path := enginetest.SQLite(t)
	reader := openReader(t, path)
	same(t, "tables", len(must(reader.Tables(t.Context()))), 0)
	_, err := reader.Stream(t.Context(), engine.Selection{Query: "SELECT 1"}, io.Discard)
	fails(t, err, "there is no file")
	if _, err := os.Stat(path); err == nil {
		t.Error("the file was made")
	}
}
