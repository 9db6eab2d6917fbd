package mapper

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/model/match"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// absentColumn is a column that the step reads and that is not there: not listed, or no longer in its table.
type absentColumn struct {
	table  int
	column string
	// successor is the column that surely is the same under another name, if there is one.
	successor string
	listed    bool
	// files are those of a pattern that lack it, where others have it.
	files []string
}

// absentColumnOf returns the column that a row reads, if it is absent.
func (m *Mapper) absentColumnOf(row model.TargetColumn) (absent absentColumn, ok bool) {
	step := m.s.Step()
	if !step.ReadsSource(row) {
		return absent, false
	}
	key := nameKey{m.input(), row.Source}
	if stale, ok := m.marks.stale[key]; ok {
		_, column := model.SplitSource(step.Inputs(), row.Source)
		return absentColumn{table: stale.Table, column: column, successor: m.marks.successors[nameKey{stale.Table, column}]}, true
	}
	absent, ok = m.marks.broken[key]
	return absent, ok
}

// absentUnderCursor looks at the grid with the focus.
func (m *Mapper) absentUnderCursor() (absentColumn, bool) {
	m.source.Clamp()
	if m.inSource && m.sourceCount() > 0 {
		absent, ok := m.marks.missing[nameKey{m.table, m.sourceAt(m.source.Row).Source}]
		return absent, ok
	}
	row, _ := m.s.Row()
	absent, ok := m.absentColumnOf(row)
	return absent, ok && !m.inSource
}

func (m *Mapper) needsAbsentColumn() string {
	_, ok := m.absentUnderCursor()
	return action.Unless(ok, "this column is neither stale nor missing")
}

func (m *Mapper) describeAbsent(absent absentColumn) screen.Line {
	qualified := func(column string) string { return edit.SourceName(m.s.Step(), absent.table, column) }
	why := fmt.Sprintf("⚠ %s is not in the source columns.", qualified(absent.column))
	if absent.listed {
		why = fmt.Sprintf("⚠ %s no longer has %s.", m.tableLabel(absent.table), absent.column)
	}
	if len(absent.files) > 0 {
		advice := fmt.Sprintf("⚠ %s is not in %s. Press %s to give its other name, or let it be NULL.",
			qualified(absent.column), absent.files[0], m.s.Key("fix-stale"))
		return screen.Styled(advice, themes.Warning)
	}
	if absent.successor == "" {
		return screen.Styled(fmt.Sprintf("%s Press %s to pick another.", why, m.s.Key("fix-stale")), themes.Warning)
	}
	advice := fmt.Sprintf("%s Did you mean %s? Press %s to read that.", why, qualified(absent.successor), m.s.Key("fix-stale"))
	return screen.Styled(advice, themes.Warning)
}

// replaceAbsent makes all that reads the absent column read another, which is its successor or else one to pick.
func (m *Mapper) replaceAbsent() {
	absent, _ := m.absentUnderCursor()
	if len(absent.files) > 0 {
		m.s.Dialogs.Open(dialog.NewPicker(absent.column+" in "+absent.files[0], m.allowances(absent, m.otherNames(absent))))
		return
	}
	var used model.Names
	for _, row := range m.rows() {
		_, column := model.SplitSource(m.s.Step().Inputs(), row.Source)
		used.Add(column)
	}
	columns := edit.Table(m.s.Step(), absent.table).SourceColumns
	if absent.listed {
		columns = m.s.Table(absent.table).SourceColumns
		for _, column := range edit.Table(m.s.Step(), absent.table).SourceColumns {
			used.Add(column.Source)
		}
	}
	// The column wanted is most likely one that the step does not know yet.
	var fresh, others []dialog.Item
	var unknown []string
	for _, column := range likeliestFirst(absent.column, columns) {
		item := dialog.Item{Label: column.Source, Detail: column.DType, Pick: func() {
			m.s.Edit("read "+column.Source, edit.Redirect(m.s.Step(), absent.table, absent.column, column))
			m.s.Say("The step now reads %s in place of %s.", column.Source, absent.column)
		}}
		switch {
		case column.Source == absent.successor:
			item.Pick()
			return
		case used.Taken(column.Source):
			others = append(others, item)
		default:
			fresh = append(fresh, item)
			unknown = append(unknown, column.Source)
		}
	}
	if absent.listed && m.s.Table(absent.table).IsFile {
		fresh = append(fresh, m.allowances(absent, unknown)...)
	}
	m.s.Dialogs.Open(dialog.NewPicker("Read in Place of "+absent.column, append(fresh, others...)))
}

// otherNames lists the columns that some of a pattern's files lack, but not one of those that lack the absent column.
func (m *Mapper) otherNames(absent absentColumn) (names []string) {
	live := m.s.Table(absent.table)
	for index, column := range live.Columns {
		if files := live.Lacking[index]; len(files) > 0 && !slices.Contains(files, absent.files[0]) {
			names = append(names, column.Name)
		}
	}
	return match.LikeliestFirst(absent.column, names)
}

func likeliestFirst(name string, columns []model.SourceColumn) (ordered []model.SourceColumn) {
	names := namesOf(columns)
	positions := model.NewNames(names)
	for _, name := range match.LikeliestFirst(name, names) {
		at, _ := positions.Find(name)
		ordered = append(ordered, columns[at])
	}
	return ordered
}

func namesOf(columns []model.SourceColumn) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Source
	}
	return names
}

// successorsOf returns, for each of some names that are gone, the one among others that surely means the same, or "".
func successorsOf(gone, others []string) []string {
	if len(gone) == 0 {
		return nil
	}
	successors := make([]string, len(gone))
	for i, choice := range match.Columns(match.Named(others), match.Named(gone)) {
		if choice.Match != nil {
			successors[i] = others[choice.Match.Source]
		}
	}
	return successors
}

// allowances are the ways to go on reading a column that some files lack: under other names, or as NULL.
func (m *Mapper) allowances(absent absentColumn, names []string) (items []dialog.Item) {
	s, table := m.s, absent.table
	allow := func(change func(model.Step) model.Step, outcome string) func() {
		return func() {
			s.Edit("say where to find "+absent.column, change(edit.WithListed(s.Step(), table, s.Table(table).SourceColumns)))
			s.Inspect(session.SourceList|session.Amend, table)
			s.Say("%s %s.", absent.column, outcome)
		}
	}
	for _, name := range names {
		alias := func(step model.Step) model.Step { return edit.AddAlias(step, table, absent.column, name) }
		items = append(items, dialog.Item{Label: "Also named " + name, Detail: "one column, under either name", Pick: allow(alias, "is also read from "+name)})
	}
	optional := func(step model.Step) model.Step { return edit.MakeOptional(step, table, absent.column) }
	return append(items, dialog.Item{Label: "Optional", Detail: "NULL where a file lacks it", Pick: allow(optional, "is NULL where a file lacks it")})
}
