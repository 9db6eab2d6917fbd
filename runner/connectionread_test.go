package runner_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/runner"
)

// typedValues has the extremes of each type that all the kinds hold.
var typedValues = [][]string{
	{"text", `it's "😀", \n` + "\r\n\t", " ", `\N`},
	{"boolean", "true", "false", "true"},
	{"smallint", "-32768", "32767", "0"},
	{"integer", "-2147483648", "2147483647", "0"},
	{"bigint", "-9223372036854775808", "9223372036854775807", "9007199254740993"},
	{"numeric(20,0)", "18446744073709551615", "-1", "0"},
	{"numeric(38,6)", "99999999999999999999999999999999.999999", "-0.000001", "1.100000"},
	{"numeric", "1234567890123456789012345678.0123456789", "-0.5", "7"},
	{"float", "0.1", "1.7976931348623157e+308", "-2.2250738585072014e-308"},
	{"date", "1000-01-01", "9999-12-31", "2024-02-29"},
	{"time", "00:00:00", "23:59:59.999999", "12:30:00.5"},
	{"timestamp", "1000-01-01 00:00:00", "9999-12-31 23:59:59.999999", "2024-03-31 02:30:00"},
	{"timestamptz", "1970-01-02 00:00:00+00", "2037-12-31 23:59:59.999999+00", "2024-03-31 02:30:00+00"},
	{"interval", "1 day 02:03:04.5", "-3 days", "00:00:00"},
	{"json", `{"a":[1,"é"]}`, `"text"`, `12`},
	{"uuid", "00000000-0000-0000-0000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff", "123e4567-e89b-12d3-a456-426614174000"},
	{"binary", `\x00ff0a22`, `\x`, `\x5c4e`},
	{"integer[]", "[1,null,3]", "[]", "[0]"},
	{"text[]", `["a,b","\"",""]`, "[]", `[null]`},
}

// typedSite has a file with a column of text for each type, and returns a step that gives each its type. Its last row is NULL.
func typedSite(s *site) string {
	var columns, saved []string
	rows := make([][]string, 5)
	for i, values := range typedValues {
		name := fmt.Sprint("c", i)
		rows[0] = append(rows[0], name)
		for row, value := range values[1:] {
			rows[row+1] = append(rows[row+1], `"`+strings.ReplaceAll(value, `"`, `""`)+`"`)
		}
		rows[4] = append(rows[4], "")
		saved = append(saved, fmt.Sprintf("{source: %s, dtype: text}", name))
		columns = append(columns, fmt.Sprintf("{target: %s, source: %[1]s, dtype: '%s'}", name, values[0]))
	}
	var csv strings.Builder
	for i, row := range rows {
		fmt.Fprintf(&csv, "%s,%s\n", []string{"id", "1", "2", "3", "4"}[i], strings.Join(row, ","))
	}
	s.put("typed.csv", csv.String())
	return fmt.Sprintf("source: typed.csv, source_options: {trim: false, header: true}, source_columns: [%s], target_columns: [{target: id, source: id}, %s]",
		strings.Join(saved, ", "), strings.Join(columns, ", "))
}

func roundTrip(t *testing.T, l *linked) {
	step := typedSite(l.site)
	want := l.sorted("{" + step + "}")
	for _, values := range typedValues {
		if !strings.Contains(want, ","+values[1]+",") && !strings.Contains(want, ","+values[1]+";") {
			t.Fatalf("the step itself lacks %s: %s", values[1], want)
		}
	}
	report := l.run("{" + step + ", target: typed, target_connection: there}")
	l.expectThere("typed", want)
	if lost := lostIn(report); len(lost) > 0 {
		t.Errorf("writing lost %v", lost)
	}
	if l.kind == "trino" {
		return
	}
	report = l.run(`{source: typed, connection: there, target: again, target_connection: there}`)
	l.expectThere("again", want)
	if lost := lostIn(report); len(lost) > 0 {
		t.Errorf("reading lost %v", lost)
	}
}

