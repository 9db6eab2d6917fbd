package store

import (
	"fmt"
	"io"
	"slices"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
	"weft/sqlgen/sqltree"
)

// rowColumn holds a staged row's place in its file.
const rowColumn = "weft_row"

// loaded is a server's scratch table that holds some columns of a file.
type loaded struct {
	file     *file
	indexes  []int
	origins  []model.Origin
	numbered bool
	table    string
}

func stagedName(pick datafile.Pick) string {
	if pick.Origin != "" {
		return "weft_" + string(pick.Origin)
	}
	return fmt.Sprintf("c%d", pick.Index+1)
}

// stagedPicks selects columns and origins under the names that they have in a scratch table.
func stagedPicks(indexes []int, origins []model.Origin) (picks []datafile.Pick) {
	for _, index := range indexes {
		picks = append(picks, datafile.Pick{Index: index})
	}
	for _, origin := range origins {
		picks = append(picks, datafile.Pick{Origin: origin})
	}
	for i, pick := range picks {
		picks[i].As = stagedName(pick)
	}
	return picks
}

// printed returns a DuckDB query for some columns of a file as text, and the columns that it spells.
func printed(table *datafile.Table, picks []datafile.Pick, numbered bool) ([]model.Column, sqltree.Select) {
	var columns []model.Column
	for _, pick := range picks {
		columns = append(columns, model.Column{Name: pick.As, Type: table.Column(pick).Type})
	}
	number := ""
	if numbered {
		number = rowColumn
		columns = append(columns, model.Column{Name: rowColumn, Type: model.Of(model.Bigint)})
	}
	query := sqltree.Select{From: sqltree.Subquery{Body: table.Select(picks, number), Alias: "file"}}
	for _, column := range columns {
		query.Items = append(query.Items, sqltree.Item{Value: dialect.DuckDB.PrintValue(sqltree.Raw(column.Name), column.Type)})
	}
	return columns, query
}

// send streams the columns that queries read to the server, unless it has them already, and returns their table.
func (a *Access) send(f *file, numbered bool) (string, error) {
	for _, l := range a.loaded {
		if l.file == f && (l.numbered || !numbered) && len(l.indexes) == len(f.read) && len(l.origins) == len(f.origins) {
			return l.table, nil
		}
	}
	// A row needs two fields: PostgreSQL takes a line that is only \. for the end of the data.
	next := loaded{file: f, indexes: slices.Clone(f.read), origins: slices.Clone(f.origins), numbered: numbered || len(f.read) < 2}
	table, err := a.load(next)
	if err != nil {
		return "", err
	}
	next.table = table
	a.loaded = append(a.loaded, next)
	return table, nil
}

// scanSent reads a table of send.
func (a *Access) scanSent(f *file, table string, input plan.Input) sqltree.Select {
	return scanTable(table, input, func(pick datafile.Pick) sqltree.Expr { return a.stagedValue(stagedName(pick), f.Column(pick).Type) })
}

func (a *Access) load(l loaded) (string, error) {
	defer a.during("sending " + l.file.name)()
	db, err := a.Session()
	if err != nil {
		return "", err
	}
	columns, query := printed(l.file.Table, stagedPicks(l.indexes, l.origins), l.numbered)
	for i, column := range columns {
		columns[i].Type = stagedType(column.Type)
		if columns[i].Type.Kind == model.Other {
			return "", fmt.Errorf("%s: the column %s has the type %s, which %s does not have. Give it the dtype text or json in source_columns",
				l.file.name, l.file.Columns[l.indexes[i]].Name, column.Type, db.Dialect().Title)
		}
	}
	streams := len(l.origins) == 0 && l.file.Streams(l.indexes)
	if copier, copies := db.(engine.FeedLoader); copies && streams {
		if table, err := copier.LoadFeed(a.ctx, l.feed(columns)); table != "" || err != nil {
			return table, err
		}
	}
	send := func(to io.Writer) error { return l.file.Stream(a.ctx, l.indexes, l.numbered, to) }
	if !streams {
		duck, err := a.fileEngine()
		if err != nil {
			return "", err
		}
		send = func(to io.Writer) error {
			// Several threads would run ahead of the server, and hold all the rows that it has not taken yet.
			restore, err := setDuckDB(a.ctx, duck, "threads", "1")
			if err != nil {
				return err
			}
			defer restore()
			_, err = duck.(engine.Unloader).Unload(a.ctx, dialect.DuckDB.SQL(query), to)
			return err
		}
	}
	var table string
	err = engine.Relay(send, func(rows io.Reader) (err error) {
		table, err = db.(engine.Server).Load(a.ctx, columns, rows)
		return err
	})
	return table, err
}

// feed gives the rows under the scratch table's columns.
func (l loaded) feed(columns []model.Column) (fed engine.Feed) {
	fed.Source, fed.Picks = l.file.Feed(l.indexes, l.numbered)
	for i, column := range columns {
		fed.Columns = append(fed.Columns, engine.FedColumn{Column: column, Pick: i})
	}
	return fed
}

// Feed gives rows straight from weft's reader, if they are only a file's own. Like Load, it notes their columns as read.
func (a *Access) Feed(rows plan.Rows) (fed engine.Feed, possible bool) {
	copied, isCopy := rows.AsFileCopy()
	f := a.fileOf[copied.Source]
	if !isCopy || f == nil {
		return fed, false
	}
	var indexes []int
	for _, pick := range copied.Picks {
		if pick.Origin != "" {
			return fed, false
		}
		indexes = append(indexes, pick.Index)
	}
	if !f.Streams(indexes) {
		return fed, false
	}
	f.noteRead(copied.Picks)
	f.isRead = true
	fed.Source, fed.Picks = f.Feed(indexes, false)
	for i, column := range rows.Columns {
		fed.Columns = append(fed.Columns, engine.FedColumn{Column: column, Pick: copied.From[i]})
	}
	return fed, true
}
