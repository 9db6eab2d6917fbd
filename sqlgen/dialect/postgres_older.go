package dialect

import (
	"fmt"

	"weft/sqlgen/internal/form"
)

// Before version 14, extract gives a float, which holds a moment's seconds but not all its microseconds.
const microsFromSeconds = "(CAST(extract(epoch FROM date_trunc('second', $1)) AS $T) * 1000000 + CAST(date_part('microseconds', $1) AS $T) % 1000000)"

// olderForms respell, for the versions before one, what came with it.
var olderForms = []struct {
	before int
	forms  Forms
}{
	{15, Forms{form.RegexNth: form.Unsupported}},
	{14, Forms{
		form.EpochMicros:    microsFromSeconds,
		form.IntervalMicros: microsFromSeconds,
		// A numeric cannot be infinite.
		form.FloatToDecimal: "CAST(NULLIF(NULLIF(least(greatest(CAST(least(greatest($1, -1e300), 1e300) AS numeric), $2), $3), $2), $3) AS $T)",
		form.SplitFromEnd:   form.Unsupported,
		// Past the last part, there is empty text.
		form.SplitPartAnyhow: "split_part($1, $2, CASE WHEN $3 > 0 THEN $3 WHEN $3 < 0 THEN 1 + cardinality(string_to_array($1, $2)) + " +
			"CASE WHEN cardinality(string_to_array($1, $2)) + $3 >= 0 THEN $3 ELSE 0 END END)",
		form.OppositeInClass: form.Unsupported,
	}},
	{13, Forms{
		// The sum has a point even where the value has none.
		form.PrintNumeric: "rtrim(rtrim(CAST($1 + 0.0 AS $T), '0'), '.')",
	}},
	// These versions are only read, and the oldest have no hexadecimal spelling of their own.
	{12, Forms{form.PrintBinary: `(E'\\x' || encode($1, 'hex'))`}},
}

// addOlder makes up for what a version of PostgreSQL before 15 lacks.
func (d *Dialect) addOlder(database PostgresDatabase) {
	const spellsFloats, normalizes = 12, 13
	for _, older := range olderForms {
		if database.Major < older.before {
			d.forms = append(d.forms, older.forms)
			d.Title = fmt.Sprint(Postgres.Title, " ", database.Major)
		}
	}
	d.LeavesFloats = database.Major < spellsFloats
	if database.Major < normalizes && database.Encoding == "UTF8" {
		d.add(Forms{form.Normalize: form.Unsupported}, unicodeByTables())
	}
}
