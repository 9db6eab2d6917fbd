package datafile_test

import (
	"fmt"
	"os"
	"testing"

	"weft/engine/datafile"
	"weft/sqlgen/dialect"
)

func (d *desk) putParquet(name, query, options string) {
	d.Helper()
	_, err := d.duck.Exec(d.Context(), fmt.Sprintf("COPY (%s) TO %s (FORMAT parquet%s)", query, dialect.Literal(d.path(name)), options))
	d.must(err)
}

func TestNestedParquetIsJSON(t *testing.T) {
	d := newDesk(t)
	d.putParquet("in.parquet", `SELECT {a: 'x:NaN', f: '-inf'::double, g: 'say "NaN"'} AS s, map{1: 2.25} AS m, [{a: 1}] AS l, [1] AS plain`, "")
	d.check("in.parquet", reading{
		columns: "s json, m json, l json, plain integer[]",
		rows:    `{"a":"x:NaN","f":"-Infinity","g":"say \"NaN\""}|{"1":2.25}|[{"a":1}]|[1]`,
	})
}

func TestNanosecondsAreCountedOrKept(t *testing.T) {
	d := newDesk(t)
	const fine, coarse = "2026-05-01 10:00:00.000000123", "2026-05-01 10:00:00.25"
	for _, native := range []string{"TIMESTAMP_NS", "TIMESTAMPTZ_NS"} {
		zone := map[string]string{"TIMESTAMPTZ_NS": "+00"}[native]
		d.putParquet("in.parquet", fmt.Sprintf("SELECT unnest(['%s', '%s', NULL])::%s AS t", fine, coarse, native), "")
		d.check("in.parquet", reading{rows: "2026-05-01 10:00:00" + zone + " / " + coarse + zone + " / ∅", lost: "t 1 " + fine + zone})
		d.check("in.parquet", reading{step: "source_columns: [{source: t, dtype: text}]", rows: fine + zone + " / " + coarse + zone + " / ∅"})
	}
	d.putParquet("old.parquet", "SELECT TIMESTAMP '9999-12-31 01:02:03.5' AS t, [t] AS l, {t: t} AS s", ", WRITE_TIMESTAMP_AS_INT96 true")
	d.check("old.parquet", reading{
		columns: "t timestamp, l timestamp[], s json",
		rows:    `9999-12-31 01:02:03.5|["9999-12-31T01:02:03.5"]|{"t":"9999-12-31 01:02:03.5"}`,
	})
}

// The file is from pyarrow: a timestamp in 96 bits, and 12.50 and 100000000000000000000.01 as decimal(50,2).
func TestFinerParquetThanDuckDBWrites(t *testing.T) {
	d := newDesk(t)
	content, err := os.ReadFile("testdata/finer.parquet")
	d.must(err)
	d.put("in.parquet", string(content))
	d.check("in.parquet", reading{
		rows: "2026-01-01 00:00:00|12.5 / 2026-01-01 00:00:00|1e+20",
		lost: "int96 1 2026-01-01 00:00:00.000000007; wide 1 1e+20",
	})
}

func TestParquetPatternOfSeveralTypes(t *testing.T) {
	d := newDesk(t)
	for _, want := range []struct{ first, second, columns, rows, lost string }{
		{"1", "2.25", "v numeric(12,2)", "1.00 / 2.25", ""},
		{"9007199254740993", "0.5::double", "v float", "9.007199254740992e+15 / 0.5", "v 1 9007199254740993"},
		{"0.1::float", "0.2::double", "v float", "0.1 / 0.2", ""},
		{"true", "2", "v text", "true / 2", ""},
		{"7", "'007'", "v text", "7 / 007", ""},
		{"DATE '2026-01-02'", "'2026-01-03 00:00:00.000000001'::TIMESTAMP_NS", "v timestamp", "2026-01-02 00:00:00 / 2026-01-03 00:00:00", "v 1 2026-01-03 00:00:00.000000001"},
		{"{a: 1}", "{b: 'x'}", "v json", `{"a":1} / {"b":"x"}`, ""},
		{"[9007199254740993]", "[0.5::double]", "v json", "[9007199254740993] / [0.5]", ""},
	} {
		d.run(want.first, func(d *desk) {
			d.putParquet("1.parquet", "SELECT "+want.first+" AS v", "")
			d.putParquet("2.parquet", "SELECT "+want.second+" AS v", "")
			d.check("*.parquet", reading{columns: want.columns, rows: want.rows, lost: want.lost})
		})
	}
	d.putParquet("1.parquet", "SELECT 1e30::decimal(38,0) AS v", "")
	d.putParquet("2.parquet", "SELECT 0.00000000000000000001::decimal(38,20) AS v", "")
	if lost := d.losses(d.open(d.source("*.parquet", ""), datafile.Exact)); lost == "" {
		t.Error("51 digits were stacked with no loss")
	}
}

func TestParquetFilesOfTwoKindsStayInOrder(t *testing.T) {
	d := newDesk(t)
	d.putParquet("1.parquet", "SELECT unnest([9, 1]) AS v", "")
	d.putParquet("2.parquet", "SELECT unnest([5.5, 2.5]) AS v", "")
	d.putParquet("3.parquet", "SELECT unnest([7, 3]) AS v", "")
	d.check("*.parquet", reading{rows: "9.0 / 1.0 / 5.5 / 2.5 / 7.0 / 3.0"})
}

func TestParquetFilesThatLackAColumn(t *testing.T) {
	d := newDesk(t)
	d.putParquet("1.parquet", "SELECT 'a' AS k, 1 AS cost", "")
	d.putParquet("2.parquet", "SELECT 2 AS Price, 'b' AS K", "")
	d.putParquet("3.parquet", "SELECT 3 AS Price, 'c' AS K", "")
	lacking := func(step string) string {
		return fmt.Sprint(d.open(d.source("*.parquet", step), datafile.Exact).Lacking)
	}
	const aliased = "source_columns: [{source: cost, aliases: [fee, price]}]"
	d.equal("lacking", lacking(""), "map[1:[2.parquet 3.parquet] 2:[1.parquet]]")
	d.equal("optional", lacking("source_columns: [{source: cost, optional: true}]"), "map[2:[1.parquet]]")
	d.equal("aliased", lacking(aliased), "map[]")
	d.check("*.parquet", reading{step: aliased, columns: "k text, cost integer", rows: "a|1 / b|2 / c|3"})
	d.check("2.parquet", reading{step: aliased, columns: "cost integer, K text", rows: "2|b"})
	d.check("2.parquet", reading{step: "source_columns: [{source: cost, dtype: date, optional: true}]", rows: "2|b|∅"})
	d.putParquet("both.parquet", "SELECT 1 AS price, 2 AS cost", "")
	d.check("both.parquet", reading{step: aliased, columns: "price integer, cost integer", rows: "1|2"})
}

func TestASampleOfManyParquetFiles(t *testing.T) {
	d := newDesk(t)
	for i := range 20 {
		d.putParquet(fmt.Sprintf("%02d.parquet", i), "SELECT md5(CAST(range AS text)) AS note FROM range(2000)", "")
	}
	sample := d.open(d.source("*.parquet", ""), datafile.Sample)
	d.equal("the sample is partial", sample.Partial, true)
	d.equal("its files", len(sample.Files), 16)
	for _, depth := range []datafile.Depth{datafile.Guessing, datafile.Exact} {
		whole := d.open(d.source("*.parquet", ""), depth)
		d.equal("partial", whole.Partial, false)
		d.equal("files", len(whole.Files), 20)
	}
}
