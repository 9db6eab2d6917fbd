package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/internal/typed"
)

// changeColumns are what a comparison gives after its keys.
var changeColumns = []string{model.ChangeColumn, model.NameColumn, model.BeforeColumn, model.AfterColumn}

// comparedTable is one of the two tables of a compare step.
type comparedTable struct {
	unionMember
	rows  Rows
	names *model.Names
	shown string
}

func readCompare(b *binder) *source {
	if len(b.def.Sources) != model.ComparedTables {
		b.invalid(model.KeySources, "a compare step needs two tables in sources: the one before, and the one after")
		return readNothing(b)
	}
	refuseJoinSettings(b)
	if len(b.def.Keys) == 0 {
		b.invalid(model.KeyKeys, "a compare step needs keys: the columns that identify a row in both tables")
	}
	before, after := bindComparedTables(b)
	c := &comparison{label: b.label, pairing: newPairing(newNamer(b.dialect), before.rows, after.rows), shown: [2]string{before.shown, after.shown}}
	table := &bind.Table{Names: b.ownNames(), Label: "the comparison"}
	c.bindKeys(b, table, before, after)
	c.bindValues(b, before, after)
	for _, name := range changeColumns {
		c.expose(b, table, name, textType)
	}
	b.usage.origins[table.Find(model.BeforeColumn)] = before.origins()
	b.usage.origins[table.Find(model.AfterColumn)] = after.origins()
	return &source{tables: b.oneTable(table), ordered: true, build: c.build}
}

// refuseJoinSettings reports what only a join reads, since it would be ignored in silence.
func refuseJoinSettings(b *binder) {
	for i, in := range b.def.Sources {
		if in.JoinType != "" || len(in.JoinMap) > 0 || in.JoinWhere != "" || in.OnMultiple != "" || len(in.OrderBy) > 0 {
			b.fail(b.atInput(i, model.KeySource), model.Invalid, "a compare step pairs rows by its keys, so its tables take no "+
				"join_type, join_map, join_where, on_multiple or order_by. To pair columns of different names, rename one in target_columns")
		}
	}
}

// bindComparedTables binds both tables. A column that one file has as text is read as text from the other too,
// since a value's printed form need not be what its file says.
func bindComparedTables(b *binder) (before, after comparedTable) {
	written := b.def.Sources
	problems, inputs := len(b.problems), len(b.inputs)
	before, after = bindComparedTable(b, 0), bindComparedTable(b, 1)
	b.def.Sources = []model.Input{before.alignedWith(after, written[0]), after.alignedWith(before, written[1])}
	if !reflect.DeepEqual(b.def.Sources, written) {
		b.problems = b.problems[:problems]
		b.inputs = b.inputs[:inputs]
		before, after = bindComparedTable(b, 0), bindComparedTable(b, 1)
	}
	b.def.Sources = written
	return before, after
}

func bindComparedTable(b *binder, i int) comparedTable {
	member := bindMember(b, i)
	rows := member.Rows("")
	names := model.NewNames(model.ColumnNames(rows.Columns))
	return comparedTable{unionMember: member, rows: rows, names: names, shown: b.shownName(b.def.Sources[i].Source)}
}

// isPlainFile reports whether the table is a file whose columns pass through.
func (t comparedTable) isPlainFile() bool {
	return t.Def.TargetColumns == nil && slices.ContainsFunc(t.inputs, func(in *input) bool { return in.def.Source == t.Def.Source && in.isFile() })
}

// alignedWith returns the table's settings, with text as the type of each detected column that is text in the other file.
func (t comparedTable) alignedWith(other comparedTable, def model.Input) model.Input {
	// The table's own filter may need the types as they are.
	if !t.isPlainFile() || !other.isPlainFile() || def.SourceWhere != "" {
		return def
	}
	var saved model.Names
	for _, column := range def.SourceColumns {
		saved.Add(column.Source)
	}
	for _, column := range t.rows.Columns {
		at, isPaired := other.names.Find(column.Name)
		isText := isPaired && other.rows.Columns[at].Type.Is(model.Text) && !other.doubts(at).Valueless
		if isText && !column.Type.Is(model.Text) && !saved.Taken(column.Name) {
			def.SourceColumns = append(slices.Clip(def.SourceColumns), model.SourceColumn{Source: column.Name, DType: textType.String()})
		}
	}
	return def
}

