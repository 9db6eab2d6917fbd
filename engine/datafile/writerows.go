package datafile

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"weft/engine"
	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/model"
	"weft/sqlgen/dialect"
)

// positional names the query's columns c1, c2 and so on, since their own names may clash or be missing.
func (w *writer) positional() (from string, names []string) {
	for i := range w.rows.Columns {
		names = append(names, fmt.Sprintf("c%d", i+1))
	}
	return fmt.Sprintf("(\n%s\n) AS written(%s)", w.rows.Query, strings.Join(names, ", ")), names
}

// copyCSV has DuckDB write the rows, under a header if titles are given. The values are quoted in SQL,
// because COPY's own quoting also takes in every value that holds a #.
func (w *writer) copyCSV(ctx context.Context, path, delimiter string, titles []string, formulas *encode.Formulas) (int64, error) {
	from, names := w.positional()
	counter := ""
	printed := make([]string, len(names))
	quoted := make([]string, len(names))
	for i, name := range names {
		t := w.rows.Columns[i].Type
		value := dialect.DuckDB.Print(name, t)
		if formulas != nil && encode.IsTextual(t) {
			counter = cmp.Or(counter, engine.FreshName())
			value = escapeSQL(value, formulas, counter)
		}
		printed[i] = value + " AS " + name
		quoted[i] = name
		if plain := t.IsNumber() || t.Is(model.Boolean, model.Date, model.Timestamp, model.UUID); !plain || !strings.Contains(",;|\t", delimiter) {
			quoted[i] = fmt.Sprintf(`CASE WHEN %s = '' OR contains(%[1]s, %s) OR contains(%[1]s, '"') OR contains(%[1]s, chr(10)) OR contains(%[1]s, chr(13))
THEN '"' || replace(%[1]s, '"', '""') || '"' ELSE %[1]s END`, name, dialect.Literal(delimiter))
		} else if value == dialect.DuckDB.Cast(name, textType) {
			// COPY makes this cast itself, after it has buffered the rows, which is cheaper in their own type.
			printed[i] = name
		}
		if titles != nil {
			quoted[i] += " AS " + quoteName(titles[i])
		}
	}
	query := fmt.Sprintf("SELECT %s FROM (SELECT %s FROM %s)", strings.Join(quoted, ", "), strings.Join(printed, ", "), from)
	options := fmt.Sprintf("FORMAT csv, COMPRESSION none, QUOTE '', ESCAPE '', HEADER %t, DELIMITER %s", titles != nil, dialect.Literal(delimiter))
	if counter == "" {
		return w.duck.Exec(ctx, copyTo(query, path, options))
	}
	return w.copyCounting(ctx, copyTo(query, path, options), counter)
}

// escapeSQL puts ' before a value that is a formula, and advances a sequence when it does.
func escapeSQL(value string, formulas *encode.Formulas, counter string) string {
	var starts []string
	for _, start := range formulas.Starts {
		starts = append(starts, strconv.Itoa(int(start)))
	}
	return fmt.Sprintf(`CASE WHEN ascii(%s) IN (%s) THEN CASE WHEN regexp_matches(%[1]s, %[3]s) THEN repeat(chr(39), sign(nextval('%[4]s'))) || %[1]s
ELSE %[1]s END ELSE %[1]s END`, value, strings.Join(starts, ", "), dialect.Literal(formulas.Pattern.String()), counter)
}

// copyCounting runs a COPY whose values escapeSQL wrote, so that they are counted without a second pass.
func (w *writer) copyCounting(ctx context.Context, statement, counter string) (int64, error) {
	if _, err := w.duck.Exec(ctx, "CREATE TEMP SEQUENCE "+counter); err != nil {
		return 0, err
	}
	count, err := w.duck.Exec(ctx, statement)
	if err != nil {
		return 0, err
	}
	escaped, err := w.duck.Exec(ctx, "SELECT nextval('"+counter+"') - 1")
	w.escaped += escaped
	return count, err
}

// spool stores the rows as headerless standard CSV.
func (w *writer) spool(ctx context.Context) (path string, count int64, err error) {
	path = w.scratch("rows")
	count, err = w.spoolTo(ctx, path)
	return path, count, err
}

func (w *writer) spoolTo(ctx context.Context, path string) (count int64, err error) {
	if w.rows.CSV == nil {
		return w.copyCSV(ctx, path, ",", nil, nil)
	}
	err = w.create(path, func(file io.Writer) (err error) {
		out := bufio.NewWriterSize(file, 256<<10)
		if count, err = w.rows.CSV(out); err != nil {
			return err
		}
		return w.fail(out.Flush())
	})
	return count, err
}

