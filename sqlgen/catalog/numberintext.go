package catalog

import (
	"strings"
	"unicode"

	"weft/sqlgen/internal/typed"
)

// The patterns of a number inside text. Commas must set off thousands, so that 12,5 is not read as 125.
const (
	groupMarks  = ",'\u2019 \u00a0\u202f"
	groupDigits = `[` + groupMarks + `][0-9][0-9][0-9]`
	wholePart   = `[0-9]+(?:(?:,[0-9][0-9])*(?:` + groupDigits + `)+)?`
	exponent    = `(?:[eE][+-]?[0-9]+)?`
	numberRun   = `(?:` + wholePart + `(?:[.][0-9]+)?|\B[.][0-9]+)` + exponent
	// Beside a second number, a bound, a fraction or an East Asian multiplier, the digits are not the amount.
	changesAmount = `0-9<>≤≥±¼½¾⅓⅔⅛⅜⅝⅞‰十百千万萬億亿兆만억`
	soundNumber   = `^[^` + changesAmount + `]*` + wholePart + `(?:[.][0-9]+)?` + exponent + `[^` + changesAmount + `]*$`
	minus         = "[-\u2212]"
	// A sign stands first, just before the digits or last; or parentheses stand around them.
	negativeNumber = `^(?:[^0-9A-Za-z]*` + minus + `[^0-9]*[0-9]|[^0-9]*` + minus + `[^0-9A-Za-z ]*[0-9]|` +
		`[^0-9]*[0-9][0-9.,' ]*` + minus + ` *$|[^0-9]*[(][^0-9a-z()]*[0-9][^()]*[)])`
	// plainK is the one multiplier that numericize passes over, unless it is strict.
	plainK = `^[0-9.]+K$`
)

// multiplierWords follow a number to multiply it, in any letter case.
const multiplierWords = "k m b mn bn tn mil mln mio mill bil bln trn mrd md mds mld tsd hundred hundreds thousand thousands mille " +
	"million millions millionen millones milhões milioni billion billions milliard milliards milliarden trillion trillions " +
	"dozen lakh lakhs lac crore crores cr тыс млн млрд"

// multiplied tests for a multiplier after the digits. In lower case, g, t and mm are units unless they are of money.
func (c *Call) multiplied(x typed.Expr) typed.Expr {
	words := []string{"G", "T", "MM", "[kKmMT](?:EUR|USD|GBP|CHF|SEK|NOK|DKK)"}
	for word := range strings.FieldsSeq(multiplierWords) {
		if c.Dialect.Holdable(word) == word {
			words = append(words, inAnyCase(word))
		}
	}
	const gap, end = "[ \u00a0\u202f-]*", `(?:$|[^A-Za-z])`
	return c.RegexTest(x, c.regex(`(?:[0-9][.)]?`+gap+`(?:`+strings.Join(words, "|")+`)|[$€£¥].*[0-9]`+gap+`(?:g|t|mm))`+end))
}

func inAnyCase(word string) string {
	var pattern strings.Builder
	for _, letter := range word {
		pattern.WriteString("[" + string(letter) + string(unicode.ToUpper(letter)) + "]")
	}
	return pattern.String()
}

// numberIn returns the one number inside text, or a number as it is. Text with a multiplier gives NULL.
func (c *Call) numberIn(x typed.Expr) typed.Expr { return c.numberUnless(x, c.multiplied) }

// numberUnless is numberIn with another test for the texts that give NULL.
func (c *Call) numberUnless(x typed.Expr, isRefused func(typed.Expr) typed.Expr) typed.Expr {
	if x.Type.IsNumber() {
		return x
	}
	return c.Share(c.Convert(x, typed.Text), func(x typed.Expr) typed.Expr {
		run := c.RegexGroup(x, c.regex(numberRun), typed.Int(1), 0)
		digits := c.call("translate", run, typed.String(c.Dialect.Holdable(groupMarks)), typed.String(""))
		sign := c.Case(
			c.Or(c.Not(c.RegexTest(x, c.regex(soundNumber))), isRefused(x)), c.Null(typed.Text),
			c.RegexTest(x, c.regex(negativeNumber)), typed.String("-"),
			typed.String(""))
		return c.Convert(c.Concat(sign, digits), typed.Numeric)
	})
}

// passesOverK reports whether a call of numericize, or of its like, reads plainK as the number before the K.
func (c *Call) passesOverK() bool {
	return c.Args[0].Type == typed.Text && (len(c.Args) == 1 || c.word(1) == "false")
}

func numericize(c *Call) typed.Expr {
	if !c.passesOverK() {
		return c.numberIn(c.Args[0])
	}
	return c.numberUnless(c.Args[0], func(x typed.Expr) typed.Expr {
		return c.And(c.multiplied(x), c.Not(c.RegexTest(x, c.regex(plainK))))
	})
}

// numericizeRisks counts a K that is passed over as lost, although the result is not NULL.
func numericizeRisks(c *Call, args []typed.Operand, result typed.Expr) typed.Risks {
	risks := converts(c, args, result)
	if x := c.Typed(args[0].Expr); c.passesOverK() {
		risks = append(risks, typed.Risk{Lost: c.Case(c.RegexTest(x, c.regex(plainK)), x), To: result.Type})
	}
	return risks
}

func integerizeRound(c *Call) typed.Expr {
	x := numericize(c)
	if x.Type == typed.Float {
		x = c.Convert(x, typed.Numeric)
	}
	return c.Convert(x, typed.Bigint)
}

func integerizeTruncate(c *Call) typed.Expr {
	return c.Convert(c.call("trunc", numericize(c)), typed.Bigint)
}

// suffixes holds the spellings of each power of a thousand.
var suffixes = []string{"k|thousand", "m|mm|mn|million", "b|g|bn|billion", "t|tn|trillion"}

func metricMultiply(c *Call) typed.Expr {
	if c.Args[0].Type.IsNumber() {
		return c.Args[0]
	}
	hasSuffix := func(x typed.Expr, spellings string) typed.Expr {
		pattern := `^[^0-9]*[0-9][0-9.` + c.Dialect.Holdable(groupMarks) + `]*(?:` + spellings + `)(?:$|[^a-z])`
		return c.RegexTest(x, c.Regex(typed.String(pattern), "i"))
	}
	hasOtherMultiplier := func(x typed.Expr) typed.Expr {
		return c.And(c.multiplied(x), c.Not(hasSuffix(x, strings.Join(suffixes, "|"))))
	}
	return c.Share(c.Convert(c.Args[0], typed.Text), func(x typed.Expr) typed.Expr {
		var parts []typed.Expr
		factor := int64(1)
		for _, spellings := range suffixes {
			factor *= 1000
			parts = append(parts, hasSuffix(x, spellings), typed.Int(factor))
		}
		return c.Arithmetic("*", c.numberUnless(x, hasOtherMultiplier), c.Case(append(parts, typed.Int(1))...))
	})
}

func decimalComma(c *Call) typed.Expr {
	if c.Args[0].Type.IsNumber() {
		return c.Args[0]
	}
	return c.numberIn(c.call("translate", c.Args[0], typed.String(".,"), typed.String(",.")))
}

func percent(c *Call) typed.Expr {
	hundredth, _ := c.Number("0.01")
	return c.Arithmetic("*", c.numberIn(c.Args[0]), hundredth)
}
