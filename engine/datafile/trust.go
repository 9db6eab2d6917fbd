package datafile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/model"
	"weft/sqlgen/dialect"
)

var errUntrusted = errors.New("the file must be scanned")

// irregular stops a query on trust. Since error() is volatile, DuckDB moves no filter below a value that holds it.
const irregular = "error('the file has a value that needs an exact read')"

func (s *scan) mayTrust() bool {
	unfit := func(file sourceFile) bool { return !file.format.Delimited() || grid.Gzipped(file.path) }
	return len(s.src.Saved) > 0 && !slices.ContainsFunc(s.files, unfit)
}

// readOnTrust takes the scanned start of each file as a sign that the rest is regular too, and checks each value as it is read.
func (s *scan) readOnTrust(ctx context.Context, table *Table) error {
	unfit := func(c *column) bool {
		r := c.reading
		return r.Saved.Kind == model.Unknown || r.Saved != c.storedType() || r.Markers.Count > 0 || r.Remark.Stops != 0 ||
			!c.profile.Standard(s.settings)
	}
	// A row of bare separators is to be left out. It shows in any column that is otherwise never blank.
	witness := slices.IndexFunc(s.columns, func(c *column) bool { return c.profile.AlwaysFilled() })
	if !s.regular() || witness < 0 || s.parts[0].Text.Fields > len(s.columns) || slices.ContainsFunc(s.columns, unfit) ||
		slices.ContainsFunc(s.parts, func(p *part) bool { return !p.HoldsOnlyData(ctx, p.path) }) {
		return errUntrusted
	}
	types := make([]model.Type, len(s.columns))
	for i, c := range s.columns {
		types[i] = textType
		table.fields = append(table.fields, field{stored: checkedSQL(c, s.parts[0].Text.Dialect.Quote), storedType: c.storedType()})
	}
	s.readFiles(table, types)
	table.Partial = false
	table.Unverified = true
	table.guard = func(picks []Pick) string {
		c := s.columns[witness]
		filled := func(pick Pick) bool { return pick.Origin == "" && s.columns[pick.Index].profile.AlwaysFilled() }
		if i := slices.IndexFunc(picks, filled); i >= 0 {
			c = s.columns[picks[i].Index]
		}
		return fmt.Sprintf("CASE WHEN %s >= '!' THEN true WHEN trim(%[1]s, ' ' || chr(9)) <> '' THEN true ELSE %s END",
			quoteName(c.name), irregular)
	}
	return nil
}

// checkedSQL reads a text field as its saved type where that surely gives what a scan would, and otherwise raises an error.
func checkedSQL(c *column, quote byte) string {
	name := quoteName(c.name)
	t := c.reading.Type
	if t == textType {
		// Only weft takes a quote after several spaces for the start of a quoted field.
		check := fmt.Sprintf("WHEN starts_with(ltrim(%s, ' '), %s) THEN %s ", name, dialect.Literal(string(max(quote, '"'))), irregular)
		if !c.reading.Trim {
			return nullIfIn(fmt.Sprintf("CASE WHEN NOT starts_with(%s, ' ') THEN %[1]s %sELSE %[1]s END", name, check), c.reading.Nulls)
		}
		return nullIfIn(trimSQL(name, check), c.reading.Nulls)
	}
	var sql strings.Builder
	sql.WriteString("CASE")
	if nulls := c.reading.Nulls; len(nulls) > 0 {
		fmt.Fprintf(&sql, " WHEN %s IN (%s) THEN NULL", name, literalList(nulls))
	}
	if usual := usualSQL(name, t); usual != "" {
		fmt.Fprintf(&sql, " WHEN %s THEN %s", usual, dialect.DuckDB.Cast(name, t))
	}
	if t.Is(model.Float) {
		fmt.Fprintf(&sql, " WHEN strlen(replace(ltrim(split_part(lower(%s), 'e', 1), ' +-0.'), '.', '')) > %d THEN %s", name, infer.FloatDigits, irregular)
	}
	fmt.Fprintf(&sql, " WHEN %s IS NULL OR %[1]s = '' THEN NULL WHEN regexp_full_match(%[1]s, '%s') THEN %s ELSE %s END",
		name, safePattern(t), dialect.DuckDB.Cast(name, t), irregular)
	return sql.String()
}

// usualSQL tests for a type's commonest spelling, at about half the cost of a regular expression. As with safePattern,
// DuckDB's cast reads what passes as a scan would, or refuses it.
func usualSQL(name string, t model.Type) string {
	printsBack := fmt.Sprintf("CAST(TRY_CAST(%s AS %s) AS text) = %[1]s", name, dialect.DuckDB.TypeName(t))
	_, scale := t.Digits()
	switch {
	case t.Is(model.Date):
		return name + " GLOB '[12][0-9][0-9]?-??-?[0-9]'"
	case t.Is(model.Timestamp):
		// DuckDB also prints infinity, years of five digits and years BC.
		return fmt.Sprintf("strlen(%s) = 19 AND %s", name, printsBack)
	case t.Is(model.Float, model.Time, model.Timestamptz):
		return ""
	case scale == 0:
		return printsBack
	}
	return fmt.Sprintf("%s GLOB '*.%s' AND NOT contains(%[1]s, '_')", name, strings.Repeat("[0-9]", scale))
}

// safePattern matches text that DuckDB's cast either reads as a scan would or refuses.
func safePattern(t model.Type) string {
	const (
		whole = `(?:0|[1-9][0-9]*)`
		date  = `(?:[1-9][0-9]{3}|0[1-9][0-9]{2})-[0-9]{2}-[0-9]{2}`
		clock = `(?:[01][0-9]|2[0-3]):[0-5][0-9]`
		rest  = `:[0-5][0-9](?:[.][0-9]{1,6})?`
	)
	switch _, scale := t.Digits(); {
	case t.Is(model.Boolean):
		return `(?i:true|false)`
	case t.Is(model.Date):
		return date
	case t.Is(model.Time):
		return clock + "(?:" + rest + ")?"
	case t.Is(model.Timestamp):
		return date + "(?:[ T]" + clock + "(?:" + rest + ")?)?"
	case t.Is(model.Timestamptz):
		return date + "(?:[ T]" + clock + rest + "(?:Z|[+-](?:0[0-9]|1[0-5])(?::[0-5][0-9])?)?)?"
	case t.Is(model.Float):
		return ` *[+-]?(?:0|[1-9][0-9]{0,14})(?:[.][0-9]+)?(?:[eE][+-]?[0-9]{1,2})? *`
	case scale > 0:
		return fmt.Sprintf(` *[+-]?%s(?:[.][0-9]{1,%d})? *`, whole, scale)
	}
	return ` *[+-]?` + whole + ` *`
}
