package datafile

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

var textType = model.Of(model.Text)

func openCSV(_ context.Context, f *Format, path string, options model.SourceOptions, _ int) (*layout.File, error) {
	return layout.OpenCSV(path, f.Delimiter, options)
}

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
	table.inPlace = s
	table.oneReader = true
	for i := range table.origins {
		table.origins[i].from = readCSV(paths[i:i+1], shape, columns)
	}
}

// storedType is the type in which a scanned column reaches the engine.
func (c *column) storedType() model.Type {
	if infer.Spelled(c.reading.Type) {
		return c.reading.Type
	}
	return textType
}

func (s *scan) readInPlace(table *Table) {
	types := make([]model.Type, len(s.columns))
	for i, c := range s.columns {
		f := field{stored: quoteName(c.name), storedType: c.storedType(), lost: c.reading.Markers}
		types[i] = f.storedType
		if c.reading.Padded || len(c.reading.Absent) > 0 {
			types[i] = textType
			if c.reading.Padded {
				f.stored = trimSQL(f.stored, "")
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

// trimSQL tests before it trims, which is several times faster. A field of spaces is NULL. check, if any, is a WHEN for padded values.
func trimSQL(name, check string) string {
	return fmt.Sprintf("CASE WHEN %s >= '!' AND NOT ends_with(%[1]s, ' ') OR %[1]s = '' THEN %[1]s %sELSE nullif(trim(%[1]s, ' '), '') END",
		name, check)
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

// rewrite copies the rows into a temporary file in the standard spelling, and counts the values that it loses.
func (s *scan) rewrite(ctx context.Context, table *Table) (err error) {
	file, err := s.library.tempFile(table, ".csv")
	if err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, file.Close()); err != nil {
			os.Remove(file.Name())
		}
	}()
	converters := make([]*infer.Converter, len(s.columns))
	columns := make([]model.Column, len(s.columns))
	for i, c := range s.columns {
		converters[i] = infer.NewConverter(c.reading)
		columns[i] = model.Column{Name: c.name, Type: c.storedType()}
		table.fields = append(table.fields, field{stored: quoteName(c.name), storedType: c.storedType(), lost: &converters[i].Lost})
	}
	out := encode.CSV{Out: bufio.NewWriterSize(file, 256<<10), Delimiter: ",", LineEnd: "\n"}
	shape := layout.TextShape{Dialect: grid.Standard, Headed: true, Before: 1}
	cells := make([]grid.Cell, len(columns))
	// The header keeps a first value that starts like a byte-order mark from being taken for one.
	_, _ = out.Out.WriteString(strings.Repeat("c,", len(columns)-1) + "c\n")
	for file, p := range s.parts {
		for _, converter := range converters {
			converter.StartFile(file)
			converter.SetTrim(*cmp.Or(s.src.Options.Trim, new(p.format.Delimited())))
		}
		table.origins[file].rows = 0
		_, err := p.EachDatum(ctx, p.limit, func(row *grid.Row) error {
			table.origins[file].rows++
			clear(cells)
			for i, cell := range row.Cells[:min(len(row.Cells), len(p.columns))] {
				index := p.columns[i].index
				cells[index] = converters[index].Convert(cell)
			}
			return out.Write(cells)
		})
		if err != nil {
			return explain(p.shown, err)
		}
	}
	shape.Habits = out.Habits
	shape.LineEnds = grid.LF
	table.from = readCSV([]string{file.Name()}, shape, columns)
	table.Rewritten = true
	return out.Close()
}