func TestEveryTypeMakesARoundTripThroughEveryKindOfConnection(t *testing.T) {
	onEachPair(t, nil, roundTrip)
	onEachKind(t, allKinds()[len(keyedKinds):], nil, roundTrip)
}

func TestTrinoComputesOverAConnectionAndWritesToAnother(t *testing.T) {
	l := newLinked(t, enginetest.Trino(t), connectionKind{"mariadb", enginetest.MariaDB}, nil)
	l.make("CREATE TABLE sold (sku varchar(9), qty bigint unsigned)", "INSERT INTO sold VALUES ('😀', 18446744073709551615), ('😀', 1), (NULL, 2)")
	l.run(`{source: sold, connection: there, aggregate: true, target: sums, target_connection: there,
		target_columns: [{target: sku, source: sku, agg: group}, {target: qty, source: qty, agg: sum}]}`)
	l.expectThere("sums", "sku,qty; ∅,2; 😀,18446744073709551616")
}

func TestOneStepJoinsTwoConnectionsAndAFileIntoAThird(t *testing.T) {
	shop, stock, warehouse := enginetest.MariaDB(t), enginetest.SQLite(t), enginetest.Postgres(t)
	enginetest.Exec(t, shop, "CREATE TABLE sold (id bigint unsigned PRIMARY KEY, sku varchar(9), day date)",
		"SET sql_mode = ''", "INSERT INTO sold VALUES (18446744073709551615, 'a', '2026-01-02'), (2, 'A', '0000-00-00'), (3, 'a ', NULL)")
	enginetest.Exec(t, stock, "CREATE TABLE items (sku text, name text)", "INSERT INTO items VALUES ('a', 'small 😀'), ('A', 'large')")
	enginetest.Exec(t, warehouse, "CREATE TABLE sales (id numeric(20) PRIMARY KEY, name text, price numeric(9,2), day date, note text DEFAULT 'new')",
		"INSERT INTO sales VALUES (2, 'old', 0, NULL, 'kept')")
	connections := []runner.Connection{{Name: "shop", Address: shop}, {Name: "stock", Address: stock}, {Name: "warehouse", Address: warehouse}}
	for _, db := range []string{"", "warehouse", "shop"} {
		s := connectedSite(t, db, files{"prices.csv": "sku,price\na,0.10\nA,19.99\n"}, connections...)
		report := s.run(`{kind: join, target: sales, target_connection: warehouse, write: upsert, sources: [
			{source: sold, connection: shop, alias: s},
			{source: items, connection: Stock, alias: i, join_map: [{a_column: sku, b_column: sku}]},
			{source: prices.csv, alias: p, join_map: [{a_column: s.sku, b_column: sku}]}],
			target_columns: [{target: id, source: s.id}, {target: name, source: i.name}, {target: price, source: p.price}, {target: day, source: s.day}]}`)
		const want = "id,name,price,day,note; 18446744073709551615,small 😀,0.10,2026-01-02,new; 2,large,19.99,∅,kept"
		if got := s.sorted(`{source: sales, connection: warehouse}`); got != want {
			t.Errorf("with --db %q, sales holds %s", db, got)
		}
		if lost := report.Steps[0].Lost; len(lost) != 1 || lost[0].Count != 1 || lost[0].Source != "sold on shop" || lost[0].Examples[0] != "0000-00-00" {
			t.Errorf("with --db %q, the losses are %+v", db, lost)
		}
		if written := report.Steps[0].Written[0]; written.Place() != "sales on warehouse" || written.Rows != 2 {
			t.Errorf("with --db %q, the report has %+v", db, written)
		}
	}
}

const thingsTable = "CREATE TABLE things (id integer, name varchar(20), price decimal(6,2), day date, secret integer)"

