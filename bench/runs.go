package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
)

func (b *bench) handWritten(j job, table string) program {
	return b.duckdb(fmt.Sprintf("COPY ("+j.sql+") TO 'baseline.csv'", table))
}

// files compares weft run with hand-written, typed DuckDB SQL.
func (b *bench) files() {
	for _, j := range jobs {
		b.race(j.name+" from CSV", b.rounds, b.weft(j.flow("lineitem.csv", "weft.csv")), b.handWritten(j, typedCSV("lineitem.csv")))
		b.sameBytes()
		b.race(j.name+" from Parquet", b.rounds, b.weft(j.flow("lineitem.parquet", "weft.csv")), b.handWritten(j, "'lineitem.parquet'"))
		b.sameBytes()
		fromTable := b.duckdb(fmt.Sprintf("ATTACH 'tpch.duckdb' (READ_ONLY); COPY ("+j.sql+") TO 'baseline.csv'", "tpch.lineitem"))
		b.race(j.name+" from a DuckDB table", b.rounds, b.weft(j.flow("lineitem", "weft.csv"), "--db", "tpch.duckdb"), fromTable)
		b.sameBytes()
	}
}

//go:embed polars_jobs.py
var polarsJobs string

var millerJobs = map[string]string{
	"summary": `filter '$l_shipdate <= "1998-09-02"' then stats1 -a sum -f l_quantity,l_extendedprice -g l_returnflag,l_linestatus then sort -f l_returnflag,l_linestatus`,
	"mapping": `put '$* = {"id": $l_orderkey, "shipped": $l_shipdate, "net": fmtnum($l_extendedprice * (1 - $l_discount), "%.4f"), "mode": tolower($l_shipmode)}'`,
}

// peers compares the other tools that are installed with hand-written DuckDB SQL.
func (b *bench) peers() {
	_, noMiller := exec.LookPath("mlr")
	noPolars := b.command(program{args: []string{"python3", "-c", "import polars"}}).Run()
	if err := errors.Join(noMiller, noPolars); err != nil {
		fmt.Printf("  Miller installed: %t, Polars installed: %t\n", noMiller == nil, noPolars == nil)
	}
	for _, j := range jobs {
		baseline := b.handWritten(j, typedCSV("lineitem.csv"))
		if noPolars == nil {
			b.race(j.name+" by Polars", b.rounds, program{args: []string{"python3", "-c", polarsJobs, j.name}}, baseline)
			b.sameValues()
		}
		if noMiller == nil {
			b.race(j.name+" by Miller, once", 1, program{args: []string{"sh", "-c", "mlr --csv " + millerJobs[j.name] + " lineitem.csv > peer.csv"}}, baseline)
			b.sameValues()
		}
	}
}

// memory shows that the peak does not grow with the rows, and that a sort spills.
func (b *bench) memory() {
	defer os.Remove(b.path("tenfold.csv"))
	b.time(program{args: []string{"sh", "-c", "(cat lineitem.csv; for i in 2 3 4 5 6 7 8 9 10; do tail -n +2 lineitem.csv; done) > tenfold.csv"}})
	for _, j := range jobs {
		once, tenfold := b.time(b.weft(j.flow("lineitem.csv", "weft.csv"))), b.time(b.weft(j.flow("tenfold.csv", "weft.csv")))
		fmt.Printf("  %-34s %5.2f×  peak %d MB / %d MB\n", j.name+" at ten times the rows", float64(tenfold.peak)/float64(once.peak), tenfold.peak, once.peak)
	}
	const limit = "400MB"
	sort := b.weft(job{step: "source_options: {trim: false}, target_columns: [" + columns("{target: %[1]s, source: %[1]s, sort: desc}") + "]"}.flow("lineitem.csv", "weft.csv"))
	sort.env = []string{"WEFT_MEMORY_LIMIT=" + limit}
	b.race("sort within "+limit+", against no limit", 1, sort, b.handWritten(job{sql: "FROM %s ORDER BY ALL DESC"}, typedCSV("lineitem.csv")))
	b.sameBytes()
}
