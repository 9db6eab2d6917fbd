package bind

import (
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/typed"
)

// strategies are PowerCenter's constants, in the order of their values.
var strategies = []string{"dd_insert", "dd_update", "dd_delete", "dd_reject"}

// reference binds a name, an attribute or an index.
func (b *binder) reference(n *node) typed.Expr {
	reference, isReference := n.AsReference()
	switch {
	case n.Kind == exprparse.Name:
		return b.bareName(n)
	case isReference && (n.Kind != exprparse.Index || reference.Table != n.Args[0] || !b.isValueName(reference.Table)):
		return b.tableColumn(n, reference)
	case n.Kind == exprparse.Index:
		x := b.operand(n.Args[0])
		index := b.operand(n.Args[1])
		return b.keepingNull(n, b.Item(x.Expr, index.Expr), x, index)
	case isMethod(n.Text):
		return b.report(n.Span, model.Syntax, "%s is a method, so it needs parentheses: .%[1]s(…)", n.Text)
	}
	if b.faulty(n.Args[0]) {
		return typed.Unsure()
	}
	return b.report(n.Span, model.Syntax, "a value has no part named %s. For a part of a date write extract('year', value), and for JSON value['key']", n.Text)
}

// isValueName reports whether a name means a value rather than a table, as doc does in doc['key'].
func (b *binder) isValueName(n *node) bool {
	if _, named := b.scope.Named[n.Text]; named {
		return true
	}
	column, _ := b.findBare(n.Text)
	return b.findTable(n.Text) == nil && column != nil
}

func (b *binder) allTables() []*Table { return slices.Concat(b.scope.Tables, b.scope.Declared) }

func (b *binder) findTable(name string) *Table {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, table := range b.allTables() {
			if slices.ContainsFunc(table.Names, func(own string) bool { return same(own, name) }) {
				return table
			}
		}
	}
	return nil
}

// findBare returns the column that a bare name means, and the tables that have one.
func (b *binder) findBare(name string) (column *Column, having []*Table) {
	for _, fallback := range []bool{false, true} {
		for _, table := range b.scope.Tables {
			if table.Fallback == fallback && table.Find(name) != nil {
				having = append(having, table)
			}
		}
		if len(having) > 0 {
			return having[0].Find(name).Bare(), having
		}
	}
	return nil, nil
}

func (b *binder) hasOpenTable() bool {
	return slices.ContainsFunc(b.scope.Tables, func(t *Table) bool { return t.Open })
}

func (b *binder) bareName(n *node) typed.Expr {
	if v, named := b.scope.Named[n.Text]; named {
		b.risk(n, v.Loss.risks)
		return b.named(v)
	}
	column, having := b.findBare(n.Text)
	if IsAmbiguous(n.Text, having) {
		b.warn(n.Span, model.AmbiguousColumn, "several tables have a column %s, and this is that of %s. Write %s to say so",
			n.Text, having[0].Label, exprparse.ColumnRef(having[0].Names[0], column.Name))
	}
	switch strategy := slices.Index(strategies, strings.ToLower(n.Text)); {
	case column != nil:
		return b.column(having[0], column)
	case strategy >= 0:
		return typed.Int(int64(strategy))
	case b.findTable(n.Text) != nil:
		return b.report(n.Span, model.UnknownColumn, "%s is a table. Name one of its columns, as in %[1]s.name", n.Text)
	case b.hasOpenTable():
		return typed.Unsure()
	}
	var names []string
	for _, table := range b.scope.Tables {
		names = append(names, table.columnNames()...)
	}
	nearest := model.Nearest(n.Text, names)
	switch {
	case nearest != "":
		b.report(n.Span, model.UnknownColumn, "there is no column %s. Did you mean %s?", n.Text, nearest)
		_, having := b.findBare(nearest)
		b.suggestColumn(n, having[0], nearest)
	case catalog.Find(catalog.Func, n.Text) != nil:
		b.report(n.Span, model.UnknownColumn, "there is no column %s. For the function write %[1]s(…)", n.Text)
	default:
		b.report(n.Span, model.UnknownColumn, "there is no column %s. For text write '%[1]s', in quotes. %s", n.Text, model.Choose(n.Text, names))
		b.offer(n.Span, exprparse.Quote(n.Text))
	}
	return typed.Unsure()
}

