package typed

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"weft/model"
	"weft/sqlgen/dialect"
)

// String returns a text constant.
func String(text string) Expr { return Expr{SQL: dialect.Literal(text), Type: Text, literal: &text} }

// Visible returns a text of the compiler's own, with its invisible characters spelled so that a person can read the SQL.
func (b *Builder) Visible(text string) Expr {
	if b.Dialect.NotUnicode {
		return String(b.Dialect.Holdable(text))
	}
	var codes []Expr
	for _, r := range text {
		codes = append(codes, Raw("chr("+strconv.Itoa(int(r))+")"))
	}
	return b.Join("(", "||", ")", Text, codes...)
}

// Bool returns true or false.
func Bool(value bool) Expr {
	text := strconv.FormatBool(value)
	return Expr{SQL: strings.ToUpper(text), Type: Boolean, literal: &text}
}

// Int returns a whole constant, an integer if it fits and otherwise a bigint.
func Int(value int64) Expr {
	if value < -math.MaxInt32 || value > math.MaxInt32 {
		return number(strconv.FormatInt(value, 10), Bigint)
	}
	return number(strconv.FormatInt(value, 10), Integer)
}

func number(text string, t model.Type) Expr {
	if text[0] == '-' {
		return Expr{SQL: "(" + text + ")", Type: t, literal: &text}
	}
	return Expr{SQL: text, Type: t, literal: &text}
}

// Null returns a NULL of a type, which may be unknown.
func (b *Builder) Null(t model.Type) Expr {
	if t.Kind == model.Unknown {
		return Expr{SQL: "NULL", null: true}
	}
	return Expr{SQL: b.Dialect.Cast("NULL", t), Type: t, CastTo: b.Dialect.TypeName(t), null: true}
}

// IsNull reports whether x is the constant NULL.
func (x Expr) IsNull() bool { return x.null }

// Literal returns the text of a constant text, number or boolean.
func (x Expr) Literal() (string, bool) {
	if x.literal == nil {
		return "", false
	}
	return *x.literal, true
}

// TextLiteral returns the value of a constant text.
func (x Expr) TextLiteral() (string, bool) {
	text, constant := x.Literal()
	return text, constant && x.Type == Text
}

// IntLiteral returns the value of a constant whole number.
func (x Expr) IntLiteral() (int64, bool) {
	text, _ := x.Literal()
	value, err := strconv.ParseInt(text, 10, 64)
	return value, err == nil && x.Type.IsNumber()
}

// FloatLiteral returns the value of any constant number.
func (x Expr) FloatLiteral() (float64, bool) {
	text, _ := x.Literal()
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && x.Type.IsNumber()
}

var compiledPatterns sync.Map

// Matches reports whether text matches one of the compiler's own patterns.
func Matches(pattern, text string) bool {
	compiled, known := compiledPatterns.Load(pattern)
	if !known {
		compiled, _ = compiledPatterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return compiled.(*regexp.Regexp).MatchString(text)
}

// rational reads text that spells a number.
func rational(text string) (*big.Rat, bool) {
	const longest = 1000
	if len(text) >= longest || !Matches(numberPattern, text) {
		return nil, false
	}
	return new(big.Rat).SetString(strings.TrimSpace(text))
}

// Number returns the constant that text spells: exact if it has at most 38 digits, else a float.
func (b *Builder) Number(text string) (Expr, bool) {
	text = strings.TrimSpace(text)
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && whole != math.MinInt64 {
		return Int(whole), true
	}
	value, ok := rational(text)
	if !ok {
		return Unsure(), false
	}
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent)
	scale := max(len(fraction)-power, 0)
	digits := value.FloatString(scale)
	precision := len(strings.TrimPrefix(digits, "-")) - min(scale, 1)
	switch {
	case precision > model.MaxPrecision, scientific && precision > narrowDigits:
		x := b.numberAs(value, Float)
		return x, !x.null
	case scale == 0:
		return b.numberAs(value, model.Decimal(precision, 0)), true
	}
	return number(digits, Decimal(precision, scale)), true
}

// numberAs returns a constant in a number type, rounded half away from zero, or NULL if it does not fit.
func (b *Builder) numberAs(value *big.Rat, t model.Type) Expr {
	var text string
	if t == Float {
		nearest, _ := value.Float64()
		if math.IsInf(nearest, 0) {
			return b.Null(t)
		}
		text = strconv.FormatFloat(nearest, 'g', -1, 64)
	} else {
		_, scale := t.Digits()
		limit, _ := new(big.Rat).SetString(upperBound(t, false))
		lowest, _ := new(big.Rat).SetString(lowerBound(t, false))
		if value.Cmp(limit) >= 0 || value.Cmp(lowest) <= 0 {
			return b.Null(t)
		}
		text = value.FloatString(scale)
		if strings.Trim(text, "-0.") == "" {
			text = strings.TrimPrefix(text, "-")
		}
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && Int(whole).Type == t && whole != math.MinInt64 {
		return Int(whole)
	}
	written := text
	// An engine may read a long bare number as a float, or round it twice.
	if len(text) > floatDigits {
		written = dialect.Literal(text)
	}
	return Expr{SQL: b.Dialect.Cast(written, t), Type: t, CastTo: b.Dialect.TypeName(t), literal: &text}
}
