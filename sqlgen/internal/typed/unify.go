package typed

import (
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Common returns the type in which values of two types compare and stack.
func Common(a, c model.Type) (model.Type, bool) {
	switch {
	case a == c, c.Kind == model.Unknown:
		return a, true
	case a.Kind == model.Unknown:
		return c, true
	case a.Array && c.Array:
		element, ok := Common(a.Element(), c.Element())
		return ArrayOf(element), ok
	case a.IsInteger() && c.IsInteger(), IsMoment(a) && IsMoment(c):
		return model.Of(max(a.Kind, c.Kind)), true
	case IsExact(a) && IsExact(c):
		whole, scale := commonDigits(a, c)
		return Decimal(whole+scale, scale), true
	case a.IsNumber() && c.IsNumber():
		return Float, true
	case a.Is(model.Text) && c.Is(model.Other, model.UUID), c.Is(model.Text) && a.Is(model.Other, model.UUID):
		return Text, true
	}
	return Unknown, false
}

// commonDigits returns the most digits that either exact type has before the point, and after it.
func commonDigits(a, c model.Type) (whole, scale int) {
	aPrecision, aScale := a.Digits()
	cPrecision, cScale := c.Digits()
	return max(aPrecision-aScale, cPrecision-cScale), max(aScale, cScale)
}

// snug returns x's type, or for a constant whole number the smallest decimal that holds it.
func snug(x Expr) model.Type {
	if text, constant := x.Literal(); constant && x.Type.IsInteger() {
		return model.Decimal(len(strings.TrimPrefix(text, "-")), 0)
	}
	return x.Type
}

// Adapt reads a constant text as a value of the type that its place asks for, as SQL does with
// '2024-01-31' beside a date. It leaves any other value alone.
func (b *Builder) Adapt(x Expr, want model.Type) Expr {
	text, constant := x.TextLiteral()
	if !constant || want.Is(model.Text, model.Unknown) {
		return x
	}
	adapted, ok := Expr{}, false
	switch {
	case want.IsNumber():
		adapted, ok = b.Number(text)
		if Matches(timestampPattern, text) {
			return b.Fail("the text %s is a date, and stands beside %s. %s", x.SQL, WithArticle(want), NumberAsDate)
		}
		if ok && want.IsInteger() && !adapted.Type.IsInteger() {
			return b.Fail("the text %s is not a whole number. Write the number without quotes", x.SQL)
		}
	case want.Is(model.Other):
		return b.Cast(x, want)
	default:
		if want == Date && len(strings.TrimSpace(text)) > len("2000-01-01") {
			want = Timestamp
		}
		adapted = b.Convert(x, want)
		ok = !adapted.null
	}
	if !ok {
		return b.Fail("the text %s is not %s%s", x.SQL, WithArticle(want), spelling(want))
	}
	return adapted
}

// WithArticle names a type for a message: "a date", "an integer", "text".
func WithArticle(t model.Type) string {
	switch name := t.String(); {
	case t.Array:
		return "an array (" + name + ")"
	case t.Is(model.Text, model.JSON, model.Binary):
		return name
	case t.Is(model.Numeric):
		return "a decimal number"
	case t.Is(model.Integer, model.Interval):
		return "an " + name
	default:
		return "a " + name
	}
}

func spelling(t model.Type) string {
	switch {
	case IsMoment(t):
		return ". Write it as '2026-03-01' or '2026-03-01 14:05:00'"
	case t == Interval:
		return ". Write it as '1 month 2 days' or '01:30:00'"
	case t == Boolean:
		return ". Write True or False"
	}
	return ""
}

// agree adapts the constant texts among values to the others, and returns the type of them all.
func (b *Builder) agree(values []Expr, doing string) ([]Expr, model.Type) {
	others := Unknown
	for _, x := range values {
		if _, constant := x.TextLiteral(); !constant {
			if wider, ok := Common(others, x.Type); ok {
				others = wider
			}
		}
	}
	common, adapted := Unknown, make([]Expr, len(values))
	for i, x := range values {
		adapted[i] = b.Adapt(x, others)
		t := adapted[i].Type
		if others.Is(model.Numeric) {
			t = snug(adapted[i])
		}
		wider, ok := Common(common, t)
		if !ok {
			fix := "Convert one of them with cast(value, Type)"
			if MixesNumberAndDate(common, t) {
				fix = NumberAsDate
			}
			b.Fail("cannot %s %s and %s. %s", doing, WithArticle(common), WithArticle(x.Type), fix)
		}
		common = wider
	}
	return adapted, common
}

// Unify returns values in the one type that holds them all.
func (b *Builder) Unify(values ...Expr) ([]Expr, model.Type) {
	unified, common := b.agree(values, "mix")
	for i, x := range unified {
		unified[i] = b.Cast(x, common)
	}
	return unified, common
}

// Comparables returns values in forms that compare exactly, with as few casts as that needs.
func (b *Builder) Comparables(values ...Expr) []Expr {
	adapted, common := b.agree(values, "compare")
	precision, _ := common.Digits()
	for i, x := range adapted {
		switch {
		case common.IsInteger(), common.Is(model.Numeric) && precision <= narrowDigits:
		case common.Kind == model.JSON:
			adapted[i] = b.Print(x)
		case common == Interval:
			adapted[i] = b.compared(b.Cast(x, common))
		default:
			adapted[i] = b.Cast(x, common)
		}
	}
	return adapted
}

// compared returns an interval, or its length where the engine would tell 1 day from 24 hours.
func (b *Builder) compared(x Expr) Expr {
	if length := b.Form(form.Compared, Bigint, x); length.SQL != x.SQL {
		return length
	}
	return x
}

// Ordered returns x in the form that sorts alike on every engine.
func (b *Builder) Ordered(x Expr) Expr {
	template := b.Dialect.Comparable("$1", x.Type)
	if template == "$1" {
		return x
	}
	return b.Fill("("+template+")", x.Type, x)
}

// Unordered undoes Ordered on a value that was chosen by its order.
func (b *Builder) Unordered(x Expr) Expr {
	switch x.Type.Kind {
	case model.JSON:
		return b.Fill("CAST($1 AS $T)", x.Type, x)
	case model.Text:
		return b.Form(form.ByLocale, x.Type, x)
	}
	return x
}
