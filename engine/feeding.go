package engine

import (
	"context"

	"weft/engine/feed"
	"weft/model"
)

// Feed is rows that weft reads itself.
type Feed struct {
	Source feed.Source
	// Picks are the source's columns that are read.
	Picks   []int
	Columns []FedColumn
}

// FedColumn takes its values from one of a Feed's Picks. Its type is that one's, or an exact one that holds more.
type FedColumn struct {
	model.Column
	Pick int
}

// FeedLoader is a Server that takes typed rows, which cost it less than text.
type FeedLoader interface {
	// LoadFeed is Load. It returns "", and reads nothing, where the rows must come as CSV.
	LoadFeed(ctx context.Context, rows Feed) (string, error)
}

// Copier is a Session that can put typed rows straight into a table.
type Copier interface {
	// CanCopy reports whether CopyInto would either store every value unchanged, or fail and leave nothing of the rows.
	// The feed's columns have the table's names.
	CanCopy(ctx context.Context, table Table, definition Definition, rows Feed, replaces bool) (bool, error)
	// CopyInto adds the rows to a table, or puts them in the place of its own. It returns their number.
	CopyInto(ctx context.Context, table Table, rows Feed, replaces bool) (int64, error)
}
