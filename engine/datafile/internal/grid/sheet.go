package grid

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Sheet holds a worksheet's rows that have a value, and those that were written with no cells at all.
type Sheet struct {
	Name string
	Rows []Row
	// Partial is true when reading stopped at the limit.
	Partial bool
	// Uncomputed is the first cell whose formula has no stored result, or "".
	Uncomputed string
}

var errEnough = errors.New("enough rows were read")

// ReadSheet reads the named sheet, or for "" the first. A limit above 0 stops it after that many rows.
func (w *Workbook) ReadSheet(ctx context.Context, name string, limit int) (*Sheet, error) {
	entry, err := w.findSheet(name)
	if err != nil {
		return nil, err
	}
	reader := &sheetReader{sheet: Sheet{Name: entry.Name}, is1904: w.is1904}
	if reader.formats, err = w.readFormats(); err != nil {
		return nil, damaged(err)
	}
	if reader.shared, err = w.readSharedText(ctx); err == nil {
		err = w.withPart(w.linked(func(l link) bool { return l.ID == entry.Link }), func(decoder *xml.Decoder) error {
			return walk(decoder, func(open *xml.StartElement, closed string, text []byte) error {
				switch {
				case open == nil:
					return reader.close(closed, text)
				case open.Name.Local != "row":
				case limit > 0 && len(reader.sheet.Rows) >= limit:
					return errEnough
				case ctx.Err() != nil:
					return ctx.Err()
				}
				return reader.open(open)
			})
		})
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	reader.sheet.Partial = errors.Is(err, errEnough)
	if err != nil && !reader.sheet.Partial {
		return nil, damaged(err)
	}
	return &reader.sheet, nil
}

func (w *Workbook) readSharedText(ctx context.Context) ([][]byte, error) {
	part := w.linked(func(l link) bool { return strings.HasSuffix(l.Type, "/sharedStrings") })
	if part == "" {
		return nil, nil
	}
	var shared [][]byte
	var item []byte
	err := w.withPart(part, func(decoder *xml.Decoder) error {
		return walk(decoder, func(_ *xml.StartElement, closed string, text []byte) error {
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
	sheet   Sheet
	shared  [][]byte
	formats []numberFormat
	is1904  bool

	row    Row
	column int
	// The cell in hand.
	kind, style string
	value       []byte
	formula     bool
	// stored is true after a value, even an empty one.
	stored bool
}

func (r *sheetReader) open(tag *xml.StartElement) (err error) {
	switch place := attribute(tag, "r"); tag.Name.Local {
	case "row":
		r.row, r.column = Row{Line: r.row.Line + 1, Cells: make([]Cell, 0, min(len(r.row.Cells), 64))}, 0
		if place != "" {
			r.row.Line, err = strconv.ParseInt(place, 10, 64)
		}
		if r.row.Line < 1 || r.row.Line > excelize.TotalRows {
			return fmt.Errorf("it has a row numbered %d", r.row.Line)
		}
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

func (r *sheetReader) close(tag string, text []byte) error {
	switch tag {
	case "v", "t":
		r.value, r.stored = append(r.value, text...), true
	case "c":
		cell, err := r.cell()
		if cell.Kind == Bare || err != nil {
			return err
		}
		if r.column < 1 || r.column > excelize.MaxColumns {
			return fmt.Errorf("row %d has a cell outside the sheet", r.row.Line)
		}
		r.row.Cells = append(r.row.Cells, make([]Cell, max(r.column-len(r.row.Cells), 0))...)
		r.row.Cells[r.column-1] = cell
	case "row":
		if len(r.row.Cells) > 0 || r.column == 0 {
			r.sheet.Rows = append(r.sheet.Rows, r.row)
		}
	}
	return nil
}

func (r *sheetReader) cell() (Cell, error) {
	switch {
	case r.kind == "inlineStr" || r.kind == "str" && len(r.value) > 0:
		return Cell{Text: unescapeText(r.value), Kind: String}, nil
	case len(r.value) == 0:
		if r.formula && (r.kind != "str" || !r.stored) && r.sheet.Uncomputed == "" {
			r.sheet.Uncomputed = CellName(r.column-1, r.row.Line)
		}
		return Cell{}, nil
	case r.kind == "s":
		index, err := strconv.Atoi(string(r.value))
		if err != nil || index < 0 || index >= len(r.shared) {
			return Cell{}, fmt.Errorf("the text of cell %s is missing", CellName(r.column-1, r.row.Line))
		}
		return Cell{Text: r.shared[index], Kind: String}, nil
	case r.kind == "b":
		return Cell{Text: strconv.AppendBool(nil, r.value[0] == '1' || r.value[0] == 't'), Kind: Native}, nil
	case r.kind == "e" || r.kind == "d":
		return Cell{Text: r.value, Kind: String}, nil
	}
	var format numberFormat
	if style, _ := strconv.Atoi(r.style); style >= 0 && style < len(r.formats) {
		format = r.formats[style]
	}
	return format.cell(r.value, r.is1904), nil
}

// CellName returns a name such as B7, for a column that counts from 0.
func CellName(column int, row int64) string {
	name, _ := excelize.CoordinatesToCellName(column+1, int(row))
	return name
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescapeText restores the characters that XML cannot hold, which a workbook spells like _x001B_.
func unescapeText(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return escapedCharacter.ReplaceAllFunc(text, func(escape []byte) []byte {
		code, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
		return []byte(string(rune(code)))
	})
}
