package dialect

import (
	"fmt"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Postgres is PostgreSQL's dialect, as of version 15. PostgresFor gives another version's.
var Postgres = &Dialect{
	ID: "postgres", Title: "PostgreSQL", Quotes: StandardQuotes, MaxNameBytes: 63, VariesByDatabase: true, Statements: postgresStatements,
	Expressions: Expressions{SharesSubqueries: true, Quotient: postgresQuotient},
}

// PostgresDatabase is what differs between one PostgreSQL database and another.
type PostgresDatabase struct {
	Major int
	// Encoding is as the server names it, such as UTF8 or LATIN1.
	Encoding string
	// KnowsLetters is false for the C locale, whose only letters are ASCII's.
	// Collation then names one that knows the others, if the server has any.
	KnowsLetters bool
	Collation    string

	HasTemporaryTables bool
}

// PostgresFor returns the dialect of one database.
func PostgresFor(database PostgresDatabase) *Dialect {
	const validatesInput, mirrorsQuarters = 16, 18
	d := *Postgres
	d.NeedsIndexes = database.HasTemporaryTables
	d.addOlder(database)
	if database.Major >= validatesInput {
		d.forms = append(d.forms, Forms{form.TextToChecked: "CAST(CASE WHEN $2 AND pg_input_is_valid($1, '$T') THEN $1 END AS $T)"})
	}
	if database.Major >= mirrorsQuarters {
		// weft numbers the quarters of a negative interval as version 15 and the other engines do.
		quarter := form.DateField.In(form.Quarter).Of(model.Interval)
		d.forms = append(d.forms, Forms{quarter: "(CAST(date_part('month', $1) AS bigint) / 3 + 1)"})
	}
	d.NotUnicode = database.Encoding != "UTF8"
	if encoding, known := singleByteEncodings[database.Encoding]; known {
		d.characters = charactersOf(encoding)
		d.add(singleByteForms(d.characters))
	}
	alphanumerics := d.Form(form.AlnumClass)
	switch countsBytes := database.Encoding == "SQL_ASCII"; {
	case countsBytes, !database.KnowsLetters && database.Collation == "":
		d.add(d.asciiForms(countsBytes))
	case !database.KnowsLetters:
		d.add(collatedForms(database.Collation, alphanumerics))
	}
	return &d
}

func (d *Dialect) add(forms Forms, functions Functions) {
	d.forms = append(d.forms, forms)
	d.functions = append(d.functions, functions)
}

// PostgreSQL's own / keeps only about 16 digits, so this cuts after one more place than it rounds to.
func postgresQuotient(_, _, result model.Type) string {
	_, scale := result.Digits()
	return fmt.Sprintf("round(div($1 * 1e%d, $2) * 1e-%[1]d, %d)", scale+1, scale)
}
