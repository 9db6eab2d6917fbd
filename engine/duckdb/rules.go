package duckdb

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
)

// rulesQuery lists a table's constraints, unique indexes and triggers. %[1]s selects its entries.
const rulesQuery = `
SELECT kind, name, expression, CAST(to_json(columns) AS text), schema_name, parent, CAST(to_json(parent_columns) AS text), self FROM (
SELECT constraint_index AS place, constraint_type AS kind, constraint_name AS name, expression, constraint_column_names AS columns,
	schema_name, referenced_table AS parent, referenced_column_names AS parent_columns, lower(table_name) = lower(referenced_table) AS self
	FROM duckdb_constraints() WHERE %[1]s
UNION ALL SELECT NULL, 'INDEX', index_name, NULL, CAST(expressions AS text[]), NULL, NULL, [], NULL FROM duckdb_indexes() WHERE is_unique AND %[1]s
UNION ALL SELECT NULL, 'TRIGGER', trigger_name, NULL, [], NULL, NULL, [], NULL FROM duckdb_triggers() WHERE %[1]s
) ORDER BY place, name`

func (s *Session) rules(ctx context.Context, table engine.Table) (rules fit.Rules, err error) {
	names := model.NewNames(model.ColumnNames(dialect.Columns(table.Fields)))
	_, ownName := engine.SplitName(table.Name)
	err = s.Query(ctx, fmt.Sprintf(rulesQuery, entriesOf(table, "table_name")), func(row model.Row) error {
		var written, parentColumns []string
		if err := errors.Join(json.Unmarshal([]byte(row[3].Text), &written), json.Unmarshal([]byte(row[6].Text), &parentColumns)); err != nil {
			return err
		}
		columns, plain := ownNames(names, written)
		switch kind, name := row[0].Text, row[1].Text; {
		case kind == "NOT NULL":
			rules.Required = append(rules.Required, columns...)
		case kind == "PRIMARY KEY":
			rules.PrimaryKey = columns
			rules.Uniques = slices.Insert(rules.Uniques, 0, columns)
		case kind == "UNIQUE", kind == "INDEX" && plain:
			rules.Uniques = append(rules.Uniques, columns)
		case kind == "CHECK":
			rules.Checks = append(rules.Checks, fit.Check{Name: name, SQL: row[2].Text, Columns: columns, Table: ownName})
		case kind == "FOREIGN KEY":
			rules.ForeignKeys = append(rules.ForeignKeys, fit.ForeignKey{
				Parent: quoteName(row[4].Text) + "." + quoteName(row[5].Text), Title: row[5].Text,
				Columns: columns, ParentColumns: parentColumns, Self: row[7].Text == "true",
			})
			if row[7].Text == "true" {
				// DuckDB looks for a row's parent only among the rows that were there before.
				rules.Untested = append(rules.Untested, "references among the new rows")
			}
		default:
			rules.Untested = append(rules.Untested, "the "+strings.ToLower(kind)+" "+name)
		}
		return nil
	})
	return rules, err
}

// ownNames spells some columns as the table does, each once. It reports whether all are columns, and not expressions.
func ownNames(names *model.Names, written []string) (columns []string, plain bool) {
	plain = true
	for _, name := range written {
		i, found := names.Find(name)
		if !found {
			i, found = names.Find(strings.Trim(name, `"`))
		}
		plain = plain && found
		if found && !slices.Contains(columns, names.List()[i]) {
			columns = append(columns, names.List()[i])
		}
	}
	return columns, plain
}
