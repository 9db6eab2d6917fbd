package datafile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// origin is one of the files or sheets that a table stacks.
type origin struct {
	path, sheet string
	// name is the path as the workflow would write it, and modified is zero where that is not known.
	name     string
	modified time.Time
	// from reads it alone, as Table.from reads them all. A reader's origins need none.
	from sqltree.Function
}

func (p *part) origin() origin {
	if p.format.HasSheets {
		return origin{path: p.path, sheet: p.Found.Sheet}
	}
	return origin{path: p.path}
}

// nameOrigins adds what does not depend on the format.
func (t *Table) nameOrigins(src Source) error {
	for i := range t.origins {
		o := &t.origins[i]
		info, err := os.Stat(o.path)
		if err != nil {
			return explain(src.shown(o.path), err)
		}
		o.name = strings.ToValidUTF8(filepath.Clean(src.shown(o.path)), "\ufffd")
		if src.Shown != model.Pipe {
			o.modified = info.ModTime()
		}
	}
	return nil
}

// value is SQL for something that all its rows have in common.
func (o origin) value(asked model.Origin) string {
	switch {
	case asked == model.OriginFileName:
		return dialect.Literal(filepath.Base(o.name))
	case asked == model.OriginPath:
		return dialect.Literal(o.name)
	case asked == model.OriginTabName && o.sheet != "":
		return dialect.Literal(o.sheet)
	case asked == model.OriginLastModified && !o.modified.IsZero():
		return "TIMESTAMP " + dialect.Literal(o.modified.UTC().Format(time.DateTime))
	}
	return "NULL"
}

// tracing is a way to read a table that tells where each row came from.
type tracing struct {
	origins []origin
	from    sqltree.Function
	// part is SQL for the position of a row's origin, and row for its position in that. Both count from 1.
	part, row string
	// number, if set, is SQL for a row's position in the table.
	number string
}

func (t *tracing) numbering() sqltree.Expr {
	if t.number == "" {
		return dialect.DuckDB.RowNumber(nil, nil)
	}
	return sqltree.Raw(t.number)
}

// trace is for files that DuckDB reads itself. It numbers rows only where the picks need it, since that reads a file on one core.
func (t *Table) trace(picks []Pick) tracing {
	traced := tracing{origins: t.origins, from: t.from, part: "1", row: dialect.DuckDB.RowNumber(nil, nil).SQL}
	if len(t.origins) == 1 || !slices.ContainsFunc(picks, func(pick Pick) bool { return pick.Origin != "" }) {
		return traced
	}
	names := model.NewNames(slices.Concat(model.ColumnNames(t.Columns), t.otherNames))
	traced.part = quoteName(names.AddFree("weft_part"))
	row := quoteName(names.AddFree("weft_part_row"))
	numbering := traced.row
	traced.row = row
	if slices.ContainsFunc(picks, func(pick Pick) bool { return pick.Origin == model.OriginRowNumber }) {
		traced.byFiles(", " + numbering + " AS " + row)
	} else {
		traced.byFiles("")
	}
	return traced
}

// byFiles reads each file by itself, with any further items.
func (t *tracing) byFiles(items string) {
	t.from = sqltree.Function{"("}
	for i, o := range t.origins {
		if i > 0 {
			t.from = append(t.from, "UNION ALL")
		}
		t.from = append(t.from, fmt.Sprintf("SELECT *, %d AS %s%s FROM", i+1, t.part, items))
		t.from = append(t.from, o.from...)
	}
	t.from = append(t.from, ")")
}

// choose is SQL for the value, of one for each origin, that goes with a row.
func (t *tracing) choose(values []string) string {
	if !slices.ContainsFunc(values, func(value string) bool { return value != values[0] }) {
		return values[0]
	}
	return "[" + strings.Join(values, ", ") + "][" + t.part + "]"
}

func (t *tracing) value(asked model.Origin) sqltree.Expr {
	sql := t.part
	if asked == model.OriginRowNumber {
		sql = t.row
	} else if asked != model.OriginPart {
		values := make([]string, len(t.origins))
		for i, o := range t.origins {
			values[i] = o.value(asked)
		}
		sql = t.choose(values)
	}
	return sqltree.Raw(dialect.DuckDB.Cast(sql, asked.Type()))
}
