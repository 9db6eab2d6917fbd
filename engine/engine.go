// Package engine is the seam between the runner and the databases.
package engine

import (
	"context"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Querier runs SQL on one connection.
type Querier interface {
	Dialect() *dialect.Dialect
	// Query calls each for every row. Only text, integer and boolean columns read alike on all
	// engines, so select the others through the dialect's Print.
	Query(ctx context.Context, query string, each func(model.Row) error) error
	// Exec runs a statement and returns the number of rows that it wrote.
	Exec(ctx context.Context, statement string) (int64, error)
	// Columns returns a query's columns without running it.
	Columns(ctx context.Context, query string) ([]model.Column, error)
}

// Rows returns all the rows of a query.
func Rows(ctx context.Context, db Querier, query string) ([]model.Row, error) {
	rows := []model.Row{}
	err := db.Query(ctx, query, func(row model.Row) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// Texts returns the first column of a query's rows.
func Texts(ctx context.Context, db Querier, query string) ([]string, error) {
	var texts []string
	err := db.Query(ctx, query, func(row model.Row) error {
		texts = append(texts, row[0].Text)
		return nil
	})
	return texts, err
}

// ExecAll runs statements in turn and stops at the first error.
func ExecAll(ctx context.Context, db Querier, statements ...string) error {
	for _, statement := range statements {
		if _, err := db.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
