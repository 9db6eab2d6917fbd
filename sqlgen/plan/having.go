package plan

import "weft/model"

func bindHaving(m *mapper) *stage {
	condition := m.condition(m.resultScope(), m.def.Having, m.at(model.KeyHaving))
	if condition == nil {
		return nil
	}
	return &stage{
		dropsRows: true,
		build: func(_ *writer, rows sorted) sorted {
			rows.relation = rows.keep(condition)
			return rows
		},
	}
}
