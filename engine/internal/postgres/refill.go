package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// overriding lets a load give its own values to a column that is GENERATED ALWAYS AS IDENTITY.
const overriding = "OVERRIDING SYSTEM VALUE "

// Append adds rows, and moves the sequences of their columns past them.
func (s *Session) Append(ctx context.Context, table engine.Table, with engine.Filling) (int64, error) {
	counters, err := s.counters(ctx, table, with.Columns)
	if err != nil {
		return 0, err
	}
	return engine.AppendCounted(ctx, s, table, with, counters)
}

// Refill replaces a table's rows. Those that another table refers to are updated, since deleting them could cascade.
func (s *Session) Refill(ctx context.Context, table engine.Table, with engine.Filling) error {
	old, err := s.relation(ctx, table)
	if err != nil {
		return err
	}
	if old.inherited && table.IsRead {
		return fmt.Errorf("the step reads %s with the tables that inherit from it, and would copy their rows into it. Write to another table", table.Name)
	}
	counters, err := s.counters(ctx, table, with.Columns)
	if err != nil {
		return err
	}
	references, err := s.References(ctx, table)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(references, func(r engine.Reference) bool { return !r.Self }) {
		err = s.refillReferred(ctx, table, old, with, references)
	} else {
		err = engine.ExecAll(ctx, s, old.emptying(), engine.Filling{Query: overriding + with.Query, Columns: with.Columns}.Insert(table))
	}
	if err != nil {
		return err
	}
	return engine.MoveCounters(ctx, s, table, with, counters)
}

func (s *Session) refillReferred(ctx context.Context, table engine.Table, old relation, with engine.Filling, references []engine.Reference) error {
	key, sameKey, err := engine.MatchReferred(ctx, s, table, with, references)
	if err != nil {
		return err
	}
	stays := with.HasRow(sameKey)
	for _, r := range references {
		if err := s.spare(ctx, table, with, r, stays); err != nil {
			return err
		}
	}
	return s.exchange(ctx, table, old, with, key, stays)
}

func (s *Session) spare(ctx context.Context, table engine.Table, with engine.Filling, r engine.Reference, stays string) error {
	switch {
	case r.Self, r.Hidden && !r.Cascades:
		// The server's own check is enough.
		return nil
	case r.Hidden:
		return fmt.Errorf("cannot overwrite %s: that could change rows of %s, which this user cannot all see. Use write: upsert", table.Name, r.Title)
	}
	return r.Spare(ctx, s, table, with, stays)
}

// exchange deletes, updates and inserts in that order, within one statement, so that foreign keys are checked only at its end.
func (s *Session) exchange(ctx context.Context, table engine.Table, old relation, with engine.Filling, key []string, stays string) error {
	// An identity that is generated always takes no value by UPDATE, so the rows that stay must agree in it.
	always, err := engine.Texts(ctx, s, about(table, " SELECT attname FROM a WHERE attidentity = 'a'"))
	if err != nil {
		return err
	}
	always = slices.DeleteFunc(always, func(name string) bool { return !slices.Contains(with.Columns, name) })
	matches, update := "false", "SELECT FROM gone"
	if len(key) > 0 {
		matches = engine.SameValues(s.dialect, slices.Compact(slices.Sorted(slices.Values(slices.Concat(key, always)))))
	}
	if assignments := engine.Replacements(table, with, always); assignments != "" {
		update = fmt.Sprintf(`UPDATE %s AS "old" SET %s FROM (%s) AS "new" WHERE %s AND (SELECT count(*) FROM gone) >= 0 RETURNING 1`,
			old.own, assignments, with.Query, matches)
	}
	rest := fmt.Sprintf(`%sSELECT * FROM (%s) AS "new" WHERE (SELECT count(*) FROM changed) >= 0 AND NOT EXISTS (SELECT FROM %s AS "old" WHERE %s)`,
		overriding, with.Query, old.own, matches)
	_, err = s.Exec(ctx, fmt.Sprintf(`WITH gone AS (DELETE FROM %s AS "old" WHERE NOT %s RETURNING 1), changed AS (%s) %s`,
		old.own, stays, update, engine.Filling{Query: rest, Columns: with.Columns}.Insert(table)))
	if err != nil {
		return err
	}
	lacking, err := engine.Texts(ctx, s, fmt.Sprintf(`SELECT (SELECT count(*) FROM (%s) AS "new") - (SELECT count(*) FROM %s)`, with.Query, old.own))
	if err == nil && lacking[0] != "0" {
		return fmt.Errorf("cannot overwrite %s: its foreign keys or triggers would remove %s of the new rows. Check that the rows they refer to are there", table.Name, lacking[0])
	}
	return err
}

