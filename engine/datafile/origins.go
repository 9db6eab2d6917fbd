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

const (
	// fileIndex is the column in which DuckDB's readers count their files from 0, unless a file has one of that name.
	fileIndex   = "file_index"
	partByIndex = "(CAST(" + fileIndex + " AS bigint) + 1)"
	rowNumber   = "row_number() OVER ()"
)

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
	traced := tracing{origins: t.origins, from: t.from, part: "1", row: rowNumber}
	if len(t.origins) == 1 || !slices.ContainsFunc(picks, func(pick Pick) bool { return pick.Origin != "" }) {
		return traced
	}
	names := model.NewNames(slices.Concat(model.ColumnNames(t.Columns), t.otherNames))
	traced.part = quoteName(names.AddFree("weft_part"))
	number := quoteName(names.AddFree("weft_number"))
	numbered := slices.ContainsFunc(picks, func(pick Pick) bool { return pick.Origin == model.OriginRowNumber })
	switch indexed := t.oneReader && !names.Taken(fileIndex); {
	case indexed && numbered:
		traced.byChanges(number, quoteName(names.AddFree("weft_previous")))
	case indexed:
		traced.part = partByIndex
	case numbered:
		traced.byFiles(", " + rowNumber + " AS " + number)
		traced.row = number
	default:
		traced.byFiles("")
	}
	return traced
}

// byChanges counts from the last row whose file was not that of the row before. These windows stream, and one with a partition would not.
func (t *tracing) byChanges(number, previous string) {
	opening := fmt.Sprintf("(SELECT *, %s AS %s, lag(%[1]s) OVER () AS %[3]s, %s AS %s FROM", partByIndex, t.part, previous, rowNumber, number)
	t.from = slices.Concat(sqltree.Function{opening}, t.from, sqltree.Function{")"})
	t.row = fmt.Sprintf("%s - max(CASE WHEN %s = %s THEN 0 ELSE %[1]s - 1 END) OVER (ROWS UNBOUNDED PRECEDING)", number, t.part, previous)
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

// bisection is SQL for the value that goes with the first of some rising ends that a number is not above.
// To index a list instead would take, for each row, time in proportion to the list.
func bisection(number string, ends []int64, values []string) string {
	if !slices.ContainsFunc(values, func(value string) bool { return value != values[0] }) {
		return values[0]
	}
	half := len(values) / 2
	return fmt.Sprintf("CASE WHEN %s <= %d THEN %s ELSE %s END",
		number, ends[half-1], bisection(number, ends[:half], values[:half]), bisection(number, ends[half:], values[half:]))
}

func (t *tracing) value(asked model.Origin) sqltree.Expr {
	sql := t.part
	if asked == model.OriginRowNumber {
		sql = t.row
	} else if asked != model.OriginPart {
		values := make([]string, len(t.origins))
		parts := make([]int64, len(t.origins))
		for i, o := range t.origins {
			values[i] = o.value(asked)
			parts[i] = int64(i + 1)
		}
		sql = bisection(t.part, parts, values)
	}
	return sqltree.Raw(dialect.DuckDB.Cast(sql, asked.Type()))
}
