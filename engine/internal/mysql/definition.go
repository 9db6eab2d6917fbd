package mysql

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
)

var quotedName = regexp.MustCompile("`((?:[^`]|``)*)`")

// nameIn undoes tableName's sql.
func nameIn(sql string) tableName {
	parts := quotedName.FindAllStringSubmatch(sql, 2)
	return tableName{strings.ReplaceAll(parts[0][1], "``", "`"), strings.ReplaceAll(parts[1][1], "``", "`")}
}

// actual returns the name under which a table is now.
func (d *Database) actual(table engine.Table) tableName {
	_, sql := d.at(table.SQL)
	return nameIn(sql)
}

// Definition describes a table, but for its foreign keys.
func (d *Database) Definition(ctx context.Context, table engine.Table) (definition engine.Definition, err error) {
	n := d.actual(table)
	for _, add := range []func(context.Context, tableName, *engine.Definition) error{d.addColumns, d.addIndexes, d.addTriggers, d.addOptions} {
		if err := add(ctx, n, &definition); err != nil {
			return definition, err
		}
	}
	checks, err := d.checks(ctx, n)
	for _, check := range checks {
		if !slices.ContainsFunc(table.Fields, func(f dialect.Field) bool { return f.Type.Is(model.JSON) && check[1].Text == jsonCheck(f.Name) }) {
			definition.Checks = append(definition.Checks, fit.Check{Name: check[0].Text, SQL: check[1].Text})
		}
	}
	return definition, err
}

func (d *Database) addColumns(ctx context.Context, n tableName, definition *engine.Definition) error {
	columns, err := d.columns(ctx, n)
	feature := func(format string, c column) {
		definition.Features = append(definition.Features, fmt.Sprintf(format, c.name))
	}
	for _, c := range columns {
		if c.required {
			feature("NOT NULL on %s", c)
			definition.Required = append(definition.Required, c.name)
		}
		if _, isMarked := d.markedType(c); c.comment != "" && !isMarked {
			feature("the comment on %s", c)
		}
		extra := strings.ToUpper(c.extra)
		switch fill := d.defaultOf(c); {
		case strings.Contains(extra, " GENERATED"):
			feature("the generated column %s", c)
			definition.Generated = append(definition.Generated, c.name)
		case fill != "" || strings.Contains(extra, "AUTO_INCREMENT"):
			feature("the default of %s", c)
			if bridge.IsPlainDefault(fill, d.typeOf(c)) {
				definition.Defaults = append(definition.Defaults, fit.Default{Column: c.name, SQL: fill})
			}
		case extra != "":
			feature(strings.ReplaceAll(extra, "%", "%%")+" on %s", c)
			continue
		default:
			continue
		}
		definition.Filled = append(definition.Filled, c.name)
	}
	return err
}

// defaultOf returns the SQL of a column's default, or "" if that is NULL. MySQL shows a text without its quotes.
func (d *Database) defaultOf(c column) string {
	switch {
	case c.fill.Null, d.isMariaDB && c.fill.Text == "NULL":
		return ""
	case d.isMariaDB || c.collation == "" && c.fill.Text != "" || strings.Contains(c.extra, "DEFAULT_GENERATED"):
		return c.fill.Text
	}
	return dialect.Literal(c.fill.Text)
}

func (d *Database) addIndexes(ctx context.Context, n tableName, definition *engine.Definition) error {
	rows, err := d.catalog(n).texts(ctx, `SELECT index_name, non_unique, column_name, sub_part FROM information_schema.statistics
		WHERE `+n.own()+" ORDER BY index_name <> 'PRIMARY', index_name, seq_in_index")
	for _, index := range bridge.Groups(rows, 1) {
		phrase := "the index " + index[0][0].Text
		columns := bridge.Column(index, 2)
		if index[0][0].Text == "PRIMARY" {
			phrase = "the primary key"
			definition.PrimaryKey = columns
		}
		definition.Features = append(definition.Features, phrase)
		switch {
		case index[0][1].Text != "0":
		case slices.ContainsFunc(index, func(part model.Row) bool { return part[2].Null || !part[3].Null }):
			// It is on an expression, or on the first letters of a column.
			definition.Untested = append(definition.Untested, phrase)
		default:
			definition.Uniques = append(definition.Uniques, columns)
		}
	}
	return err
}

