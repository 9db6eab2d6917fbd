package datafile

import (
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// This file writes the SQL by which a person, without weft, can read CSV files that are regular. No run uses it.

// readCSV leaves DuckDB nothing to guess.
func readCSV(paths []string, shape layout.TextShape, columns []model.Column) sqltree.Function {
	quote := ""
	if shape.Dialect.Quote != 0 {
		quote = string(shape.Dialect.Quote)
	}
	options := fmt.Sprintf("delim = %s, quote = %s, escape = %[2]s, header = %t",
		dialect.Literal(strings.ReplaceAll(shape.Dialect.Delimiter, "\t", `\t`)), dialect.Literal(quote), shape.Headed)
	if shape.Headed {
		shape.Before--
	}
	if shape.Before > 0 {
		options += fmt.Sprintf(", skip = %d", shape.Before)
	}
	if grid.Gzipped(paths[0]) {
		options += ", compression = 'gzip'"
	}
	if shape.Multiline {
		// A parallel read guesses where rows start, and can take a line break in quotes for one.
		options += `, parallel = false, new_line = '` + map[grid.LineEnds]string{grid.LF: `\n`, grid.CRLF: `\r\n`}[shape.LineEnds] + "'"
	}
	if shape.LongestRow > 1<<20 {
		options += fmt.Sprintf(", max_line_size = %d, buffer_size = %d", shape.LongestRow+1024, 2*shape.LongestRow+(32<<20))
	}
	types := make([]string, len(columns))
	for i, column := range columns {
		types[i] = dialect.Literal(column.Name) + ": " + dialect.Literal(dialect.DuckDB.TypeName(column.Type))
	}
	call := sqltree.Function{
		"read_csv(",
		"  " + pathsSQL(paths...) + ",",
		"  " + options + ",",
		"  auto_detect = false, allow_quoted_nulls = false, hive_partitioning = false,",
	}
	return append(call, wrapList("  columns = {", types, "})")...)
}

// wrapList joins items with commas, in lines that a person can read.
func wrapList(open string, items []string, end string) (lines []string) {
	const width = 90
	line := open
	used := 0
	for i, item := range items {
		used += len(item) + len(", ")
		switch {
		case i == 0:
		case used > width:
			lines = append(lines, line+",")
			line = "    "
			used = len(item)
		default:
			line += ", "
		}
		line += item
	}
	return append(lines, line+end)
}

// regular reports whether DuckDB can read the files where they stand, with plain casts.
func (s *scan) regular() bool {
	first := s.parts[0]
	for _, p := range s.parts {
		if p.Text == nil || !p.Text.Regular() || strings.Contains(p.path, `\`) || grid.Gzipped(p.path) != grid.Gzipped(first.path) {
			return false
		}
		if !slices.Equal(p.columns, s.columns) || p.Text.Fields < len(p.columns) {
			return false
		}
		if a, b := p.Text, first.Text; a.Dialect != b.Dialect || a.Headed != b.Headed || a.Before != b.Before || a.Fields != b.Fields || a.LineEnds != b.LineEnds {
			return false
		}
	}
	return !slices.ContainsFunc(s.columns, func(c *column) bool { return !c.reading.Plain })
}

// readFiles has a table read the regular files with the given types. Empty fields after the last column get names of their own.
func (s *scan) readFiles(table *Table, types []model.Type) {
	shape := *s.parts[0].Text
	paths := make([]string, len(s.parts))
	for i, p := range s.parts {
		paths[i] = p.path
		shape.Multiline = shape.Multiline || p.Text.Multiline
		shape.LongestRow = max(shape.LongestRow, p.Text.LongestRow)
	}
	columns := make([]model.Column, shape.Fields)
	names := model.NewNames(s.names.List())
	for i := range columns {
		if i < len(types) {
			columns[i] = model.Column{Name: s.columns[i].name, Type: types[i]}
		} else {
			columns[i] = model.Column{Name: names.AddFree("unused"), Type: textType}
		}
	}
	table.from = readCSV(paths, shape, columns)
	table.oneReader = true
	for i := range table.origins {
		table.origins[i].from = readCSV(paths[i:i+1], shape, columns)
	}
}

// readInPlace has a copy of the scan's table read the files with DuckDB's own reader.
func (s *scan) readInPlace(table *Table) {
	table.reader = nil
	table.fields = nil
	table.origins = slices.Clone(table.origins)
	types := make([]model.Type, len(s.columns))
	for i, c := range s.columns {
		f := field{stored: quoteName(c.name), storedType: infer.StoredType(c.reading.Type)}
		types[i] = f.storedType
		if c.reading.Padded || len(c.reading.Absent) > 0 {
			types[i] = textType
			if c.reading.Padded {
				f.stored = trimSQL(f.stored)
			}
			f.stored = nullIfIn(f.stored, c.reading.Absent)
			if f.storedType != textType {
				f.stored = dialect.DuckDB.Cast(f.stored, f.storedType)
			}
		}
		table.fields = append(table.fields, f)
	}
	s.readFiles(table, types)
}

// trimSQL tests before it trims, which is several times faster. A field of spaces is NULL.
func trimSQL(name string) string {
	return fmt.Sprintf("CASE WHEN %s >= '!' AND NOT ends_with(%[1]s, ' ') OR %[1]s = '' THEN %[1]s ELSE nullif(trim(%[1]s, ' '), '') END", name)
}

func nullIfIn(sql string, values []string) string {
	for len(values) > 0 && len(values) <= 2 {
		sql = fmt.Sprintf("nullif(%s, %s)", sql, dialect.Literal(values[0]))
		values = values[1:]
	}
	if len(values) == 0 {
		return sql
	}
	return fmt.Sprintf("CASE WHEN %s NOT IN (%s) THEN %[1]s END", sql, literalList(values))
}

func literalList(values []string) string {
	literals := make([]string, len(values))
	for i, value := range values {
		literals[i] = dialect.Literal(value)
	}
	return strings.Join(literals, ", ")
}
