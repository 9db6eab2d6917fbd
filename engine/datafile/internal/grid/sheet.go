package grid

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// Sheet holds a worksheet's values.
type Sheet struct {
	Name string
	// Partial is true when reading stopped at the limit.
	Partial bool
	// Merges are the merged cells that show a value.
	Merges []Area
	// Uncomputed are the cells whose formulas have no stored result.
	Uncomputed []Place
	// Hidden has the numbers of the hidden rows.
	Hidden []int64

	// rows are those with a value, and the plain empty ones that follow them, which is how a last NULL is written.
	rows []sparseRow
}

// Len counts the rows.
func (s *Sheet) Len() int { return len(s.rows) }

var errEnough = errors.New("enough rows were read")

// ReadSheet reads the named sheet. A limit above 0 stops it after that many rows.
func (w *Workbook) ReadSheet(ctx context.Context, name string, limit int) (*Sheet, error) {
	entry, err := w.findSheet(name)
	if err != nil {
		return nil, err
	}
	reader := &sheetReader{book: w, sheet: Sheet{Name: entry.Name}}
	if err = w.readShared(ctx); err == nil {
		err = w.withPart(w.linked(func(l link) bool { return l.ID == entry.Link }), func(in *bufio.Reader) error {
			return reader.read(ctx, in, limit)
		})
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, Damaged(err)
	}
	return &reader.sheet, nil
}

// readShared reads, once, what all sheets refer to.
func (w *Workbook) readShared(ctx context.Context) (err error) {
	if w.formats == nil {
		w.formats, err = w.readFormats()
	}
	if w.texts == nil && err == nil {
		w.texts, err = w.readSharedText(ctx)
	}
	return err
}

func (w *Workbook) readSharedText(ctx context.Context) ([][]byte, error) {
	part := w.linked(func(l link) bool { return strings.HasSuffix(l.Type, "/sharedStrings") })
	if part == "" {
		return nil, nil
	}
	var shared [][]byte
	var item []byte
	err := w.withPart(part, func(in *bufio.Reader) error {
		return walk(xml.NewDecoder(in), func(_ *xml.StartElement, closed string, text []byte) error {
			switch closed {
			case "t":
				item = append(item, text...)
			case "si":
				shared, item = append(shared, unescapeText(item)), nil
				return ctx.Err()
			}
			return nil
		})
	})
	return shared, err
}

type sheetReader struct {
	book  *Workbook
	sheet Sheet
	// zeros are the formulas whose stored result is 0, and computed is true after one with another.
	zeros    []Place
	computed bool

	row    sparseRow
	column int
	// plain is true for a row that has no formatting.
	plain bool
	// The cell in hand.
	kind, style string
	value       []byte
	formula     bool
	// stored is true after a value, even an empty one.
	stored bool
}

func (r *sheetReader) read(ctx context.Context, in *bufio.Reader, limit int) error {
	err := walk(xml.NewDecoder(in), func(open *xml.StartElement, closed string, text []byte) error {
		switch {
		case closed == "sheetData":
			return errEnough
		case open == nil:
			return r.close(closed, text)
		case open.Name.Local != "row":
		case limit > 0 && len(r.sheet.rows) >= limit:
			r.sheet.Partial = true
			return errEnough
		case ctx.Err() != nil:
			return ctx.Err()
		}
		return r.open(open)
	})
	if !errors.Is(err, errEnough) {
		return err
	}
	// Libraries that cannot compute store 0 for every formula, and ask the spreadsheet to compute them.
	if r.book.recalculates && !r.computed {
		r.sheet.Uncomputed = append(r.sheet.Uncomputed, r.zeros...)
	}
	slices.SortStableFunc(r.sheet.rows, func(a, b sparseRow) int { return cmp.Compare(a.line, b.line) })
	merges, err := readMerges(ctx, in)
	r.sheet.setMerges(merges)
	return err
}

func (r *sheetReader) open(tag *xml.StartElement) (err error) {
	switch place := attribute(tag, "r"); tag.Name.Local {
	case "row":
		return r.openRow(tag, place)
	case "c":
		r.column++
		r.kind, r.style, r.value, r.formula, r.stored = attribute(tag, "t"), attribute(tag, "s"), nil, false, false
		if place != "" {
			r.column, err = excelize.ColumnNameToNumber(strings.TrimRight(place, "0123456789"))
		}
	case "f":
		r.formula = true
	}
	return err
}