const referencesQuery = `
SELECT CAST(k.conrelid AS regclass), k.conrelid = t.oid,
	(SELECT json_agg(attname ORDER BY array_position(k.conkey, attnum)) FROM pg_attribute WHERE attrelid = k.conrelid AND attnum = ANY (k.conkey)),
	(SELECT json_agg(attname ORDER BY array_position(k.confkey, attnum)) FROM pg_attribute WHERE attrelid = k.confrelid AND attnum = ANY (k.confkey)),
	k.confdeltype NOT IN ('a', 'r'), has_table_privilege(k.conrelid, 'SELECT') AND NOT row_security_active(k.conrelid)
FROM t JOIN pg_constraint k ON k.contype = 'f' AND (k.confrelid = t.oid OR k.conparentid = 0 AND k.confrelid IN (SELECT relid FROM pg_partition_tree(t.oid)))`

// References lists the foreign keys that refer to a table.
func (s *Session) References(ctx context.Context, table engine.Table) ([]engine.Reference, error) {
	var references []engine.Reference
	err := s.Query(ctx, about(table, referencesQuery), func(row model.Row) error {
		r := engine.Reference{
			Child: row[0].Text, Title: row[0].Text, Self: row[1].Text == "true", Cascades: row[4].Text == "true", Hidden: row[5].Text != "true",
		}
		err := errors.Join(json.Unmarshal([]byte(row[2].Text), &r.ChildColumns), json.Unmarshal([]byte(row[3].Text), &r.Columns))
		references = append(references, r)
		return err
	})
	return references, err
}

// countersQuery gives each column that has an identity, or a default of just nextval, with its sequence.
const countersQuery = `
SELECT attname, CAST(q.seqrelid AS regclass), q.seqincrement FROM a
	LEFT JOIN pg_attrdef f ON f.adrelid = attrelid AND f.adnum = attnum AND pg_get_expr(f.adbin, f.adrelid) ~ '^nextval\([^()]*\)$'
	JOIN pg_depend d ON d.classid = CAST('pg_attrdef' AS regclass) AND d.objid = f.oid JOIN pg_sequence q ON q.seqrelid = d.refobjid
UNION ALL SELECT attname, CAST(q.seqrelid AS regclass), q.seqincrement FROM a
	JOIN pg_depend d ON d.refobjid = attrelid AND d.refobjsubid = attnum AND d.deptype = 'i' JOIN pg_sequence q ON q.seqrelid = d.objid`

func (s *Session) counters(ctx context.Context, table engine.Table, columns []string) ([]engine.Counter, error) {
	var counters []engine.Counter
	err := s.Query(ctx, about(table, countersQuery), func(row model.Row) error {
		sequence := row[1].Text
		increment, err := strconv.ParseInt(row[2].Text, 10, 64)
		if slices.Contains(columns, row[0].Text) {
			state := fmt.Sprintf("SELECT %d AS increment_by, CAST(last_value AS numeric) + CASE WHEN is_called THEN %[1]d ELSE 0 END AS next_value FROM %s",
				increment, sequence)
			counters = append(counters, engine.Counter{Column: row[0].Text, Sequence: dialect.Literal(sequence), State: state})
		}
		return err
	})
	return counters, err
}
