package mapper

import (
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/screen"
)

// field is a column of the target grid.
type field int

const (
	sourceField field = iota
	nameField
	// rulesField is what an existing table asks of the column.
	rulesField
	typeField
	summaryField
	sortField
	constantField
	expressionField
	cleanField
	fieldCount
)

// fields gives each its title and its key in the file.
var fields = [fieldCount]struct {
	title string
	key   model.Setting
}{
	{"Source", model.KeySource},
	{"Target", model.KeyTarget},
	{"In the table", model.KeyTarget},
	{"Type", model.KeyDType},
	{"Summary", model.KeyAgg},
	{"Sort", model.KeySort},
	{"Constant", model.KeyConstant},
	{"Expression", model.KeyExpression},
	{"Cleaners", model.KeyClean},
}

func fieldOf(key model.Setting) (field, bool) {
	for f, described := range fields {
		if described.key == key {
			return field(f), true
		}
	}
	return nameField, slices.Contains([]model.Setting{"", model.KeySequence, model.KeyDistinct, model.KeyOutput}, key)
}

// layout is what the grids need to know about all their rows. It is worked out once for each change.
type layout struct {
	fields   []field
	unlisted []model.SourceColumn
	target   existing
	// sortRank numbers the sorted rows from 1.
	sortRank map[int]int
	// needs is the room that each field's text takes, and widths what it gets.
	needs, widths [fieldCount]int
	// briefType is the room that the types need without their digits.
	briefType int
	// lastUsed is the last field in which a row has a part of its value, or else Sort.
	lastUsed field
	// folded is true while that field is out of view, and Source shows those parts. foldedNeed is the room that they take there.
	folded     bool
	foldedNeed int
	// The source grid has a name, a type and, where there is room, a sample.
	sourceNeeds  [3]int
	sourceWidths []int
	// measured are the pages of the two grids that the needs are for.
	measured [2]int
}

const (
	// measuredRows bounds the work for each key. Longer names further down are cut, or shown in the status line.
	measuredRows = 64
	longestName  = 32
	longestValue = 48
	// cellGap is the grid's space between columns, and gridMargins its space at both sides.
	cellGap, gridMargins = 2, 3
	markWidth            = 2
)

func (m *Mapper) arrange() {
	step := m.s.Step()
	rows := m.rows()
	l := &m.layout
	l.unlisted = m.unlisted()
	l.sortRank = map[int]int{}
	for rank, row := range edit.SortKeys(rows) {
		l.sortRank[row] = rank + 1
	}
	l.target = m.compareWithTarget()
	l.fields = []field{sourceField, nameField, typeField}
	if l.target.fixed && !l.target.IsFile {
		l.fields = []field{sourceField, nameField, rulesField, typeField}
	}
	if m.input() == 0 && step.Aggregate {
		l.fields = append(l.fields, summaryField)
	}
	if m.input() == 0 {
		l.fields = append(l.fields, sortField)
	}
	l.fields = append(l.fields, constantField, expressionField)
	for i := range rows {
		if len(rows[i].Clean) > 0 {
			l.fields = append(l.fields, cleanField)
			break
		}
	}
	if !slices.Contains(l.fields, m.field) {
		m.field = nameField
	}
	m.target.Col = slices.Index(l.fields, m.field)
	l.measured = [2]int{-1, -1}
}

// measure finds the room that the rows near the cursors need.
func (m *Mapper) measure() {
	l := &m.layout
	pages := [2]int{m.source.Row / measuredRows, m.target.Row / measuredRows}
	if pages == l.measured {
		return
	}
	l.measured = pages
	near := func(page, count int) (first, end int) {
		return max(0, page*measuredRows-measuredRows/2), min(count, (page+1)*measuredRows)
	}
	l.widths[typeField] = longestName
	l.briefType = len(fields[typeField].title)
	for _, f := range l.fields {
		l.needs[f] = len(fields[f].title)
	}
	l.needs[sourceField] += markWidth
	l.lastUsed, l.foldedNeed = sortField, 0
	rows := m.rows()
	for row, end := near(pages[1], len(rows)+m.unfilledCount()); row < end; row++ {
		if row < len(rows) {
			l.briefType = max(l.briefType, typeCell(rows[row].DType, false, 0).Width())
			l.lastUsed = max(l.lastUsed, lastPart(rows[row]))
			l.foldedNeed = max(l.foldedNeed, m.foldedSource(rows[row], longestValue).Width())
		}
		for _, f := range l.fields {
			l.needs[f] = max(l.needs[f], m.fieldCell(rows, row, f).Width())
		}
	}
	l.sourceNeeds = [3]int{8, 4, 12}
	for row, end := near(pages[0], m.sourceCount()); row < end; row++ {
		l.sourceNeeds[0] = max(l.sourceNeeds[0], min(m.sourceCell(row, 0).Width(), longestName))
		l.sourceNeeds[1] = max(l.sourceNeeds[1], screen.Width(m.sourceAt(row).DType))
	}
}

