package grid

import (
	"cmp"
	"context"
	"errors"

	"github.com/xuri/excelize/v2"
)

// Sheet holds a worksheet's values, in a temporary file unless they are few. It outlives its workbook.
type Sheet struct {
	Name string
	// Partial is true when reading stopped at the limit.
	Partial bool
	// LacksMerges is true for the start of a long sheet, whose merged cells are listed after all its rows.
	LacksMerges bool

	// rows are those with a value, and the plain empty ones that follow them.
	rows *rowStore
	// used says which columns have a value, and hidden, by their numbers, which rows are hidden.
	used, hidden []bool
	// merges are in the order of their first rows.
	merges   []Area
	formulas formulaResults
}

// Len counts the rows.
func (s *Sheet) Len() int { return s.rows.count }

// Hides reports whether a row is hidden.
func (s *Sheet) Hides(line int64) bool { return line < int64(len(s.hidden)) && s.hidden[line] }

func (s *Sheet) hide(line int64) {
	s.hidden = append(s.hidden, make([]bool, max(int(line)+1-len(s.hidden), 0))...)
	s.hidden[line] = true
}

// ReadSheet reads the named sheet. A limit above 0 stops it after that many rows.
func (w *Workbook) ReadSheet(ctx context.Context, name string, limit int) (*Sheet, error) {
	entry, err := w.findSheet(name)
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Name: entry.Name, rows: newRowStore(), used: make([]bool, excelize.MaxColumns)}
	sheet.formulas.missing = newPlaceList()
	if w.recalculates {
		sheet.formulas.zeros = newPlaceList()
	}
	if err := w.fillSheet(ctx, sheet, w.partOf(entry), limit); err != nil {
		sheet.rows.spool.discard()
		return nil, readingError(ctx, err)
	}
	return sheet, nil
}

func (w *Workbook) partOf(sheet sheetEntry) string {
	return w.linked(func(l link) bool { return l.ID == sheet.Link })
}

func readingError(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil || errors.As(err, new(spoolError)) {
		return cmp.Or(ctx.Err(), err)
	}
	return Damaged(err)
}

// quickSearchBytes is how much XML a sample passes over to reach the merged cells. That takes some milliseconds.
const quickSearchBytes = 2 << 20

func (w *Workbook) fillSheet(ctx context.Context, sheet *Sheet, name string, limit int) (err error) {
	if w.formats == nil {
		if w.formats, err = w.readFormats(); err != nil {
			return err
		}
	}
	texts, err := w.sharedTexts(ctx)
	if err != nil {
		return err
	}
	part, err := w.openLargePart(ctx, name)
	if err != nil {
		return err
	}
	defer part.close()
	reader := sheetReader{book: w, texts: texts, tags: part.tags, sheet: sheet}
	if err := reader.readRows(limit); err != nil {
		return err
	}
	rows, err := sheet.rows.finish()
	if err != nil {
		return err
	}
	sheet.rows = rows
	if sheet.Partial && part.unread > quickSearchBytes {
		sheet.LacksMerges = true
		return nil
	}
	if err := sheet.readMerges(part.remainder()); err != nil || limit > 0 {
		return err
	}
	return texts.finish()
}

// CellName returns a name such as B7, for a column that counts from 0.
func CellName(column int, row int64) string {
	name, _ := excelize.CoordinatesToCellName(column+1, int(row))
	return name
}
