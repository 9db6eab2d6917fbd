package typed

import (
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

const (
	// floatDigits is how many decimal digits a float always keeps.
	floatDigits = 15
	// narrowDigits is the widest decimal that fits 64 bits.
	narrowDigits = 18
)

// NumberAsDate is the advice for a number that stands where a date belongs.
const NumberAsDate = "For a spreadsheet's day number use excel_date, as a cleaner or as func.excel_date; " +
	"for other numbers, func.unix_to_timestamp or func.to_date with a format"

// MixesNumberAndDate reports whether one type is a number and the other a date or a timestamp.
func MixesNumberAndDate(a, c model.Type) bool {
	return a.IsNumber() && IsMoment(c) || IsMoment(a) && c.IsNumber()
}

// Decimal returns numeric(precision,scale), with the precision held to what the engines allow.
func Decimal(precision, scale int) model.Type {
	precision = min(precision, model.MaxPrecision)
	if precision == model.MaxPrecision && scale == model.BareScale {
		return Numeric
	}
	return model.Decimal(precision, scale)
}

// Exact returns the decimal type that holds every value of an exact type.
func Exact(t model.Type) model.Type { return Decimal(t.Digits()) }

// IsExact reports whether t is an integer or a decimal.
func IsExact(t model.Type) bool { return t.IsInteger() || t.Is(model.Numeric) }

// IsMoment reports whether t is a date or a timestamp.
func IsMoment(t model.Type) bool { return t.Is(model.Date, model.Timestamp, model.Timestamptz) }

// upperBound is the least number that is too large for an exact type; whole says that only whole numbers are tested.
func upperBound(t model.Type, whole bool) string {
	largest := map[model.Kind]string{model.Smallint: "32767", model.Integer: "2147483647", model.Bigint: "9223372036854775807"}[t.Kind]
	switch precision, scale := t.Digits(); {
	case !t.IsInteger():
		return strings.Repeat("9", precision-scale) + "." + strings.Repeat("9", scale) + "5"
	case whole:
		return largest[:len(largest)-1] + "8"
	}
	return largest + ".5"
}

func lowerBound(t model.Type, whole bool) string {
	switch bound := upperBound(t, true); {
	case !t.IsInteger():
		return "-" + bound
	case whole:
		return "-" + bound[:len(bound)-1] + "9"
	default:
		return "-" + bound + ".5"
	}
}

// numberFits reports whether every value of one number type is within the range of another.
func numberFits(from, to model.Type) bool {
	fromPrecision, fromScale := from.Digits()
	toPrecision, toScale := to.Digits()
	switch {
	case to == Float || from == Float:
		return to == Float
	case from.IsInteger() && to.IsInteger():
		return from.Kind <= to.Kind
	case to.IsInteger(), fromScale > toScale:
		return fromPrecision-fromScale < toPrecision-toScale
	}
	return fromPrecision-fromScale <= toPrecision-toScale
}

// Lossy reports whether Convert could turn some value into NULL.
func Lossy(from, to model.Type) bool {
	switch {
	case from == to, from.Kind == model.Unknown, to.Is(model.Text):
		return false
	case from.Array && to.Array:
		return Lossy(from.Element(), to.Element())
	case from.IsNumber() && to.IsNumber():
		return !numberFits(from, to)
	case from == Boolean && to.Is(model.Numeric):
		return !numberFits(model.Decimal(1, 0), to)
	case from.Is(model.Text):
		return !to.Is(model.Binary)
	}
	return !to.Is(model.JSON) && from.Is(model.JSON, model.Other)
}

// Cast is the engine's plain cast, for a value that is known to fit.
func (b *Builder) Cast(x Expr, to model.Type) Expr {
	switch {
	case x.Type == to, to.Kind == model.Unknown:
		return x
	case x.null:
		return b.Null(to)
	case x.Type.IsNumber() && to.IsNumber():
		if constant, folded := b.foldNumber(x, to); folded && !constant.null {
			return constant
		}
		if x.quotient != nil && to == Float {
			return b.Arithmetic("/", b.Cast(x.quotient[0], Float), b.Cast(x.quotient[1], Float))
		}
	}
	return b.Form(form.Cast, to, x)
}

func (b *Builder) foldNumber(x Expr, to model.Type) (Expr, bool) {
	text, _ := x.Literal()
	value, constant := rational(text)
	if !constant || x.Type == Float {
		return x, false
	}
	return b.numberAs(value, to), true
}

// Convert gives x in another type, and NULL where a value cannot be converted or does not fit.
func (b *Builder) Convert(x Expr, to model.Type) Expr {
	switch from := x.Type; {
	case from == to, x.null, from.Kind == model.Unknown, to.Kind == model.Unknown:
		return b.Cast(x, to)
	case to.Kind == model.Geometry && !b.Dialect.Supports(form.Geometry):
		return b.Unsupported("the type geometry")
	case to.Is(model.Text):
		return b.Print(x)
	case from.Is(model.Text):
		return b.parse(x, to)
	case to.Is(model.JSON):
		return b.ToJSON(x)
	case from.Array && to.Array:
		return b.convertElements(x, to)
	case from.Is(model.JSON) && to.Array:
		return b.Convert(b.subselect(form.JSONToAll, ArrayOf(Text), x), to)
	case from.Is(model.JSON):
		return b.parse(b.Form(form.JSONText, Text, x), to)
	case from.IsNumber() && to.IsNumber():
		return b.convertNumber(x, to)
	case from.Is(model.Other) && !to.Is(model.Geometry):
		return b.parse(b.Print(x), to)
	}
	return b.convertKind(x, to)
}

func (b *Builder) convertKind(x Expr, to model.Type) Expr {
	switch from := x.Type; {
	case from.IsNumber() && to == Boolean:
		return b.Fill("($1 <> 0)", to, x)
	case from == Boolean && to.IsNumber():
		return b.Convert(b.Form(form.BooleanToNumber, model.Of(model.Smallint), x), to)
	case IsMoment(from) && IsMoment(to), from.Is(model.Other), to.Is(model.Other):
		return b.Cast(x, to)
	case from.Is(model.Timestamp, model.Timestamptz) && to == Time:
		return b.Form(form.TimestampToTime, to, x)
	case from == Time && to == Interval:
		return b.Arithmetic("-", x, b.Convert(String("00:00"), Time))
	case from.IsNumber() && IsMoment(to):
		return b.Fail("%s cannot be converted to %s. %s", from, to, NumberAsDate)
	case IsMoment(from) && to.IsNumber():
		return b.Fail("%s cannot be converted to %s. Use extract('epoch', …), or func.to_char with a format", from, to)
	}
	return b.Fail("%s cannot be converted to %s. Choose another type, such as text", x.Type, to)
}

func (b *Builder) convertNumber(x Expr, to model.Type) Expr {
	if constant, folded := b.foldNumber(x, to); folded {
		return constant
	}
	if _, scale := to.Digits(); x.quotient != nil && to != Float && scale < model.BareScale {
		x = b.Round(x, scale)
	}
	whole := x.Type.IsInteger()
	switch {
	case x.Type == to, numberFits(x.Type, to):
		return b.Cast(x, to)
	case x.Type == Float && !to.IsInteger():
		return b.throughWider(to, func(t model.Type) Expr { return b.bounded(form.FloatToDecimal, t, false, x) })
	}
	return b.bounded(form.Narrow, to, whole, x)
}

// bounded fills a form whose $2 and $3 are the bounds of its result.
func (b *Builder) bounded(f form.Form, to model.Type, whole bool, x Expr, more ...Expr) Expr {
	return b.Form(f, to, append([]Expr{x, Raw(lowerBound(to, whole)), Raw(upperBound(to, whole))}, more...)...)
}

// throughWider reads a decimal from text in a type that the engine reads correctly, then narrows it.
func (b *Builder) throughWider(to model.Type, read func(model.Type) Expr) Expr {
	precision, scale := to.Digits()
	if to.IsInteger() || precision >= b.Dialect.ParseDigits {
		return read(to)
	}
	return b.Convert(read(model.Decimal(b.Dialect.ParseDigits, scale)), to)
}

func (b *Builder) convertElements(x Expr, to model.Type) Expr {
	if from := x.Type.Element(); from.IsNumber() && to.Element().IsNumber() && !Lossy(from, to.Element()) {
		return b.Cast(x, to)
	}
	if to.Kind == model.Text && b.Dialect.Print("$1", x.Type.Element()) == b.Dialect.Cast("$1", Text) {
		return b.Cast(x, to)
	}
	return b.MapItems(x, func(item Expr) Expr { return b.Convert(item, to.Element()) })
}

// MapItems returns the array of a new value for each item.
func (b *Builder) MapItems(x Expr, change func(Expr) Expr) Expr {
	item := Expr{SQL: "weft_each", Type: x.Type.Element()}
	changed := change(item)
	return b.subselect(form.MapArray, ArrayOf(changed.Type), x, item, changed)
}

// subselect fills a form that some engines write as a subquery, which cannot hold every value.
func (b *Builder) subselect(f form.Form, result model.Type, x Expr, more ...Expr) Expr {
	if !b.Dialect.SharesSummaries && x.Has(Window|Expands) {
		return b.Fail("%s cannot convert the items of a window in the same expression. Convert them inside the window, or in a column of their own", b.Dialect.Title)
	}
	return b.Form(f, result, append([]Expr{x}, more...)...)
}

// Print returns x as the text that previews show.
func (b *Builder) Print(x Expr) Expr {
	if text, constant := x.Literal(); constant && x.Type != Float && x.Type != Numeric {
		return String(text)
	}
	return b.Fill(b.Dialect.Print("$1", x.Type), Text, x)
}

// ToJSON returns x as a JSON value.
func (b *Builder) ToJSON(x Expr) Expr { return b.Fill(b.Dialect.ToJSON("$1", x.Type), JSON, x) }
