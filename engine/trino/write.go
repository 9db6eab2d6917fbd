package trino

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// atomicConnector replaces, extends and merges a table in one commit, and detects writes that collide.
const atomicConnector = "iceberg"

// changedMeanwhile is the message with which a MERGE stops itself.
const changedMeanwhile = "weft: the rows changed meanwhile"

// unsafeName matches the table names that a connector reads as a hidden table or as a path.
var unsafeName = regexp.MustCompile(`\$|(?:^|/)\.{0,2}(?:/|$)`)

// VetWrite refuses a write that could leave the table neither wholly old nor wholly new.
func (s *Session) VetWrite(table engine.Table, mode model.WriteMode, view bool) error {
	at := s.locate(table.Name)
	connector := s.connectors[at.catalog]
	switch {
	case unsafeName.MatchString(at.table):
		return fmt.Errorf("Trino would read %s as a hidden table or a path. Choose a name without $, .. or a / at either end", table.Name)
	case table.Exists && table.View != view && mode == model.Overwrite:
		return fmt.Errorf("replacing a %s with a %s is not available on Trino, where it takes two statements. Drop %s first, or choose another name",
			kindWord(table.View), kindWord(view), table.Name)
	case view, connector == atomicConnector, !table.Exists && mode == model.Overwrite:
		return nil
	}
	return fmt.Errorf("write: %s to %s is not available on Trino's %s connector, where a failure could leave the table half changed. "+
		"Write a new table, or use an Iceberg catalog", mode, table.Name, connector)
}

func kindWord(view bool) string {
	if view {
		return "view"
	}
	return "table"
}

// Replace makes table hold the content, in one commit.
func (s *Session) Replace(ctx context.Context, table engine.Table, with engine.Content) (int64, error) {
	if err := s.VetWrite(table, model.Overwrite, with.View); err != nil {
		return 0, err
	}
	for _, column := range with.Columns {
		if strings.HasPrefix(column.Name, "$") && !with.View {
			return 0, fmt.Errorf("Trino keeps column names that start with $ for its own. Rename %s", column.Name)
		}
	}
	at := s.locate(table.Name)
	if !table.Exists {
		return s.create(ctx, at, with)
	}
	old, err := s.describe(ctx, at)
	if err != nil {
		return 0, err
	}
	if err := s.spareViews(ctx, at, table, with.Columns); err != nil {
		return 0, err
	}
	comment := commentClause(old.comment, with.Columns)
	switch {
	case with.View && old.invoker:
		return s.Exec(ctx, "CREATE OR REPLACE VIEW "+table.SQL+comment+" SECURITY INVOKER AS "+with.Query)
	case with.View:
		return s.Exec(ctx, "CREATE OR REPLACE VIEW "+table.SQL+comment+" AS "+with.Query)
	case !old.annotated:
		return s.Exec(ctx, "CREATE OR REPLACE TABLE "+table.SQL+comment+old.properties+" AS "+with.Query)
	case len(lostColumns(table, with.Columns)) == 0 && len(with.Columns) == len(table.Fields):
		return s.refill(ctx, table, with)
	}
	return 0, fmt.Errorf("%s has column comments or NOT NULL, which new columns would lose. Keep its columns, or write to another table", table.Name)
}

func commentClause(comment string, columns []model.Column) string {
	if comment = remember(comment, columns); comment == "" {
		return ""
	}
	return " COMMENT " + dialect.Literal(comment)
}

// create makes a table or view that is not there. It fails with engine.ErrConflict if another run was first.
func (s *Session) create(ctx context.Context, at place, with engine.Content) (rows int64, err error) {
	definition := commentClause("", with.Columns) + " AS " + with.Query
	switch {
	case with.View:
		_, err = s.Exec(ctx, "CREATE OR REPLACE VIEW "+at.sql()+definition)
	case s.connectors[at.catalog] == atomicConnector:
		rows, err = s.Exec(ctx, "CREATE TABLE "+at.sql()+definition)
	default:
		// Other connectors may show a table while it fills, or leave part of it behind.
		staged := s.newScratch(ctx, at.schema)
		if rows, err = s.Exec(ctx, "CREATE TABLE "+staged.sql()+definition); err == nil {
			_, err = s.Exec(ctx, "ALTER TABLE "+staged.sql()+" RENAME TO "+at.sql())
		}
	}
	return rows, err
}

