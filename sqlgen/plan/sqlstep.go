package plan

import (
	"errors"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// readSQL reads the user's own SELECT, asking the engine for its columns.
func readSQL(b *binder) *source {
	in := &input{shown: b.shownName(""), place: b.at(model.KeySQL), def: model.Input{SourceColumns: b.def.SourceColumns}, open: true}
	connection, isNamed := b.expand(b.def.Connection, b.at(model.KeyConnection))
	at := b.compiler.resolver.queryPlace(b.def, connection)
	switch query := ownQuery(b, at); {
	case query == "" || !isNamed:
	case connection != "" && len(b.def.Tables) > 0:
		b.invalid(model.KeyTables, "the sql runs on %s, and sees only the tables there. Remove tables, or connection", connection)
	case at.Remote:
		readRemoteSQL(b, in, at, query)
	default:
		if fields := describeSQL(b, query); fields != nil {
			in.readRows(sqlRows(b, query, fields))
		}
	}
	table := b.expose(in, b.ownNames(), "")
	b.reportMissing(in, table)
	// The query cannot be looked into, so a column is taken to come from the declared ones of its name.
	for _, column := range table.Columns() {
		var origins []Origin
		for _, declared := range b.declared.tables {
			if same := declared.table.Find(column.Name); same != nil {
				origins = append(origins, b.usage.origins[same]...)
			}
		}
		b.usage.origins[column] = origins
	}
	return readWhole(b, in)
}

// ownQuery returns the step's SELECT with its variables filled in, or "" if it has none to run.
func ownQuery(b *binder, at Location) string {
	place := b.at(model.KeySQL)
	if strings.TrimSpace(b.def.SQL) == "" {
		b.fail(place, model.Invalid, "the step has no sql. Write one SELECT")
		return ""
	}
	query, err := b.compiler.catalog.OwnQuery(at, b.def.SQL, b.variables)
	var undefined *model.UndefinedError
	switch {
	case errors.As(err, &undefined):
		b.failAtRun(place, model.Invalid, "%v", err)
	case err != nil:
		b.fail(place, model.Invalid, "%v", err)
	default:
		return query
	}
	return ""
}

// describeSQL returns the query's columns, or none if they cannot be known.
func describeSQL(b *binder, query string) []dialect.Field {
	d := b.dialect
	place := b.at(model.KeySQL)
	if slices.ContainsFunc(b.declared.tables, func(table *declaredTable) bool { return table.open }) {
		return nil
	}
	question := sqltree.Statement{With: b.declared.underAliases(d, emptyCopy), Body: sqltree.UserQuery{SQL: query}}
	fields, err := b.compiler.catalog.Fields(d.SQL(question))
	if errors.Is(err, ErrUnreachable) || errors.Is(err, ErrAbsent) {
		b.failAtRun(place, model.Invalid, "%v", err)
	} else if err != nil {
		b.fail(place, model.Invalid, "%s does not accept the sql: %v", d.Title, err)
	}
	return fields
}

// underAliases returns the CTEs through which the user's query sees the declared tables.
func (t declaredTables) underAliases(d *dialect.Dialect, body func(*dialect.Dialect, *declaredTable) sqltree.Select) []sqltree.CTE {
	var ctes []sqltree.CTE
	for _, table := range t.tables {
		ctes = append(ctes, sqltree.CTE{Name: table.alias, Body: body(d, table)})
		if lower := strings.ToLower(table.alias); lower != table.alias && d.CaseSensitiveNames {
			// Written without quotes, the name means its lower-case form.
			ctes = append(ctes, sqltree.CTE{Name: lower, Body: body(d, table)})
		}
	}
	return ctes
}

// emptyCopy has a table's columns, and needs none of its rows.
func emptyCopy(d *dialect.Dialect, table *declaredTable) sqltree.Select {
	s := sqltree.Select{From: oneRow}
	for _, column := range table.table.Columns() {
		s.Items = append(s.Items, sqltree.As(typedNull(d, column.Type), column.Name))
	}
	return s
}

func fullCopy(d *dialect.Dialect, table *declaredTable) sqltree.Select {
	s := sqltree.Select{From: d.CTE(table.cte)}
	for i, column := range table.table.Columns() {
		s.Items = append(s.Items, sqltree.As(d.Column(table.inner[i]), column.Name))
	}
	return s
}

func sqlRows(b *binder, query string, fields []dialect.Field) Rows {
	d := b.dialect
	for _, declared := range b.declared.tables {
		declared.used = true
		for _, column := range declared.table.Columns() {
			b.usage.used[column] = true
			b.refuseDoubtfulSQL(column)
		}
	}
	var shown model.Names
	names := newNamer(d)
	user := sqltree.UserQuery{SQL: query}
	var columns []model.Column
	var values []sqltree.Expr
	for _, field := range fields {
		columns = append(columns, model.Column{Name: shown.AddFree(field.Name), Type: field.Type})
		field.Name = names.add(field.Name)
		user.Columns = append(user.Columns, field.Name)
		values = append(values, d.Read(field))
	}
	label := b.label
	body := sqltree.Statement{With: b.declared.underAliases(d, fullCopy), Body: user}
	build := func(w *writer, _ order) sorted {
		return w.project(label.of("shown"), w.add(label.of("query"), body, false), columns, values)
	}
	return Rows{Columns: columns, dialect: d, label: label.of("query"), ordered: true, build: build}
}
