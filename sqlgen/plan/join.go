package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// joinWords maps each join_type that pairs rows to its SQL. The first table is PowerCenter's detail.
var joinWords = map[string]string{
	"inner": "JOIN", "normal": "JOIN", "cross": "JOIN", "left": "LEFT JOIN", "master_outer": "LEFT JOIN",
	"right": "RIGHT JOIN", "detail_outer": "RIGHT JOIN", "full": "FULL JOIN", "full_outer": "FULL JOIN",
}

// join is one table of a join or lookup. The first has no conditions.
type join struct {
	*input
	kind  string
	where *bind.Value
	// left and right are the key's values on each side, in their common types.
	left, right []bind.Value
	extra       *bind.Value
	orderBy     []bind.Value
	// number names the table's row number.
	number string
}

func (j *join) filters() bool { return j.kind == "semi" || j.kind == "anti" }

func (p *Pass) bindJoin() {
	if len(p.def.Sources) < 2 {
		p.invalid("sources", "a %s needs at least two tables in sources", p.def.Kind)
	}
	if len(p.def.Sources) == 0 {
		p.readNothing()
		return
	}
	var taken model.Names
	taken.Add("result")
	for i, def := range p.def.Sources {
		names := model.TableNames(i, def.Alias)
		if def.Alias != "" && taken.Taken(def.Alias) {
			p.fail(p.atInput(i, "alias"), model.Invalid, "the name %s is taken. Give the table another alias", def.Alias)
		}
		for _, name := range names {
			taken.Add(name)
		}
		j := &join{input: p.openInput(def, p.atInput(i, "source"))}
		p.expose(j.input, names, names[0]+".")
		j.number = p.names.add(names[0] + "." + rowNumber)
		p.reportMissing(j.input, j.table)
		j.where = p.condition(p.scope(ownFilterTable(j.table)), def.SourceWhere, p.atInput(i, "source_where"))
		if i > 0 {
			p.bindMatch(j)
		}
		if p.joins = append(p.joins, j); !j.filters() {
			p.tables, p.open = append(p.tables, j.table), p.open || j.open
		}
	}
	p.reader = reader{ordered: p.joins[0].ordered(), build: p.buildJoin}
}

// ownFilterTable is a table as its own source_where sees it, where `table` means itself.
func ownFilterTable(table *bind.Table) *bind.Table {
	own := *table
	own.Names = append(slices.Clip(table.Names), "table")
	return &own
}

func (p *Pass) bindMatch(j *join) {
	def, at := j.def, func(key model.Setting) model.Place { return withKey(j.place, key) }
	oneOf(p, at("join_type"), def.JoinType, model.JoinTypes)
	j.kind = cmp.Or(def.JoinType, "inner")
	if p.def.Kind == model.Lookup {
		p.bindLookup(j)
	}
	if j.kind == "cross" && len(def.JoinMap) > 0 {
		p.fail(at("join_map"), model.Invalid, "a cross join pairs all rows, so it takes no join_map. Remove it, or choose another join_type")
	} else if j.kind != "cross" && len(def.JoinMap) == 0 && def.JoinWhere == "" {
		p.fail(at("join_map"), model.Invalid, "%s has no join_map. Name the columns to match, or set join_type: cross", j.shown)
	}
	scope := p.scope(append(slices.Clip(p.tables), j.table)...)
	for _, key := range def.JoinMap {
		left, right := p.keyColumn(p.tables, key.A, at("join_map")), p.keyColumn([]*bind.Table{j.table}, key.B, at("join_map"))
		common, comparable := scope.Common(left.Type, right.Type)
		if !comparable {
			p.fail(at("join_map"), model.WrongType, "%s is %s and %s is %s, so they cannot be matched. Give them one type, in source_columns or in an earlier step",
				key.A, left.Type, key.B, right.Type)
			continue
		}
		// Conversion to a common type cannot be refused.
		left, _, _ = scope.Convert(left, common)
		right, _, _ = scope.Convert(right, common)
		j.left, j.right = append(j.left, left), append(j.right, right)
	}
	j.extra = p.condition(scope, def.JoinWhere, at("join_where"))
}

func (p *Pass) keyColumn(tables []*bind.Table, name string, place model.Place) bind.Value {
	table, own := p.locate(tables, name, place)
	return p.column(table, own, place)
}

