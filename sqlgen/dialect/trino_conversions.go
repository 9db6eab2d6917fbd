package dialect

import (
	"weft/model"
	"weft/sqlgen/internal/form"
)

// trinoShortest is a positive float in scientific notation, with the fewest digits that read back
// the same. Java's own spelling sometimes has too many: 2e23 is 1.9999999999999998E23.
var trinoShortest = let("own", "lower(CAST(abs(x) AS varchar))", "CASE WHEN strpos(own, 'e') <= 17 AND abs(x) > 1e-307 THEN own "+
	"ELSE coalesce(element_at(filter(transform(ARRAY['%.0e', '%.14e', '%.15e'], f -> format(f, abs(x))), s -> CAST(s AS double) = abs(x)), 1), own) END")

// trinoPrintFloat lays out the digits d and the exponent e as PostgreSQL does.
var trinoPrintFloat = let("x", "$1", "CASE WHEN x = 0 THEN '0' WHEN NOT is_finite(x) THEN CAST(x AS varchar) WHEN x IS NOT NULL THEN IF(x < 0, '-', '') || "+
	let("parts", "split("+trinoShortest+", 'e')", letBoth("d", "rtrim(replace(parts[1], '.'), '0')", "e", "CAST(parts[2] AS integer)",
		"CASE WHEN e NOT BETWEEN -4 AND 14 THEN rtrim(substr(d, 1, 1) || '.' || substr(d, 2), '.') || format('e%+03d', e) "+
			"WHEN e < 0 THEN '0.' || lpad(d, length(d) - e - 1, '0') ELSE rtrim(rpad(d, e + 1, '0') || '.' || substr(d, e + 2), '.') END"))+" END")

// trinoMatching is $1 without its blanks, where it matches a pattern. Trino's $ also matches before a last line break.
func trinoMatching(pattern string) string {
	return "CASE WHEN regexp_like($1, replace(" + pattern + `, '$', '\z')) THEN trim($1) END`
}

// trinoExact reads text, which has no blanks, as an exact number.
func trinoExact(text string) string { return "TRY_CAST(" + text + " AS decimal(38,$S))" }

func trinoSmallint(sql string) string { return "CAST(TRY_CAST(" + sql + " AS smallint) AS $T)" }

func trinoUUID(text string) string {
	return `CAST(regexp_replace(replace(` + text + `, '-'), '^(.{8})(.{4})(.{4})(.{4})', m -> array_join(m, '-') || '-') AS uuid)`
}

// trinoZoned reads a timestamp with an optional offset. Trino itself takes offsets of only up to 14 hours.
func trinoZoned(text string) string {
	return let("s", "replace("+text+", 'T', ' ')", `with_timezone(date_add('minute', -coalesce(`+
		let("z", `replace(regexp_extract(substr(s, 11), '[+-].*'), ':')`, "CAST(substr(z, 1, 3) AS integer) * 60 + CAST(substr(z, 1, 1) || '0' || substr(z, 4) AS integer)")+
		`, 0), CAST(regexp_extract(s, '^[0-9-]+(?: [0-9:.]+)?') AS timestamp(6))), 'UTC')`)
}

const trinoPrintMoment = "rtrim(rtrim(CAST(CAST($1 AS timestamp(6)) AS varchar), '0'), '.')"