// arrangement says, for each column of a file, which column of the rows goes there, or -1 for none.
type arrangement []int

// arrange matches the rows' columns with those that a file has.
func (w *writer) arrange(existing []string) (arrangement, error) {
	names := &model.Names{}
	order := make(arrangement, len(existing))
	for i, name := range existing {
		names.AddFree(cmp.Or(name, fmt.Sprintf("column%d", i+1)))
		order[i] = -1
	}
	for i, column := range w.rows.Columns {
		position, found := names.Find(column.Name)
		if !found {
			return nil, fmt.Errorf("it has no column %q to append to. %s Or overwrite the file, to change its columns", column.Name, model.Choose(column.Name, names.List()))
		}
		order[position] = i
	}
	return order, nil
}

// arrangeUnder returns nil, for the rows' own order, when the file has no header to go by.
func (w *writer) arrangeUnder(names []string) (arrangement, error) {
	if w.headed() {
		return w.arrange(names)
	}
	if len(names) > len(w.rows.Columns) {
		return nil, fmt.Errorf("it has %d columns and no header, so %d cannot be appended", len(names), len(w.rows.Columns))
	}
	return nil, nil
}

func (a arrangement) columns(columns []model.Column) []model.Column {
	if a == nil {
		return columns
	}
	arranged := make([]model.Column, len(a))
	for i, index := range a {
		if index >= 0 {
			arranged[i] = columns[index]
		}
	}
	return arranged
}

// encodeSpooled passes the spooled rows to an encoder, and closes it.
func encodeSpooled(ctx context.Context, path string, order arrangement, to encode.Encoder) error {
	text, err := grid.OpenRaw(path)
	if err != nil {
		return err
	}
	defer text.Close()
	return encodeRows(ctx, text, order, to)
}

func encodeRows(ctx context.Context, spooled io.Reader, order arrangement, to encode.Encoder) error {
	reader := grid.NewCSV(&grid.Text{Reader: spooled}, grid.Standard)
	arranged := make([]grid.Cell, len(order))
	for ctx.Err() == nil {
		row, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return to.Close()
		} else if err != nil {
			return fmt.Errorf("in the result, %w", err)
		}
		cells := row.Cells
		if order != nil {
			for i, index := range order {
				if index >= 0 {
					arranged[i] = cells[index]
				}
			}
			cells = arranged
		}
		if err := to.Write(cells); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// textStart writes what goes before the rows, and chooses their encoder.
type textStart func(out *bufio.Writer) (encode.Encoder, error)

// writeText encodes the rows while the engine gives them.
func (w *writer) writeText(ctx context.Context, order arrangement, start textStart) (count int64, err error) {
	failed, unwritten := engine.ThroughPipe(w.tempDir, func(path string) (err error) {
		count, err = w.spoolTo(ctx, path)
		return err
	}, func(rows io.Reader) error {
		return w.create(w.area.Path(), func(file io.Writer) error { return w.encodeText(ctx, rows, order, start, file) })
	})
	return count, cmp.Or(failed, unwritten)
}

func (w *writer) encodeText(ctx context.Context, rows io.Reader, order arrangement, start textStart, file io.Writer) error {
	finish := func() error { return nil }
	if grid.Gzipped(w.Path) {
		zipped := gzip.NewWriter(file)
		file = zipped
		finish = zipped.Close
	}
	encoder, err := start(bufio.NewWriterSize(file, 256<<10))
	if err == nil {
		err = encodeRows(ctx, rows, order, encoder)
	}
	return w.fail(cmp.Or(err, finish()))
}

// copyExisting copies the target's text, less the run of trailing characters that it ends in.
// It returns that run and the last byte that it copied.
func (w *writer) copyExisting(out *bufio.Writer, trailing string) (tail string, last byte, err error) {
	text, err := grid.OpenText(w.Path, "")
	if err != nil {
		return "", 0, err
	}
	defer text.Close()
	if text.Recoded {
		return "", 0, errors.New("rows can be appended only to a UTF-8 file")
	}
	if text.Marked {
		_, _ = out.WriteString(grid.UTF8Mark)
	}
	for block := make([]byte, 256<<10); err == nil; {
		var size int
		size, err = text.Read(block)
		all := tail + string(block[:size])
		body := strings.TrimRight(all, trailing)
		tail = all[len(body):]
		if body != "" {
			last = body[len(body)-1]
			_, _ = out.WriteString(body)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return tail, last, err
}
