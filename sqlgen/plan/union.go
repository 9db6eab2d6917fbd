package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
)

// bindUnion maps each table as a small step of its own, and stacks the results.
func (p *Pass) bindUnion() {
	if len(p.def.Sources) == 0 {
		p.invalid("sources", "a union needs tables in sources")
		p.readNothing()
		return
	}
	var members []*Pass
	var parts []Rows
	for i := range p.def.Sources {
		member := p.newMember(i)
		member.bind()
		for _, r := range member.rows {
			if r.def.Numbering() != nil {
				member.fail(r.at("sequence"), model.Invalid, "a sequence numbers the final rows. Move %s to the step's own target_columns", r.name)
			}
		}
		members, parts = append(members, member), append(parts, member.Rows(""))
		p.problems, p.inputs = append(p.problems, member.problems...), append(p.inputs, member.inputs...)
	}
	in := &input{shown: "the union", place: p.at("sources"), def: model.Input{SourceColumns: p.def.SourceColumns}}
	in.readRows(p.compiler.Stack(p.compiler.workflow.StepName(p.step), parts))
	p.readOnly(in, p.expose(in, model.TableNames(0, p.def.SourceAlias), ""))
	for _, column := range in.table.Columns() {
		p.origins[column] = nil
	}
	for _, member := range members {
		p.adopt(member, in.table)
	}
}

func (p *Pass) newMember(i int) *Pass {
	def := p.def.Sources[i]
	member := p.compiler.newPass(p.step, model.Step{
		Source: def.Source, SourceAlias: def.Alias, SourceOptions: def.SourceOptions, SourceColumns: def.SourceColumns,
		TargetColumns: def.TargetColumns, SourceWhere: def.SourceWhere, Tables: p.def.Tables,
	}, p.variables)
	member.member = i + 1
	return member
}

// adopt carries a member's lineage and distinct ticks over to the union's columns.
func (p *Pass) adopt(member *Pass, table *bind.Table) {
	ticked := member.tickedSourceColumns()
	for _, r := range member.outputs() {
		column := table.Find(r.name)
		if column == nil {
			continue
		}
		p.origins[column] = append(p.origins[column], r.origins...)
		for _, key := range ticked {
			if r.source == key {
				p.memberKeys = append(p.memberKeys, column)
			}
		}
		if r.def.Distinct {
			p.memberKeys = append(p.memberKeys, column)
		}
	}
}

func tablesOf(tables ...*bind.Table) []*bind.Table { return tables }