var trinoConversions = Forms{
	form.PrintNumeric:                "rtrim(rtrim(CAST(CAST($1 AS decimal(38,10)) AS $T), '0'), '.')",
	form.PrintFloat:                  trinoPrintFloat,
	form.PrintBinary:                 `('\x' || lower(to_hex($1)))`,
	form.PrintGeometry:               "$1",
	form.Print.Of(model.JSON):        "$1",
	form.Print.Of(model.Time):        "rtrim(rtrim(CAST(CAST($1 AS time(6)) AS $T), '0'), '.')",
	form.Print.Of(model.Timestamp):   trinoPrintMoment,
	form.Print.Of(model.Timestamptz): "(" + trinoPrintMoment + " || '+00')",
	form.Print.OfComposite():         "json_format(CAST($1 AS json))",

	form.Cast.Of(model.Float).To(model.Smallint):        "CAST(" + trinoHalfToEven + " AS $T)",
	form.Cast.Of(model.Float).To(model.Integer):         "CAST(" + trinoHalfToEven + " AS $T)",
	form.Cast.Of(model.Float).To(model.Bigint):          "CAST(" + trinoHalfToEven + " AS $T)",
	form.Cast.Of(model.Text).To(model.Timestamptz):      trinoZoned("$1"),
	form.Cast.Of(model.Text).To(model.UUID):             trinoUUID("$1"),
	form.Cast.Of(model.Date).To(model.Timestamptz):      "with_timezone(CAST($1 AS timestamp(6)), 'UTC')",
	form.Cast.Of(model.Timestamp).To(model.Timestamptz): "with_timezone($1, 'UTC')",
	form.Foreign.To(model.JSON):                         "json_format($1)",
	form.Foreign.To(model.Timestamptz):                  "(CAST($1 AS $T) AT TIME ZONE 'UTC')",

	form.Narrow:                    "TRY_CAST($1 AS $T)",
	form.Narrow.To(model.Smallint): trinoSmallint("$1"),
	form.Narrow.Of(model.Float).To(model.Smallint): trinoSmallint(trinoHalfToEven),
	form.Narrow.Of(model.Float):                    "TRY_CAST(" + trinoHalfToEven + " AS $T)",
	form.FloatToDecimal:                            "TRY_CAST(format('%.14e', $1) AS $T)",

	form.TextToExact:                           "TRY_CAST(" + trinoExact(trinoMatching("$4")) + " AS $T)",
	form.TextToExact.To(model.Smallint):        trinoSmallint(trinoExact(trinoMatching("$4"))),
	form.TextToFloat:                           let("x", "TRY_CAST("+trinoMatching("$2")+" AS $T)", "IF(is_finite(x), x)"),
	form.TextToValue:                           "CAST(" + trinoMatching("$2") + " AS $T)",
	form.TextToValue.To(model.Date):            "CAST(substr(" + trinoMatching("$2") + ", 1, 10) AS $T)",
	form.TextToValue.To(model.UUID):            trinoUUID(trinoMatching("$2")),
	form.TextToTimestamp:                       "CAST(replace(" + trinoMatching("$2") + ", 'T', ' ') AS $T)",
	form.TextToTimestamp.To(model.Timestamptz): trinoZoned(trinoMatching("$2")),
	form.TextToChecked:                         "TRY_CAST(CASE WHEN $2 THEN $1 END AS $T)",
	form.TextToBinary:                          `CASE WHEN regexp_like($1, replace($2, '$', '\z')) THEN from_hex(substr($1, 3)) ELSE to_utf8($1) END`,
}

// TrinoUnprint reads text that Print wrote, on any engine. Unlike a conversion it fails on a value that Trino cannot hold.
func TrinoUnprint(text string, t model.Type) string {
	switch {
	case t.Array && t.Kind == model.JSON:
		return Trino.Fill(trinoJSONItems("$1"), t, []string{text}, nil)
	case t.Array:
		item := "cell"
		if t.Kind == model.Timestamp {
			item = "replace(cell, 'T', ' ')"
		}
		return "transform(" + Trino.apply(form.JSONToAll, t, text) + ", cell -> " + TrinoUnprint(item, t.Element()) + ")"
	case t.Is(model.Text, model.JSON):
		return text
	case t.Is(model.Binary):
		return "from_hex(substr(" + text + ", 3))"
	case t.Is(model.Interval):
		text = "replace(" + text + ", ' +', ' ')"
	}
	template, _ := Trino.FormFor(form.Cast, model.Of(model.Text), t)
	return Trino.Fill(template, t, []string{text}, nil)
}
