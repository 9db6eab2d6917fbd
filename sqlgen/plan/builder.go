package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// order is what a stage asks of the order of its input.
type order uint8

const (
	anyOrder order = iota
	// keptOrder is met by a row number, or by rows that still come in the order they were scanned.
	keptOrder
	// numberedOrder asks for the rowNumber column.
	numberedOrder
)

// relation is something to select from, with the filters that the next SELECT must apply.
type relation struct {
	from  string
	where []string
	// numbered is true when it has the rowNumber column.
	numbered bool
	// itemPlaces are the columns that order the rows that were made of one row's arrays.
	itemPlaces []string
}

// number is the rowNumber column, for a SELECT that lists its columns.
func (r relation) number() string {
	if len(r.itemPlaces) == 0 {
		return dialect.Name(rowNumber)
	}
	return as(numberBy(nil, append([]string{dialect.Name(rowNumber)}, r.itemPlaces...)), rowNumber)
}

func (r relation) keep(condition *bind.Value) relation {
	if condition == nil {
		return r
	}
	return r.only(condition.SQL)
}

func (r relation) only(condition string) relation {
	r.where = append(slices.Clip(r.where), condition)
	return r
}

// selection is one SELECT.
type selection struct {
	distinct bool
	items    []string
	relation
	// tail holds the clauses after WHERE.
	tail []string
}

func (s selection) sql(indent string) string {
	const shortList = 80
	verb := "SELECT"
	if s.distinct {
		verb += " DISTINCT"
	}
	list := " " + strings.Join(s.items, ", ")
	if len(list) > shortList {
		list = "\n" + indent + "  " + strings.Join(s.items, ",\n"+indent+"  ")
	}
	lines := []string{verb + list, "FROM " + s.from}
	if len(s.where) > 0 {
		lines = append(lines, "WHERE "+strings.Join(s.where, "\n"+indent+"  AND "))
	}
	return indent + strings.Join(append(lines, s.tail...), "\n"+indent)
}

// as gives a value a name, unless it has it already.
func as(sql, name string) string {
	if quoted := dialect.Name(name); sql != quoted {
		return sql + " AS " + quoted
	}
	return sql
}

// cte is one named part of a statement. Its body is a selection, or else ready text.
type cte struct {
	name      string
	selection *selection
	text      string
	// columns names what the selection gives, where that is known.
	columns []string
}

func (c cte) body() string {
	if c.selection != nil {
		return c.selection.sql("  ")
	}
	return c.text
}

// builder collects one statement.
type builder struct {
	dialect *dialect.Dialect
	options Options
	names   *namer
	ctes    []cte
	// stored names the CTEs that the engine must not inline. It is set once they are all there.
	stored map[string]bool
	// steps remembers the earlier steps that are already in the statement.
	steps       map[builtStep]named
	declared    map[*declaredTable]bool
	conversions []builtConversion
	// trusted is true once some conversion stops the statement where it would lose a value.
	trusted bool
	// depth is 0 while the statement's own step is built, and more for the steps that it reads.
	depth int
	err   error
}

type builtStep struct {
	ref     Ref
	ordered bool
}

func newBuilder(d *dialect.Dialect, options Options) *builder {
	return &builder{dialect: d, options: options, names: newNamer(d), steps: map[builtStep]named{}, declared: map[*declaredTable]bool{}}
}

func (b *builder) fail(err error) { b.err = cmp.Or(b.err, err) }

// add makes a CTE of a selection, which must keep the row number if its input has one.
func (b *builder) add(label string, s selection, columns ...string) relation {
	name := dialect.Name(b.names.add(label))
	b.ctes = append(b.ctes, cte{name: name, selection: &s, columns: columns})
	return relation{from: name, numbered: s.numbered}
}

// addText makes a CTE of SQL that is already laid out.
func (b *builder) addText(label, sql string, numbered bool) relation {
	name := dialect.Name(b.names.add(label))
	b.ctes = append(b.ctes, cte{name: name, text: sql})
	return relation{from: name, numbered: numbered}
}

// extend adds columns to those that a relation has.
func (b *builder) extend(label string, r relation, items ...string) relation {
	extended := b.add(label, selection{items: append([]string{"*"}, items...), relation: r})
	extended.itemPlaces = r.itemPlaces
	return extended
}

// settle applies a relation's pending filters, so that it can be one side of a join.
func (b *builder) settle(label string, r relation) relation {
	if len(r.where) == 0 {
		return r
	}
	return b.extend(label, r)
}

// with returns the WITH clause of the first count CTEs. None may be added afterwards.
func (b *builder) with(count int) string {
	if count == 0 {
		return ""
	}
	if b.dialect.CopiesValues && b.stored == nil {
		b.stored = storedCTEs(b.ctes)
	}
	parts := make([]string, count)
	for i, part := range b.ctes[:count] {
		words := "AS"
		if b.stored[part.name] {
			words = "AS MATERIALIZED"
		}
		parts[i] = fmt.Sprintf("%s %s (\n%s\n)", part.name, words, part.body())
	}
	return "WITH " + strings.Join(parts, ",\n") + "\n"
}

// indented shifts generated SQL to the right, leaving line breaks inside quotes alone.
func indented(sql string) string {
	var out strings.Builder
	var quote byte
	out.WriteString("  ")
	for _, c := range []byte(sql) {
		out.WriteByte(c)
		switch {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case quote == 0 && c == '\n':
			out.WriteString("  ")
		}
	}
	return out.String()
}

// numberBy is the SQL that numbers rows from 1 by an ORDER BY list, or as they come if it is empty.
func numberBy(partition, orderBy []string) string { return "row_number() " + over(partition, orderBy) }

func over(partition, orderBy []string) string {
	var clauses []string
	if len(partition) > 0 {
		clauses = append(clauses, "PARTITION BY "+strings.Join(partition, ", "))
	}
	if len(orderBy) > 0 {
		clauses = append(clauses, "ORDER BY "+strings.Join(orderBy, ", "))
	}
	return "OVER (" + strings.Join(clauses, " ") + ")"
}
