package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// The actions of a row, as PowerCenter numbers them.
const (
	Insert = iota
	Update
	Delete
)

// Changes are rows that each say what to do with them.
type Changes struct {
	// Table is a table's name, or a query in parentheses.
	Table string
	// Columns are named as in the target, and Keys are among them.
	Columns, Keys []string
	// Unchanged are columns that no update alters, and that it need not set.
	Unchanged []string
	// Action names the column that holds Insert, Update or Delete. Rows with other values are ignored.
	Action string
}

// SameKey is the condition that a row of the table "old" has the key of a row of "new".
func SameKey(keys []string) string {
	tests := make([]string, len(keys))
	for i, key := range keys {
		tests[i] = fmt.Sprintf(`"old".%[1]s = "new".%[1]s`, quoteName(key))
	}
	return strings.Join(tests, " AND ")
}

// Assignments returns the SET list that copies all but the keys from "new". It may be empty.
func (c Changes) Assignments() string {
	isKept := map[string]bool{}
	for _, key := range slices.Concat(c.Keys, c.Unchanged) {
		isKept[key] = true
	}
	var assignments []string
	for _, column := range c.Columns {
		if !isKept[column] {
			assignments = append(assignments, fmt.Sprintf(`%[1]s = "new".%[1]s`, quoteName(column)))
		}
	}
	return strings.Join(assignments, ", ")
}

// Inserts returns the rows to insert.
func (c Changes) Inserts() Filling { return c.RowsTo(Insert) }

// RowsTo returns the rows that have one action.
func (c Changes) RowsTo(action int) Filling {
	query := fmt.Sprintf(`SELECT %s FROM %s AS "new" WHERE %s = %d`, quoteNames(c.Columns), c.Table, quoteName(c.Action), action)
	return Filling{Query: query, Columns: c.Columns}
}

// Survivors selects the table's rows that the changes would not delete, as they would update them.
func (c Changes) Survivors(table Table) string {
	items := make([]string, len(table.Fields))
	for i, field := range table.Fields {
		items[i] = `"old".` + quoteName(field.Name)
		if slices.Contains(c.Columns, field.Name) && !slices.Contains(c.Keys, field.Name) {
			items[i] = fmt.Sprintf(`CASE WHEN "new".%s = %d THEN "new".%s ELSE %s END AS %[3]s`, quoteName(c.Action), Update, quoteName(field.Name), items[i])
		}
	}
	return fmt.Sprintf(`SELECT %s FROM (SELECT * FROM %s) AS "old" LEFT JOIN %s AS "new" ON "new".%s IN (%d, %d) AND %s WHERE "new".%[4]s IS DISTINCT FROM %[6]d`,
		strings.Join(items, ", "), table.SQL, c.Table, quoteName(c.Action), Update, Delete, SameKey(c.Keys))
}

// ApplyInTurn carries out changes as a DELETE, an UPDATE and an INSERT, for an engine with transactions.
func ApplyInTurn(ctx context.Context, db Session, table Table, changes Changes) error {
	matching := func(action int) string {
		return fmt.Sprintf(`%s AS "new" WHERE "new".%s = %d AND %s`, changes.Table, quoteName(changes.Action), action, SameKey(changes.Keys))
	}
	statements := []string{fmt.Sprintf(`DELETE FROM %s AS "old" USING %s`, table.SQL, matching(Delete))}
	if assignments := changes.Assignments(); assignments != "" {
		statements = append(statements, fmt.Sprintf(`UPDATE %s AS "old" SET %s FROM %s`, table.SQL, assignments, matching(Update)))
	}
	if err := ExecAll(ctx, db, statements...); err != nil {
		return err
	}
	_, err := db.Append(ctx, table, changes.Inserts())
	return err
}
