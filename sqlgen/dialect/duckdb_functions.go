package dialect

// duckdbFunctions lists the catalogue's functions that DuckDB spells differently, or lacks.
var duckdbFunctions = Forms{
	"geospatial": unsupported,

	"cot": "CASE WHEN $1 = 0 THEN CAST('Infinity' AS $T) ELSE cot($1) END",

	"length":        "CAST(length($1) AS $T)",
	"octet_length":  "CAST(strlen($1) AS $T)",
	"binary_length": "CAST(octet_length($1) AS $T)",
	"strpos":        "CAST(strpos($1, $2) AS $T)",
	"trim":          "trim($1, $2)",
	"initcap": `array_to_string(list_transform(regexp_extract_all($1, '[\pL\p{Nd}]+|[^\pL\p{Nd}]+'), ` +
		"lambda word: upper(left(word, 1)) || lower(substr(word, 2))), '')",
	"lpad_maybe_empty":     "CASE WHEN $3 = '' THEN left($1, CASE WHEN $2 < 0 THEN 0 ELSE $2 END) ELSE lpad($1, $2, $3) END",
	"rpad_maybe_empty":     "CASE WHEN $3 = '' THEN left($1, CASE WHEN $2 < 0 THEN 0 ELSE $2 END) ELSE rpad($1, $2, $3) END",
	"substr_from_anywhere": "substr($1, CASE WHEN $2 < 1 THEN 1 ELSE $2 END)",
	"substr_anywhere":      "CASE WHEN $2 > 0 THEN substr($1, $2, $3) ELSE left($1, CASE WHEN $2 + $3 < 1 THEN 0 ELSE $2 + $3 - 1 END) END",
	"split_part_anyhow": "CASE WHEN $1 IS NULL OR NULLIF($3, 0) IS NULL THEN NULL WHEN $2 <> '' THEN split_part($1, $2, $3) " +
		"WHEN $2 = '' THEN CASE WHEN $3 IN (1, -1) THEN $1 ELSE '' END END",
	// Its own reverse keeps a letter and its marks together.
	"reverse":       "array_to_string(list_reverse(string_split($1, '')), '')",
	"to_hex":        "lower(to_hex($1))",
	"quote_literal": `(CASE WHEN contains($1, '\') THEN 'E''' ELSE '''' END || replace(replace($1, '\', '\\'), '''', '''''') || '''')`,
	// Its own strip_accents takes the marks off other scripts too, where they change the letter.
	"strip_accents": "CASE WHEN strlen($1) = length($1) THEN $1 ELSE array_to_string(list_transform(string_split(nfc_normalize($1), ''), lambda letter: " +
		"CASE WHEN unicode(letter) < 1328 OR unicode(letter) BETWEEN 7680 AND 8191 THEN strip_accents(letter) ELSE letter END), '') END",
	"normalize_unicode": "nfc_normalize($1)",

	"sum_integers":  "CAST(sum($D$1)$W AS $T)",
	"corr":          "NULLIF(corr($1, $2)$W, CAST('NaN' AS $T))",
	"first":         "first($1$O)$W",
	"last":          "last($1$O)$W",
	"first_array":   "first($1$O)$W",
	"last_array":    "last($1$O)$W",
	"array_as_item": "$1",
}
