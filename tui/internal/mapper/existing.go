package mapper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/screen"
)

// existing compares the step's own rows with the columns that its target has now.
type existing struct {
	runner.TargetShape
	names model.Names
	// fixed is true where the target takes no other columns.
	fixed bool
	// unfilled are the columns that the step could write and does not, the required ones first. The grid lists them after the rows.
	unfilled []runner.TargetField
	// required counts the unfilled columns that need a value, and strangers the step's columns that the target lacks.
	required, strangers int
}

func (m *Mapper) compareWithTarget() (e existing) {
	if m.input() > 0 || len(m.s.TargetShape().Columns) == 0 {
		return e
	}
	e.TargetShape = m.s.TargetShape()
	e.fixed = e.KeepsColumns(m.s.Step())
	for _, column := range e.Columns {
		e.names.Add(column.Name)
	}
	written := model.NewNames(m.writtenNames())
	for _, name := range written.List() {
		if !e.names.Taken(name) {
			e.strangers++
		}
	}
	var optional []runner.TargetField
	for _, column := range e.Columns {
		switch {
		case column.Generated || written.Taken(column.Name):
		case column.Required && e.fixed:
			e.unfilled = append(e.unfilled, column)
		default:
			optional = append(optional, column)
		}
	}
	e.required = len(e.unfilled)
	e.unfilled = append(e.unfilled, optional...)
	return e
}

// writtenNames lists the step's columns. Those that are no rows come from the last check.
func (m *Mapper) writtenNames() (names []string) {
	step := m.s.Step()
	if step.TargetColumns == nil || step.CarryColumns || len(step.DynamicColumns) > 0 {
		names = model.ColumnNames(m.s.Outline().Columns)
	} else if step.Rank != nil && step.Rank.Index != "" {
		names = append(names, step.Rank.Index)
	}
	for _, row := range step.TargetColumns {
		if !row.IsVariable() {
			names = append(names, row.Target)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *existing) column(name string) (runner.TargetField, bool) {
	if at, ok := e.names.Find(name); ok {
		return e.Columns[at], true
	}
	return runner.TargetField{}, false
}

// refuses reports whether the target has no place for a row.
func (e *existing) refuses(row model.TargetColumn) bool {
	column, found := e.column(row.Target)
	return e.fixed && !row.IsVariable() && (!found || column.Generated)
}

// Unmatched reports whether the target has columns to fill, while the step has some that it lacks.
func (m *Mapper) Unmatched() bool {
	return len(m.layout.target.unfilled) > 0 && m.layout.target.strangers > 0
}

// unfilledCount is the number of rows that the grid has after the step's own. While all columns pass through it has none.
func (m *Mapper) unfilledCount() int {
	if m.rows() == nil {
		return 0
	}
	return len(m.layout.target.unfilled)
}

// unfilledUnderCursor returns the target's column where the target grid's cursor is below the step's rows.
func (m *Mapper) unfilledUnderCursor() (runner.TargetField, bool) {
	m.target.Clamp()
	if at := m.target.Row - len(m.rows()); at >= 0 && at < m.unfilledCount() {
		return m.layout.target.unfilled[at], true
	}
	return runner.TargetField{}, false
}

func (m *Mapper) unfilledCell(at int, f field) screen.Line {
	column, required := m.layout.target.unfilled[at], at < m.layout.target.required
	switch {
	case f == sourceField && required:
		return screen.Styled("✗ required", themes.Error)
	case f == sourceField:
		return screen.Styled("· "+m.fallback(column), themes.Muted)
	case f == nameField && required:
		return screen.Styled(column.Name, themes.Error)
	case f == nameField:
		return screen.Styled(column.Name, themes.Muted)
	case f == rulesField:
		return rulesCell(column)
	case f == typeField && !slices.Contains(m.layout.fields, rulesField):
		return screen.Styled(column.TypeTitle, themes.Muted)
	}
	return nil
}

// fallback says in a word what becomes of an optional column that nothing fills.
func (m *Mapper) fallback(column runner.TargetField) string {
	switch {
	case !m.layout.target.fixed:
		return "dropped"
	case column.Filled:
		return "default"
	}
	return "NULL"
}

// rulesCell is a column's type and rules in brief.
func rulesCell(column runner.TargetField) screen.Line {
	line := screen.Styled(briefTypes.Replace(column.TypeTitle), themes.Type)
	if column.Required {
		line = line.Add("*", themes.Warning|themes.Bold)
	}
	if column.Primary {
		line = line.Add(" key", themes.Accent)
	} else if column.Unique {
		line = line.Add(" unique", themes.Accent)
	}
	if column.Refers != "" {
		line = line.Add(" → "+column.Refers, themes.Accent)
	}
	if column.Filled {
		line = line.Add(" = "+defaultOf(column), themes.Muted)
	}
	return line
}

var briefTypes = strings.NewReplacer("character varying", "varchar", "character", "char", " without time zone", "")

// defaultOf leaves out the cast that an engine adds to a constant.
func defaultOf(column runner.TargetField) string {
	text := column.Default
	if at := strings.LastIndex(text, "'::"); at > 0 && text[0] == '\'' {
		text = text[:at+1]
	}
	return cmp.Or(screen.OneLine(text), "auto")
}

// rulesOf spells out what rulesCell abbreviates.
func rulesOf(column runner.TargetField) string {
	var rules []string
	add := func(holds bool, rule string) {
		if holds {
			rules = append(rules, rule)
		}
	}
	add(column.TypeTitle != "", briefTypes.Replace(column.TypeTitle))
	add(column.Required, "required")
	add(column.Primary, "primary key")
	add(column.Unique && !column.Primary, "unique")
	add(column.Refers != "", "refers to "+column.Refers)
	add(column.Filled, "default "+defaultOf(column))
	return strings.Join(rules, ", ")
}

func (m *Mapper) describeUnfilled(column runner.TargetField) screen.Line {
	name := column.Name
	if rules := rulesOf(column); rules != "" {
		name += " (" + rules + ")"
	}
	advice := fmt.Sprintf("Nothing fills %s. Press %s to fill it.", name, m.s.Key("edit-cell"))
	if column.Required && m.layout.target.fixed {
		return screen.Styled("✗ "+advice, themes.Error)
	}
	return screen.Styled(advice, themes.Muted)
}

func (m *Mapper) describeRefused(row model.TargetColumn) screen.Line {
	target := m.s.Target().String()
	advice := fmt.Sprintf("⚠ %s has no column %s. Press %s to match the columns, or %s to rename this one.",
		target, row.Target, m.s.Key(matchAction), m.s.Key("rename"))
	if _, found := m.layout.target.column(row.Target); found {
		advice = fmt.Sprintf("⚠ %s computes %s itself. Press %s to delete this row.", target, row.Target, m.s.Key("delete"))
	}
	return screen.Styled(advice, themes.Warning)
}

// suggestMatching speaks up once when a target that has just been chosen turns out to have other columns.
func (m *Mapper) suggestMatching() {
	target := m.s.Target().String()
	if target == m.knownTarget || target != "" && len(m.layout.target.Columns) == 0 {
		return
	}
	m.knownTarget = target
	if m.Unmatched() {
		m.s.Say("%s exists, with %s that nothing fills. Press %s to match them.",
			target, screen.Count(len(m.layout.target.unfilled), "column"), m.s.Key(matchAction))
	}
}
