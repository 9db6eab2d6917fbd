package bind

import (
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
)

// offer gives the last problem the fix of putting text in place of a span.
func (b *binder) offer(span exprparse.Span, text string) {
	b.problems[len(b.problems)-1].Fix = b.text[:span.Start] + text + b.text[span.End:]
}

// suggest gives the last problem the name that was probably meant in a span, if there is one.
func (b *binder) suggest(span exprparse.Span, name string) {
	if name != "" {
		b.problems[len(b.problems)-1].Suggestion = name
		b.offer(span, name)
	}
}

// suggestColumn is suggest for a reference to a column of a table, which the name may not be able to stand in as it is.
func (b *binder) suggestColumn(n *node, table *Table, name string) {
	if name == "" {
		return
	}
	b.suggest(n.Span, name)
	switch reference, _ := n.AsReference(); {
	case reference.Table == nil && exprparse.IsPlainName(name):
	case reference.Table == nil:
		b.offer(n.Span, exprparse.ColumnRef(table.Names[0], name))
	default:
		b.offer(n.Span, exprparse.ColumnRef(b.text[reference.Table.Start:reference.Table.End], name))
	}
}

// offerFunction gives the last problem the fix of writing x.name(…) as name(x, …).
func (b *binder) offerFunction(c invocation) {
	var args []string
	for _, arg := range append([]*node{c.receiver}, c.node.Args[1:]...) {
		args = append(args, b.text[arg.Start:arg.End])
	}
	b.offer(c.node.Span, c.name+"("+strings.Join(args, ", ")+")")
}

// offerMended gives the first error the fix of writing another language's habits as this one does.
func (b *binder) offerMended() {
	first := slices.IndexFunc(b.problems, func(p model.Problem) bool { return p.Severity == model.Error })
	if first < 0 {
		return
	}
	if mended, ok := exprparse.Mend(b.text, b.compares); ok {
		b.problems[first].Fix = mended
	}
}

// syntaxKeywords are the named arguments of the calls that the binder knows as syntax.
var syntaxKeywords = map[string][]string{
	"case": {"value", "else_", "whens"}, "literal": {"value"}, "cast": {"expression"}, "try_cast": {"expression"},
	"over": {"partition_by", "order_by", "rows", "range_"},
}

// compares reports whether name = value in a call tests a column.
func (b *binder) compares(function, name string) bool {
	for _, form := range []catalog.Form{catalog.Func, catalog.Bare, catalog.Method} {
		if f := catalog.Find(form, function); f != nil && f.HasParameter(name) {
			return false
		}
	}
	column, _ := b.findBare(name)
	return column != nil && !slices.Contains(syntaxKeywords[function], name)
}
