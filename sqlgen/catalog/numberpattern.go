package catalog

import (
	"fmt"
	"regexp"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// numberPattern is one of PostgreSQL's formats for numbers.
type numberPattern struct {
	// short is FM, which leaves out padding.
	short bool
	// whole has 9, 0 and the marks between them, and fraction 9 and 0.
	whole, fraction string
	// signBefore is S, SG or MI, and signAfter also PR. With neither, a minus stands before the digits.
	signBefore, signAfter string
	prefix, suffix        string
}

// affix is text before or after the digits.
const affix = `((?:"[^"]*"|[^09.,"a-z]|L)*)`

var (
	numberLayout = regexp.MustCompile(`(?i)^` + affix + `(SG|S|MI)?` + affix + `(0(?:[09,G ()/:-]*[09])?|9(?:[09,G ]*[09])?)([.D][09]*)?(SG|S|MI|PR)?` + affix + `$`)
	fillMode     = regexp.MustCompile(`(?i)^((?:"[^"]*"|[^"])*?)FM`)
	digitRun     = regexp.MustCompile(`[09]+`)
	quotedOrL    = regexp.MustCompile(`"[^"]*"|[lL]`)
)

func splitNumberPattern(format string) (numberPattern, error) {
	plain := fillMode.ReplaceAllString(format, "$1")
	parts := numberLayout.FindStringSubmatch(plain)
	if parts == nil || parts[2] != "" && parts[6] != "" || len(parts[4])+len(parts[5]) > 2*model.MaxPrecision {
		return numberPattern{}, fmt.Errorf("%q is not a format for numbers that every engine reads. Use 9, 0, a comma and a point, with FM, S, MI or PR, as in 'FM9,990.00'", format)
	}
	literal := func(text string) string {
		// The currency sign L is a space where the server has no locale.
		return quotedOrL.ReplaceAllStringFunc(text, func(found string) string {
			if found[0] != '"' {
				return " "
			}
			return found[1 : len(found)-1]
		})
	}
	p := numberPattern{
		short: plain != format, whole: strings.NewReplacer("G", ",", "g", ",").Replace(parts[4]),
		signBefore: strings.ToUpper(parts[2]), signAfter: strings.ToUpper(parts[6]), prefix: literal(parts[1] + parts[3]), suffix: literal(parts[7]),
	}
	if parts[5] != "" {
		p.fraction = parts[5][1:]
	}
	return p, nil
}

func (p numberPattern) digits() string { return strings.Join(digitRun.FindAllString(p.whole, -1), "") }

// formatNumber compiles to_char for a number.
func (c *Call) formatNumber(x typed.Expr, format string) typed.Expr {
	p, err := splitNumberPattern(format)
	switch {
	case c.Dialect.Supports(form.FormatNumber) && strings.ContainsAny(format, "09"):
		return c.Form(form.FormatNumber, typed.Text, x, typed.String(format))
	case err != nil && !strings.ContainsAny(format, "09"):
		c.Faulty = 2
		return c.Fail("%v. %s", err, typed.NumberAsDate)
	case err != nil:
		c.Faulty = 2
		return c.Fail("%v", err)
	}
	rounded := c.Round(x, len(p.fraction))
	// PostgreSQL rounds a float as printf does, by its binary value.
	if template := c.Dialect.Form(form.FloatAsPrinted); template != "" && x.Type == typed.Float {
		rounded = c.Fill(template, rounded.Type, x, typed.String(fmt.Sprintf("%%.%df", len(p.fraction))))
	}
	return c.Share(rounded, func(x typed.Expr) typed.Expr {
		negative := c.Compare("<", x, zero)
		sign := func(minus, plus string) typed.Expr {
			if p.short {
				plus = strings.TrimSpace(plus)
			}
			return c.Case(negative, typed.String(minus), typed.String(plus))
		}
		outer, before, after := typed.String(""), typed.String(""), typed.String("")
		width := len(p.whole)
		switch {
		case p.signBefore == "S":
			before, width = sign("-", "+"), width+1
		case p.signBefore == "MI":
			outer = sign("-", " ")
		case p.signBefore == "SG":
			outer = sign("-", "+")
		case p.signAfter == "S", p.signAfter == "SG":
			after = sign("-", "+")
		case p.signAfter == "MI":
			after = sign("-", " ")
		case p.signAfter == "PR":
			before, after, width = sign("<", ""), sign(">", " "), width+1
		default:
			before, width = sign("-", ""), width+1
		}
		number := c.Share(c.Print(c.call("abs", x)), func(printed typed.Expr) typed.Expr { return c.layOut(p, printed, before, width) })
		return c.Concat(typed.String(p.prefix), outer, number, after, typed.String(p.suffix))
	})
}

// layOut places the digits of a printed number, with a sign before them in a whole part of some width.
func (c *Call) layOut(p numberPattern, printed, sign typed.Expr, width int) typed.Expr {
	places := len(p.digits())
	zeros := 0
	if first := strings.Index(p.digits(), "0"); first >= 0 {
		zeros = places - first
	} else if p.fraction == "" || p.short && !strings.Contains(p.fraction, "0") {
		zeros = -1
	}
	whole := c.call("ltrim", c.call("split_part", printed, typed.String("."), typed.Int(1)), typed.String("0"))
	padded := whole
	switch {
	case zeros > 0:
		padded = c.call("zfill", whole, typed.Int(int64(zeros)))
	case zeros < 0:
		// Zero has a digit where it would otherwise print as none.
		padded = c.Case(c.Compare("=", c.call("trim", printed, typed.String("0.")), typed.String("")), typed.String("0"), whole)
	}
	if places < len(p.whole) {
		padded = c.Share(c.call("lpad", padded, typed.Int(int64(places))), func(digits typed.Expr) typed.Expr {
			var pieces []typed.Expr
			start := 1
			marks := digitRun.Split(p.whole, -1)
			for i, group := range digitRun.FindAllString(p.whole, -1) {
				pieces = append(pieces, typed.String(marks[i]), c.call("substr", digits, typed.Int(int64(start)), typed.Int(int64(len(group)))))
				start += len(group)
			}
			if p.short && strings.Contains(p.whole, " ") {
				// The padding goes, and the format's own spaces stay.
				for i := 1; i < len(pieces); i += 2 {
					pieces[i] = c.call("ltrim", pieces[i])
				}
				return c.call("ltrim", c.Concat(pieces[1:]...), typed.String(","))
			}
			return c.call("ltrim", c.Concat(pieces[1:]...), typed.String(" ,"))
		})
	}
	point, fraction := "", typed.String("")
	if p.fraction != "" {
		point, fraction = ".", c.call("split_part", printed, typed.String("."), typed.Int(2))
		if kept := strings.LastIndex(p.fraction, "0") + 1; p.short && kept < len(p.fraction) {
			fraction = c.Concat(c.call("rpad", fraction, typed.Int(int64(kept)), typed.String("0")),
				c.call("rtrim", c.call("substr", fraction, typed.Int(int64(kept+1))), typed.String("0")))
		} else {
			fraction = c.call("rpad", fraction, typed.Int(int64(len(p.fraction))), typed.String("0"))
		}
	}
	aligned := func(digits typed.Expr) typed.Expr {
		if p.short {
			return c.Concat(sign, digits)
		}
		return c.call("lpad", c.Concat(sign, digits), typed.Int(int64(width)))
	}
	hashes := strings.NewReplacer("9", "#", "0", "#")
	overflow := c.Concat(aligned(typed.String(hashes.Replace(p.whole))), typed.String(point+hashes.Replace(p.fraction)))
	return c.Case(c.Compare(">", c.call("length", whole), typed.Int(int64(places))), overflow, c.Concat(aligned(padded), typed.String(point), fraction))
}

// parseNumber compiles to_number. Text that the format does not describe is NULL, and extra places are cut off.
func (c *Call) parseNumber(x typed.Expr, format string) typed.Expr {
	p, err := splitNumberPattern(format)
	if err != nil {
		c.Faulty = 2
		return c.Fail("%v", err)
	}
	marks, digit := "", "[0-9]"
	if p.whole != p.digits() {
		digit = "[0-9, ]"
	}
	if p.prefix+p.suffix != "" {
		marks = `[^0-9.,]*`
	}
	shape := fmt.Sprintf(`^ *[<+-]?%s[ +-]*%s*(?:[.][0-9]*)? *[>+-]?%[1]s *$`, marks, digit)
	return c.Share(x, func(x typed.Expr) typed.Expr {
		sign := c.Case(c.Not(c.RegexTest(x, c.regex(shape))), c.Null(typed.Text), c.RegexTest(x, c.regex(`[<-]`)), typed.String("-"), typed.String(""))
		exact := c.Convert(c.Concat(sign, c.without(x, `[^0-9.]+`)), typed.Numeric)
		return c.Cast(c.Trunc(exact, min(len(p.fraction), model.BareScale)), typed.Numeric)
	})
}