// locate returns the table that a source name means, and the column's name within it.
func (p *Pass) locate(tables []*bind.Table, name string, place model.Place) (*bind.Table, string) {
	var prefixed, open *bind.Table
	var rest string
	var having []*bind.Table
	for _, table := range tables {
		for _, prefix := range table.Names {
			if own, ok := strings.CutPrefix(name, prefix+"."); ok && prefixed == nil {
				prefixed, rest = table, own
			}
		}
		if table.Find(name) != nil {
			having = append(having, table)
		} else if table.Open {
			open = table
		}
	}
	switch {
	case prefixed != nil && (len(having) == 0 || prefixed.Find(rest) != nil):
		return prefixed, rest
	case len(having) == 0:
		return cmp.Or(open, tables[0]), name
	case len(having) > 1 && !having[0].Open && !having[1].Open:
		p.warn(place, model.AmbiguousColumn, "both %s and %s have a column %s, and the first is used. Write %s.%[3]s or %[5]s.%[3]s",
			having[0].Label, having[1].Label, name, having[0].Names[0], having[1].Names[0])
	}
	return having[0], name
}

func (j *join) condition(d *dialect.Dialect) string {
	var tests []string
	for i, left := range j.left {
		form := "%s = %s"
		if j.def.NullsMatch {
			form = d.NullSafeEqual
		}
		tests = append(tests, fmt.Sprintf(form, equatable(d, left.SQL, left.Type), equatable(d, j.right[i].SQL, left.Type)))
	}
	if j.extra != nil {
		tests = append(tests, j.extra.SQL)
	}
	return cmp.Or(strings.Join(tests, " AND "), "true")
}

// side builds one table, after its own filter.
func (p *Pass) side(b *builder, j *join, numbered bool) relation {
	want := anyOrder
	if numbered {
		want = numberedOrder
	}
	return b.settle(p.label("filtered "+j.table.Names[0]), p.read(b, j.input, want, j.number).keep(j.where))
}

func (p *Pass) buildJoin(b *builder, want order) relation {
	joined, numbers := p.joinFirst(b, len(p.joins), want != anyOrder && p.reader.ordered)
	switch len(numbers) {
	case 0:
		return joined
	case 1:
		joined = b.extend(p.label("ordered"), joined, as(numbers[0], rowNumber))
	default:
		for i := range numbers {
			numbers[i] += " NULLS LAST"
		}
		joined = b.extend(p.label("ordered"), joined, as(numberBy(nil, numbers), rowNumber))
	}
	joined.numbered = true
	return joined
}

// joinFirst joins the first count tables. If ordered, it also returns the columns that order the result.
func (p *Pass) joinFirst(b *builder, count int, ordered bool) (joined relation, numbers []string) {
	lookup := p.def.Kind == model.Lookup
	byRow := lookup && slices.ContainsFunc(p.joins, func(j *join) bool { return j.extra != nil })
	joined = p.side(b, p.joins[0], ordered || byRow)
	if ordered {
		numbers = []string{dialect.Name(p.joins[0].number)}
	}
	for _, j := range p.joins[1:count] {
		label := p.label("joined " + j.table.Names[0])
		joined.numbered = false
		switch {
		case lookup:
			joined = p.buildLookup(b, joined, j)
		case j.filters():
			test := fmt.Sprintf("EXISTS (SELECT 1 FROM %s WHERE %s)", p.side(b, j, false).from, j.condition(b.dialect))
			if j.kind == "anti" {
				test = "NOT " + test
			}
			joined = b.extend(label, joined.only(test))
		default:
			numbered := ordered && j.ordered()
			joined = b.extend(label, joinOf(b, joined, joinWords[j.kind], p.side(b, j, numbered), j))
			if numbered {
				numbers = append(numbers, dialect.Name(j.number))
			}
		}
	}
	joined.numbered = false
	return joined, numbers
}

func joinOf(b *builder, left relation, words string, right relation, j *join) relation {
	condition := j.condition(b.dialect)
	if key := b.dialect.FullJoinKey; key != "" && words == joinWords["full"] && len(j.left) == 0 {
		condition = fmt.Sprintf(key, left.from, right.from) + " AND " + condition
	}
	return relation{from: fmt.Sprintf("%s\n  %s %s ON %s", left.from, words, right.from, condition)}
}

// keyText is SQL for a key as people read it.
func keyText(d *dialect.Dialect, key []bind.Value) string {
	parts := make([]string, len(key))
	for i, v := range key {
		parts[i] = "coalesce(" + d.Print(v.SQL, v.Type) + ", 'NULL')"
	}
	return cmp.Or(strings.Join(parts, " || ', ' || "), "''")
}
