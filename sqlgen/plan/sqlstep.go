package plan

import (
	"errors"
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// bindSQL reads the user's own SELECT, asking the engine for its columns.
func (p *Pass) bindSQL() {
	in := &input{shown: p.shown(""), place: p.at("sql"), def: model.Input{SourceColumns: p.def.SourceColumns}, open: true}
	query, fields := p.describeSQL()
	if fields != nil {
		in.readRows(p.sqlRows(query, fields))
	}
	p.readOnly(in, p.expose(in, model.TableNames(0, p.def.SourceAlias), ""))
	p.reportMissing(in, in.table)
	for _, column := range in.table.Columns() {
		p.origins[column] = nil
		for _, declared := range p.declared {
			if same := declared.table.Find(column.Name); same != nil {
				p.origins[column] = append(p.origins[column], p.origins[same]...)
			}
		}
	}
}

// describeSQL returns the query and its columns, or no columns if they cannot be known.
func (p *Pass) describeSQL() (string, []dialect.Field) {
	if strings.TrimSpace(p.def.SQL) == "" {
		p.invalid("sql", "the step has no sql. Write one SELECT")
		return "", nil
	}
	query, err := bind.SelectStatement(p.def.SQL, p.variables)
	var undefined *model.UndefinedError
	if errors.As(err, &undefined) {
		p.block(p.at("sql"), model.Invalid, "%v", err)
		return "", nil
	} else if err != nil {
		p.invalid("sql", "%v", err)
		return "", nil
	}
	for _, declared := range p.declared {
		if declared.open {
			return "", nil
		}
	}
	fields, err := p.compiler.catalog.Fields(p.withDeclared(query, func(_ *declaredTable, column *bind.Column) (string, string) {
		return p.dialect.Cast("NULL", column.Type), oneRow
	}, ""))
	if isUnreachable(err) || errors.Is(err, ErrAbsent) {
		p.block(p.at("sql"), model.Invalid, "%v", err)
	} else if err != nil {
		p.invalid("sql", "%s does not accept the sql: %v", p.dialect.Title, err)
	}
	return query, fields
}

// withDeclared wraps the user's query so that it sees the declared tables under their names.
// value gives the SQL for a column, and what to select it from.
func (p *Pass) withDeclared(query string, value func(*declaredTable, *bind.Column) (sql, from string), columnList string) string {
	var tables []string
	for _, declared := range p.declared {
		var s selection
		for _, column := range declared.table.Columns() {
			var sql string
			sql, s.from = value(declared, column)
			s.items = append(s.items, as(sql, column.Name))
		}
		names := []string{declared.alias}
		if lower := strings.ToLower(declared.alias); lower != declared.alias && p.dialect.CaseSensitiveNames {
			// Written without quotes, the name means its lower-case form.
			names = append(names, lower)
		}
		for _, name := range names {
			tables = append(tables, fmt.Sprintf("%s AS (\n%s\n  )", dialect.Name(name), s.sql("    ")))
		}
	}
	with := ""
	if len(tables) > 0 {
		with = "  WITH " + strings.Join(tables, ",\n  ") + "\n"
	}
	return fmt.Sprintf("%s  SELECT * FROM (\n%s\n  ) AS \"query\"%s", with, query, columnList)
}

func (p *Pass) sqlRows(query string, fields []dialect.Field) Rows {
	for _, declared := range p.declared {
		declared.used = true
		for _, column := range declared.table.Columns() {
			p.used[column] = true
		}
	}
	rows := Rows{dialect: p.dialect, label: p.label("query"), ordered: true}
	var names model.Names
	inner, namer, values := make([]string, len(fields)), newNamer(p.dialect), make([]bind.Value, len(fields))
	for i, field := range fields {
		rows.Columns = append(rows.Columns, model.Column{Name: names.AddFree(field.Name), Type: field.Type})
		inner[i] = namer.add(field.Name)
		field.Name = inner[i]
		values[i].SQL = p.dialect.Read(field).SQL
	}
	sql := p.withDeclared(query, func(declared *declaredTable, column *bind.Column) (string, string) {
		return column.SQL, declared.table.Relation
	}, "("+dialect.NameList(inner)+")")
	rows.build = func(b *builder, _ order) sorted {
		return p.project(b, b.addText(p.label("query"), sql, false), rows.Columns, values)
	}
	return rows
}
