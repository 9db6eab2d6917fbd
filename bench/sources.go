package main

import (
	_ "embed"
	"fmt"
	"strings"
)

// source is one spelling of the table, with what each program needs to know of it.
type source struct {
	name, file string
	// make is a shell command that writes the file from lineitem.csv, or else copy is a statement that does.
	make, copy string
	// from is the baseline's typed reading, and saved the step's source_columns.
	from, saved string
	// polars names the way in which polars_jobs.py reads it, if it has one.
	polars string
	jobs   []job
}

func typedCSVWith(name, options string) string {
	return strings.Replace(typedCSV(name), "header = true", "header = true, "+options, 1)
}

// withLastRow writes lineitem.csv with one more row, which the summary's filter keeps.
func withLastRow(file, key, quantity string) string {
	return fmt.Sprintf("(cat lineitem.csv; echo '%s,1,1,1,%s,1.00,0.04,0.02,N,O,1996-03-13,1996-02-12,1996-03-22,NONE,AIR,last') > %s",
		key, quantity, file)
}

func sources() []source {
	onlySummary := []job{summary}
	someTypes := `{source: l_quantity, dtype: "numeric(15,2)"}, {source: l_shipdate, dtype: date}`
	return []source{
		{name: "CSV", file: "lineitem.csv", from: typedCSV("lineitem.csv"), saved: allTypes, polars: "csv", jobs: jobs},
		{name: "CSV, no types saved", file: "lineitem.csv", from: typedCSV("lineitem.csv"), polars: "csv", jobs: onlySummary},
		{name: "CSV, two types saved", file: "lineitem.csv", from: typedCSV("lineitem.csv"), saved: someTypes, jobs: onlySummary},
		{
			name: "CSV, n/a at its end", file: "marked.csv", make: withLastRow("marked.csv", "1", "n/a"),
			from: typedCSVWith("marked.csv", "nullstr = 'n/a'"), saved: allTypes, polars: "marked", jobs: onlySummary,
		},
		{
			name: "CSV, ; and decimal commas", file: "semicolons.csv",
			copy: `COPY (SELECT * REPLACE (` + withCommas("l_quantity", "l_extendedprice", "l_discount", "l_tax") +
				`) FROM 'lineitem.parquet') TO 'semicolons.csv' (DELIMITER ';')`,
			from: typedCSVWith("semicolons.csv", "delim = ';', decimal_separator = ','"), saved: allTypes, polars: "semicolons", jobs: onlySummary,
		},
		{
			name: "JSON Lines, a sixth", file: "lineitem.jsonl",
			copy:  `COPY (FROM 'lineitem.parquet' LIMIT (SELECT count(*) // 6 FROM 'lineitem.parquet')) TO 'lineitem.jsonl' (FORMAT json)`,
			from:  fmt.Sprintf("read_json('lineitem.jsonl', format = 'newline_delimited', columns = {%s})", columns("'%s': '%s'")),
			saved: allTypes, polars: "jsonl", jobs: onlySummary,
		},
		{name: "Parquet", file: "lineitem.parquet", from: "'lineitem.parquet'", saved: allTypes, polars: "parquet", jobs: jobs},
		// These are the bad cases, in which the last row makes weft read the file more than once.
		{
			name: "CSV, a wider type at its end", file: "wider.csv", make: withLastRow("wider.csv", "1", "1.125"),
			from: strings.Replace(typedCSV("wider.csv"), "numeric(15,2)", "numeric(15,3)", 1), jobs: onlySummary,
		},
		{
			name: "CSV, a note at its end", file: "noted.csv", make: "(cat lineitem.csv; echo 'Source: the ledger') > noted.csv",
			from: typedCSV("lineitem.csv"), saved: allTypes, jobs: onlySummary,
		},
		{
			name: "CSV, a total at its end", file: "totalled.csv",
			make: `awk -F, '{ print; sum += $5 } END { printf "Total,,,,%.2f,,,,,,,,,,,\n", sum }' lineitem.csv > totalled.csv`,
			from: typedCSV("lineitem.csv"), saved: allTypes, jobs: onlySummary,
		},
	}
}

func withCommas(names ...string) string {
	for i, name := range names {
		names[i] = fmt.Sprintf("replace(CAST(%s AS text), '.', ',') AS %[1]s", name)
	}
	return strings.Join(names, ", ")
}

//go:embed polars_jobs.py
var polarsJobs string

// files compares weft run, and Polars if it is installed, with hand-written, typed DuckDB SQL.
func (b *bench) files() {
	hasPolars := b.command(program{args: []string{"python3", "-c", "import polars"}}).Run() == nil
	for _, s := range sources() {
		b.write(s)
		for _, j := range s.jobs {
			baseline := b.handWritten(j, s.from)
			b.race(j.name+" from "+s.name, b.rounds, b.weft(j.flowWith(s.saved, s.file, "weft.csv")), baseline)
			b.sameBytes()
			if hasPolars && s.polars != "" {
				b.race("  by Polars", b.rounds, program{args: []string{"python3", "-c", polarsJobs, j.name, s.polars}}, baseline)
				b.sameValues()
			}
		}
	}
	for _, j := range jobs {
		fromTable := b.duckdb(fmt.Sprintf("ATTACH 'tpch.duckdb' (READ_ONLY); COPY ("+j.sql+") TO 'baseline.csv'", "tpch.lineitem"))
		b.race(j.name+" from a DuckDB table", b.rounds, b.weft(j.flow("lineitem", "weft.csv"), "--db", "tpch.duckdb"), fromTable)
		b.sameBytes()
	}
}

func (b *bench) write(s source) {
	switch {
	case b.has(s.file):
	case s.make != "":
		b.time(program{args: []string{"sh", "-c", s.make}})
	default:
		b.time(b.duckdb(s.copy))
	}
}
