package main

import (
	"fmt"

	"weft/engine/enginetest"
)

// server is a PostgreSQL of the benchmark's own.
type server struct {
	*bench
	url string
}

func (b *bench) startServer() (s server, stop func()) {
	cluster := must(enginetest.StartPostgres("-c shared_buffers=1GB -c max_wal_size=8GB -c autovacuum=off"))
	return server{b, cluster.URL("postgres")}, cluster.Stop
}

// psql runs statements in one transaction.
func (s server) psql(statements ...string) program {
	p := program{args: []string{"psql", "-X", "-1", "-v", "ON_ERROR_STOP=1", s.url}}
	for _, statement := range statements {
		p.args = append(p.args, "-c", statement)
	}
	return p
}

func (s server) sameRows(own, other string) {
	digest := "(SELECT (count(*), sum(hashtextextended(CAST(t AS text), 0))) FROM %s AS t)"
	s.time(s.psql(fmt.Sprintf("DO $$ BEGIN ASSERT "+digest+" = "+digest+", 'the results differ'; END $$", own, other)))
}

// loads compares each way to load a CSV file with psql's \copy. It leaves the rows in the table lineitem.
func (s server) loads() {
	const copyRows = `\copy lineitem FROM 'lineitem.csv' CSV HEADER`
	bare := "CREATE TABLE %s (" + columns("%s %s") + ")"
	keyed := "CREATE TABLE %s (" + columns("%s %s NOT NULL") + ", PRIMARY KEY (l_orderkey, l_linenumber))"
	numbered := "CREATE TABLE %s (" + columns("%s %s") + ", id bigserial)"
	copyNumbered := `\copy lineitem (` + columns("%s%.0s") + `) FROM 'lineitem.csv' CSV HEADER`
	full := "CREATE TABLE %s AS TABLE old"
	s.time(s.psql(fmt.Sprintf(bare, "old"), `\copy old FROM 'lineitem.csv' CSV HEADER`))
	for _, load := range []struct {
		name, write, table string
		statements         []string
	}{
		{"append", "append", bare, []string{copyRows}},
		{"append, with a key", "append", keyed, []string{copyRows}},
		{"append, with a serial column", "append", numbered, []string{copyNumbered}},
		{"overwrite, against DELETE", "overwrite", full, []string{"DELETE FROM lineitem", copyRows}},
		{"overwrite, against TRUNCATE", "overwrite", full, []string{"TRUNCATE lineitem", copyRows}},
		{"new table", "overwrite", "", []string{fmt.Sprintf(bare, "lineitem"), copyRows}},
	} {
		reset := func(table string) *program {
			statements := []string{"DROP TABLE IF EXISTS " + table}
			if load.table != "" {
				statements = append(statements, fmt.Sprintf(load.table, table))
			}
			return new(s.psql(append(statements, "CHECKPOINT")...))
		}
		// psql keeps the spaces around a comment, so weft must too.
		own := s.weft(job{step: "source_options: {trim: false}, write: " + load.write}.flow("lineitem.csv", "loaded"), "--db", s.url)
		baseline := s.psql(load.statements...)
		own.before, baseline.before = reset("loaded"), reset("lineitem")
		s.race("CSV: "+load.name, min(s.rounds, 3), own, baseline)
		s.sameRows("loaded", "lineitem")
	}
	s.time(s.psql("DROP TABLE loaded, old", "ANALYZE lineitem", "CHECKPOINT"))
}

// postgres compares weft run with psql.
func (b *bench) postgres() {
	s, stop := b.startServer()
	defer stop()
	s.loads()
	for _, j := range jobs {
		baseline := s.psql("DROP TABLE IF EXISTS baseline", "CREATE TABLE baseline AS "+fmt.Sprintf(j.sql, "lineitem"))
		b.race(j.name+", table to table", b.rounds, b.weft(j.flow("lineitem", j.name), "--db", s.url), baseline)
		s.sameRows(j.name, "baseline")
	}
	b.raceExpectations("lineitem", "tested", "untested", func() { s.sameRows("tested", "untested") }, "--db", s.url)
}
