package dialect

import (
	"weft/model"
	"weft/sqlgen/internal/form"
)

// Trino's JSON functions respell what they pass on: 1.50 as 1.5, a long number rounded, and an emoji
// as two escapes. So numbers go through them as marked strings, and emoji are put back afterwards.

// trinoMasked turns each number of a JSON text into a string that starts with a noncharacter.
func trinoMasked(json string) string {
	return `regexp_replace(` + json + `, '("(?:[^"\\]|\\.)*+")|(-?[0-9][-+.0-9eE]*)', m -> coalesce(m[1], U&'"\FDD0' || m[2] || '"'))`
}

// trinoSpelled is the text of a value of Trino's own json type.
func trinoSpelled(json string) string {
	return `regexp_replace(json_format(` + json + `), '"\uFDD0([^"]*)"|\\u(D[89AB]..)\\u(D[C-F]..)|\\u(00..)|(\\.)', m -> coalesce(m[1], ` +
		`chr((from_base(m[2], 16) - 55296) * 1024 + from_base(m[3], 16) + 9216), '\u' || lower(m[4]), m[5]))`
}

func trinoJSONText(json string) string {
	return "coalesce(json_extract_scalar(" + json + ", '$'), NULLIF(trim(" + json + "), 'null'))"
}

const trinoIsJSONArray = "starts_with(ltrim($1), '[')"

// trinoJSONItems is the items of a JSON array, each as JSON.
func trinoJSONItems(json string) string {
	return "transform(CAST(json_extract(" + trinoMasked(json) + ", '$') AS array(json)), part -> coalesce(" + trinoSpelled("part") + ", 'null'))"
}

// trinoJSONPosition is the path to the item at a position from 0, or from the end if it is negative.
func trinoJSONPosition(json, position string) string {
	return let("n", position+" + IF("+position+" < 0, json_array_length("+json+"), 0)", "'$[' || CAST(IF(n >= 0, n) AS varchar) || ']'")
}

const trinoJSONArray = "('[' || array_join(transform($1, item -> $2), ',', 'null') || ']')"

var trinoJSON = Forms{
	form.JSONPlain:        trinoSpelled("CAST($1 AS json)"),
	form.JSONFloat:        `IF(is_finite($1), $2, '"' || $2 || '"')`,
	form.JSONTimestamp:    `('"' || replace($2, ' ', 'T') || '"')`,
	form.JSONTimestamptz:  `('"' || replace($2, ' ', 'T') || ':00"')`,
	form.JSONArray:        trinoJSONArray,
	form.JSONNumericArray: trinoJSONArray,

	form.TextToChecked.To(model.JSON): "CASE WHEN $2 AND TRY(json_parse($1)) IS NOT NULL THEN $1 END",

	form.JSONChild: trinoSpelled("json_extract(" + trinoMasked("IF("+trinoIsJSONArray+", $1)") + ", " + trinoJSONPosition("$1", "$2") + ")"),
	form.JSONStep: trinoSpelled("json_extract(" + trinoMasked("$1") + ", IF(" + trinoIsJSONArray + ", " +
		trinoJSONPosition("$1", "TRY_CAST($2 AS integer)") + `, '$["' || replace(replace($2, '\', '\\'), '"', '\"') || '"]'))`),
	form.JSONText:  trinoJSONText("$1"),
	form.JSONToAll: "transform(" + trinoJSONItems("IF("+trinoIsJSONArray+", $1)") + ", part -> " + trinoJSONText("part") + ")",
}
