package datafile

import (
	"context"
	"io"
	"slices"

	"weft/engine/feed"
)

// Streams reports whether some columns can go to a server straight from weft's reader, with no conversion by DuckDB.
func (t *Table) Streams(indexes []int) bool {
	return t.reader != nil && !t.isKept && !slices.ContainsFunc(indexes, func(i int) bool { return t.Columns[i].Type != t.fields[i].storedType })
}

// Feed returns the source and the positions that give some columns which stream. If numbered, the last is the row's number.
func (t *Table) Feed(indexes []int, numbered bool) (source feed.Source, columns []int) {
	if numbered {
		return t.reader, append(slices.Clip(indexes), t.reader.counter(rowCounter))
	}
	return t.reader, indexes
}

// Stream writes what Feed gives as standard CSV.
func (t *Table) Stream(ctx context.Context, indexes []int, numbered bool, to io.Writer) error {
	source, columns := t.Feed(indexes, numbered)
	types := source.Types(columns)
	var text []byte
	return source.Read(ctx, columns, func(batch *feed.Batch) error {
		text = batch.AppendCSV(text[:0], types)
		_, err := to.Write(text)
		return err
	})
}