// refill swaps a table's rows and keeps its definition. One MERGE deletes all the old rows and inserts the new.
func (s *Session) refill(ctx context.Context, table engine.Table, with engine.Content) (int64, error) {
	rows, count, err := s.Scratch(ctx, with.Query)
	if err != nil {
		return 0, err
	}
	names := model.ColumnNames(with.Columns)
	_, err = s.Exec(ctx, fmt.Sprintf(`MERGE INTO %s AS "old" USING (SELECT true AS weft_new, %s FROM %s UNION ALL SELECT false%s) AS "new" `+
		`ON NOT "new".weft_new WHEN MATCHED THEN DELETE WHEN NOT MATCHED AND "new".weft_new THEN %s`,
		table.SQL, dialect.NameList(names), rows, strings.Repeat(", NULL", len(names)), insertClause(names)))
	return count, err
}

func insertClause(names []string) string {
	values := make([]string, len(names))
	for i, name := range names {
		values[i] = `"new".` + dialect.Name(name)
	}
	return fmt.Sprintf("INSERT (%s) VALUES (%s)", dialect.NameList(names), strings.Join(values, ", "))
}

// lostColumns names the table's columns that are gone or have another type.
func lostColumns(table engine.Table, columns []model.Column) []string {
	kept := map[string]string{}
	for _, column := range columns {
		kept[strings.ToLower(column.Name)] = dialect.Trino.TypeName(column.Type)
	}
	var lost []string
	for _, field := range table.Fields {
		if kept[strings.ToLower(field.Name)] != dialect.Trino.TypeName(field.Type) {
			lost = append(lost, field.Name)
		}
	}
	return lost
}

// spareViews refuses columns that would break a view in the table's schema. Trino records no
// dependencies, so this goes by the words in each view's SQL.
func (s *Session) spareViews(ctx context.Context, at place, table engine.Table, columns []model.Column) error {
	lost := lostColumns(table, columns)
	if len(lost) == 0 && slices.EqualFunc(model.ColumnNames(dialect.Columns(table.Fields)), model.ColumnNames(columns), strings.EqualFold) {
		return nil
	}
	query := fmt.Sprintf("SELECT table_name, view_definition FROM %s.information_schema.views WHERE table_schema = %s AND table_name <> %s",
		dialect.Name(at.catalog), dialect.Literal(at.name), dialect.Literal(at.table))
	return s.Query(ctx, query, func(view model.Row) error {
		definition := view[1].Text
		if !mentions(definition, at.table) {
			return nil
		}
		// A view that selects * is stale once the columns differ at all. weft's own name theirs.
		if slices.ContainsFunc(lost, func(name string) bool { return mentions(definition, name) }) || selectsAll(definition, at.table) {
			return errors.New("cannot overwrite " + table.Name + " with these columns and keep the view " + view[0].Text +
				" on it, so it is unchanged. Keep the columns that the view uses, or drop it first")
		}
		return nil
	})
}

func word(name string) string {
	return `(?:` + regexp.QuoteMeta(dialect.Name(name)) + `|\b` + regexp.QuoteMeta(name) + `\b)`
}

func mentions(sql, name string) bool { return regexp.MustCompile(`(?i)` + word(name)).MatchString(sql) }

// selectsAll reports whether a view's outermost SELECT, which Trino prints at the margin, takes every column of the table.
func selectsAll(sql, table string) bool {
	return regexp.MustCompile(`(?im)^SELECT \*\s+FROM\s+\(?(?:\S+\.)?` + word(table)).MatchString(sql)
}

// Apply carries out inserts, updates and deletes in one MERGE. It fails with engine.ErrConflict if
// another run has since added or removed one of the keys.
func (s *Session) Apply(ctx context.Context, table engine.Table, changes engine.Changes) error {
	action, key := `"new".`+dialect.Name(changes.Action), dialect.Name(changes.Keys[0])
	update := fmt.Sprintf(`%s = "old".%[1]s`, key)
	if assignments := changes.Assignments(); assignments != "" {
		update = assignments
	}
	asExpected := func(expected int) string {
		return fmt.Sprintf(`IF(%s = %d, true, CAST(fail(%s) AS boolean))`, action, expected, dialect.Literal(changedMeanwhile))
	}
	_, err := s.Exec(ctx, fmt.Sprintf(`MERGE INTO %s AS "old" USING (SELECT * FROM %s WHERE %s IN (%d, %d, %d)) AS "new" ON %s
WHEN MATCHED AND %s = %d THEN DELETE
WHEN MATCHED AND CASE WHEN "old".%s IS NOT NULL THEN %s END THEN UPDATE SET %s
WHEN NOT MATCHED AND CASE WHEN "old".%[10]s IS NULL THEN %[13]s END THEN %s`,
		table.SQL, changes.Table, dialect.Name(changes.Action), engine.Insert, engine.Update, engine.Delete, engine.SameKey(changes.Keys),
		action, engine.Delete, key, asExpected(engine.Update), update, asExpected(engine.Insert), insertClause(changes.Columns)))
	return err
}
