package mapper

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// listed returns the columns that the step records for the table on show.
func (m *Mapper) listed() []model.SourceColumn { return edit.Table(m.s.Step(), m.table).SourceColumns }

// unlisted returns the columns that follow them in the grid: the table's own while none is recorded,
// and those that the step's kind makes.
func (m *Mapper) unlisted() []model.SourceColumn {
	step := m.s.Step()
	var columns []model.SourceColumn
	if len(m.listed()) == 0 && m.table < len(step.Inputs()) {
		columns = m.s.Table(m.table).SourceColumns
	}
	addsColumns := step.Spec().Adds != nil || step.ReadsUnlisted(m.input())
	if !addsColumns && m.table < len(step.Inputs()) {
		return columns
	}
	var shown model.Names
	for _, column := range slices.Concat(m.listed(), columns) {
		shown.Add(column.Source)
	}
	columns = slices.Clone(columns)
	for _, column := range m.s.Outline().Mappable {
		if !shown.Taken(column.Name) {
			columns = append(columns, model.SourceColumn{Source: column.Name, DType: column.Type.String()})
		}
	}
	return columns
}

func (m *Mapper) sourceCount() int { return len(m.listed()) + len(m.layout.unlisted) }

func (m *Mapper) sourceAt(row int) model.SourceColumn {
	if listed := m.listed(); row >= len(listed) {
		return m.layout.unlisted[row-len(listed)]
	}
	return m.listed()[row]
}

// offers describes the columns of the source grid.
func (m *Mapper) offers() []edit.Offer {
	return edit.Offers(m.s.Step(), m.table, slices.Concat(m.listed(), m.layout.unlisted), m.s.Table(m.table).Keys)
}

func (m *Mapper) sourceColumn(i int) grid.Column {
	return grid.Column{Title: screen.Plain([]string{"  Column", "Type", "Sample"}[i]), Width: m.layout.sourceWidths[i]}
}

func (m *Mapper) fittedSourceCell(row, i int) screen.Line {
	if i == 0 {
		return m.sourceCell(row, i).Elide(m.layout.sourceWidths[i])
	}
	return m.sourceCell(row, i)
}

func (m *Mapper) sourceCell(row, i int) screen.Line {
	column := m.sourceAt(row)
	key := nameKey{m.table, column.Source}
	switch i {
	case 1:
		return typeCell(column.DType, column.TypeChosen, m.layout.sourceWidths[1])
	case 2:
		if sample, ok := m.marks.samples[key]; ok {
			return screen.Styled(screen.Value(sample, model.Type{})[0].Text, themes.Muted)
		}
		return nil
	}
	line, style := screen.Plain("  "), themes.Plain
	switch {
	case m.marks.missing[key].listed:
		line = screen.Styled("⚠ ", themes.Warning)
		style = themes.Warning
	case m.marks.mapped[key]:
		line = screen.Styled("✓ ", themes.Success)
	case row >= len(m.listed()):
		style = themes.Muted
	}
	if m.s.Step().Distinct {
		line = line.Join(checkbox(column.Distinct))
	}
	return line.Add(column.Source, style)
}

func checkbox(ticked bool) screen.Line {
	if ticked {
		return screen.Styled("[x] ", themes.Accent|themes.Bold)
	}
	return screen.Styled("[ ] ", themes.Muted)
}

// tableLabel names a table in a few cells.
func (m *Mapper) tableLabel(table int) string {
	step := m.s.Step()
	if step.Spec().Stacks() && table == len(step.Sources) {
		if step.Spec().Compares {
			return "compared"
		}
		return "stacked"
	}
	in := edit.Table(step, table)
	if in.Source == "" {
		return cmp.Or(in.Alias, fmt.Sprintf("table%d", table+1))
	}
	return cmp.Or(in.Alias, filepath.Base(in.Source))
}

func (m *Mapper) drawSource(c screen.Canvas, focused bool) {
	title, connection := screen.Plain("Source"), edit.Table(m.s.Step(), m.table).Connection
	if connection != "" {
		title = title.Add(" on "+connection, themes.Muted)
	}
	inside := c.Frame(title, focused)
	if m.tableCount() > 1 {
		var tabs screen.Canvas
		tabs, inside = inside.SplitY(1)
		m.drawTables(tabs)
	}
	live := m.s.Table(m.table)
	switch {
	case m.sourceCount() > 0:
		m.layout.fitSource(inside.W)
		m.source.Draw(inside, focused)
		c.Footer(m.source.Position())
	case live.Loading || m.s.Inspecting():
		inside.Notice("Reading…", themes.Muted)
	case live.Err != nil:
		keys := m.s.Key("reading-options") + " reading options\n"
		if connection != "" {
			keys = m.s.Key("connections") + " connections\n"
		}
		keys += m.s.Key("tab-4") + " another source"
		inside.Notice("The source cannot be read.\n"+keys, themes.Warning)
	default:
		inside.Notice(fmt.Sprintf("No source yet.\nPress %s to pick one.", m.s.Key("tab-4")), themes.Muted)
	}
}

// drawTables draws a strip of the step's tables, scrolled so that the one on show is in view.
func (m *Mapper) drawTables(c screen.Canvas) {
	labels, end := make([]screen.Line, m.tableCount()), 1
	for table := range labels {
		labels[table] = screen.Styled(" "+m.tableLabel(table)+" ", themes.Muted)
		if table == m.table {
			labels[table] = screen.Styled("["+m.tableLabel(table)+"]", themes.Accent|themes.Bold)
		}
		if m.marks.troubled[table] {
			labels[table] = labels[table].Add("⚠ ", themes.Warning)
		}
		if table <= m.table {
			end += labels[table].Width()
		}
	}
	x := min(1, c.W-end-1)
	for table, label := range labels {
		x = c.Button(x, 0, label, func() { m.showTable(table) })
	}
}

func (m *Mapper) sourceStatus() screen.Line {
	m.source.Clamp()
	if m.sourceCount() == 0 {
		return nil
	}
	if len(m.listed()) == 0 && m.table < len(m.s.Step().Inputs()) {
		advice := fmt.Sprintf("The step does not record these columns yet. Press %s to inspect the source.", m.s.Key("inspect"))
		return screen.Styled(advice, themes.Muted)
	}
	return nil
}

func (m *Mapper) sourceDetail() screen.Line {
	m.source.Clamp()
	if m.sourceCount() == 0 {
		return nil
	}
	column := m.sourceAt(m.source.Row)
	return screen.Styled(column.Source, themes.Bold).Add(" "+column.DType+"  ", themes.Type).Join(m.sourceCell(m.source.Row, 2))
}
