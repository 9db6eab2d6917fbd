package postgres

import (
	"context"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/fit"
)

// about fills in a query in which t is a table's row of pg_class, and a each of its columns.
func about(table engine.Table, query string) string {
	return `WITH t AS (SELECT c.*, CAST(CAST(c.oid AS regclass) AS text) AS name FROM pg_class c WHERE c.oid = ` + regclass(table) + `),
	a AS (SELECT a.* FROM t JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped)` + query
}

// featuresQuery takes the server's word for whatever depends on the table, so that nothing is overlooked.
// From version 18 NOT NULL is a constraint too.
const featuresQuery = `
SELECT feature FROM (
SELECT 1, CASE WHEN k.conrelid = t.oid THEN pg_get_constraintdef(k.oid) ELSE 'the foreign key from ' || CAST(k.conrelid AS regclass) END
	FROM t JOIN pg_constraint k ON t.oid IN (k.conrelid, k.confrelid) AND k.contype <> 'n'
UNION SELECT 2, 'NOT NULL on ' || attname FROM a WHERE attnotnull
UNION SELECT 2, 'the identity of ' || attname FROM a WHERE attidentity <> ''
UNION SELECT 2, CASE WHEN attgenerated = '' THEN 'the default of ' ELSE 'the generated column ' END || attname FROM a WHERE atthasdef
UNION SELECT 3, 'the comment on ' || attname FROM a WHERE col_description(attrelid, attnum) IS NOT NULL
UNION SELECT 3, format('the domain %s of %s', y.typname, attname) FROM t, a JOIN pg_type y ON y.oid = a.atttypid WHERE y.typtype = 'd' AND t.relkind <> 'v'
UNION SELECT 3, 'the collation of ' || attname FROM t, a JOIN pg_type y ON y.oid = a.atttypid
	WHERE attcollation <> y.typcollation AND attcollation <> 0 AND t.relkind <> 'v'
UNION SELECT 3, 'the storage settings of ' || attname FROM a JOIN pg_type y ON y.oid = a.atttypid
	WHERE attstorage <> y.typstorage OR attstattarget >= 0 OR CAST(attoptions AS text) LIKE '%n_distinct%'
	OR to_jsonb(a) ->> 'attcompression' <> ''
UNION SELECT 4, 'the ' || pg_describe_object(d.classid, d.objid, 0) FROM t JOIN pg_depend d ON d.refobjid = t.oid
	WHERE d.refclassid = CAST('pg_class' AS regclass) AND d.deptype <> 'i'
	AND d.classid NOT IN (CAST('pg_constraint' AS regclass), CAST('pg_attrdef' AS regclass), CAST('pg_rewrite' AS regclass))
UNION SELECT 4, 'the rule ' || r.rulename FROM t JOIN pg_rewrite r ON r.ev_class = t.oid AND r.rulename <> '_RETURN'
UNION SELECT 4, 'its place under ' || CAST(i.inhparent AS regclass) FROM t JOIN pg_inherits i ON i.inhrelid = t.oid
UNION SELECT 4, 'its subscription' FROM t JOIN pg_subscription_rel r ON r.srrelid = t.oid
UNION SELECT 4, 'its security labels' FROM t JOIN pg_seclabel l ON l.objoid = t.oid
UNION SELECT 5, setting FROM t, LATERAL (VALUES
	('row security', t.relrowsecurity OR t.relforcerowsecurity), ('its partitioning', t.relkind = 'p'),
	('its link to a foreign server', t.relkind = 'f'), ('its being materialized', t.relkind = 'm'),
	('its being unlogged', t.relpersistence = 'u'), ('its row type', t.reloftype <> 0),
	('its replica identity', t.relkind = 'r' AND t.relreplident <> 'd'),
	('its storage settings', t.relkind <> 'v' AND t.reloptions IS NOT NULL),
	('its tablespace', t.reltablespace <> 0 AND current_setting('default_tablespace') = ''),
	('its access method', t.relam <> 0 AND t.relam <> (SELECT oid FROM pg_am WHERE amname = current_setting('default_table_access_method')))
	) AS settings(setting, is_set) WHERE is_set
) AS features(rank, feature) ORDER BY rank, feature`

// fillsQuery gives each column that fills itself, whether it is generated, and its default if that calls nothing volatile.
const fillsQuery = `
SELECT attname, attgenerated <> '', CASE WHEN NOT EXISTS (
		SELECT FROM regexp_matches(CAST(d.adbin AS text), ':funcid ([0-9]+)', 'g') AS called
		JOIN pg_proc p ON p.oid = CAST(called[1] AS oid) WHERE p.provolatile = 'v') THEN pg_get_expr(d.adbin, d.adrelid) END
FROM a LEFT JOIN pg_attrdef d ON d.adrelid = attrelid AND d.adnum = attnum
WHERE atthasdef OR attidentity <> '' OR EXISTS (SELECT FROM pg_type y WHERE y.oid = atttypid AND y.typdefault IS NOT NULL) ORDER BY attnum`

// Definition describes a table or view that exists.
func (s *Session) Definition(ctx context.Context, table engine.Table) (definition engine.Definition, err error) {
	if definition.Features, err = engine.Texts(ctx, s, about(table, featuresQuery)); err != nil || len(definition.Features) == 0 {
		return definition, err
	}
	definition.OutlivesQuery = table.View && !slices.Contains(definition.Features, "its being materialized")
	if definition.Rules, err = s.rules(ctx, table); err != nil {
		return definition, err
	}
	err = s.Query(ctx, about(table, fillsQuery), func(row model.Row) error {
		name := row[0].Text
		definition.Filled = append(definition.Filled, name)
		if row[1].Text == "true" {
			definition.Generated = append(definition.Generated, name)
		} else if !row[2].Null {
			definition.Defaults = append(definition.Defaults, fit.Default{Column: name, SQL: row[2].Text})
		}
		return nil
	})
	return definition, err
}

// Views lists the views that people made.
func (s *Session) Views(ctx context.Context) ([]engine.View, error) {
	return engine.ViewsOf(ctx, s, "SELECT c.relname, pg_get_viewdef(c.oid) FROM "+relations+" AND c.relkind = 'v' AND "+ownSchema)
}

// Version is a digest of a table's rows.
func (s *Session) Version(ctx context.Context, table engine.Table) (string, error) {
	texts, err := engine.Texts(ctx, s, "SELECT concat(count(*), ' ', sum(hashtextextended(CAST(weft_whole AS text), 0))) FROM "+table.SQL+" AS weft_whole")
	return strings.Join(texts, ""), err
}
