package plan

import (
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// unpivot is a normalize step's read while it is bound.
type unpivot struct {
	pass  *Pass
	table *bind.Table
	// occurrence is the column that counts an input row's copies from 1.
	occurrence string
	items      []string
}

func (p *Pass) bindNormalize() {
	in := p.openInput(p.def.Inputs()[0], p.at("source"))
	source, def := p.expose(in, model.TableNames(0, p.def.SourceAlias), ""), p.def.Normalize
	if def == nil || len(def.Values) == 0 || len(def.Values[0].Values) == 0 {
		p.invalid("normalize", "normalize needs values: a new column's name with the list of columns that it replaces")
		p.readOnly(in, source)
		p.open, source.Open = true, true
		return
	}
	u := &unpivot{pass: p, table: &bind.Table{Names: source.Names, Label: source.Label, Open: source.Open}, occurrence: p.names.add("weft_occurrence")}
	count, consumed := len(def.Values[0].Values), map[*bind.Column]bool{}
	lists := make([][]bind.Value, len(def.Values))
	for i, list := range def.Values {
		if len(list.Values) != count {
			p.invalid("normalize", "%s lists %d columns and %s lists %d. Each list needs the same number", def.Values[0].Name, count, list.Name, len(list.Values))
		}
		for _, name := range list.Values {
			lists[i], consumed[source.Find(name)] = append(lists[i], p.column(source, name, p.at("normalize"))), true
		}
	}
	for _, column := range source.Columns() {
		if !consumed[column] {
			u.table.Add(column)
		}
	}
	for i, list := range def.Values {
		u.addChoice(list.Name, lists[i])
	}
	bigint, key := model.Of(model.Bigint), p.names.add("weft_input_row")
	u.add(def.Index, bigint, p.dialect.Cast(dialect.Name(u.occurrence), bigint))
	if def.Label != "" {
		var labels []bind.Value
		for _, name := range def.Values[0].Values {
			if column := source.Find(name); column != nil {
				name = column.Name
			}
			labels = append(labels, bind.TextValue(p.dialect, name))
		}
		u.addChoice(def.Label, labels)
	}
	u.add(def.Key, bigint, dialect.Name(key))
	p.tables, p.open = tablesOf(u.table), in.open
	p.reportMissing(in, source, u.table)
	p.reader = reader{ordered: in.ordered(), build: func(b *builder, want order) relation {
		return u.build(b, in, count, key, want != anyOrder && in.ordered())
	}}
}

func (u *unpivot) build(b *builder, in *input, count int, key string, ordered bool) relation {
	p := u.pass
	var from relation
	if ordered || p.def.Normalize.Key != "" {
		given := key + " given"
		from = p.read(b, in, numberedOrder, given)
		from = b.extend(p.label("counted"), from, as(numberBy(nil, []string{dialect.Name(given)}), key))
	} else {
		from = p.read(b, in, anyOrder, key)
	}
	numbers := make([]string, count)
	for i := range numbers {
		numbers[i] = fmt.Sprintf("(%d)", i+1)
	}
	from = relation{numbered: ordered, from: fmt.Sprintf(`%s CROSS JOIN (VALUES %s) AS "occurrences"(%s)`, from.from, strings.Join(numbers, ", "), dialect.Name(u.occurrence))}
	items := u.items
	if ordered {
		items = append(items[:len(items):len(items)], as(fmt.Sprintf("%s * %d + %s", dialect.Name(key), count, dialect.Name(u.occurrence)), rowNumber))
	}
	return b.extend(p.label("normalized"), from, items...)
}

// addChoice adds a column that takes one of the values for each occurrence.
func (u *unpivot) addChoice(name string, values []bind.Value) {
	p := u.pass
	types := make([]model.Type, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	dtype, sql := stackedType(p.dialect, types), "CASE "+dialect.Name(u.occurrence)
	var origins []Origin
	for i, v := range values {
		sql += fmt.Sprintf(" WHEN %d THEN %s", i+1, widen(p.dialect, v.SQL, v.Type, dtype))
		origins = append(origins, p.originsOf(v)...)
	}
	if column := u.add(name, dtype, sql+" END"); column != nil {
		p.origins[column] = origins
	}
}

func (u *unpivot) add(name string, dtype model.Type, sql string) *bind.Column {
	if name == "" {
		return nil
	}
	if other := u.table.Find(name); other != nil && !u.table.Open {
		u.pass.invalid("normalize", "the table already has a column %s. Give the new one another name", other.Name)
	}
	inner := u.pass.names.add(name)
	column := &bind.Column{Name: name, Type: dtype, SQL: dialect.Name(inner)}
	u.table.Add(column)
	u.items = append(u.items, as(sql, inner))
	return column
}
