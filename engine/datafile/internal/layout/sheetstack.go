package layout

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// IsSheetPattern reports whether the option sheet stands for several. No sheet can have * in its name.
func IsSheetPattern(sheet string) bool { return strings.Contains(sheet, "*") }

// SheetMatches reports whether a pattern takes in a sheet, in any letter case.
func SheetMatches(pattern, sheet string) bool {
	expression := strings.ReplaceAll(regexp.QuoteMeta(model.Fold(pattern)), `\*`, ".*")
	matches, _ := regexp.MatchString("(?s)^"+expression+"$", model.Fold(sheet))
	return matches
}

// SheetStack is the tables on the sheets that a pattern matches.
type SheetStack struct {
	Options model.SourceOptions
	// Limit, above 0, reads about that many rows of each sheet.
	Limit int
	// Written reports whether the workflow itself fills a sheet.
	Written func(sheet string) bool
	// Visit is given each table in the workbook's order, and says whether to go on. LeaveOut is told of the other sheets.
	Visit    func(table *File, isLast bool) (more bool, err error)
	LeaveOut func(sheet, why string)
}

// Read opens the workbook once for all its sheets.
func (s SheetStack) Read(ctx context.Context, path string) error {
	area, err := sheetArea(s.Options)
	if err != nil {
		return err
	}
	book, err := grid.OpenWorkbook(path)
	if err != nil {
		return err
	}
	defer book.Close()
	names := slices.DeleteFunc(book.Sheets(), func(name string) bool { return !SheetMatches(s.Options.Sheet, name) })
	if len(names) == 0 {
		return fmt.Errorf("none of its sheets matches %q. They are: %s", s.Options.Sheet, strings.Join(book.Sheets(), ", "))
	}
	for i, name := range names {
		file, err := s.open(ctx, book, name, area)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		} else if file == nil {
			continue
		}
		if more, err := s.Visit(file, i+1 == len(names)); !more || err != nil {
			return err
		}
	}
	return nil
}

// open returns nil for a sheet that is left out.
func (s SheetStack) open(ctx context.Context, book *grid.Workbook, name string, area Area) (*File, error) {
	if s.Written(name) {
		s.LeaveOut(name, "the workflow writes")
		return nil, nil
	}
	if !slices.Contains(book.VisibleSheets(), name) {
		s.LeaveOut(name, "is hidden")
		return nil, nil
	}
	sheet, err := book.ReadSheet(ctx, name, limitFrom(area, s.Limit))
	if err != nil {
		return nil, err
	}
	f := newSheetFile(sheet, s.Options)
	if err = ErrEmpty; !isCover(sheet) {
		err = f.findTable(ctx, book, sheet, area, (*File).readValues)
	}
	if errors.Is(err, ErrEmpty) {
		s.LeaveOut(name, "has no table")
		return nil, nil
	}
	return f, err
}
