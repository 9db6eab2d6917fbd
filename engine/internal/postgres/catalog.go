package postgres

import (
	"cmp"
	"context"
	"fmt"

	"weft/engine"
	"weft/sqlgen/dialect"
)

var quoteName = dialect.Postgres.Name

const (
	relations = "pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')"
	// ownSchema leaves out the server's own.
	ownSchema = `n.nspname NOT LIKE 'pg\_%' AND n.nspname <> 'information_schema'`
)

// notOfExtension leaves out what an extension brought along.
func notOfExtension(oid string) string {
	return "NOT EXISTS (SELECT FROM pg_depend d WHERE d.objid = " + oid + " AND d.deptype = 'e')"
}

// inSchema holds for an entry of the named schema, or without one for an entry on the search path.
func inSchema(schema, visible string) string {
	if schema == "" {
		return visible
	}
	return "n.nspname = " + dialect.Literal(schema)
}

func regclass(table engine.Table) string {
	return "CAST(" + dialect.Literal(table.SQL) + " AS regclass)"
}

// Table looks up a table or view by its exact name.
func (s *Session) Table(ctx context.Context, written string) (engine.Table, error) {
	schema, name := engine.SplitName(written)
	table := engine.Table{Name: written}
	found, err := engine.Rows(ctx, s, fmt.Sprintf(`SELECT coalesce(found.nspname, current_schema(), 'public'), found.relkind
		FROM (SELECT) AS one LEFT JOIN (SELECT n.nspname, c.relkind FROM %s AND c.relname = CAST(%s AS text) AND %s) AS found ON true`,
		relations, dialect.Literal(name), inSchema(schema, "pg_table_is_visible(c.oid)")))
	if err != nil {
		return table, err
	}
	table.SQL = quoteName(cmp.Or(schema, found[0][0].Text)) + "." + quoteName(name)
	table.Exists = !found[0][1].Null
	table.View = found[0][1].Text == "v" || found[0][1].Text == "m"
	if !table.Exists {
		return table, nil
	}
	if table.Fields, err = s.Fields(ctx, "SELECT * FROM "+table.SQL); err != nil {
		return table, err
	}
	table.Keys, err = engine.Texts(ctx, s, `SELECT DISTINCT a.attname FROM pg_constraint k
		JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = ANY (k.conkey)
		WHERE k.contype IN ('p', 'u', 'f') AND k.conrelid = `+regclass(table)+" ORDER BY 1")
	return table, err
}

// Tables lists the tables and views that the user may read.
func (s *Session) Tables(ctx context.Context) ([]string, error) {
	return engine.Texts(ctx, s, `SELECT CASE WHEN pg_table_is_visible(c.oid) AND strpos(c.relname, '.') = 0 THEN '' ELSE n.nspname || '.' END || c.relname
		FROM `+relations+" AND "+ownSchema+" AND "+notOfExtension("c.oid")+
		" AND NOT c.relispartition AND has_table_privilege(c.oid, 'SELECT') ORDER BY 1")
}

// Routines lists the procedures and functions that people made.
func (s *Session) Routines(ctx context.Context) ([]string, error) {
	return engine.Texts(ctx, s, `SELECT DISTINCT CASE WHEN pg_function_is_visible(p.oid) THEN '' ELSE n.nspname || '.' END || p.proname
		FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
		WHERE p.prokind IN ('f', 'p') AND `+ownSchema+" AND "+notOfExtension("p.oid")+" ORDER BY 1")
}
