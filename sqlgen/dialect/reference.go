package dialect

// referenceSpaces is spelled out, because whether [:space:] has the no-break spaces depends on the collation.
const referenceSpaces = ` \t-\r\u0085\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000`

// reference spells the building blocks of expressions as PostgreSQL does, since its meaning is the
// language's. Catalogue functions have their reference spelling in their own records.
var reference = Forms{
	// $1 is evaluated once, and $3 reads it by the name $2.
	"share": "(SELECT $3 FROM (SELECT $1 AS $2 OFFSET 0) AS once)",

	"by_code_point": `($1) COLLATE "C"`,
	"by_locale":     `($1 COLLATE "default")`, // undoes by_code_point, for a result that goes on to upper or lower

	// Printing. A fraction is a decimal with no digit before the point.
	"print":          "CAST($1 AS $T)",
	"print_numeric":  "CAST(trim_scale($1) AS $T)",
	"print_fraction": "CAST($1 AS $T)",
	"print_float":    "CAST($1 + 0 AS $T)",
	"print_interval": "CAST($1 AS $T)",
	"print_binary":   "CAST($1 AS $T)",
	"print_geometry": "ST_AsText($1)",

	// To JSON. $2 is the printed value or, for an array, the JSON of one element, named item.
	"json_plain":         "to_json($1)",
	"json_float":         "to_json($1 + 0)",
	"json_timestamp":     "to_json($1)",
	"json_timestamptz":   "to_json($1)",
	"json_array":         "to_json($1)",
	"json_numeric_array": `CAST(regexp_replace(CAST(to_json($1) AS text), '(?:([.][0-9]*[1-9])0*|[.]0+)(?=[],])', '\1', 'g') AS $T)`,

	// From JSON. $2 is a key or a position from 0, as text.
	"json_child":  "($1 -> $2)",
	"json_step":   "json_extract_path($1, $2)",
	"json_text":   "($1 #>> '{}')",
	"json_to_all": "CASE WHEN json_typeof($1) = 'array' THEN ARRAY(SELECT json_array_elements_text($1)) END",

	// Conversions. A number fits when it lies between $2 and $3; a text when it matches the pattern $2.
	"cast":             "CAST($1 AS $T)",
	"foreign":          "CAST($1 AS $T)", // of a value in one of the engine's own types
	"compared":         "$1",             // the part of a value that decides whether two are equal
	"narrow":           "CAST(CASE WHEN $1 > $2 AND $1 < $3 THEN $1 END AS $T)",
	"float_to_decimal": "CAST(NULLIF(NULLIF(least(greatest(CAST($1 AS numeric), $2), $3), $2), $3) AS $T)",
	"text_to_exact": "CAST(NULLIF(NULLIF(least(greatest(CAST(CASE WHEN $1 ~ $4 AND octet_length($1) < 1000 THEN $1 END AS numeric), " +
		"$2), $3), $2), $3) AS $T)",
	"text_to_float": "CASE WHEN $1 !~ $2 OR octet_length($1) >= 1000 THEN NULL " +
		"WHEN octet_length($1) < 200 AND $1 !~ '[eE][+-]?[0-9][0-9][0-9]' THEN CAST($1 AS $T) " +
		"WHEN abs(CAST($1 AS numeric)) < 2.5e-324 THEN 0 WHEN abs(CAST($1 AS numeric)) < 1.7976931348623158e308 THEN CAST($1 AS $T) END",
	"text_to_value":     "CAST(CASE WHEN $1 ~ $2 THEN $1 END AS $T)",
	"text_to_timestamp": "CAST(CASE WHEN $1 ~ $2 AND octet_length($1) < 100 THEN $1 END AS $T)",
	"text_to_checked":   "CAST(CASE WHEN $2 THEN $1 END AS $T)", // $2 is a condition that bad text may still meet
	"text_to_binary":    `CASE WHEN $1 ~ $2 THEN decode(substr($1, 3), 'hex') ELSE convert_to($1, 'UTF8') END`,
	"boolean_to_number": "CAST(CAST($1 AS integer) AS $T)",
	"timestamp_to_time": "CAST($1 AS $T)",
	// $3 is the new value of the element named $2.
	"map_array": "CASE WHEN $1 IS NOT NULL THEN CAST(ARRAY(SELECT $3 FROM unnest($1) AS $2) AS $T) END",

	// Arithmetic.
	"in_computed":      "($1 IN ($2))", // $2 is a list that is not all constants
	"negate":           "(-$1)",
	"non_zero":         "NULLIF($1, 0)",
	"decimal_sum":      "($1 $O $2)",
	"decimal_product":  "($1 * $2)",
	"decimal_widen":    "$1", // makes room for a product of more than 18 digits
	"decimal_round":    "round($1, $2)",
	"decimal_trunc":    "trunc($1, $2)",
	"integer_quotient": "($1 / $2)",
	"bit_and":          "($1 & $2)",
	"bit_or":           "($1 | $2)",
	"float_round":      "round($1)",
	"float_trunc":      "trunc($1)",
	"float_floor":      "floor($1)",
	"float_finite":     "$1", // stops the statement where $1 overflowed, which it did if $2 and $3 are finite
	"float_power":      "power($1, $2)",

	// Dates. A unit is a literal such as 'month'.
	"add_days":        "($1 $O $2)",
	"add_time":        "($1 + $2)",
	"add_interval":    "($1 $O $2)",
	"scale_interval":  "($1 $O $2)",
	"moments_between": "($1 - $2)",
	"days_between":    "($1 - $2)",
	"time_between":    "($1 - $2)",
	"months_interval": "make_interval(months => $1)",
	"days_interval":   "make_interval(days => $1)",
	"micros_interval": "(INTERVAL '1 second' * ($1 / 1000000) + INTERVAL '1 microsecond' * ($1 % 1000000))",
	"date_field":      "CAST(date_part($2, $1) AS $T)",
	"date_micros":     "CAST(date_part('microseconds', $1) AS $T)",
	"epoch_micros":    "CAST(extract(epoch FROM $1) * 1000000 AS $T)",
	"interval_micros": "CAST(extract(epoch FROM $1) * 1000000 AS $T)",
	"date_floor":      "date_trunc($2, $1)",
	"format_date":     "to_char($1, $2)",
	// $1 is a real date, in the format $2 as PostgreSQL reads it. For a strict engine, replacing the
	// pattern $3 by $4 gives text in one of the formats of the array $5.
	"parse_date":    "CAST(to_timestamp($1, $2) AS $T)",
	"year_69":       "$1",              // moves a year that was read from the two digits 69 to 2069
	"format_micros": "",                // whether format_date can print microseconds
	"format_number": "to_char($1, $2)", // where it is unsupported, the pattern is compiled
	// The fields of format_date and parse_date. A short one has no padding.
	"%year": "YYYY", "%year2": "YY", "%month": "MM", "%month_name": "FMMonth", "%month_abbreviation": "Mon",
	"%day": "DD", "%day_name": "FMDay", "%day_abbreviation": "Dy", "%day_of_year": "DDD",
	"%hour": "HH24", "%hour12": "HH12", "%half": "AM", "%minute": "MI", "%second": "SS", "%micros": "US",

	// Matching. The pattern is $2.
	"like":              "($1 LIKE $2)", // a backslash escapes
	"ilike":             "($1 ILIKE $2)",
	"like_plain":        "($1 LIKE $2)", // the pattern has no backslash
	"ilike_plain":       "($1 ILIKE $2)",
	"starts_with":       "starts_with($1, $2)",
	"ends_with":         "(right($1, length($2)) = $2)",
	"has_text":          "(strpos($1, $2) > 0)",
	"regex_test":        "($1 ~ $2)",
	"regex_group":       "(regexp_match($1, $2))[$3]",
	"regex_nth":         "regexp_substr($1, $2, 1, $3, '', $4)", // group $4 of match $3
	"regex_replace":     "regexp_replace($1, $2, $3)",
	"regex_replace_all": "regexp_replace($1, $2, $3, 'g')",
	"replacement":       "$1", // respells one that has \ or $, for regex_replace
	"replacement_all":   "$1",
	// The parts of a regular expression that differ. Classes are spelled for use inside brackets.
	`\b`: `\y`, `\B`: `\Y`, `\z`: `\Z`, `\0`: `\&`, `\1`: `\`,
	`\w`: "[:alnum:]_", `\s`: referenceSpaces,
	"[:alpha:]": "[:alpha:]", "[:alnum:]": "[:alnum:]", "[:upper:]": "[:upper:]", "[:lower:]": "[:lower:]", "[:space:]": referenceSpaces,
	"$": "$", "[&]": "&", // the end of the text, and & within brackets
	"(?s)": "", "(?m)": "n",

	// Arrays.
	"array":         "ARRAY[$*]",
	"array_item":    "($1)[$2]",
	"array_item_at": "($1)[$2]", // $2 is known to be positive

	"unnest": "unnest($1)",

	"correlated_anywhere": "", // whether a subquery can read the step's row in any clause
	"geometry":            "",
	"geospatial":          "", // PostGIS's functions, which go to the engine as written

	// Summaries. $D is DISTINCT, $O the ORDER BY among the arguments, and $W is FILTER and OVER.
	"sum_interval":    "sum($D$1)$W",
	"distinct_window": unsupported,
	"filtered_window": "",
	"ordered_window":  unsupported, // ORDER BY among the arguments of a window
	// $2 is the fraction, and $3 the same with a minus for a descending order.
	"percentile_disc_window": unsupported,
	"percentile_cont_window": unsupported,
	"mode_window":            unsupported,
}
