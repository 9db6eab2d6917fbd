package typed

import (
	"math"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Arithmetic applies one of + - * / // % **.
func (b *Builder) Arithmetic(operator string, x, y Expr) Expr {
	if x.Type.Kind == model.Unknown && y.Type.Kind == model.Unknown {
		return Expr{SQL: "NULL", Traits: x.Traits | y.Traits}
	}
	x, y = b.operandBeside(operator, x, y), b.operandBeside(operator, y, x)
	switch {
	case operator == "+" && x.Type == Text && y.Type == Text:
		return b.Concat(x, y)
	case !x.Type.IsNumber() || !y.Type.IsNumber():
		return b.temporal(operator, x, y)
	case operator == "**":
		return b.power(x, y)
	case x.Type == Float || y.Type == Float:
		return b.floating(operator, x, y)
	case operator == "/":
		return b.Divide(x, y)
	case x.Type.IsInteger() && y.Type.IsInteger():
		return b.integral(operator, x, y)
	}
	return b.exact(operator, x, y)
}

// operandBeside gives a NULL or a constant text the type that suits the other operand.
func (b *Builder) operandBeside(operator string, x, other Expr) Expr {
	text, constant := x.TextLiteral()
	want := other.Type
	switch {
	case x.Type.Kind != model.Unknown && !constant:
		return x
	case want.IsNumber() && constant:
		if number, ok := b.Number(text); ok {
			return number
		}
		return x
	case IsMoment(want) || want == Time:
		if operator == "+" || constant && !Matches(grammarOf(want), text) {
			want = Interval
		}
	case want == Interval && operator != "+" && operator != "-":
		want = Float
	case want == Interval && Matches(timestampPattern, text):
		want = Timestamp
	}
	if constant {
		return b.Adapt(x, want)
	}
	return b.Cast(x, want)
}

func (b *Builder) cannotApply(operator string, x, y Expr) Expr {
	fix := "Convert one of them with cast(value, Type)"
	switch {
	case isDateText(x) && y.Type.IsNumber(), isDateText(y) && x.Type.IsNumber():
		fix = "Convert the text with cast(value, Date). " + NumberAsDate
	case operator == "+" && (x.Type == Text || y.Type == Text):
		fix = "To join them write func.concat(a, b); to add them, convert the text with cast(value, Numeric)"
	case x.Type == Text || y.Type == Text:
		fix = "Convert the text with cast(value, Numeric) or func.numericize"
	case operator == "-" && x.Type.IsNumber() && IsMoment(y.Type),
		(operator == "+" || operator == "-") && (x.Type.IsNumber() && y.Type == Interval || x.Type == Interval && y.Type.IsNumber()):
		fix = NumberAsDate
	case IsMoment(x.Type) || IsMoment(y.Type):
		fix = "Use func.date_add(value, days=1) or func.date_diff"
	}
	return b.Fail("%s does not work on %s and %s. %s", operator, WithArticle(x.Type), WithArticle(y.Type), fix)
}

func isDateText(x Expr) bool {
	text, constant := x.TextLiteral()
	return constant && Matches(timestampPattern, text)
}

// Negate changes the sign of a number or an interval.
func (b *Builder) Negate(x Expr) Expr {
	if text, constant := x.Literal(); constant && x.Type.IsNumber() {
		if negated, ok := b.Number(strings.TrimPrefix("-"+text, "--")); ok && x.Type == Float {
			return b.Cast(negated, Float)
		} else if ok {
			return negated
		}
	}
	switch {
	case x.Type.Kind == model.Unknown:
		return x
	case x.Type.IsInteger():
		x = b.Cast(x, Bigint)
	case !x.Type.IsNumber() && x.Type != Interval:
		return b.Fail("only a number or an interval has a sign, and this is %s", WithArticle(x.Type))
	}
	return b.Form(form.Negate, x.Type, x)
}

// nonZero turns a divisor of zero into NULL.
func (b *Builder) nonZero(x Expr) Expr {
	if value, constant := x.FloatLiteral(); constant && value != 0 {
		return x
	}
	return b.Share(x, func(x Expr) Expr { return b.Form(form.NonZero, x.Type, x) })
}

// roundsDown is 1 where a quotient that was cut towards zero lies above the true one, and otherwise 0.
func (b *Builder) roundsDown(remainder, divisor Expr) Expr {
	if value, constant := divisor.FloatLiteral(); constant && value > 0 {
		return b.Fill("CASE WHEN $1 < 0 THEN 1 ELSE 0 END", Integer, remainder)
	}
	return b.Fill("CASE WHEN sign($1) = -sign($2) THEN 1 ELSE 0 END", Integer, remainder, divisor)
}

func (b *Builder) integral(operator string, x, y Expr) Expr {
	if x.Type != Bigint && y.Type != Bigint {
		x = b.Cast(x, Bigint)
	}
	switch operator {
	case "%":
		return b.Fill("($1 % $2)", Bigint, x, b.nonZero(y))
	case "//":
		return b.ShareAll([]Expr{x, y}, func(v []Expr) Expr {
			return b.Fill("($1 - $2)", Bigint, b.WholeQuotient(v[0], v[1]), b.roundsDown(b.integral("%", v[0], v[1]), v[1]))
		})
	}
	return b.Fill("($1 "+operator+" $2)", Bigint, x, y)
}

// WholeQuotient divides integers, cutting towards zero.
func (b *Builder) WholeQuotient(x, y Expr) Expr {
	return b.Form(form.IntegerQuotient, Bigint, b.Cast(x, Bigint), b.nonZero(y))
}

func (b *Builder) floating(operator string, x, y Expr) Expr {
	// An exact operand is too small to make any but an absurd float overflow.
	safe := moderate(x) || moderate(y)
	x, y = b.Cast(x, Float), b.Cast(y, Float)
	switch operator {
	case "//":
		return b.Form(form.FloatFloor, Float, b.floating("/", x, y))
	case "%":
		return b.ShareAll([]Expr{x, y}, func(v []Expr) Expr {
			return b.Fill("($1 - $2 * $3)", Float, v[0], v[1], b.Form(form.FloatTrunc, Float, b.Fill("($1 / $2)", Float, v[0], b.nonZero(v[1]))))
		})
	case "/":
		y = b.nonZero(y)
	}
	apply := func(v []Expr) Expr { return b.Fill("($1 "+operator+" $2)", Float, v...) }
	if safe || operator == "+" || operator == "-" {
		return apply([]Expr{x, y})
	}
	return b.Finite(x, y, apply)
}

func moderate(x Expr) bool {
	value, constant := x.FloatLiteral()
	return x.Type != Float || constant && math.Abs(value) < 1e38 && math.Abs(value) > 1e-38
}

// Finite applies an operation to two floats, and stops the statement where it overflows.
func (b *Builder) Finite(x, y Expr, apply func([]Expr) Expr) Expr {
	template := b.Dialect.Form(form.FloatFinite)
	return b.ShareAll([]Expr{x, y}, func(v []Expr) Expr { return b.Paste(template, Float, nil, apply(v), v[0], v[1]) })
}

func (b *Builder) power(x, y Expr) Expr {
	exponent, whole := y.IntLiteral()
	if whole && x.Type.Is(model.Numeric) && (exponent == 2 || exponent == 3) {
		return b.Share(x, func(x Expr) Expr {
			product := x
			for range exponent - 1 {
				product = b.exact("*", product, x)
			}
			return product
		})
	}
	return b.Finite(b.Cast(x, Float), b.Cast(y, Float), func(v []Expr) Expr {
		if whole && exponent >= 0 {
			return b.Form(form.FloatPower, Float, v...)
		}
		const inDomain = "CASE WHEN $1 > 0 OR $1 = 0 AND $2 >= 0 OR $1 < 0 AND $2 = floor($2) THEN $1 END"
		return b.Form(form.FloatPower, Float, b.Paste(inDomain, Float, nil, v...), v[1])
	})
}

// temporal is the arithmetic of dates, times and intervals.
func (b *Builder) temporal(operator string, x, y Expr) Expr {
	if operator == "+" && (x.Type.IsNumber() || x.Type == Interval || x.Type == Time && y.Type == Date) || operator == "*" && x.Type.IsNumber() {
		if y.Type != Text {
			x, y = y, x
		}
	}
	additive := operator == "+" || operator == "-"
	switch _, scale := y.Type.Digits(); {
	case additive && x.Type == Date && IsExact(y.Type) && scale == 0:
		return b.operate(form.AddDays, operator, Date, x, b.Cast(y, Integer))
	case additive && x.Type == Date && y.Type == Interval:
		return b.operate(form.AddInterval, operator, Timestamp, x, y)
	case operator == "+" && x.Type == Date && y.Type == Time:
		return b.Form(form.AddTime, Timestamp, x, y)
	case additive && y.Type == Interval && (IsMoment(x.Type) || x.Type == Time || x.Type == Interval):
		return b.operate(form.AddInterval, operator, x.Type, x, y)
	case operator == "-" && x.Type == Date && y.Type == Date:
		return b.Form(form.DaysBetween, Integer, x, y)
	case operator == "-" && x.Type == Time && y.Type == Time:
		return b.Form(form.TimeBetween, Interval, x, y)
	case operator == "-" && IsMoment(x.Type) && IsMoment(y.Type):
		return b.Form(form.MomentsBetween, Interval, b.Cast(x, Timestamp), b.Cast(y, Timestamp))
	case operator == "*" && x.Type == Interval && y.Type.IsNumber():
		return b.operate(form.ScaleInterval, operator, Interval, x, b.Cast(y, Float))
	case operator == "/" && x.Type == Interval && y.Type.IsNumber():
		return b.operate(form.ScaleInterval, operator, Interval, x, b.nonZero(b.Cast(y, Float)))
	}
	return b.cannotApply(operator, x, y)
}
