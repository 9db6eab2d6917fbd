package grid

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// sheetReader turns a worksheet's XML into stored rows.
type sheetReader struct {
	book  *Workbook
	texts *sharedTexts
	tags  *tags
	sheet *Sheet

	// line is the number of the row in hand, and cells are those that it has so far. plain is true if it has no formatting.
	line  int64
	cells []byte
	plain bool
	// keptLine is the number of the last row that was stored.
	keptLine int64
	// column is that of the cell in hand, from 1.
	column int
	cell   rawCell
	// joined holds a value that is made of several texts, and spelled one in its standard spelling.
	joined, spelled []byte
}

// rawCell is a cell as the sheet has it.
type rawCell struct {
	kind    storedKind
	style   int
	value   []byte
	formula bool
	// stored is true after a value, even an empty one.
	stored bool
}

type storedKind uint8

const (
	storedNumber storedKind = iota
	sharedText
	inlineText
	formulaText
	storedBoolean
	// verbatim is an error such as #N/A, or a date that is spelled out.
	verbatim
)

func storedKindOf(attribute []byte) storedKind {
	switch string(attribute) {
	case "s":
		return sharedText
	case "inlineStr":
		return inlineText
	case "str":
		return formulaText
	case "b":
		return storedBoolean
	case "e", "d":
		return verbatim
	}
	return storedNumber
}

// readRows stops at the end of the rows, or after as many as a limit above 0.
func (r *sheetReader) readRows(limit int) error {
	for t := r.tags; ; {
		err := t.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case !t.opens && string(t.name) == "sheetData":
			return nil
		case !t.opens:
			err = r.close()
		case string(t.name) == "row" && limit > 0 && r.sheet.rows.count >= limit:
			r.sheet.Partial = true
			return nil
		default:
			err = r.open()
		}
		if err != nil {
			return err
		}
	}
}

func (r *sheetReader) open() (err error) {
	switch t := r.tags; string(t.name) {
	case "row":
		if err := r.openRow(); err != nil {
			return err
		}
		return r.takeUsualCells()
	case "c":
		r.cell = rawCell{kind: storedKindOf(t.attribute("t"))}
		if style := t.attribute("s"); len(style) > 0 {
			r.cell.style, _ = strconv.Atoi(string(style))
		}
		r.column++
		if place := t.attribute("r"); len(place) > 0 {
			r.column, err = excelize.ColumnNameToNumber(string(bytes.TrimRight(place, "0123456789")))
		}
	case "f":
		r.cell.formula = true
	case phoneticTag:
		return t.skipElement()
	}
	return err
}

func (r *sheetReader) openRow() (err error) {
	r.line++
	r.cells = r.cells[:0]
	r.column = 0
	r.plain = true
	for _, a := range r.tags.attributes {
		r.plain = r.plain && string(a.name) == "r"
	}
	if number := r.tags.attribute("r"); len(number) > 0 {
		r.line, err = strconv.ParseInt(string(number), 10, 64)
	}
	if r.line < 1 || r.line > excelize.TotalRows {
		return fmt.Errorf("it has a row numbered %d", r.line)
	}
	if flag := r.tags.attribute("hidden"); len(flag) > 0 {
		if hidden, _ := strconv.ParseBool(string(flag)); hidden {
			r.sheet.hide(r.line)
		}
	}
	return err
}

func (r *sheetReader) close() (err error) {
	switch string(r.tags.name) {
	case "v", "t":
		r.joined, err = appendWithin(r.joined[:len(r.cell.value)], r.tags.text)
		r.cell.value = r.joined
		r.cell.stored = true
	case "c":
		if err := r.closeCell(); err != nil {
			return err
		}
		return r.takeUsualCells()
	case "row":
		return r.closeRow()
	}
	return err
}

// closeRow keeps a row with a value, and a plain empty one that follows a kept one, which is how a last NULL is written.
func (r *sheetReader) closeRow() error {
	rows := r.sheet.rows
	follows := rows.count > 0 && r.keptLine+1 == r.line
	if len(r.cells) == 0 && (r.column > 0 || !r.plain || !follows) {
		return nil
	}
	if expandsTooFar(uint64(rows.spool.size()), r.book.packedBytes) {
		return fmt.Errorf("its shared texts expand it more than %d times", maxExpansion)
	}
	if rows.count == 2*excelize.TotalRows {
		return errors.New("it has more rows than a sheet holds")
	}
	r.keptLine = r.line
	return rows.add(r.line, r.cells)
}

func (r *sheetReader) closeCell() error {
	if r.column < 1 || r.column > excelize.MaxColumns {
		return fmt.Errorf("row %d has a cell outside the sheet", r.line)
	}
	if r.cell.formula {
		if err := r.sheet.formulas.add(Place{r.column - 1, r.line}, &r.cell); err != nil {
			return err
		}
	}
	cell, err := r.typedCell()
	r.cell.value = nil
	if err != nil || cell.Kind == Bare {
		return err
	}
	if len(r.cells)+len(cell.Text) > MaxLineBytes {
		return fmt.Errorf("row %d %w", r.line, errLongRow)
	}
	r.cells = appendCell(r.cells, r.column-1, cell)
	r.sheet.used[r.column-1] = true
	return nil
}

// typedCell returns the cell in hand, which holds until the next.
func (r *sheetReader) typedCell() (Cell, error) {
	switch raw := &r.cell; {
	case raw.kind == inlineText && raw.stored || raw.kind == formulaText && len(raw.value) > 0:
		return Cell{Text: unescapeText(raw.value), Kind: String}, nil
	case len(raw.value) == 0:
		return Cell{}, nil
	case raw.kind == sharedText:
		return r.sharedCell()
	case raw.kind == storedBoolean:
		r.spelled = strconv.AppendBool(r.spelled[:0], raw.value[0] == '1' || raw.value[0] == 't')
		return Cell{Text: r.spelled, Kind: Native}, nil
	case raw.kind == verbatim:
		return Cell{Text: raw.value, Kind: String}, nil
	}
	var format numberFormat
	if style := r.cell.style; style >= 0 && style < len(r.book.formats) {
		format = r.book.formats[style]
	}
	var kind Kind
	r.spelled, kind = format.appendNumber(r.spelled[:0], r.cell.value, r.book.is1904)
	return Cell{Text: r.spelled, Kind: kind}, nil
}

func (r *sheetReader) sharedCell() (Cell, error) {
	position, err := strconv.Atoi(string(r.cell.value))
	if err != nil {
		position = -1
	}
	text, err := r.texts.at(position)
	if errors.Is(err, errNoText) {
		err = fmt.Errorf("the text of cell %s is missing", CellName(r.column-1, r.line))
	}
	return Cell{Text: text, Kind: String}, err
}
