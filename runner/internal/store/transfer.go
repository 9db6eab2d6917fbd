package store

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// rowColumn holds a staged row's place in its file.
const rowColumn = "weft_row"

// loaded is a server's scratch table that holds some columns of a file.
type loaded struct {
	file     *file
	indexes  []int
	numbered bool
	table    string
}

func stagedName(index int) string { return fmt.Sprintf("c%d", index+1) }

// printed returns a DuckDB query for some columns of a file as text, and the columns that it spells.
func printed(table *datafile.Table, indexes []int, numbered bool) (columns []model.Column, query string) {
	picks, number := make([]datafile.Pick, len(indexes)), ""
	for i, index := range indexes {
		picks[i] = datafile.Pick{Index: index, As: stagedName(index)}
		columns = append(columns, model.Column{Name: picks[i].As, Type: table.Columns[index].Type})
	}
	if numbered {
		number, columns = rowColumn, append(columns, model.Column{Name: rowColumn, Type: model.Of(model.Bigint)})
	}
	items := make([]string, len(columns))
	for i, column := range columns {
		items[i] = dialect.DuckDB.Print(column.Name, column.Type)
	}
	return columns, fmt.Sprintf("SELECT %s FROM (%s)", strings.Join(items, ", "), table.Select(picks, number))
}

func selectFromTable(table string, picks []plan.Pick, number string, column func(index int) string) string {
	var items []string
	for _, pick := range picks {
		item := column(pick.Index)
		if name := dialect.Name(pick.As); item != name {
			item += " AS " + name
		}
		items = append(items, item)
	}
	if number != "" {
		items = append(items, rowColumn+" AS "+dialect.Name(number))
	}
	return fmt.Sprintf("SELECT %s\nFROM %s", cmp.Or(strings.Join(items, ", "), "1 AS present"), table)
}

// selectFromLoaded streams the picked columns to the server, unless it has them already.
func (a *Access) selectFromLoaded(f *file, picks []plan.Pick, number string) (string, error) {
	i := slices.IndexFunc(a.loaded, func(l loaded) bool {
		return l.file == f && (l.numbered || number == "") && !slices.ContainsFunc(picks, func(p plan.Pick) bool { return !slices.Contains(l.indexes, p.Index) })
	})
	if i < 0 {
		// A row needs two fields: PostgreSQL takes a line that is only \. for the end of the data.
		next := loaded{file: f, indexes: slices.Clone(f.read), numbered: number != "" || len(f.read) < 2}
		var err error
		if next.table, err = a.load(next); err != nil {
			return "", err
		}
		i, a.loaded = len(a.loaded), append(a.loaded, next)
	}
	d := a.Dialect(true)
	return selectFromTable(a.loaded[i].table, picks, number, func(index int) string {
		staged := bind.Value{SQL: stagedName(index), Type: model.Of(model.Text)}
		if t := f.Columns[index].Type; t.Array {
			// Text converts to every array type.
			staged, _, _ = (&bind.Scope{Dialect: d}).Convert(staged, t)
		}
		return staged.SQL
	}), nil
}

func (a *Access) load(l loaded) (string, error) {
	defer a.during("sending " + l.file.name)()
	db, err := a.Session()
	if err != nil {
		return "", err
	}
	columns, query := printed(l.file.Table, l.indexes, l.numbered)
	for i, column := range columns {
		if column.Type.Array {
			// An array is printed as JSON, which no server reads as one.
			columns[i].Type = model.Of(model.Text)
		} else if column.Type.Kind == model.Other {
			return "", fmt.Errorf("%s: the column %s has the type %s, which %s does not have. Give it the dtype text or json in source_columns",
				l.file.name, l.file.Columns[l.indexes[i]].Name, column.Type, db.Dialect().Title)
		}
	}
	send := func(to io.Writer) error { return l.file.Stream(a.ctx, l.indexes, l.numbered, to) }
	if !l.file.Streams(l.indexes) {
		duck, err := a.fileEngine()
		if err != nil {
			return "", err
		}
		send = func(to io.Writer) error { return streamCSV(a.ctx, duck, a.store.tempDir, query, to) }
	}
	var table string
	err = relay(send, func(rows io.Reader) (err error) {
		table, err = db.(engine.Server).Load(a.ctx, columns, rows)
		return err
	})
	return table, err
}

func (a *Access) destination(name string, options model.TargetOptions, appended bool) datafile.Destination {
	return datafile.Destination{Path: a.store.path(name), Shown: name, Options: options, Append: appended}
}

// Exists reports whether a file or table is there.
func (a *Access) Exists(name string) bool {
	if !datafile.IsFile(name) {
		table, err := a.Table(name)
		return err == nil && table.Exists
	}
	_, err := os.Stat(a.store.path(name))
	return err == nil && a.store.allow(a.store.path(name)) == nil
}

// FileOptions are those of the query that StageFile takes.
func (a *Access) FileOptions() plan.Options {
	return plan.Options{Ordered: true, Printed: a.onServer()}
}

// bufferMegabytes is the room for each thread's rows on their way to a file.
const bufferMegabytes = 64

// holdsRows matches SQL that may need memory for many rows, such as Parquet's groups of them. A wrong guess costs only time or memory.
var holdsRows = regexp.MustCompile(`(?i)\b(?:order by|group by|distinct|join|over|read_parquet)\b`)

// StageFile writes a query's rows beside the file that they are to replace or extend.
func (a *Access) StageFile(output plan.Output, options model.TargetOptions, columns []model.Column, query string) (*datafile.Staged, error) {
	to := a.destination(output.Target, options, output.Mode == model.Append)
	if err := a.store.allow(to.Path); err != nil {
		return nil, err
	}
	to.ReadAt = a.versions[resolved(to.Path)]
	return a.stage(to, columns, query)
}

func (a *Access) stage(to datafile.Destination, columns []model.Column, query string) (*datafile.Staged, error) {
	if _, err := a.Session(); err != nil {
		return nil, err
	}
	rows := datafile.Rows{Columns: columns, Query: query}
	if server, streams := a.db.(engine.Server); streams {
		rows.Query, rows.CSV = "", func(w io.Writer) (int64, error) { return server.Unload(a.ctx, query, w) }
	} else if !a.readsTables && !holdsRows.MatchString(query) {
		// To keep rows in order, DuckDB buffers the more of them the longer it runs, and is no faster for it.
		restore, err := setDuckDB(a.ctx, a.db, "operator_memory_limit", fmt.Sprintf("'%dMB'", bufferMegabytes*runtime.NumCPU()))
		if err != nil {
			return nil, err
		}
		defer restore()
	}
	return a.store.library.Stage(a.ctx, lazyDuck{a}, to, rows)
}
