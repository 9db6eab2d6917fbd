package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// unpivot is the bound read of a normalize step.
type unpivot struct {
	label stepLabel
	input *input
	// count is how many rows each input row becomes.
	count int
	// occurrence is the column that counts an input row's copies from 1, and key the one that counts the input rows.
	occurrence, key string
	showsKey        bool
	items           []sqltree.Item
}

// unpivotBinder adds an unpivot's columns to the table that the mapper sees.
type unpivotBinder struct {
	*binder
	unpivot *unpivot
	table   *bind.Table
}

func readNormalize(b *binder) *source {
	def := b.def.Normalize
	in := b.openInput(b.def.Inputs()[0], b.at(model.KeySource))
	wide := b.expose(in, b.ownNames(), "")
	if def == nil || len(def.Values) == 0 || len(def.Values[0].Values) == 0 {
		b.invalid(model.KeyNormalize, "normalize needs values: a new column's name with the list of columns that it replaces")
		in.open = true
		wide.Open = true
		return readWhole(b, in)
	}
	u := unpivotBinder{
		binder:  b,
		unpivot: &unpivot{label: b.label, input: in, count: len(def.Values[0].Values), showsKey: def.Key != ""},
		table:   &bind.Table{Names: wide.Names, Label: wide.Label, Open: wide.Open},
	}
	u.unpivot.occurrence = b.names.add("weft_occurrence")
	u.addValues(wide, def.Values)
	u.unpivot.key = b.names.add("weft_input_row")
	bigint := model.Of(model.Bigint)
	u.add(def.Index, bigint, b.dialect.CastValue(b.dialect.Column(u.unpivot.occurrence), bigint))
	u.addLabel(wide, def.Label, def.Values[0].Values)
	u.add(def.Key, bigint, b.dialect.Column(u.unpivot.key))
	b.reportMissing(in, wide, u.table)
	return &source{tables: b.oneTable(u.table), open: in.open, ordered: in.ordered(), passing: []*input{in}, build: u.unpivot.build}
}

// addValues adds the columns that no list replaces, and then one for each list.
func (u unpivotBinder) addValues(wide *bind.Table, lists model.Lists) {
	replaced := map[*bind.Column]bool{}
	values := make([][]bind.Value, len(lists))
	for i, list := range lists {
		if len(list.Values) != u.unpivot.count {
			u.invalid(model.KeyNormalize, "%s lists %d columns and %s lists %d. Each list needs the same number",
				lists[0].Name, u.unpivot.count, list.Name, len(list.Values))
		}
		for _, name := range list.Values {
			values[i] = append(values[i], u.column(wide, name, u.at(model.KeyNormalize)))
			replaced[wide.Find(name)] = true
		}
	}
	for _, column := range wide.Columns() {
		if !replaced[column] {
			u.table.Add(column)
		}
	}
	for i, list := range lists {
		u.addChoice(list.Name, values[i])
	}
}

// addLabel adds the column that says which of the replaced columns a row came from.
func (u unpivotBinder) addLabel(wide *bind.Table, name string, replaced []string) {
	labels := make([]bind.Value, len(replaced))
	for i, label := range replaced {
		if column := wide.Find(label); column != nil {
			label = column.Name
		}
		labels[i] = bind.TextValue(u.dialect, label)
	}
	u.addChoice(name, labels)
}

// addChoice adds a column that takes one of the values for each occurrence.
func (u unpivotBinder) addChoice(name string, values []bind.Value) {
	d := u.dialect
	types := make([]model.Type, len(values))
	doubts := model.Doubts{Valueless: true}
	typical := values[max(slices.IndexFunc(values, func(v bind.Value) bool { return !v.Doubts().Valueless }), 0):]
	for i, v := range values {
		doubts = doubts.With(v.Doubts())
		values[i] = u.fitting(v, typical[0])
		types[i] = values[i].Type
	}
	dtype := stackedType(d, types)
	var cases []sqltree.Expr
	var origins []Origin
	for i, v := range values {
		cases = append(cases, sqltree.Format(" WHEN %d THEN %s", i+1, widen(d, v.Expr(), v.Type, dtype)))
		origins = append(origins, u.usage.originsOf(v)...)
	}
	choice := sqltree.Format("CASE %s%s END", d.Column(u.unpivot.occurrence), sqltree.List(cases, ""))
	if column := u.add(name, dtype, choice); column != nil {
		u.usage.origins[column] = origins
		column.Doubts = doubts
	}
}

// add adds a column, unless it has no name.
func (u unpivotBinder) add(name string, dtype model.Type, value sqltree.Expr) *bind.Column {
	if name == "" {
		return nil
	}
	if other := u.table.Find(name); other != nil && !u.table.Open {
		u.invalid(model.KeyNormalize, "the table already has a column %s. Give the new one another name", other.Name)
	}
	inner := u.names.add(name)
	column := &bind.Column{Name: name, Type: dtype, SQL: u.dialect.Name(inner)}
	u.table.Add(column)
	u.unpivot.items = append(u.unpivot.items, sqltree.As(value, inner))
	return column
}

func (u *unpivot) build(w *writer, want order) relation {
	d := w.dialect
	ordered := want != anyOrder
	occurrences := sqltree.Values{Alias: "occurrences", Column: u.occurrence}
	for i := range u.count {
		occurrences.Rows = append(occurrences.Rows, sqltree.Format("%d", i+1))
	}
	copies := sqltree.Join{Left: u.buildInput(w, ordered || u.showsKey).from, Kind: sqltree.CrossJoin, Right: occurrences}
	items := slices.Clip(u.items)
	if ordered {
		number := sqltree.Format("%s * %d + %s", d.Column(u.key), u.count, d.Column(u.occurrence))
		items = append(items, sqltree.As(number, rowNumber))
	}
	return w.extend(u.label.of("normalized"), relation{from: copies, numbered: ordered}, items...)
}

// buildInput reads the wide rows, with the key if they are to be counted.
func (u *unpivot) buildInput(w *writer, counted bool) relation {
	if !counted {
		return u.input.read(w, anyOrder, u.key)
	}
	// The input's own number may have gaps.
	given := u.key + " given"
	key := w.dialect.RowNumber(nil, []sqltree.Order{{Value: w.dialect.Column(given)}})
	return w.extend(u.label.of("counted"), u.input.read(w, numberedOrder, given), sqltree.As(key, u.key))
}
