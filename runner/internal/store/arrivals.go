package store

import (
	"context"
	"io"
	"slices"

	"weft/engine/feed"
	"weft/engine/spool"
	"weft/model"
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
