package layout

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/model"
)

// An excerpt has a file's first lines, and those around the line in question.
const topLines, linesBefore, linesAfter = 3, 4, 4

func inExcerpt(line, around int64) bool { return line <= topLines || line >= around-linesBefore }

// TextExcerpt returns some lines of a text file as they stand. It leaves out what cannot be read.
func TextExcerpt(path, encoding string, around int64) (lines []model.RawLine) {
	text, err := grid.OpenText(path, encoding)
	if err != nil {
		return nil
	}
	defer text.Close()
	reader := grid.NewCSV(text, grid.Dialect{Delimiter: "\n"})
	for row, err := reader.Next(); err == nil && row.Line <= around+linesAfter; row, err = reader.Next() {
		if inExcerpt(row.Line, around) {
			lines = append(lines, model.RawLine{Number: row.Line, Text: infer.Example(row.Cells[0].Text)})
		}
	}
	return lines
}

// Excerpt is TextExcerpt for a file that has rows and no lines.
func (f *File) Excerpt(ctx context.Context, around int64) (lines []model.RawLine) {
	for _, row := range f.header {
		lines = append(lines, lineOf(row))
	}
	_, _ = f.walk(ctx, func() bool { return false }, func(row *grid.Row, _ bool) error {
		if row.Line > around+linesAfter {
			return io.EOF
		} else if inExcerpt(row.Line, around) {
			lines = append(lines, lineOf(*row))
		}
		return nil
	})
	if f.Unit == recordUnit {
		lines = slices.Insert(lines, 0, model.RawLine{Text: strings.Join(f.Names, " │ ")})
	}
	return lines
}

func lineOf(row grid.Row) model.RawLine {
	cells := make([][]byte, row.Span())
	for i := range cells {
		cells[i] = row.Cells[i].Text
	}
	return model.RawLine{Number: row.Line, Text: infer.Example(bytes.Join(cells, []byte(" │ ")))}
}

// BytesExcerpt returns the start of a file that need not be text: in hexadecimal, as ASCII and as EBCDIC.
func BytesExcerpt(path string) []model.RawLine {
	const lineBytes, mostLines = 12, 12
	in, file, err := grid.OpenBytes(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := in.Peek(lineBytes * mostLines)
	spell := func(data []byte, page *charmap.Charmap) string {
		letters := make([]rune, len(data))
		for i, b := range data {
			if letters[i] = page.DecodeByte(b); letters[i] < ' ' || letters[i] > '~' {
				letters[i] = '·'
			}
		}
		return string(letters)
	}
	const spelling = "%-*s  %-*s  %s"
	lines := []model.RawLine{{Text: fmt.Sprintf(spelling, 3*lineBytes, "bytes", lineBytes, "as ASCII", "as EBCDIC")}}
	for data := range slices.Chunk(start, lineBytes) {
		lines = append(lines, model.RawLine{Text: fmt.Sprintf(spelling,
			3*lineBytes, fmt.Sprintf("% X", data), lineBytes, spell(data, charmap.ISO8859_1), spell(data, charmap.CodePage037))})
	}
	return lines
}
