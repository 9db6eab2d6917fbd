package main

import (
	"fmt"
	"net/url"
	"os"
	"strings"

	"weft/engine/enginetest"
)

// mariaServer is a MariaDB of the benchmark's own.
type mariaServer struct {
	*bench
	url, port string
}

func (s mariaServer) client(statements ...string) program {
	return program{args: []string{
		"mariadb", "--no-defaults", "--host=127.0.0.1", "--port=" + s.port, "--user=root", "--local-infile", "--batch", "--quick",
		"--execute=CREATE DATABASE IF NOT EXISTS bench; USE bench; " + strings.Join(statements, "; "),
	}}
}

// untrimmed keeps the spaces around a comment, as the baselines do.
const untrimmed = "source_options: {trim: false}, "

func (s mariaServer) load(file, table, step string) program {
	return s.weft(job{step: untrimmed + step}.flow(file, table), "--db", s.url)
}

func (s mariaServer) extract(table, where string) program {
	return s.weft(fmt.Sprintf("{source: %s, source_where: %q, target: weft.csv}", table, where), "--db", s.url)
}

func (s mariaServer) sameRows(own, other string) {
	digest := "(SELECT concat(count(*), ' ', sum(crc32(concat_ws('|', " + columns("%s%.0s") + ")))) FROM %s)"
	s.time(s.client(fmt.Sprintf("SET @verdict = IF("+digest+" = "+digest+", 'DO 1', 'the results differ')", own, other), "EXECUTE IMMEDIATE @verdict"))
}

// mariadb compares weft run with MariaDB's own client, on a sixth of lineitem.
func (b *bench) mariadb() {
	server := must(enginetest.StartMariaDB("--innodb-buffer-pool-size=2G", "--innodb-log-file-size=1G"))
	defer server.Stop()
	s := mariaServer{b, server.URL("bench"), must(url.Parse(server.URL(""))).Port()}
	defer os.Remove(b.path("sixth.csv"))
	b.time(b.duckdb(fmt.Sprintf("COPY (FROM 'lineitem.parquet' LIMIT %d) TO 'sixth.csv'", int(1e6*b.scale))))
	s.loads()
	s.extracts()
	s.smallUpsert()
	s.memory()
}

// loads leaves the rows in the table lineitem, which has a primary key.
func (s mariaServer) loads() {
	const loadData = `LOAD DATA LOCAL INFILE 'sixth.csv' INTO TABLE lineitem FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES`
	bare := "CREATE TABLE %s (" + strings.ReplaceAll(columns("%s %s"), " text", " longtext COLLATE utf8mb4_nopad_bin") + ")"
	keyed := "CREATE TABLE %s (" + strings.ReplaceAll(columns("%s %s NOT NULL"), " text", " varchar(44)") + ", PRIMARY KEY (l_orderkey, l_linenumber))"
	full := bare + " SELECT * FROM old"
	s.time(s.client(fmt.Sprintf(bare, "lineitem"), loadData, "RENAME TABLE lineitem TO old"))
	for _, load := range []struct {
		name, step, table string
		statements        []string
	}{
		{"new table", "write: overwrite", "", []string{fmt.Sprintf(bare, "lineitem"), loadData}},
		{"overwrite, against DELETE", "write: overwrite", full, []string{"BEGIN", "DELETE FROM lineitem", loadData, "COMMIT"}},
		// A filter takes the rows through the engine, and then the gate.
		{"append, with a key and a filter", "write: append, source_where: table.l_linenumber > 0", keyed, []string{loadData}},
		{"append, with a key", "write: append", keyed, []string{loadData}},
	} {
		reset := func(table string) *program {
			statements := []string{"DROP TABLE IF EXISTS " + table}
			if load.table != "" {
				statements = append(statements, fmt.Sprintf(load.table, table))
			}
			return new(s.client(statements...))
		}
		own, baseline := s.load("sixth.csv", "loaded", load.step), s.client(load.statements...)
		own.before, baseline.before = reset("loaded"), reset("lineitem")
		s.race("CSV: "+load.name, min(s.rounds, 3), own, baseline)
		s.sameRows("loaded", "lineitem")
	}
	s.time(s.client("DROP TABLE old"))
}

// extracts has a filter too, which takes the rows through DuckDB.
func (s mariaServer) extracts() {
	for _, each := range []struct{ name, filter, where string }{
		{"table to CSV", "", "true"}, {"table to CSV, with a filter", "table.l_linenumber < 7", "l_linenumber < 7"},
	} {
		export := s.client("SELECT * FROM lineitem WHERE " + each.where)
		export.args = append([]string{"sh", "-c", `"$0" "$@" > baseline.tsv`}, export.args...)
		s.race(each.name, s.rounds, s.extract("lineitem", each.filter), export)
		// weft puts a quote before a few comments, lest a spreadsheet run them.
		s.time(s.duckdb(`SELECT error('the results differ') FROM (FROM read_csv('baseline.tsv', all_varchar = true, delim = '\t', quote = '')
			EXCEPT ALL SELECT * REPLACE (ltrim(l_comment, chr(39)) AS l_comment) FROM read_csv('weft.csv', all_varchar = true))`))
	}
}

func (s mariaServer) smallUpsert() {
	took := s.time(s.load("small.csv", "loaded", "write: upsert"))
	fmt.Printf("  %-44s %5.2f s\n", "upsert of 1,000 rows into that table", took.wall.Seconds())
}

func (s mariaServer) memory() {
	defer os.Remove(s.path("tenfold.csv"))
	s.time(program{args: []string{"sh", "-c", "(cat sixth.csv; for i in 2 3 4 5 6 7 8 9 10; do tail -n +2 sixth.csv; done) > tenfold.csv"}})
	compare := func(name string, once, tenfold program) {
		x, y := s.time(once), s.time(tenfold)
		fmt.Printf("  %-44s %5.2f×  peak %d MB / %d MB\n", name+" at ten times the rows", float64(y.peak)/float64(x.peak), y.peak, x.peak)
	}
	compare("new table", s.load("sixth.csv", "once", "write: overwrite"), s.load("tenfold.csv", "tenfold", "write: overwrite"))
	compare("table to CSV", s.extract("once", ""), s.extract("tenfold", ""))
}
