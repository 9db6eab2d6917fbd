package dialect

import (
	"fmt"
	"strings"

	"weft/sqlgen/sqltree"
)

// SQL prints a statement, laid out for people.
func (d *Dialect) SQL(body sqltree.Body) string { return printer{Dialect: d}.body(body) }

// FromSQL prints what follows FROM.
func (d *Dialect) FromSQL(from sqltree.From) string { return printer{Dialect: d}.from(from) }

// printer prints a part of a statement at its depth.
type printer struct {
	*Dialect
	indent string
}

func (p printer) deeper() printer { return printer{Dialect: p.Dialect, indent: p.indent + "  "} }

func (p printer) newLine() string { return "\n" + p.indent }

func (p printer) body(body sqltree.Body) string {
	switch body := body.(type) {
	case sqltree.Statement:
		return p.with(body.With) + p.body(body.Body)
	case sqltree.Select:
		return p.selection(body)
	case sqltree.Union:
		branches := make([]string, len(body))
		for i, branch := range body {
			branches[i] = p.selection(branch)
		}
		return strings.Join(branches, p.newLine()+"UNION ALL\n")
	case sqltree.UserQuery:
		// The text is not indented, since a line break in it may be inside a string.
		return p.indent + "SELECT * FROM (\n" + body.SQL + p.newLine() + ")" + p.alias("query", body.Columns...)
	}
	panic(fmt.Sprintf("no dialect prints a %T", body))
}

func (p printer) with(ctes []sqltree.CTE) string {
	if len(ctes) == 0 {
		return ""
	}
	parts := make([]string, len(ctes))
	for i, cte := range ctes {
		words := " AS "
		if cte.Stored {
			words = " AS MATERIALIZED "
		} else if cte.Pasted {
			words = " AS NOT MATERIALIZED "
		}
		parts[i] = p.Name(cte.Name) + words + p.enclosed(cte.Body)
	}
	return p.indent + "WITH " + strings.Join(parts, ","+p.newLine()) + "\n"
}

func (p printer) enclosed(body sqltree.Body) string {
	return "(\n" + p.deeper().body(body) + p.newLine() + ")"
}

func (p printer) selection(s sqltree.Select) string {
	verb := "SELECT"
	if s.Distinct {
		verb = "SELECT DISTINCT"
	}
	and := p.deeper().newLine() + "AND "
	lines := []string{verb + p.items(s), "FROM " + p.from(s.From)}
	if len(s.Where) > 0 {
		lines = append(lines, "WHERE "+sqltree.List(s.Where, and).SQL)
	}
	if s.GroupBy != nil {
		lines = append(lines, "GROUP BY "+grouping(*s.GroupBy))
	}
	if len(s.Having) > 0 {
		lines = append(lines, "HAVING "+sqltree.List(s.Having, and).SQL)
	}
	if len(s.OrderBy) > 0 {
		lines = append(lines, orderBy(s.OrderBy).SQL)
	}
	if s.Slice.Offset > 0 {
		lines = append(lines, fmt.Sprintf("OFFSET %d", s.Slice.Offset))
	}
	if s.Slice.Limited {
		lines = append(lines, fmt.Sprintf("LIMIT %d", s.Slice.Limit))
	}
	return p.indent + strings.Join(lines, p.newLine())
}

// shortList is the longest list of items that stays on the line of its SELECT.
const shortList = 80

func (p printer) items(s sqltree.Select) string {
	if len(s.Items) == 0 {
		return " 1 AS weft_one"
	}
	items := make([]string, len(s.Items))
	for i, item := range s.Items {
		items[i] = item.Value.SQL
		if name := p.Name(item.Name); item.Name != "" && name != item.Value.SQL {
			items[i] += " AS " + name
		}
	}
	line := " " + strings.Join(items, ", ")
	if s.Layout == sqltree.Wide || s.Layout == sqltree.Fitted && len(line) <= shortList {
		return line
	}
	newLine := p.deeper().newLine()
	return newLine + strings.Join(items, ","+newLine)
}

func grouping(g sqltree.Grouping) string {
	keys := sqltree.List(g.Keys, ", ").SQL
	switch {
	case len(g.Keys) == 0:
		return "()"
	case g.Subtotals == sqltree.Rollup:
		return "ROLLUP (" + keys + ")"
	case g.Subtotals == sqltree.Cube:
		return "CUBE (" + keys + ")"
	case g.Subtotals == sqltree.EachKey:
		return "GROUPING SETS ((" + sqltree.List(g.Keys, "), (").SQL + "))"
	}
	return keys
}

var nullsWords = map[sqltree.Nulls]string{sqltree.NullsFirst: " NULLS FIRST", sqltree.NullsLast: " NULLS LAST"}

func orderBy(terms []sqltree.Order) sqltree.Expr {
	return sqltree.Format("ORDER BY %s", sortList(terms))
}

// SortList prints the terms of a sort or an index.
func (*Dialect) SortList(terms []sqltree.Order) string { return sortList(terms).SQL }

func sortList(terms []sqltree.Order) sqltree.Expr {
	list := make([]sqltree.Expr, len(terms))
	for i, term := range terms {
		direction := ""
		if term.Descending {
			direction = " DESC"
		}
		list[i] = sqltree.Format("%s%s%s", term.Value, direction, nullsWords[term.Nulls])
	}
	return sqltree.List(list, ", ")
}

func (p printer) from(from sqltree.From) string {
	switch from := from.(type) {
	case sqltree.Table:
		return from.SQL
	case sqltree.Function:
		return strings.Join(from, p.newLine())
	case sqltree.Join:
		return p.join(from)
	case sqltree.Values:
		return "(VALUES (" + sqltree.List(from.Rows, "), (").SQL + "))" + p.alias(from.Alias, from.Column)
	case sqltree.Unnest:
		arrays := make([]string, len(from.Arrays))
		for i, array := range from.Arrays {
			arrays[i] = fmt.Sprintf(p.UnnestedArray, array)
		}
		return "UNNEST(" + strings.Join(arrays, ", ") + ") WITH ORDINALITY" + p.alias(from.Alias, from.Columns...)
	case sqltree.Subquery:
		return p.enclosed(from.Body) + p.alias(from.Alias)
	}
	panic(fmt.Sprintf("no dialect prints a %T", from))
}

var joinWords = map[sqltree.JoinKind]string{
	sqltree.InnerJoin: "JOIN",
	sqltree.LeftJoin:  "LEFT JOIN",
	sqltree.RightJoin: "RIGHT JOIN",
	sqltree.FullJoin:  "FULL JOIN",
	sqltree.CrossJoin: "CROSS JOIN",
}

func (p printer) join(j sqltree.Join) string {
	gap := " "
	condition := ""
	switch {
	case j.Using != "":
		condition = " USING (" + p.Name(j.Using) + ")"
	case j.Kind != sqltree.CrossJoin:
		condition = " ON " + j.On.SQL
		if p.indent != "" {
			gap = p.newLine()
		}
	}
	return p.from(j.Left) + gap + joinWords[j.Kind] + " " + p.from(j.Right) + condition
}

func (p printer) alias(name string, columns ...string) string {
	if len(columns) == 0 {
		return " AS " + p.Name(name)
	}
	return " AS " + p.Name(name) + "(" + p.NameList(columns) + ")"
}
