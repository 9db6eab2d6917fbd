package encode

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Sheet writes rows into a sheet of a workbook.
type Sheet struct {
	book    *excelize.File
	name    string
	out     io.Writer
	columns []model.Column
	styles  []int
	// stream is nil for a sheet that has content to keep.
	stream   *excelize.StreamWriter
	left     int
	row      int64
	values   []any
	is1904   bool
	controls bool
}

// NewSheet writes below row and from column left, which counts from 0. With a row of 0 the sheet must be empty.
// Close writes the whole workbook to out.
func NewSheet(book *excelize.File, name string, columns []model.Column, left int, row int64, out io.Writer) (*Sheet, error) {
	s := &Sheet{book: book, name: name, out: out, columns: columns, left: left, row: row, values: make([]any, len(columns))}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	s.is1904 = properties.Date1904 != nil && *properties.Date1904
	for _, column := range columns {
		style := 0
		if code := formatCode(column.Type); code != "" {
			if style, err = book.NewStyle(&excelize.Style{CustomNumFmt: &code}); err != nil {
				return nil, err
			}
		}
		s.styles = append(s.styles, style)
	}
	if row > 0 {
		return s, nil
	}
	if s.stream, err = book.NewStreamWriter(name); err != nil {
		return nil, err
	}
	// A date in a column that is too narrow shows as ####.
	return s, s.stream.SetColWidth(1, len(columns), float64(len(time.DateTime)))
}

func formatCode(t model.Type) string {
	switch {
	case t.Is(model.Date):
		return "yyyy-mm-dd"
	case t.Is(model.Timestamp):
		return "yyyy-mm-dd hh:mm:ss"
	case t.Is(model.Time):
		return "hh:mm:ss"
	case t.Is(model.Numeric) && t.Precision > 0 && t.Scale > 0:
		return "0." + strings.Repeat("0", t.Scale)
	case t.IsInteger():
		return "0"
	}
	return ""
}

// CheckRoom refuses rows that would not fit below those that are there.
func (s *Sheet) CheckRoom(rows int64) error {
	if s.row+rows > excelize.TotalRows {
		return fmt.Errorf("the result is too long for a sheet: it needs %d rows, and a sheet holds 1,048,576. Write CSV or Parquet instead", s.row+rows)
	}
	return nil
}

// WriteHeader writes the columns' names.
func (s *Sheet) WriteHeader() (err error) {
	for i, column := range s.columns {
		if s.values[i], err = s.text(i, column.Name); err != nil {
			return err
		}
	}
	return s.flushRow()
}

// Write uses a number or date cell only where it holds the value exactly, and a text cell otherwise.
func (s *Sheet) Write(cells []grid.Cell) (err error) {
	for i, cell := range cells {
		text, t := string(cell.Text), s.columns[i].Type
		if isNull(cell) {
			s.values[i] = nil
		} else if t.Is(model.Boolean) {
			s.values[i] = excelize.Cell{Value: text == "true"}
		} else if number, exact := s.number(text, t); exact {
			s.values[i] = excelize.Cell{StyleID: s.styles[i], Value: number}
		} else if s.values[i], err = s.text(i, text); err != nil {
			return err
		}
	}
	return s.flushRow()
}

func (s *Sheet) flushRow() error {
	s.row++
	if s.stream != nil {
		return s.stream.SetRow(grid.CellName(s.left, s.row), s.values)
	}
	for i, value := range s.values {
		cell, set := value.(excelize.Cell)
		if !set {
			continue
		}
		name := grid.CellName(s.left+i, s.row)
		if err := s.book.SetCellValue(s.name, name, cell.Value); err != nil {
			return err
		}
		if err := s.book.SetCellStyle(s.name, name, name, cell.StyleID); err != nil {
			return err
		}
	}
	return nil
}

// sheetDigits is the most digits that a spreadsheet keeps of a number.
const sheetDigits = 15

func (s *Sheet) number(text string, t model.Type) (value float64, exact bool) {
	if t.IsNumber() {
		value, err := strconv.ParseFloat(text, 64)
		digits := strings.Trim(strings.Replace(text, ".", "", 1), "-0")
		return value, err == nil && value-value == 0 && (t.Is(model.Float) || len(digits) <= sheetDigits && math.Abs(value) < 1e15)
	}
	epoch, layout := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), time.DateTime
	first := time.Date(1900, 3, 1, 0, 0, 0, 0, time.UTC)
	if s.is1904 {
		epoch = epoch.AddDate(0, 0, 1462)
		first = epoch
	}
	switch {
	case t.Is(model.Date):
		layout = time.DateOnly
	case t.Is(model.Time):
		text, first = epoch.Format(time.DateOnly)+" "+text, epoch
	case !t.Is(model.Timestamp):
		return 0, false
	}
	at, err := time.Parse(layout, text)
	days := float64(at.UnixMilli()-epoch.UnixMilli()) / float64(24*time.Hour/time.Millisecond)
	return days, err == nil && !at.Before(first) && at.Nanosecond()%int(time.Millisecond) == 0
}

// A workbook spells a control character like _x001B_, but excelize would replace the character and escape
// that spelling. So the last underscore passes through it as standIn, and is put back as the file is zipped.
const standIn = "\x7f"

// escapable matches a control character, or text that starts like the spelling of one.
var escapable = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}`)

func (s *Sheet) text(column int, text string) (excelize.Cell, error) {
	if strings.Contains(text, "_x") || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == rune(standIn[0]) || r >= 0xfffe }) {
		text = escapable.ReplaceAllStringFunc(text, func(found string) string {
			s.controls = true
			first, size := utf8.DecodeRuneInString(found)
			return fmt.Sprintf("_x%04X%s%s", first, standIn, found[size:])
		})
	}
	if len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
		return excelize.Cell{}, fmt.Errorf("row %d of column %q is too long for a cell, which holds 32,767 characters. Shorten it, or write CSV instead",
			s.row+1, s.columns[column].Name)
	}
	return excelize.Cell{Value: text}, nil
}

// Close writes the workbook.
func (s *Sheet) Close() error {
	if s.stream != nil {
		if err := s.stream.Flush(); err != nil {
			return err
		}
	}
	if s.controls {
		s.book.SetZipWriter(func(out io.Writer) excelize.ZipWriter { return restoringZip{zip.NewWriter(out)} })
	}
	return s.book.Write(s.out)
}

type restoringZip struct{ *zip.Writer }

func (z restoringZip) Create(name string) (io.Writer, error) {
	part, err := z.Writer.Create(name)
	if strings.HasSuffix(name, ".xml") {
		part = restoringPart{part}
	}
	return part, err
}

type restoringPart struct{ io.Writer }

func (p restoringPart) Write(data []byte) (int, error) {
	return p.Writer.Write(bytes.ReplaceAll(data, []byte(standIn), []byte("_")))
}
