package main

import (
	"fmt"
	"os"
)

// searches are subqueries over the table fx, by what they do.
var searches = [][2]string{
	{"lookup", "select(fx.rate).where(fx.id == table.id).scalar_subquery()"},
	{"lookup by lower()", "select(fx.rate).where(func.lower(fx.name) == func.lower(table.name)).scalar_subquery()"},
	{"latest before", "select(fx.rate).where(fx.kind == table.kind, fx.id <= table.id).order_by(fx.id.desc()).limit(1).scalar_subquery()"},
	{"sum for each of five keys", "select(func.sum(fx.rate)).where(fx.kind == table.kind).scalar_subquery()"},
	{"exists", "exists(select(fx.id).where(fx.name == table.name))"},
	{"not in", "~table.name.in_(select(fx.name))"},
}

// subqueries shows that on PostgreSQL their time grows in step with the rows: four times as many should take four times as long.
func (b *bench) subqueries() {
	s, stop := b.startServer()
	defer stop()
	few := int(250_000 * b.scale)
	file := func(name string, rows int) string { return fmt.Sprintf("%s-%d.csv", name, rows) }
	for _, rows := range []int{few, 4 * few} {
		for step, name := range []string{"rates", "sales"} {
			b.time(b.duckdb(fmt.Sprintf(`COPY (SELECT i * %d AS id, 'Name ' || id AS name, 'kind ' || i %% 5 AS kind, i %% 1000 AS rate
				FROM range(%d) AS numbers(i) ORDER BY hash(i)) TO '%s'`, step+2, rows, file(name, rows))))
			defer os.Remove(b.path(file(name, rows)))
		}
	}
	for _, search := range searches {
		over := func(rows int) program {
			const flow = "{source: %s, tables: {fx: %s}, target: weft.csv, target_columns: [{target: id, source: id}, {target: found, expression: %q}]}"
			return b.weft(fmt.Sprintf(flow, file("sales", rows), file("rates", rows), search[1]), "--db", s.url)
		}
		b.race(search[0]+", 4× the rows", min(b.rounds, 3), over(4*few), over(few))
	}
}
