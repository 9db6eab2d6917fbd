package datafile

import (
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

var (
	jsonType = model.Of(model.JSON)
	// nanosecondKinds gives the kind that holds each of DuckDB's types to the microsecond.
	nanosecondKinds = map[string]model.Kind{"TIMESTAMP_NS": model.Timestamp, "TIMESTAMPTZ_NS": model.Timestamptz, "TIME_NS": model.Time}
)

// ownType is the type that a column has unless a step saves another. It is Unknown for a column of nothing but NULLs.
func (c parquetColumn) ownType() model.Type {
	element, array := strings.CutSuffix(c.Native, "[]")
	if kind, fine := nanosecondKinds[element]; fine {
		return model.Type{Kind: kind, Array: array}
	}
	switch {
	case c.Native == `"NULL"`:
		return model.Type{}
	case c.Type.Kind == model.Other && (array || strings.HasPrefix(element, "STRUCT(") || strings.HasPrefix(element, "MAP(")):
		return jsonType
	}
	return c.Type
}

// fieldFor returns how to read the column on its way to a type.
func (c parquetColumn) fieldFor(to model.Type) field {
	name := quoteName(c.Name)
	own := c.ownType()
	_, fine := nanosecondKinds[strings.TrimSuffix(c.Native, "[]")]
	f := field{stored: dialect.DuckDB.Read(c.Field).SQL, storedType: c.Type}
	switch {
	case own == jsonType && c.Type != jsonType:
		f = field{stored: c.asJSON(name), storedType: jsonType}
	case c.hasInt96 && own.Kind == model.Timestamp:
		f = int96Field(name, own, to)
	case fine:
		f = nanosecondField(name, c.Native, own, to)
	}
	if c.hasWideDecimal {
		// DuckDB reads such a decimal as a float, which is sure to keep 15 digits.
		doubtful := name + " IS NOT NULL"
		if own.Is(model.Float) {
			doubtful = fmt.Sprintf("abs(%s) >= 1e%d", name, 15-c.scale)
		}
		f.changed = caseWhen(doubtful, dialect.DuckDB.Print(f.stored, f.storedType))
	}
	return f
}

func caseWhen(condition, value string) string {
	return fmt.Sprintf("CASE WHEN %s THEN %s END", condition, value)
}

// asJSON gives NaN and the infinities the quotes that they lack in DuckDB's JSON, and joins the halves of 96-bit timestamps.
func (c parquetColumn) asJSON(name string) string {
	sql := "to_json(" + name + ")"
	if c.hasInt96 {
		sql = fmt.Sprintf(`CAST(regexp_replace(%s, '\{"date":"([^"]*)","time":"([^"]*)"\}', '"\1 \2"', 'g') AS JSON)`, sql)
	}
	if !strings.Contains(c.Native, "DOUBLE") && !strings.Contains(c.Native, "FLOAT") {
		return sql
	}
	// With one more NaN at the end, each match starts where the last ended, and so never within a string.
	const bareWord = `((?:"(?:[^"\\]|\\.)*"|[^"])*?)(NaN|-?Infinity)`
	return fmt.Sprintf(`CASE WHEN regexp_matches(%s, 'NaN|Infinity')
THEN CAST(left(regexp_replace(%[1]s || 'NaN', '%s', '\1"\2"', 'g'), -5) AS JSON) ELSE %[1]s END`, sql, bareWord)
}

func nanosecondField(name, native string, own, to model.Type) field {
	spelledType := model.Type{Kind: model.Text, Array: own.Array}
	spelled := dialect.DuckDB.Cast(name, spelledType)
	if keepsSpelling(to) {
		return field{stored: spelled, storedType: spelledType}
	}
	stored := dialect.DuckDB.Cast(name, own)
	differs := fmt.Sprintf("CAST(%s AS %s) IS DISTINCT FROM %s", stored, native, name)
	return field{stored: stored, storedType: own, changed: caseWhen(differs, dialect.DuckDB.Print(spelled, spelledType))}
}

// int96Field reads a timestamp, or a list of them, that DuckDB gives as a date and a time.
func int96Field(name string, own, to model.Type) field {
	each := func(template string) string {
		if own.Array {
			return fmt.Sprintf("list_transform(%s, lambda item: %s)", name, strings.ReplaceAll(template, "$1", "item"))
		}
		return strings.ReplaceAll(template, "$1", "("+name+")")
	}
	spelledType := model.Type{Kind: model.Text, Array: own.Array}
	spelled := each(`CAST($1."date" AS VARCHAR) || ' ' || CAST($1."time" AS VARCHAR)`)
	if keepsSpelling(to) {
		return field{stored: spelled, storedType: spelledType}
	}
	differs := each(`CAST(CAST($1."time" AS TIME) AS TIME_NS) <> $1."time"`)
	if own.Array {
		differs = "list_contains(" + differs + ", true)"
	}
	return field{
		stored: each(`($1."date" + CAST($1."time" AS TIME))`), storedType: own,
		changed: caseWhen(differs, dialect.DuckDB.Print(spelled, spelledType)),
	}
}

func keepsSpelling(t model.Type) bool { return t.Kind == model.Text || t.Kind == model.JSON }

// commonType is the one in which the files of a pattern are stacked. Where none holds both, their spellings are kept.
func commonType(a, b model.Type) model.Type {
	common, comparable := (&bind.Scope{Dialect: dialect.DuckDB}).Common(a, b)
	switch {
	case a == b || a.Kind == model.Unknown || b.Kind == model.Unknown:
		return common
	case (a.Array || a == jsonType) && (b.Array || b == jsonType) && !common.Element().IsInteger():
		return jsonType
	case comparable:
		return common
	}
	return textType
}
