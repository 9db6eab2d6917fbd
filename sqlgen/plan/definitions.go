package plan

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
)

// generatesRows reports whether the step has columns that it does not list.
func (p *Pass) generatesRows() bool {
	return p.def.TargetColumns == nil || p.def.CarryColumns || len(p.def.DynamicColumns) > 0
}

// rowDefinitions lists the step's rows: its own, then the dynamic and carried ones.
func (p *Pass) rowDefinitions() []*row {
	var names model.Names
	rows := p.listedRows(&names)
	if p.def.TargetColumns == nil {
		rows = p.passingRows(&names)
	}
	rows = p.addDynamicRows(rows, &names)
	rows = append(rows, p.carriedRows(rows, &names)...)
	p.open = p.open && p.generatesRows() || p.compiler.mode == Check && len(p.def.DynamicColumns) > 0

	written := slices.ContainsFunc(rows, func(r *row) bool { return !r.def.IsVariable() })
	switch {
	case len(rows) > model.MaxColumns:
		p.invalid("target_columns", "the step has %d columns, and the limit is %d", len(rows), model.MaxColumns)
		return nil
	case len(p.def.DynamicColumns) > 0 && len(rows) > maxDynamicColumns:
		p.invalid("dynamic_columns", "dynamic_columns would give the step more than 1,000 columns. Narrow its keys with a where")
		return nil
	case !written && !p.open:
		p.fail(p.at("target_columns"), model.NoValue, "the step has no columns to write. Add a row to target_columns, or remove the key to pass every column through")
	}
	return rows
}

func (p *Pass) listedRows(names *model.Names) []*row {
	rows := make([]*row, len(p.def.TargetColumns))
	for i, def := range p.def.TargetColumns {
		r := &row{def: def, name: def.Target, place: p.atRow(i, ""), listed: i + 1}
		rows[i], p.current = r, r
		switch {
		case strings.TrimSpace(r.name) == "":
			p.fail(r.at("target"), model.Invalid, "row %d of target_columns has no name. Give it a target", i+1)
		case names.Taken(r.name):
			p.fail(r.at("target"), model.DuplicateTarget, "two target columns are named %s, letter case aside. Rename one of them", r.name)
		case !def.IsVariable():
			p.checkNameLength(r.at("target"), r.name)
		}
		names.Add(r.name)
	}
	p.current = nil
	return rows
}

func (p *Pass) checkNameLength(place model.Place, name string) {
	if limit := p.dialect.MaxNameBytes; limit > 0 && len(name) > limit {
		p.fail(place, model.Invalid, "%s would cut the name %s short. Use at most %d bytes", p.dialect.Title, name, limit)
	}
}

// passingRows maps the source's columns to themselves. Those that the step carries are left to it.
func (p *Pass) passingRows(names *model.Names) []*row {
	listed := p.listedSourceColumns()
	var rows []*row
	for _, table := range p.tables {
		for _, column := range table.Columns() {
			if !p.def.CarryColumns || listed[column] {
				rows = append(rows, &row{name: names.AddFree(column.Name), source: column, place: p.at("target_columns")})
			}
		}
	}
	return rows
}

// eachSourceColumn visits the entries of source_columns that their tables have.
func (p *Pass) eachSourceColumn(visit func(saved model.SourceColumn, table *bind.Table)) {
	for _, j := range p.joins {
		if !j.filters() {
			for _, saved := range j.def.SourceColumns {
				visit(saved, j.table)
			}
		}
	}
	if len(p.joins) == 0 {
		for _, saved := range p.def.SourceColumns {
			visit(saved, p.tables[0])
		}
	}
}

func (p *Pass) listedSourceColumns() map[*bind.Column]bool {
	listed := map[*bind.Column]bool{}
	p.eachSourceColumn(func(saved model.SourceColumn, table *bind.Table) { listed[table.Find(saved.Source)] = true })
	return listed
}
