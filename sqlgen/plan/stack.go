package plan

import (
	"fmt"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// stackedType is the type of a column that holds values of all these: the widest number, or else text.
func stackedType(d *dialect.Dialect, types []model.Type) model.Type {
	var stacked model.Type
	for _, t := range types {
		switch {
		case t.Kind == model.Unknown || t == stacked:
		case stacked.Kind == model.Unknown:
			stacked = t
		case t.IsNumber() && stacked.IsNumber():
			stacked, _ = (&bind.Scope{Dialect: d}).Common(stacked, t)
		default:
			return model.Of(model.Text)
		}
	}
	return stacked
}

// widen turns a value into its stackedType. Nothing is lost: a number that does not fit stops the statement.
func widen(d *dialect.Dialect, sql string, from, to model.Type) string {
	switch {
	case from == to:
		return sql
	case to.Is(model.Text):
		return d.Print(sql, from)
	}
	return d.Cast(sql, to)
}

// Stack returns the rows of all the parts in order, with their columns matched by name.
func (c *Compiler) Stack(label string, parts []Rows) Rows {
	if len(parts) == 1 {
		return parts[0]
	}
	stack := Rows{dialect: c.dialect, label: shorten(label, labelBytes) + ": rows", ordered: true}
	var names model.Names
	var types [][]model.Type
	// positions[p][i] is where part p has column i of the stack.
	positions := make([]map[int]int, len(parts))
	for p, part := range parts {
		positions[p], stack.open = map[int]int{}, stack.open || part.open
		for position, column := range part.Columns {
			i, known := names.Find(column.Name)
			if !known {
				i, types = len(types), append(types, nil)
				names.Add(column.Name)
			}
			positions[p][i], types[i] = position, append(types[i], column.Type)
		}
	}
	inner, namer := make([]string, len(types)), newNamer(c.dialect)
	for i, name := range names.List() {
		stack.Columns, inner[i] = append(stack.Columns, model.Column{Name: name, Type: stackedType(c.dialect, types[i])}), namer.add(name)
	}
	partNumber := namer.add("weft_part")
	stack.build = func(b *builder, want order) sorted {
		numbered := want != anyOrder
		branches := make([]string, len(parts))
		for p, part := range parts {
			partWant := anyOrder
			if numbered {
				partWant = numberedOrder
			}
			built := b.finish(part.label, part.build(b, partWant), partWant, false)
			branch := selection{relation: built.relation}
			for i, column := range stack.Columns {
				value := c.dialect.Cast("NULL", column.Type)
				if position, has := positions[p][i]; has {
					value = widen(c.dialect, dialect.Name(built.names[position]), part.Columns[position].Type, column.Type)
				}
				branch.items = append(branch.items, as(value, inner[i]))
			}
			if numbered {
				branch.items = append(branch.items, as(strconv.Itoa(p+1), partNumber), dialect.Name(rowNumber))
			}
			branches[p] = branch.sql("  ")
		}
		s := sorted{relation: b.addText(fmt.Sprintf("%s: stacked", shorten(label, labelBytes)), strings.Join(branches, "\n  UNION ALL\n"), numbered), names: inner, slice: everyRow}
		if numbered {
			s.keys = []sortKey{{name: partNumber, dtype: model.Of(model.Integer)}}
		}
		return s
	}
	return stack
}
