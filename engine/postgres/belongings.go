package postgres

import (
	"context"
	"strings"

	"weft/engine"
	"weft/model"
)

// belongings is what hangs on a table or view, as the statements that put it on a new one of the same name.
type belongings struct {
	// views point the dependent views at the new table, and must run before the old one is dropped.
	views, rest []string
	// obstacle names something that cannot be moved.
	obstacle string
	// options is a view's WITH clause.
	options string
	// bare is true when there is nothing to keep.
	bare bool
}

// belongingsQuery gives each belonging's role and text. $table stands for the table's regclass.
const belongingsQuery = `
WITH t AS (SELECT c.*, CAST(CAST(c.oid AS regclass) AS text) AS name FROM pg_class c WHERE c.oid = $table)
SELECT DISTINCT 'view', format('CREATE OR REPLACE VIEW %s%s AS %s', CAST(v.oid AS regclass),
		' WITH (' || array_to_string(v.reloptions, ', ') || ')', pg_get_viewdef(v.oid))
	FROM t JOIN pg_depend d ON d.refobjid = t.oid JOIN pg_rewrite r ON r.oid = d.objid
	JOIN pg_class v ON v.oid = r.ev_class AND v.relkind = 'v' AND v.oid <> t.oid
UNION ALL SELECT 'rest', format('ALTER TABLE %s ADD CONSTRAINT %I %s', t.name, k.conname, pg_get_constraintdef(k.oid))
	FROM t JOIN pg_constraint k ON k.conrelid = t.oid
UNION ALL SELECT 'rest', pg_get_indexdef(i.indexrelid) FROM t JOIN pg_index i ON i.indrelid = t.oid
	WHERE NOT EXISTS (SELECT FROM pg_constraint k WHERE k.conindid = i.indexrelid AND k.conrelid = t.oid)
UNION ALL SELECT 'rest', format('GRANT %s ON %s TO %s%s', g.privilege_type, t.name,
		CASE WHEN g.grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(g.grantee AS regrole) AS text) END,
		CASE WHEN g.is_grantable THEN ' WITH GRANT OPTION' END)
	FROM t, aclexplode(t.relacl) g WHERE g.grantee <> t.relowner
UNION ALL SELECT 'rest', format('GRANT %s (%I) ON %s TO %s', g.privilege_type, a.attname, t.name,
		CASE WHEN g.grantee = 0 THEN 'PUBLIC' ELSE CAST(CAST(g.grantee AS regrole) AS text) END)
	FROM t JOIN pg_attribute a ON a.attrelid = t.oid AND NOT a.attisdropped, aclexplode(a.attacl) g
UNION ALL SELECT 'rest', format('COMMENT ON %s %s IS %L', CASE t.relkind WHEN 'v' THEN 'VIEW' ELSE 'TABLE' END, t.name, d.description)
	FROM t JOIN pg_description d ON d.objoid = t.oid AND d.objsubid = 0
UNION ALL SELECT 'rest', format('ALTER TABLE %s OWNER TO %s', t.name, CAST(t.relowner AS regrole))
	FROM t WHERE pg_get_userbyid(t.relowner) <> current_user
UNION ALL SELECT 'obstacle', 'row security' FROM t WHERE t.relrowsecurity
UNION ALL SELECT 'obstacle', 'triggers' FROM t JOIN pg_trigger g ON g.tgrelid = t.oid AND NOT g.tgisinternal
UNION ALL SELECT 'obstacle', 'partitions or storage of its own' FROM t WHERE t.relkind NOT IN ('r', 'v') OR t.relispartition
UNION ALL SELECT 'options', ' WITH (' || array_to_string(t.reloptions, ', ') || ')' FROM t WHERE t.reloptions IS NOT NULL
UNION ALL SELECT 'other', '' FROM t JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 WHERE a.attnotnull
UNION ALL SELECT 'other', '' FROM t JOIN pg_description d ON d.objoid = t.oid
UNION ALL SELECT 'other', '' FROM t JOIN pg_depend d ON d.refobjid = t.oid AND d.deptype <> 'i'`

func (s *Session) belongings(ctx context.Context, table engine.Table) (belongings, error) {
	found := belongings{bare: true}
	err := s.Query(ctx, strings.Replace(belongingsQuery, "$table", regclass(table), 1), func(row model.Row) error {
		found.bare = false
		switch text := row[1].Text; row[0].Text {
		case "view":
			found.views = append(found.views, text)
		case "rest":
			found.rest = append(found.rest, text)
		case "obstacle":
			found.obstacle = text
		case "options":
			found.options = text
		}
		return nil
	})
	return found, err
}
