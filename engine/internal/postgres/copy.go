package postgres

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/feed"
)

// LoadFeed stores typed rows in a scratch table, unless they would have to be packed.
func (s *Session) LoadFeed(ctx context.Context, rows engine.Feed) (string, error) {
	if !s.hasTemporaryTables || len(rows.Columns) > widestUnpacked {
		return "", nil
	}
	return s.fillScratch(ctx, columnsOf(rows), func(name string) error {
		_, err := s.copyFeed(ctx, name, rows)
		return err
	})
}

func columnsOf(rows engine.Feed) []column {
	columns := make([]column, len(rows.Columns))
	for i, c := range rows.Columns {
		columns[i] = columnOf(c.Column)
	}
	return columns
}

// CanCopy is false for a table on which COPY differs from INSERT, as under rules and row security, or on which
// a failed one leaves a trace: a trigger may do anything, and a sequence does not go back.
func (s *Session) CanCopy(ctx context.Context, table engine.Table, definition engine.Definition, rows engine.Feed, replaces bool) (bool, error) {
	fillsSteadily := len(definition.Filled) == len(definition.Defaults)+len(definition.Generated)
	if table.View || !fillsSteadily || len(definition.Untested)+len(definition.ForeignKeys) > 0 {
		return false, nil
	}
	if replaces {
		if references, err := s.References(ctx, table); err != nil || len(references) > 0 {
			return false, err
		}
	}
	fields, err := s.fieldsFor(ctx, table.SQL, rows)
	return fields != nil, err
}

// CopyInto sends rows straight to a table.
func (s *Session) CopyInto(ctx context.Context, table engine.Table, rows engine.Feed, replaces bool) (int64, error) {
	if replaces {
		old, err := s.relation(ctx, table)
		if err != nil {
			return 0, err
		}
		if _, err := s.Exec(ctx, old.emptying()); err != nil {
			return 0, err
		}
	}
	return s.copyFeed(ctx, table.SQL, rows)
}

func columnList(rows engine.Feed) string {
	names := make([]string, len(rows.Columns))
	for i, c := range rows.Columns {
		names[i] = quoteName(c.Name)
	}
	return strings.Join(names, ", ")
}

// fieldsFor returns nil where some column of the table cannot take its values as they are.
func (s *Session) fieldsFor(ctx context.Context, table string, rows engine.Feed) ([]field, error) {
	columns, err := s.describe(ctx, "SELECT "+columnList(rows)+" FROM "+table)
	if err != nil {
		return nil, err
	}
	stored := rows.Source.Types(rows.Picks)
	fields := make([]field, len(columns))
	for i, c := range rows.Columns {
		fields[i] = field{vector: c.Pick, encode: encoderFor(stored[c.Pick], c.Type, columns[i].native)}
	}
	if slices.ContainsFunc(fields, func(f field) bool { return f.encode == nil }) {
		return nil, nil
	}
	return fields, nil
}

func (s *Session) copyFeed(ctx context.Context, table string, rows engine.Feed) (count int64, err error) {
	fields, err := s.fieldsFor(ctx, table, rows)
	if err != nil {
		return 0, err
	} else if fields == nil {
		return 0, fmt.Errorf("the columns of %s changed while the step ran. Run it again", table)
	}
	send := func(to io.Writer) error {
		data := []byte(binaryHeader)
		err := rows.Source.Read(ctx, rows.Picks, func(batch *feed.Batch) (err error) {
			if data, err = appendRows(data, batch, fields); err == nil {
				_, err = to.Write(data)
			}
			data = data[:0]
			return err
		})
		if err == nil {
			_, err = to.Write(append(data, binaryTrailer...))
		}
		return err
	}
	err = engine.Relay(send, func(data io.Reader) (err error) {
		count, err = s.copyFrom(ctx, "COPY "+table+" ("+columnList(rows)+") FROM STDIN (FORMAT binary)", data)
		return err
	})
	return count, err
}

func (s *Session) copyFrom(ctx context.Context, statement string, data io.Reader) (int64, error) {
	done := s.log.Start(statement)
	tag, err := s.conn.CopyFrom(ctx, data, statement)
	done(err)
	return tag.RowsAffected(), s.finish(ctx, err)
}

// emptyQuery has the columns of a feed, and none of its rows.
func emptyQuery(rows engine.Feed) string {
	items := make([]string, len(rows.Columns))
	for i, c := range columnsOf(rows) {
		items[i] = "CAST(NULL AS " + c.native.full + ") AS " + quoteName(c.name)
	}
	return "SELECT " + strings.Join(items, ", ") + " WHERE false"
}

// fill runs a statement that puts a content's query in a table, and then sends it the content's feed, if it has one.
func (s *Session) fill(ctx context.Context, statement, table string, with engine.Content) (int64, error) {
	count, err := s.Exec(ctx, statement)
	if err != nil || with.Feed == nil {
		return count, err
	}
	return s.copyFeed(ctx, table, *with.Feed)
}
