package duckdb

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/fit"
)

// entriesOf selects a table's entries of a catalog function, whose column nameColumn has the table's name.
func entriesOf(table engine.Table, nameColumn string) string {
	schema, name := engine.SplitName(table.Name)
	return inCatalog(nameColumn, cmp.Or(schema, "main"), name)
}

// featuresQuery lists what the catalog has of a table, apart from its defaults. %[1]s selects its entries.
const featuresQuery = `
SELECT if(constraint_type = 'NOT NULL', 'NOT NULL on ' || constraint_column_names[1], constraint_text) FROM duckdb_constraints() WHERE %[1]s
UNION ALL SELECT 'the foreign key from ' || table_name FROM duckdb_constraints() WHERE %[2]s
UNION ALL SELECT 'the index ' || index_name FROM duckdb_indexes() WHERE %[1]s
UNION ALL SELECT 'the trigger ' || trigger_name FROM duckdb_triggers() WHERE %[1]s`

// DuckDB's catalog shows these only in a table's own SQL.
var (
	quotedText = regexp.MustCompile(`'[^']*'`)
	collation  = regexp.MustCompile(` COLLATE [\w.]+`)
	// varying matches a default that differs from row to row, or that a preview must not advance.
	varying = regexp.MustCompile(`(?i)nextval|random|uuid`)
)

// Definition describes a table or view that exists.
func (s *Session) Definition(ctx context.Context, table engine.Table) (definition engine.Definition, err error) {
	own := entriesOf(table, "table_name")
	var create string
	if !table.View {
		if definition.Features, err = engine.Texts(ctx, s, fmt.Sprintf(featuresQuery, own, entriesOf(table, "referenced_table"))); err != nil {
			return definition, err
		}
		texts, err := engine.Texts(ctx, s, "SELECT sql FROM duckdb_tables() WHERE "+own)
		if err != nil {
			return definition, err
		}
		create = quotedText.ReplaceAllString(strings.Join(texts, ""), "''")
	}
	if len(definition.Features) > 0 {
		if definition.Rules, err = s.rules(ctx, table); err != nil {
			return definition, err
		}
	}
	for _, found := range collation.FindAllString(create, -1) {
		definition.Features = append(definition.Features, strings.TrimSpace(found))
	}
	err = s.Query(ctx, "SELECT column_name, column_default, comment FROM duckdb_columns() WHERE "+own+" ORDER BY column_index", func(row model.Row) error {
		describeColumn(&definition, row[0].Text, row[1], create)
		if row[2].Text != "" {
			definition.Features = append(definition.Features, "the comment on "+row[0].Text)
		}
		return nil
	})
	return definition, err
}

func describeColumn(definition *engine.Definition, name string, fill model.Cell, create string) {
	if fill.Null {
		return
	}
	definition.Filled = append(definition.Filled, name)
	spelled := `(?:` + regexp.QuoteMeta(name) + `|` + regexp.QuoteMeta(quoteName(name)) + `)`
	if regexp.MustCompile(`(?:\(|, )` + spelled + ` (?:[^,()]|\([^()]*\))* GENERATED ALWAYS AS`).MatchString(create) {
		definition.Features = append(definition.Features, "the generated column "+name)
		definition.Generated = append(definition.Generated, name)
		return
	}
	definition.Features = append(definition.Features, "the default of "+name)
	if !varying.MatchString(fill.Text) {
		definition.Defaults = append(definition.Defaults, fit.Default{Column: name, SQL: fill.Text})
	}
}

func (s *Session) commentOn(ctx context.Context, table engine.Table) (string, error) {
	if !table.Exists {
		return "", nil
	}
	query := "SELECT comment FROM duckdb_tables() WHERE " + entriesOf(table, "table_name")
	if table.View {
		query = "SELECT comment FROM duckdb_views() WHERE " + entriesOf(table, "view_name")
	}
	texts, err := engine.Texts(ctx, s, query)
	return strings.Join(texts, ""), err
}

// Views lists the file's views.
func (s *Session) Views(ctx context.Context) ([]engine.View, error) {
	if err := s.attach(ctx, reading); err != nil {
		return nil, err
	}
	return engine.ViewsOf(ctx, s, "SELECT view_name, sql FROM duckdb_views() WHERE NOT internal AND database_name = current_database()")
}

// Version is a digest of a table's rows.
func (s *Session) Version(ctx context.Context, table engine.Table) (string, error) {
	texts, err := engine.Texts(ctx, s, "SELECT concat(count(*), ' ', sum(hash(weft_whole))) FROM "+table.SQL+" AS weft_whole")
	return strings.Join(texts, ""), err
}
