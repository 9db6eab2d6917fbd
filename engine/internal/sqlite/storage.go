package sqlite

import (
	"context"
	"database/sql/driver"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/model"
)

// These are DuckDB's SQL, in which $1 is a value of the type as which weft reads the column.
const (
	spellsNoNumber = `NOT regexp_full_match(CAST($1 AS text), '\s*[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?\s*')`
	spellsInteger  = `regexp_full_match(CAST($1 AS text), '0|-?[1-9][0-9]{0,17}')`
	fitsNumber     = `length(trim(regexp_replace(CAST($1 AS text), '[^0-9]', '', 'g'), '0')) <= 15 OR $1 = trunc($1) AND TRY_CAST($1 AS bigint) IS NOT NULL`
)

// comparings has SQLite's own collations. NOCASE folds only ASCII.
var comparings = map[string]string{
	"BINARY": "",
	"NOCASE": "translate($1, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')",
	"RTRIM":  "rtrim($1, ' ')",
}

// Target is Table with the way in which values get into each column.
func (d *Database) Target(ctx context.Context, written string) (engine.Table, error) {
	table, r, err := d.describe(ctx, written)
	d.isVirtual[table.SQL] = r.kind == "virtual" || r.kind == "shadow"
	if err != nil {
		return table, err
	}
	for i, c := range r.columns {
		field := &table.Fields[i]
		field.Keeps = keepsOf(r.affinityOf(c), field.Type)
		if field.Type.Is(model.Text) && r.kind == "table" {
			field.Comparing = comparings[d.collationOf(ctx, table, c.name)]
		}
	}
	return table, ctx.Err()
}

func (r relation) affinityOf(c column) affinity {
	if r.strict && strings.EqualFold(c.declared, "ANY") {
		return asGiven
	}
	return affinityOf(c.declared)
}

func keepsOf(a affinity, t model.Type) string {
	switch precision, _ := t.Digits(); {
	case t.Is(model.Float):
		// SQLite would store a NULL.
		return "NOT isnan($1)"
	case t.Is(model.Date, model.Timestamp, model.Timestamptz):
		return bridge.InYears
	case t.Is(model.Numeric) && a == toNumber && precision > realDigits:
		return fitsNumber
	case t.Is(model.Text, model.JSON) && a == toNumber:
		return spellsNoNumber + " OR " + spellsInteger
	case t.Is(model.Text) && a == toReal:
		return spellsNoNumber
	}
	return ""
}

// collationOf tries a column's collation, which no pragma tells. It is "" for another program's own, with which SQLite compares nothing.
func (d *Database) collationOf(ctx context.Context, table engine.Table, column string) string {
	found, err := d.texts(ctx, fmt.Sprintf(`SELECT CASE WHEN tried = 'A' THEN 'NOCASE' WHEN tried = 'a ' THEN 'RTRIM' ELSE 'BINARY' END
		FROM (SELECT %s AS tried FROM %s WHERE 0 UNION ALL SELECT 'a' LIMIT 1)`, quoteName(column), table.SQL))
	if err != nil {
		return ""
	}
	return found[0][0].Text
}

// storedAs returns the function that gives the value which SQLite keeps for a printed one.
func storedAs(t model.Type) func(printed []byte) driver.Value {
	switch {
	case t.Is(model.Boolean):
		return func(printed []byte) driver.Value { return printed[0] == 't' }
	case t.IsInteger(), t.Is(model.Numeric):
		return storedNumber
	case t.Is(model.Float):
		return func(printed []byte) driver.Value {
			number, _ := strconv.ParseFloat(string(printed), 64)
			return number
		}
	case t.Is(model.Timestamptz):
		// SQLite's date functions need the zone's minutes.
		return func(printed []byte) driver.Value { return string(printed) + ":00" }
	case t.Is(model.Binary):
		return func(printed []byte) driver.Value {
			data, _ := hex.AppendDecode([]byte{}, printed[len(`\x`):])
			return data
		}
	}
	return func(printed []byte) driver.Value { return string(printed) }
}

// storedNumber is an integer or a real where one holds the number, and else its text.
func storedNumber(printed []byte) driver.Value {
	text := string(printed)
	whole, places, _ := strings.Cut(text, ".")
	if strings.Trim(places, "0") == "" {
		if number, err := strconv.ParseInt(whole, 10, 64); err == nil {
			return number
		}
	}
	if len(strings.Trim(whole+places, "-0")) > realDigits {
		return text
	}
	number, _ := strconv.ParseFloat(text, 64)
	return number
}
