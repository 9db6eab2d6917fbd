package catalog

import (
	"slices"
	"strings"

	"weft/sqlgen/datepattern"
	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// formatDate compiles to_char for a date, a time or an interval.
func (c *Call) formatDate(x typed.Expr, pattern string) typed.Expr {
	elements, err := datepattern.Expressions.Split(pattern)
	switch {
	case err != nil:
		c.Faulty = 2
		return c.Fail("%v", err)
	case len(elements) == 0:
		return c.Null(typed.Text)
	case x.Type == typed.Time:
		x = c.Arithmetic("+", c.date("2000-01-01"), x)
	}
	zoned := x.Type != typed.Timestamp
	return c.Share(c.plain(x), func(x typed.Expr) typed.Expr {
		var pieces []typed.Expr
		for rest := elements; len(rest) > 0; {
			run, count := c.nativeRun(rest)
			if count == 0 || x.Type == typed.Interval {
				pieces, count = append(pieces, c.formatElement(x, rest[0], zoned)), 1
			} else {
				pieces = append(pieces, c.Form(form.FormatDate, typed.Text, x, typed.String(run)))
			}
			rest = rest[count:]
		}
		printed := c.Concat(pieces...)
		readsValue := func(e datepattern.Element) bool { return e.Keyword != "" && !oneOf(e.Keyword, "AD A.D. TZ TZH TZM OF") }
		if !slices.ContainsFunc(elements, readsValue) {
			return c.Case(c.IsPresent(x), printed)
		}
		return printed
	})
}

// nativeRun returns the engine's own pattern for as many elements as it prints exactly.
func (c *Call) nativeRun(elements []datepattern.Element) (pattern string, count int) {
	for _, e := range elements {
		piece := e.Text
		if printsNatively(e) && (e.Keyword != "FF6" || c.Dialect.Supports(form.FormatMicros)) {
			piece = c.native(e.Keyword)
		} else if count == 0 || piece == "" || !strings.Contains(" -/:.,", piece) {
			break
		}
		// DD beside DD would be read as DDD.
		if e.Keyword != "" && strings.HasSuffix(pattern, piece[:1]) {
			break
		}
		pattern, count = pattern+piece, count+1
	}
	return pattern, count
}

func printsNatively(e datepattern.Element) bool {
	switch {
	case !hasDateForm(e.Keyword), e.Ordinal != "":
		return false
	case oneOf(e.Keyword, "MONTH DAY"):
		return e.Short && oneOf(e.Written, "Month Day")
	case oneOf(e.Keyword, "MON DY AM"):
		return oneOf(e.Written, "Mon Dy AM PM")
	}
	return !e.Short
}

// numberedFields gives the field of each keyword that prints one, and its width. A shorter year keeps the last digits.
var numberedFields = map[string]struct {
	field string
	width int64
}{
	"YYYY": {"year", 4}, "YYY": {"year", 3}, "YY": {"year", 2}, "Y": {"year", 1}, "Y,YYY": {"year", 4},
	"IYYY": {"isoyear", 4}, "IYY": {"isoyear", 3}, "IY": {"isoyear", 2}, "I": {"isoyear", 1}, "IW": {"week", 2}, "ID": {"isodow", 1},
	"MM": {"month", 2}, "DD": {"day", 2}, "DDD": {"doy", 3}, "Q": {"quarter", 1}, "CC": {"century", 2}, "HH24": {"hour", 2}, "MI": {"minute", 2},
}

func (c *Call) formatElement(x typed.Expr, e datepattern.Element, zoned bool) typed.Expr {
	inCase := func(text typed.Expr) typed.Expr {
		if e.Written == strings.ToLower(e.Written) {
			return c.call("lower", text)
		} else if e.Written == strings.ToUpper(e.Written) {
			return c.call("upper", text)
		}
		return text
	}
	switch {
	case e.Keyword == "":
		return typed.String(e.Text)
	case x.Type == typed.Interval && !oneOf(e.Keyword, "YYYY YYY YY Y MM DD HH24 HH12 MI SS SSSS FF1 FF2 FF3 FF4 FF5 FF6"):
		return c.Fail("an interval has no %s. Its format can have YYYY, MM, DD, HH24, MI, SS, MS and US", e.Written)
	case oneOf(e.Keyword, "MONTH MON DAY DY AM"):
		const longestName = len("September")
		name := inCase(c.Form(form.FormatDate, typed.Text, x, typed.String(c.native(e.Keyword))))
		if oneOf(e.Keyword, "MONTH DAY") && !e.Short {
			return c.call("rpad", name, typed.Int(int64(longestName)))
		}
		return name
	case e.Keyword == "A.M.":
		return inCase(c.Concat(c.call("left", c.Form(form.FormatDate, typed.Text, x, typed.String(c.native("AM"))), typed.Int(1)), typed.String(".M.")))
	case oneOf(e.Keyword, "AD A.D."):
		return inCase(typed.String(e.Keyword))
	case e.Keyword == "RM":
		numeral := inCase(c.call("split_part", typed.String("I II III IV V VI VII VIII IX X XI XII"), typed.String(" "), c.field("month", x)))
		if e.Short {
			return numeral
		}
		return c.call("rpad", numeral, typed.Int(4))
	case e.Keyword == "TZ" && !zoned:
		return typed.String("")
	case e.Keyword == "TZ":
		return inCase(typed.String("UTC"))
	case oneOf(e.Keyword, "TZH OF"):
		return typed.String("+00")
	case e.Keyword == "TZM":
		return typed.String("00")
	}
	return c.formatNumbered(x, e)
}

func (c *Call) formatNumbered(x typed.Expr, e datepattern.Element) typed.Expr {
	n, width := c.dateNumber(x, e.Keyword)
	printed := c.Print(n)
	switch {
	case e.Keyword == "Y,YYY":
		printed = c.Concat(c.Print(c.WholeQuotient(n, typed.Int(1000))), typed.String(","), c.call("right", c.call("zfill", n, typed.Int(3)), typed.Int(3)))
	case width == 1, e.Short && !strings.HasPrefix(e.Keyword, "FF"):
	case x.Type == typed.Interval:
		// The sign is not a digit.
		printed = c.call("zfill", printed, c.Case(c.Compare("<", n, zero), typed.Int(width+1), typed.Int(width)))
	default:
		printed = c.call("lpad", printed, typed.Int(width), typed.String("0"))
	}
	if e.Ordinal == "" {
		return printed
	}
	const suffixes = "CASE WHEN $1 % 100 BETWEEN 11 AND 13 THEN 'th' WHEN $1 % 10 = 1 THEN 'st' WHEN $1 % 10 = 2 THEN 'nd' WHEN $1 % 10 = 3 THEN 'rd' ELSE 'th' END"
	if e.Ordinal == "TH" {
		return c.Concat(printed, c.Fill(strings.ToUpper(suffixes), typed.Text, n))
	}
	return c.Concat(printed, c.Fill(suffixes, typed.Text, n))
}

// dateNumber returns the number that a keyword prints, and its width.
func (c *Call) dateNumber(x typed.Expr, keyword string) (typed.Expr, int64) {
	if x.Type == typed.Date && oneOf(keyword, "HH24 HH12 MI SS SSSS FF1 FF2 FF3 FF4 FF5 FF6") {
		x = c.Cast(x, typed.Timestamp)
	}
	plus := func(n typed.Expr, more int64) typed.Expr { return c.Arithmetic("+", n, typed.Int(more)) }
	modulo := func(n typed.Expr, by int64) typed.Expr { return c.Arithmetic("%", n, typed.Int(by)) }
	power := func(digits int64) int64 { return []int64{1, 10, 100, 1e3, 1e4, 1e5, 1e6}[digits] }
	micros := c.Form(form.DateMicros, typed.Bigint, x)
	if numbered, simple := numberedFields[keyword]; simple && strings.HasSuffix(numbered.field, "year") && numbered.width < 4 {
		return modulo(c.field(numbered.field, x), power(numbered.width)), numbered.width
	} else if simple {
		return c.field(numbered.field, x), numbered.width
	}
	switch keyword {
	case "HH12":
		return plus(modulo(plus(c.field("hour", x), 11), 12), 1), 2
	case "SS":
		return c.WholeQuotient(micros, typed.Int(1e6)), 2
	case "SSSS":
		seconds, _ := c.weighted([]typed.Expr{c.field("hour", x), c.field("minute", x), c.WholeQuotient(micros, typed.Int(1e6))}, 3600, 60, 1)
		return seconds, 1
	case "D":
		return plus(c.field("dow", x), 1), 1
	case "IDDD":
		days, _ := c.weighted([]typed.Expr{plus(c.field("week", x), -1), c.field("isodow", x)}, 7, 1)
		return days, 3
	case "WW":
		return c.WholeQuotient(plus(c.field("doy", x), 6), typed.Int(7)), 2
	case "W":
		return c.WholeQuotient(plus(c.field("day", x), 6), typed.Int(7)), 1
	case "J":
		return plus(c.Arithmetic("-", c.Cast(x, typed.Date), c.date("1970-01-01")), julianDayOf1970), 1
	}
	digits := int64(keyword[len("FF")] - '0')
	return c.WholeQuotient(modulo(micros, 1e6), typed.Int(power(6-digits))), digits
}
