package bridge

import (
	"context"
	"fmt"
	"io"
	"slices"

	"weft/engine"
	"weft/engine/feed"
	"weft/model"
	"weft/sqlgen/fit"
	"weft/sqlgen/sqltree"
)

// outflow is a query's rows on their way to a table.
type outflow struct {
	Rows
	// count is the number that have gone.
	count int64
}

// flow prints a filling's rows, which the gate has passed.
func (s *Session) flow(ctx context.Context, table engine.Table, with engine.Filling) (*outflow, error) {
	return s.printed(ctx, table, with, nil)
}

// fitted prints, in a table's types, some rows that no gate has seen. It stops at a value that does not fit, or a NULL in some columns.
func (s *Session) fitted(ctx context.Context, table engine.Table, query string, columns []model.Column, required []string) (*outflow, error) {
	fitted, err := fit.New(duck, columns, table.Fields)
	if err != nil {
		return nil, err
	}
	fields, _ := fieldsOf(table, fitted.Names)
	for i, field := range fields {
		if slices.Contains(required, field.Name) {
			fitted.Risks = append(fitted.Risks, fit.Risk{Column: i, Field: field, Changed: fitted.Values[i] + " IS NULL"})
		}
	}
	items := fitted.Items()
	for _, risk := range fitted.Risks {
		items = append(items, sqltree.As(sqltree.Format("CASE WHEN %s THEN 'x' END", risk.Changed), engine.FreshName()))
	}
	given := sqltree.Table{SQL: fmt.Sprintf("(%s) AS given(%s)", query, duck.NameList(model.ColumnNames(columns)))}
	return s.printed(ctx, table, engine.Filling{Query: duck.SQL(sqltree.Select{Items: items, From: given}), Columns: fitted.Names}, fitted.Risks)
}

// printed takes a query that has, after the filling's columns, one that marks the rows of each risk.
func (s *Session) printed(ctx context.Context, table engine.Table, with engine.Filling, risks []fit.Risk) (*outflow, error) {
	fields, found := fieldsOf(table, with.Columns)
	if !found {
		return nil, fmt.Errorf("the columns of %s have changed. Run the step again", table.Name)
	}
	given, err := s.Fields(ctx, with.Query)
	if err != nil {
		return nil, err
	}
	items := make([]string, len(given))
	for i, field := range given {
		items[i] = duck.Print(duck.Read(field).SQL, field.Type)
	}
	send := func(ctx context.Context, csv io.Writer) error {
		_, err := s.Unload(ctx, "SELECT "+commas(items)+" FROM ("+with.Query+")", csv)
		return err
	}
	out := &outflow{Rows: Rows{Fields: fields}}
	out.read = func(each func(*feed.Batch) error) error {
		return s.spooled(ctx, len(items), send, func(batch *feed.Batch) error {
			out.count += int64(batch.Rows)
			if err := refuseMisfits(table, batch, risks, batch.Vectors[len(fields):]); err != nil {
				return err
			}
			return each(batch)
		})
	}
	return out, nil
}

func refuseMisfits(table engine.Table, batch *feed.Batch, risks []fit.Risk, marks []feed.Vector) error {
	for i, risk := range risks {
		if len(marks[i].Text) > 0 {
			row := slices.Index(marks[i].Ends, 1)
			return fmt.Errorf("%s %.200q there. Clean the values in the step, or give its column the dtype text",
				risk.Refusal(table.Name), batch.Vectors[risk.Column].TextAt(row))
		}
	}
	return nil
}
