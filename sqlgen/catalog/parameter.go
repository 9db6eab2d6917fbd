package catalog

import (
	"math"

	"weft/model"
	"weft/sqlgen/internal/typed"
)

// kind is what a parameter takes.
type kind uint8

const (
	anyValue      kind = iota
	textValue          // anything, printed
	wordValue          // a constant text
	numberValue        // any number, as it is
	floatValue         // any number, as a float
	wholeValue         // any number, as an integer
	booleanValue       //
	momentValue        // a date or a timestamp
	temporalValue      // a moment, a time or an interval
	intervalValue      //
	arrayValue         //
	jsonValue          // JSON, or text to be parsed
)

type parameter struct {
	name                string
	kind                kind
	isOptional, repeats bool
	fallback            typed.Expr
}

func takes(parameters ...parameter) []parameter { return parameters }

func value(name string) parameter    { return parameter{name: name, kind: anyValue} }
func text(name string) parameter     { return parameter{name: name, kind: textValue} }
func word(name string) parameter     { return parameter{name: name, kind: wordValue} }
func number(name string) parameter   { return parameter{name: name, kind: numberValue} }
func float(name string) parameter    { return parameter{name: name, kind: floatValue} }
func whole(name string) parameter    { return parameter{name: name, kind: wholeValue} }
func boolean(name string) parameter  { return parameter{name: name, kind: booleanValue} }
func moment(name string) parameter   { return parameter{name: name, kind: momentValue} }
func interval(name string) parameter { return parameter{name: name, kind: intervalValue} }

var (
	temporal = parameter{name: "x", kind: temporalValue}
	array    = parameter{name: "x", kind: arrayValue}
	document = parameter{name: "x", kind: jsonValue}
)

func (p parameter) optional() parameter {
	p.isOptional = true
	return p
}

func (p parameter) or(fallback typed.Expr) parameter {
	p.fallback = fallback
	return p.optional()
}

func (p parameter) repeated() parameter {
	p.repeats = true
	return p
}

// accept gives an argument the type that its parameter takes.
func (c *Call) accept(p parameter, x typed.Expr) typed.Expr {
	switch p.kind {
	case textValue:
		return c.Convert(x, typed.Text)
	case wordValue:
		if _, constant := x.TextLiteral(); !constant {
			return c.refuse(p, x, "a constant text", "Write it in quotes")
		}
	case numberValue, floatValue, wholeValue:
		return c.acceptNumber(p, x)
	case booleanValue:
		return c.Condition(x)
	case momentValue, temporalValue:
		return c.acceptMoment(p, x)
	case intervalValue:
		if x = c.settle(x, typed.Interval); x.Type != typed.Interval {
			return c.refuse(p, x, "an interval", "Make one with func.make_interval or cast(value, Interval)")
		}
	case arrayValue:
		if x = c.settle(x, typed.ArrayOf(typed.Text)); !x.Type.Array {
			return c.refuse(p, x, "an array", "Make one with [a, b] or func.string_to_array")
		}
	case jsonValue:
		return c.Convert(c.Adapt(x, typed.JSON), typed.JSON)
	}
	return x
}

// settle gives a NULL or a constant text a type.
func (c *Call) settle(x typed.Expr, t model.Type) typed.Expr {
	if x.Type.Kind == model.Unknown {
		return c.Cast(x, t)
	}
	return c.Adapt(x, t)
}

func (c *Call) acceptNumber(p parameter, x typed.Expr) typed.Expr {
	switch x = c.settle(x, typed.Numeric); {
	case !x.Type.IsNumber():
		return c.refuse(p, x, "a number", "Convert it first, with numericize or cast(value, Numeric)")
	case p.kind == floatValue:
		return c.Cast(x, typed.Float)
	case p.kind == wholeValue:
		if n, constant := x.FloatLiteral(); constant && (n != math.Trunc(n) || math.Abs(n) > math.MaxInt32) {
			return c.Fail("%s needs a whole number as %s, of at most nine digits. Change %v", c.function.Written(), p.name, n)
		}
		return c.Cast(x, typed.Integer)
	}
	return x
}

func (c *Call) acceptMoment(p parameter, x typed.Expr) typed.Expr {
	if x = c.settle(x, typed.Date); typed.IsMoment(x.Type) || p.kind == temporalValue && x.Type.Is(model.Time, model.Interval) {
		return x
	}
	fix := "Convert it first, with cast(value, Date) or func.to_date"
	if x.Type.IsNumber() {
		fix = typed.NumberAsDate
	}
	return c.refuse(p, x, "a date or a timestamp", fix)
}

func (c *Call) refuse(p parameter, x typed.Expr, wanted, fix string) typed.Expr {
	return c.Fail("%s needs %s as %s, and this is %s. %s", c.function.Written(), wanted, p.name, typed.WithArticle(x.Type), fix)
}
