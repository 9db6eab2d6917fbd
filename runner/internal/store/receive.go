package store

import (
	"context"
	"io"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// SendOptions are those of the query that Receive takes.
func SendOptions(options plan.Options) plan.Options {
	options.Ordered = true
	options.Printed = true
	return options
}

// Receive runs a statement in another database, and returns its rows as this one can read them, any number of times.
func (a *Access) Receive(from *Access, statement plan.Statement, columns []model.Column) (*plan.Source, error) {
	coming, err := a.receive(from, statement, portable(columns))
	if err != nil {
		return nil, err
	}
	if err := a.widenBareNumerics(coming); err != nil {
		return nil, err
	}
	return a.sourceOf(coming), nil
}

// TakeBack is Receive for rows that this database has sent, and whose own types it therefore has.
func (a *Access) TakeBack(from *Access, rows plan.Rows, columns []model.Column) (plan.Rows, error) {
	statement, err := from.Load(rows.Query(SendOptions(plan.Options{})))
	if err != nil {
		return rows, err
	}
	coming, err := a.receive(from, statement, columns)
	if err != nil {
		return rows, err
	}
	return rows.From(a.Dialect(true), a.sourceOf(coming)), nil
}

func (a *Access) receive(from *Access, statement plan.Statement, columns []model.Column) (*arrival, error) {
	all := make([]int, len(columns))
	for i := range all {
		all[i] = i
	}
	coming, err := a.await("the rows", columns, all, func(_ context.Context, csv io.Writer) error { return from.unload(statement, csv) })
	if err != nil {
		return nil, err
	}
	// The sender's session is in use until it ends, even when the work is cancelled.
	return coming, coming.rows.Wait(context.WithoutCancel(a.ctx))
}

func (a *Access) sourceOf(rows *arrival) *plan.Source {
	source := &plan.Source{Fields: dialect.FieldsOf(rows.columns)}
	a.arrivalOf[source] = rows
	return source
}

func (a *Access) unload(statement plan.Statement, csv io.Writer) error {
	db, err := a.Session()
	if err != nil {
		return err
	}
	restore, err := a.bufferLittle(statement)
	if err != nil {
		return err
	}
	defer restore()
	_, err = db.(engine.Unloader).Unload(a.ctx, statement.SQL, csv)
	return err
}
