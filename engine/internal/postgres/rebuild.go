package postgres

import (
	"context"
	"fmt"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// These queries give the statements that put what hangs on a table or view on a new one of the same name.
const (
	viewsQuery = `
SELECT DISTINCT format('CREATE OR REPLACE VIEW %s%s', CAST(v.oid AS regclass), ' WITH (' || array_to_string(v.reloptions, ', ') || ')'),
		pg_get_viewdef(v.oid)
	FROM t JOIN pg_depend d ON d.refobjid = t.oid JOIN pg_rewrite r ON r.oid = d.objid
	JOIN pg_class v ON v.oid = r.ev_class AND v.relkind = 'v' AND v.oid <> t.oid`

	ownerQuery = `
SELECT format('ALTER TABLE %s OWNER TO %s', t.name, CAST(t.relowner AS regrole)) FROM t WHERE pg_get_userbyid(t.relowner) <> current_user`

	grantee = `CASE WHEN g.grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(g.grantee AS regrole) AS text) END`
	granted = `aclexplode(coalesce(t.relacl, acldefault('r', t.relowner))) g`

	// grantsQuery takes the list of the new columns' names.
	grantsQuery = `
SELECT format('GRANT %%s%%s ON %%s TO %%s%%s', g.privilege_type, ' (' || quote_ident(g.attname) || ')', t.name, ` + grantee + `,
		CASE WHEN g.is_grantable THEN ' WITH GRANT OPTION' END)
	FROM t, LATERAL (SELECT g.*, CAST(NULL AS name) AS attname FROM ` + granted + `
		UNION ALL SELECT g.*, attname FROM a, aclexplode(a.attacl) g WHERE attname IN (%s)) AS g`

	revokesQuery = `
SELECT DISTINCT format('REVOKE ALL ON %s FROM %s', t.name, ` + grantee + `) FROM t, ` + granted

	accessQuery = `
SELECT concat(CAST(relacl AS text), (SELECT string_agg(CAST(attacl AS text), '') FROM a)) FROM t`
)

// dependentObjects is what a rebuild keeps, as statements.
type dependentObjects struct {
	// views point the dependent views at the new table, and must run before the old one is dropped.
	views         []change
	owner, grants []string
	// access is empty where nothing was ever granted or revoked.
	access string
}

// change is one statement of a rebuild. A message shows its head, and not the query that may follow.
type change struct{ head, query string }

func (c change) sql() string {
	if c.query == "" {
		return c.head
	}
	return c.head + " AS " + c.query
}

func (s *Session) dependentObjects(ctx context.Context, table engine.Table, with engine.Content) (found dependentObjects, err error) {
	names := make([]string, len(with.Columns))
	for i, column := range with.Columns {
		names[i] = dialect.Literal(column.Name)
	}
	err = s.Query(ctx, about(table, viewsQuery), func(row model.Row) error {
		found.views = append(found.views, change{head: row[0].Text, query: row[1].Text})
		return nil
	})
	ask := func(query string) (texts []string) {
		if err == nil {
			texts, err = engine.Texts(ctx, s, about(table, query))
		}
		return texts
	}
	found.owner = ask(ownerQuery)
	found.access = strings.Join(ask(accessQuery), "")
	found.grants = ask(fmt.Sprintf(grantsQuery, strings.Join(names, ", ")))
	return found, err
}

// rebuild makes the new table beside the old one, swaps their names and moves the dependent objects over.
func (s *Session) rebuild(ctx context.Context, table engine.Table, old relation, with engine.Content) (int64, error) {
	kept, err := s.dependentObjects(ctx, table, with)
	if err != nil {
		return 0, err
	}
	_, name := engine.SplitName(table.Name)
	schema := quoteName(old.schema) + "."
	fresh := engine.FreshName()
	retired := engine.FreshName()
	kind := engine.KindWord(with.View)
	options := ""
	if with.View {
		options = old.viewOptions
	}
	rows, err := s.fill(ctx, "CREATE "+kind+" "+schema+fresh+options+" AS "+with.Query, schema+fresh, with)
	if err != nil {
		return 0, err
	}
	changes := []change{
		{head: "ALTER TABLE " + table.SQL + " RENAME TO " + retired},
		{head: "ALTER TABLE " + schema + fresh + " RENAME TO " + quoteName(name)},
	}
	changes = append(changes, kept.views...)
	changes = append(changes, change{head: "DROP " + old.kind + " " + schema + retired})
	for _, statement := range kept.owner {
		changes = append(changes, change{head: statement})
	}
	if old.comment != "" {
		changes = append(changes, change{head: "COMMENT ON " + kind + " " + table.SQL + " IS " + dialect.Literal(old.comment)})
	}
	for _, c := range changes {
		if _, err := s.Exec(ctx, c.sql()); err != nil {
			// People know the old table only by its own name.
			return 0, hindered(ctx, table, strings.ReplaceAll(c.head+" failed: "+err.Error(), retired, name))
		}
	}
	return rows, s.restoreGrants(ctx, table, kept)
}

func hindered(ctx context.Context, table engine.Table, reason string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("cannot overwrite %s with these columns and keep what depends on it, so it is unchanged. "+
		"Keep the columns that are in use, or drop what uses them first. %s", table.Name, reason)
}

// restoreGrants first takes back what default privileges gave the new table.
func (s *Session) restoreGrants(ctx context.Context, table engine.Table, kept dependentObjects) error {
	access, err := engine.Texts(ctx, s, about(table, accessQuery))
	if err != nil || access[0] == "" && kept.access == "" {
		return err
	}
	revokes, err := engine.Texts(ctx, s, about(table, revokesQuery))
	if err != nil {
		return err
	}
	return engine.ExecAll(ctx, s, append(revokes, kept.grants...)...)
}
