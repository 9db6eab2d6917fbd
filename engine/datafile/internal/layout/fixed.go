package layout

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// fixedText is a text whose columns stand at fixed places.
type fixedText struct {
	path    string
	options model.SourceOptions
	// width is that of a record, where no line breaks end them.
	width int
}

func (t fixedText) cut() (*grid.Cutter, *grid.Text, error) {
	text, err := grid.OpenText(t.path, t.options.Encoding)
	if err != nil {
		return nil, nil, err
	}
	if t.options.Records == model.FixedRecords {
		return grid.NewCutter(grid.WithLineEnds(text, t.width), 0), text, nil
	}
	return grid.NewCutter(text, 0), text, nil
}

// eachLine visits the lines after those that are skipped, for as long as visit asks for more.
func (t fixedText) eachLine(visit func(number int64, line []byte, isNarrow bool) (more bool)) error {
	cutter, text, err := t.cut()
	if err != nil {
		return err
	}
	defer text.Close()
	lines, skip := grid.Lines{Text: text}, *cmp.Or(t.options.Skip, new(int64))
	for piece := (grid.Piece{}); ; {
		line, isNarrow, err := lines.NextLine()
		if errors.Is(err, io.EOF) {
			if piece, err = cutter.Next(piece.Data, grid.TurnBytes); err == nil {
				lines.Start(piece)
				continue
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil || lines.Number > skip && !visit(lines.Number, line, isNarrow) {
			return err
		}
	}
}

// head returns the first lines that are not blank, and whether they are all.
func (t fixedText) head() (lines []model.RawLine, isAll bool, err error) {
	const mostLines, mostBytes = 100, 1 << 20
	size := 0
	isAll = true
	err = t.eachLine(func(number int64, line []byte, _ bool) bool {
		if len(bytes.TrimSpace(line)) > 0 {
			lines = append(lines, model.RawLine{Number: number, Text: string(line)})
			size += len(line)
		}
		isAll = len(lines) < mostLines && size < mostBytes
		return isAll
	})
	return lines, isAll, err
}

// CutsOf checks the places of some columns. One without a start follows the column before.
func CutsOf(columns []model.SourceColumn) (cuts []grid.Cut, err error) {
	end := int64(0)
	for _, c := range columns {
		start := cmp.Or(c.Start, end+1)
		switch {
		case c.Width == 0:
			return nil, fmt.Errorf("the column %q has no width. In a fixed-width file, each of source_columns needs start and width", c.Source)
		case c.Width < 0 || start < 0 || c.Width > model.MaxWidth || start > model.MaxWidth:
			return nil, fmt.Errorf("the start and width of the column %q must be from 1 to 1,000,000", c.Source)
		case c.ImpliedDecimals < 0 || c.ImpliedDecimals > model.MaxPrecision:
			return nil, fmt.Errorf("implied_decimals of the column %q must be from 0 to 38", c.Source)
		}
		end = start - 1 + c.Width
		cuts = append(cuts, grid.Cut{Start: int(start - 1), End: int(end), Decimals: int(c.ImpliedDecimals)})
	}
	return cuts, nil
}

// OpenFixed prepares to read some columns of a fixed-width text. One with a header is a report, which may have totals and notes.
// In any other, every line is data.
func OpenFixed(path string, options model.SourceOptions, columns []model.SourceColumn) (*File, error) {
	cuts, err := CutsOf(columns)
	if err != nil {
		return nil, err
	}
	f := &File{Found: options, Unit: "line"}
	text := fixedText{path: path, options: options}
	for i, column := range columns {
		f.Names = append(f.Names, column.Source)
		cuts[i].KeepsSpaces = options.Trim != nil && !*options.Trim
		text.width = max(text.width, cuts[i].End)
	}
	lines, isAll, err := text.head()
	if err != nil {
		return nil, err
	}
	if err := f.checkLengths(lines, isAll, text.width); err != nil {
		return nil, err
	}
	f.headIsAll = isAll
	before := f.adoptFixedHeader(lines, cuts)
	f.allData = len(f.header) == 0 && options.Totals != model.DropTotals
	f.readByPieces(func(*File) (cutText, error) {
		cutter, opened, err := text.cut()
		newReader := func(*grid.Habits) grid.PieceReader {
			lines := &dataLines{grid.NewFixed(opened, cuts), before}
			if len(f.header) == 0 {
				lines.RecordWidth = text.width
			}
			return lines
		}
		return cutText{PieceCutter: cutter, Closer: opened, newReader: newReader}, err
	})
	return f, nil
}

// checkLengths looks at what the lines have beyond their columns.
func (f *File) checkLengths(lines []model.RawLine, isAll bool, width int) error {
	at := slices.IndexFunc(lines, func(line model.RawLine) bool {
		return utf8.RuneCountInString(strings.TrimRight(line.Text, " \x00")) > width
	})
	if at < 0 {
		return nil
	}
	size := utf8.RuneCountInString(lines[at].Text)
	if len(lines) == 1 && f.Found.Records == "" && (size%width == 0 || !isAll) {
		return &Question{
			Message: fmt.Sprintf("it is one line of %d characters, and its columns end at %d. "+
				"Set records in source_options to fixed if no line breaks end its records, or else to lines", size, width),
			Ask: "Is this one line many records?", Line: lines[0].Number,
			Answers: []Answer{
				recordsAnswer(fmt.Sprintf("A record starts every %d characters", width), model.FixedRecords),
				recordsAnswer("It is one record", model.LineRecords),
			},
		}
	}
	f.remark("leaves out what follows character %d, where the last column ends, as in line %d", width, lines[at].Number)
	return nil
}

// adoptFixedHeader takes a first line for the header if it has the columns' names. It returns the last line that is no data.
func (f *File) adoptFixedHeader(lines []model.RawLine, cuts []grid.Cut) (before int64) {
	splitter, rows := grid.NewFixed(nil, cuts), make([]grid.Row, len(lines))
	for i, line := range lines {
		rows[i] = splitter.Split(line.Text)
		rows[i].Line = line.Number
	}
	if f.Found.Header == nil {
		f.Found.Header = new(model.HeaderLines)
		if len(rows) > 0 && f.isNamedBy(rows[0]) {
			*f.Found.Header = 1
		}
	}
	headerLines := min(int(*f.Found.Header), len(rows))
	f.header = rows[:headerLines]
	if headerLines > 0 && headerLines < len(rows) && isDrawn(lines[headerLines].Text) {
		headerLines++
	}
	f.head = rows[headerLines:]
	if headerLines > 0 {
		return rows[headerLines-1].Line
	}
	return *cmp.Or(f.Found.Skip, new(int64))
}

func (f *File) isNamedBy(row grid.Row) bool {
	named := 0
	for i, name := range f.Names {
		if model.Fold(string(bare(row.Cells[i]))) == model.Fold(name) {
			named++
		}
	}
	return 2*named > len(f.Names)
}

// isDrawn reports whether a line is dashes under a header.
func isDrawn(line string) bool {
	return strings.Trim(line, "-=+ ") == "" && (strings.Contains(line, "--") || strings.Contains(line, "=="))
}

// dataLines passes over the lines above the data.
type dataLines struct {
	*grid.Fixed
	before int64
}

func (l *dataLines) Next() (*grid.Row, error) {
	for {
		if row, err := l.Fixed.Next(); err != nil || row.Line > l.before {
			return row, err
		}
	}
}
