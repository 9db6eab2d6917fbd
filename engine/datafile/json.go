package datafile

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
)

func openJSON(_ context.Context, _ *Format, path string, options model.SourceOptions, limit int) (*layout.File, error) {
	if options.Path == "" && IsWorkflow(path) {
		return nil, fmt.Errorf("it looks like a workflow. If it is data, set path in source_options to the key "+
			"that holds its records, or to %q for one row", grid.WholeObject)
	}
	return layout.FindRecords(path, options, limit > 0)
}

func openJSONLines(_ context.Context, _ *Format, path string, options model.SourceOptions, _ int) (*layout.File, error) {
	return layout.OpenJSON(path, options), nil
}

// recordPaths lists the arrays of records in the start of a JSON object.
func recordPaths(path, encoding string) []string {
	const enoughBytes = 64 << 20
	text, err := grid.OpenText(path, encoding)
	if err != nil {
		return nil
	}
	defer text.Close()
	if envelope := grid.SurveyEnvelope(io.LimitReader(text, enoughBytes)); envelope != nil {
		return envelope.Paths
	}
	return nil
}

// checkPaths refuses a pattern whose files have their records in different places, as a reply with errors in place of data does.
func (s *scan) checkPaths() error {
	where := func(p *part) string {
		return fmt.Sprintf("%s has its records at %s", p.shown, cmp.Or(p.RecordsAt, "the top"))
	}
	parts := slices.DeleteFunc(slices.Clone(s.parts), func(p *part) bool { return p.format.Name() != "json" })
	for _, p := range parts {
		if first := parts[0]; p.RecordsAt != first.RecordsAt {
			return fmt.Errorf("%s, but %s. Set path in source_options to say which are meant", where(first), where(p))
		}
	}
	return nil
}

// refuseEnvelope protects an object's other keys, which new rows would drop or, like a count, make untrue.
func refuseEnvelope(path string) error {
	if layout.EnvelopeOf(path, "") == nil {
		return nil
	}
	return errors.New("it is one JSON object, whose keys weft could not keep true, so it is never overwritten or appended to. Name another target")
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
	existing := layout.OpenJSON(w.Path, model.SourceOptions{})
	_, err := existing.Each(ctx, 0, func(*grid.Row) error {
		hasItems = true
		return nil
	})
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
