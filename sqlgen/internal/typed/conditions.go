package typed

import (
	"slices"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Condition returns x as a boolean.
func (b *Builder) Condition(x Expr) Expr {
	x = b.Adapt(x, Boolean)
	if x.Type != Boolean && x.Type.Kind != model.Unknown {
		return b.Fail("a condition must be true or false, and this is %s. Compare it with something, as in %s", WithArticle(x.Type), comparisonFor(x.Type))
	}
	return b.Cast(x, Boolean)
}

func comparisonFor(t model.Type) string {
	switch {
	case t.IsNumber():
		return "… != 0"
	case t == Text:
		return "… != ''"
	}
	return "… is not None"
}

// And joins conditions.
func (b *Builder) And(conditions ...Expr) Expr {
	all := b.connect(" AND ", true, conditions)
	var comparisons []Comparison
	for _, x := range conditions {
		if len(x.Comparisons) == 0 {
			return all
		}
		comparisons = append(comparisons, x.Comparisons...)
	}
	all.Comparisons = comparisons
	return all
}

// Or joins conditions.
func (b *Builder) Or(conditions ...Expr) Expr { return b.connect(" OR ", false, conditions) }

func (b *Builder) connect(word string, empty bool, conditions []Expr) Expr {
	checked := make([]Expr, len(conditions))
	for i, x := range conditions {
		checked[i] = b.Condition(x)
	}
	switch len(checked) {
	case 0:
		return Bool(empty)
	case 1:
		return checked[0]
	}
	return b.Join("(", word, ")", Boolean, checked...)
}

// Not negates a condition.
func (b *Builder) Not(x Expr) Expr { return b.Fill("(NOT $1)", Boolean, b.Condition(x)) }

// IsMissing tests for NULL.
func (b *Builder) IsMissing(x Expr) Expr { return b.Fill("($1 IS NULL)", Boolean, x) }

// IsPresent tests for a value.
func (b *Builder) IsPresent(x Expr) Expr { return b.Fill("($1 IS NOT NULL)", Boolean, x) }

// Compare applies one of SQL's operators = <> < <= > >=, IS DISTINCT FROM and IS NOT DISTINCT FROM.
func (b *Builder) Compare(operator string, x, y Expr) Expr {
	pair := b.Comparables(x, y)
	if operator != "<>" && (operator[0] == '<' || operator[0] == '>') {
		pair[0], pair[1] = b.Ordered(pair[0]), b.Ordered(pair[1])
	}
	return b.Comparing(Comparison{operator, pair[0], pair[1]})
}

// Comparison is an operator between two values that are in the forms in which they compare.
type Comparison struct {
	Operator    string
	Left, Right Expr
}

// NullsEqual is the operator of Same.
const NullsEqual = "IS NOT DISTINCT FROM"

// Comparing writes a comparison.
func (b *Builder) Comparing(c Comparison) Expr {
	x := b.Fill("($1 "+c.Operator+" $2)", Boolean, c.Left, c.Right)
	x.Comparisons = []Comparison{c}
	return x
}

// Same is true where two values are equal or both NULL.
func (b *Builder) Same(x, y Expr) Expr {
	if y.null {
		return b.IsMissing(x)
	}
	return b.Compare(NullsEqual, x, y)
}

// Different is the opposite of Same.
func (b *Builder) Different(x, y Expr) Expr {
	if y.null {
		return b.IsPresent(x)
	}
	return b.Compare("IS DISTINCT FROM", x, y)
}

// Between tests for a closed range.
func (b *Builder) Between(x, low, high Expr) Expr {
	three := b.Comparables(x, low, high)
	x, low, high = b.Ordered(three[0]), b.Ordered(three[1]), b.Ordered(three[2])
	between := b.Fill("($1 BETWEEN $2 AND $3)", Boolean, x, low, high)
	if !x.Has(Volatile) {
		between.Comparisons = []Comparison{{">=", x, low}, {"<=", x, high}}
	}
	return between
}

// In tests whether x is one of some values.
func (b *Builder) In(x Expr, values []Expr) Expr {
	if len(values) == 0 {
		// Reading x keeps a summary a summary.
		return b.Fill("($1 IS NULL AND FALSE)", Boolean, x)
	}
	all := b.Comparables(append([]Expr{x}, values...)...)
	list := b.Join("", ", ", "", Unknown, all[1:]...)
	if slices.ContainsFunc(values, func(v Expr) bool { return !v.isConstant() }) {
		return b.Form(form.InComputed, Boolean, all[0], list)
	}
	return b.Fill("($1 IN ($2))", Boolean, all[0], list)
}

// Case takes conditions and values in turn and, after the last pair, the value for all other rows.
func (b *Builder) Case(parts ...Expr) Expr { return b.choose(nil, parts) }

// Switch is Case with values of x in place of the conditions.
func (b *Builder) Switch(x Expr, parts ...Expr) Expr {
	keys := []Expr{x}
	for i := 0; i+1 < len(parts); i += 2 {
		keys = append(keys, parts[i])
	}
	return b.choose(b.Comparables(keys...), parts)
}

func (b *Builder) choose(keys, parts []Expr) Expr {
	var values []Expr
	for i := 1; i < len(parts); i += 2 {
		values = append(values, parts[i])
	}
	pairs := len(values)
	values, common := b.Unify(append(values, parts[2*pairs:]...)...)
	branches := make([]Expr, len(values))
	for i, value := range values {
		switch {
		case i == pairs:
			branches[i] = b.Fill("ELSE $1", common, value)
		case keys != nil:
			branches[i] = b.Fill("WHEN $1 THEN $2", common, keys[i+1], value)
		default:
			branches[i] = b.Fill("WHEN $1 THEN $2", common, b.Condition(parts[2*i]), value)
		}
	}
	if keys != nil {
		branches = append([]Expr{keys[0]}, branches...)
	}
	return b.Join("CASE ", " ", " END", common, branches...)
}

// Coalesce returns the first value that is not NULL.
func (b *Builder) Coalesce(values ...Expr) Expr {
	values, common := b.Unify(values...)
	if len(values) == 1 {
		return values[0]
	}
	return b.Join("coalesce(", ", ", ")", common, values...)
}

// Concat joins texts, and gives NULL if any is NULL.
func (b *Builder) Concat(parts ...Expr) Expr {
	var texts []Expr
	for _, part := range parts {
		part = b.Convert(part, Text)
		text, constant := part.TextLiteral()
		if last := len(texts) - 1; constant && last >= 0 && texts[last].literal != nil {
			texts[last] = String(*texts[last].literal + text)
		} else {
			texts = append(texts, part)
		}
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return b.Join("(", " || ", ")", Text, texts...)
}

// Array returns an array of values.
func (b *Builder) Array(values ...Expr) Expr {
	values, common := b.Unify(values...)
	switch {
	case common.Array:
		return b.Fail("an array cannot hold arrays. Use func.array_cat to join them")
	case common.Kind == model.Unknown:
		return b.Fill("CAST($1 AS $T)", ArrayOf(Text), b.Form(form.Array, Unknown, values...))
	}
	return b.Form(form.Array, ArrayOf(common), values...)
}

// Item returns an array's item, counted from 1, or a part of a JSON value.
func (b *Builder) Item(x, index Expr) Expr {
	switch position, constant := index.IntLiteral(); {
	case x.Type == JSON && index.Type.IsInteger():
		return b.Form(form.JSONChild, JSON, x, b.Cast(index, Integer))
	case x.Type == JSON && index.literal != nil && Matches(`^-[1-9][0-9]?[0-9]?$`, *index.literal):
		// In a path, this is a key of an object or a position from the end of an array.
		return b.Share(x, func(x Expr) Expr {
			return b.Coalesce(b.Form(form.JSONStep, JSON, x, index), b.Item(x, b.Convert(index, Integer)))
		})
	case x.Type == JSON:
		return b.Form(form.JSONStep, JSON, x, b.Convert(index, Text))
	case x.Type == Text:
		return b.Fail("text has no items. Use func.substr for some characters, or cast(value, JSON) for a key")
	case !x.Type.Array:
		return b.Fail("only an array or JSON has items, and this is %s", WithArticle(x.Type))
	case !index.Type.IsNumber() && index.Type.Kind != model.Unknown:
		return b.Fail("an array's items are numbered from 1, and this position is %s", WithArticle(index.Type))
	case constant && position > 0 && index.Type == Integer:
		return b.Form(form.ArrayItemAt, x.Type.Element(), x, index)
	}
	return b.Form(form.ArrayItem, x.Type.Element(), x, b.Convert(index, Integer))
}
