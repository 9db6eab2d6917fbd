package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	embedded "github.com/duckdb/duckdb-go/v2"
)

// baselineSQL makes this program run statements on a plain DuckDB, the same build as weft's.
const baselineSQL = "WEFT_BENCH_SQL"

func execute(ctx context.Context, statements string) error {
	connector, err := embedded.NewConnector("", nil)
	if err != nil {
		return err
	}
	defer connector.Close()
	conn, err := connector.Connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.(*embedded.Conn).ExecContext(ctx, statements, nil)
	return err
}

var lineitem = [][2]string{
	{"l_orderkey", "bigint"}, {"l_partkey", "bigint"}, {"l_suppkey", "bigint"}, {"l_linenumber", "bigint"},
	{"l_quantity", "numeric(15,2)"}, {"l_extendedprice", "numeric(15,2)"}, {"l_discount", "numeric(15,2)"}, {"l_tax", "numeric(15,2)"},
	{"l_returnflag", "text"}, {"l_linestatus", "text"}, {"l_shipdate", "date"}, {"l_commitdate", "date"}, {"l_receiptdate", "date"},
	{"l_shipinstruct", "text"}, {"l_shipmode", "text"}, {"l_comment", "text"},
}

// columns spells each of lineitem's names and types by a format.
func columns(format string) string {
	parts := make([]string, len(lineitem))
	for i, column := range lineitem {
		parts[i] = fmt.Sprintf(format, column[0], column[1])
	}
	return strings.Join(parts, ", ")
}

func typedCSV(name string) string {
	return fmt.Sprintf("read_csv('%s', header = true, auto_detect = false, columns = {%s})", name, columns("'%s': '%s'"))
}

func (b *bench) has(name string) bool {
	_, err := os.Stat(b.path(name))
	return err == nil
}

func (b *bench) generate() {
	if b.has("small.csv") {
		return
	}
	os.Remove(b.path("tpch.duckdb"))
	b.time(b.duckdb(fmt.Sprintf(`CALL dbgen(sf = %g); ATTACH 'tpch.duckdb'; CREATE TABLE tpch.lineitem AS FROM lineitem;
		COPY lineitem TO 'lineitem.csv'; COPY lineitem TO 'lineitem.parquet'; COPY (FROM lineitem LIMIT 1000) TO 'small.csv'`, b.scale)))
}

// job is one piece of work, as a step's settings and as SQL that lacks its table.
type job struct{ name, step, sql string }

var (
	summary = job{
		name: "summary",
		step: `source_where: table.l_shipdate <= '1998-09-02', aggregate: true, target_columns: [
			{target: flag, source: l_returnflag, sort: asc}, {target: status, source: l_linestatus, sort: asc},
			{target: quantity, source: l_quantity, agg: sum}, {target: price, source: l_extendedprice, agg: sum}]`,
		sql: `SELECT l_returnflag AS flag, l_linestatus AS status, sum(l_quantity) AS quantity, sum(l_extendedprice) AS price
			FROM %s WHERE l_shipdate <= DATE '1998-09-02' GROUP BY 1, 2 ORDER BY 1, 2`,
	}
	mapping = job{
		name: "mapping",
		step: `target_columns: [{target: id, source: l_orderkey}, {target: shipped, source: l_shipdate},
			{target: net, expression: "table.l_extendedprice * (1 - table.l_discount)", dtype: "numeric(18,4)"},
			{target: mode, expression: "func.lower(table.l_shipmode)", dtype: text}]`,
		sql: `SELECT l_orderkey AS id, l_shipdate AS shipped, CAST(l_extendedprice * (1 - l_discount) AS numeric(18,4)) AS net, lower(l_shipmode) AS mode FROM %s`,
	}
	jobs = []job{summary, mapping}
)

// allTypes is the source_columns that the editor saves.
var allTypes = columns(`{source: %s, dtype: "%s"}`)

// flow is a job's workflow, with all types saved.
func (j job) flow(source, target string) string { return j.flowWith(allTypes, source, target) }

func (j job) flowWith(saved, source, target string) string {
	flow := fmt.Sprintf("{source: %s, target: %s, source_columns: [%s], %s}", source, target, saved, j.step)
	return strings.Join(strings.Fields(flow), " ")
}
