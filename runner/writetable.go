package runner

import (
	"fmt"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/fit"
	"weft/sqlgen/plan"
)

func (a *attempt) writeTable(output plan.Output, rows plan.Rows) (int64, error) {
	table, err := a.target(output.Target)
	if err != nil {
		return 0, err
	}
	content := engine.Content{Columns: rows.Columns, View: output.View}
	refills := false
	if output.Mode == model.Overwrite {
		overwrite, err := a.access.OverwriteOf(table, output, rows.Columns)
		if err != nil {
			return 0, err
		}
		refills = overwrite.Refills
		content.Anew = overwrite.Anew
	}
	if content.Query, err = a.tableQuery(output, rows); err != nil {
		return 0, err
	}
	switch {
	case refills:
		return a.refill(table, content)
	case output.Mode == model.Append && table.Exists:
		return a.appendTo(table, content)
	}
	return a.db.Replace(a.ctx, table, content)
}

func (a *attempt) tableQuery(output plan.Output, rows plan.Rows) (string, error) {
	if output.View {
		// Scratch tables end with the session, so a view reads earlier steps from their own tables.
		statement, err := a.access.Load(rows.Query(plan.Options{}))
		return statement.SQL, err
	}
	statement, err := a.prepare(rows.Query(a.queryOptions()))
	return statement.SQL, err
}

func (a *attempt) refill(table engine.Table, content engine.Content) (int64, error) {
	fitted, err := fit.New(a.db.Dialect(), content.Columns, table.Fields)
	if err != nil {
		return 0, fmt.Errorf("cannot overwrite %s: %w", table.Name, err)
	}
	// The query may read the table.
	from, count, err := a.checked(table, fitted, content.Query)
	if err != nil {
		return 0, err
	}
	return count, a.db.Refill(a.ctx, table, filling(fitted, from))
}

func (a *attempt) appendTo(table engine.Table, content engine.Content) (int64, error) {
	if table.View {
		return 0, viewError(table)
	}
	fitted, err := fit.New(a.db.Dialect(), content.Columns, table.Fields)
	if err != nil {
		return 0, fmt.Errorf("cannot append to %s: %w", table.Name, err)
	}
	from := "(" + content.Query + `) AS "appended"`
	if !fitted.Sure() {
		if from, _, err = a.checked(table, fitted, content.Query); err != nil {
			return 0, err
		}
	}
	return a.db.Append(a.ctx, table, filling(fitted, from))
}

// checked stores a query's rows, and refuses them if the table's own types would change a value.
func (a *attempt) checked(table engine.Table, fitted fit.Fit, query string) (from string, count int64, err error) {
	if from, count, err = a.access.Scratch(query); err != nil {
		return "", 0, err
	}
	return from, count, fitted.Check(table.Name, from, a.access.Rows)
}

func filling(fitted fit.Fit, from string) engine.Filling {
	return engine.Filling{Query: fitted.Query(from), Columns: fitted.Names}
}

func viewError(table engine.Table) error {
	return fmt.Errorf("%s is a view, which holds no rows of its own. Name a table", table.Name)
}
