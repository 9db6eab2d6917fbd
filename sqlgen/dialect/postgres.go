package dialect

import (
	"fmt"

	"weft/model"
)

// Postgres is PostgreSQL's dialect, from version 14.
var Postgres = &Dialect{
	ID: "postgres", Title: "PostgreSQL", MaxNameBytes: 63, VariesByDatabase: true, Statements: postgresStatements,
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
}

// PostgresFor returns the dialect of one database.
func PostgresFor(database PostgresDatabase) *Dialect {
	const validatesInput, mirrorsQuarters = 16, 18
	d := *Postgres
	if database.Major >= validatesInput {
		d.forms = append(d.forms, Forms{"text_to_checked": "CAST(CASE WHEN $2 AND pg_input_is_valid($1, '$T') THEN $1 END AS $T)"})
	}
	if database.Major >= mirrorsQuarters {
		// weft numbers the quarters of a negative interval as version 15 and the other engines do.
		d.forms = append(d.forms, Forms{"date_field_quarter(interval)": "(CAST(date_part('month', $1) AS bigint) / 3 + 1)"})
	}
	d.NotUnicode = database.Encoding != "UTF8"
	if encoding, known := singleByteEncodings[database.Encoding]; known {
		d.characters = charactersOf(encoding)
		d.forms = append(d.forms, singleByteForms(d.characters))
	}
	alphanumerics, _ := d.Form("[:alnum:]")
	switch countsBytes := database.Encoding == "SQL_ASCII"; {
	case countsBytes, !database.KnowsLetters && database.Collation == "":
		d.forms = append(d.forms, d.asciiForms(countsBytes))
	case !database.KnowsLetters:
		d.forms = append(d.forms, collatedForms(database.Collation, alphanumerics))
	}
	return &d
}

// PostgreSQL's own / keeps only about 16 digits, so this cuts after one more place than it rounds to.
func postgresQuotient(_, _, result model.Type) string {
	_, scale := result.Digits()
	return fmt.Sprintf("round(div($1 * 1e%d, $2) * 1e-%[1]d, %d)", scale+1, scale)
}
