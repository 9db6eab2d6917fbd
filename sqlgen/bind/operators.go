package bind

import (
	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/typed"
)

func (b *binder) operation(n *node) typed.Expr {
	switch {
	case n.Kind == exprparse.Compare:
		return b.comparison(n)
	case n.Kind == exprparse.Conditional:
		return b.conditional(n)
	case n.Kind == exprparse.Binary:
		x := b.value(n.Args[0])
		y := b.value(n.Args[1])
		return b.checked(n, b.Arithmetic(n.Text, x, y), x, y)
	case n.Text == "and" || n.Text == "&":
		return b.checked(n, b.And(b.conditions(n.Args)...))
	case n.Text == "or" || n.Text == "|":
		return b.checked(n, b.Or(b.conditions(n.Args)...))
	case n.Text == "not" || n.Text == "~":
		return b.checked(n, b.Not(b.condition(n.Args[0])))
	}
	x := b.value(n.Args[0])
	if negated := b.Negate(x); n.Text == "-" || b.Failed() {
		return b.checked(n, negated, x)
	}
	return x
}

// conditional makes one CASE of a if c else b if d else e.
func (b *binder) conditional(n *node) typed.Expr {
	var parts []typed.Expr
	rest := n
	for ; rest.Kind == exprparse.Conditional; rest = rest.Args[2] {
		then := b.value(rest.Args[0])
		parts = append(parts, b.condition(rest.Args[1]), then)
	}
	parts = append(parts, b.value(rest))
	return b.checked(n, b.Case(parts...), parts...)
}

func (b *binder) comparison(n *node) typed.Expr {
	var tests []typed.Expr
	left := b.value(n.Args[0])
	for i, operator := range n.Operators {
		if operator == "in" || operator == "not in" {
			tests = append(tests, b.membership(n, left, n.Args[i+1], operator == "not in"))
			if i+1 < len(n.Operators) {
				return b.report(n.Span, model.Syntax, "a comparison cannot follow in. Put the first test in parentheses")
			}
			continue
		}
		right := b.value(n.Args[i+1])
		tests = append(tests, b.checked(n, b.compare(operator, left, right), left, right))
		left = right
	}
	return b.checked(n, b.And(tests...), tests...)
}

func (b *binder) compare(operator string, x, y typed.Expr) typed.Expr {
	if x.IsNull() && x.Type.Kind == model.Unknown && (operator == "==" || operator == "!=") {
		x, y = y, x
	}
	switch none := y.IsNull() && y.Type.Kind == model.Unknown; {
	case operator == "is", operator == "==" && none:
		return b.Same(x, y)
	case operator == "is not", operator == "!=" && none:
		return b.Different(x, y)
	case operator == "==":
		operator = "="
	case operator == "!=":
		operator = "<>"
	}
	return b.Compare(operator, x, y)
}

// membership tests whether x is in a list, a subquery, an array or a text.
func (b *binder) membership(n *node, x typed.Expr, set *node, negated bool) typed.Expr {
	var test typed.Expr
	switch {
	case set.Kind == exprparse.List || set.Kind == exprparse.Tuple:
		values := b.values(set.Args)
		test = b.checked(n, b.In(x, values), append(values, x)...)
	case isSelect(set):
		test = b.inSubquery(n, x, set)
	default:
		whole := b.value(set)
		_, constant := whole.Literal()
		switch {
		case constant:
			// ('east') is a tuple that lacks its comma.
			test = b.Compare("=", x, whole)
		case whole.Type.Array || whole.Type == typed.Text && n.Kind == exprparse.Compare:
			test = catalog.Find(catalog.Method, "contains").Apply(&catalog.Call{Builder: b.Builder, Args: []typed.Expr{whole, x}})
		default:
			test = b.Fail("in needs a list such as [1, 2], an array or a select, and this is %s", typed.WithArticle(whole.Type))
		}
		test = b.checked(n, test, x, whole)
	}
	if negated {
		return b.Not(test)
	}
	return test
}

// caseCall binds case((c, v), …), case([(c, v), …]) and case({k: v}, value=x).
func (b *binder) caseCall(c invocation) typed.Expr {
	if !b.allowKeywords(c, "value", "else_", "whens") {
		return typed.Unsure()
	}
	whens := c.args
	if named := c.keyword("whens"); named != nil {
		whens = []*node{named}
	}
	pairs := b.casePairs(c.node, whens)
	if pairs == nil {
		return typed.Unsure()
	}
	subject := c.keyword("value")
	parts := make([]typed.Expr, len(pairs))
	for i, part := range pairs {
		if i%2 == 0 && subject == nil {
			parts[i] = b.condition(part)
		} else {
			parts[i] = b.value(part)
		}
	}
	if otherwise := c.keyword("else_"); otherwise != nil {
		parts = append(parts, b.value(otherwise))
	}
	if subject == nil {
		return b.checked(c.node, b.Case(parts...), parts...)
	}
	x := b.value(subject)
	return b.checked(c.node, b.Switch(x, parts...), append(parts, x)...)
}

// casePairs returns the conditions and values of a case in turn, or nil after a report.
func (b *binder) casePairs(call *node, whens []*node) []*node {
	isPair := func(n *node) bool { return (n.Kind == exprparse.Tuple || n.Kind == exprparse.List) && len(n.Args) == 2 }
	if len(whens) == 1 {
		switch only := whens[0]; {
		case only.Kind == exprparse.Dict && len(only.Args) > 0:
			return only.Args
		case only.Kind == exprparse.List, only.Kind == exprparse.Tuple && len(only.Args) > 0 && only.Args[0].Kind == exprparse.Tuple:
			whens = only.Args
		}
	}
	const usage = "case takes pairs of a condition and a value, then else_: case((table.a > 0, 'yes'), else_='no')"
	var pairs []*node
	for _, when := range whens {
		if !isPair(when) {
			b.report(when.Span, model.WrongType, usage)
			return nil
		}
		pairs = append(pairs, when.Args...)
	}
	if pairs == nil {
		b.report(call.Span, model.WrongType, usage)
	}
	return pairs
}