// table returns the table that a node names, or nil after a report.
func (b *binder) table(n *node) *Table {
	if n.Kind != exprparse.Name {
		return b.derivedTable(n)
	}
	if table := b.findTable(n.Text); table != nil {
		return table
	}
	var names []string
	for _, table := range b.allTables() {
		names = append(names, table.Names...)
	}
	if n.Text == "func" {
		b.report(n.Span, model.Syntax, "a function needs parentheses, as in func.now()")
	} else {
		b.report(n.Span, model.UnknownColumn, "there is no table %s here. %s To read another table in a subquery, declare it under tables",
			n.Text, model.Choose(n.Text, names))
		if nearest := model.Nearest(n.Text, names); nearest != "" {
			b.offer(n.Span, nearest)
		}
	}
	return nil
}

func (b *binder) tableColumn(n *node, reference exprparse.Reference) typed.Expr {
	if n.Kind == exprparse.Attribute && reference.Table.Kind == exprparse.Name && b.isValueName(reference.Table) {
		return b.report(n.Span, model.Syntax, "%s is a column, not a table. A method needs parentheses, and a key of JSON is written value['key']", reference.Table.Text)
	}
	table := b.table(reference.Table)
	name, err := b.scope.Variables.Expand(reference.Column.Text)
	switch {
	case table == nil:
		return typed.Unsure()
	case err != nil:
		return b.unset(err)
	case table.Relation != "" && b.query == nil:
		return b.report(n.Span, model.UnknownColumn, "%s can be read only in a subquery. Write select(%s).where(…).scalar_subquery()",
			table.Names[0], b.text[n.Start:n.End])
	}
	if column := table.Find(name); column != nil {
		return b.column(table, column)
	}
	if !table.Open {
		b.report(n.Span, model.UnknownColumn, "%s has no column %s. %s", table.title(), name, model.Choose(name, table.columnNames()))
		b.suggestColumn(n, table, model.Nearest(name, table.columnNames()))
	}
	return typed.Unsure()
}

// column records that the expression reads a column.
func (b *binder) column(table *Table, column *Column) typed.Expr {
	if table.Relation == "" {
		return b.named(ColumnValue(column))
	}
	b.query.use(table)
	if slices.Contains(b.scope.Declared, table) {
		b.found.Reads = appendNew(b.found.Reads, b.read, column)
	}
	return ColumnValue(column).operand()
}

// named takes in a value of the row that is already bound.
func (b *binder) named(v Value) typed.Expr {
	b.found.Reads = appendNew(b.found.Reads, b.read, v.Reads...)
	if !b.summarized {
		b.found.Loose = appendNew(b.found.Loose, b.loose, v.Loose...)
	}
	b.found.Tables = append(b.found.Tables, v.Tables...)
	b.found.Lookups = append(b.found.Lookups, v.Lookups...)
	if v.Unset != "" {
		b.found.Unset = v.Unset
	}
	x := v.operand()
	x.Comparisons = nil
	if b.query != nil && len(v.Reads) > 0 {
		x.Traits |= typed.OfRow
	}
	for q := b.query; q != nil; q = q.outer {
		q.rowTraits |= x.Traits
		q.rowReads += len(v.Reads)
	}
	return x
}

func appendNew(list []*Column, seen map[*Column]bool, columns ...*Column) []*Column {
	for _, column := range columns {
		if !seen[column] {
			seen[column] = true
			list = append(list, column)
		}
	}
	return list
}
