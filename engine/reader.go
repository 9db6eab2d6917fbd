package engine

import (
	"context"
	"io"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Reader is a connection to a database whose rows stream to the engine that computes. It changes nothing there.
// The Type of each field is the one in which Stream prints it. A bare numeric may have any digits.
type Reader interface {
	io.Closer

	// Tables lists the tables and views, named as Table takes them.
	Tables(ctx context.Context) ([]string, error)
	// Table looks up name or schema.name. A table that is not there is no error: Exists is false.
	Table(ctx context.Context, name string) (Table, error)
	// Fields returns the columns of a person's SELECT, which is in the database's own dialect.
	Fields(ctx context.Context, query string) ([]dialect.Field, error)
	// Stream writes rows as the CSV that a Server takes. When ctx ends, so does the query in the database.
	// A value that its Type cannot hold is NULL, or else rounded, and is counted in a Loss that has no Source.
	Stream(ctx context.Context, rows Selection, csv io.Writer) ([]model.Loss, error)
}

// Selection is some rows and columns of a table or of a person's SELECT.
type Selection struct {
	// One of Table, which is a Table's SQL, and Query is set. A query's rows keep their order.
	Table, Query string
	// Fields are all its columns, and Columns the positions of those to send. Without any, each row is an empty line.
	Fields  []dialect.Field
	Columns []int
	// Tests may spare the sending of rows that fail them. The engine applies them again, so a reader passes over any that
	// could, in its database, leave out a row which weft would keep or in which it would count a loss of the tested column.
	Tests []model.ColumnTest
	// OfKeys is true where the Tests are all In, and a value counts as equal just where it would as a key of that database.
	OfKeys bool
	// Limit 0 means all rows.
	Limit int
}
