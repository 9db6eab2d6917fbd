package plan

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// generatesColumns reports whether the step has columns that it does not list.
func (m *mapper) generatesColumns() bool {
	return m.def.TargetColumns == nil || m.def.CarryColumns || len(m.def.DynamicColumns) > 0
}

// defineColumns lists the step's columns: its own, then the dynamic and carried ones.
func (m *mapper) defineColumns() []*targetColumn {
	var names model.Names
	columns := m.listedColumns(&names)
	if m.def.TargetColumns == nil {
		columns = m.passingColumns(&names)
	}
	columns = addDynamicColumns(m, columns, &names)
	columns = append(columns, carriedColumns(m.binder, columns, &names)...)
	columns = append(columns, m.passedOriginColumns()...)
	isDynamic := len(m.def.DynamicColumns) > 0
	m.open = m.open && m.generatesColumns() || m.mode == Check && isDynamic
	writesAny := slices.ContainsFunc(columns, func(c *targetColumn) bool { return !c.def.IsVariable() })
	switch {
	case len(columns) > model.MaxColumns:
		m.invalid(model.KeyTargetColumns, "the step has %d columns, and the limit is %d", len(columns), model.MaxColumns)
		return nil
	case isDynamic && len(columns) > maxDynamicColumns:
		m.invalid(model.KeyDynamicColumns, "dynamic_columns would give the step more than 1,000 columns. Narrow its keys with a where")
		return nil
	case !writesAny && !m.open:
		m.fail(m.at(model.KeyTargetColumns), model.NoValue,
			"the step has no columns to write. Add a row to target_columns, or remove the key to pass every column through")
	}
	return columns
}

func (m *mapper) listedColumns(names *model.Names) []*targetColumn {
	columns := make([]*targetColumn, len(m.def.TargetColumns))
	for i, def := range m.def.TargetColumns {
		c := &targetColumn{def: def, name: def.Target, place: m.atRow(i, ""), listed: i + 1}
		columns[i] = c
		m.current = c
		place := c.at(model.KeyTarget)
		switch {
		case strings.TrimSpace(c.name) == "":
			m.fail(place, model.Invalid, "row %d of target_columns has no name. Give it a target", i+1)
		case names.Taken(c.name):
			m.fail(place, model.DuplicateTarget, "two target columns are named %s, letter case aside. Rename one of them", c.name)
		case !def.IsVariable():
			m.checkNameLength(m.dialect, place, c.name)
		}
		names.Add(c.name)
	}
	m.current = nil
	return columns
}

func (b *binder) checkNameLength(d *dialect.Dialect, place model.Place, name string) {
	if limit := d.MaxNameBytes; limit > 0 && len(name) > limit {
		b.fail(place, model.Invalid, "%s would cut the name %s short. Use at most %d bytes", d.Title, name, limit)
	}
}

// passingColumns maps the source's columns to themselves. Those that the step carries are left to it.
func (m *mapper) passingColumns(names *model.Names) []*targetColumn {
	m.refuseBlanking()
	saved := m.source.savedColumns()
	var columns []*targetColumn
	for _, column := range m.source.allColumns() {
		if !m.def.CarryColumns || saved[column] {
			columns = append(columns, &targetColumn{name: names.AddFree(column.Name), source: column.Bare(), place: m.at(model.KeyTargetColumns)})
		}
	}
	return columns
}

// refuseBlanking stops a step that would pass on its rows without a listed column, where they join
// other rows that have it and would be NULL there.
func (m *mapper) refuseBlanking() {
	addsRows := m.def.Write != "" && m.def.Write != model.Overwrite
	if m.member == 0 && len(m.def.ForEach) == 0 && !addsRows {
		return
	}
	for _, table := range m.source.tables {
		for _, saved := range table.saved {
			if table.Find(saved.Source) == nil && !table.Open && !saved.Optional {
				m.failAtRun(m.at(model.KeyTargetColumns), model.MissingSourceColumn,
					"%s To go on without it, remove it from source_columns", missingColumn(table.Table, saved.Source).Message)
			}
		}
	}
}

// nonBlank gives a generated column a name where its own came out empty.
func nonBlank(name string) string {
	if strings.TrimSpace(name) == "" {
		return "(empty)"
	}
	return name
}
