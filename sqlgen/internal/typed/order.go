package typed

import (
	"slices"
	"strings"

	"weft/model"
)

// SortKey is one term of an order.
type SortKey struct {
	Value      Expr
	Descending bool
	// NullsLow makes NULL the lowest value, where by default it is the highest.
	NullsLow bool
}

// isConstant reports whether SQL would take x for a column's position, or refuse it, in a list of keys.
func (x Expr) isConstant() bool { return x.literal != nil || x.null }

// SortValues returns the values that some keys sort by.
func SortValues(keys []SortKey) []Expr {
	values := make([]Expr, len(keys))
	for i, key := range keys {
		values[i] = key.Value
	}
	return values
}

// OrderBy returns the ORDER BY clause of some keys, or nothing.
func (b *Builder) OrderBy(keys []SortKey) string {
	var terms []string
	for _, key := range keys {
		term := b.Ordered(key.Value).SQL
		if key.Descending {
			term += " DESC"
		}
		if key.Descending != key.NullsLow {
			term += " NULLS FIRST"
		} else if key.Descending {
			term += " NULLS LAST"
		}
		if !key.Value.isConstant() && !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return clause("ORDER BY", terms)
}

// GroupBy returns a clause such as GROUP BY or PARTITION BY, or nothing.
func (b *Builder) GroupBy(keyword string, keys []Expr) string {
	var terms []string
	for _, key := range keys {
		if !key.isConstant() {
			terms = append(terms, b.Equatable(key).SQL)
		}
	}
	return clause(keyword, terms)
}

// Equatable returns x in a type that has equality on every engine.
func (b *Builder) Equatable(x Expr) Expr {
	if x.Type.Kind == model.JSON {
		return b.Fill("CAST($1 AS $T)", model.Type{Kind: model.Text, Array: x.Type.Array}, x)
	}
	return x
}

// Typed returns x with a cast where its SQL alone would leave the type open, as that of 'a' or NULL does.
func (b *Builder) Typed(x Expr) Expr {
	if _, constant := x.TextLiteral(); constant || x.Type.Kind == model.Unknown {
		return b.Fill("CAST($1 AS $T)", Text, x)
	}
	return x
}

func clause(keyword string, terms []string) string {
	if len(terms) == 0 {
		return ""
	}
	return keyword + " " + strings.Join(terms, ", ")
}
