package main

import (
	"fmt"
	"os"
	"os/exec"
)

func (b *bench) handWritten(j job, table string) program {
	return b.duckdb(fmt.Sprintf("COPY ("+j.sql+") TO 'baseline.csv'", table))
}

var millerJobs = map[string]string{
	"summary": `filter '$l_shipdate <= "1998-09-02"' then stats1 -a sum -f l_quantity,l_extendedprice -g l_returnflag,l_linestatus then sort -f l_returnflag,l_linestatus`,
	"mapping": `put '$* = {"id": $l_orderkey, "shipped": $l_shipdate, "net": fmtnum($l_extendedprice * (1 - $l_discount), "%.4f"), "mode": tolower($l_shipmode)}'`,
}

// miller compares Miller, if it is installed, with hand-written DuckDB SQL.
func (b *bench) miller() {
	if _, err := exec.LookPath("mlr"); err != nil {
		fmt.Println("  Miller is not installed")
		return
	}
	for _, j := range jobs {
		miller := program{args: []string{"sh", "-c", "mlr --csv " + millerJobs[j.name] + " lineitem.csv > peer.csv"}}
		b.race(j.name+" by Miller, once", 1, miller, b.handWritten(j, typedCSV("lineitem.csv")))
		b.sameValues()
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
	// The baseline keeps the spaces around a comment, and leaves one that starts with a minus as it is.
	const asItIs = "source_options: {trim: false}, target_options: {escape_formulas: false}, "
	sort := b.weft(job{step: asItIs + "target_columns: [" + columns("{target: %[1]s, source: %[1]s, sort: desc}") + "]"}.flow("lineitem.csv", "weft.csv"))
	sort.env = []string{"WEFT_MEMORY_LIMIT=" + limit}
	b.race("sort within "+limit+", against no limit", 1, sort, b.handWritten(job{sql: "FROM %s ORDER BY ALL DESC"}, typedCSV("lineitem.csv")))
	b.sameBytes()
}
