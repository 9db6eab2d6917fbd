package store

import (
	"strings"

	"weft/engine"
	"weft/sqlgen/plan"
)

// Narrowing returns that for the rows of one write, or nil where the database finds them by itself.
func (a *Access) Narrowing() plan.Narrowing {
	narrower, narrows := a.db.(engine.Narrower)
	if !narrows {
		return nil
	}
	known := map[string]string{}
	return func(table string, columns []string, values plan.Query) string {
		key := table + "\x00" + strings.Join(columns, "\x00")
		if known[key] == "" {
			known[key] = a.narrow(narrower, table, columns, values)
		}
		return known[key]
	}
}

// narrow leaves a failure to the query that then reads the same rows.
func (a *Access) narrow(narrower engine.Narrower, table string, columns []string, values plan.Query) string {
	statement, err := a.Load(values)
	if err != nil {
		return table
	}
	rows, err := a.Rows(statement.SQL)
	if err != nil || len(rows) > plan.FewRows {
		return table
	}
	near, err := narrower.Narrow(a.ctx, table, columns, rows)
	if err != nil {
		return table
	}
	return near
}
