package exprparse

import (
	"slices"
	"strings"
)

// Reference is a place where an expression names a column.
type Reference struct {
	// Table is a Name, or any other node before .c, such as a subquery. It is nil for a bare name.
	Table *Node
	// Column is the Name, Attribute or String whose Text is the column's name.
	Column *Node
}

// AsReference reads n as name, t.name, t.c.name, t['name'], t.c['name'] or get_column(t, 'name').
// Only the scope knows whether t is a table.
func (n *Node) AsReference() (Reference, bool) {
	switch {
	case n.Kind == Name:
		return Reference{Column: n}, true
	case n.Kind == Attribute:
		return inTable(n.Args[0], n)
	case n.Kind == Index && n.Args[1].Kind == String:
		return inTable(n.Args[0], n.Args[1])
	case n.Kind == Call && len(n.Args) == 3 && n.Args[0].Kind == Name && n.Args[0].Text == "get_column" && n.Args[2].Kind == String:
		return Reference{Table: n.Args[1], Column: n.Args[2]}, true
	}
	return Reference{}, false
}

func inTable(base, column *Node) (Reference, bool) {
	if base.Kind == Attribute && (base.Text == "c" || base.Text == "columns") {
		return Reference{Table: base.Args[0], Column: column}, true
	}
	return Reference{Table: base, Column: column}, base.Kind == Name
}

// IsPlainName reports whether a name can stand without quotes.
func IsPlainName(name string) bool {
	return name != "" && nameLength(name) == len(name) && wordClass(name) == NameToken
}

// QuoteVerbatim is Quote for text whose braces must not be read as variables.
func QuoteVerbatim(text string) string {
	var kept strings.Builder
	for {
		before, rest, found := strings.Cut(text, "{")
		kept.WriteString(before)
		if !found {
			return Quote(kept.String())
		}
		if length := nameLength(rest); length > 0 && strings.HasPrefix(rest[length:], "}") {
			kept.WriteString("{{" + rest[:length] + "}}")
			text = rest[length+1:]
		} else {
			kept.WriteString("{")
			text = rest
		}
	}
}

// ColumnRef returns the shortest text that reads a table's column.
func ColumnRef(table, name string) string {
	if IsPlainName(name) && name != "c" && name != "columns" {
		return table + "." + name
	}
	return table + "[" + QuoteVerbatim(name) + "]"
}

// RenameColumn rewrites the references to a column of the named tables and, with bare, to its bare
// name. All else stays as it is written, as does text that does not parse.
func RenameColumn(text string, tables []string, bare bool, from, to string) string {
	r := &renamer{text: text, tables: tables, from: from, to: to}
	r.forBare = func(n *Node) string {
		if bare && r.matches(n) {
			return r.bareName()
		}
		return ""
	}
	return r.run()
}

// ReplaceBareNames puts what with returns, unless that is empty, in place of each column that is named without a table.
func ReplaceBareNames(text string, with func(name string) string) string {
	r := &renamer{text: text, forBare: func(n *Node) string { return with(n.Text) }}
	return r.run()
}

func (r *renamer) run() string {
	tree, err := Parse(r.text)
	if err != nil {
		return r.text
	}
	tree.Walk(r.visit)
	return r.out.String() + r.text[r.copied:]
}

type renamer struct {
	text, from, to string
	tables         []string
	forBare        func(*Node) string
	out            strings.Builder
	copied         int
}

func (r *renamer) replace(span Span, with string) {
	r.out.WriteString(r.text[r.copied:span.Start] + with)
	r.copied = span.End
}

func (r *renamer) matches(n *Node) bool {
	return strings.EqualFold(strings.TrimSpace(n.Text), strings.TrimSpace(r.from))
}

func (r *renamer) visit(n *Node) bool {
	reference, ok := n.AsReference()
	switch {
	case ok && reference.Table == nil:
		if with := r.forBare(n); with != "" {
			r.rewrite(n, with)
		}
		return false
	case ok && reference.Table.Kind == Name:
		if slices.Contains(r.tables, reference.Table.Text) && r.matches(reference.Column) {
			r.rewriteIn(n, reference)
		}
		return false
	case n.Kind == Call:
		r.visitCall(n)
		return false
	}
	return true
}

// visitCall passes over the names of functions and types.
func (r *renamer) visitCall(call *Node) {
	callee, args := call.Args[0], call.Args[1:]
	switch {
	case callee.Kind == Attribute:
		callee.Args[0].Walk(r.visit)
	case callee.Kind != Name:
		callee.Walk(r.visit)
	}
	if strings.HasSuffix(strings.ToLower(callee.Text), "cast") && len(args) > 0 {
		args = args[:len(args)-1]
	}
	for _, arg := range args {
		arg.Walk(r.visit)
	}
}

func (r *renamer) bareName() string {
	switch {
	case IsPlainName(r.to):
		return r.to
	case len(r.tables) == 0:
		return ColumnRef("table", r.to)
	}
	return ColumnRef(r.tables[0], r.to)
}

func (r *renamer) rewrite(n *Node, with string) {
	if n.grouped {
		with = "(" + with + ")"
	}
	r.replace(n.Span, with)
}

func (r *renamer) rewriteIn(n *Node, reference Reference) {
	table := reference.Table.Text
	switch {
	case reference.Column.Kind == String:
		r.rewrite(reference.Column, QuoteVerbatim(r.to))
	case n.Args[0].Kind == Attribute && IsPlainName(r.to):
		r.rewrite(n, table+"."+n.Args[0].Text+"."+r.to)
	default:
		r.rewrite(n, ColumnRef(table, r.to))
	}
}
