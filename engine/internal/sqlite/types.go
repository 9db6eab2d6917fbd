package sqlite

import (
	"fmt"
	"regexp"
	"strings"

	"weft/model"
)

// affinity is how SQLite converts the values that go into a column.
type affinity uint8

const (
	asGiven affinity = iota
	toText
	toReal
	// toNumber makes an integer or a real of all that spells one.
	toNumber
)

// affinityOf follows SQLite's rules, which go by the words in a declared type.
func affinityOf(declared string) affinity {
	has := func(words string) bool { return regexp.MustCompile(words).MatchString(strings.ToUpper(declared)) }
	switch {
	case has("INT"):
		return toNumber
	case has("CHAR|CLOB|TEXT"):
		return toText
	case has("BLOB|^$"):
		return asGiven
	case has("REAL|FLOA|DOUB"): //nolint:misspell // SQLite looks for just these letters.
		return toReal
	}
	return toNumber
}

// madeTypes are the names that weft declares. INTEGER and SMALLINT hold 64 bits, and JSON alone would turn 1.0 into 1.
var madeTypes = map[model.Kind]string{
	model.Text: "TEXT", model.Boolean: "BOOLEAN", model.Smallint: "INT16", model.Integer: "INT32", model.Bigint: "INTEGER",
	model.Float: "REAL", model.Date: "DATE", model.Time: "TIME", model.Timestamp: "TIMESTAMP", model.Timestamptz: "TIMESTAMPTZ",
	model.Interval: "INTERVAL", model.JSON: "JSON_TEXT", model.UUID: "UUID", model.Binary: "BLOB", model.Geometry: "GEOMETRY_TEXT",
}

// realDigits is how many digits of a decimal survive in a real.
const realDigits = 15

// declarationOf returns the type that weft declares for one of its own.
func declarationOf(t model.Type) string {
	switch precision, scale := t.Digits(); {
	case t.Is(model.Other, model.Unknown) || t.Kind == model.Other:
		return "TEXT"
	case t.Array:
		return t.String()
	case t.Is(model.Numeric) && precision <= realDigits:
		return fmt.Sprintf("DECIMAL(%d,%d)", precision, scale)
	case t.Is(model.Numeric):
		// The word BLOB keeps SQLite from rounding the values that no real holds, which are stored as text.
		return fmt.Sprintf("DECIMAL_BLOB(%d,%d)", precision, scale)
	}
	return madeTypes[t.Kind]
}

var otherNames = map[string]model.Kind{
	"BOOL": model.Boolean, "DATETIME": model.Timestamp, "TIMESTAMP WITHOUT TIME ZONE": model.Timestamp,
	"TIMESTAMP WITH TIME ZONE": model.Timestamptz, "JSON": model.JSON, "GUID": model.UUID,
	"DECIMAL": model.Numeric, "NUMERIC": model.Numeric, "DECIMAL_BLOB": model.Numeric,
}

// typeOf returns the type that a declared one promises. It is unknown where only the values can tell.
func typeOf(declared string) model.Type {
	if t, err := model.ParseType(declared); err == nil && t.Array {
		return t
	}
	name, size, _ := strings.Cut(strings.ToUpper(declared), "(")
	name = strings.TrimSpace(name)
	for kind, made := range madeTypes {
		if made == name {
			return model.Of(kind)
		}
	}
	if sized, err := model.ParseType("numeric(" + size); err == nil && otherNames[name] == model.Numeric {
		if sized != model.Decimal(model.MaxPrecision, model.BareScale) {
			return sized
		}
	}
	switch affinity := affinityOf(declared); {
	case otherNames[name] != model.Unknown:
		return model.Of(otherNames[name])
	case strings.Contains(name, "INT"):
		return model.Of(model.Bigint)
	case affinity == toText:
		return model.Of(model.Text)
	case affinity == toReal:
		return model.Of(model.Float)
	}
	return model.Type{}
}
