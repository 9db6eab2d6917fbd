package mysql

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/engine"
	"weft/model"
)

// tableName is a table's whole name.
type tableName struct{ schema, name string }

func (n tableName) sql() string { return quoteName(n.schema) + "." + quoteName(n.name) }

// entries selects the table's rows of a part of information_schema. In this form the server opens only that table.
func (n tableName) entries(schemaColumn, nameColumn string) string {
	return fmt.Sprintf("%s = %s AND %s = %s", schemaColumn, literal(n.schema), nameColumn, literal(n.name))
}

func (n tableName) own() string { return n.entries("table_schema", "table_name") }

func (d *Database) nameOf(written string) tableName {
	schema, name := engine.SplitName(written)
	return tableName{cmp.Or(schema, d.schema), name}
}

// title names a table as Table takes it.
func (d *Database) title(n tableName) string {
	if n.schema == d.schema && !strings.Contains(n.name, ".") {
		return n.name
	}
	return n.schema + "." + n.name
}

const ownSchemas = "table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')"

// Tables lists the tables and views of all the databases that the user may see, those of the address's first.
func (d *Database) Tables(ctx context.Context) ([]string, error) {
	rows, err := d.main.texts(ctx, "SELECT table_schema, table_name FROM information_schema.tables WHERE "+ownSchemas)
	var own, others []string
	for _, row := range rows {
		switch n := (tableName{row[0].Text, row[1].Text}); {
		case stagingName.MatchString(n.name):
		case n.schema == d.schema:
			own = append(own, d.title(n))
		default:
			others = append(others, d.title(n))
		}
	}
	slices.Sort(own)
	slices.Sort(others)
	return append(own, others...), err
}

// Table looks up a table or view. Whether the case of its name counts is up to the server.
func (d *Database) Table(ctx context.Context, written string) (engine.Table, error) {
	table, _, err := d.describe(ctx, written, d.nameOf(written))
	return table, err
}

func (d *Database) describe(ctx context.Context, written string, n tableName) (engine.Table, []column, error) {
	table := engine.Table{Name: written, SQL: n.sql()}
	if n.schema == "" {
		return table, nil, fmt.Errorf("the address names no database, so %s could be in any. Write DATABASE.%[1]s, or end the address with /DATABASE", written)
	}
	found, err := d.catalog(n).texts(ctx, "SELECT table_type, table_schema, table_name, engine FROM information_schema.tables WHERE "+n.own())
	if err != nil || len(found) == 0 {
		return table, nil, err
	}
	n = tableName{found[0][1].Text, found[0][2].Text}
	table.SQL = n.sql()
	d.engines[table.SQL] = found[0][3].Text
	table.Exists = true
	table.View = strings.HasSuffix(found[0][0].Text, "VIEW")
	columns, err := d.columns(ctx, n)
	if err == nil && len(columns) == 0 {
		// The server says why, as for a view whose table is gone.
		_, err = d.main.texts(ctx, "SELECT * FROM "+table.SQL+" LIMIT 0")
	}
	for _, c := range columns {
		table.Fields = append(table.Fields, d.fieldOf(c))
		if c.isKey {
			table.Keys = append(table.Keys, c.name)
		}
	}
	return table, columns, err
}

// column is a column in the server's own terms.
type column struct {
	// kind is such as int, and full such as int(10) unsigned.
	name, kind, full   string
	charset, collation string
	// length is in letters and size in bytes. precision is in digits, or bits.
	length, size, precision, scale int64
	comment, extra                 string
	fill                           model.Cell
	required, isKey                bool
}

func (c column) isUnsigned() bool { return !c.isChoice() && strings.Contains(c.full, " unsigned") }
func (c column) isChoice() bool   { return c.kind == "enum" || c.kind == "set" }

func (d *Database) columns(ctx context.Context, n tableName) ([]column, error) {
	rows, err := d.catalog(n).texts(ctx, `SELECT column_name, data_type, column_type, character_set_name, collation_name,
		character_maximum_length, character_octet_length, numeric_precision, numeric_scale, column_comment, extra, column_default, is_nullable, column_key
		FROM information_schema.columns WHERE `+n.own()+" ORDER BY ordinal_position")
	number := func(cell model.Cell) int64 {
		value, _ := strconv.ParseInt(cell.Text, 10, 64)
		return value
	}
	columns := make([]column, len(rows))
	for i, row := range rows {
		columns[i] = column{
			name: row[0].Text, kind: strings.ToLower(row[1].Text), full: row[2].Text, charset: row[3].Text, collation: row[4].Text,
			length: number(row[5]), size: number(row[6]), precision: number(row[7]), scale: number(row[8]),
			comment: row[9].Text, extra: row[10].Text, fill: row[11], required: row[12].Text == "NO",
			isKey: row[13].Text == "PRI" || row[13].Text == "UNI",
		}
	}
	if err != nil || !d.isMariaDB || !slices.ContainsFunc(columns, func(c column) bool { return c.kind == "longtext" }) {
		return columns, err
	}
	// MariaDB's JSON is longtext with a check.
	checks, err := d.checks(ctx, n)
	for i, c := range columns {
		if c.kind == "longtext" && slices.ContainsFunc(checks, func(check model.Row) bool { return check[1].Text == jsonCheck(c.name) }) {
			columns[i].kind = "json"
		}
	}
	return columns, err
}

func jsonCheck(column string) string { return "json_valid(" + quoteName(column) + ")" }

// checks lists the name and the condition of each of a table's checks. An old server has none.
func (d *Database) checks(ctx context.Context, n tableName) ([]model.Row, error) {
	const errUnknownTable = 1109
	query := "SELECT constraint_name, check_clause FROM information_schema.check_constraints WHERE " + n.entries("constraint_schema", "table_name")
	if !d.isMariaDB {
		query = `SELECT constraint_name, check_clause FROM information_schema.check_constraints
			JOIN information_schema.table_constraints USING (constraint_schema, constraint_name) WHERE enforced = 'YES' AND ` + n.own()
	}
	rows, err := d.catalog(n).texts(ctx, query+" ORDER BY 1")
	if isServerError(err, errUnknownTable) {
		return nil, nil
	}
	for _, row := range rows {
		if !d.isMariaDB {
			row[1].Text = mysqlNegative.ReplaceAllString(mysqlText.ReplaceAllString(row[1].Text, "'$1'"), "-$1")
		}
	}
	return rows, err
}

// These match how MySQL's catalog spells a text and a negative number in a condition.
var (
	mysqlText     = regexp.MustCompile(`\b_\w+\\'([ -&(-\[\]-~]*)\\'`)
	mysqlNegative = regexp.MustCompile(`-\(([0-9.]+)\)`)
)
