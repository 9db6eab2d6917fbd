package store

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"weft/engine"
	"weft/engine/datafile"
	"weft/engine/feed"
	"weft/engine/spool"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
	"weft/sqlgen/sqltree"
)

// arrival is rows on their way from another database, as text.
type arrival struct {
	title string
	rows  *spool.Spool
	// columns are all that a plan.Source has, and sent the positions of those in rows.
	columns []model.Column
	sent    []int
	// token is how DuckDB finds the rows, and table where a server has them.
	token, table string
}

// portable returns columns as another database gets them. A type that only one has becomes text.
func portable(columns []model.Column) []model.Column {
	columns = slices.Clone(columns)
	for i, column := range columns {
		if t := column.Type; t.Kind == model.Other || t.Kind == model.Geometry || t.Kind == model.Unknown || t.Kind == model.Binary && t.Array {
			columns[i].Type = model.Of(model.Text)
		}
	}
	return columns
}

func (a *Access) await(title string, columns []model.Column, sent []int, send func(context.Context, io.Writer) error) (*arrival, error) {
	rows, err := spool.New(a.ctx, a.store.tempDir, len(sent), send)
	if err != nil {
		return nil, err
	}
	coming := &arrival{title: title, rows: rows, columns: columns, sent: sent, token: feed.Offer(rows)}
	a.arrivals = append(a.arrivals, coming)
	return coming, nil
}

func (r *arrival) close() {
	feed.Withdraw(r.token)
	r.rows.Close()
}

// count returns the number of rows that arrive. A failure shows in the query that reads them.
func (r *arrival) count(ctx context.Context) (rows int) {
	_ = r.rows.Read(ctx, nil, func(batch *feed.Batch) error {
		rows += batch.Rows
		return nil
	})
	return rows
}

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

// sentName names a column of the spool in a scratch table.
func sentName(position int) string { return "c" + strconv.Itoa(position) }

// scanArrival reads some of the columns in their types.
func (a *Access) scanArrival(r *arrival, input plan.Input) (sqltree.Select, error) {
	if !a.onServer() {
		return r.scanFeed(input), nil
	}
	if err := a.loadArrival(r); err != nil {
		return sqltree.Select{}, err
	}
	return scanTable(r.table, input, func(pick datafile.Pick) sqltree.Expr {
		return a.stagedValue(sentName(slices.Index(r.sent, pick.Index)), r.columns[pick.Index].Type)
	}), nil
}

func (r *arrival) scanFeed(input plan.Input) sqltree.Select {
	d := dialect.DuckDB
	var positions []string
	var taken model.Names
	if input.Number != "" || len(input.Picks) == 0 {
		positions = append(positions, strconv.Itoa(len(r.sent)))
		taken.Add(rowColumn)
	}
	// DuckDB gives these names in its errors.
	names := map[int]string{}
	for _, pick := range input.Picks {
		if names[pick.Index] == "" {
			positions = append(positions, strconv.Itoa(slices.Index(r.sent, pick.Index)))
			names[pick.Index] = taken.AddFree(r.columns[pick.Index].Name + " of " + r.title)
		}
	}
	from := fmt.Sprintf("%s('%s', '%s') AS sent(%s)", feed.Function, r.token, strings.Join(positions, ","), d.NameList(taken.List()))
	return scanTable(from, input, func(pick datafile.Pick) sqltree.Expr {
		return sqltree.Raw(unprint(d.Name(names[pick.Index]), r.columns[pick.Index].Type))
	})
}

func unprint(name string, t model.Type) string {
	switch {
	case t == model.Of(model.Numeric):
		// One that is too large is counted as lost.
		return "TRY_" + dialect.DuckDB.Cast(name, t)
	case t.Kind == model.Other || t.Kind == model.Geometry:
		return dialect.DuckDB.Cast(name, t)
	}
	return dialect.DuckDBUnprint(name, t)
}

// loadArrival puts the rows, with their numbers, in a server's scratch table, unless they are there.
func (a *Access) loadArrival(r *arrival) error {
	if r.table != "" {
		return nil
	}
	defer a.during("sending " + r.title)()
	db, err := a.Session()
	if err != nil {
		return err
	}
	var columns []model.Column
	var all []int
	for position, i := range r.sent {
		columns = append(columns, model.Column{Name: sentName(position), Type: stagedType(r.columns[i].Type)})
		all = append(all, position)
	}
	columns = append(columns, model.Column{Name: rowColumn, Type: model.Of(model.Bigint)})
	all = append(all, len(r.sent))
	send := func(to io.Writer) error {
		var text []byte
		types := r.rows.Types(all)
		return r.rows.Read(a.ctx, all, func(batch *feed.Batch) error {
			text = batch.AppendCSV(text[:0], types)
			_, err := to.Write(text)
			return err
		})
	}
	return engine.Relay(send, func(csv io.Reader) error {
		table, err := db.(engine.Server).Load(a.ctx, columns, csv)
		if err == nil {
			r.table = table
		}
		return err
	})
}

// stagedType is that in which a server takes a column. An array is printed as JSON, which no server reads as one.
func stagedType(t model.Type) model.Type {
	if t.Array {
		return model.Of(model.Text)
	}
	return t
}

// stagedValue reads a column that a server has in its stagedType.
func (a *Access) stagedValue(name string, t model.Type) sqltree.Expr {
	staged := bind.Value{SQL: name, Type: model.Of(model.Text)}
	if t.Array {
		// Text converts to every array type.
		staged, _, _ = (&bind.Scope{Dialect: a.Dialect(true)}).Convert(staged, t)
	}
	return staged.Expr()
}
