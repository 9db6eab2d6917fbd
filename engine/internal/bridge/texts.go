package bridge

import (
	"database/sql/driver"
	"errors"
	"io"
	"slices"

	"weft/model"
)

// Texts returns all of a query's rows, with each value as the database spells it.
func Texts(rows driver.Rows) ([]model.Row, error) {
	var all []model.Row
	values := make([]driver.Value, len(rows.Columns()))
	for {
		if err := rows.Next(values); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		row := make(model.Row, len(values))
		for i, value := range values {
			row[i] = model.Cell{Text: string(spell(value)), Null: value == nil}
		}
		all = append(all, row)
	}
}

// Column returns one column of some rows.
func Column(rows []model.Row, position int) []string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row[position].Text
	}
	return texts
}

// Groups splits rows wherever their first columns change.
func Groups(rows []model.Row, columns int) (groups [][]model.Row) {
	for i, row := range rows {
		if i == 0 || !slices.Equal(row[:columns], rows[i-1][:columns]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], row)
	}
	return groups
}
