package plan

import (
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
)

// RejectReason names the last column of a reject_target.
const RejectReason = "reject_reason"

// What happens to a row. The first four are PowerCenter's numbers.
const (
	Inserted = iota
	Updated
	Deleted
	Rejected
	// Unmatched is an update or delete that finds no row.
	Unmatched
)

func (p *Pass) bindMerge() {
	if len(p.def.Keys) == 0 {
		p.invalid("keys", "write: %s needs keys: the target columns that identify a row", p.def.Write)
	}
	names := model.NewNames(model.ColumnNames(p.columns))
	for _, key := range p.def.Keys {
		if _, found := names.Find(key); !found && !p.open {
			p.invalid("keys", "the key %s is not a column that the step writes. %s", key, model.Choose(key, names.List()))
		}
	}
	if p.def.RejectTarget != "" && names.Taken(RejectReason) {
		p.fail(p.at("reject_target"), model.DuplicateTarget, "the reject_target adds a column %s, and the step already has one. Rename it", RejectReason)
	}
	if p.def.Write != model.Strategy {
		return
	}
	if p.def.Strategy == "" {
		p.invalid("strategy", "write: strategy needs a strategy, such as IIF(result.active, DD_INSERT, DD_DELETE)")
		return
	}
	v, problems := p.resultScope().Bind(p.def.Strategy)
	if v = p.accept(p.at("strategy"), v, problems); !v.Type.IsNumber() && !v.Type.Is(model.Unknown) {
		p.fail(p.at("strategy"), model.WrongType, "the strategy gives %s. It must give DD_INSERT, DD_UPDATE, DD_DELETE or DD_REJECT", v.Type)
	}
	p.strategy = &v
}

// Merge writes the SQL that sorts a step's rows into inserts, updates, deletes and rejects.
type Merge struct {
	fit.Fit
	pass  *Pass
	route string
	// keys are positions among the step's columns.
	keys []int
	// Action names the column that says what happens to a row.
	Action        string
	asked, reason string
}

// Merge prepares an upsert or strategy write of one route into a table that has these columns.
func (p *Pass) Merge(route string, target []dialect.Field) (*Merge, error) {
	fitted, err := fit.New(p.dialect, p.columns, target)
	if err != nil {
		return nil, err
	}
	names := newNamer(p.dialect)
	for _, column := range slices.Concat(p.columns, dialect.Columns(target)) {
		names.taken.Add(column.Name)
	}
	m := &Merge{Fit: fitted, pass: p, route: route, Action: names.add("weft_action"), asked: names.add("weft_asked"), reason: names.add("weft_reason")}
	index := model.NewNames(model.ColumnNames(p.columns))
	for _, key := range p.def.Keys {
		if i, _ := index.Find(key); !slices.Contains(m.keys, i) {
			m.keys = append(m.keys, i)
		}
	}
	return m, nil
}

// Keys names the key columns as the target spells them.
func (m *Merge) Keys() []string { return pickFrom(m.Names, m.keys) }

// SortQuery selects the rows with their actions. target is the table's SQL name, or empty if there is none yet.
// The other queries read a scratch table of this one.
func (m *Merge) SortQuery(target string) (string, error) {
	p, d := m.pass, m.pass.dialect
	b := newBuilder(d, Options{})
	s := p.buildResult(b, m.route, keptOrder)
	s.names = append(slices.Clip(s.names), m.asked)
	var nulls, same, oldKeys []string
	for n, i := range m.keys {
		old := fmt.Sprintf("weft_key%d", n+1)
		nulls, same = append(nulls, dialect.Name(p.columns[i].Name)+" IS NULL"), append(same, m.Values[i]+" = "+dialect.Name(old))
		oldKeys = append(oldKeys, as(dialect.Name(m.Names[i]), old))
	}
	asked := "0"
	if p.strategy != nil {
		asked = p.strategy.SQL
	}
	s.relation = b.extend(p.label("asked"), s.relation, as(fmt.Sprintf("CASE %s WHEN 0 THEN 0 WHEN 1 THEN 1 WHEN 2 THEN 2 WHEN 3 THEN 3 ELSE -1 END", asked), m.asked))
	rows := b.finish(p.label("rows"), s, numberedOrder, false)
	renamed := selection{relation: rows.relation}
	for i, column := range p.columns {
		renamed.items = append(renamed.items, as(dialect.Name(rows.names[i]), column.Name))
	}
	renamed.items = append(renamed.items, dialect.Name(m.asked), dialect.Name(rowNumber))
	from, found := b.add(p.label("new"), renamed), "false"
	own := from.from + ".*"
	if target != "" {
		old := b.add(p.label("old"), selection{distinct: true, items: oldKeys, relation: relation{from: target}})
		from, found = relation{from: from.from + " LEFT JOIN " + old.from + " ON " + strings.Join(same, " AND ")}, `"weft_key1" IS NOT NULL`
	}
	action, reason := m.verdicts(strings.Join(nulls, " OR "), found)
	last := selection{items: []string{own, as(action, m.Action), as(reason, m.reason)}, relation: from}
	return b.with(len(b.ctes)) + last.sql(""), b.err
}

