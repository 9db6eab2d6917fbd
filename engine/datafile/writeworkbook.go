package datafile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine/datafile/internal/encode"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/engine/datafile/internal/xlsx"
	"weft/model"
)

func checkSheetName(options model.TargetOptions) error {
	if err := xlsx.CheckSheetName(options.Sheet); err != nil {
		return fmt.Errorf("sheet %q cannot be used: %w", options.Sheet, err)
	}
	return nil
}

// CheckSheetName refuses a name that a spreadsheet would not open.
func CheckSheetName(name string) error { return xlsx.CheckSheetName(name) }

// SheetNameLike makes a sheet's name of any text, with room for a number after it.
func SheetNameLike(text string) string {
	const room = " 99"
	name := ""
	for _, r := range text {
		if xlsx.CheckSheetName(string(r)) != nil {
			r = '_'
		}
		if xlsx.CheckSheetName(name+string(r)+room) != nil {
			break
		}
		name += string(r)
	}
	return name
}

// CheckWorkbook reports what would keep a workbook from being written as it stands now.
func CheckWorkbook(to Destination) error {
	_, size, err := targetState(to.Path)
	if err == nil && size > 0 {
		_, _, err = findSheet(to)
	}
	return explain(to.Shown, cmp.Or(refuseOpened(to), err))
}

// findSheet returns the name of the sheet that a write goes to, in a workbook that exists, and whether it has that sheet.
func findSheet(to Destination) (name string, found bool, err error) {
	book, err := grid.OpenWorkbook(to.Path)
	if err != nil {
		return "", false, fmt.Errorf("it is left alone, since %w, or delete it", err)
	}
	defer book.Close()
	sheets := book.Sheets()
	name = cmp.Or(to.Options.Sheet, model.DefaultSheet)
	switch i := slices.IndexFunc(sheets, func(sheet string) bool { return strings.EqualFold(sheet, name) }); {
	case to.Options.Sheet == "" && (to.Append || len(sheets) == 1):
		return sheets[0], true, nil
	case i >= 0:
		return sheets[i], true, nil
	case to.Options.Sheet == "":
		return "", false, fmt.Errorf("it has several sheets (%s), and the step does not say which to replace. "+
			"Set sheet in target_options to one of them, or to a new name", strings.Join(sheets, ", "))
	}
	return name, false, nil
}

// writeWorkbook also appends.
func writeWorkbook(ctx context.Context, w *writer) (int64, error) {
	target := sheetTarget{book: xlsx.New(), name: cmp.Or(w.Options.Sheet, model.DefaultSheet)}
	if w.exists {
		if err := w.openSheetTarget(ctx, &target); err != nil {
			return 0, w.fail(err)
		}
	}
	defer target.book.Close()
	spooled, count, err := w.spool(ctx)
	if err != nil {
		return 0, err
	}
	replaces := target.below == layout.Area{}
	columns := target.order.columns(w.rows.Columns)
	look := encode.NewSheetLook(columns, replaces && w.headed())
	if err := encodeSpooled(ctx, spooled, target.order, look); err != nil {
		return 0, w.fail(err)
	}
	rows := xlsx.Rows{Columns: look.Columns, Headed: w.headed(), Count: count}
	rows.Each = func(write func([]xlsx.Cell) error) error {
		return encodeSpooled(ctx, spooled, target.order, encode.NewSheet(columns, target.book.Is1904(), write))
	}
	return count, w.create(w.area.Path(), func(file io.Writer) error {
		if replaces {
			return w.fail(target.book.Replace(ctx, target.name, rows, file))
		}
		return w.fail(target.book.Append(ctx, target.name, target.below, rows, file))
	})
}

// sheetTarget is where in a workbook the rows go.
type sheetTarget struct {
	book *xlsx.Book
	name string
	// below is the table that they are added to, or the zero area where they are the whole sheet.
	below layout.Area
	order arrangement
}

func (w *writer) openSheetTarget(ctx context.Context, target *sheetTarget) (err error) {
	var found bool
	if target.name, found, err = findSheet(w.Destination); err != nil {
		return err
	}
	if found && w.Append {
		if err := w.placeBelowTable(ctx, target); err != nil {
			return err
		}
	}
	target.book, err = xlsx.Open(w.Path)
	return err
}

func (w *writer) placeBelowTable(ctx context.Context, target *sheetTarget) error {
	options := w.readingOptions()
	options.Sheet = target.name
	existing, err := layout.OutlineSheet(ctx, w.Path, options)
	if errors.Is(err, layout.ErrEmpty) {
		return nil
	} else if err != nil {
		return err
	}
	if existing.NotesBelow {
		return fmt.Errorf("rows cannot be appended to the table in %s, since they would cover the notes below it", existing.Area)
	}
	if existing.Area.Right-existing.Area.Left != len(existing.Names) {
		return fmt.Errorf("rows cannot be appended to the table in %s, since its columns stand far apart", existing.Area)
	}
	target.below = existing.Area
	target.order, err = w.arrangeUnder(existing.Names)
	return err
}
