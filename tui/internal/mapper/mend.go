package mapper

import (
	"fmt"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
)

// loose is a column that the step reads and that is not there: not listed, or no longer in its table.
type loose struct {
	table           int
	column, nearest string
	listed          bool
}

// looseEnd returns the column that a row reads, if it is loose.
func (m *Mapper) looseEnd(row model.TargetColumn) (end loose, ok bool) {
	step := m.s.Step()
	if !step.ReadsSource(row) {
		return end, false
	}
	key := named{m.input(), row.Source}
	if stale, ok := m.survey.stale[key]; ok {
		_, column := model.SplitSource(step.Inputs(), row.Source)
		_, nearest := model.SplitSource(step.Inputs(), stale.Nearest)
		return loose{table: stale.Table, column: column, nearest: nearest}, true
	}
	end, ok = m.survey.broken[key]
	return end, ok
}

// looseUnderCursor looks at the grid with the focus.
func (m *Mapper) looseUnderCursor() (loose, bool) {
	m.source.Clamp()
	if m.inSource && m.sourceCount() > 0 {
		end, ok := m.survey.missing[named{m.table, m.sourceAt(m.source.Row).Source}]
		return end, ok
	}
	row, _ := m.s.Row()
	end, ok := m.looseEnd(row)
	return end, ok && !m.inSource
}

func (m *Mapper) needsLoose() string {
	_, ok := m.looseUnderCursor()
	return action.Unless(ok, "this column is neither stale nor missing")
}

func (m *Mapper) describeLoose(end loose) screen.Line {
	qualified := func(column string) string { return edit.SourceName(m.s.Step(), end.table, column) }
	why := fmt.Sprintf("⚠ %s is not in the source columns.", qualified(end.column))
	if end.listed {
		why = fmt.Sprintf("⚠ %s no longer has %s.", m.tableLabel(end.table), end.column)
	}
	if end.nearest == "" {
		return screen.Styled(fmt.Sprintf("%s Press %s to pick another.", why, m.s.Key("fix-stale")), themes.Warning)
	}
	return screen.Styled(fmt.Sprintf("%s Did you mean %s? Press %s to read that.", why, qualified(end.nearest), m.s.Key("fix-stale")), themes.Warning)
}

// mend makes all that reads the loose column read another, which is the nearest or else one to pick.
func (m *Mapper) mend() {
	end, _ := m.looseUnderCursor()
	var used model.Names
	for _, row := range m.rows() {
		_, column := model.SplitSource(m.s.Step().Inputs(), row.Source)
		used.Add(column)
	}
	columns := edit.Table(m.s.Step(), end.table).SourceColumns
	if end.listed {
		columns = m.s.Table(end.table).SourceColumns
		for _, column := range edit.Table(m.s.Step(), end.table).SourceColumns {
			used.Add(column.Source)
		}
	}
	// The column wanted is most likely one that the step does not know yet.
	var fresh, others []dialog.Item
	for _, column := range columns {
		item := dialog.Item{Label: column.Source, Detail: column.DType, Pick: func() {
			m.s.Edit("read "+column.Source, edit.Redirect(m.s.Step(), end.table, end.column, column))
			m.s.Say("The step now reads %s in place of %s.", column.Source, end.column)
		}}
		switch {
		case column.Source == end.nearest:
			item.Pick()
			return
		case used.Taken(column.Source):
			others = append(others, item)
		default:
			fresh = append(fresh, item)
		}
	}
	m.s.Dialogs.Open(dialog.NewPicker("Read in Place of "+end.column, append(fresh, others...)))
}
