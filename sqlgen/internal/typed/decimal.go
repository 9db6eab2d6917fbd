package typed

import (
	"math/big"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// exact is the arithmetic of decimals, whose result types have room for every digit where that is possible.
func (b *Builder) exact(operator string, x, y Expr) Expr {
	whole, scale := commonDigits(x.Type, y.Type)
	switch operator {
	case "*":
		return b.multiply(x, y)
	case "%":
		pair, common := b.Unify(x, y)
		return b.Fill("($1 % $2)", common, pair[0], b.nonZero(pair[1]))
	case "//":
		return b.ShareAll([]Expr{x, y}, func(v []Expr) Expr {
			remainder := b.exact("%", v[0], v[1])
			return b.exact("-", b.quotient(b.exact("-", v[0], remainder), v[1], 0), b.roundsDown(remainder, v[1]))
		})
	}
	return b.operate(form.DecimalSum, operator, Decimal(whole+1+scale, scale), x, y)
}

func (b *Builder) multiply(x, y Expr) Expr {
	if y.quotient != nil {
		x, y = y, x
	}
	// Dividing last keeps the quotient's rounding from being multiplied.
	if x.quotient != nil && y.quotient == nil {
		return b.Divide(b.product(x.quotient[0], y), x.quotient[1])
	}
	return b.product(x, y)
}

func (b *Builder) product(x, y Expr) Expr {
	if x.Type.IsInteger() && y.Type.IsInteger() {
		x = b.Cast(x, Decimal(precisionOf(snug(x)), 0))
	}
	xPrecision, xScale := x.Type.Digits()
	yPrecision, yScale := y.Type.Digits()
	precision, scale := xPrecision+yPrecision, xScale+yScale
	bare := x.Type == Numeric || y.Type == Numeric
	switch {
	case scale >= model.MaxPrecision:
		return b.Fail("the product would have %d decimal places. Round a factor first, or use cast(value, Float)", scale)
	case precision <= narrowDigits, max(xPrecision, yPrecision) > narrowDigits:
	case precisionOf(snug(x))+precisionOf(snug(y)) <= narrowDigits && scale < narrowDigits:
		precision = narrowDigits
	default:
		x = b.Form(form.DecimalWiden, Decimal(narrowDigits+1, xScale), x)
		precision = narrowDigits + 1 + yPrecision
	}
	product := b.Form(form.DecimalProduct, Decimal(precision, scale), x, y)
	if scale > model.BareScale && (bare || precision > model.MaxPrecision) {
		return b.Round(product, model.BareScale)
	}
	return product
}

func precisionOf(t model.Type) int {
	precision, _ := t.Digits()
	return precision
}

// Divide is the true division of exact numbers, to ten places.
func (b *Builder) Divide(x, y Expr) Expr {
	// (a / b) / c is a / (b * c), and a / (b / c) is (a * c) / b, each with one rounding.
	if x.quotient != nil && precisionOf(x.quotient[1].Type)+precisionOf(snug(y)) <= model.MaxPrecision {
		x, y = x.quotient[0], b.product(x.quotient[1], y)
	} else if y.quotient != nil && x.quotient == nil {
		x, y = b.product(x, b.nonZero(y.quotient[1])), y.quotient[0]
	}
	result := b.Cast(b.quotient(x, y, model.BareScale), Numeric)
	result.quotient = &[2]Expr{x, y}
	return result
}

func (b *Builder) quotient(x, y Expr, scale int) Expr {
	xPrecision, xScale := snug(x).Digits()
	yPrecision, yScale := snug(y).Digits()
	shift := scale + 1 + yScale - xScale
	result := Decimal(model.MaxPrecision, scale)
	if scale < model.BareScale && max(xPrecision+max(shift, 0), yPrecision+max(-shift, 0)) < narrowDigits {
		result = Decimal(narrowDigits, scale)
	}
	return b.Fill(b.Dialect.Quotient(x.Type, y.Type, result), result, x, b.nonZero(y))
}

// Round rounds a number half away from zero, to some places after the point or, if negative, before it.
func (b *Builder) Round(x Expr, places int) Expr {
	if x.quotient != nil && places >= 0 && places <= narrowDigits {
		return b.quotient(x.quotient[0], x.quotient[1], places)
	}
	if x.Type == Float && places >= 0 {
		return b.Convert(x, Decimal(model.MaxPrecision, min(places, narrowDigits)))
	}
	return b.toPlaces(form.DecimalRound, x, places)
}

// Trunc cuts a number towards zero.
func (b *Builder) Trunc(x Expr, places int) Expr { return b.toPlaces(form.DecimalTrunc, x, places) }

func (b *Builder) toPlaces(f form.Form, x Expr, places int) Expr {
	if x.Type == Float {
		x = b.Convert(x, Decimal(model.MaxPrecision, min(max(places, 0)+floatDigits, narrowDigits)))
	}
	precision, scale := x.Type.Digits()
	switch {
	case places == scale:
		return x
	case places > scale && precision-scale+places > model.MaxPrecision && places > model.BareScale:
		return x
	case places > scale:
		return b.Cast(x, Decimal(precision-scale+places, places))
	case places < scale-precision, places == scale-model.MaxPrecision:
		return b.Fill("CASE WHEN $1 IS NOT NULL THEN $2 END", model.Decimal(1, 0), x, b.numberAs(new(big.Rat), model.Decimal(1, 0)))
	case places < 0:
		// Rounding can add a digit.
		precision++
		x = b.Cast(x, Decimal(precision, scale))
	}
	return b.Form(f, Decimal(precision, max(places, 0)), x, Int(int64(places)))
}
