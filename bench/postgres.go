package main

import (
	"fmt"

	"weft/engine/enginetest"
)

// postgres compares weft run with psql, on a server of its own.
func (b *bench) postgres() {
	cluster := must(enginetest.StartPostgres("-c shared_buffers=1GB -c max_wal_size=8GB -c autovacuum=off"))
	defer cluster.Stop()
	url := cluster.URL("postgres")
	psql := func(statements ...string) program {
		p := program{args: []string{"psql", "-X", "-1", "-v", "ON_ERROR_STOP=1", url}}
		for _, statement := range statements {
			p.args = append(p.args, "-c", statement)
		}
		return p
	}
	sameRows := func(own, other string) {
		digest := "(SELECT (count(*), sum(hashtextextended(CAST(t AS text), 0))) FROM %s AS t)"
		b.time(psql(fmt.Sprintf("DO $$ BEGIN ASSERT "+digest+" = "+digest+", 'the results differ'; END $$", own, other)))
	}
	load := psql("DROP TABLE IF EXISTS lineitem", "CREATE TABLE lineitem ("+columns("%s %s")+")", `\copy lineitem FROM 'lineitem.csv' CSV HEADER`)
	// psql keeps the spaces around a comment, so weft must too.
	b.race("CSV into PostgreSQL", min(b.rounds, 3), b.weft(job{step: "source_options: {trim: false}"}.flow("lineitem.csv", "loaded"), "--db", url), load)
	sameRows("loaded", "lineitem")
	b.time(psql("DROP TABLE loaded", "ANALYZE lineitem", "CHECKPOINT"))
	for _, j := range jobs {
		baseline := psql("DROP TABLE IF EXISTS baseline", "CREATE TABLE baseline AS "+fmt.Sprintf(j.sql, "lineitem"))
		b.race(j.name+", table to table", b.rounds, b.weft(j.flow("lineitem", j.name), "--db", url), baseline)
		sameRows(j.name, "baseline")
	}
	b.raceExpectations("lineitem", "tested", "untested", func() { sameRows("tested", "untested") }, "--db", url)
}
