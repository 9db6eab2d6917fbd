package layout

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/model"
)

// Area is a block of a sheet. Left counts from 0 and Right is past the end; Top and Bottom are row numbers.
type Area struct {
	Left, Right int
	Top, Bottom int64
}

func (a Area) String() string {
	return grid.CellName(a.Left, a.Top) + ":" + grid.CellName(a.Right-1, a.Bottom)
}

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
	area, err := parseRange(options.Range)
	if err != nil {
		return nil, err
	}
	book, err := grid.OpenWorkbook(path)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	if limit > 0 {
		limit += int(area.Top)
	}
	sheet, err := book.ReadSheet(ctx, options.Sheet, limit)
	if err != nil {
		return nil, err
	}
	f := &File{Found: options, Unit: "row", partial: sheet.Partial, headIsAll: !sheet.Partial}
	f.Found.Sheet = sheet.Name
	others := ""
	if names := book.Sheets(); len(names) > 1 {
		others = ". To read another, set sheet in source_options to one of: " + strings.Join(names, ", ")
	}
	if others != "" && options.Sheet == "" {
		f.remark(false, "read the sheet %q%s", sheet.Name, others)
	}
	if sheet.Uncomputed != "" {
		f.remark(true, "the formula in %s has no stored result, so it is NULL. Open the workbook in a spreadsheet and save it", sheet.Uncomputed)
	}
	f.findTable(sheet.Rows, area)
	if len(f.Names) == 0 {
		return nil, fmt.Errorf("sheet %q: %w%s", sheet.Name, ErrEmpty, others)
	}
	return f, nil
}

func (f *File) findTable(rows []grid.Row, area Area) {
	base, search, ranged := area.Top-1, f.Found, f.Found.Range != ""
	if search.Skip != nil {
		area.Top += *search.Skip
	} else if ranged && area.Top > 1 {
		search.Skip = new(int64)
	}
	rows = crop(rows, area)
	filled := slices.DeleteFunc(slices.Clone(rows), func(row grid.Row) bool { return row.Filled() == 0 })
	if len(filled) == 0 {
		return
	}
	found := findHeading(filled[:min(len(filled), headRows)], search)
	last := rows[len(rows)-1].Line
	if !ranged {
		table := filled[found.start:]
		notes := 0
		if f.Found.SkipFooter == 0 && !f.partial {
			notes = countNotes(table, found.lines)
		}
		if notes > 0 {
			filled = filled[:len(filled)-notes]
			table = table[:len(table)-notes]
			defer f.noteNotes(last)
			last = table[len(table)-1].Line
		}
		leftmost := slices.MinFunc(table, func(a, b grid.Row) int { return a.Start() - b.Start() })
		area.Left = leftmost.Start()
		rows = crop(rows, area)
		copy(table, crop(table, area))
	}
	f.adopt(filled, found, base)
	f.Area = Area{area.Left, area.Left + len(f.Names), filled[found.start].Line, last}
	first := f.Area.Top
	if found.lines > 0 {
		first = filled[found.start+found.lines-1].Line + 1
	}
	f.open = func() (grid.Reader, io.Closer, error) {
		return &sheetRows{rows: rows, line: first - 1, last: last}, io.NopCloser(nil), nil
	}
}

func (f *File) noteNotes(last int64) {
	f.NotesBelow = true
	f.remark(true, "read the table in %s, and left out what looks like notes below it, down to row %d. "+
		"Set range in source_options to change that", f.Area, last)
}

func crop(rows []grid.Row, area Area) []grid.Row {
	var cropped []grid.Row
	for _, row := range rows {
		if row.Line >= area.Top && row.Line <= area.Bottom {
			row.Cells = row.Cells[min(area.Left, len(row.Cells)):min(area.Right, len(row.Cells))]
			cropped = append(cropped, row)
		}
	}
	return cropped
}

// countNotes counts the last rows that are scattered text: set apart from the table, or standing where it has numbers or dates.
func countNotes(table []grid.Row, headerLines int) int {
	width, end := table[max(headerLines-1, 0)].Filled(), len(table)
	for end > headerLines+1 && 2*table[end-1].Filled() <= width && !slices.ContainsFunc(table[end-1].Cells, infer.IsValue) {
		end--
	}
	typed := typedColumns(table[min(headerLines, end):end])
	for i := end; i < len(table); i++ {
		if table[i].Line > table[i-1].Line+1 {
			return len(table) - i
		}
		if slices.ContainsFunc(typed, func(column int) bool { return isLabel(table[i].At(column)) }) {
			return len(table) - end
		}
	}
	return 0
}

// sheetRows yields every row after line up to last, those that the sheet leaves out included.
type sheetRows struct {
	rows       []grid.Row
	line, last int64
	gap        grid.Row
}

func (s *sheetRows) Next() (*grid.Row, error) {
	s.line++
	if s.line > s.last {
		return nil, io.EOF
	}
	for len(s.rows) > 0 && s.rows[0].Line < s.line {
		s.rows = s.rows[1:]
	}
	if len(s.rows) > 0 && s.rows[0].Line == s.line {
		return &s.rows[0], nil
	}
	s.gap.Line = s.line
	return &s.gap, nil
}
