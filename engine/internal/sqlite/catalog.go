package sqlite

import (
	"context"
	"strings"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/model"
)

// Tables lists the tables and views.
func (d *Database) Tables(ctx context.Context) ([]string, error) {
	if !d.exists() {
		return nil, nil
	}
	rows, err := d.texts(ctx, `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY 1`)
	return bridge.Column(rows, 0), err
}

// relation is a table or view in SQLite's own terms. Its kind is table, view or virtual, or empty if it is not there.
type relation struct {
	name, kind       string
	strict, hasRowID bool
	columns          []column
}

type column struct {
	name, declared      string
	fill                model.Cell
	required, generated bool
	// keyPlace is its place in the primary key, from 1, or "0".
	keyPlace string
	// isRowID is true for an INTEGER PRIMARY KEY, which holds only whole numbers and fills itself.
	isRowID bool
}

const schema = `"main".`

func sqlOf(name string) string { return schema + quoteName(name) }

// nameIn undoes sqlOf.
func nameIn(sql string) string { return strings.ReplaceAll(sql[len(schema)+1:len(sql)-1], `""`, `"`) }

func (d *Database) relation(ctx context.Context, name string) (relation, error) {
	r := relation{name: name}
	if !d.exists() {
		return r, nil
	}
	found, err := d.texts(ctx, "SELECT name, type, strict, wr FROM pragma_table_list("+literal(name)+") WHERE schema = 'main'")
	if err != nil || len(found) == 0 {
		return r, err
	}
	r = relation{name: found[0][0].Text, kind: found[0][1].Text, strict: found[0][2].Text == "1", hasRowID: found[0][3].Text == "0"}
	// Any other primary key has an index. A hidden of 1 marks a virtual table's argument.
	rows, err := d.texts(ctx, `SELECT name, type, dflt_value, "notnull", hidden > 1, pk,
		pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(`+literal(name)+`, 'main') WHERE origin = 'pk')
		FROM pragma_table_xinfo(`+literal(name)+", 'main') WHERE hidden <> 1")
	for _, row := range rows {
		r.columns = append(r.columns, column{
			name: row[0].Text, declared: row[1].Text, fill: row[2], required: row[3].Text == "1", generated: row[4].Text == "1",
			keyPlace: row[5].Text, isRowID: row[6].Text == "1" && r.kind == "table",
		})
	}
	return r, err
}

// Table looks up a table or view, in any letter case. A file has one schema, main, so any other dot is a part of the name.
func (d *Database) Table(ctx context.Context, written string) (engine.Table, error) {
	table, _, err := d.describe(ctx, written)
	return table, err
}

func (d *Database) describe(ctx context.Context, written string) (engine.Table, relation, error) {
	r, err := d.relation(ctx, strings.TrimPrefix(written, "main."))
	table := engine.Table{Name: written, SQL: sqlOf(r.name), Exists: r.kind != "", View: r.kind == "view"}
	if err != nil || !table.Exists {
		return table, r, err
	}
	for _, c := range r.columns {
		if c.keyPlace != "0" {
			table.Keys = append(table.Keys, c.name)
		}
	}
	table.Fields, err = d.fields(ctx, r.columns, source{from: table.SQL})
	return table, r, err
}
