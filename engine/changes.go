package engine

import (
	"context"
	"fmt"
	"strings"

	"weft/sqlgen/dialect"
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
	// Action names the column that holds Insert, Update or Delete. Rows with other values are ignored.
	Action string
}

// SameKey is the condition that a row of the table "old" has the key of a row of "new".
func SameKey(keys []string) string {
	tests := make([]string, len(keys))
	for i, key := range keys {
		tests[i] = fmt.Sprintf(`"old".%[1]s = "new".%[1]s`, dialect.Name(key))
	}
	return strings.Join(tests, " AND ")
}

// Assignments returns the SET list that copies all but the keys from "new". It may be empty.
func (c Changes) Assignments() string {
	isKey := map[string]bool{}
	for _, key := range c.Keys {
		isKey[key] = true
	}
	var assignments []string
	for _, column := range c.Columns {
		if !isKey[column] {
			assignments = append(assignments, fmt.Sprintf(`%[1]s = "new".%[1]s`, dialect.Name(column)))
		}
	}
	return strings.Join(assignments, ", ")
}

// ApplyInTurn carries out changes as a DELETE, an UPDATE and an INSERT, for an engine with transactions.
func ApplyInTurn(ctx context.Context, db Querier, table Table, changes Changes) error {
	matching := func(action int) string {
		return fmt.Sprintf(`%s AS "new" WHERE "new".%s = %d AND %s`, changes.Table, dialect.Name(changes.Action), action, SameKey(changes.Keys))
	}
	statements := []string{fmt.Sprintf(`DELETE FROM %s AS "old" USING %s`, table.SQL, matching(Delete))}
	if assignments := changes.Assignments(); assignments != "" {
		statements = append(statements, fmt.Sprintf(`UPDATE %s AS "old" SET %s FROM %s`, table.SQL, assignments, matching(Update)))
	}
	statements = append(statements, fmt.Sprintf("INSERT INTO %s (%[2]s) SELECT %[2]s FROM %s AS \"new\" WHERE %s = %d",
		table.SQL, dialect.NameList(changes.Columns), changes.Table, dialect.Name(changes.Action), Insert))
	return ExecAll(ctx, db, statements...)
}
