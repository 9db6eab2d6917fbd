package plan

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
	"weft/sqlgen/sqltree"
)

// What happens to a row. The first four are PowerCenter's numbers.
const (
	Inserted = iota
	Updated
	Deleted
	Rejected
	// Unmatched is an update or delete that finds no row.
	Unmatched
)

// Merge writes the SQL that sorts a step's rows into inserts, updates, deletes and rejects.
type Merge struct {
	fit.Fit
	// Action names the column that says what happens to a row.
	Action string

	dialect *dialect.Dialect
	pass    *BoundStep
	rows    Rows
	target  Target
	columns []model.Column
	// keys are positions among the columns.
	keys []int
	// asked names the column with the strategy's own answer, and reason that with the reason to reject.
	asked, reason string
}

// Asked returns the rows of an upsert or strategy, with the strategy's answer as a last column.
func (s *BoundStep) Asked(output Output) Rows {
	own := s.Rows(output.Route)
	names := newNamer(s.dialect)
	for _, name := range slices.Concat(model.ColumnNames(own.Columns), innerNames(s.written())) {
		names.taken.Add(name)
	}
	name := names.add("weft_asked")
	asked := own
	asked.Columns = append(slices.Clip(own.Columns), model.Column{Name: name, Type: model.Of(model.Integer)})
	if own.doubts != nil {
		asked.doubts = append(slices.Clip(own.doubts), model.Doubts{})
	}
	asked.build = func(w *writer, want order) sorted {
		rows := own.build(w, want)
		strategy := sqltree.Raw("0")
		if s.strategy != nil {
			strategy = s.strategy.Expr()
			// Stored rows do not bring the tables that it may read.
			s.source.declared.build(w)
		}
		answer := sqltree.Format("CASE %s WHEN 0 THEN 0 WHEN 1 THEN 1 WHEN 2 THEN 2 WHEN 3 THEN 3 ELSE -1 END", strategy)
		rows.relation = w.extend(s.label.of("asked"), rows.relation, sqltree.As(answer, name))
		rows.names = append(rows.names, name)
		return rows
	}
	return asked
}

// Merge prepares the write of the pass's Asked rows, in the database that has them. The target has no SQL if it does not exist yet.
func (s *BoundStep) Merge(output Output, asked Rows, target Target) (*Merge, error) {
	own := asked
	columns := asked.Columns[:len(asked.Columns)-1]
	own.Columns = columns
	fitted, err := own.fitTo(target, model.ColumnNames(columns))
	if err != nil {
		return nil, err
	}
	names := newNamer(asked.dialect)
	for _, column := range slices.Concat(columns, dialect.Columns(target.Fields)) {
		names.taken.Add(column.Name)
	}
	m := &Merge{
		Fit:     fitted,
		Action:  names.add("weft_action"),
		dialect: asked.dialect,
		pass:    s,
		rows:    asked,
		target:  target,
		columns: columns,
		asked:   names.add("weft_asked"),
		reason:  names.add("weft_reason"),
	}
	index := model.NewNames(model.ColumnNames(columns))
	for _, key := range output.Keys {
		if i, _ := index.Find(key); !slices.Contains(m.keys, i) {
			m.keys = append(m.keys, i)
		}
	}
	return m, nil
}

// Keys names the key columns as the target spells them.
func (m *Merge) Keys() []string { return pickFrom(m.Names, m.keys) }

// keyColumn names the copy of key n, from 0, that is compared.
func keyColumn(n int) string { return fmt.Sprintf("weft_key%d", n+1) }

func (m *Merge) near() nearRows { return nearRows{m.dialect, m.target, m.Fit, m.buildAsked} }

// matched is at least those of the target's rows that have one of the step's keys.
func (m *Merge) matched() string { return m.near().of(m.target.SQL, m.Keys(), m.Keys()) }

// targetKeys selects, as keyColumns, the keys of some of the target's rows.
func (m *Merge) targetKeys(among string) sqltree.Select {
	return keysOf(m.dialect, sqltree.Table{SQL: among}, m.target.fields(m.Keys()))
}

