package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

const maxDynamicColumns = 1000

// What a dynamic column calls its key, its label and its position.
const (
	keyName   = "__key__"
	labelName = "__label__"
	indexName = "__index__"
)

// dynamicKeys is the bound `rows` of one entry of dynamic_columns.
type dynamicKeys struct {
	place             model.Place
	key, label, order bind.Value
	where             *filter
	check             *lossCheck
}

// addDynamicColumns puts the columns for each key in their places. A check binds each template once, with no key.
func addDynamicColumns(m *mapper, columns []*targetColumn, names *model.Names) []*targetColumn {
	// added counts those already put after a column, so that two entries keep their order.
	added := map[string]int{}
	for i, def := range m.def.DynamicColumns {
		before := len(m.problems)
		keys := bindDynamicKeys(m.binder, def, m.atRow(i, model.KeyDynamicColumns))
		position := len(columns)
		if def.After != "" {
			after := indexOfColumn(columns, def.After)
			if after < 0 && !m.open {
				m.fail(keys.place, model.Invalid, "after names %s, which is not a target column. %s",
					def.After, model.Choose(def.After, names.List()))
			}
			position = after + 1 + added[model.Fold(def.After)]
		}
		if model.HasErrors(m.problems[before:]) {
			m.open = true
			continue
		}
		m.mapping.dynamicKeys = append(m.mapping.dynamicKeys, keys)
		var made []*targetColumn
		for index, found := range keys.find(m) {
			for _, template := range def.Target {
				made = append(made, keys.column(m.binder, template, found, index+1, names))
			}
		}
		columns = slices.Insert(columns, position, made...)
		added[model.Fold(def.After)] += len(made)
	}
	return columns
}

func bindDynamicKeys(b *binder, def model.DynamicColumns, place model.Place) dynamicKeys {
	keys := dynamicKeys{place: place}
	rows := def.Rows
	if rows.Key == "" || len(def.Target) == 0 {
		b.fail(place, model.Invalid, "an entry of dynamic_columns needs rows with a key, and a target")
		return keys
	}
	scope := b.inputScope()
	keys.key = b.expression(scope, rows.Key, place)
	keys.label = b.expression(scope, cmp.Or(rows.Label, rows.Key), place)
	keys.order = b.expression(scope, cmp.Or(rows.Order, rows.Key), place)
	subject := settingLoss(model.KeyDynamicColumns, "")
	keys.where = b.filter(scope, rows.Where, place, subject)
	keys.check = newLossCheck(subject, keys.key.Loss.And(keys.label.Loss).And(keys.order.Loss))
	if t := keys.key.Type; !t.IsInteger() && !t.Is(model.Text, model.Boolean, model.Unknown) {
		b.fail(place, model.WrongType, "a key must be text, an integer or a boolean, and this one is %s. "+
			"Cast it, as in cast(%s, Text)", t, rows.Key)
	}
	if b.def.Spec().SideEffects {
		b.fail(place, model.Invalid, "a %s step cannot have dynamic_columns. Add a step that reads this one", b.def.Kind)
	}
	return keys
}

// find returns each key with its label, as text.
func (k dynamicKeys) find(m *mapper) []model.Row {
	if m.mode == Check || model.HasErrors(m.problems) || m.open {
		return []model.Row{{{Null: true}, {Null: true}}}
	}
	found, err := m.compiler.catalog.FirstRows(k.rows(m.binder), maxDynamicColumns+1)
	if err != nil {
		m.fail(k.place, model.Invalid, "the keys cannot be read: %v", err)
		m.open = true
	}
	return found
}

// rows has each key once, with the label of its first row by order.
func (k dynamicKeys) rows(b *binder) Rows {
	d := b.dialect
	byOrder := sortKey{name: "order", dtype: k.order.Type}
	build := func(w *writer, _ order) sorted {
		all := w.choose(b.label.of("keys"), k.where.apply(w, b.source.buildFiltered(w, anyOrder)),
			sqltree.As(k.key.Expr(), "key"), sqltree.As(k.label.Expr(), "label"), sqltree.As(k.order.Expr(), "order"))
		distinct := all.selecting(sqltree.All)
		distinct.Distinct = true
		candidates := sorted{
			relation: w.add(b.label.of("distinct keys"), distinct, false),
			keys:     []sortKey{byOrder, {name: "label", dtype: k.label.Type}},
		}
		eachKey := []sqltree.Expr{d.Column("key")}
		return sorted{
			relation: w.firstOfEach(b.label.of("first keys"), candidates.relation, eachKey, candidates.order(d), "choice"),
			names:    []string{"key", "label"},
			keys:     []sortKey{byOrder, {name: "key", dtype: k.key.Type}},
		}
	}
	columns := []model.Column{{Name: "key", Type: k.key.Type}, {Name: "label", Type: k.label.Type}}
	return Rows{Columns: columns, dialect: d, ordered: true, build: build}
}

// countLosses notes what finding the keys loses in the step's input rows.
func (k dynamicKeys) countLosses(w *writer, from relation) {
	if k.where != nil {
		from = from.only(k.where.checked(w, from, false))
	}
	w.countLossesAt(from, k.check)
}

var variableShape = regexp.MustCompile(`\{([\pL_][\pL\pN_]*)\}`)

// column fills in a template for one key and its label.
func (k dynamicKeys) column(b *binder, def model.TargetColumn, found model.Row, index int, names *model.Names) *targetColumn {
	if def.Target == "" {
		b.fail(k.place, model.Invalid, "a dynamic column has no name. Give it a target, such as __label__")
	}
	position := model.Cell{Text: strconv.Itoa(index)}
	texts := []string{keyName, spelled(found[0]), labelName, spelled(found[1]), indexName, position.Text}
	c := &targetColumn{def: def, place: k.place, name: names.AddFree(nonBlank(strings.NewReplacer(texts...).Replace(def.Target)))}
	for i := range texts {
		// A key that looks like a variable is still only text.
		texts[i] = variableShape.ReplaceAllString(texts[i], "{{$1}}")
	}
	c.def.Constant = strings.NewReplacer(texts...).Replace(def.Constant)
	c.named = map[string]bind.Value{
		keyName:   literal(b, found[0], k.key.Type),
		labelName: literal(b, found[1], k.label.Type),
		indexName: literal(b, position, model.Of(model.Bigint)),
	}
	if b.mode == Check {
		// The stand-in is checked, but is no column of the result.
		c.def.Output = new(false)
		c.def.Agg = b.def.AggOf(def)
	}
	return c
}

func spelled(cell model.Cell) string {
	if cell.Null {
		return "NULL"
	}
	return cell.Text
}

// literal turns printed text back into a value of its type.
func literal(b *binder, cell model.Cell, dtype model.Type) bind.Value {
	if cell.Null {
		return bind.None(b.dialect, dtype)
	}
	text := bind.TextValue(b.dialect, cell.Text)
	if v, _, err := b.scope().Convert(text, dtype); err == nil {
		return v
	}
	return text
}
