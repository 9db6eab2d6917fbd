package edit

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"weft/model"
	"weft/model/match"
)

// Destination is what the rows of an input are matched to: the step's target, or the other tables of a union.
type Destination struct {
	match.Table
	// Fixed is true where it takes no columns but its own.
	Fixed bool
}

// Supply is a column that a row can read, with some of its values.
type Supply struct {
	Offer
	Values []string
}

// Supplies gives each offer the values of the sampled column of its name.
func Supplies(offers []Offer, sampled []match.Column) []Supply {
	var names model.Names
	for _, column := range sampled {
		names.Add(column.Name)
	}
	supplies := make([]Supply, len(offers))
	for i, offer := range offers {
		supplies[i].Offer = offer
		if at, ok := names.Find(offer.Name); ok {
			supplies[i].Values = sampled[at].Values
		}
	}
	return supplies
}

// Outputs describes the columns that an input's rows write. Those that copy a supply have its values.
func Outputs(step model.Step, input int, supplies []Supply) (columns []match.Column) {
	values := map[string][]string{}
	for _, supply := range supplies {
		values[supply.Source] = supply.Values
	}
	for _, row := range Rows(step, input) {
		column := match.Column{Name: row.Target, Type: typeOf(row.DType)}
		if Copies(step, row) {
			column.Values = values[row.Source]
		}
		if !row.IsVariable() {
			columns = append(columns, column)
		}
	}
	return columns
}

// Subject returns the part of a file's or table's name that says what its rows are.
func Subject(name string) string {
	stem := Stem(name, "")
	if HasDataExtension(name) {
		return stem
	}
	return stem[strings.LastIndex(stem, ".")+1:]
}

// Filler is a way to fill a column of a destination.
type Filler struct {
	Offer
	// Row names the row that computes the value under another name. Without one, a new row reads the offer.
	Row    string
	Reason string
}

// Label names what the column would be filled from.
func (f Filler) Label() string { return cmp.Or(f.Source, f.Row) }

// ColumnMatch is what matching found for one column of a destination.
type ColumnMatch struct {
	Target string
	// Filler is nil where nothing fills it. Offers are then the doubtful ways, the best first.
	Filler *Filler
	Offers []Filler
}

// Matcher matches the rows of one input, and the columns that they leave unread, to a destination.
type Matcher struct {
	step  model.Step
	input int
	to    Destination
	// from has a column for each of fillers.
	from    match.Table
	fillers []Filler
	// plain holds the names of the rows that only pass a column through.
	plain map[string]bool
	// filled gives, by the position of a column of the destination, the row that has its name already.
	filled map[int]Filler
}

// NewMatcher is given all that the input's rows can read. Where it has no rows, every column passes through.
func NewMatcher(step model.Step, input int, supplies []Supply, to Destination) *Matcher {
	offers := make([]Offer, len(supplies))
	for i, supply := range supplies {
		offers[i] = supply.Offer
	}
	if Rows(step, input) == nil {
		step = Propagate(step, input, offers)
	}
	m := &Matcher{step: step, input: input, to: to, plain: map[string]bool{}, filled: map[int]Filler{}}
	m.from.Name = Subject(Table(step, max(input-1, 0)).Source)
	if step.Spec().Matches() {
		// The columns of a join are not all its first table's.
		m.from.Name = ""
	}
	read := m.addRows(supplies)
	for i, supply := range supplies {
		if !read[i] {
			m.add(Filler{Offer: supply.Offer}, match.Column{Name: supply.Name, Type: typeOf(supply.DType), Values: supply.Values})
		}
	}
	return m
}

func (m *Matcher) add(filler Filler, column match.Column) {
	m.fillers = append(m.fillers, filler)
	m.from.Columns = append(m.from.Columns, column)
}

// addRows adds the written rows, and reports which supplies they stand for.
func (m *Matcher) addRows(supplies []Supply) (read []bool) {
	var sources, names, wanted model.Names
	for _, supply := range supplies {
		sources.Add(supply.Source)
		names.Add(supply.Name)
	}
	for _, column := range m.to.Columns {
		wanted.Add(column.Name)
	}
	read = make([]bool, len(supplies))
	for _, row := range Rows(m.step, m.input) {
		if row.IsVariable() {
			continue
		}
		filler := Filler{Row: row.Target}
		column := match.Column{Name: row.Target, Type: typeOf(row.DType)}
		at, found := sources.Find(row.Source)
		if !found {
			at, found = names.Find(row.Source)
		}
		target, fills := wanted.Find(row.Target)
		if found && m.step.ReadsSource(row) {
			supply := supplies[at]
			keepsName := row.Target == supply.Name || strings.HasPrefix(row.Target, supply.Name+" (#")
			filler.Offer = supply.Offer
			// A row of another name leaves its source free to match by its own.
			read[at] = read[at] || keepsName || fills
			if Copies(m.step, row) && !row.TypeChosen {
				column.Type, column.Values = typeOf(supply.DType), supply.Values
				m.plain[row.Target] = keepsName && row.Sort == nil && !row.Distinct && !m.step.Aggregate
			}
			if keepsName {
				column.Name = supply.Name
			}
		}
		if fills {
			column.Taken = true
			filler.Reason = "already mapped"
			if model.Fold(filler.Name) == model.Fold(row.Target) {
				filler.Reason = "same name"
			}
			m.filled[target] = filler
		}
		m.add(filler, column)
	}
	return read
}