// keyValues returns the step's keys in the target's types. One that does not fit is NULL, so that it matches no row.
func (m *Merge) keyValues() []sqltree.Expr {
	values := make([]sqltree.Expr, len(m.keys))
	for n, i := range m.keys {
		values[n] = sqltree.Raw(m.IfFits(i, m.Values[i]))
	}
	return values
}

// comparedKeys returns the keyValues as they compare with the targetKeys.
func (m *Merge) comparedKeys() []sqltree.Expr {
	return compared(m.target.fields(m.Keys()), m.keyValues())
}

// testKeys returns a condition, such as "%s IS NULL", for each of the step's own key columns.
func (m *Merge) testKeys(condition string) []sqltree.Expr {
	tests := make([]sqltree.Expr, len(m.keys))
	for n, i := range m.keys {
		tests[n] = sqltree.Format(condition, m.dialect.Column(m.columns[i].Name))
	}
	return tests
}

// SortQuery selects the rows with their actions. The other queries read a scratch table of this one.
func (m *Merge) SortQuery(computed Computed) Query {
	d := m.dialect
	w := newWriter(d, Options{Computed: computed})
	rows := m.buildAsked(w)
	own := sqltree.Item{Value: sqltree.Format("%s.*", rows.name)}
	found := sqltree.Raw("false")
	if m.target.SQL != "" {
		oldKeys := m.targetKeys(m.matched())
		oldKeys.Distinct = true
		old := w.add(m.pass.label.of("old"), oldKeys, false)
		rows.from = sqltree.Join{Left: rows.from, Kind: sqltree.LeftJoin, Right: old.from, On: sameKeys(d, m.comparedKeys(), old)}
		found = sqltree.Format("%s IS NOT NULL", d.Column(keyColumn(0)))
	}
	action, reason := m.verdicts(found)
	return w.query(rows.selecting(own, sqltree.As(action, m.Action), sqltree.As(reason, m.reason)))
}

// buildAsked builds the numbered rows under their own names, each with the strategy's answer.
func (m *Merge) buildAsked(w *writer) relation {
	d := m.dialect
	label := m.pass.label
	rows := w.settle(label.of("rows"), m.rows.build(w, numberedOrder), numberedOrder)
	var items []sqltree.Item
	for i, name := range append(model.ColumnNames(m.columns), m.asked) {
		items = append(items, sqltree.As(d.Column(rows.names[i]), name))
	}
	return w.choose(label.of("new"), rows.relation, append(items, d.Items(rowNumber)...)...)
}

// Columns are those that the step writes.
func (m *Merge) Columns() []model.Column { return m.columns }

// verdicts returns a row's action, and the reason to reject it. found is the condition that the target has its key.
func (m *Merge) verdicts(found sqltree.Expr) (action, reason sqltree.Expr) {
	type reject struct {
		when sqltree.Expr
		why  string
	}
	asked := m.dialect.Column(m.asked)
	rejects := []reject{
		{sqltree.Format("%s = 3", asked), "the strategy gave DD_REJECT"},
		{sqltree.Format("%s = -1", asked), "the strategy gave NULL or an unknown value"},
		{sqltree.List(m.testKeys("%s IS NULL"), " OR "), "a key is NULL"},
	}
	otherwise := sqltree.Format("WHEN %s THEN %d ELSE %d", found, Updated, Inserted)
	if m.pass.strategy != nil {
		rejects = append(rejects, reject{sqltree.Format("%s = 0 AND %s", asked, found), "the key to insert already exists"})
		otherwise = sqltree.Format("WHEN %s = 0 OR %s THEN %s ELSE %d", asked, found, asked, Unmatched)
	}
	var actions, reasons []sqltree.Expr
	for _, r := range rejects {
		actions = append(actions, sqltree.Format("WHEN %s THEN %d", r.when, Rejected))
		reasons = append(reasons, sqltree.Format("WHEN %s THEN %s", r.when, dialect.Literal(r.why)))
	}
	action = sqltree.Format("CASE %s %s END", sqltree.List(actions, " "), otherwise)
	reason = sqltree.Format("CASE %s END", sqltree.List(reasons, " "))
	return action, m.dialect.CastValue(reason, model.Of(model.Text))
}
