package catalog

import (
	"strings"

	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// operatorMethods gives the method that means the same as one of PostgreSQL's operators.
var operatorMethods = map[string]string{
	"||": "concat", "like": "like", "~~": "like", "ilike": "ilike", "~~*": "ilike", "not like": "not_like", "!~~": "not_like",
	"not ilike": "not_ilike", "!~~*": "not_ilike", "^@": "startswith",
	"is": "is_", "is not distinct from": "is_", "is not": "is_not", "is distinct from": "is_not",
}

// Operate applies one of PostgreSQL's operators, given in lower case, if it is known on every engine.
func Operate(b *typed.Builder, operator string, x, y typed.Expr) (result typed.Expr, known bool) {
	if method, same := operatorMethods[operator]; same {
		return Find(Method, method).Apply(&Call{Builder: b, Args: []typed.Expr{x, y}}), true
	}
	integers := x.Type.IsInteger() && y.Type.IsInteger()
	switch {
	case operator == "/" && integers:
		return b.WholeQuotient(x, y), true
	case operator == "&" && integers:
		return b.Form(form.BitAnd, typed.Bigint, b.Cast(x, typed.Bigint), b.Cast(y, typed.Bigint)), true
	case operator == "|" && integers:
		return b.Form(form.BitOr, typed.Bigint, b.Cast(x, typed.Bigint), b.Cast(y, typed.Bigint)), true
	case oneOf(operator, "+ - * / % ^") && (x.Type.IsNumber() || typed.IsMoment(x.Type)):
		return b.Arithmetic(strings.Replace(operator, "^", "**", 1), x, y), true
	case oneOf(operator, "= <> != < <= > >="):
		return b.Compare(strings.Replace(operator, "!=", "<>", 1), x, y), true
	case operator == "and":
		return b.And(x, y), true
	case operator == "or":
		return b.Or(x, y), true
	case oneOf(operator, "~ ~* !~ !~*") && x.Type == typed.Text:
		test := b.RegexTest(x, b.Regex(b.Convert(y, typed.Text), strings.Repeat("i", strings.Count(operator, "*"))))
		if operator[0] == '!' {
			test = b.Not(test)
		}
		return test, true
	case operator == "->" && x.Type == typed.JSON:
		return b.Item(x, y), true
	case operator == "->>" && x.Type == typed.JSON:
		return b.Form(form.JSONText, typed.Text, b.Item(x, y)), true
	}
	return typed.Expr{}, false
}
