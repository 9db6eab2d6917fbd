package layout

import (
	"regexp"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// positions returns where in the rows an area's columns are.
func (t *sheetTable) positions(area Area) (left, right int) {
	left, _ = slices.BinarySearch(t.columns, area.Left)
	right, _ = slices.BinarySearch(t.columns, area.Right)
	return left, right
}

func (t *sheetTable) mergesFrom(top, bottom int64) []Area {
	var merges []Area
	for _, merge := range t.sheet.Merges {
		if merge.Top >= top && merge.Top <= bottom {
			merges = append(merges, merge)
		}
	}
	return merges
}

func isWide(merge Area) bool { return merge.Right > merge.Left+1 }

// findMergedHeading is findHeading, with the lines that merged cells tie to the header.
func (t *sheetTable) findMergedHeading(rows []grid.Row, options model.SourceOptions) heading {
	given := findHeading(rows, options)
	if len(t.sheet.Merges) == 0 || given.lines == 0 {
		return given
	}
	free := options
	free.Header = nil
	found := findHeading(rows, free)
	top := found.start
	end := top + max(found.lines, 1)
	for options.Skip == nil && top > 0 && t.groupsNames(rows[top-1], rows[top], rows[top:]) {
		top--
	}
	for end < len(rows) && t.continuesHeader(rows[top:end], rows[end:]) {
		end++
	}
	lines := model.HeaderLines(end - top)
	if lines == 1 || options.Header != nil && *options.Header != lines {
		return given
	}
	found = findHeading(rows[top:], model.SourceOptions{Skip: new(int64), Header: &lines})
	found.start += top
	return found
}

// groupsNames tells a line of names for groups of columns from a title, which starts at the table's edge and stands alone.
func (t *sheetTable) groupsNames(row, names grid.Row, table []grid.Row) bool {
	merges := t.mergesFrom(row.Line, row.Line)
	if slices.ContainsFunc(merges, func(merge Area) bool { return merge.Bottom >= names.Line }) {
		return true
	}
	for position, cell := range row.Cells {
		merged := slices.ContainsFunc(merges, func(merge Area) bool { return merge.Left == t.columns[position] })
		if !cell.Blank() && !merged && !names.At(position).Blank() {
			return false
		}
	}
	return row.Line+1 == names.Line && slices.ContainsFunc(merges, isWide) && (row.Filled() > 1 || row.Start() > leftEdge(table))
}

// continuesHeader reports whether the first of the rows is beside a name that is merged down, or has the names under a merged one.
func (t *sheetTable) continuesHeader(header, rows []grid.Row) bool {
	last := header[len(header)-1]
	next := rows[0]
	merges := t.mergesFrom(header[0].Line, last.Line)
	if slices.ContainsFunc(merges, func(merge Area) bool { return merge.Bottom >= next.Line }) {
		return !holdsValues(next) || !holdsValues(last) && slices.ContainsFunc(merges, isWide)
	}
	return namesColumnsOf(next, rows[1:]) && slices.ContainsFunc(merges, func(merge Area) bool {
		left, right := t.positions(merge)
		return merge.Bottom+1 == next.Line && right-left > 1 && !next.At(left).Blank() && !next.At(left+1).Blank()
	})
}

// spreadNames gives a name that is merged across columns to each of them, where a further line tells them apart.
func (t *sheetTable) spreadNames() {
	header := t.header()
	for i := range header {
		for _, merge := range t.mergesFrom(header[i].Line, header[i].Line) {
			left, right := t.positions(merge)
			for position := left; position < right && merge.Bottom < header[len(header)-1].Line; position++ {
				put(&header[i], position, t.sheet.Corner(merge))
			}
		}
	}
}

func put(row *grid.Row, position int, cell grid.Cell) {
	row.Cells = append(row.Cells, make([]grid.Cell, max(position+1-len(row.Cells), 0))...)
	row.Cells[position] = cell
}

// fillMerges gives a value that is merged down to each row that has something of its own.
func (f *File) fillMerges(t *sheetTable) error {
	body := t.body()
	header := t.header()
	noted := false
	for _, merge := range t.sheet.Merges {
		left, right := t.positions(merge)
		rows := between(body, merge.Top+1, merge.Bottom)
		if left == right || len(rows) == 0 || len(header) > 0 && merge.Top <= header[len(header)-1].Line {
			continue
		}
		value := t.sheet.Corner(merge)
		number := isAmount(value)
		switch meant := f.Found.MergedNumbers; {
		case !number, meant == model.RepeatMerged, namesGroup(value, left, header):
		case meant == model.MergedOnce:
			continue
		default:
			return t.askAboutMerge(value, merge)
		}
		if number && !noted && f.Found.MergedNumbers != model.RepeatMerged {
			noted = true
			f.remark("the number %s is merged over %s, and is read as the label of each of those rows", value.Text, merge)
		}
		for i := range rows {
			put(&rows[i], left, value)
		}
	}
	return nil
}

var (
	amountForm = regexp.MustCompile(`^[\p{Sc}\s(+-]*\d[\d.,'\s\x{a0}]*(e[+-]?\d+)?[\p{Sc}\s%)-]*$`)
	codeOrDay  = regexp.MustCompile(`^0\d|^\d{1,2}\.\d{1,2}\.\d{2,4}$`)
	wholeForm  = regexp.MustCompile(`^\d+$`)
	keyName    = regexp.MustCompile(`(?i)((^|[\s_.-])(id|no|nr|number|code|year|quarter|month|week)\.?|#)\s*$`)
	rateName   = regexp.MustCompile(`(?i)\b(per|each|a|this|last)[\s_]\w+\s*$`)
)

// isAmount recognizes what could be summed, though it be stored as text.
func isAmount(cell grid.Cell) bool { return amountForm.Match(cell.Text) && !codeOrDay.Match(cell.Text) }

// namesGroup recognizes a whole number that is a label: it leads the rows, or its column is named as a key.
func namesGroup(value grid.Cell, position int, header []grid.Row) bool {
	named := false
	if len(header) == 1 {
		name := header[0].At(position).Text
		named = keyName.Match(name) && !rateName.Match(name)
	}
	return wholeForm.Match(value.Text) && (position == 0 || named)
}
