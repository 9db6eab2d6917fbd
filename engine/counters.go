package engine

import (
	"context"
	"fmt"
	"slices"

	"weft/sqlgen/dialect"
)

// Counter is a sequence of the database from which a column takes its default.
type Counter struct {
	Column string
	// Sequence is SQL that setval takes, and State a query of its increment_by and next_value.
	Sequence, State string
}

// AppendCounted adds rows, and moves the counters past their values.
func AppendCounted(ctx context.Context, db Session, table Table, with Filling, counters []Counter) (int64, error) {
	if len(counters) > 0 {
		// The rows are needed twice.
		rows, _, err := db.Scratch(ctx, with.Query)
		if err != nil {
			return 0, err
		}
		with.Query = "SELECT * FROM " + rows
	}
	count, err := db.Exec(ctx, with.Insert(table))
	if err != nil {
		return 0, err
	}
	return count, MoveCounters(ctx, db, table, with, counters)
}

// MoveCounters moves sequences past a filling's values, so that other programs' next rows do not collide with them.
func MoveCounters(ctx context.Context, db Querier, table Table, with Filling, counters []Counter) error {
	for _, counter := range counters {
		isNumber := func(field dialect.Field) bool { return field.Name == counter.Column && field.Type.IsNumber() }
		if !slices.ContainsFunc(table.Fields, isNumber) {
			continue
		}
		_, err := Rows(ctx, db, fmt.Sprintf(`SELECT setval(%s, CAST(CASE WHEN increment_by > 0 THEN high ELSE low END AS bigint))
			FROM (SELECT min(%s) AS low, max(%[2]s) AS high FROM (%s) AS "new") AS loaded, (%s) AS counter
			WHERE CASE WHEN increment_by > 0 THEN high >= next_value ELSE low <= next_value END`,
			counter.Sequence, quoteName(counter.Column), with.Query, counter.State))
		if err != nil {
			return fmt.Errorf("cannot move the sequence of %s in %s past the new rows, with which later ones would collide: %w", counter.Column, table.Name, err)
		}
	}
	return nil
}