const thingsRows = `INSERT INTO things VALUES (1, 'abc', 1.50, '2026-01-01', 0), (2, 'ABC', 2.25, '2026-02-01', 0), (3, 'abc ', NULL, NULL, 0),
	(4, 'ábc', -1, '2025-12-31', 0), (5, NULL, 10, '2026-03-01', 0), (6, 'Zed', 2.25, '2026-02-01', 0), (7, '10', 0, '2026-02-02', 0)`

func TestAFilterKeepsTheSameRowsOnEveryConnection(t *testing.T) {
	kept := map[string]string{
		`table.name == 'abc'`: "1", `table.name != 'abc'`: "2 3 4 6 7", `table.name < 'a'`: "2 6 7", `table.name >= 'abc '`: "3 4",
		`table.name.in_(['ABC', 'ábc', '10.0'])`: "2 4", `table.name.in_(['Zed', None])`: "6", `table.name == None`: "5",
		`table.name.is_not(None) and table.id > 5`: "6 7", `2 < table.id <= 4`: "3 4", `table.id > 5.5`: "6 7", `table.id == '2'`: "2",
		`table.price == 2.250`: "2 6", `table.price.between(-1, 1.499)`: "4 7", `table.price != 2.25`: "1 4 5 7", `table.price is None`: "3",
		`table.day >= '2026-02-01' and table.day < {end}`: "2 6 7", `table.day > '2026-02-01 12:00:00'`: "5 7",
		`table.id == 1 or table.id == 7`: "1 7", `not (table.id > 1)`: "1", `table.id < 99999999999999999999 and table.id == table.price * 0.5`: "5",
	}
	expectKept := func(s *site, connection string) {
		for _, filter := range slices.Sorted(maps.Keys(kept)) {
			got := s.sorted(fmt.Sprintf(`{variables: {end: '2026-03-01'}, steps: [
				{source: things, connection: %q, source_where: %q, target_columns: [{target: id, source: id}]}]}`, connection, filter))
			if want := "id; " + strings.ReplaceAll(kept[filter], " ", "; "); got != want {
				s.t.Errorf("%s keeps %s, want %s", filter, got, want)
			}
		}
	}
	onEachKind(t, append(slices.Clip(keyedKinds), connectionKind{"old postgres", enginetest.OldPostgres}), nil, func(t *testing.T, l *linked) {
		if l.kind == "old postgres" {
			enginetest.ExecPlain(t, l.there, thingsTable, thingsRows)
		} else {
			l.make(thingsTable, thingsRows)
		}
		expectKept(l.site, "there")
	})
	t.Run("the engine itself", func(t *testing.T) {
		s := newSite(t, enginetest.DuckDB(t), nil)
		enginetest.Exec(t, s.url, thingsTable, thingsRows)
		expectKept(s, "")
	})
}

var sendsFew = regexp.MustCompile(` > \(?5`)

func TestOnlyTheColumnsAndRowsInUseAreSent(t *testing.T) {
	onEachKind(t, keyedKinds, nil, func(t *testing.T, l *linked) {
		l.make(thingsTable, thingsRows)
		log := logged(t, func() {
			l.run(`{source: things, connection: there, source_where: table.id > 5, target: out.csv, target_columns: [{target: name, source: name}]}`)
		})
		l.expect("out.csv", "name; Zed; 10")
		sent := slices.DeleteFunc(log, func(line string) bool { return strings.Contains(line, "weft_rows(") || !sendsFew.MatchString(line) })
		if len(sent) != 1 || strings.Contains(sent[0], "secret") {
			t.Errorf("the connection was asked %q", sent)
		}
	})
}

