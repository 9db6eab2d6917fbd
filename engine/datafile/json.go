package datafile

import (
	"bufio"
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

func openJSON(_ context.Context, _ *Format, path string, options model.SourceOptions, _ int) (*layout.File, error) {
	if IsWorkflow(path) {
		return nil, errors.New("it holds an object, so it is a workflow. " +
			"A .json data file is an array of objects; one with an object on each line is named .jsonl")
	}
	return layout.OpenJSON(path, options), nil
}

// jsonStyle is how the objects of a new file stand.
type jsonStyle struct{ inArray bool }

var (
	jsonArray = jsonStyle{inArray: true}
	jsonLines = jsonStyle{}
)

func (style jsonStyle) write(ctx context.Context, w *writer) (int64, error) {
	return w.writeText(ctx, nil, func(out *bufio.Writer) (encode.Encoder, error) {
		if style.inArray {
			_ = out.WriteByte('[')
		}
		return encode.NewJSON(out, w.rows.Columns, style.inArray, false), nil
	})
}

// appendTo keeps the style of the objects that the file has, whatever its extension, and their spelling of each key.
func (style jsonStyle) appendTo(ctx context.Context, w *writer) (int64, error) {
	hasItems := false
	existing, err := openJSON(ctx, w.format, w.Path, model.SourceOptions{}, 0)
	if err == nil {
		_, err = existing.Each(ctx, 0, func(*grid.Row) error {
			hasItems = true
			return nil
		})
	}
	if err != nil {
		return 0, w.fail(fmt.Errorf("rows cannot be appended: %w", err))
	}
	if !hasItems {
		return style.write(ctx, w)
	}
	columns := slices.Clone(w.rows.Columns)
	keys := model.NewNames(existing.Names)
	for i, column := range columns {
		if position, found := keys.Find(column.Name); found {
			columns[i].Name = existing.Names[position]
		}
	}
	return w.writeText(ctx, nil, func(out *bufio.Writer) (encode.Encoder, error) {
		tail, _, err := w.copyExisting(out, "] \t\r\n")
		inArray := strings.Contains(tail, "]")
		if !inArray {
			_ = out.WriteByte('\n')
		}
		return encode.NewJSON(out, columns, inArray, true), err
	})
}