func lastPart(row model.TargetColumn) field {
	switch {
	case len(row.Clean) > 0:
		return cleanField
	case row.Expression != "":
		return expressionField
	case row.Constant != "":
		return constantField
	}
	return sourceField
}

// sourceWidth returns the source pane's share of the tab. Where both grids cannot have all that they need,
// the one with the focus comes first.
func (l *layout) sourceWidth(total int, focused bool) int {
	const frame, narrowest = 2, 18
	name := l.sourceNeeds[0] + gridMargins + frame
	typed := name + cellGap + l.sourceNeeds[1]
	sampled := typed + cellGap + l.sourceNeeds[2]
	l.folded = false
	l.capWidths()
	last := l.lastUsed
	if last > sortField && total-frame-l.used(last) < typed {
		l.folded, last = true, sortField
		l.capWidths()
	}
	switch spare := total - frame - l.used(last); {
	case spare >= typed:
		return min(spare, max(typed, min(sampled, total*34/100), total*27/100))
	case focused:
		return min(typed, total/2)
	case spare >= name:
		return spare
	default:
		return max(min(name, total*3/10), narrowest)
	}
}

// fitSource gives the names their room first, then the types, and the samples what is left.
func (l *layout) fitSource(width int) {
	const shortType, shortSample = len("numeric"), 6
	rest := width - gridMargins - l.sourceNeeds[0] - cellGap
	dtype := min(l.sourceNeeds[1], rest)
	switch {
	case rest < min(l.sourceNeeds[1], shortType):
		l.sourceWidths = []int{max(width-gridMargins, 1)}
	case rest-dtype-cellGap < shortSample:
		l.sourceWidths = []int{l.sourceNeeds[0], dtype}
	default:
		l.sourceWidths = []int{l.sourceNeeds[0], dtype, 0}
	}
}

// capWidths gives each field the room that it needs, within reason.
func (l *layout) capWidths() {
	l.widths = l.needs
	widest := [fieldCount]int{sourceField: longestName, nameField: longestName, rulesField: 28, constantField: 16, cleanField: 28, expressionField: 24}
	for f, most := range widest {
		if most > 0 {
			l.widths[f] = min(l.widths[f], most)
		}
	}
	if l.folded {
		l.widths[sourceField] = max(l.widths[sourceField], min(l.foldedNeed, longestValue))
	}
}

// used returns the width of the target grid up to a field.
func (l *layout) used(last field) int {
	sum := gridMargins - cellGap
	for _, f := range l.fields {
		if f <= last {
			sum += l.widths[f] + cellGap
		}
	}
	return sum
}

// fitTarget narrows the widest columns until those that show something up to Sort fit, and gives spare room to the expressions.
func (l *layout) fitTarget(width int) {
	const shortest = 9
	l.capWidths()
	last := sortField
	if len(l.sortRank) == 0 {
		last = summaryField
	}
	if slices.Contains(l.fields, rulesField) {
		// The table's types count for more than the rows' own, and its rules give way before the names do.
		const briefRules = len("varchar(20)* key")
		last = rulesField
		l.widths[rulesField] = max(min(l.widths[rulesField], briefRules), l.widths[rulesField]-max(l.used(last)-width, 0))
	}
	if l.used(sortField) > width {
		l.widths[typeField] = min(l.widths[typeField], l.briefType)
	}
	shares := 1
	if l.folded {
		shares = 2
	}
	for l.used(last) > width && max(l.widths[sourceField], l.widths[nameField]) > shortest {
		sourceIsWider := l.widths[sourceField] >= shares*l.widths[nameField]-markWidth
		if l.widths[sourceField] > shortest && (sourceIsWider || l.widths[nameField] <= shortest) {
			l.widths[sourceField]--
		} else {
			l.widths[nameField]--
		}
	}
	if spare := width - l.used(fieldCount); spare > 0 {
		l.widths[expressionField] = min(l.widths[expressionField]+spare, l.needs[expressionField])
	}
}

// Height returns the number of lines in which both grids would show all their rows.
func (m *Mapper) Height() int {
	const frameAndHeader, spare = 3, 1
	return max(len(m.rows())+m.unfilledCount(), m.sourceCount()+min(m.tableCount()-1, 1)) + frameAndHeader + spare
}
