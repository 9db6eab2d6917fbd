package bridge

import (
	"cmp"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"unicode/utf8"

	"weft/engine"
	"weft/model"
)

// ErrEnough is Send's error where it stopped at the selection's limit, and the query may have more rows.
var ErrEnough = errors.New("enough rows")

// Send writes a selection as an engine.Reader does. positions has the place in rows of each of its Columns.
func Send(rows driver.Rows, selection engine.Selection, positions []int, csv io.Writer) ([]model.Loss, error) {
	values := make([]driver.Value, len(rows.Columns()))
	if selection.Query != "" && len(values) != len(selection.Fields) {
		return nil, errors.New("the query's columns have changed. Run the step again")
	}
	columns := make([]sentColumn, len(positions))
	for i, position := range positions {
		column := selection.Fields[selection.Columns[i]].Column
		columns[i] = sentColumn{Column: column, position: position, print: printerOf(column.Type)}
	}
	err := sendRows(rows, values, columns, selection.Limit, csv)
	var losses []model.Loss
	for _, column := range columns {
		if column.lost > 0 {
			losses = append(losses, column.loss())
		}
	}
	return losses, err
}

func sendRows(rows driver.Rows, values []driver.Value, columns []sentColumn, limit int, csv io.Writer) error {
	const pieceBytes = 256 << 10
	var out []byte
	for sent := 1; ; sent++ {
		err := rows.Next(values)
		if err == nil {
			out = appendRow(out, values, columns)
		} else if !errors.Is(err, io.EOF) {
			return err
		}
		if err != nil || sent == limit || len(out) >= pieceBytes {
			if _, err := csv.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case sent == limit:
			return ErrEnough
		}
	}
}

func appendRow(out []byte, values []driver.Value, columns []sentColumn) []byte {
	for i := range columns {
		column := &columns[i]
		if i > 0 {
			out = append(out, ',')
		}
		if value := values[column.position]; value != nil {
			var exact bool
			if out, exact = column.print(out, value); !exact {
				column.lose(value)
			}
		}
	}
	return append(out, '\n')
}

type sentColumn struct {
	model.Column
	position int
	print    printer
	lost     int64
	// examples counts the first of the lost values.
	examples map[string]int64
}

func (c *sentColumn) lose(value driver.Value) {
	const mostKept = 1000
	c.lost++
	if c.examples == nil {
		c.examples = map[string]int64{}
	}
	if example := shown(spell(value)); len(c.examples) < mostKept || c.examples[example] > 0 {
		c.examples[example]++
	}
}

func shown(text []byte) string {
	if utf8.Valid(text) {
		return fmt.Sprintf("%.200s", text)
	}
	return fmt.Sprintf(`\x%.100x`, text)
}

func (c *sentColumn) loss() model.Loss {
	const mostShown = 5
	examples := slices.SortedFunc(maps.Keys(c.examples), func(a, b string) int {
		return cmp.Or(cmp.Compare(c.examples[b], c.examples[a]), cmp.Compare(a, b))
	})
	return model.Loss{Column: c.Name, Count: c.lost, Examples: examples[:min(len(examples), mostShown)], Type: c.Type}
}
