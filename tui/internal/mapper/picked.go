package mapper

import "weft/tui/internal/reshape"

// picked returns the target rows that an action applies to.
func (m *Mapper) picked() reshape.Rows {
	input := m.input()
	rows := reshape.Rows{Step: m.withExplicitRows(m.s.Step(), input), Input: input}
	if len(m.rows()) > 0 {
		rows.At = m.target.picked()
	}
	return rows
}

// goToRow puts the cursor on a target row, as after an action has added it.
func (m *Mapper) goToRow(at int) {
	m.target.selectOnly()
	m.target.Row = at
}

func (m *Mapper) reshaping() reshape.Mapper {
	return reshape.Mapper{Picked: m.picked, NeedsRow: m.needsRow, GoTo: m.goToRow}
}
