package datafile

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
)

func (w *writer) writeCSV(ctx context.Context) (int64, error) {
	delimiter, _ := layout.ParseDelimiter(w.Options.Delimiter)
	csv := &encode.CSV{Delimiter: cmp.Or(delimiter, w.format.usualDelimiter()), LineEnd: "\n"}
	var order arrangement
	if w.appending() {
		var err error
		if order, err = w.fitExistingCSV(ctx, csv); errors.Is(err, layout.ErrEmpty) {
			w.exists = false
		} else if err != nil {
			return 0, w.fail(err)
		}
	}
	if w.Options.EscapeFormulas {
		for _, column := range order.columns(w.rows.Columns) {
			csv.Escaped = append(csv.Escaped, encode.IsTextual(column.Type))
		}
	}
	if titles, direct := w.directTitles(*csv); direct {
		return w.copyCSV(ctx, w.area.Path(), csv.Delimiter, titles, w.Options.EscapeFormulas)
	}
	return w.writeText(ctx, order, func(out *bufio.Writer) (encode.Encoder, error) {
		if csv.Out = out; w.appending() {
			return csv, w.copyExistingLines(out, csv.LineEnd)
		}
		if w.Options.BOM {
			_, _ = out.WriteString(grid.UTF8Mark)
		}
		if w.headed() {
			return csv, csv.WriteHeader(model.ColumnNames(w.rows.Columns))
		}
		return csv, nil
	})
}

// directTitles reports whether DuckDB can write the file in one pass, and returns the header's fields as they are to stand in it.
func (w *writer) directTitles(csv encode.CSV) (titles []string, direct bool) {
	if w.rows.CSV != nil || w.appending() || grid.Gzipped(w.Path) || len(csv.Delimiter) > 1 || w.Options.BOM && !w.headed() {
		return nil, false
	}
	if !w.headed() {
		return nil, true
	}
	var title strings.Builder
	csv.Out, csv.LineEnd = bufio.NewWriter(&title), ""
	if w.Options.BOM {
		title.WriteString(grid.UTF8Mark)
	}
	names := &model.Names{}
	for _, column := range w.rows.Columns {
		if csv.WriteHeader([]string{column.Name}) != nil || csv.Close() != nil || names.Taken(title.String()) || strings.Contains(column.Name, "\x00") {
			return nil, false
		}
		names.Add(title.String())
		title.Reset()
	}
	return names.List(), true
}

// fitExistingCSV takes over the target's delimiter, line end and order of columns.
func (w *writer) fitExistingCSV(ctx context.Context, csv *encode.CSV) (arrangement, error) {
	existing, err := layout.OpenCSV(w.Path, w.format.usualDelimiter(), w.readingOptions())
	if err != nil {
		return nil, err
	}
	// A broken row, such as an open quote, would swallow the new ones.
	if _, err := existing.Each(ctx, 0, func(*grid.Row) error { return nil }); err != nil {
		return nil, fmt.Errorf("rows cannot be appended: %w", err)
	}
	if existing.Text.Dialect.Quote != '"' {
		return nil, errors.New("rows cannot be appended to a file that is quoted with '")
	}
	if csv.Delimiter = existing.Text.Dialect.Delimiter; existing.Text.LineEnds == grid.CRLF {
		csv.LineEnd = "\r\n"
	}
	return w.arrangeUnder(existing.Names)
}

// readingOptions are those with which the target reads back.
func (w *writer) readingOptions() model.SourceOptions {
	options := model.SourceOptions{Delimiter: w.Options.Delimiter, Sheet: w.Options.Sheet}
	if !w.headed() {
		options.Header = new(model.HeaderLines)
	}
	return options
}

func (w *writer) copyExistingLines(out *bufio.Writer, lineEnd string) error {
	_, last, err := w.copyExisting(out, "")
	if last != '\n' && last != '\r' && last != 0 {
		_, _ = out.WriteString(lineEnd)
	}
	return err
}

func (w *writer) writeJSON(ctx context.Context) (int64, error) {
	columns, inArray, hasItems := slices.Clone(w.rows.Columns), w.format == jsonFormat, false
	if w.appending() {
		existing, err := openLayout(ctx, w.Path, model.SourceOptions{}, 0)
		if err == nil {
			_, err = existing.Each(ctx, 0, func(*grid.Row) error { hasItems = true; return nil })
		}
		if err != nil {
			return 0, w.fail(fmt.Errorf("rows cannot be appended: %w", err))
		}
		keys := model.NewNames(existing.Names)
		for i, column := range columns {
			if position, found := keys.Find(column.Name); found {
				columns[i].Name = existing.Names[position]
			}
		}
	}
	return w.writeText(ctx, nil, func(out *bufio.Writer) (_ encode.Encoder, err error) {
		if hasItems {
			var tail string
			tail, _, err = w.copyExisting(out, "] \t\r\n")
			if inArray = strings.Contains(tail, "]"); !inArray {
				_ = out.WriteByte('\n')
			}
		} else if inArray {
			_ = out.WriteByte('[')
		}
		return encode.NewJSON(out, columns, inArray, hasItems), err
	})
}
