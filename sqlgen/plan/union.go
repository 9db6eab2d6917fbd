package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// unionMember is one table of a union, mapped as a small step of its own.
type unionMember struct {
	*BoundStep
	ticked []*bind.Column
}

func readUnion(b *binder) *source {
	if len(b.def.Sources) == 0 {
		b.invalid(model.KeySources, "a union needs tables in sources")
		return readNothing(b)
	}
	members := make([]unionMember, len(b.def.Sources))
	parts := make([]Rows, len(members))
	for i := range members {
		members[i] = bindMember(b, i)
		parts[i] = members[i].Rows("")
	}
	in := &input{shown: "the union", place: b.at(model.KeySources)}
	in.readRows(Stack(b.stepName, parts))
	in.hideOrigins(originsAsked(b.def))
	for _, column := range b.expose(in, b.ownNames(), "").Columns() {
		b.usage.origins[column] = nil
	}
	s := readWhole(b, in)
	for _, member := range members {
		s.distinctKeys = append(s.distinctKeys, member.adopt(in.table, b.usage)...)
	}
	return s
}

func bindMember(b *binder, i int) unionMember {
	def := stepOf(b.def.Sources[i], b.def)
	def.SourceWhere = b.def.Sources[i].SourceWhere
	member := b.compiler.newBinder(b.step, def, b.variables)
	member.member = i + 1
	member.passesOrigins = originsAsked(b.def)
	bound := member.bindStep()
	for _, c := range bound.mapping.columns {
		if c.isSequence() {
			member.fail(c.at(model.KeySequence), model.Invalid,
				"a sequence numbers the final rows. Move %s to the step's own target_columns", c.name)
		}
	}
	b.problems = append(b.problems, member.problems...)
	b.inputs = append(b.inputs, member.inputs...)
	return unionMember{BoundStep: bound, ticked: member.tickedSourceColumns()}
}

// stepOf returns the step that maps one entry of another's sources, without its filter.
func stepOf(in model.Input, of model.Step) model.Step {
	return model.Step{
		Source:        in.Source,
		Connection:    in.Connection,
		SourceAlias:   in.Alias,
		SourceOptions: in.SourceOptions,
		SourceColumns: in.SourceColumns,
		TargetColumns: in.TargetColumns,
		Tables:        of.Tables,
	}
}

// adopt carries the member's lineage over to the union's columns, and returns those that it ticks for distinct.
func (m unionMember) adopt(union *bind.Table, usage *usage) (keys []*bind.Column) {
	for _, c := range m.written() {
		column := union.Find(c.name)
		if column == nil {
			continue
		}
		usage.origins[column] = append(usage.origins[column], c.origins...)
		if c.def.Distinct || slices.Contains(m.ticked, c.source) {
			keys = append(keys, column)
		}
	}
	return keys
}
