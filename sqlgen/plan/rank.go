package plan

import (
	"cmp"
	"fmt"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// rank is the bound rank stage.
type rank struct {
	by     string
	groups []bind.Value
	count  int64
	// place and index name the columns that it adds. index may be empty.
	place, index string
	origins      []Origin
}

func (p *Pass) bindRank() {
	def, at := p.def.Rank, p.at("rank")
	if def == nil {
		return
	}
	count := cmp.Or(def.Top, def.Bottom)
	if def.Column == "" || count == nil || *count < 1 || def.Top != nil && def.Bottom != nil {
		p.invalid("rank", "rank needs a column, and either top or bottom with a number of rows from 1")
		return
	}
	column := p.column(p.result, def.Column, at)
	p.rank = &rank{
		by: sortKey{dtype: column.Type, descending: def.Top != nil}.term(p.dialect, column.SQL), count: *count, place: p.resultNames.add("weft_place"),
	}
	for _, name := range def.GroupBy {
		p.rank.groups = append(p.rank.groups, p.column(p.result, name, at))
	}
	if def.Index == "" {
		return
	}
	for _, r := range p.rows {
		if model.Fold(r.name) == model.Fold(def.Index) {
			p.fail(at, model.DuplicateTarget, "the rank's index and a target column are both named %s. Rename one of them", def.Index)
		}
	}
	p.checkNameLength(at, def.Index)
	index := &row{name: def.Index, dtype: model.Of(model.Bigint)}
	p.publish(index)
	p.rank.index, p.rank.origins = index.inner, p.originsOf(column)
	p.columns, p.inner = append(p.columns, model.Column{Name: index.name, Type: index.dtype}), append(p.inner, index.inner)
}

func (p *Pass) buildRank(b *builder, from relation) relation {
	r := p.rank
	if r == nil {
		return from
	}
	groups := p.partition(r.groups)
	items := []string{as(numberBy(groups, append([]string{r.by}, orderList(p.dialect, "", p.keys, from.numbered)...)), r.place)}
	if r.index != "" {
		items = append(items, as("rank() "+over(groups, []string{r.by}), r.index))
	}
	return b.extend(p.label("ranked"), from, items...).only(fmt.Sprintf("%s <= %d", dialect.Name(r.place), r.count))
}
