package datafile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
	// from reads it alone, as Table.from reads them all. Without that, it is told apart by its number of rows.
	from sqltree.Function
	rows int64
}

func (p *part) origin() origin {
	if p.format.HasSheets {
		return origin{path: p.path, sheet: p.Found.Sheet, rows: p.rows}
	}
	return origin{path: p.path, rows: p.rows}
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
}

// trace numbers rows only where the picks need it, since that reads a file on one core.
func (t *Table) trace(picks []Pick) tracing {
	traced := tracing{origins: t.origins, from: t.from, part: "1", row: dialect.DuckDB.RowNumber(nil, nil).SQL}
	if len(t.origins) == 1 || !slices.ContainsFunc(picks, func(pick Pick) bool { return pick.Origin != "" }) {
		return traced
	}
	names := model.NewNames(slices.Concat(model.ColumnNames(t.Columns), t.otherNames))
	traced.part = quoteName(names.AddFree("weft_part"))
	row := quoteName(names.AddFree("weft_part_row"))
	numbering := traced.row
	if t.origins[0].from == nil {
		traced.byCounts(numbering+" AS "+row, row)
		return traced
	}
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

// byCounts finds a row's origin from its number in a copy of them all.
func (t *tracing) byCounts(numbering, number string) {
	before := make([]int64, len(t.origins))
	starts := make([]string, len(t.origins))
	for i := range t.origins {
		if i > 0 {
			before[i] = before[i-1] + t.origins[i-1].rows
		}
		starts[i] = strconv.FormatInt(before[i], 10)
	}
	opening := fmt.Sprintf("(SELECT *, %s AS %s FROM (SELECT *, %s FROM", bisection(number, before, 1), t.part, numbering)
	t.from = slices.Concat(sqltree.Function{opening}, t.from, sqltree.Function{"))"})
	t.row = number + " - " + t.choose(starts)
}

// bisection is SQL for the position, from first, of the last of some rising counts that a number is above.
func bisection(number string, counts []int64, first int) string {
	if len(counts) == 1 {
		return strconv.Itoa(first)
	}
	half := len(counts) / 2
	return fmt.Sprintf("CASE WHEN %s <= %d THEN %s ELSE %s END",
		number, counts[half], bisection(number, counts[:half], first), bisection(number, counts[half:], first+half))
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