// verdicts returns the SQL for a row's action and for the reason to reject it.
func (m *Merge) verdicts(nullKey, found string) (action, reason string) {
	asked := dialect.Name(m.asked)
	rejects := [][2]string{
		{asked + " = 3", "the strategy gave DD_REJECT"},
		{asked + " = -1", "the strategy gave NULL or an unknown value"},
		{nullKey, "a key is NULL"},
	}
	otherwise := fmt.Sprintf("WHEN %s THEN %d ELSE %d", found, Updated, Inserted)
	if m.pass.strategy != nil {
		rejects = append(rejects, [2]string{asked + " = 0 AND " + found, "the key to insert already exists"})
		otherwise = fmt.Sprintf("WHEN %s = 0 OR %s THEN %[1]s ELSE %[3]d", asked, found, Unmatched)
	}
	for _, reject := range rejects {
		action += fmt.Sprintf("WHEN %s THEN %d ", reject[0], Rejected)
		reason += fmt.Sprintf("WHEN %s THEN %s ", reject[0], dialect.Literal(reject[1]))
	}
	return "CASE " + action + otherwise + " END", m.pass.dialect.Cast("CASE "+reason+"END", model.Of(model.Text))
}

// Wanted is the part of a table of SortQuery that the strategy did not itself reject.
func (m *Merge) Wanted(table string) string {
	tests := []string{dialect.Name(m.asked) + " BETWEEN 0 AND 2"}
	for _, i := range m.keys {
		tests = append(tests, dialect.Name(m.pass.columns[i].Name)+" IS NOT NULL")
	}
	return fmt.Sprintf(`(SELECT * FROM %s WHERE %s) AS "wanted"`, table, strings.Join(tests, " AND "))
}

// RepeatQuery gives a key that two rows have, as text, if there is one. target is as for SortQuery.
func (m *Merge) RepeatQuery(table, target string) string {
	d := m.pass.dialect
	var shown []bind.Value
	var own, held, keys []string
	for n, i := range m.keys {
		column := m.pass.columns[i]
		key := fmt.Sprintf("weft_key%d", n+1)
		shown = append(shown, bind.Value{SQL: dialect.Name(column.Name), Type: column.Type})
		own = append(own, m.Values[i]+" AS "+key)
		held = append(held, dialect.Name(m.Names[i])+" AS "+key)
		keys = append(keys, equatable(d, key, column.Type))
	}
	rows := fmt.Sprintf("SELECT %s, %s AS shown, %s AS place FROM %s", strings.Join(own, ", "), keyText(d, shown), dialect.Name(rowNumber), m.Wanted(table))
	if target != "" {
		// None of the target's rows is added, but the keys take on its collations.
		rows = fmt.Sprintf("SELECT %s, '' AS shown, 0 AS place FROM %s WHERE false UNION ALL %s", strings.Join(held, ", "), target, rows)
	}
	return fmt.Sprintf(`SELECT min(shown) FROM (%s) AS "keys" GROUP BY %s HAVING count(*) > 1 ORDER BY min(place) LIMIT 1`, rows, strings.Join(keys, ", "))
}

// CountQuery gives each action with its number of rows.
func (m *Merge) CountQuery(table string) string {
	return fmt.Sprintf("SELECT %s, count(*) FROM %s GROUP BY 1", dialect.Name(m.Action), table)
}

// ChangesQuery gives the rows in the target's names and types, with their actions.
func (m *Merge) ChangesQuery(table string) string {
	return fmt.Sprintf("SELECT %s, %s FROM %s", m.List(), dialect.Name(m.Action), table)
}

// InsertsQuery gives the rows of a target that does not exist yet.
func (m *Merge) InsertsQuery(table string) string {
	return fmt.Sprintf("SELECT %s FROM %s WHERE %s = %d", m.List(), table, dialect.Name(m.Action), Inserted)
}

// Rejects returns the rejected rows, each with its reason.
func (m *Merge) Rejects(table string) Rows {
	p := m.pass
	return Rows{
		Columns: p.ColumnsOf(Output{Rejects: true}),
		dialect: p.dialect, label: p.label("rejects"), ordered: true,
		build: func(b *builder, _ order) sorted {
			from := relation{from: table, numbered: true}.only(fmt.Sprintf("%s = %d", dialect.Name(m.Action), Rejected))
			return named{b.extend(p.label("rejected"), from), append(model.ColumnNames(p.columns), m.reason)}.sorted()
		},
	}
}