func (r *sheetReader) openRow(tag *xml.StartElement, number string) (err error) {
	r.row = sparseRow{line: r.row.line + 1, cells: r.row.cells[:0], columns: r.row.columns[:0]}
	r.column = 0
	r.plain = !slices.ContainsFunc(tag.Attr, func(attr xml.Attr) bool { return attr.Name.Local != "r" })
	if number != "" {
		r.row.line, err = strconv.ParseInt(number, 10, 64)
	}
	if r.row.line < 1 || r.row.line > excelize.TotalRows {
		return fmt.Errorf("it has a row numbered %d", r.row.line)
	}
	if hidden, _ := strconv.ParseBool(attribute(tag, "hidden")); hidden {
		r.sheet.Hidden = append(r.sheet.Hidden, r.row.line)
	}
	return err
}

func (r *sheetReader) close(tag string, text []byte) error {
	switch tag {
	case "v", "t":
		r.value, r.stored = append(r.value, text...), true
	case "c":
		return r.closeCell()
	case "row":
		rows := r.sheet.rows
		follows := len(rows) > 0 && rows[len(rows)-1].line+1 == r.row.line
		if len(r.row.cells) > 0 || r.column == 0 && r.plain && follows {
			r.sheet.rows = append(rows, sparseRow{r.row.line, slices.Clone(r.row.cells), slices.Clone(r.row.columns)})
		}
	}
	return nil
}

func (r *sheetReader) closeCell() error {
	if r.column < 1 || r.column > excelize.MaxColumns {
		return fmt.Errorf("row %d has a cell outside the sheet", r.row.line)
	}
	switch at := (Place{r.column - 1, r.row.line}); {
	case !r.formula:
	case len(r.value) == 0 && (r.kind != "str" || !r.stored):
		r.sheet.Uncomputed = append(r.sheet.Uncomputed, at)
	case string(r.value) == "0" && r.kind != "s":
		r.zeros = append(r.zeros, at)
	default:
		r.computed = true
	}
	cell, err := r.cell()
	if cell.Kind != Bare {
		r.row.cells = append(r.row.cells, cell)
		r.row.columns = append(r.row.columns, uint16(r.column-1))
	}
	return err
}

func (r *sheetReader) cell() (Cell, error) {
	switch {
	case r.kind == "inlineStr" && r.stored || r.kind == "str" && len(r.value) > 0:
		return Cell{Text: unescapeText(r.value), Kind: String}, nil
	case len(r.value) == 0:
		return Cell{}, nil
	case r.kind == "s":
		index, err := strconv.Atoi(string(r.value))
		if err != nil || index < 0 || index >= len(r.book.texts) {
			return Cell{}, fmt.Errorf("the text of cell %s is missing", CellName(r.column-1, r.row.line))
		}
		return Cell{Text: r.book.texts[index], Kind: String}, nil
	case r.kind == "b":
		return Cell{Text: strconv.AppendBool(nil, r.value[0] == '1' || r.value[0] == 't'), Kind: Native}, nil
	case r.kind == "e" || r.kind == "d":
		return Cell{Text: r.value, Kind: String}, nil
	}
	var format numberFormat
	if style, _ := strconv.Atoi(r.style); style >= 0 && style < len(r.book.formats) {
		format = r.book.formats[style]
	}
	return format.cell(r.value, r.book.is1904), nil
}

// CellName returns a name such as B7, for a column that counts from 0.
func CellName(column int, row int64) string {
	name, _ := excelize.CoordinatesToCellName(column+1, int(row))
	return name
}

var escapedCharacters = regexp.MustCompile(`(?:_x[0-9A-Fa-f]{4}_)+`)

// unescapeText restores the characters that XML cannot hold, which a workbook spells in UTF-16, like _x001B_.
func unescapeText(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return escapedCharacters.ReplaceAllFunc(text, func(escapes []byte) []byte {
		var units []uint16
		for escape := range slices.Chunk(escapes, len("_x0000_")) {
			unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
			units = append(units, uint16(unit))
		}
		return []byte(string(utf16.Decode(units)))
	})
}
