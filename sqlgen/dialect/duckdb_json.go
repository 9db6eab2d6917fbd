package dialect

import "weft/sqlgen/internal/form"

// DuckDB's JSON functions pass a number through a float, which makes 12.5 of 12.50 and rounds a long one.
// So numbers go through them as marked strings.

// duckdbNumberMark is a noncharacter.
const duckdbNumberMark = "chr(64976)"

// duckdbMasked turns each number of a JSON text into a string that starts with the mark. Each match takes in the
// strings before its number, lest a search start inside one. The last match has no number, and is taken out again.
func duckdbMasked(json string) string {
	const pattern = `'((?:"(?:[^"\\]|\\.)*"|[^-"0-9])*)([-0-9][-+.0-9A-Za-z]*|$)'`
	return "replace(regexp_replace(" + json + ", " + pattern + `, '\1"' || ` + duckdbNumberMark + ` || '\2"', 'g'), '"' || ` +
		duckdbNumberMark + ` || '"', '')`
}

// duckdbUnmasked is the text of a part of masked JSON, or of its content, with the numbers as they were.
func duckdbUnmasked(part string) string {
	return "regexp_replace(" + part + `, '"\x{FDD0}([^"]*)"|^\x{FDD0}', '\1', 'g')`
}

// duckdbPart is the JSON at a path. Masking is slow, so it is done only for a part that may have a float in it.
func duckdbPart(path string) string {
	exact := "CAST(" + duckdbUnmasked("json_extract("+duckdbMasked("$1")+", "+path+")") + " AS json)"
	plain := "json_extract($1, " + path + ")"
	return "CASE WHEN json_type(" + plain + ") IN ('DOUBLE', 'OBJECT', 'ARRAY') THEN " + exact + " ELSE " + plain + " END"
}

// duckdbEachPart is the array of a value for each item of a JSON array. The value reads the masked item as part.
func duckdbEachPart(extract, value string) string {
	return "list_transform(" + extract + "(" + duckdbMasked("$1") + ", '$[*]'), lambda part: " + value + ")"
}

var duckdbJSON = Forms{
	form.JSONChild: duckdbPart("$2"),
	form.JSONStep:  duckdbPart("'/' || replace(replace($2, '~', '~0'), '/', '~1')"),
	form.JSONText: `CASE WHEN regexp_matches($1, '^\s*[-0-9]') THEN trim(CAST($1 AS text), ' ' || chr(9) || chr(10) || chr(13)) ` +
		`WHEN regexp_matches($1, '^\s*[[{]') THEN ` + duckdbUnmasked("json_extract_string("+duckdbMasked("$1")+", '$')") +
		" ELSE json_extract_string($1, '$') END",
	form.JSONToAll: "CASE WHEN json_type($1) = 'ARRAY' THEN " + duckdbEachPart("json_extract_string", duckdbUnmasked("part")) + " END",
}
