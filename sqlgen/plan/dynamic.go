package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

const maxDynamicColumns = 1000

// dynamicKeys is the bound `rows` of one entry of dynamic_columns.
type dynamicKeys struct {
	key, label, order bind.Value
	where             *bind.Value
}

// addDynamicRows puts the rows for each key in their places. A check binds each template once, with no key.
func (p *Pass) addDynamicRows(rows []*row, names *model.Names) []*row {
	// added counts the rows already put after a column, so that two entries keep their order.
	added := map[string]int{}
	for i, def := range p.def.DynamicColumns {
		place, before := p.atRow(i, "dynamic_columns"), len(p.problems)
		keys := p.bindDynamicKeys(def, place)
		position := len(rows)
		if def.After != "" {
			position = 1 + slices.IndexFunc(rows, func(r *row) bool { return model.Fold(r.name) == model.Fold(def.After) })
			if position == 0 && !p.open {
				p.fail(place, model.Invalid, "after names %s, which is not a target column. %s", def.After, model.Choose(def.After, names.List()))
			}
			position += added[model.Fold(def.After)]
		}
		if model.HasErrors(p.problems[before:]) {
			p.open = true
			continue
		}
		var made []*row
		for index, found := range p.findKeys(keys, place) {
			for _, template := range def.Target {
				made = append(made, p.dynamicRow(template, keys, found, index+1, place, names))
			}
		}
		rows = slices.Insert(rows, position, made...)
		added[model.Fold(def.After)] += len(made)
	}
	return rows
}

func (p *Pass) bindDynamicKeys(def model.DynamicColumns, place model.Place) dynamicKeys {
	if def.Rows.Key == "" || len(def.Target) == 0 {
		p.fail(place, model.Invalid, "an entry of dynamic_columns needs rows with a key, and a target")
		return dynamicKeys{}
	}
	scope := p.scope(p.tables...)
	value := func(text string) bind.Value {
		v, problems := scope.Bind(cmp.Or(text, def.Rows.Key))
		return p.accept(place, v, problems)
	}
	keys := dynamicKeys{key: value(def.Rows.Key), label: value(def.Rows.Label), order: value(def.Rows.Order), where: p.condition(scope, def.Rows.Where, place)}
	if t := keys.key.Type; !t.IsInteger() && !t.Is(model.Text, model.Boolean, model.Unknown) {
		p.fail(place, model.WrongType, "a key must be text, an integer or a boolean, and this one is %s. Cast it, as in cast(%s, Text)", t, def.Rows.Key)
	}
	if p.call != nil {
		p.fail(place, model.Invalid, "a procedure step cannot have dynamic_columns. Add a step that reads this one")
	}
	return keys
}

// findKeys returns each key with its label, as text.
func (p *Pass) findKeys(keys dynamicKeys, place model.Place) []model.Row {
	if p.compiler.mode == Check || model.HasErrors(p.problems) || p.open {
		return []model.Row{{{Null: true}, {Null: true}}}
	}
	d, b := p.dialect, newBuilder(p.dialect, Options{})
	from := b.add(p.label("keys"), selection{
		items: []string{as(keys.key.SQL, "key"), as(keys.label.SQL, "label"), as(keys.order.SQL, "order")}, relation: p.filtered(b, anyOrder).keep(keys.where),
	})
	// The label is that of the key's first row by order.
	orderKey, keyKey := sortKey{name: "order", dtype: keys.order.Type}, sortKey{name: "key", dtype: keys.key.Type}
	firsts := orderList(d, "", []sortKey{orderKey, {name: "label", dtype: keys.label.Type}}, false)
	from = b.add(p.label("distinct keys"), selection{distinct: true, items: []string{"*"}, relation: relation{from: from.from}})
	from = p.firstOfEach(b, "first keys", from, []bind.Value{{SQL: dialect.Name("key")}}, firsts, "choice")
	last := selection{
		items: []string{d.Print(dialect.Name("key"), keys.key.Type), d.Print(dialect.Name("label"), keys.label.Type)}, relation: from,
		tail: []string{"ORDER BY " + strings.Join(orderList(d, from.from+".", []sortKey{orderKey, keyKey}, false), ", "), fmt.Sprintf("LIMIT %d", maxDynamicColumns+1)},
	}
	var found []model.Row
	if b.err == nil {
		found, b.err = p.compiler.catalog.Rows(b.with(len(b.ctes)) + last.sql(""))
	}
	if b.err != nil {
		p.fail(place, model.Invalid, "the keys cannot be read: %v", b.err)
		p.open = true
	}
	return found
}

var variableShape = regexp.MustCompile(`\{([\pL_][\pL\pN_]*)\}`)

func (p *Pass) dynamicRow(def model.TargetColumn, keys dynamicKeys, found model.Row, index int, place model.Place, names *model.Names) *row {
	spelled := func(cell model.Cell) string {
		if cell.Null {
			return "NULL"
		}
		return cell.Text
	}
	texts := []string{"__key__", spelled(found[0]), "__label__", spelled(found[1]), "__index__", strconv.Itoa(index)}
	r := &row{def: def, place: place, name: names.AddFree(nonBlank(strings.NewReplacer(texts...).Replace(def.Target)))}
	if def.Target == "" {
		p.fail(place, model.Invalid, "a dynamic column has no name. Give it a target, such as __label__")
	}
	for i := range texts {
		// A key that looks like a variable is still only text.
		texts[i] = variableShape.ReplaceAllString(texts[i], "{{$1}}")
	}
	r.def.Constant = strings.NewReplacer(texts...).Replace(def.Constant)
	r.named = map[string]bind.Value{
		"__key__": p.literal(found[0], keys.key.Type), "__label__": p.literal(found[1], keys.label.Type),
		"__index__": p.literal(model.Cell{Text: strconv.Itoa(index)}, model.Of(model.Bigint)),
	}
	if p.compiler.mode == Check {
		// The stand-in is checked, but is no column of the result.
		r.def.Output = new(false)
		r.def.Agg = p.def.AggOf(def)
	}
	return r
}

// literal turns printed text back into a value of its type.
func (p *Pass) literal(cell model.Cell, dtype model.Type) bind.Value {
	if cell.Null {
		return bind.Null(p.dialect, dtype)
	}
	text := bind.TextValue(p.dialect, cell.Text)
	if v, _, err := p.scope().Convert(text, dtype); err == nil {
		return v
	}
	return text
}
