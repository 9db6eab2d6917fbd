package dialect

import (
	"fmt"

	"weft/model"
)

// Postgres is PostgreSQL's dialect, from version 14.
var Postgres = &Dialect{
	ID: "postgres", Title: "PostgreSQL", MaxNameBytes: 63, Statements: postgresStatements,
	Expressions: Expressions{SharesSubqueries: true, Quotient: postgresQuotient},
}

// PostgresVersion returns the dialect of one major version.
func PostgresVersion(major int) *Dialect {
	const validatesInput = 16
	if major < validatesInput {
		return Postgres
	}
	newer := *Postgres
	newer.forms = []Forms{{
		"text_to_checked": "CAST(CASE WHEN $2 AND pg_input_is_valid($1, '$T') THEN $1 END AS $T)",
	}}
	return &newer
}

// PostgreSQL's own / keeps only about 16 digits, so this cuts after one more place than it rounds to.
func postgresQuotient(_, _, result model.Type) string {
	_, scale := result.Digits()
	return fmt.Sprintf("round(div($1 * 1e%d, $2) * 1e-%[1]d, %d)", scale+1, scale)
}
