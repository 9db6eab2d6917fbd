package sqlite

import (
	"cmp"
	"context"
	"database/sql/driver"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/model"
	"weft/sqlgen/dialect"
)

var syntax = bridge.NewSyntax(`--[^\n]*|/\*.*?\*/`, `'(?:[^']|'')*'|"(?:[^"]|"")*"|`+"`(?:[^`]|``)*`"+`|\[[^\]]*\]`)

// Fields returns the columns of a person's SELECT, which it runs to learn the types of those that are computed.
func (d *Database) Fields(ctx context.Context, query string) ([]dialect.Field, error) {
	query, err := syntax.OneSelect(query)
	if err != nil {
		return nil, err
	}
	var columns []column
	err = d.query(ctx, "SELECT * FROM ("+query+") LIMIT 0", func(rows driver.Rows) error {
		for i, name := range rows.Columns() {
			columns = append(columns, column{name: name, declared: rows.(driver.RowsColumnTypeDatabaseTypeName).ColumnTypeDatabaseTypeName(i)})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return d.fields(ctx, columns, queried(query))
}

// Stream writes some rows as CSV.
func (d *Database) Stream(ctx context.Context, rows engine.Selection, csv io.Writer) (losses []model.Loss, err error) {
	from, err := d.from(ctx, rows)
	if err != nil {
		return nil, err
	}
	var items []string
	var positions []int
	for i, position := range rows.Columns {
		// Without its table, a name that is no longer a column's would be taken for a text.
		items = append(items, "+weft_rows."+quoteName(rows.Fields[position].Name))
		positions = append(positions, i)
	}
	query := "SELECT " + cmp.Or(strings.Join(items, ", "), "1") + " FROM " + from
	// Only the columns in use are selected, also from a query.
	rows.Query = ""
	err = d.query(ctx, query, func(result driver.Rows) error {
		losses, err = bridge.Send(result, rows, positions, csv)
		return err
	})
	return losses, err
}

// from returns what follows FROM.
func (d *Database) from(ctx context.Context, rows engine.Selection) (string, error) {
	if rows.Query != "" {
		query, err := syntax.OneSelect(rows.Query)
		return queried(query).from + " AS weft_rows", err
	}
	if len(rows.Tests) == 0 {
		// An index that has all the columns in use would give the rows another order.
		return rows.Table + " AS weft_rows NOT INDEXED", nil
	}
	r, err := d.relation(ctx, nameIn(rows.Table))
	var conditions []string
	for _, test := range rows.Tests {
		field := rows.Fields[test.Column]
		if i := slices.IndexFunc(r.columns, func(c column) bool { return c.name == field.Name }); i >= 0 {
			conditions = append(conditions, r.pushed(r.columns[i], field.Type, test, rows.OfKeys))
		}
	}
	return rows.Table + " AS weft_rows" + bridge.Where(conditions), err
}

var integerLiteral = bridge.Matching(`-?[0-9]{1,18}`, "")

// pushed returns a condition that holds wherever a test does, and for all values that are not stored as their type usually is.
// It is "" if there is none.
func (r relation) pushed(c column, t model.Type, test model.ColumnTest, ofKeys bool) string {
	name := quoteName(c.name)
	orOdd := func(value string, literal func(string) string, odd string) string {
		condition := bridge.Condition(value, test, literal)
		if condition == "" || odd == "" {
			return condition
		}
		return condition + " OR " + fmt.Sprintf(odd, name)
	}
	isTable := r.kind == "table"
	switch affinity := affinityOf(c.declared); {
	case test.Operator == model.IsNotNull:
		return bridge.Condition(name, test, nil)
	case t.Is(model.Bigint) && (c.isRowID || r.strict && typeOf(c.declared) == t || ofKeys && affinity == toNumber):
		return orOdd(name, integerLiteral, "")
	case t.Is(model.Bigint):
		return orOdd("+"+name, integerLiteral, "typeof(%s) NOT IN ('integer', 'null')")
	case t.Is(model.Boolean):
		return orOdd("+"+name, booleanLiteral, "+%s NOT IN (0, 1)")
	case t.Is(model.Date):
		return orOdd("+"+name, bridge.MomentLiteral, "+%[1]s IS NOT date(%[1]s, '+0 days') OR +%[1]s < '0001'")
	case t.Is(model.Timestamp):
		return orOdd("+"+name, bridge.MomentLiteral, "+%[1]s IS NOT datetime(%[1]s, '+0 days') OR +%[1]s < '0001'")
	case !t.Is(model.Text) || !slices.Contains([]model.Operator{model.In, model.NotEqual, model.IsNull}, test.Operator):
		// In a file of UTF-16, texts have another order.
		return ""
	case isTable && affinity == toText && ofKeys:
		return orOdd(name, textLiteral, "%s >= X''")
	case ofKeys:
		return ""
	case isTable && affinity == toText:
		// Blobs sort last, so an index finds them too.
		return orOdd(name+" COLLATE BINARY", textLiteral, "%s COLLATE BINARY >= X''")
	}
	return orOdd("+"+name+" COLLATE BINARY", textLiteral, "typeof(%s) NOT IN ('text', 'null')")
}

// booleanLiteral gives a number, since true may be a column's name.
func booleanLiteral(printed string) string {
	return map[string]string{"false": "0", "true": "1"}[printed]
}

func textLiteral(printed string) string {
	if strings.Contains(printed, "\x00") {
		return ""
	}
	return literal(printed)
}
