package layout

import (
	"regexp"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// positionsOf returns where an area's columns are, in rows that have some columns.
func positionsOf(area Area, columns []int) (left, right int) {
	left, _ = slices.BinarySearch(columns, area.Left)
	right, _ = slices.BinarySearch(columns, area.Right)
	return left, right
}

// mergesFrom returns those that start in some rows.
func (t *sheetTable) mergesFrom(top, bottom int64) (merges []grid.Merge) {
	if !t.sheet.HasMerges() {
		return nil
	}
	for row, covering := range t.stored(top, bottom) {
		for _, merge := range covering {
			if merge.Top == row.Line {
				merges = append(merges, merge)
			}
		}
	}
	return merges
}

func isWide(merge grid.Merge) bool { return merge.Right > merge.Left+1 }

// mayHaveMergedHeader reports whether merged cells could change the header. They leave blanks in it, or beside it.
func (t *sheetTable) mayHaveMergedHeader() bool {
	if t.found.lines != 1 {
		return t.found.lines > 1
	}
	table := t.head[t.found.start:]
	names := table[0]
	if names.Filled() < t.survey(slices.Values(table)).right-names.Start() {
		return true
	}
	if len(table) > 1 && table[1].Filled() < names.Filled() && !holdsValues(table[1]) {
		return true
	}
	if t.found.start == 0 {
		return false
	}
	above, left := t.head[t.found.start-1], leftEdge(table)
	return names.Start() > left || above.Line+1 == names.Line && (above.Filled() > 1 || above.Start() > left)
}

// findMergedHeading is findHeading, with the lines that merged cells tie to the header.
func (t *sheetTable) findMergedHeading(rows []grid.Row, options model.SourceOptions) heading {
	given := findHeading(rows, options)
	if !t.sheet.HasMerges() || given.lines == 0 {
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
	if slices.ContainsFunc(merges, func(merge grid.Merge) bool { return merge.Bottom >= names.Line }) {
		return true
	}
	for position, cell := range row.Cells {
		merged := slices.ContainsFunc(merges, func(merge grid.Merge) bool { return merge.Left == t.columns[position] })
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
	if slices.ContainsFunc(merges, func(merge grid.Merge) bool { return merge.Bottom >= next.Line }) {
		return !holdsValues(next) || !holdsValues(last) && slices.ContainsFunc(merges, isWide)
	}
	return namesColumnsOf(next, rows[1:]) && slices.ContainsFunc(merges, func(merge grid.Merge) bool {
		left, right := positionsOf(merge.Area, t.columns)
		return merge.Bottom+1 == next.Line && right-left > 1 && !next.At(left).Blank() && !next.At(left+1).Blank()
	})
}

// spreadNames gives a name that is merged across columns to each of them, where a further line tells them apart.
func (t *sheetTable) spreadNames() {
	header := t.header()
	for i := range header {
		for _, merge := range t.mergesFrom(header[i].Line, header[i].Line) {
			left, right := positionsOf(merge.Area, t.columns)
			for position := left; position < right && merge.Bottom < header[len(header)-1].Line; position++ {
				put(&header[i], position, merge.Value)
			}
		}
	}
}

func put(row *grid.Row, position int, cell grid.Cell) {
	row.Cells = append(row.Cells, make([]grid.Cell, max(position+1-len(row.Cells), 0))...)
	row.Cells[position] = cell
}

// filling gives a value that is merged down to each row that has something of its own.
type filling struct {
	columns []int
	header  []grid.Row
	meant   model.MergedNumbers
}

// position returns where a merged value belongs in a row, or -1.
func (f *filling) position(merge grid.Merge, line int64) int {
	left, right := positionsOf(merge.Area, f.columns)
	if left == right || merge.Top == line || len(f.header) > 0 && merge.Top <= f.header[len(f.header)-1].Line {
		return -1
	}
	return left
}

// repeats reports whether a merged value is known to count for each of its rows.
func (f *filling) repeats(value grid.Cell, position int) bool {
	return f.meant == model.RepeatMerged || !isAmount(value) || namesGroup(value, position, f.header)
}

func (f *filling) fill(row *grid.Row, merges []grid.Merge) {
	for _, merge := range merges {
		// Unless once is meant, fillMerges has found that they all repeat.
		position := f.position(merge, row.Line)
		if position >= 0 && (f.meant != model.MergedOnce || f.repeats(merge.Value, position)) {
			put(row, position, merge.Value)
		}
	}
}

// fillMerges has the table's merged values repeated. It stops at a number that may count once or for each row.
func (f *File) fillMerges(t *sheetTable) error {
	if !t.sheet.HasMerges() {
		return nil
	}
	t.filling = &filling{columns: t.columns, header: slices.Clone(t.header()), meant: f.Found.MergedNumbers}
	if f.Found.MergedNumbers == model.RepeatMerged {
		return nil
	}
	noted := false
	// judged has, by column, the first row of the last merge that was looked at.
	judged := map[int]int64{}
	for row, merges := range t.stored(t.body().top, t.last) {
		for _, merge := range merges {
			position := t.filling.position(merge, row.Line)
			if position < 0 || judged[merge.Left] == merge.Top || row.Filled() == 0 {
				continue
			}
			judged[merge.Left] = merge.Top
			switch repeats := t.filling.repeats(merge.Value, position); {
			case !repeats && f.Found.MergedNumbers != model.MergedOnce:
				return t.askAboutMerge(merge.Value, merge.Area)
			case repeats && !noted && isAmount(merge.Value):
				noted = true
				f.remark("the number %s is merged over %s, and is read as the label of each of those rows", merge.Value.Text, merge.Area)
			}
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
