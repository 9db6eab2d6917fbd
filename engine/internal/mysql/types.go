package mysql

import (
	"database/sql/driver"
	"fmt"
	"regexp"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// integers has each integer type's bits.
var integers = map[string]int{"tinyint": 8, "smallint": 16, "mediumint": 24, "int": 32, "bigint": 64}

var plainKinds = map[string]model.Kind{
	"float": model.Float, "double": model.Float, "year": model.Smallint, "json": model.JSON, "uuid": model.UUID,
	"date": model.Date, "time": model.Time, "datetime": model.Timestamp, "timestamp": model.Timestamptz,
}

// bytesKind matches the types that are read as their bytes.
var bytesKind = regexp.MustCompile(`binary$|blob$|^vector$|^geom|point$|linestring$|polygon$`)

// typeMark starts the comment that gives the type of a column for which the server has none.
const typeMark = "weft: "

func (d *Database) typeOf(c column) model.Type {
	if marked, is := d.markedType(c); is {
		return marked
	}
	switch bits, isInteger := integers[c.kind]; {
	case c.full == "tinyint(1)", c.kind == "bit" && c.precision == 1:
		return model.Of(model.Boolean)
	case c.kind == "bit":
		return integerOf(int(c.precision) + 1)
	case isInteger && c.isUnsigned():
		return integerOf(bits + 1)
	case isInteger:
		return integerOf(bits)
	case c.kind == "decimal":
		return decimalOf(int(c.precision), int(c.scale))
	case c.kind == "timestamp" && !d.inUTC:
		return model.Of(model.Timestamp)
	case plainKinds[c.kind] != model.Unknown:
		return model.Of(plainKinds[c.kind])
	case bytesKind.MatchString(c.kind):
		return model.Of(model.Binary)
	}
	return model.Of(model.Text)
}

// integerOf returns the type for some bits, of which one is the sign.
func integerOf(bits int) model.Type {
	switch {
	case bits <= 16:
		return model.Of(model.Smallint)
	case bits <= 32:
		return model.Of(model.Integer)
	case bits <= 64:
		return model.Of(model.Bigint)
	}
	return model.Decimal(20, 0)
}

// decimalOf keeps the places of a decimal that is too wide, as long as that leaves it as many whole digits as a bigint has.
func decimalOf(precision, scale int) model.Type {
	const mostPlaces = 20
	switch {
	case precision == model.MaxPrecision && scale == model.BareScale, precision > model.MaxPrecision && scale > mostPlaces:
		return model.Of(model.Numeric)
	case precision > model.MaxPrecision:
		return model.Decimal(model.MaxPrecision, scale)
	}
	return model.Decimal(max(precision, scale, 1), scale)
}

var madeTypes = map[model.Kind]string{
	model.Text: "longtext", model.Other: "longtext", model.Unknown: "longtext", model.Binary: "longblob", model.Boolean: "tinyint(1)",
	model.Smallint: "smallint", model.Integer: "int", model.Bigint: "bigint", model.Float: "double",
	model.Date: "date", model.Time: "time(6)", model.Timestamp: "datetime(6)",
}

// madeFor returns the column that weft makes for a type.
func (d *Database) madeFor(t model.Type) column {
	const mostPlaces = 30
	made := column{full: madeTypes[t.Kind]}
	switch precision, scale := t.Digits(); {
	case t.Is(model.Numeric) && (scale <= mostPlaces || d.isMariaDB):
		made.full = fmt.Sprintf("decimal(%d,%d)", precision, scale)
	case t.Is(model.Timestamptz):
		// The server's own timestamp starts in 1970, and ends in 2038.
		made = column{full: "datetime(6)", comment: typeMark + t.String()}
	case t.Is(model.UUID):
		made = column{full: "char(36)", comment: typeMark + t.String()}
	case made.full == "" || t.Array && t.Kind != model.Other:
		// This goes for JSON too, since MySQL's own respells it and rounds its numbers.
		made = column{full: "longtext", comment: typeMark + t.String()}
	}
	if made.full == "longtext" || t.Is(model.UUID) {
		made.charset = "utf8mb4"
		made.collation = d.exactCollation()
	}
	return made
}

// exactCollation compares by code point, trailing spaces included.
func (d *Database) exactCollation() string {
	if d.isMariaDB {
		return "utf8mb4_nopad_bin"
	}
	return "utf8mb4_0900_bin"
}

// shownWidth matches the width that an integer's type may have, which limits nothing.
var shownWidth = regexp.MustCompile(`^(smallint|mediumint|int|bigint)\([0-9]+\)`)

func (c column) typeTitle() string { return shownWidth.ReplaceAllString(c.full, "$1") }

// markedType returns the type in a column's comment, if the column is still what weft made for that.
func (d *Database) markedType(c column) (model.Type, bool) {
	t, err := model.ParseType(strings.TrimPrefix(c.comment, typeMark))
	made := d.madeFor(t)
	return t, err == nil && made.comment == c.comment && made.full == c.full
}

// charsetMark comes before the character set in a field's Native, unless that has all letters.
const charsetMark = " character set "

func (d *Database) fieldOf(c column) dialect.Field {
	field := dialect.Field{Column: model.Column{Name: c.name, Type: d.typeOf(c)}}
	switch made := d.madeFor(field.Type); {
	case made.full == c.typeTitle() && made.collation == c.collation:
	case c.kind == "json":
		field.Native = c.kind
	case c.charset != "" && c.charset != "utf8mb4":
		field.Native = c.typeTitle() + charsetMark + c.charset
	default:
		field.Native = c.typeTitle()
	}
	return field
}

// resultFields returns the columns of a query's result, which tells less about them than a table does.
func (d *Database) resultFields(rows driver.Rows) []dialect.Field {
	var fields []dialect.Field
	for i, name := range rows.Columns() {
		kind, unsigned := strings.CutPrefix(strings.ToLower(rows.(driver.RowsColumnTypeDatabaseTypeName).ColumnTypeDatabaseTypeName(i)), "unsigned ")
		if kind == "bit" {
			kind = "binary"
		}
		c := column{name: name, kind: kind, full: kind}
		if unsigned {
			c.full += " unsigned"
		}
		c.precision, c.scale, _ = rows.(driver.RowsColumnTypePrecisionScale).ColumnTypePrecisionScale(i)
		fields = append(fields, d.fieldOf(c))
	}
	return fields
}