func TestAFilterIsNotPushedPastWhatNeedsTheOtherRows(t *testing.T) {
	l := newLinked(t, "", connectionKind{"sqlite", enginetest.SQLite}, files{"ids.csv": "id\n1\n3\n8\n"})
	l.make(thingsTable, thingsRows)
	const matched = `sources: [{source: ids.csv, alias: a}, {source: things, connection: there, alias: b, join_map: [{a_column: id, b_column: id}], join_type: left}]`
	for flow, want := range map[string]string{
		`{kind: join, ` + matched + `, source_where: b.price == None, target_columns: [{target: id, source: a.id}]}`: "id; 3; 8",
		`{kind: join, ` + matched + `, source_where: b.id > 1, target_columns: [{target: id, source: a.id}]}`:        "id; 3",
		`{kind: lookup, source_where: b.id > 1, target_columns: [{target: id, source: a.id}], sources: [{source: ids.csv, alias: a},
			{source: things, connection: there, alias: b, join_map: [{a_column: id, b_column: secret}], join_where: "a.id > 0", on_multiple: first, order_by: [id]}]}`: "id",
		`{kind: join, target_columns: [{target: a, source: a.id}, {target: b, source: b.id}], sources: [
			{source: things, connection: there, alias: a, source_where: table.id < 3},
			{source: things, connection: there, alias: b, source_where: table.id > 5, join_map: [{a_column: price, b_column: price}]}]}`: "a,b; 2,6",
	} {
		if got := l.sorted(flow); got != want {
			t.Errorf("%s\ngives %s, want %s", flow, got, want)
		}
	}
}

func TestTablesOnTheEnginesOwnConnectionStayThere(t *testing.T) {
	url := enginetest.Postgres(t)
	s := newSite(t, url, nil)
	s.SetConnections([]runner.Connection{{Name: "same", Address: url}})
	enginetest.Exec(t, url, thingsTable, thingsRows)
	log := logged(t, func() {
		s.run(`{source: things, connection: same, target: few, target_connection: same, target_type: view}`)
	})
	if slices.ContainsFunc(log, func(line string) bool { return strings.Contains(line, "COPY") }) {
		t.Errorf("rows passed through weft: %q", log)
	}
	if got := s.ask("SELECT count(*) FROM few"); !slices.Equal(got, []string{"7"}) {
		t.Errorf("the view has %v rows", got)
	}
}

func TestASQLStepRunsOnItsConnectionAndOnlyReads(t *testing.T) {
	native := map[string]string{"duckdb": "list_sum([id, 0])", "postgres": "pg_catalog.abs(id)", "mariadb": "`id` DIV 1", "sqlite": "iif(1, [id], 0)"}
	onEachPair(t, nil, func(t *testing.T, l *linked) {
		l.make(thingsTable, thingsRows)
		l.run(fmt.Sprintf(`{variables: {name: "o'Zed", least: 5}, steps: [{kind: sql, connection: there, target: out.csv,
			sql: "SELECT %s AS n, {name} AS who FROM things WHERE id >= {least} ORDER BY id DESC;"}]}`, native[l.kind]))
		l.expect("out.csv", "n,who; 7,o'Zed; 6,o'Zed; 5,o'Zed")
		for _, sql := range []string{"DELETE FROM things", "SELECT 1; DELETE FROM things", "WITH d AS (DELETE FROM things RETURNING id) SELECT * FROM d"} {
			if _, err := l.tryRun(fmt.Sprintf(`{kind: sql, connection: there, sql: %q, target: out.csv}`, sql)); err == nil {
				t.Errorf("%s was run", sql)
			}
		}
		if got := l.sorted(`{kind: sql, connection: there, sql: "SELECT count(*) AS n FROM things"}`); got != "n; 7" {
			t.Errorf("the table has %s", got)
		}
	})
}

