package postgres

import (
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// In these templates $1 is a value, $N the column's type and $U that type without its bounds.
const (
	plainCast = "CAST($1 AS $N)"
	// A cast cuts or rounds to the type's bounds without a word.
	withinBounds = "CAST(CAST($1 AS $N) AS text) = CAST(CAST($1 AS $U) AS text)"
	isNumber     = `$1 ~* '^(?:[+-]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:e[+-]?[0-9]{1,4})?|nan|[+-]?inf(?:inity)?)$'`
	isLabel      = "CAST($1 AS text) = ANY (CAST(enum_range(CAST(NULL AS $N)) AS text[]))"
	// A cast fails on a number that is too large or too small for a real.
	outsideReal = "abs($1) > 3.4028235e38 AND abs($1) < 'Infinity' OR abs($1) < 1e-45 AND $1 <> 0"
	// Money is spelled as the server's locale has it, so a plain number goes through numeric.
	toMoney   = `CASE WHEN $1 ~ '^[+-]?[0-9]*[.]?[0-9]+(?:[eE][+-]?[0-9]+)?$' THEN CAST(CAST($1 AS numeric) AS money) ELSE CAST($1 AS money) END`
	sameMoney = `btrim(regexp_replace(CAST(` + toMoney + ` AS text), '[^0-9]', '', 'g'), '0') = btrim(regexp_replace($1, '[eE][+-]?[0-9]+$|[^0-9]', '', 'g'), '0')`
)

// storageOf says how a value of the type t, as which weft reads a column, gets into it.
func storageOf(native nativeType, t model.Type, needsCast bool) dialect.Storage {
	storage := dialect.Storage{Native: native.full, Storing: plainCast}
	bounded := native.full != native.unbounded
	switch element := strings.TrimSuffix(native.plain, "[]"); {
	case native.plain == "numeric" && t.Precision == 0:
		storage.FromText = true
		storage.Parses = isNumber
		if bounded {
			storage.Keeps = "CAST($1 AS $N) = CAST($1 AS $U)"
		}
		if !bounded || native.full == "numeric(38,10)" {
			storage.Native = ""
		}
	case element == "numeric" && (t.Precision > 0 || !bounded || native.full == "numeric(38,10)[]"):
		return dialect.Storage{}
	case element == "numeric":
		storage.Keeps = "CAST($1 AS $N) = $1"
	case native.plain == "money":
		storage.FromText = true
		storage.Storing = toMoney
		storage.Keeps = sameMoney
	case element == "real":
		float := dialect.Postgres.TypeName(t)
		storage.Keeps = "CAST(CAST(CAST($1 AS $N) AS text) AS " + float + ") = $1 OR CAST(CAST($1 AS $N) AS " + float + ") = $1"
		if !t.Array {
			storage.Keeps = "CASE WHEN " + outsideReal + " THEN false ELSE " + storage.Keeps + " END"
		}
	case native.enum:
		storage.Keeps = isLabel
	case element == "name", element == `"char"`:
		storage.Keeps = "CAST(CAST($1 AS $N) AS text) = CAST($1 AS text)"
	case bounded:
		storage.FromText = strings.HasPrefix(element, "bit") && native.plain == element
		storage.Keeps = withinBounds
	case t.Kind == model.Other:
		storage.Storing = ""
	case !needsCast:
		return dialect.Storage{}
	}
	types := strings.NewReplacer("$N", native.full, "$U", native.unbounded)
	storage.Storing = types.Replace(storage.Storing)
	storage.Keeps = types.Replace(storage.Keeps)
	return storage
}
