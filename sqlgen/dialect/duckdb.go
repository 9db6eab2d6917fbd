package dialect

import (
	"fmt"
	"strings"

	"weft/model"
)

// duckdbNarrowDigits is the widest decimal that DuckDB keeps in 64 bits; wider ones are much slower.
const duckdbNarrowDigits = 18

// DuckDB is the embedded engine's dialect.
var DuckDB = &Dialect{
	ID: "duckdb", Title: "DuckDB", Statements: duckdbStatements,
	Expressions: Expressions{
		forms: []Forms{duckdbForms, duckdbFunctions}, SharesSummaries: true, ParseDigits: duckdbNarrowDigits, Quotient: duckdbQuotient,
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
	if sql = "CAST(" + sql + " AS " + whole + ")"; zeros > 0 {
		return "(" + sql + " * 1" + strings.Repeat("0", zeros) + ")"
	}
	return sql
}

const duckdbSpaces = `\s\v\x{85}\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200A}\x{2028}\x{2029}\x{205F}\x{3000}`

const duckdbJSONArray = "CAST('[' || array_to_string(list_transform($1, lambda item: coalesce(CAST($2 AS text), 'null')), ',') || ']' AS $T)"

var duckdbForms = Forms{
	"share":         "list_transform([$1], lambda $2: $3)[1]",
	"by_code_point": "$1",
	"by_locale":     "$1",

	"print_numeric":  "rtrim(rtrim(CAST($1 AS $T), '0'), '.')",
	"print_fraction": "replace(CAST($1 AS $T), '.', '0.')",
	"print_float": "CASE WHEN abs($1) < 1e15 THEN CASE WHEN $1 = trunc($1) THEN CAST(CAST($1 AS bigint) AS $T) ELSE CAST($1 AS $T) END " +
		`WHEN abs($1) < 1e16 THEN rtrim(rtrim(regexp_replace(replace(CAST($1 AS $T), '.', ''), '[0-9]', '\0.'), '0'), '.') || 'e+15' ` +
		"WHEN isnan($1) THEN 'NaN' ELSE replace(CAST($1 AS $T), 'inf', 'Infinity') END",
	"print_interval": `regexp_replace(regexp_replace(replace(CAST($1 AS $T), 'month', 'mon'), '(-1 (?:year|mon|day))\b', '\1s', 'g'), ` +
		`'(-[0-9]+ [a-z]+ )([0-9])', '\1+\2', 'g')`,
	"print_binary":   `('\x' || lower(hex($1)))`,
	"print_geometry": "replace(replace(ST_AsText($1), ' (', '('), ', ', ',')",

	"json_float":         "CASE WHEN isfinite($1) THEN CAST($2 AS $T) ELSE to_json($2) END",
	"json_timestamp":     "to_json(replace($2, ' ', 'T'))",
	"json_timestamptz":   "to_json(replace($2, ' ', 'T') || ':00')",
	"json_array":         duckdbJSONArray,
	"json_numeric_array": duckdbJSONArray,

	"json_child":  "json_extract($1, $2)",
	"json_step":   "json_extract($1, '/' || replace(replace($2, '~', '~0'), '/', '~1'))",
	"json_text":   "json_extract_string($1, '$')",
	"json_to_all": "CASE WHEN json_type($1) = 'ARRAY' THEN json_extract_string($1, '$[*]') END",

	"narrow":           "TRY_CAST($1 AS $T)",
	"float_to_decimal": "TRY_CAST(printf('%.15g', $1) AS $T)",
	"text_to_exact":    "TRY_CAST(CASE WHEN regexp_matches($1, $4) THEN $1 END AS $T)",
	"text_to_float":    "CASE WHEN regexp_matches($1, $2) AND isfinite(TRY_CAST($1 AS $T)) THEN TRY_CAST($1 AS $T) END",
	"text_to_value":    "TRY_CAST(CASE WHEN regexp_matches($1, $2) THEN $1 END AS $T)",
	// The cast cuts a fraction after six digits, where it should round.
	"text_to_timestamp": "CASE WHEN NOT regexp_matches($1, $2) THEN NULL WHEN strlen($1) > 26 AND regexp_matches($1, '[.][0-9]{6}[5-9]') " +
		"THEN TRY_CAST(trim($1) AS $T) + INTERVAL 1 microsecond ELSE TRY_CAST(trim($1) AS $T) END",
	"text_to_checked":   "TRY_CAST(CASE WHEN $2 THEN $1 END AS $T)",
	"text_to_binary":    "CASE WHEN regexp_matches($1, $2) THEN unhex(substr($1, 3)) ELSE encode($1) END",
	"timestamp_to_time": "CAST(CAST($1 AS timestamp) AS $T)",
	"map_array":         "list_transform($1, lambda $2: $3)",

	"decimal_widen":    "CAST($1 AS $T)",
	"integer_quotient": "($1 // $2)",
	"float_round":      "round_even($1, 0)",
	"float_finite":     "CASE WHEN isinf($1) AND isfinite($2) AND isfinite($3) THEN error('Out of Range Error: float overflow') ELSE $1 END",

	"days_between":    "CAST($1 - $2 AS $T)",
	"time_between":    "to_microseconds(epoch_us($1) - epoch_us($2))",
	"months_interval": "to_months($1)",
	"days_interval":   "to_days($1)",
	"micros_interval": "to_microseconds($1)",
	"epoch_micros":    "epoch_us($1)",
	"interval_micros": "(epoch_us($1) + date_part('year', $1) * 453600000000)", // a year has 365.25 days, not 360
	"format_date":     "strftime($1, $2)",
	"parse_date":      "CAST(try_strptime(regexp_replace($1, $3, $4), $5) AS $T)",
	"year_69":         "CAST($1 + to_years(CASE WHEN year($1) = 1969 THEN 100 ELSE 0 END) AS $T)",
	"format_number":   unsupported,

	"%year": "%Y", "%year2": "%y", "%month": "%m", "%month_name": "%B", "%month_abbreviation": "%b",
	"%day": "%d", "%day_name": "%A", "%day_abbreviation": "%a", "%day_of_year": "%j",
	"%hour": "%H", "%hour12": "%I", "%half": "%p", "%minute": "%M", "%second": "%S", "%micros": "%f",

	"like":        `($1 LIKE $2 ESCAPE '\')`,
	"ilike":       `($1 ILIKE $2 ESCAPE '\')`,
	"ends_with":   "ends_with($1, $2)",
	"has_text":    "contains($1, $2)",
	"regex_test":  "regexp_matches($1, $2)",
	"regex_group": "CASE WHEN regexp_matches($1, $2) THEN regexp_extract($1, $2, $3) END",
	"regex_nth":   "regexp_extract_all($1, $2, $4)[$3]",

	`\b`: `\b`, `\B`: `\B`, `\z`: `\z`, `\0`: `\0`,
	`\w`: `\pL\p{Nd}_`, `\s`: duckdbSpaces,
	"[:alpha:]": `\pL`, "[:alnum:]": `\pL\p{Nd}`, "[:upper:]": `\p{Lu}`, "[:lower:]": `\p{Ll}`, "[:space:]": duckdbSpaces,
	"(?s)": "s", "(?m)": "m",

	"array":      "[$*]",
	"array_item": "($1)[CASE WHEN $2 > 0 THEN $2 END]",

	"sum_interval": "(to_months(CAST(sum(" + duckdbMonths + ")$W AS integer)) + to_days(CAST(sum(date_part('day', $1))$W AS integer)) + " +
		"to_microseconds(CAST(sum(" + duckdbClock + ")$W AS bigint)))",
	"distinct_window":        "",
	"ordered_window":         "",
	"percentile_disc_window": "quantile_disc($1, $3)$W",
	"percentile_cont_window": "quantile_cont($1, $3)$W",
	"mode_window":            "mode($1 ORDER BY $1$2)$W",
}