func TestAWideNumberIsExactOrCounted(t *testing.T) {
	const fine, huge = "0.123456789012345", "123456789012345678901234567890123"
	l := newLinked(t, "", connectionKind{"postgres", enginetest.Postgres}, nil)
	l.make("CREATE TABLE wide (n numeric)", "INSERT INTO wide VALUES (1.5), ("+fine+"), ("+huge+"), ('NaN')")
	report := l.run(`{source: wide, connection: there, target: out.csv}`)
	if got := l.text("out.csv"); lostIn(report)["n"] != 3 || !strings.HasPrefix(got, "n\n1.5\n0.123456789\n") {
		t.Errorf("DuckDB wrote %q, and lost %v", got, lostIn(report))
	}
	s := newSite(t, l.there, nil)
	shop := enginetest.MariaDB(t)
	s.SetConnections([]runner.Connection{{Name: "shop", Address: shop}})
	enginetest.Exec(t, shop, "CREATE TABLE wide (n decimal(65,30))")
	l.make("DELETE FROM wide WHERE n = 'NaN'")
	s.run(`{source: wide, target: wide, target_connection: shop, write: append}`)
	report = s.run(`{source: wide, connection: shop, target: back}`)
	if got := s.ask("SELECT CAST(count(*) AS text) FROM back JOIN wide USING (n)"); len(lostIn(report)) > 0 || got[0] != "3" {
		t.Errorf("%v numbers came back as they were, and %v were lost", got, lostIn(report))
	}
}

func TestAQuickLookAtAConnectionSaysWhenItLeftRowsOut(t *testing.T) {
	l := newLinked(t, "", connectionKind{"postgres", enginetest.Postgres}, nil)
	l.make("CREATE TABLE many AS SELECT generate_series(1, 20000) AS n")
	for filter, sampled := range map[string]bool{"table.n > 0": true, "table.n > 19000": false} {
		flow := parse(t, `{source: many, connection: there, source_where: `+filter+`}`)
		if result, err := l.Preview(t.Context(), flow, runner.PreviewRequest{Quick: true, Limit: 5}); err != nil || result.Sampled != sampled {
			t.Errorf("%s gives %+v, %v", filter, result, err)
		}
	}
}

func TestStaleAndMissingColumnsOfAConnectionAreReported(t *testing.T) {
	onEachKind(t, keyedKinds, nil, func(t *testing.T, l *linked) {
		l.make(thingsTable)
		report, err := l.Check(t.Context(), parse(t, `{source: things, connection: there, source_columns: [id, nam],
			target_columns: [{target: n, source: nam}, {target: d, source: day}]}`))
		var found []string
		for _, problem := range report.Problems {
			found = append(found, fmt.Sprint(problem.Code, " in ", problem.Table))
		}
		if want := "missing-source-column in things on there, stale-column in things on there"; err != nil || strings.Join(found, ", ") != want {
			t.Errorf("the check gives %v, %v", found, err)
		}
		_, err = l.tryRun(`{source: thing, connection: there, target: out.csv}`)
		expectError(t, err, "there is no table named thing on there. Did you mean things?")
	})
}

func TestAValueThatTheEngineCannotReadStopsTheStepWithItsColumn(t *testing.T) {
	l := newLinked(t, "", connectionKind{"postgres", enginetest.Postgres}, nil)
	l.make("CREATE TABLE odd AS SELECT CAST('NaN' AS numeric(5,2)) AS price, 1 AS weft_row")
	_, err := l.tryRun(`{source: odd, connection: there, target: out.parquet}`)
	expectError(t, err, "price of odd on there")
}

func TestAJoinKeepsTheOrderInWhichAConnectionSendsItsRows(t *testing.T) {
	l := newLinked(t, "", connectionKind{"postgres", enginetest.Postgres}, nil)
	l.make("CREATE TABLE many AS SELECT n, n % 2 AS odd FROM generate_series(1, 30000) AS n", "CREATE TABLE few AS SELECT generate_series(0, 1) AS odd")
	result, err := l.Preview(t.Context(), parse(t, `{kind: join, target_columns: [{target: n, source: n}], sources: [
		{source: many, connection: there}, {source: few, connection: there, join_map: [{a_column: odd, b_column: odd}]}]}`), runner.PreviewRequest{Limit: 3})
	if got := spell(result); err != nil || got != "n; 1; 2; 3" {
		t.Errorf("the preview has %s, %v", got, err)
	}
}
