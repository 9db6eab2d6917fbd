package typed

import (
	"encoding/json"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// The grammars of text. Each is the same on all engines, and narrower than what any of them accepts.
// They avoid counted repeats, which are slow on PostgreSQL.
const (
	blanks        = `[ \t\r\n]*`
	numberPattern = `^` + blanks + `[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][+-]?[0-9][0-9]?[0-9]?)?` + blanks + `$`

	yearPattern = `(?:[1-9][0-9][0-9][0-9]|0[1-9][0-9][0-9]|00[1-9][0-9]|000[1-9])`
	leapPattern = `(?:[0-9][0-9](?:0[48]|[2468][048]|[13579][26])|(?:0[48]|[2468][048]|[13579][26])00)`
	dayPattern  = `(?:` + yearPattern + `-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)|` +
		leapPattern + `-02-29)`
	secondsPattern   = `:[0-5][0-9](?::[0-5][0-9](?:[.][0-9]+)?)?`
	clockPattern     = `(?:[01][0-9]|2[0-3])` + secondsPattern
	timestampPattern = `^ *` + dayPattern + `(?:[ T]` + clockPattern + `)? *$`
	zonedPattern     = `^ *` + dayPattern + `(?:[ T]` + clockPattern + `(?:Z|[+-](?:0[0-9]|1[0-5])(?::?[0-5][0-9])?)?)? *$`
	timePattern      = `^ *(?:[01]?[0-9]|2[0-3])` + secondsPattern + ` *$`

	intervalPart = `[+-]?[0-9]+(?:[.][0-9]+)? *(?:microsecond|millisecond|second|sec|minute|min|hour|hr|day|week|month|mon|year|yr|decade)s?`
	intervalTime = `-?[0-9]+` + secondsPattern
	// intervalPattern is for text in lower case, without the + that PostgreSQL prints.
	intervalPattern = `^ *(?:` + intervalTime + `|` + intervalPart + `(?: +` + intervalPart + `)*(?: +` + intervalTime + `)?) *$`

	hex4        = `[0-9a-fA-F][0-9a-fA-F][0-9a-fA-F][0-9a-fA-F]`
	uuidPattern = `^` + hex4 + hex4 + `(?:-?` + hex4 + `){4}` + hex4 + hex4 + `$`
	hexPattern  = `^\\x(?:[0-9a-fA-F][0-9a-fA-F])*$`

	jsonString = `"(?:[^"\\\t\r\n]|\\["\\/bfnrt]|\\u` + hex4 + `)*"`
	jsonScalar = `(?:` + jsonString + `|-?(?:0|[1-9][0-9]*)(?:[.][0-9]+)?(?:[eE][+-]?[0-9]+)?|true|false|null)`
	jsonKey    = `(?:` + jsonString + blanks + `:` + blanks + `)`
	jsonValue  = `(?:\[` + blanks + `|\{` + blanks + jsonKey + `)*(?:` + jsonScalar + `|\[` + blanks + `\]|\{` + blanks + `\})(?:` + blanks + `[\]}])*` + blanks
	// jsonTokens and jsonOutline together accept JSON, and little else than JSON whose brackets do not pair.
	jsonTokens  = `^` + blanks + jsonValue + `(?:,` + blanks + jsonKey + `?` + jsonValue + `)*$`
	jsonOutline = `^` + blanks + `(?:` + jsonScalar + `|\[(?:.|\n)*\]|\{(?:.|\n)*\})` + blanks + `$`
)

var (
	trueWords  = []string{"true", "t", "yes", "y", "on", "1"}
	falseWords = []string{"false", "f", "no", "n", "off", "0"}
)

func grammarOf(t model.Type) string {
	return map[model.Kind]string{
		model.Date: timestampPattern, model.Timestamp: timestampPattern, model.Timestamptz: zonedPattern,
		model.Time: timePattern, model.UUID: uuidPattern,
	}[t.Kind]
}

// parse converts text.
func (b *Builder) parse(x Expr, to model.Type) Expr {
	if text, constant := x.TextLiteral(); constant && !to.Array {
		if folded, ok := b.parseConstant(text, to); ok {
			return folded
		}
		x = b.Fill("CAST($1 AS $T)", Text, x)
	}
	switch {
	case to.Array:
		return b.Convert(b.parse(x, JSON), to)
	case IsExact(to):
		return b.throughWider(to, func(t model.Type) Expr { return b.bounded(form.TextToExact, t, false, x, String(numberPattern)) })
	case to == Float:
		return b.Form(form.TextToFloat, to, x, String(numberPattern))
	case to == Boolean:
		word := b.Fill(`lower(trim(BOTH ' ' FROM $1))`, Text, x)
		return b.Fill("CASE WHEN $1 IN $2 THEN TRUE WHEN $1 IN $3 THEN FALSE END", to, word, wordList(trueWords), wordList(falseWords))
	case to.Is(model.Timestamp, model.Timestamptz):
		return b.Form(form.TextToTimestamp, to, x, String(grammarOf(to)))
	case to.Is(model.Date, model.Time, model.UUID):
		return b.Form(form.TextToValue, to, x, String(grammarOf(to)))
	case to.Is(model.Binary):
		return b.Form(form.TextToBinary, to, x, String(hexPattern))
	case to == Interval:
		return b.parseChecked(b.Fill("replace(lower($1), ' +', ' ')", Text, x), to, intervalPattern)
	case to == JSON:
		return b.parseChecked(x, to, jsonOutline, jsonTokens)
	}
	return b.parseChecked(x, to)
}

func wordList(words []string) Expr { return Raw("('" + strings.Join(words, "', '") + "')") }

func (b *Builder) parseChecked(x Expr, to model.Type, patterns ...string) Expr {
	return b.Share(x, func(x Expr) Expr {
		tests := []Expr{b.Fill("($1 <> '')", Boolean, x)}
		for _, pattern := range patterns {
			tests = append(tests, b.Form(form.RegexTest, Boolean, x, String(pattern)))
		}
		return b.Form(form.TextToChecked, to, x, b.And(tests[min(len(patterns), 1):]...))
	})
}

// parseConstant converts constant text while compiling, for the types where that is simple.
func (b *Builder) parseConstant(text string, to model.Type) (Expr, bool) {
	const longestExactMoment = len("2000-01-01 00:00:00.000000")
	word := strings.ToLower(strings.Trim(text, " "))
	valid := false
	switch {
	case to.IsNumber():
		if value, ok := rational(text); ok {
			return b.numberAs(value, to), true
		}
	case to == Boolean:
		if slices.Contains(trueWords, word) || slices.Contains(falseWords, word) {
			return Bool(slices.Contains(trueWords, word)), true
		}
	case to == Interval:
		text = strings.ReplaceAll(word, " +", " ")
		valid = Matches(intervalPattern, text)
	case to == JSON:
		valid = json.Valid([]byte(text))
	case grammarOf(to) != "":
		valid = Matches(grammarOf(to), text)
		if valid && to.Is(model.Timestamp, model.Timestamptz) && len(text) > longestExactMoment {
			return Expr{}, false
		}
		text = strings.TrimSpace(text)
		if IsMoment(to) {
			text = strings.Replace(text, "T", " ", 1)
		}
		if to == Date {
			text, _, _ = strings.Cut(text, " ")
		}
	default:
		return Expr{}, false
	}
	if !valid {
		return b.Null(to), true
	}
	return b.Cast(String(text), to), true
}
