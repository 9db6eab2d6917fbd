package store

import (
	"io"
	"slices"

	"weft/engine"
	"weft/engine/datafile"
	"weft/engine/feed"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
	"weft/sqlgen/sqltree"
)

// scanArrival reads some of the columns in their types.
func (a *Access) scanArrival(r *arrival, input plan.Input) (sqltree.Select, error) {
	if !a.onServer() {
		return r.scanFeed(input), nil
	}
	if err := a.loadArrival(r); err != nil {
		return sqltree.Select{}, err
	}
	return scanTable(r.table, input, func(pick datafile.Pick) sqltree.Expr {
		return a.stagedValue(feed.ColumnName(slices.Index(r.sent, pick.Index)), r.columns[pick.Index].Type)
	}), nil
}

func (r *arrival) scanFeed(input plan.Input) sqltree.Select {
	d := dialect.DuckDB
	var positions []int
	var taken model.Names
	if input.Number != "" || len(input.Picks) == 0 {
		positions = append(positions, len(r.sent))
		taken.Add(rowColumn)
	}
	// DuckDB gives these names in its errors.
	names := map[int]string{}
	for _, pick := range input.Picks {
		if names[pick.Index] == "" {
			positions = append(positions, slices.Index(r.sent, pick.Index))
			names[pick.Index] = taken.AddFree(r.columns[pick.Index].Name + " of " + r.title)
		}
	}
	from := feed.Call(feed.Function, r.token, positions) + " AS sent(" + d.NameList(taken.List()) + ")"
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
		columns = append(columns, model.Column{Name: feed.ColumnName(position), Type: stagedType(r.columns[i].Type)})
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
