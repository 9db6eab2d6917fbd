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
	known := map[[3]string]string{}
	// A failure is left to the query that then reads the same rows.
	return func(table string, columns []string, values plan.Query) string {
		statement, err := a.Load(values)
		if err != nil {
			return table
		}
		key := [3]string{table, strings.Join(columns, "\x00"), statement.SQL}
		if known[key] == "" {
			known[key] = a.narrow(narrower, table, columns, statement.SQL)
		}
		return known[key]
	}
}

func (a *Access) narrow(narrower engine.Narrower, table string, columns []string, values string) string {
	rows, err := a.Rows(values)
	if err != nil || len(rows) > plan.FewRows {
		return table
	}
	near, err := narrower.Narrow(a.ctx, table, columns, rows)
	if err != nil {
		return table
	}
	return near
}
