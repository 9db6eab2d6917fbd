package mysql

import (
	"context"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/model"
	"weft/sqlgen/dialect"
)

// The templates of this file are DuckDB's SQL, in which $1 is a value of the type as which weft reads the column.

// Target is Table with the way in which values get into each column.
func (d *Database) Target(ctx context.Context, written string) (engine.Table, error) {
	n := d.nameOf(written)
	staged, isStaged := d.stagingOf(n.sql())
	if isStaged {
		n = staged.new
	}
	table, columns, err := d.describe(ctx, written, n)
	if isStaged {
		table.SQL = staged.final.sql()
		d.engines[table.SQL] = madeEngine
	}
	for i, c := range columns {
		field := &table.Fields[i]
		field.Storage = storageOf(c, *field)
		if err == nil && c.collation != "" && field.Type.Is(model.Text) && !c.isChoice() {
			field.Comparing, err = d.comparing(ctx, c)
		}
	}
	return table, err
}

func storageOf(c column, field dialect.Field) dialect.Storage {
	storage := dialect.Storage{Native: field.Native}
	var keeps []string
	switch t := field.Type; {
	case t.Is(model.Boolean):
	case c.kind == "decimal" && c.precision > model.MaxPrecision:
		storage.FromText = true
		storage.Comparing = `regexp_replace(regexp_replace($1, '^(?:\+|(-))?0*', '\1'), '\.0*$|(\.[0-9]*[1-9])0*$', '\1')`
		keeps = []string{fmt.Sprintf(`regexp_full_match($1, '[+-]?0*[0-9]{0,%d}(?:\.[0-9]{0,%d}0*)?') AND regexp_matches($1, '[0-9]')`, c.precision-c.scale, c.scale)}
		if c.isUnsigned() {
			keeps = append(keeps, "NOT starts_with($1, '-')")
		}
	case t.IsNumber() && c.collation == "":
		keeps = numberLimits(c, field)
		if c.kind == "float" {
			storage.Storing = asFloat
		}
	case t.Is(model.Date, model.Time, model.Timestamp, model.Timestamptz):
		keeps = timeLimits(c)
	case t.Is(model.Numeric):
		// It is kept as text, with all its places.
	case field.Native == "":
	case c.kind == "json" && c.collation == "":
		keeps = []string{hasShortNumbers}
	case c.kind == "binary":
		keeps = []string{fmt.Sprint("octet_length($1) = ", c.size)}
	case t.Is(model.Binary) && c.size > 0:
		keeps = []string{fmt.Sprint("octet_length($1) <= ", c.size)}
	case c.isChoice():
		keeps = choiceLimits(c)
	case t.Is(model.Text) && c.collation != "":
		keeps = textLimits(c)
	}
	if len(keeps) > 0 {
		storage.Keeps = "(" + strings.Join(keeps, ") AND (") + ")"
	}
	return storage
}

// hasShortNumbers holds for JSON that MySQL's own type keeps. That makes a float of any number but a 64-bit integer.
const hasShortNumbers = `NOT regexp_matches(regexp_replace(CAST($1 AS text), ` +
	`'"(?:[^"\\]|\\.)*"|(?:^|[^0-9.])[0-9]{1,18}(?:$|[^0-9.eE])', ' ', 'g'), '[1-9](?:\.?[0-9]){14,}\.?[1-9]')`

// asFloat is a value as it is read again from a 32-bit float.
const asFloat = "CAST(CAST(TRY_CAST($1 AS float) AS text) AS double)"

func numberLimits(c column, field dialect.Field) (keeps []string) {
	power := func(bits int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(bits)) }
	switch bits, isInteger := integers[c.kind]; {
	case c.kind == "year":
		return []string{"$1 = 0 OR $1 BETWEEN 1901 AND 2155"}
	case c.kind == "bit":
		return []string{fmt.Sprint("$1 >= 0 AND $1 < ", power(int(c.precision)))}
	case isInteger && c.isUnsigned():
		return []string{fmt.Sprint("$1 >= 0 AND $1 < ", power(bits))}
	case c.kind == "tinyint", c.kind == "mediumint":
		return []string{fmt.Sprintf("$1 >= -%d AND $1 < %[1]d", power(bits-1))}
	case field.Type.Is(model.Float):
		keeps = []string{"isfinite($1)"}
		if c.kind == "float" {
			keeps = append(keeps, asFloat+" = $1 OR CAST(TRY_CAST($1 AS float) AS double) = $1")
		}
		if strings.Contains(c.full, "(") {
			keeps = append(keeps, fmt.Sprintf("round($1, %d) = $1 AND abs($1) < 1e%d", c.scale, c.precision-c.scale))
		}
	}
	if c.isUnsigned() {
		keeps = append(keeps, "$1 >= 0")
	}
	return keeps
}

var fractionDigits = regexp.MustCompile(`\(([0-6])\)`)

func timeLimits(c column) (keeps []string) {
	const micro = 6
	digits := 0
	if found := fractionDigits.FindStringSubmatch(c.full); found != nil {
		digits, _ = strconv.Atoi(found[1])
	}
	if c.kind != "date" && digits < micro {
		keeps = append(keeps, "microsecond($1) % 1"+strings.Repeat("0", micro-digits)+" = 0")
	}
	switch c.kind {
	case "timestamp":
		keeps = append(keeps, "epoch_us($1) >= 1000000 AND epoch_us($1) < 2147483648000000")
	case "date", "datetime":
		keeps = append(keeps, bridge.InYears)
	}
	return keeps
}

var label = regexp.MustCompile(`'(?:[^'\\]|''|\\.)*'`)

// choiceLimits takes only a label as it is spelled, and a set's in their order, since the server would respell any other.
func choiceLimits(c column) []string {
	if strings.ContainsAny(c.full, `?\`) {
		// The catalog does not spell such labels exactly, so the server decides.
		return nil
	}
	labels := "[" + strings.ReplaceAll(strings.Join(label.FindAllString(c.full, -1), ", "), "$", "$' || '") + "]"
	if c.kind == "enum" {
		return []string{"list_contains(" + labels + ", $1)"}
	}
	return []string{"$1 = coalesce(array_to_string(list_filter(" + labels + ", lambda label: list_contains(string_split($1, ','), label)), ','), '')"}
}

func textLimits(c column) (keeps []string) {
	isUTF8 := strings.HasPrefix(c.charset, "utf8")
	switch {
	case c.kind == "longtext":
	case strings.HasSuffix(c.kind, "text") && isUTF8:
		keeps = append(keeps, fmt.Sprint("strlen($1) <= ", c.size))
	default:
		keeps = append(keeps, fmt.Sprint("length($1) <= ", c.length))
	}
	if c.kind == "char" {
		keeps = append(keeps, "NOT ends_with($1, ' ')")
	}
	switch {
	case slices.Contains([]string{"utf8mb4", "utf16", "utf16le", "utf32", "gb18030"}, c.charset):
	case isUTF8, c.charset == "ucs2":
		keeps = append(keeps, `NOT regexp_matches($1, '[\x{10000}-\x{10FFFF}]')`)
	default:
		keeps = append(keeps, "CASE WHEN strlen($1) = length($1) THEN true ELSE "+asking(fits, c)+" = '1' END")
	}
	return keeps
}
