package bridge

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/engine"
	"weft/engine/feed"
	"weft/model"
	"weft/sqlgen/dialect"
)

// CanCopy is true where the Remote's own tests are all that a table has, and a load that fails uses up no numbers.
func (s *Session) CanCopy(_ context.Context, table engine.Table, definition engine.Definition, _ engine.Feed, _ bool) (bool, error) {
	fillsSteadily := len(definition.Filled) == len(definition.Defaults)+len(definition.Generated)
	// For a NULL there, MySQL may store the time of day.
	takesNow := func(field dialect.Field) bool {
		return field.Type.Is(model.Timestamptz) && slices.Contains(definition.Required, field.Name)
	}
	isPlain := fillsSteadily && len(definition.Untested)+len(definition.ForeignKeys) == 0
	return isPlain && !table.View && !slices.ContainsFunc(table.Fields, takesNow), nil
}

// CopyInto sends rows straight to a table, and stops at a value that does not fit.
func (s *Session) CopyInto(ctx context.Context, table engine.Table, rows engine.Feed, replaces bool) (int64, error) {
	own, err := s.writable(ctx, table)
	if err != nil {
		return 0, err
	}
	query, columns, withdraw := offer(rows)
	defer withdraw()
	out, err := s.fitted(ctx, own, query, columns)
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
	var items, positions []string
	for _, position := range rows.Picks {
		positions = append(positions, strconv.Itoa(position))
	}
	for _, column := range rows.Columns {
		items = append(items, duck.Cast("c"+positions[column.Pick], column.Type))
		columns = append(columns, column.Column)
	}
	token := feed.Offer(rows.Source)
	query = fmt.Sprintf("SELECT %s FROM %s('%s', '%s')", commas(items), feed.Function, token, strings.Join(positions, ","))
	return query, columns, func() { feed.Withdraw(token) }
}
