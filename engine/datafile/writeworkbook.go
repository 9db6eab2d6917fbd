package datafile

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
)

// firstSheet is the name of a new workbook's sheet.
const firstSheet = "Sheet1"

// sheetPlace is where in a workbook the rows go.
type sheetPlace struct {
	book  *excelize.File
	name  string
	after layout.Area
	order arrangement
}

func checkSheetName(options model.TargetOptions) error {
	if options.Sheet == "" {
		return nil
	}
	book := excelize.NewFile()
	defer book.Close()
	if _, err := book.NewSheet(options.Sheet); err != nil {
		return fmt.Errorf("sheet %q cannot be used: %w", options.Sheet, err)
	}
	return nil
}

func writeWorkbook(ctx context.Context, w *writer) (int64, error) {
	name, others, _, err := w.findSheet()
	if err != nil {
		return 0, w.fail(err)
	}
	if len(others) > 0 {
		return 0, w.fail(fmt.Errorf("overwriting it would drop its other sheets (%s). "+
			"Write to another file, or add to this one with write: append", strings.Join(others, ", ")))
	}
	place := sheetPlace{book: excelize.NewFile(excelize.Options{TmpDir: w.area.Dir()}), name: name}
	defer place.book.Close()
	if err := place.book.SetSheetName(firstSheet, name); err != nil {
		return 0, w.fail(err)
	}
	return w.fillSheet(ctx, place)
}

// findSheet returns the name of the sheet to write, the target's other sheets, and whether it has that one too.
func (w *writer) findSheet() (name string, others []string, found bool, err error) {
	if !w.exists {
		return cmp.Or(w.Options.Sheet, firstSheet), nil, false, nil
	}
	old, err := grid.OpenWorkbook(w.Path)
	if err != nil {
		return "", nil, false, fmt.Errorf("it is left alone, since %w, or delete it", err)
	}
	defer old.Close()
	sheets := old.Sheets()
	name = cmp.Or(w.Options.Sheet, sheets[0])
	others = slices.DeleteFunc(slices.Clone(sheets), func(sheet string) bool { return strings.EqualFold(sheet, name) })
	return name, others, len(others) < len(sheets), nil
}

func (w *writer) fillSheet(ctx context.Context, place sheetPlace) (int64, error) {
	spooled, count, err := w.spool(ctx)
	if err != nil {
		return 0, err
	}
	return count, w.create(w.area.Path(), func(file io.Writer) error {
		sheet, err := encode.NewSheet(place.book, place.name, place.order.columns(w.rows.Columns), place.after.Left, place.after.Bottom, file)
		if err == nil && place.after.Bottom == 0 && w.headed() {
			err = sheet.WriteHeader()
		}
		if err == nil {
			err = sheet.CheckRoom(count)
		}
		if err == nil && w.appending() {
			err = place.grow(count)
		}
		if err == nil {
			err = encodeSpooled(ctx, spooled, place.order, sheet)
		}
		return w.fail(err)
	})
}
