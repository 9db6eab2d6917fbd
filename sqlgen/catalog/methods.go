package catalog

import (
	"strings"

	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

var (
	likeParameters = takes(text("x"), text("pattern"), word("escape").or(typed.String(`\`)))
	partParameters = takes(value("x"), value("part"), boolean("autoescape").or(typed.Bool(true)), word("escape").optional())
)

var methods = []Function{
	{Name: "in_", Form: Method, Signature: "x.in_(values)", Description: "True if x is in a list, an array or a select.",
		Example: "table.id.in_([1, 3])", Result: "true; false; true"},
	{Name: "not_in", Aliases: []string{"notin_"}, Form: Method, Signature: "x.not_in(values)",
		Description: "True if x is not among the values. It is never true if one of them is NULL.",
		Example:     "table.id.not_in([1, 3])", Result: "false; true; false"},
	{Name: "is_", passesOverNull: true, risks: comparisonRisks, Aliases: []string{"is_not_distinct_from", "isnot_distinct_from"}, Form: Method, takes: takes(value("x"), value("y")), build: same,
		Description: "True if the two are equal or both NULL.", Example: "func.nullif(1, 1).is_(None)", Result: "true"},
	{Name: "is_not", passesOverNull: true, risks: comparisonRisks, Aliases: []string{"isnot", "is_distinct_from"}, Form: Method, takes: takes(value("x"), value("y")),
		build:       func(c *Call) typed.Expr { return c.Different(c.Args[0], c.Args[1]) },
		Description: "True if the two differ, or only one is NULL.", Example: "func.nullif(1, 1).is_not(2)", Result: "true"},
	{Name: "between", Form: Method, takes: takes(value("x"), value("low"), value("high"), boolean("symmetric").or(typed.Bool(false))), build: between,
		Description: "True if x lies in a range, its ends included.", Example: "table.amount.between(10, 20)", Result: "true; true; false"},
	{Name: "like", Form: Method, takes: likeParameters, build: like(exactCase),
		Description: `Matches a pattern in which % is any text and _ any character. A backslash makes them plain.`,
		Example:     "table.region.like('e%')", Result: "true; false; true"},
	{Name: "ilike", Form: Method, takes: likeParameters, build: like(anyCase),
		Description: "like, in any letter case.", Example: "table.region.ilike('E%')", Result: "true; false; true"},
	{Name: "not_like", Aliases: []string{"notlike"}, Form: Method, takes: likeParameters, build: negated(like(exactCase)),
		Description: "The opposite of like.", Example: "table.region.not_like('e%')", Result: "false; true; false"},
	{Name: "not_ilike", Aliases: []string{"notilike"}, Form: Method, takes: likeParameters, build: negated(like(anyCase)),
		Description: "The opposite of ilike.", Example: "table.region.not_ilike('E%')", Result: "false; true; false"},
	{Name: "startswith", Form: Method, takes: partParameters, build: part{form: form.StartsWith, after: "%"}.build,
		Description: "True if x starts with a text. With autoescape=False, % and _ are wildcards.",
		Example:     "table.region.startswith('we')", Result: "false; true; false"},
	{Name: "endswith", Form: Method, takes: partParameters, build: part{form: form.EndsWith, before: "%"}.build,
		Description: "True if x ends with a text.", Example: "table.region.endswith('ast')", Result: "true; false; true"},
	{Name: "contains", Form: Method, takes: partParameters, build: part{form: form.HasText, before: "%", after: "%"}.build,
		Description: "True if x holds a text.", Example: "literal('50% off').contains('%')", Result: "true"},
	{Name: "istartswith", Form: Method, takes: partParameters, build: part{form: form.StartsWith, after: "%", anyCase: true}.build,
		Description: "startswith, in any letter case.", Example: "table.region.istartswith('WE')", Result: "false; true; false"},
	{Name: "iendswith", Form: Method, takes: partParameters, build: part{form: form.EndsWith, before: "%", anyCase: true}.build,
		Description: "endswith, in any letter case.", Example: "table.region.iendswith('AST')", Result: "true; false; true"},
	{Name: "icontains", Form: Method, takes: partParameters, build: part{form: form.HasText, before: "%", after: "%", anyCase: true}.build,
		Description: "contains, in any letter case.", Example: "table.region.icontains('AS')", Result: "true; false; true"},
	{Name: "regexp_match", Form: Method, takes: takes(text("x"), text("pattern"), flags), build: regexpTest,
		Description: "True if some part of x matches a regular expression.", Example: "table.region.regexp_match('^[a-m]')", Result: "true; false; true"},
	{Name: "regexp_replace", Form: Method, takes: takes(text("x"), text("pattern"), text("replacement"), flags), build: regexpReplace,
		Description: "Replaces the first match, or with flags='g' every one.", Example: "literal('a1b2').regexp_replace('[0-9]', '_')", Result: "a_b2"},
	{Name: "concat", passesOverNull: true, Form: Method, takes: takes(value("x"), value("y")), build: joined,
		Description: "Joins two texts or arrays. Text is NULL if either is.", Example: "literal('no. ').concat(7)", Result: "no. 7"},
	{Name: "op", Form: Method, Signature: "x.op(operator)(y)", Description: "Applies one of SQL's operators.",
		Example: "table.id.op('&')(1)", Result: "1; 0; 1"},
}

var flags = word("flags").or(typed.String(""))

func same(c *Call) typed.Expr { return c.Same(c.Args[0], c.Args[1]) }

func negated(build func(*Call) typed.Expr) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr { return c.Not(build(c)) }
}

func between(c *Call) typed.Expr {
	if c.word(3) != "true" {
		return c.Between(c.Args[0], c.Args[1], c.Args[2])
	}
	return c.ShareAll(c.Args[:3], func(v []typed.Expr) typed.Expr { return c.Or(c.Between(v[0], v[1], v[2]), c.Between(v[0], v[2], v[1])) })
}

// likeForms has the forms of one kind of LIKE: for any pattern, and for one without a backslash.
type likeForms struct{ escaping, plain form.Form }

var (
	exactCase = likeForms{form.Like, form.LikePlain}
	anyCase   = likeForms{form.ILike, form.ILikePlain}
)

func like(forms likeForms) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr { return c.like(forms, c.Args[0], c.Args[1], c.word(2)) }
}

func (c *Call) like(forms likeForms, x, pattern typed.Expr, escape string) typed.Expr {
	written, constant := pattern.TextLiteral()
	switch {
	case len([]rune(escape)) > 1:
		return c.Fail("escape is one character, as in escape='/'")
	case !constant && escape != `\`:
		return c.Fail("escape= needs a constant pattern. In any other, a backslash escapes")
	case !constant:
		return c.Form(forms.escaping, typed.Boolean, x, pattern)
	}
	var standard strings.Builder
	escaped := false
	for _, r := range written {
		if !escaped && string(r) == escape {
			escaped = true
			continue
		}
		if r == '\\' || escaped && (r == '%' || r == '_') {
			standard.WriteByte('\\')
		}
		standard.WriteRune(r)
		escaped = false
	}
	if escaped {
		return c.Fail("the pattern ends in its escape character. Write that twice to match it")
	}
	if !strings.Contains(standard.String(), `\`) {
		return c.Form(forms.plain, typed.Boolean, x, typed.String(standard.String()))
	}
	return c.Form(forms.escaping, typed.Boolean, x, typed.String(standard.String()))
}

// part tests for a piece of text. before and after make a pattern of the piece.
type part struct {
	form          form.Form
	before, after string
	anyCase       bool
}

func (p part) build(c *Call) typed.Expr {
	if c.Args[0].Type.Array && p.form == form.HasText {
		return c.call("array_contains", c.Args[:2]...)
	}
	x, piece := c.Convert(c.Args[0], typed.Text), c.Convert(c.Args[1], typed.Text)
	if p.anyCase {
		x, piece = c.call("lower", x), c.call("lower", piece)
	}
	if c.word(2) != "false" {
		return c.Form(p.form, typed.Boolean, x, piece)
	}
	escape := `\`
	if c.given(3) {
		escape = c.word(3)
	}
	return c.like(exactCase, x, c.Concat(typed.String(p.before), piece, typed.String(p.after)), escape)
}

func regexpTest(c *Call) typed.Expr { return c.RegexTest(c.Args[0], c.Regex(c.Args[1], c.word(2))) }

func regexpReplace(c *Call) typed.Expr {
	return c.RegexReplace(c.Args[0], c.Regex(c.Args[1], c.word(3)), c.Args[2])
}

func joined(c *Call) typed.Expr {
	switch x, y := c.Args[0], c.Args[1]; {
	case x.Type.Array && y.Type.Array:
		return c.call("array_cat", x, y)
	case x.Type.Array:
		return c.call("array_append", x, y)
	}
	return c.Concat(c.Args...)
}
