package catalog

import (
	"slices"
	"strings"

	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// IgnoreNulls names the keyword that makes a window function pass over NULL.
const IgnoreNulls = "ignore_nulls"

// RowsSoFar is the frame of the current row and all before it.
const RowsSoFar = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW"

var ignoreNulls = boolean(IgnoreNulls).or(typed.Bool(false))

// ignoresNulls takes the last argument, which is ignoreNulls, off the call.
func (c *Call) ignoresNulls() bool {
	last := len(c.Args) - 1
	ignores := c.flag(last)
	c.Args = c.Args[:last]
	return ignores
}

// neighbourWithValue is lag or lead among the rows that have a value.
func (c *Call) neighbourWithValue() typed.Expr {
	offset, constant := c.Args[1].IntLiteral()
	if !constant || offset < 1 {
		return c.Fail("with %s, the offset of %s is a constant of 1 or more", IgnoreNulls, c.function.Written())
	}
	x := c.Typed(c.Args[0])
	found := c.amongValues(x, c.untied(), c.Args[1:2], func(count func(frame string) typed.Expr) typed.Expr {
		if c.function.Name == "lead" {
			return c.Fill("$1 + $2", typed.Bigint, count(RowsSoFar), typed.Int(offset))
		}
		before := count("ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING")
		return c.Fill("CASE WHEN $1 >= $2 THEN $1 - $2 + 1 END", typed.Bigint, before, typed.Int(offset))
	})
	if c.given(2) {
		return c.Coalesce(found, c.Args[2])
	}
	return found
}

// presentValueInFrame is first_value, last_value or nth_value among the rows that have a value.
func (c *Call) presentValueInFrame() typed.Expr {
	frame := c.Over.Frame
	if c.Over.isWhole() {
		frame = wholePartition
	} else if frame == "" {
		frame = RowsSoFar
	}
	framed := c.over(c.Over.OrderBy, frame)
	if frame == wholePartition {
		framed = c.over(c.thenInputOrder(c.Over.OrderBy), frame)
	}
	return c.amongValues(c.Args[0], framed, c.Args[1:], func(count func(frame string) typed.Expr) typed.Expr {
		unit, _, _ := strings.Cut(frame, " ")
		_, end, _ := strings.Cut(frame, " AND ")
		within := count(frame)
		through := count(unit + " BETWEEN UNBOUNDED PRECEDING AND " + end)
		switch c.function.Name {
		case "last_value":
			return c.Fill("CASE WHEN $1 > 0 THEN $2 END", typed.Bigint, within, through)
		case "first_value":
			return c.Fill("CASE WHEN $1 > 0 THEN $2 - $1 + 1 END", typed.Bigint, within, through)
		}
		return c.Fill("CASE WHEN $1 >= $3 THEN $2 - $1 + $3 END", typed.Bigint, within, through, c.Args[1])
	})
}

// amongValues applies the function to the rows where x has a value. own is the call for an engine's IGNORE NULLS.
// For the others, position says which of the partition's values is meant, given a way to count those in a frame.
func (c *Call) amongValues(x typed.Expr, own *Call, more []typed.Expr, position func(count func(frame string) typed.Expr) typed.Expr) typed.Expr {
	if c.Filter.SQL != "" || len(c.WithinGroup) > 0 {
		return c.window("", x.Type)
	}
	canPin := c.Pin != nil && !c.Mark(x).Has(typed.Summary)
	if c.Dialect.Supports(form.IgnoreNulls) && (!canPin || c.Dialect.Supports(form.QuickIgnoreNulls)) {
		template := strings.ReplaceAll(c.Dialect.Form(form.IgnoreNulls), "$F", c.function.Name)
		return own.summary(template, x.Type, append([]typed.Expr{x}, more...)...)
	}
	// Both windows must put tied rows in one order.
	order := c.thenInputOrder(c.Over.OrderBy)
	if len(order) == len(c.Over.OrderBy) {
		order = append(slices.Clip(order), typed.SortKey{Value: x})
	}
	n := c.Cast(position(func(frame string) typed.Expr {
		counting := c.over(c.Over.OrderBy, frame)
		if counting.Over.countsRows() {
			counting = c.over(order, frame)
		}
		return counting.summary("count($1)$W", typed.Bigint, x)
	}), typed.Integer)
	valuesFirst := c.over(append([]typed.SortKey{{Value: c.IsMissing(x)}}, order...), wholePartition)
	if !canPin {
		// One window cannot stand inside another, but it can choose an item of another's array.
		return c.Fill("($1)[$2]", x.Type, valuesFirst.summary("array_agg($1)$W", typed.ArrayOf(x.Type), x), n)
	}
	return valuesFirst.summary("nth_value($1, $2)$W", x.Type, x, c.Pin(n))
}
