package plan

import (
	"weft/model"
	"weft/sqlgen/sqltree"
)

// bindSlice only settles the range. It stays with the rows until some SELECT applies it.
func bindSlice(m *mapper) *stage {
	if !valueOr(m.def.UseTargetSlicer, true) {
		return nil
	}
	start := valueOr(m.def.LimitTargetStart, 0)
	if start < 0 {
		m.invalid(model.KeyLimitTargetStart, "limit_target_start counts from 0, so it cannot be %d", start)
	}
	slice := sqltree.Slice{Offset: start}
	if end := m.def.LimitTargetEnd; end != nil {
		if *end < start {
			m.invalid(model.KeyLimitTargetEnd, "limit_target_end (%d) comes before limit_target_start (%d)", *end, start)
		}
		slice.Limit = *end - start
		slice.Limited = true
	}
	if slice.IsAll() {
		return nil
	}
	return &stage{
		orderNeed: orderNeed{needs: keptOrder},
		dropsRows: true,
		skipsRows: true,
		build: func(_ *writer, rows sorted) sorted {
			rows.slice = slice
			return rows
		},
	}
}
