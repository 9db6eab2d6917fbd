package catalog

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// Rows says which rows a summary or window reads, and in what order.
type Rows struct {
	Distinct bool
	// Filter has no SQL where there is none.
	Filter      typed.Expr
	WithinGroup []typed.SortKey
	Over        *Over
	// InputOrder returns SQL that rises in input order, or nothing. It may be nil.
	InputOrder func() string
	// Pin, if set, computes a window beforehand, so that another can read it.
	Pin func(typed.Expr) typed.Expr
}

// Over is a window.
type Over struct {
	PartitionBy []typed.Expr
	OrderBy     []typed.SortKey
	// Frame is SQL that starts with ROWS or RANGE, or is empty.
	Frame string
}

const wholePartition = "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING"

// isWhole reports whether each row sees its whole partition, in no stated order.
func (o *Over) isWhole() bool { return len(o.OrderBy) == 0 && o.Frame == "" }

// countsRows reports whether the frame's ends depend on the order of tied rows.
func (o *Over) countsRows() bool { return strings.HasPrefix(o.Frame, "ROWS") }

// thenInputOrder returns keys, followed by the input order where there is one.
func (c *Call) thenInputOrder(keys []typed.SortKey) []typed.SortKey {
	if c.InputOrder != nil {
		if sql := c.InputOrder(); sql != "" {
			return append(slices.Clip(keys), typed.SortKey{Value: typed.Expr{SQL: sql, Type: typed.Bigint}})
		}
	}
	return keys
}

// over returns the call with another order and frame for its window.
func (c *Call) over(orderBy []typed.SortKey, frame string) *Call {
	changed := *c
	changed.Over = &Over{PartitionBy: c.Over.PartitionBy, OrderBy: orderBy, Frame: frame}
	return &changed
}

// summary fills the template of a summary or window function.
// $D is DISTINCT, $O the ORDER BY among the arguments, and $W is FILTER and OVER.
func (c *Call) summary(template string, result model.Type, args ...typed.Expr) typed.Expr {
	if c.Over != nil && c.Filter.SQL != "" && !c.Dialect.Supports(form.FilteredWindow) {
		return c.summaryWithoutFilter(template, result, args)
	}
	marks := map[byte]string{'W': c.Clauses()}
	switch {
	case c.Distinct && !strings.Contains(template, "$D"):
		return c.Fail("%s does not take distinct. Remove it, or use an earlier step with distinct: true", c.function.Written())
	case c.Distinct && c.Over != nil && !c.Dialect.Supports(form.DistinctWindow):
		return c.Unsupported("distinct in this window")
	case c.Distinct:
		marks['D'] = "DISTINCT "
	}
	if order := c.OrderBy(c.WithinGroup); order != "" && strings.Contains(template, "$O") {
		marks['O'] = " " + order
		if c.Over != nil && !c.Dialect.Supports(form.OrderedWindow) {
			return c.Unsupported("within_group in a window that has its own order")
		}
	}
	return c.Mark(c.Paste(template, result, marks, args...).Holding(c.clauseValues()...))
}

// summaryWithoutFilter moves the filter into the first argument, which serves a summary that passes over NULL.
func (c *Call) summaryWithoutFilter(template string, result model.Type, args []typed.Expr) typed.Expr {
	if c.function.keepsNulls {
		return c.Unsupported("filter in a window of " + c.function.Written())
	}
	if len(args) == 0 {
		template = c.own("count($1)$W")
		args = []typed.Expr{typed.Int(1)}
	}
	x, plain := c.unfiltered(args[0])
	return plain.summary(template, result, append([]typed.Expr{x}, args[1:]...)...)
}

// Clauses returns FILTER and OVER, each after a space.
func (c *Call) Clauses() string {
	var sql string
	if c.Filter.SQL != "" {
		sql = " FILTER (WHERE " + c.Filter.SQL + ")"
	}
	if c.Over == nil {
		return sql
	}
	orderBy := c.Over.OrderBy
	if c.Over.countsRows() && c.Over.Frame != wholePartition {
		orderBy = c.thenInputOrder(orderBy)
	}
	parts := []string{c.GroupBy("PARTITION BY", c.Over.PartitionBy), c.OrderBy(orderBy), c.Over.Frame}
	return sql + " OVER (" + strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ") + ")"
}

// Mark records that x is a summary or a window over the call's rows.
func (c *Call) Mark(x typed.Expr) typed.Expr {
	if c.Over == nil {
		x.Traits |= typed.Summary
	} else {
		x.Traits |= typed.Window
	}
	for _, value := range c.clauseValues() {
		x.Traits |= value.Traits
	}
	return x
}

// clauseValues returns the values of the call's order, filter and window.
func (c *Call) clauseValues() []typed.Expr {
	values := append(typed.SortValues(c.WithinGroup), c.Filter)
	if c.Over == nil {
		return values
	}
	return slices.Concat(values, c.Over.PartitionBy, typed.SortValues(c.Over.OrderBy))
}

// Verbatim writes a call of one of the engine's own functions.
func (c *Call) Verbatim(name string, args []typed.Expr) typed.Expr {
	open, end := name+"(", ")"
	if c.Distinct {
		open += "DISTINCT "
	}
	if order := c.OrderBy(c.WithinGroup); order != "" {
		end += " WITHIN GROUP (" + order + ")"
	}
	return c.Join(open, ", ", end+c.Clauses(), typed.Unknown, args...).Holding(c.clauseValues()...)
}
