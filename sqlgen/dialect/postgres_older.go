package dialect

import (
	"weft/sqlgen/internal/form"
)

// addOlder respells what a version of PostgreSQL before 15 lacks.
func (d *Dialect) addOlder(major int) {
	if major < 13 {
		// The sum has a point even where the value has none.
		d.forms = append(d.forms, Forms{form.PrintNumeric: "rtrim(rtrim(CAST($1 + 0.0 AS $T), '0'), '.')"})
	}
	if major < 12 {
		d.LeavesFloats = true
		d.forms = append(d.forms, Forms{form.PrintBinary: `(E'\\x' || encode($1, 'hex'))`})
	}
}
