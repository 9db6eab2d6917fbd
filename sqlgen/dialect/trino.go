package dialect

import (
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Trino is the distributed engine's dialect, as of version 434.
//
// It holds each type in a form that an Iceberg table can store: smallint as integer, json as its
// text, an interval as a row, and a timestamptz always in UTC.
var Trino = &Dialect{
	ID: "trino", Title: "Trino", Quotes: StandardQuotes, Statements: trinoStatements,
	Expressions: Expressions{
		forms:     []Forms{trinoForms, trinoConversions, trinoDates, trinoIntervals, trinoJSON, trinoSpecialCases},
		functions: []Functions{trinoFunctions},
		Quotient:  trinoQuotient,
	},
	arrayName: "array(%s)",
	typeNames: map[model.Kind]string{
		model.Unknown: "varchar", model.Text: "varchar", model.JSON: "varchar", model.Geometry: "varchar",
		model.Smallint: "integer", model.Float: "double", model.Binary: "varbinary", model.Interval: trinoIntervalType,
		model.Time: "time(6)", model.Timestamp: "timestamp(6)", model.Timestamptz: "timestamp(6) with time zone",
	},
}

// trinoItems wraps each item of an array, or one that is itself a row would be spread over several columns.
const trinoItems = "(transform(%s, item -> ROW(item)))"

var trinoStatements = Statements{
	Fail: "CAST(fail(%s) AS boolean)",
	// IS NOT DISTINCT FROM alone would compare every pair of rows, so the keys' texts are matched first.
	NullSafeEqual:   "replace(format('%%s', %[1]s), '-0.0', '0.0') = replace(format('%%s', %[2]s), '-0.0', '0.0') AND %[1]s IS NOT DISTINCT FROM %[2]s",
	LooseScale:      true,
	SubtotalsByName: true,
	UnnestedArray:   trinoItems,
	CommitsApart:    true,
	NoRoutines:      true,
}

// let returns the template of body, in which name is a value that is computed once. A lambda's body
// can hold no summary or subquery, so a template's arguments belong in the value.
func let(name, value, body string) string {
	// With [1] in place of element_at, the time to plan would double with each level of nesting.
	return "element_at(transform(ARRAY[" + value + "], " + name + " -> " + body + "), 1)"
}

// letBoth is let for two values.
func letBoth(name, value, otherName, other, body string) string {
	return "element_at(zip_with(ARRAY[" + value + "], ARRAY[" + other + "], (" + name + ", " + otherName + ") -> " + body + "), 1)"
}

// trinoQuotient uses that Trino rounds a quotient once, to the larger scale of its operands.
func trinoQuotient(dividend, divisor, result model.Type) string {
	_, scale := result.Digits()
	_, dividendScale := dividend.Digits()
	_, divisorScale := divisor.Digits()
	shift := max(dividendScale-scale, divisorScale-scale, 0)
	return fmt.Sprintf("CAST(%s / %s AS $T)",
		trinoShifted("$1", dividend, shift, scale), trinoShifted("$2", divisor, shift, max(divisorScale-shift, 0)))
}

// trinoShifted moves a number's point some places to the right, and gives it a scale that loses nothing.
func trinoShifted(sql string, t model.Type, places, scale int) string {
	switch precision, _ := t.Digits(); {
	case places == 0:
	case precision+places < model.MaxPrecision:
		sql += " * DECIMAL '1" + strings.Repeat("0", places) + "'"
	default:
		sql = fmt.Sprintf("CAST(%s AS varchar) || 'e%d'", sql, places)
	}
	return fmt.Sprintf("CAST(%s AS decimal(38,%d))", sql, scale)
}

var trinoHalfToEven = let("x", "$1", "CASE WHEN abs(x) >= 4.6e15 THEN x WHEN abs(x - truncate(x)) = 0.5e0 THEN 2 * round(x / 2) ELSE round(x) END")

const trinoSpaces = `\t\n\u000B\f\r \u0085\u1680\u2000-\u2006\u2008-\u200A\u2028\u2029\u205F\u3000`

// trinoLikePattern drops the backslashes that escape an ordinary character, which Trino refuses.
const trinoLikePattern = `regexp_replace($2, '(?s)\\(.)', m -> IF(m[1] IN ('%', '_', '\'), '\', '') || m[1])`

// trinoReplacement respells \1 and \& for a pattern that has some groups put before its own.
func trinoReplacement(groups int) string {
	return fmt.Sprintf(`regexp_replace($1, '\\([0-9&])|\\?(\\)|([0-9$])', m -> IF(m[1] IS NULL, '\' || coalesce(m[2], m[3]), `+
		`'$' || CAST(strpos('123456789', m[1]) + %d AS varchar)))`, groups)
}

var trinoForms = Forms{
	form.Share:       let("$2", "$1", "$3"),
	form.ByCodePoint: "$1",
	form.ByLocale:    "$1",

	form.DecimalProduct: "CAST($1 * $2 AS $T)",
	// Adding 0 makes room for a carry.
	form.DecimalRound: "CAST(round($1 + 0, $2) AS $T)",
	form.DecimalTrunc: "CAST(truncate($1 + 0, $2) AS $T)",
	form.FloatRound:   trinoHalfToEven,
	form.FloatTrunc:   "truncate($1)",
	form.FloatFinite:  "CASE WHEN is_infinite($1) AND is_finite($2) AND is_finite($3) THEN CAST(fail('float overflow') AS $T) ELSE $1 END",
	form.BitAnd:       "bitwise_and($1, $2)",
	form.BitOr:        "bitwise_or($1, $2)",

	// Its own IN forgets a NULL in such a list when $1 is a constant.
	form.InComputed: "contains(ARRAY[$2], $1)",

	form.Like:       "($1 LIKE " + trinoLikePattern + ` ESCAPE '\')`,
	form.ILike:      "(lower($1) LIKE lower(" + trinoLikePattern + `) ESCAPE '\')`,
	form.ILikePlain: "(lower($1) LIKE lower($2))",
	form.EndsWith:   "starts_with(reverse($1), reverse($2))",
	form.RegexTest:  "regexp_like($1, $2)",
	form.RegexGroup: "regexp_extract($1, $2, $3)",
	form.RegexNth:   "element_at(regexp_extract_all($1, $2, $4), $3)",
	// Trino replaces every match, so this one is tied to the start.
	form.RegexReplace:    `regexp_replace($1, '\A(?<before>(?s:.*?))(' || $2 || ')', '${before}' || $3)`,
	form.RegexReplaceAll: "regexp_replace($1, $2, $3)",
	form.Replacement:     trinoReplacement(2),
	form.ReplacementAll:  trinoReplacement(0),

	form.WordEdge:         `\b`,
	form.NotWordEdge:      `\B`,
	form.TextEnd:          `\z`,
	form.WholeMatch:       `\0`,
	form.Dollar:           `\z`,
	form.AmpersandInClass: `\&`,
	form.WordCharacters:   `\p{L}\p{Nd}_`,
	form.SpaceCharacters:  trinoSpaces,
	form.AlphaClass:       `\p{L}`,
	form.AlnumClass:       `\p{L}\p{Nd}`,
	form.UpperClass:       `\p{Lu}`,
	form.LowerClass:       `\p{Ll}`,
	form.SpaceClass:       trinoSpaces,
	form.DotAllFlag:       "s",
	form.MultilineFlag:    "m",

	form.ArrayItem:   "element_at($1, CASE WHEN $2 > 0 THEN $2 END)",
	form.ArrayItemAt: "element_at($1, $2)",
	form.MapArray:    "transform($1, $2 -> $3)",
	form.Unnest:      "UNNEST" + fmt.Sprintf(trinoItems, "$1"),

	form.CorrelatedAnywhere: form.Unsupported,
	form.Geometry:           form.Unsupported,
	form.Geospatial:         form.Unsupported,
	form.FilteredWindow:     form.Unsupported,
	form.IgnoreNulls:        "$F($*) IGNORE NULLS$W",
	form.ModeWindow:         trinoMode,
}
