package dialect

import (
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// duckdbNarrowDigits is the widest decimal that DuckDB keeps in 64 bits; wider ones are much slower.
const duckdbNarrowDigits = 18

// DuckDB is the embedded engine's dialect.
var DuckDB = &Dialect{
	ID: "duckdb", Title: "DuckDB", Quotes: StandardQuotes, Statements: duckdbStatements,
	Expressions: Expressions{
		forms:           []Forms{duckdbForms, duckdbJSON, duckdbSpecialCases},
		functions:       []Functions{duckdbFunctions},
		SharesSummaries: true, ParseDigits: duckdbNarrowDigits, Quotient: duckdbQuotient,
	},
}

// duckdbQuotient divides whole numbers, because DuckDB's own / goes through a float.
func duckdbQuotient(dividend, divisor, result model.Type) string {
	precision, scale := result.Digits()
	whole := "hugeint"
	if precision <= duckdbNarrowDigits {
		whole = "bigint"
	}
	_, dividendScale := dividend.Digits()
	_, divisorScale := divisor.Digits()
	shift := scale + 1 + divisorScale - dividendScale
	return fmt.Sprintf("round(CAST(%s // %s AS decimal(%d,0)) * .%s1, %d)",
		duckdbDigits("$1", dividend, whole, shift), duckdbDigits("$2", divisor, whole, -shift), precision, strings.Repeat("0", scale), scale)
}

// duckdbDigits returns a number's digits without the point, followed by some zeros.
func duckdbDigits(sql string, t model.Type, whole string, zeros int) string {
	switch precision, scale := t.Digits(); {
	case scale == 0:
	case precision+scale <= duckdbNarrowDigits:
		sql += " * 1" + strings.Repeat("0", scale)
	case precision+scale <= model.MaxPrecision:
		sql = fmt.Sprintf("CAST(%s AS decimal(38,%d)) * 1%s", sql, scale, strings.Repeat("0", scale))
	default:
		sql = "replace(CAST(" + sql + " AS text), '.', '')"
	}
	sql = "CAST(" + sql + " AS " + whole + ")"
	if zeros > 0 {
		return "(" + sql + " * 1" + strings.Repeat("0", zeros) + ")"
	}
	return sql
}

const duckdbSpaces = `\s\v\x{85}\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200A}\x{2028}\x{2029}\x{205F}\x{3000}`

const duckdbJSONArray = "CAST('[' || array_to_string(list_transform($1, lambda item: coalesce(CAST($2 AS text), 'null')), ',') || ']' AS $T)"

var duckdbForms = Forms{
	form.Share:       "list_transform([$1], lambda $2: $3)[1]",
	form.ByCodePoint: "$1",
	form.ByLocale:    "$1",

	// With a zone, DuckDB would take the hours off before the months.
	form.AddInterval.Of(model.Timestamptz): "CAST(CAST($1 AS timestamp) $O $2 AS $T)",

	form.PrintNumeric:  "rtrim(rtrim(CAST($1 AS $T), '0'), '.')",
	form.PrintFraction: "replace(CAST($1 AS $T), '.', '0.')",
	form.PrintFloat: "CASE WHEN abs($1) < 1e15 THEN CASE WHEN $1 = trunc($1) THEN CAST(CAST($1 AS bigint) AS $T) ELSE CAST($1 AS $T) END " +
		`WHEN abs($1) < 1e16 THEN rtrim(rtrim(regexp_replace(replace(CAST($1 AS $T), '.', ''), '[0-9]', '\0.'), '0'), '.') || 'e+15' ` +
		"WHEN isnan($1) THEN 'NaN' ELSE replace(CAST($1 AS $T), 'inf', 'Infinity') END",
	form.PrintInterval: `regexp_replace(regexp_replace(replace(CAST($1 AS $T), 'month', 'mon'), '(-1 (?:year|mon|day))\b', '\1s', 'g'), ` +
		`'(-[0-9]+ [a-z]+ )([0-9])', '\1+\2', 'g')`,
	form.PrintBinary:   `('\x' || lower(hex($1)))`,
	form.PrintGeometry: "replace(replace(ST_AsText($1), ' (', '('), ', ', ',')",

	form.JSONFloat:        "CASE WHEN isfinite($1) THEN CAST($2 AS $T) ELSE to_json($2) END",
	form.JSONTimestamp:    "to_json(replace($2, ' ', 'T'))",
	form.JSONTimestamptz:  "to_json(replace($2, ' ', 'T') || ':00')",
	form.JSONArray:        duckdbJSONArray,
	form.JSONNumericArray: duckdbJSONArray,

	form.Narrow:         "TRY_CAST($1 AS $T)",
	form.FloatToDecimal: "TRY_CAST(printf('%.15g', $1) AS $T)",
	form.TextToExact:    "TRY_CAST(CASE WHEN regexp_matches($1, $4) THEN $1 END AS $T)",
	form.TextToFloat:    "CASE WHEN regexp_matches($1, $2) AND isfinite(TRY_CAST($1 AS $T)) THEN TRY_CAST($1 AS $T) END",
	form.TextToValue:    "TRY_CAST(CASE WHEN regexp_matches($1, $2) THEN $1 END AS $T)",
	// The cast cuts a fraction after six digits, where it should round.
	form.TextToTimestamp: "CASE WHEN NOT regexp_matches($1, $2) THEN NULL WHEN strlen($1) > 26 AND regexp_matches($1, '[.][0-9]{6}[5-9]') " +
		"THEN TRY_CAST(trim($1) AS $T) + INTERVAL 1 microsecond ELSE TRY_CAST(trim($1) AS $T) END",
	form.TextToChecked:   "TRY_CAST(CASE WHEN $2 THEN $1 END AS $T)",
	form.TextToBinary:    "CASE WHEN regexp_matches($1, $2) THEN unhex(substr($1, 3)) ELSE encode($1) END",
	form.TimestampToTime: "CAST(CAST($1 AS timestamp) AS $T)",
	form.MapArray:        "list_transform($1, lambda $2: $3)",

	form.DecimalWiden:    "CAST($1 AS $T)",
	form.IntegerQuotient: "($1 // $2)",
	form.FloatRound:      "round_even($1, 0)",
	form.FloatFinite:     "CASE WHEN isinf($1) AND isfinite($2) AND isfinite($3) THEN error('Out of Range Error: float overflow') ELSE $1 END",

	form.DaysBetween:    "CAST($1 - $2 AS $T)",
	form.TimeBetween:    "to_microseconds(epoch_us($1) - epoch_us($2))",
	form.MonthsInterval: "to_months($1)",
	form.DaysInterval:   "to_days($1)",
	form.MicrosInterval: "to_microseconds($1)",
	form.EpochMicros:    "epoch_us($1)",
	form.IntervalMicros: "(epoch_us($1) + date_part('year', $1) * 453600000000)", // a year has 365.25 days, not 360
	form.FormatDate:     "strftime($1, $2)",
	form.ParseDate:      "CAST(try_strptime(regexp_replace($1, $3, $4), $5) AS $T)",
	form.Year69:         "CAST($1 + to_years(CASE WHEN year($1) = 1969 THEN 100 ELSE 0 END) AS $T)",
	form.FormatNumber:   form.Unsupported,

	form.YearCode:           "%Y",
	form.ShortYearCode:      "%y",
	form.MonthCode:          "%m",
	form.MonthNameCode:      "%B",
	form.ShortMonthNameCode: "%b",
	form.DayCode:            "%d",
	form.DayNameCode:        "%A",
	form.ShortDayNameCode:   "%a",
	form.DayOfYearCode:      "%j",
	form.HourCode:           "%H",
	form.Hour12Code:         "%I",
	form.MeridiemCode:       "%p",
	form.MinuteCode:         "%M",
	form.SecondCode:         "%S",
	form.MicrosCode:         "%f",

	form.Like:       `($1 LIKE $2 ESCAPE '\')`,
	form.ILike:      `($1 ILIKE $2 ESCAPE '\')`,
	form.EndsWith:   "ends_with($1, $2)",
	form.HasText:    "contains($1, $2)",
	form.RegexTest:  "regexp_matches($1, $2)",
	form.RegexGroup: "CASE WHEN regexp_matches($1, $2) THEN regexp_extract($1, $2, $3) END",
	form.RegexNth:   "regexp_extract_all($1, $2, $4)[$3]",

	form.WordEdge:        `\b`,
	form.NotWordEdge:     `\B`,
	form.TextEnd:         `\z`,
	form.WholeMatch:      `\0`,
	form.WordCharacters:  `\pL\p{Nd}_`,
	form.SpaceCharacters: duckdbSpaces,
	form.AlphaClass:      `\pL`,
	form.AlnumClass:      `\pL\p{Nd}`,
	form.UpperClass:      `\p{Lu}`,
	form.LowerClass:      `\p{Ll}`,
	form.SpaceClass:      duckdbSpaces,
	form.DotAllFlag:      "s",
	form.MultilineFlag:   "m",

	form.Array:     "[$*]",
	form.ArrayItem: "($1)[CASE WHEN $2 > 0 THEN $2 END]",

	form.SumInterval: "(to_months(CAST(sum(" + duckdbMonths + ")$W AS integer)) + to_days(CAST(sum(date_part('day', $1))$W AS integer)) + " +
		"to_microseconds(CAST(sum(" + duckdbClock + ")$W AS bigint)))",
	form.DistinctWindow:       "",
	form.OrderedWindow:        "",
	form.IgnoreNulls:          "$F($* IGNORE NULLS)$W",
	form.QuickIgnoreNulls:     "",
	form.PercentileDiscWindow: "quantile_disc($1, $3)$W",
	form.PercentileContWindow: "quantile_cont($1, $3)$W",
	form.ModeWindow:           "mode($1 ORDER BY $1$2)$W",
}
