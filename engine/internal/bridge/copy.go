package bridge

import (
	"context"
	"slices"

	"weft/engine"
	"weft/engine/feed"
	"weft/model"
)

// CanCopy is false where a trigger may see the rows, which it would see again in the next attempt.
func (*Session) CanCopy(_ context.Context, table engine.Table, definition engine.Definition, _ engine.Feed, _ bool) (bool, error) {
	return !table.View && len(definition.Untested) == 0, nil
}

// CopyInto sends rows straight to a table, and stops at a value that does not fit.
func (s *Session) CopyInto(ctx context.Context, table engine.Table, rows engine.Feed, replaces bool) (int64, error) {
	own, err := s.writable(ctx, table)
	if err != nil {
		return 0, err
	}
	definition, err := s.remote.Definition(ctx, own)
	if err != nil {
		return 0, err
	}
	// For a NULL in one of these, the database may put in a number or the time of day.
	required := slices.DeleteFunc(slices.Clone(definition.Required), definition.Needs)
	query, columns, withdraw := offer(rows)
	defer withdraw()
	out, err := s.fitted(ctx, own, query, columns, required)
	if err != nil {
		return 0, err
	}
	if replaces {
		err = s.refill(ctx, own, out)
	} else {
		err = s.insert(ctx, own, out)
	}
	return out.count, err
}

// offer returns a query of a feed, which holds until withdraw is called.
func offer(rows engine.Feed) (query string, columns []model.Column, withdraw func()) {
	var items []string
	for _, column := range rows.Columns {
		items = append(items, duck.Cast(feed.ColumnName(rows.Picks[column.Pick]), column.Type))
		columns = append(columns, column.Column)
	}
	token := feed.Offer(rows.Source)
	query = "SELECT " + commas(items) + " FROM " + feed.Call(feed.Function, token, rows.Picks)
	return query, columns, func() { feed.Withdraw(token) }
}
