package layout

import (
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/model"
)

// adopt takes the names from the heading of rows, and notes what is unusual about it. Lines up to base are not counted by skip.
func (f *File) adopt(rows []grid.Row, found heading, base int64) {
	if len(rows) == 0 {
		return
	}
	end, options := found.start+found.lines, &f.Found
	header := rows[found.start:end]
	f.Names = joinNames(header, options.Trim == nil || *options.Trim)
	f.header = header
	f.head = slices.DeleteFunc(slices.Clone(rows[end:]), func(row grid.Row) bool { return isRule(&row) })
	if found.lines == 0 {
		f.Names = make([]string, rows[found.start].Span())
	}
	if found.start > 0 {
		f.adoptTitles(rows, found, rows[found.start].Line-1-base)
	}
	if options.Header == nil {
		f.adoptHeaderLines(rows[found.start], header)
	}
	for len(header) > 0 && roleOfSecond(header[len(header)-1], f.head) == unitsRow {
		units := f.head[0]
		f.units = append(f.units, units)
		f.head = f.head[1:]
		f.remark("left out %s, which gives units such as %q. To join it to the names, set header: %d in source_options",
			f.place(units.Line), infer.Example(units.At(units.Span()-1).Text), len(header)+len(f.units))
	}
}

func (f *File) adoptTitles(rows []grid.Row, found heading, skip int64) {
	f.Found.Skip = &skip
	title := infer.Example(rows[0].At(rows[0].Start()).Text)
	f.remark("skipped %s above the table, from %q. Set skip in source_options to change that", count(skip, "title "+f.Unit), title)
	first := rows[found.start]
	adjoins := first.Line == rows[0].Line+int64(found.start)
	if adjoins && (found.lines == 0 || !slices.ContainsFunc(f.head, holdsValues)) && mayBeName(rows[0], first) {
		f.question = f.askAboutTitle(rows[0], title, skip)
	}
}

func (f *File) adoptHeaderLines(first grid.Row, header []grid.Row) {
	const advice = "Set header in source_options to change that"
	f.Found.Header = new(model.HeaderLines(len(header)))
	switch {
	case len(header) == 0:
		f.remark("has no header, since %s is data. %s", f.place(first.Line), advice)
	case len(header) > 1:
		f.remark("joined %s into the header. %s", count(int64(len(header)), f.Unit), advice)
	case f.question != nil:
	case roleOfFirst(header[0], f.head) == doubtfulRow:
		f.question = f.askAboutFirstRow(header[0])
	case roleOfSecond(header[0], f.head) == doubtfulRow:
		f.question = f.askAboutSecondRow(f.head[0])
	}
}

// joinNames makes the columns' names from the rows of a header.
func joinNames(header []grid.Row, trim bool) []string {
	var names []string
	for line, row := range header {
		if line+1 < len(header) {
			row = spreadOverRepeats(row, header[len(header)-1])
		}
		for i, cell := range row.Cells[:row.Span()] {
			if i == len(names) {
				names = append(names, "")
			}
			switch text := string(cell.Text); {
			case cell.Blank(), strings.TrimSpace(text) == names[i]:
			case !trim && len(header) == 1:
				names[i] = text
			default:
				names[i] = strings.TrimSpace(names[i] + " " + strings.TrimSpace(text))
			}
		}
	}
	return names
}

// spreadOverRepeats carries a group's name to the right, over the names that would otherwise be the same in each group.
func spreadOverRepeats(groups, names grid.Row) grid.Row {
	groups = groups.Clone()
	for column := 1; column < names.Span(); column++ {
		if groups.At(column).Blank() && !names.Cells[column].Blank() && isRepeatedName(names, column) {
			put(&groups, column, groups.At(column-1))
		}
	}
	return groups
}