func (t comparedTable) doubts(position int) model.Doubts { return doubtsAt(t.rows.doubts, position) }

func (t comparedTable) origins() []Origin { return slices.Concat(t.Lineage()...) }

// key finds a key's column, and reports one that is not there.
func (t comparedTable) key(b *binder, name string) (int, bool) {
	at, found := t.names.Find(name)
	if !found && !t.rows.open {
		b.report(b.at(model.KeyKeys), model.Problem{
			Code: model.UnknownColumn, Severity: model.Error, Table: t.shown, Suggestion: model.Nearest(name, t.names.List()),
			Message: fmt.Sprintf("the key %s is not a column of %s. %s", name, t.shown, model.Choose(name, t.names.List())),
		})
	}
	return at, found
}

func (c *comparison) bindKeys(b *binder, table *bind.Table, before, after comparedTable) {
	// The four columns that follow keep their names, whatever the keys are called.
	names := model.NewNames(changeColumns)
	var seen model.Names
	for _, name := range b.def.Keys {
		if seen.Taken(name) {
			continue
		}
		seen.Add(name)
		i, inBefore := before.key(b, name)
		j, inAfter := after.key(b, name)
		if !inBefore || !inAfter {
			c.expose(b, table, names.AddFree(name), model.Type{})
			continue
		}
		key := c.pair(i, j)
		doubts := before.doubts(i).With(after.doubts(j))
		b.refuse(b.at(model.KeyKeys), cmp.Or(doubts.Naming, doubts.Key))
		refuseDoubtfulPair(b, key, doubts)
		c.keys = append(c.keys, key)
		column := c.expose(b, table, names.AddFree(key.name), key.equatableType())
		column.Doubts = doubts
		b.usage.origins[column] = slices.Concat(before.written()[i].origins, after.written()[j].origins)
	}
}

// refuseDoubtfulPair stops a comparison of a typed column with text that may be meant as that type.
func refuseDoubtfulPair(b *binder, pair columnPair, doubts model.Doubts) {
	_, hasCommonType := typed.Common(pair.before.dtype, pair.after.dtype)
	if !hasCommonType && !pair.before.valueless && !pair.after.valueless {
		b.refuse(b.at(model.KeySources), doubts.Conversion)
	}
}

// bindValues pairs the columns that are no keys: the first table's in its order, and then those that only the second has.
func (c *comparison) bindValues(b *binder, before, after comparedTable) {
	keys := model.NewNames(b.def.Keys)
	paired := map[int]bool{}
	for i, column := range before.rows.Columns {
		j, found := after.names.Find(column.Name)
		paired[j] = paired[j] || found
		switch {
		case keys.Taken(column.Name):
		case found:
			pair := c.pair(i, j)
			refuseDoubtfulPair(b, pair, before.doubts(i).With(after.doubts(j)))
			c.values = append(c.values, pair)
		default:
			warnOfUnpaired(b, column.Name, before, after)
			c.values = append(c.values, c.pair(i, -1))
		}
	}
	for j, column := range after.rows.Columns {
		if !paired[j] && !keys.Taken(column.Name) {
			warnOfUnpaired(b, column.Name, after, before)
			c.values = append(c.values, c.pair(-1, j))
		}
	}
}

func warnOfUnpaired(b *binder, name string, having, lacking comparedTable) {
	if lacking.rows.open {
		return
	}
	b.report(b.at(model.KeySources), model.Problem{
		Code: model.UnpairedColumn, Severity: model.Warning, Column: name, Table: lacking.shown,
		Message: fmt.Sprintf("%s has a column %s and %s has none, so it counts as NULL there", having.shown, name, lacking.shown),
	})
}

// expose adds a column to the table that the mapper sees.
func (c *comparison) expose(b *binder, table *bind.Table, name string, dtype model.Type) *bind.Column {
	inner := b.names.add(name)
	column := &bind.Column{Name: name, Type: dtype, SQL: b.dialect.Name(inner)}
	c.inner = append(c.inner, inner)
	table.Add(column)
	return column
}
