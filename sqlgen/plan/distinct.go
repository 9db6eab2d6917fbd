package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// distinctness is the bound keys of the distinct stage.
type distinctness struct {
	// inputKeys apply to the input rows of a summary, and resultKeys to the mapped rows.
	inputKeys, resultKeys []bind.Value
	// carriedKeys are source columns that the mapping passes along to be result keys.
	carriedKeys []held
	// memberKeys are a union's columns that one of its tables ticked.
	memberKeys []*bind.Column
	// wholeRow is true when all the output columns are the key.
	wholeRow                  bool
	inputChoice, resultChoice string
}

// tickedSourceColumns returns the source columns that carry distinct: true.
func (p *Pass) tickedSourceColumns() []*bind.Column {
	var ticked []*bind.Column
	p.eachSourceColumn(func(saved model.SourceColumn, table *bind.Table) {
		if !saved.Distinct {
			return
		}
		if column := table.Find(saved.Source); column != nil {
			ticked = append(ticked, column)
		} else if p.def.Distinct && !table.Open {
			p.block(p.at("distinct"), model.MissingSourceColumn, "%s", missingColumn(table, saved.Source).Message)
		}
	})
	return ticked
}

func (p *Pass) bindDistinct() {
	if !p.def.Distinct {
		return
	}
	p.inputChoice, p.resultChoice = p.names.add("weft_choice"), p.resultNames.add("weft_choice")
	for _, column := range append(p.tickedSourceColumns(), p.memberKeys...) {
		v := bind.ColumnValue(column)
		if p.use(v); p.def.Aggregate {
			p.inputKeys = append(p.inputKeys, v)
			continue
		}
		name := p.resultNames.add(column.Name + " key")
		p.carriedKeys, p.resultKeys = append(p.carriedKeys, held{name: name, value: v}), append(p.resultKeys, bind.Value{SQL: dialect.Name(name), Type: v.Type})
	}
	for _, r := range p.rows {
		switch {
		case !r.def.Distinct || r.def.Numbering() != nil:
		case r.inner == "":
			p.fail(r.at("distinct"), model.Invalid, "%s belongs to the input row, so it is gone when distinct compares the groups. Give it an agg", r.name)
		default:
			p.resultKeys = append(p.resultKeys, r.resultValue())
		}
	}
	p.wholeRow = len(p.inputKeys)+len(p.resultKeys) == 0
}

func (r *row) resultValue() bind.Value { return bind.Value{SQL: dialect.Name(r.inner), Type: r.dtype} }

func (p *Pass) buildDistinct(b *builder, from relation) relation {
	keys := p.resultKeys
	if p.wholeRow {
		for _, r := range p.outputs() {
			if r.def.Numbering() == nil {
				keys = append(keys, r.resultValue())
			}
		}
		comparesAsIs := !slices.ContainsFunc(keys, func(v bind.Value) bool { return v.Type.Is(model.JSON) })
		if names := p.carriedNames(); !from.numbered && p.rank == nil && len(names) == len(keys) && comparesAsIs && !p.subtotals() {
			return b.add(p.label("distinct"), selection{distinct: true, items: []string{dialect.NameList(names)}, relation: from}, names...)
		}
	} else if len(keys) == 0 {
		return from
	}
	return p.firstOfEach(b, "distinct", from, keys, orderList(p.dialect, "", p.keys, from.numbered), p.resultChoice)
}
