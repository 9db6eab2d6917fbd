package mysql

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/internal/bridge"
	"weft/model"
	"weft/sqlgen/dialect"
)

// syntaxOf returns the server's syntax in a sql_mode. What starts /*! or /*M! is no comment, since the server runs it.
func syntaxOf(mode string) bridge.Syntax {
	quoted := func(quote string, escapes bool) string {
		if escapes && !strings.Contains(mode, "NO_BACKSLASH_ESCAPES") {
			return strings.ReplaceAll(`Q(?:[^Q\\]|\\.|QQ)*Q`, "Q", quote)
		}
		return strings.ReplaceAll(`Q(?:[^Q]|QQ)*Q`, "Q", quote)
	}
	all := []string{quoted("'", true), quoted(`"`, !strings.Contains(mode, "ANSI_QUOTES")), quoted("`", false)}
	if strings.Contains(mode, "MSSQL") {
		all = append(all, `\[(?:[^\]]|\]\])*\]`)
	}
	const comment = `#[^\n]*|--(?:\n|$|[\x00-\x20\x7f][^\n]*)|/\*M?\*/|/\*(?:[^!M]|M[^!]).*?\*/`
	return bridge.NewSyntax(comment, strings.Join(all, "|"))
}

// readOnly lets read run a person's query where nothing that it calls can write.
func (d *Database) readOnly(ctx context.Context, query string, read func(query string) error) error {
	mode := ""
	if found, err := d.main.texts(ctx, "SELECT @@sql_mode"); err == nil {
		mode = found[0][0].Text
	} else if !isServerError(err) {
		return err
	}
	query, err := syntaxOf(mode).OneSelect(query, "INTO", "LOAD_FILE", "`LOAD_FILE`", `"LOAD_FILE"`)
	if err != nil {
		return err
	}
	began, err := d.main.try(ctx, "START TRANSACTION READ ONLY")
	if err == nil {
		err = read(query)
	}
	if began {
		_ = d.main.tidy(ctx, "ROLLBACK")
	}
	return err
}

// Fields returns the columns of a person's SELECT.
func (d *Database) Fields(ctx context.Context, query string) (fields []dialect.Field, err error) {
	err = d.readOnly(ctx, query, func(query string) error {
		return d.main.query(ctx, withoutRows(query), false, func(rows driver.Rows) error {
			fields = d.resultFields(rows)
			return nil
		})
	})
	if isServerError(err, errSyntax) {
		return nil, errors.New(quotedEnd.ReplaceAllString(err.Error(), "$1"))
	}
	return fields, err
}

func withoutRows(query string) string { return "SELECT * FROM (" + query + ") weft_ LIMIT 0" }

// quotedEnd matches what a syntax error quotes of withoutRows.
var quotedEnd = regexp.MustCompile(`\) weft_[^']*(' at line [0-9]+)$`)

// Stream writes some rows as CSV.
func (d *Database) Stream(ctx context.Context, rows engine.Selection, csv io.Writer) (losses []model.Loss, err error) {
	if rows.Query == "" {
		var c *conn
		c, rows.Table = d.at(rows.Table)
		return streamTable(ctx, c, rows, csv)
	}
	err = d.readOnly(ctx, rows.Query, func(query string) error {
		// It runs as it is, since the server may drop the ORDER BY of a query in another.
		losses, err = stream(ctx, d.main, query, rows, rows.Columns, csv)
		return err
	})
	return losses, err
}

func streamTable(ctx context.Context, c *conn, rows engine.Selection, csv io.Writer) ([]model.Loss, error) {
	var items, conditions []string
	var positions []int
	for i, position := range rows.Columns {
		field := rows.Fields[position]
		item := quoteName(field.Name)
		if isBits(field) {
			item = "CAST(" + item + " AS UNSIGNED)"
		}
		items = append(items, item)
		positions = append(positions, i)
	}
	for _, test := range rows.Tests {
		conditions = append(conditions, pushed(rows.Fields[test.Column], test, rows.OfKeys))
	}
	query := "SELECT " + cmp.Or(strings.Join(items, ", "), "1") + " FROM " + rows.Table + bridge.Where(conditions)
	if rows.Limit > 0 {
		query += fmt.Sprint(" LIMIT ", rows.Limit)
		rows.Limit = 0
	}
	return stream(ctx, c, query, rows, positions, csv)
}

func isBits(field dialect.Field) bool { return strings.HasPrefix(field.Native, "bit(") }

func stream(ctx context.Context, c *conn, query string, rows engine.Selection, positions []int, csv io.Writer) (losses []model.Loss, err error) {
	// As text, the server sends only six digits of a float.
	prepared := slices.ContainsFunc(rows.Columns, func(i int) bool { return strings.HasPrefix(rows.Fields[i].Native, "float") })
	err = c.query(ctx, query, prepared, func(result driver.Rows) error {
		if !prepared {
			result = newRawRows(result)
		}
		losses, err = bridge.Send(result, rows, positions, csv)
		return err
	})
	return losses, err
}
