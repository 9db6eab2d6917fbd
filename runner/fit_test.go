package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/enginetest"
)

// fitting is a column type, with a value that it holds and one that it would change.
type fitting struct{ engines, column, dtype, fits, reads, misfit string }

var fittings = []fitting{
	{"duckdb postgres trino", "real", "bigint", "16777216", "16777216", "16777217"},
	{"duckdb postgres trino", "real", "float", "0.1", "0.1", "0.123456789"},
	{"duckdb postgres trino", "double precision", "bigint", "9007199254740992", "9.007199254740992e+15", "9007199254740993"},
	{"duckdb postgres trino", "decimal(38,12)", "numeric(38,18)", "0.000000000001000000", "0.000000000001", "0.000000000000100000"},
	{"duckdb postgres trino", "decimal(18,2)", "float", "0.30000000000000004", "0.30", "1e-12"},
	{"duckdb postgres trino", "decimal(18,2)", "text", "1.500", "1.50", "1.000000000001"},
	{"duckdb postgres trino", "boolean", "integer", "1", "true", "5"},
	{"duckdb postgres trino", "date", "timestamp", "2026-03-01 00:00:00", "2026-03-01", "2026-03-01 10:00:00"},
	{"duckdb postgres", "timestamp(0)", "timestamp", "2026-12-31 23:59:59", "2026-12-31 23:59:59", "2026-12-31 23:59:59.7"},
	{"duckdb postgres", "timestamp(3)", "text", "2026-12-31 23:59:59.125", "2026-12-31 23:59:59.125", "2026-12-31 23:59:59.1255"},
	{"duckdb postgres", "real[]", "float[]", "[0.1]", "[0.1]", "[16777217]"},
	{"duckdb postgres", "integer[]", "numeric(5,1)[]", "[1.0]", "[1]", "[1.5]"},
	{"duckdb", "tinyint", "integer", "127", "127", "128"},
	{"postgres", "time(0)", "time", "10:00:00", "10:00:00", "10:00:00.5"},
	{"postgres", "timestamptz(0)", "timestamptz", "2026-01-01 10:00:00+00", "2026-01-01 10:00:00+00", "2026-01-01 10:00:00.5+00"},
	{"postgres", "interval day", "interval", "2 days", "2 days", "2 days 03:00:00"},
	{"postgres", "money", "numeric(9,3)", "1234.500", "$1,234.50", "1.005"},
	{"postgres", "money", "text", "$1,000.10", "$1,000.10", "$1.005"},
	{"postgres", "numeric(50,2)", "text", "1234567890123456789012345678901234567890.5", "1234567890123456789012345678901234567890.5", "1.005"},
	{"postgres", "numeric(50,20)", "numeric(38,21)", "0.000000000000000000010", "0.00000000000000000001", "0.000000000000000000001"},
	{"postgres", "numeric(38,10)", "numeric(38,11)", "0.00000000010", "0.0000000001", "0.00000000001"},
	{"postgres", "bit(4)", "bigint", "1010", "1010", "10101"},
	{"postgres", "bit(4)", "text", "0010", "0010", "01"},
	{"postgres", "bit varying(4)", "text", "01", "01", "01010"},
	{"postgres", "varchar(3)", "text", "abc", "abc", "abcd"},
	{"postgres", "char(3)", "text", "ab", "ab", "abcd"},
}

func TestAValueMustFitTheRealColumn(t *testing.T) {
	onEachEngine(t, files{"one.csv": "k\n1\n"}, func(_ *testing.T, s *site) {
		for i, f := range fittings {
			if !strings.Contains(f.engines, s.Engine()) {
				continue
			}
			table := fmt.Sprintf("t%d", i)
			s.exec("CREATE TABLE " + table + " (k bigint NOT NULL, v " + f.column + ")")
			flow := func(write, value string) string {
				return fmt.Sprintf(`{source: one.csv, target: %s, write: %s, keys: [k], target_columns: [{target: k, source: k}, {target: v, constant: "%s", dtype: "%s"}]}`,
					table, write, value, f.dtype)
			}
			writes := []string{"append", "overwrite", "upsert"}
			if enginetest.IsTrino(s.url) {
				// Each statement takes it a second.
				writes = writes[i%len(writes):][:1]
			}
			for _, write := range writes {
				s.run(flow(write, f.fits))
				s.expectFailure(flow(write, f.misfit), fmt.Sprintf("cannot hold %q", f.misfit))
				s.expect(table, "k,v; 1,"+f.reads)
			}
		}
	})
}

func TestUnconstrainedNumericKeepsItsDigits(t *testing.T) {
	const tiny, want = "0.000000000000123456", "v; 0.000000000000123456"
	s := newSite(t, enginetest.Postgres(t), files{"tiny.csv": "v\n" + tiny + "\n"})
	s.exec("CREATE TABLE free (v numeric)", "CREATE TABLE keyed (v numeric PRIMARY KEY)", "CREATE TABLE ten (v numeric(38,10) NOT NULL)",
		"CREATE TABLE bare (v numeric(38,10))", "CREATE TABLE wide (v numeric(38,18))", "CREATE TABLE huge AS SELECT 1e40 + 0.5 AS v")
	s.run(`steps: [{source: tiny.csv, target: free, write: append, source_columns: [{source: v, dtype: text}]},
		{source: free, for_each: {t: [copy, keyed, bare, out.csv, out.parquet]}, target: "{t}"}, {source: free, target: wide, write: append},
		{source: free, target: sum, aggregate: true, target_columns: [{target: v, source: v, agg: sum, dtype: numeric}]}]`)
	for _, name := range []string{"free", "copy", "keyed", "bare", "wide", "sum", "out.parquet"} {
		s.expect(name, want)
	}
	if got := s.text("out.csv"); got != "v\n"+tiny+"\n" {
		t.Errorf("the file has %q", got)
	}
	s.expectFailure(`{source: free, target: ten}`, `cannot hold "`+tiny)
	s.expectFailure(`{source: huge, target: huge.parquet}`, "38 digits")
}

func TestUpsertComparesKeysAsTheColumnDoes(t *testing.T) {
	type key struct{ column, first, again string }
	onEachEngine(t, nil, func(_ *testing.T, s *site) {
		keys := []key{{"real", "0.1", "0.1"}}
		switch s.Engine() {
		case "duckdb":
			keys = append(keys, key{"text COLLATE nocase", "Ann", "ANN"})
		case "postgres":
			s.exec("CREATE EXTENSION citext")
			keys = append(keys, key{"citext", "Ann", "ANN"}, key{"char(5)", "ab", "ab"}, key{"timestamp(0)", "2026-01-01 10:00:00", "2026-01-01 10:00:00"})
			if s.hasICU() {
				s.exec("CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)")
				keys = append(keys, key{"text COLLATE caseless", "Ann", "ANN"})
			}
		}
		for _, k := range keys {
			table := engine.FreshName()
			s.exec("CREATE TABLE " + table + " (k " + k.column + ", n bigint)")
			flow := `{source: rows.csv, target: ` + table + `, write: upsert, keys: [k]}`
			s.put("rows.csv", "k,n\n"+k.first+",1\n")
			s.run(flow)
			s.put("rows.csv", "k,n\n"+k.again+",2\n")
			s.run(flow)
			s.put("rows.csv", "k,n\n"+k.first+",3\n"+k.again+",4\n")
			s.expectFailure(flow, "same key")
			s.expect(table, "k,n; "+k.first+",2")
		}
	})
}
