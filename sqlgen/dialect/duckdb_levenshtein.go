package dialect

// duckdbLevenshtein counts characters, where DuckDB's own counts bytes. Beyond ASCII, each character that the texts share
// becomes one byte. Where they share too many for that, the table of distances is worked out row by row.
var duckdbLevenshtein = "CAST(" + duckdbLet("weft_pair", "{'x': $1, 'y': $2}",
	"CASE WHEN weft_pair['x'] IS NULL OR weft_pair['y'] IS NULL THEN NULL "+
		"WHEN strlen(weft_pair['x']) + strlen(weft_pair['y']) = length(weft_pair['x']) + length(weft_pair['y']) THEN levenshtein(weft_pair['x'], weft_pair['y']) "+
		"WHEN weft_pair['x'] = '' OR weft_pair['y'] = '' THEN length(weft_pair['x']) + length(weft_pair['y']) ELSE "+
		duckdbLet("shared", "list_intersect(string_split(weft_pair['x'], ''), string_split(weft_pair['y'], ''))",
			"CASE WHEN len(shared) <= 125 THEN levenshtein("+duckdbAsBytes("weft_pair['x']", "1")+", "+duckdbAsBytes("weft_pair['y']", "2")+") "+
				"ELSE "+duckdbDistanceByRows+" END")+" END") + " AS $T)"

// duckdbDistanceByRows gives each character of x its costs of replacing those of y, and folds these into the last row.
// The insertions within a row are a running minimum.
var duckdbDistanceByRows = "list_reduce(list_transform(string_split(weft_pair['x'], ''), lambda letter: " +
	"list_transform(string_split(weft_pair['y'], ''), lambda other: CAST(letter <> other AS bigint))), lambda above, unlike: " +
	duckdbLet("costs", "list_transform(above, lambda cost, j: least(cost + 1, above[j - 1] + unlike[j - 1]) - j)",
		"list_transform(costs, lambda cost, j: list_min(costs[1:j]) + j)") + ", range(length(weft_pair['y']) + 1))[-1]"

func duckdbLet(name, value, body string) string {
	return "list_transform([" + value + "], lambda " + name + ": " + body + ")[1]"
}

// duckdbAsBytes spells a text by its characters' places in shared, and any other character by one code.
func duckdbAsBytes(text, otherCode string) string {
	return "array_to_string(list_transform(string_split(" + text + ", ''), lambda letter: " +
		"chr(CAST(coalesce(list_position(shared, letter) + 2, " + otherCode + ") AS integer))), '')"
}
