package datafile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
)

// sheetPlace is where in a workbook the rows go.
type sheetPlace struct {
	book  *excelize.File
	name  string
	after layout.Area
	order arrangement
}

func (w *writer) writeWorkbook(ctx context.Context) (int64, error) {
	place, err := w.findPlace(ctx)
	if place.book != nil {
		defer place.book.Close()
	}
	if err != nil {
		return 0, w.fail(err)
	}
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

func (w *writer) findPlace(ctx context.Context) (place sheetPlace, err error) {
	options, sheets := excelize.Options{TmpDir: w.area.Dir()}, []string{"Sheet1"}
	if w.exists {
		old, err := grid.OpenWorkbook(w.Path)
		if err != nil {
			return place, fmt.Errorf("it is left alone, since %w, or delete it", err)
		}
		sheets = old.Sheets()
		old.Close()
	}
	place.name = cmp.Or(w.Options.Sheet, sheets[0])
	others := slices.DeleteFunc(slices.Clone(sheets), func(name string) bool { return strings.EqualFold(name, place.name) })
	if !w.appending() {
		if w.exists && len(others) > 0 {
			return place, fmt.Errorf("overwriting it would drop its other sheets (%s). Write to another file, or add to this one with write: append", strings.Join(others, ", "))
		}
		place.book = excelize.NewFile(options)
		return place, place.book.SetSheetName("Sheet1", place.name)
	}
	if place.book, err = excelize.OpenFile(w.Path, options); err != nil {
		return place, err
	}
	if len(others) == len(sheets) {
		_, err = place.book.NewSheet(place.name)
		return place, err
	}
	return place, w.placeBelowTable(ctx, &place)
}

func (w *writer) placeBelowTable(ctx context.Context, place *sheetPlace) error {
	options := w.readingOptions()
	options.Sheet = place.name
	existing, err := layout.OpenSheet(ctx, w.Path, options, 0)
	if errors.Is(err, layout.ErrEmpty) {
		return nil
	} else if err != nil {
		return err
	}
	if existing.NotesBelow {
		return fmt.Errorf("rows cannot be appended to the table in %s, since they would cover the notes below it", existing.Area)
	}
	place.after = existing.Area
	place.order, err = w.arrangeUnder(existing.Names)
	return err
}