func (d *Database) addTriggers(ctx context.Context, n tableName, definition *engine.Definition) error {
	rows, err := d.catalog(n).texts(ctx, "SELECT trigger_name, action_timing, event_manipulation FROM information_schema.triggers WHERE "+
		n.entries("event_object_schema", "event_object_table")+" ORDER BY 1")
	for _, row := range rows {
		definition.Features = append(definition.Features, "the trigger "+row[0].Text)
		definition.Untested = append(definition.Untested, "the trigger "+row[0].Text)
		event := row[1].Text + " " + row[2].Text
		definition.MendsInserts = definition.MendsInserts || event == "BEFORE INSERT"
		definition.MendsUpdates = definition.MendsUpdates || event == "BEFORE UPDATE"
	}
	return err
}

func (d *Database) addOptions(ctx context.Context, n tableName, definition *engine.Definition) error {
	rows, err := d.catalog(n).texts(ctx, "SELECT table_type, engine, create_options FROM information_schema.tables WHERE "+n.own())
	for _, row := range rows {
		if row[0].Text == "SYSTEM VERSIONED" {
			definition.Features = append(definition.Features, "its history")
		}
		if row[1].Text != madeEngine {
			definition.Features = append(definition.Features, "the engine "+row[1].Text)
		}
		if row[2].Text != "" {
			definition.Features = append(definition.Features, "the options "+row[2].Text)
		}
		if strings.Contains(row[2].Text, "partitioned") {
			definition.Untested = append(definition.Untested, "its partitions")
		}
	}
	return err
}

// KeysFrom lists a table's foreign keys.
func (d *Database) KeysFrom(ctx context.Context, table engine.Table) ([]bridge.ForeignKey, error) {
	return d.foreignKeys(ctx, d.actual(table).own())
}

// KeysTo lists the foreign keys that refer to a table, from those that the user may see.
func (d *Database) KeysTo(ctx context.Context, table engine.Table) ([]bridge.ForeignKey, error) {
	n := d.actual(table)
	exactly := n.entries("CAST(referenced_table_schema AS BINARY)", "CAST(referenced_table_name AS BINARY)")
	return d.foreignKeys(ctx, fmt.Sprintf("%s AND %s AND (@@lower_case_table_names > 0 OR %s)",
		ownSchemas, n.entries("referenced_table_schema", "referenced_table_name"), exactly))
}

func (d *Database) foreignKeys(ctx context.Context, where string) (keys []bridge.ForeignKey, err error) {
	rows, err := d.main.texts(ctx, `SELECT table_schema, table_name, constraint_name,
		referenced_table_schema, referenced_table_name, column_name, referenced_column_name
		FROM information_schema.key_column_usage WHERE referenced_table_name IS NOT NULL AND `+where+" ORDER BY 1, 2, 3, ordinal_position")
	named := func(n tableName) engine.Table { return engine.Table{Name: d.title(n), SQL: n.sql()} }
	for _, parts := range bridge.Groups(rows, 3) {
		child, parent := tableName{parts[0][0].Text, parts[0][1].Text}, tableName{parts[0][3].Text, parts[0][4].Text}
		rules, err := d.main.texts(ctx, "SELECT 1 FROM information_schema.referential_constraints WHERE delete_rule IN ('CASCADE', 'SET NULL') AND "+
			child.entries("constraint_schema", "table_name")+" AND constraint_name = "+literal(parts[0][2].Text))
		if err != nil {
			return nil, err
		}
		keys = append(keys, bridge.ForeignKey{
			Child: named(child), Parent: named(parent), ChildColumns: bridge.Column(parts, 5), ParentColumns: bridge.Column(parts, 6), Cascades: len(rules) > 0,
		})
	}
	return keys, err
}

// Views lists the views whose queries the user may see.
func (d *Database) Views(ctx context.Context) (views []engine.View, err error) {
	rows, err := d.main.texts(ctx, "SELECT table_name, view_definition FROM information_schema.views WHERE "+ownSchemas)
	for _, row := range rows {
		views = append(views, engine.View{Name: row[0].Text, SQL: row[1].Text})
	}
	return views, err
}

// Syntax is that of the conditions in the catalog.
func (*Database) Syntax() bridge.Syntax { return syntaxOf("") }

// QuoteName quotes a column's name.
func (*Database) QuoteName(name string) string { return quoteName(name) }

// Select returns a query's rows.
func (d *Database) Select(ctx context.Context, query string) ([]model.Row, error) {
	return d.main.texts(ctx, query)
}
