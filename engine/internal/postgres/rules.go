package postgres

import (
	"context"
	"encoding/json"
	"fmt"

	"weft/engine"
	"weft/sqlgen/fit"
)

// namesOf is SQL for a JSON list of the names of some of a table's columns, given by number.
func namesOf(table, numbers string) string {
	return fmt.Sprintf(`(SELECT json_agg(c.attname ORDER BY n.place) FROM unnest(%s) WITH ORDINALITY AS n(number, place)
		JOIN pg_attribute c ON c.attrelid = %s AND c.attnum = n.number)`, numbers, table)
}

// rulesQuery gives a fit.Rules as JSON. It reads through to_jsonb the catalog's columns that only newer servers have.
var rulesQuery = `,
family AS (SELECT oid FROM t UNION SELECT p.relid FROM t, pg_partition_tree(t.oid) AS p),
domains AS (WITH RECURSIVE chain AS (
	SELECT attname, atttypid AS type FROM a
	UNION ALL SELECT attname, y.typbasetype FROM chain JOIN pg_type y ON y.oid = chain.type AND y.typtype = 'd')
	SELECT attname, y.oid, y.typnotnull FROM chain JOIN pg_type y ON y.oid = chain.type AND y.typtype = 'd'),
enforced AS (SELECT k.* FROM t JOIN pg_constraint k ON k.conrelid = t.oid WHERE to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'),
keys AS (SELECT i.*, ` + namesOf("t.oid", "(CAST(i.indkey AS smallint[]))[0:i.indnkeyatts - 1]") + ` AS columns,
	i.indpred IS NULL AND i.indexprs IS NULL AND NOT i.indisexclusion AND NOT (t.relkind = 'r' AND t.relhassubclass) AS plain
	FROM t JOIN pg_index i ON i.indrelid = t.oid AND (i.indisunique OR i.indisexclusion)),
parents AS (SELECT k.*, has_table_privilege(k.confrelid, 'SELECT') AND NOT row_security_active(k.confrelid)
	AND has_schema_privilege((SELECT relnamespace FROM pg_class WHERE oid = k.confrelid), 'USAGE')
	AND to_jsonb(k) ->> 'conperiod' IS DISTINCT FROM 'true' AS visible
	FROM enforced k WHERE k.contype = 'f' AND NOT EXISTS (SELECT FROM enforced whole WHERE whole.oid = k.conparentid)),
triggers AS (SELECT g.* FROM family JOIN pg_trigger g ON g.tgrelid = family.oid AND NOT g.tgisinternal AND g.tgenabled IN ('O', 'A')),
rewrites AS (SELECT r.* FROM t JOIN pg_rewrite r ON r.ev_class = t.oid AND r.rulename <> '_RETURN'),
diverted AS (SELECT t.relkind = 'f' OR EXISTS (SELECT FROM rewrites) AS is_set FROM t)
SELECT json_build_object(
'Required', (SELECT json_agg(attname ORDER BY attnum) FROM a WHERE attnotnull OR attname IN (SELECT attname FROM domains WHERE typnotnull)),
'PrimaryKey', (SELECT columns FROM keys WHERE indisprimary AND NOT indisexclusion),
'Uniques', (SELECT json_agg(columns ORDER BY NOT indisprimary, indexrelid) FROM keys WHERE plain),
'Checks', (SELECT json_agg(checks ORDER BY "Name") FROM (
	SELECT conname AS "Name", pg_get_expr(conbin, conrelid, true) AS "SQL", ` + namesOf("conrelid", "conkey") + ` AS "Columns", false AS "OfDomain"
	FROM enforced WHERE contype = 'c' AND 0 < ALL (conkey)
	UNION ALL SELECT conname, pg_get_expr(conbin, 0, true), json_build_array(attname), true
	FROM domains JOIN pg_constraint k ON k.contypid = domains.oid AND contype = 'c') AS checks),
'ForeignKeys', (SELECT json_agg(json_build_object(
	'Parent', format('"%s"."%s"', replace(n.nspname, '"', '""'), replace(p.relname, '"', '""')),
	'Title', CAST(confrelid AS regclass), 'Only', p.relkind = 'r' AND p.relhassubclass,
	'Columns', ` + namesOf("conrelid", "conkey") + `, 'ParentColumns', ` + namesOf("confrelid", "confkey") + `,
	'Self', confrelid = conrelid) ORDER BY conname)
	FROM parents JOIN pg_class p ON p.oid = confrelid JOIN pg_namespace n ON n.oid = p.relnamespace WHERE visible),
'MendsInserts', (SELECT is_set FROM diverted) OR EXISTS (SELECT FROM triggers WHERE tgtype & 6 = 6),
'MendsUpdates', (SELECT is_set FROM diverted) OR EXISTS (SELECT FROM triggers WHERE tgtype & 18 = 18),
'Unreadable', (SELECT NOT has_table_privilege(oid, 'SELECT') FROM t),
'Untested', (SELECT json_agg(phrase ORDER BY phrase) FROM (
	SELECT 'the trigger ' || tgname FROM triggers
	UNION SELECT 'the rule ' || rulename FROM rewrites
	UNION SELECT 'the index ' || CAST(indexrelid AS regclass) FROM keys WHERE NOT plain OR to_jsonb(keys) ->> 'indnullsnotdistinct' = 'true'
	UNION SELECT 'the foreign key ' || conname FROM parents WHERE NOT visible OR confmatchtype = 'f' AND cardinality(conkey) > 1
	UNION SELECT 'the check ' || conname FROM enforced WHERE contype = 'c' AND NOT coalesce(0 < ALL (conkey), false)
	UNION SELECT 'its partitions' FROM t WHERE relkind = 'p' OR relispartition
	UNION SELECT 'its foreign server' FROM t WHERE relkind = 'f'
	UNION SELECT 'its row security' FROM t WHERE row_security_active(oid)) AS untested(phrase)))`

func (s *Session) rules(ctx context.Context, table engine.Table) (rules fit.Rules, err error) {
	texts, err := engine.Texts(ctx, s, about(table, rulesQuery))
	if err != nil {
		return rules, err
	}
	return rules, json.Unmarshal([]byte(texts[0]), &rules)
}

// Denied lists which of INSERT, UPDATE and DELETE the user may not do to a table.
func (s *Session) Denied(ctx context.Context, table engine.Table) ([]string, error) {
	return engine.Texts(ctx, s, about(table, ` SELECT action FROM t, LATERAL (VALUES
		('INSERT', has_any_column_privilege(t.oid, 'INSERT')), ('UPDATE', has_any_column_privilege(t.oid, 'UPDATE')),
		('DELETE', has_table_privilege(t.oid, 'DELETE'))) AS rights(action, granted) WHERE NOT granted`))
}
