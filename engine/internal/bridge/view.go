package bridge

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"

	"weft/engine"
	"weft/engine/feed"
	"weft/engine/spool"
	"weft/model"
	"weft/sqlgen/dialect"
)

// view is a feed.Source of the texts in a Remote's table.
type view struct {
	session *Session
	table   engine.Table
	// tests pick some of its rows.
	tests []model.ColumnTest
	token string
}

var capital = regexp.MustCompile(`[\p{Lu}^]`)

// viewName marks the capitals of a Remote's name, since DuckDB would take two names that differ only in those for one.
func viewName(sql string) string { return duck.Name(capital.ReplaceAllString(sql, "^$0")) }

// Table looks up a table or view, and lets DuckDB select from it.
func (s *Session) Table(ctx context.Context, name string) (engine.Table, error) {
	table, err := s.remote.Target(ctx, name)
	if err != nil {
		return table, err
	}
	for i := range table.Fields {
		field := &table.Fields[i]
		field.Elsewhere = true
		if field.FromText {
			field.Reading = "TRY_" + duck.Cast("%s", field.Type)
		}
	}
	own := table
	table.SQL = viewName(own.SQL)
	return table, s.show(ctx, table.SQL, &view{session: s, table: own})
}

func (s *Session) show(ctx context.Context, name string, v *view) error {
	if old, isKnown := s.views[name]; isKnown {
		feed.Withdraw(old.token)
	}
	s.views[name] = v
	if !v.table.Exists {
		return nil
	}
	v.token = feed.Offer(v)
	items := make([]string, len(v.table.Fields))
	positions := make([]int, len(items))
	for i, field := range v.table.Fields {
		positions[i] = i
		items[i] = dialect.DuckDBUnprint(feed.ColumnName(i), heldType(field))
		if heldType(field) == model.Of(model.Numeric) {
			// It may have too many digits, and is then no key that a step could have.
			items[i] = "TRY_" + items[i]
		}
		items[i] += " AS " + duck.Name(field.Name)
	}
	_, err := s.Exec(ctx, fmt.Sprintf("CREATE OR REPLACE TEMP VIEW %s AS SELECT %s FROM %s",
		name, commas(items), feed.Call(feed.PickingFunction, v.token, positions)))
	return err
}

// Narrow returns a view of those of a table's rows that may have some keys.
func (s *Session) Narrow(ctx context.Context, table string, columns []string, values []model.Row) (string, error) {
	// This leaves a statement well within what a server takes.
	const mostBytes = 1 << 20
	whole, isRemote := s.views[table]
	if !isRemote {
		return table, nil
	}
	narrow := &view{session: s, table: whole.table}
	size := 0
	for n, column := range columns {
		test := model.ColumnTest{Column: slices.Index(Rows{Fields: whole.table.Fields}.Names(), column), Operator: model.In}
		for _, row := range values {
			if !row[n].Null {
				test.Values = append(test.Values, row[n].Text)
				size += len(row[n].Text)
			}
		}
		if len(test.Values) == 0 {
			return "(SELECT * FROM " + table + " WHERE false)", nil
		}
		slices.Sort(test.Values)
		test.Values = slices.Compact(test.Values)
		if size <= mostBytes {
			narrow.tests = append(narrow.tests, test)
		}
	}
	name := engine.FreshName()
	return name, s.show(ctx, name, narrow)
}

// heldType is that in which DuckDB has a field's values.
func heldType(field dialect.Field) model.Type {
	if field.FromText {
		return model.Of(model.Text)
	}
	return field.Type
}

// own returns a table as the Remote knows it.
func (s *Session) own(ctx context.Context, table engine.Table) (engine.Table, error) {
	if s.views[table.SQL] == nil {
		var err error
		if table, err = s.Table(ctx, table.Name); err != nil {
			return table, err
		}
	}
	own := s.views[table.SQL].table
	own.Name = table.Name
	return own, nil
}

func (*view) Types(columns []int) []model.Type {
	return slices.Repeat([]model.Type{model.Of(model.Text)}, len(columns))
}

func (*view) Rows() int64 { return 1_000_000 }

// Read goes through a spool, so that the one connection is soon free for the query's next table.
func (v *view) Read(ctx context.Context, columns []int, each func(*feed.Batch) error) error {
	rows := engine.Selection{Table: v.table.SQL, Fields: slices.Clone(v.table.Fields), Columns: columns, Tests: v.tests, OfKeys: true}
	for i, field := range rows.Fields {
		rows.Fields[i].Type = heldType(field)
	}
	return v.session.spooled(ctx, len(columns), func(ctx context.Context, csv io.Writer) error {
		// A value that is lost here is not changed, and equals none of a step's.
		_, err := v.session.remote.Stream(ctx, rows, csv)
		return err
	}, each)
}

// spooled calls each for the rows that send writes.
func (s *Session) spooled(ctx context.Context, columns int, send func(context.Context, io.Writer) error, each func(*feed.Batch) error) error {
	rows, err := spool.New(ctx, s.tempDir, columns, send)
	if err != nil {
		return err
	}
	defer rows.Close()
	all := make([]int, columns)
	for i := range all {
		all[i] = i
	}
	return rows.Read(ctx, all, each)
}