// Find returns what fills, or could fill, each column of the destination.
func (m *Matcher) Find() []ColumnMatch {
	to := match.Table{Name: m.to.Name, Columns: slices.Clone(m.to.Columns)}
	for target := range m.filled {
		to.Columns[target].Taken = true
	}
	found := make([]ColumnMatch, len(to.Columns))
	for target, choice := range match.Columns(m.from, to) {
		found[target].Target = to.Columns[target].Name
		if filler, filled := m.filled[target]; filled {
			found[target].Filler = &filler
		} else if choice.Match != nil {
			found[target].Filler = new(m.fillerOf(*choice.Match))
		}
		for _, offer := range choice.Offers {
			found[target].Offers = append(found[target].Offers, m.fillerOf(offer))
		}
	}
	return found
}

func (m *Matcher) fillerOf(candidate match.Candidate) Filler {
	filler := m.fillers[candidate.Source]
	filler.Reason = candidate.Reason
	return filler
}

// Apply returns the step with the sure matches made. For a fixed destination it drops the rows that only
// passed through a column which that lacks, and names them.
func (m *Matcher) Apply(found []ColumnMatch) (step model.Step, dropped []string) {
	step = m.step
	mentions := mentionsOf(step, m.input)
	// Most rows are read by nothing, and are renamed without a pass over the whole step for each.
	rows := slices.Clone(Rows(step, m.input))
	positions := targetNames(rows)
	var others []ColumnMatch
	for _, column := range found {
		if column.Filler == nil || column.Filler.Row == column.Target {
			continue
		}
		if at, ok := positions.Find(column.Filler.Row); ok && !mentions(column.Filler.Row) {
			rows[at].Target = column.Target
		} else {
			others = append(others, column)
		}
	}
	step = WithRows(step, m.input, rows)
	for _, column := range others {
		step = Fill(step, m.input, column.Target, *column.Filler)
	}
	var order model.Names
	for _, column := range found {
		order.Add(column.Target)
	}
	rows = []model.TargetColumn{}
	for at, row := range Rows(step, m.input) {
		spare := m.to.Fixed && m.plain[row.Target] && !order.Taken(row.Target)
		if spare && (!mentions(row.Target) || !isRead(step, m.input, at)) {
			dropped = append(dropped, row.Target)
		} else {
			rows = append(rows, row)
		}
	}
	return WithRows(step, m.input, inOrder(rows, &order)), dropped
}

// mentionsOf returns a quick test of whether the step's settings may read one of an input's rows.
func mentionsOf(step model.Step, input int) func(name string) bool {
	var text strings.Builder
	for ref := range step.Walk() {
		if ref.Scope == model.ResultRow || ref.Scope == model.MapperRow || input > 0 && ref.Place.Input == 0 {
			text.WriteString(model.Fold(*ref.Text) + "\n")
		}
	}
	return func(name string) bool {
		// An expression may spell such a name with escapes.
		return strings.Contains(text.String(), model.Fold(name)) || strings.ContainsAny(name, `'"\`)
	}
}

// isRead reports whether another of the step's settings reads a row.
func isRead(step model.Step, input, at int) bool {
	name := targetNames(Rows(step, input)).AddFree("renamed")
	alone := ChangeRows(step, input, []int{at}, func(row *model.TargetColumn) { row.Target = name })
	return !reflect.DeepEqual(RenameTarget(step, input, at, name), alone)
}

// inOrder sorts rows as a destination has them, unless their order matters: to an expression, or to the sort.
func inOrder(rows []model.TargetColumn, order *model.Names) []model.TargetColumn {
	if len(SortKeys(rows)) > 1 || slices.ContainsFunc(rows, func(row model.TargetColumn) bool { return row.Expression != "" }) {
		return rows
	}
	position := func(row model.TargetColumn) int {
		if at, ok := order.Find(row.Target); ok {
			return at
		}
		return len(order.List())
	}
	return slices.SortedStableFunc(slices.Values(rows), func(a, b model.TargetColumn) int { return position(a) - position(b) })
}

// Fill gives an input a row named target: the filler's own, renamed, or else a new one that reads its source.
func Fill(step model.Step, input int, target string, filler Filler) model.Step {
	rows := Rows(step, input)
	if at, ok := targetNames(rows).Find(filler.Row); ok && filler.Row != "" {
		return RenameTarget(step, input, at, target)
	}
	row := model.TargetColumn{Target: target, Source: filler.Source, DType: filler.DType}
	if input == 0 {
		row.Agg = startingSummary(step, filler.Offer)
	}
	return AppendRow(step, input, row)
}

// AppendRow adds a row at the end.
func AppendRow(step model.Step, input int, row model.TargetColumn) model.Step {
	return WithRows(step, input, append(slices.Clip(Rows(step, input)), row))
}

// RankSupplies returns the supplies most like a column, the best first, whether or not a row reads them.
func RankSupplies(supplies []Supply, to match.Table, target int) []Filler {
	var from match.Table
	for _, supply := range supplies {
		from.Columns = append(from.Columns, match.Column{Name: supply.Name, Type: typeOf(supply.DType), Values: supply.Values})
	}
	to.Columns = slices.Clone(to.Columns)
	for i := range to.Columns {
		to.Columns[i].Taken = i != target
	}
	var ranked []Filler
	for _, candidate := range match.Columns(from, to)[target].Ranked() {
		ranked = append(ranked, Filler{Offer: supplies[candidate.Source].Offer, Reason: candidate.Reason})
	}
	return ranked
}
