package catalog

import (
	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// White space is Unicode's, with the no-break spaces.
const (
	wideSpaces    = "\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
	whitespace    = " \t\n\v\f\r" + wideSpaces
	whitespaceRun = `[ \t\n\v\f\r` + wideSpaces + `]+`
)

var helpers = []Function{
	{Name: "numericize", risks: numericizeRisks, takes: takes(value("x"), boolean("strict").or(typed.Bool(false))), build: numericize,
		Description: "The one number inside text, with its sign. Parentheses make it negative. A range, a bound or a multiplier gives NULL; " +
			"without strict=True, 1.5K gives 1.5 and counts as lost.",
		Example: "func.numericize('($1,234.50)')", Result: "-1234.5"},
	{Name: "integerize_round", risks: numericizeRisks, takes: takes(value("x")), build: integerizeRound,
		Description: "The number inside text, rounded to an integer.", Example: "func.integerize_round('30.66 kg')", Result: "31"},
	{Name: "integerize_truncate", risks: numericizeRisks, takes: takes(value("x")), build: integerizeTruncate,
		Description: "The number inside text, cut to an integer.", Example: "func.integerize_truncate('30.66 kg')", Result: "30"},
	{Name: "metric_multiply", risks: converts, takes: takes(value("x")), build: metricMultiply,
		Description: "The number inside text, times its suffix K, M, B or G, or T.", Example: "func.metric_multiply('1.5K')", Result: "1500"},
	{Name: "decimal_comma", risks: converts, takes: takes(value("x")), build: decimalComma,
		Description: "The number inside text whose decimal mark is a comma.", Example: "func.decimal_comma('1.234,5 €')", Result: "1234.5"},
	{Name: "percent", risks: converts, takes: takes(value("x")), build: percent,
		Description: "The number inside text, divided by 100.", Example: "func.percent('12.5%')", Result: "0.125"},
	{Name: "zfill", takes: takes(text("x"), whole("width")), build: zfill,
		Description: "Puts zeros in front, after any sign, and never cuts.", Example: "func.zfill(731, 5)", Result: "00731"},
	{Name: "slice_string", takes: takes(text("x"), whole("start").or(typed.Int(0)), whole("count").optional()), build: sliceString,
		Description: "Some characters, or the rest, from a position counted from 0, or from the end if negative.",
		Example:     "func.slice_string('abcde', -3, 2)", Result: "cd"},
	{Name: "normalize_whitespace", takes: oneText,
		build:       func(c *Call) typed.Expr { return c.RegexReplace(c.Args[0], c.regex(whitespaceRun), typed.String(" ")) },
		Description: "Turns each run of white space, no-break spaces too, into one space.", Example: `func.normalize_whitespace('a \t\n b')`, Result: "a b"},
	{Name: "remove_whitespace", takes: oneText, build: removing(whitespaceRun),
		Description: "Removes all white space.", Example: "func.remove_whitespace('DE 12 345')", Result: "DE12345"},
	{Name: "trim_whitespace", takes: oneText, build: trimming("trim"),
		Description: "Removes white space of any kind from both ends.", Example: `func.trim_whitespace('\t a b\n')`, Result: "a b"},
	{Name: "ltrim_whitespace", takes: oneText, build: trimming("ltrim"),
		Description: "Removes white space of any kind from the start.", Example: `func.ltrim_whitespace('\t a')`, Result: "a"},
	{Name: "rtrim_whitespace", takes: oneText, build: trimming("rtrim"),
		Description: "Removes white space of any kind from the end.", Example: `func.rtrim_whitespace('a \n')`, Result: "a"},
	{Name: "digits_only", takes: oneText, build: removing(`[^0-9]+`),
		Description: "The digits 0 to 9.", Example: "func.digits_only('(030) 12-34')", Result: "0301234"},
	{Name: "only_ascii", takes: oneText, build: removing(`[^\t\n\v\f\r -~\x01-\x08\x0e-\x1f\x7f]+`),
		Description: "The ASCII characters.", Example: "func.only_ascii('café')", Result: "caf"},
	{Name: "strip_accents", Aliases: []string{"unaccent", "to_ascii"}, takes: oneText,
		build:       normalizing(`normalize(regexp_replace(normalize($1, NFD), '[\u0300-\u036f]', '', 'g'), NFC)`),
		Description: "Takes the accents off Latin, Greek and Cyrillic letters.", Example: "func.strip_accents('Éloïse')", Result: "Eloise"},
	{Name: "normalize_unicode", takes: oneText, build: normalizing("normalize($1, NFC)"),
		Description: "Joins letters and their combining marks (NFC).", Example: `func.length(func.normalize_unicode('e\u0301'))`, Result: "1"},
}

func normalizing(template string) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr {
		if !c.Dialect.Supports(form.Normalize) && c.Args[0].Has(typed.Window|typed.Expands) {
			return c.NotInSubquery(c.function.Written())
		}
		return c.spell(template, typed.Text, c.Args...)
	}
}

func removing(pattern string) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr { return c.without(c.Args[0], pattern) }
}

func trimming(function string) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr { return c.call(function, c.Args[0], c.Visible(whitespace)) }
}

func zfill(c *Call) typed.Expr {
	return c.ShareAll(c.Args, func(v []typed.Expr) typed.Expr {
		x, width := c.Typed(v[0]), v[1]
		sign := c.call("left", x, typed.Int(1))
		signed := c.Concat(sign, c.call("lpad", c.call("substr", x, typed.Int(2)), c.Fill("($1 - 1)", typed.Integer, width), typed.String("0")))
		return c.Case(c.Compare(">=", c.call("length", x), width), x,
			c.In(sign, []typed.Expr{typed.String("-"), typed.String("+")}), signed, c.call("lpad", x, width, typed.String("0")))
	})
}

func sliceString(c *Call) typed.Expr {
	rest := c.ShareAll(c.Args[:2], func(v []typed.Expr) typed.Expr {
		// right drops from the start what a negative count says.
		if start, constant := v[1].IntLiteral(); constant && start == 0 {
			return v[0]
		} else if constant {
			return c.call("right", v[0], typed.Int(-start))
		}
		return c.Case(c.Compare("=", v[1], typed.Int(0)), v[0], c.call("right", v[0], c.Negate(v[1])))
	})
	if !c.given(2) || c.Args[2].IsNull() {
		return rest
	}
	return c.call("left", rest, c.Args[2])
}
