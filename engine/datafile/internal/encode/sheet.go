package encode

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/width"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/xlsx"
	"weft/model"
)

// SheetLook finds the formats and widths that show the rows which it is given. It refuses text that is too long for a cell.
type SheetLook struct {
	// Columns are complete after Close.
	Columns []xlsx.Column

	types []model.Type
	// fractions is true for a column of times of which some have a part of a second.
	fractions []bool
	row       int64
}

// The room, in digits, beside a value and for a filter's button, and the bounds of a column's width.
const (
	padding, buttonWidth = 2, 3
	narrowest, widest    = 8, 60
)

// NewSheetLook starts with the widths of the columns' names, where they are written.
func NewSheetLook(columns []model.Column, headed bool) *SheetLook {
	look := &SheetLook{fractions: make([]bool, len(columns))}
	for _, column := range columns {
		format := formatCode(column.Type)
		own := xlsx.Column{Name: column.Name, Format: format, HasNumbers: format != "" || column.Type.IsNumber()}
		if headed {
			own.Width = textWidth([]byte(column.Name)) + buttonWidth
		}
		look.Columns = append(look.Columns, own)
		look.types = append(look.types, column.Type)
	}
	return look
}

func formatCode(t model.Type) string {
	const mostPlaces = 30
	switch {
	case t.Is(model.Date):
		return "yyyy-mm-dd"
	case t.Is(model.Timestamp):
		return "yyyy-mm-dd hh:mm:ss"
	case t.Is(model.Time):
		return "hh:mm:ss"
	case t.Is(model.Numeric) && t.Precision > 0 && t.Scale > 0:
		return grid.DecimalFormat(min(t.Scale, mostPlaces))
	case t.IsInteger(), t.Is(model.Numeric) && t.Precision > 0:
		// Years and identifiers would look wrong in groups of three.
		return "0"
	}
	return ""
}

func (l *SheetLook) Write(cells []grid.Cell) error {
	l.row++
	for i, cell := range cells {
		column := &l.Columns[i]
		if len(cell.Text) > excelize.TotalCellChars && len(utf16.Encode(bytes.Runes(cell.Text))) > excelize.TotalCellChars {
			return fmt.Errorf("row %d of column %q is too long for a cell, which holds 32,767 characters. Shorten it, or write CSV instead",
				l.row, column.Name)
		}
		needed := len(cell.Text)
		whole, _, hasFraction := bytes.Cut(cell.Text, []byte("."))
		switch t := l.types[i]; {
		case !column.HasNumbers:
			needed = textWidth(cell.Text)
		case t.Is(model.Numeric) && t.Scale > 0:
			needed += (len(whole) - 1) / 3
		case t.Is(model.Timestamp, model.Time) && hasFraction:
			l.fractions[i] = true
			needed = max(needed, len(whole)+len(".000"))
		}
		column.Width = max(column.Width, needed)
	}
	return nil
}

// textWidth estimates how many digits are as wide as some text.
func textWidth(text []byte) int {
	tenths := 0
	for _, r := range string(text[:min(len(text), 4*widest)]) {
		switch {
		case r > unicode.MaxLatin1 && isWide(r):
			tenths += 20
		case unicode.IsUpper(r), r == 'm', r == 'w':
			tenths += 14
		default:
			tenths += 10
		}
	}
	return tenths / 10
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// Close settles the columns.
func (l *SheetLook) Close() error {
	for i := range l.Columns {
		column := &l.Columns[i]
		column.Width = min(max(column.Width+padding, narrowest), widest)
		if l.fractions[i] {
			column.Format += ".000"
		}
	}
	return nil
}

// Sheet turns rows into a sheet's cells.
type Sheet struct {
	columns []model.Column
	is1904  bool
	cells   []xlsx.Cell
	write   func([]xlsx.Cell) error
}

// NewSheet passes each row to write.
func NewSheet(columns []model.Column, is1904 bool, write func([]xlsx.Cell) error) *Sheet {
	return &Sheet{columns: columns, is1904: is1904, cells: make([]xlsx.Cell, len(columns)), write: write}
}

// Write uses a number or date cell only where it holds the value exactly, and a text cell otherwise.
func (s *Sheet) Write(cells []grid.Cell) error {
	for i, cell := range cells {
		s.cells[i] = s.cell(cell, s.columns[i].Type, s.cells[i].Value[:0])
	}
	return s.write(s.cells)
}

// Close does nothing.
func (s *Sheet) Close() error { return nil }

func (s *Sheet) cell(cell grid.Cell, t model.Type, buffer []byte) xlsx.Cell {
	switch {
	case isNull(cell):
		return xlsx.Cell{Value: buffer}
	case t.Is(model.Boolean) && string(cell.Text) == "true":
		return xlsx.Cell{Kind: xlsx.Boolean, Value: append(buffer, '1')}
	case t.Is(model.Boolean):
		return xlsx.Cell{Kind: xlsx.Boolean, Value: append(buffer, '0')}
	case t.IsNumber() && isExact(string(cell.Text), t):
		return xlsx.Cell{Kind: xlsx.Number, Value: append(buffer, cell.Text...)}
	case t.Is(model.Date, model.Time, model.Timestamp):
		if days, exact := s.days(string(cell.Text), t); exact {
			return xlsx.Cell{Kind: xlsx.Number, Value: strconv.AppendFloat(buffer, days, 'f', -1, 64)}
		}
	}
	return xlsx.Cell{Kind: xlsx.Text, Value: append(buffer, cell.Text...)}
}

// sheetDigits is the most digits that a spreadsheet keeps of a number.
const sheetDigits = 15

func isExact(number string, t model.Type) bool {
	value, err := strconv.ParseFloat(number, 64)
	digits := strings.Trim(strings.Replace(number, ".", "", 1), "-0")
	return err == nil && value-value == 0 && (t.Is(model.Float) || len(digits) <= sheetDigits && math.Abs(value) < 1e15)
}

func (s *Sheet) days(text string, t model.Type) (days float64, exact bool) {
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
		text = epoch.Format(time.DateOnly) + " " + text
		first = epoch
	}
	at, err := time.Parse(layout, text)
	days = float64(at.UnixMilli()-epoch.UnixMilli()) / float64(24*time.Hour/time.Millisecond)
	return days, err == nil && !at.Before(first) && at.Nanosecond()%int(time.Millisecond) == 0
}
