package datafile

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"regexp"
	"slices"
	"strconv"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/model"
)

// Streams reports whether Stream can write some columns: those of a plain CSV file, in types that every server spells alike.
func (t *Table) Streams(indexes []int) bool {
	return t.inPlace != nil && !slices.ContainsFunc(indexes, func(i int) bool {
		own := t.Columns[i].Type
		return own != t.fields[i].storedType || !own.IsInteger() && !own.Is(model.Text, model.Boolean, model.Numeric, model.Date, model.Timestamp)
	})
}

// Stream writes the values that Select gives as standard CSV, with half the work that DuckDB needs to
// read and print them. If numbered, each row ends with its number.
func (t *Table) Stream(ctx context.Context, indexes []int, numbered bool, to io.Writer) error {
	s := t.inPlace
	readers := make([]cellReader, len(indexes))
	for i, index := range indexes {
		readers[i].converter = infer.NewConverter(s.columns[index].reading)
		if t.Unverified && t.Columns[index].Type != textType {
			readers[i].safe = regexp.MustCompile("^(?:" + safePattern(t.Columns[index].Type) + ")$")
		}
	}
	out := encode.CSV{Out: bufio.NewWriterSize(to, 256<<10), Delimiter: ",", LineEnd: "\n"}
	var cells []grid.Cell
	var count int64
	var number []byte
	write := func(row *grid.Row) error {
		cells = cells[:0]
		for i, index := range indexes {
			if index >= len(row.Cells) {
				return errUntrusted
			}
			cell, sure := readers[i].read(row.Cells[index])
			cells = append(cells, cell)
			if !sure {
				return errUntrusted
			}
		}
		count++
		if numbered {
			number = strconv.AppendInt(number[:0], count, 10)
			cells = append(cells, grid.Cell{Text: number})
		}
		return out.Write(cells)
	}
	for _, p := range s.parts {
		if err := s.readAgain(ctx, p, write); err != nil {
			return explain(p.shown, err)
		}
	}
	return out.Close()
}

// readAgain opens a regular file anew, since its scan is shared, and fails if the rest of it is not regular too.
func (s *scan) readAgain(ctx context.Context, p *part, visit func(*grid.Row) error) error {
	options := s.src.Options
	options.Delimiter = p.Found.Delimiter
	file, err := p.format.openCells(ctx, p.format, p.path, options, 0)
	if err != nil {
		return err
	}
	if _, err = file.EachDatum(ctx, 0, visit); err == nil && !file.Text.Regular() {
		return errUntrusted
	}
	return err
}

// cellReader converts a column's cells. On trust, safe matches the spellings that a scan could not read otherwise.
type cellReader struct {
	converter *infer.Converter
	safe      *regexp.Regexp
}

func (r cellReader) read(cell grid.Cell) (value grid.Cell, sure bool) {
	value = r.converter.Convert(cell)
	return value, r.safe == nil || r.converter.Lost.Count == 0 &&
		(len(value.Text) == 0 || bytes.Equal(value.Text, cell.Text) || r.safe.Match(cell.Text))
}
