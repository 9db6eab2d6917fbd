package layout

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Area is a block of a sheet.
type Area = grid.Area

var wholeSheet = Area{Right: excelize.MaxColumns, Top: 1, Bottom: excelize.TotalRows}

var rangeForm = regexp.MustCompile(`^([A-Z]{1,3})(\d{0,7})(?::([A-Z]{1,3})(\d{0,7}))?$`)

// parseRange reads A5:F15, or the same with any but the first column left open.
func parseRange(written string) (Area, error) {
	area, wrong := wholeSheet, fmt.Errorf("range %q is not a block of cells. Write it like A5:F15, or A5:F to read down to the last row", written)
	if written == "" {
		return area, nil
	}
	parts := rangeForm.FindStringSubmatch(strings.ToUpper(strings.NewReplacer("$", "", " ", "").Replace(written)))
	if parts == nil || parts[2]+parts[3] == "" {
		return area, wrong
	}
	left, _ := excelize.ColumnNameToNumber(parts[1])
	area.Left = left - 1
	if parts[3] != "" {
		area.Right, _ = excelize.ColumnNameToNumber(parts[3])
	}
	if parts[2] != "" {
		area.Top, _ = strconv.ParseInt(parts[2], 10, 64)
	}
	if parts[4] != "" {
		area.Bottom, _ = strconv.ParseInt(parts[4], 10, 64)
	}
	if area.Left < 0 || area.Top < 1 || area.Right <= area.Left || area.Bottom < area.Top {
		return area, wrong
	}
	return area, nil
}

// OpenSheet finds the table on a workbook's sheet. A limit above 0 reads about that many rows.
func OpenSheet(ctx context.Context, path string, options model.SourceOptions, limit int) (*File, error) {
	return openSheet(ctx, path, options, limit, (*File).readValues)
}

// OutlineSheet is OpenSheet for one who needs only the table's names and place, whatever doubts its values leave.
func OutlineSheet(ctx context.Context, path string, options model.SourceOptions) (*File, error) {
	return openSheet(ctx, path, options, 0, func(*File, *sheetTable) error { return nil })
}

// sheetArea checks the options of a workbook, and returns the cells that they allow.
func sheetArea(options model.SourceOptions) (Area, error) {
	if meant := options.MergedNumbers; meant != "" && meant != model.MergedOnce && meant != model.RepeatMerged {
		return Area{}, fmt.Errorf("merged_numbers is %q, and must be %s or %s", meant, model.MergedOnce, model.RepeatMerged)
	}
	return parseRange(options.Range)
}

// limitFrom adds the rows above an area to a limit, of which 0 means none.
func limitFrom(area Area, limit int) int {
	if limit == 0 {
		return 0
	}
	return limit + int(area.Top)
}

func newSheetFile(sheet *grid.Sheet, options model.SourceOptions) *File {
	options.Sheet = sheet.Name
	return &File{Found: options, Unit: "row", partial: sheet.Partial, headIsAll: !sheet.Partial}
}

func openSheet(ctx context.Context, path string, options model.SourceOptions, limit int, read func(*File, *sheetTable) error) (*File, error) {
	area, err := sheetArea(options)
	if err != nil {
		return nil, err
	}
	book, err := grid.OpenWorkbook(path)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	sheet, covers, err := chooseSheet(ctx, book, options.Sheet, limitFrom(area, limit))
	if err != nil {
		return nil, err
	}
	f := newSheetFile(sheet, options)
	others := ""
	if names := book.Sheets(); len(names) > 1 {
		others = ". To read another sheet, set sheet in source_options to one of: " + strings.Join(names, ", ")
	}
	if len(covers) > 0 {
		f.remark("passed over the sheet %q, which has no table, and read %q%s", covers[0], sheet.Name, others)
	} else if others != "" && options.Sheet == "" {
		f.remark("read the sheet %q%s", sheet.Name, others)
	}
	if err := f.findTable(ctx, book, sheet, area, read); err != nil {
		return nil, fmt.Errorf("sheet %q: %w%s", sheet.Name, err, others)
	}
	return f, nil
}

func (f *File) findTable(ctx context.Context, book *grid.Workbook, sheet *grid.Sheet, area Area, read func(*File, *sheetTable) error) (err error) {
	defer catchInterruption(&err)
	notes := f.notes
	t, err := f.findHeader(ctx, sheet, area)
	if err == nil && sheet.LacksMerges && t.mayHaveMergedHeader() {
		f.notes = notes
		if err = book.AddMerges(ctx, sheet); err == nil {
			t, err = f.findHeader(ctx, sheet, area)
		}
	}
	if err == nil && f.Found.Range == "" {
		err = f.findEdges(t)
	}
	if err == nil {
		err = read(f, t)
	}
	if err != nil {
		return err
	}
	return f.adoptTable(t, area.Top-1)
}

func (f *File) findHeader(ctx context.Context, sheet *grid.Sheet, area Area) (*sheetTable, error) {
	search := f.Found
	ranged := f.Found.Range != ""
	if search.Skip != nil {
		area.Top += *search.Skip
	} else if ranged && area.Top > 1 {
		search.Skip = new(int64)
	}
	t, err := newSheetTable(ctx, sheet, area)
	if err != nil {
		return nil, err
	}
	if len(t.head) == 0 {
		return nil, cmp.Or(checkFormulas(sheet, area), ErrEmpty)
	}
	find := func(rows []grid.Row) heading { return t.findMergedHeading(rows[:min(len(rows), headRows)], search) }
	if !ranged {
		f.cutStrays(t, find)
	}
	t.found = find(t.head)
	t.spreadNames()
	return t, nil
}

// adoptTable has the file read a table whose edges are known. Rows up to base are not counted by skip.
func (f *File) adoptTable(t *sheetTable, base int64) error {
	body := sheetBody{block: t.block, window: t.window, top: t.body().top, bottom: t.last, filling: t.filling}
	first, err := body.first(headRows)
	if err != nil {
		return err
	}
	f.adopt(slices.Concat(t.head[:t.found.start+t.found.lines], first), t.found, base)
	if len(f.Names) == 0 {
		return ErrEmpty
	}
	f.Area = t.area(0, len(f.Names), t.table().top, t.last)
	f.open = body.open
	return nil
}

// findEdges is for a table whose range is not given.
func (f *File) findEdges(t *sheetTable) error {
	if err := t.checkAbove(); err != nil {
		return err
	}
	if f.Found.SkipFooter == 0 && !f.partial {
		if err := f.cutNotes(t); err != nil {
			return err
		}
	}
	t.trimLeft()
	return cmp.Or(f.checkBeside(t), f.checkBelow(t))
}

func (f *File) readValues(t *sheetTable) error {
	read := t.bounds
	read.Top = t.table().top
	if footer := min(f.Found.SkipFooter, excelize.TotalRows); footer > 0 && !f.partial {
		read.Bottom = t.table().last(int(footer) + 1)[0].Line
	} else if f.NotesBelow {
		read.Bottom = t.last
	}
	if err := checkFormulas(t.sheet, read); err != nil {
		return err
	}
	if hidden := t.outline().hidden; hidden.count > 0 {
		f.remark("read %s as data, from row %d on", count(hidden.count, "hidden row"), hidden.first)
	}
	return f.fillMerges(t)
}

func checkFormulas(sheet *grid.Sheet, area Area) error {
	cell, found, err := sheet.FirstUncomputed(area)
	if found {
		return fmt.Errorf("the formula in %s has no stored result. Open the workbook in a spreadsheet, recalculate and save it, "+
			"or set range in source_options to leave the formulas out", cell)
	}
	return err
}
