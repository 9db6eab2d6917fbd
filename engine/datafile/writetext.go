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
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/model"
)

func (w *writer) writeCSV(ctx context.Context) (count int64, err error) {
	delimiter, _ := layout.ParseDelimiter(w.Options.Delimiter)
	csv := &encode.CSV{Delimiter: cmp.Or(delimiter, w.format.usualDelimiter()), LineEnd: "\n", Formulas: encode.FormulasFor(w.Options.EscapeFormulas)}
	var order arrangement
	var spellers []*infer.Speller
	if w.appending() {
		if order, spellers, err = w.fitExistingCSV(ctx, csv); errors.Is(err, layout.ErrEmpty) {
			w.exists = false
		} else if err != nil {
			return 0, w.fail(err)
		}
	}
	columns := order.columns(w.rows.Columns)
	if spellers == nil && (w.Options.Decimal != "" || w.Options.DateFormat != "") {
		spellers = spellersOf(w.newProfiles(len(columns)), false)
	}
	for _, column := range columns {
		csv.Textual = append(csv.Textual, encode.IsTextual(column.Type))
	}
	if titles, direct := w.directTitles(*csv); direct && spellers == nil {
		return w.copyCSV(ctx, w.area.Path(), csv.Delimiter, titles, csv.Formulas)
	}
	count, err = w.writeText(ctx, order, func(out *bufio.Writer) (encode.Encoder, error) {
		csv.Out = out
		if spellers == nil {
			return csv, w.startCSV(csv)
		}
		return respelling{csv, columns, spellers}, w.startCSV(csv)
	})
	w.escaped = csv.Escaped
	return count, err
}

// startCSV writes what goes before the rows.
func (w *writer) startCSV(csv *encode.CSV) error {
	if w.appending() {
		return w.copyExistingLines(csv.Out, csv.LineEnd)
	}
	if w.Options.BOM {
		_, _ = csv.Out.WriteString(grid.UTF8Mark)
	}
	if w.headed() {
		return csv.WriteHeader(model.ColumnNames(w.rows.Columns))
	}
	return nil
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
	w.escaped = csv.Escaped
	return names.List(), true
}

// readingOptions are those with which the target reads back.
func (w *writer) readingOptions() model.SourceOptions {
	options := model.SourceOptions{Delimiter: w.Options.Delimiter, Sheet: w.Options.Sheet}
	if !w.headed() {
		options.Header = new(model.HeaderLines)
	}
	return options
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
