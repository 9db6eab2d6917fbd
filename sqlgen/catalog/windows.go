package catalog

import (
	"weft/model"
	"weft/sqlgen/internal/typed"
)

var offsetParameters = takes(value("x"), whole("offset").or(typed.Int(1)), value("default").optional(), ignoreNulls)

var windows = []Function{
	{Name: "over", Form: Method, Signature: "function.over([partition_by=], [order_by=], [rows=], [range_=])",
		Description: "Computes a summary or window function for each row, over its partition. rows=(-2, 0) is this row and the two before; None is no limit.",
		Example:     "func.sum(table.amount).over(partition_by=table.region, order_by=table.id)", Result: "10.00; 20.00; 70.00"},
	{Name: "row_number", Role: Window, build: numbering("row_number()$W"),
		Description: "The row's number, from 1. Ties keep input order.", Example: "func.row_number().over(order_by=table.region)", Result: "1; 3; 2"},
	{Name: "rank", Role: Window, build: ranking(typed.Bigint),
		Description: "The row's rank, with gaps after ties.", Example: "func.rank().over(order_by=table.region)", Result: "1; 3; 1"},
	{Name: "dense_rank", Role: Window, build: ranking(typed.Bigint),
		Description: "The row's rank, without gaps.", Example: "func.dense_rank().over(order_by=table.region)", Result: "1; 2; 1"},
	{Name: "percent_rank", Role: Window, build: ranking(typed.Float),
		Description: "The rank as a fraction from 0 to 1.", Example: "func.percent_rank().over(order_by=table.id)", Result: "0; 0.5; 1"},
	{Name: "cume_dist", Role: Window, build: ranking(typed.Float), Description: "The fraction of rows up to and including this one and its ties.",
		Example: "func.cume_dist().over(partition_by=table.region, order_by=table.id)", Result: "0.5; 1; 1"},
	{Name: "ntile", Role: Window, takes: takes(whole("buckets")), build: numbering("CAST(ntile($1)$W AS $T)"),
		Description: "The row's bucket, of some that are as equal as possible.", Example: "func.ntile(2).over(order_by=table.id)", Result: "1; 1; 2"},
	{Name: "lag", Role: Window, takes: offsetParameters, build: neighbour,
		Description: "x in an earlier row. With ignore_nulls=True, this and the next four pass over the rows where x is NULL.", Example: "func.lag(table.amount).over(order_by=table.id)", Result: "NULL; 10.00; 20.00"},
	{Name: "lead", Role: Window, takes: offsetParameters, build: neighbour,
		Description: "x in a later row.", Example: "func.lead(table.amount, 1, 0).over(order_by=table.id)", Result: "20.00; 60.00; 0.00"},
	{Name: "first_value", Role: Window, takes: takes(value("x"), ignoreNulls), build: valueInFrame("first_value($1)$W"),
		Description: "x in the frame's first row.", Example: "func.first_value(table.id).over(partition_by=table.region)", Result: "1; 2; 1"},
	{Name: "last_value", Role: Window, takes: takes(value("x"), ignoreNulls), build: valueInFrame("last_value($1)$W"),
		Description: "x in the frame's last row. With order_by, the frame ends at the current row unless rows says otherwise.",
		Example:     "func.last_value(table.id).over(order_by=table.id, rows=(None, None))", Result: "3; 3; 3"},
	{Name: "nth_value", Role: Window, takes: takes(value("x"), whole("n"), ignoreNulls), build: valueInFrame("nth_value($1, $2)$W"),
		Description: "x in the frame's nth row.", Example: "func.nth_value(table.region, 2).over(order_by=table.id)", Result: "NULL; west; west"},
}

// window compiles a function that is no summary.
func (c *Call) window(template string, result model.Type, args ...typed.Expr) typed.Expr {
	if c.Filter.SQL != "" || len(c.WithinGroup) > 0 {
		return c.Fail("%s takes neither filter nor within_group. Use partition_by and order_by in over", c.function.Written())
	}
	return c.summary(c.own(template), result, args...)
}

// untied returns the call with ties settled by input order, for a function that has no frame.
func (c *Call) untied() *Call { return c.over(c.thenInputOrder(c.Over.OrderBy), "") }

func (c *Call) positive(x typed.Expr) {
	if n, constant := x.IntLiteral(); constant && n < 1 {
		c.Fail("%s counts from 1, so %d is too small", c.function.Written(), n)
	}
}

func numbering(template string) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr {
		for _, x := range c.Args {
			c.positive(x)
		}
		return c.untied().window(template, typed.Bigint, c.Args...)
	}
}

func ranking(result model.Type) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr { return c.over(c.Over.OrderBy, "").window(c.function.Name+"()$W", result) }
}

func neighbour(c *Call) typed.Expr {
	if c.ignoresNulls() {
		return c.neighbourWithValue()
	}
	if !c.given(2) {
		x := c.Typed(c.Args[0])
		return c.untied().window(c.function.Name+"($*)$W", x.Type, x, c.Args[1])
	}
	pair, _ := c.Unify(c.Args[0], c.Args[2])
	x := c.Typed(pair[0])
	return c.untied().window(c.function.Name+"($*)$W", x.Type, x, c.Args[1], pair[1])
}

func valueInFrame(template string) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr {
		ignoresNulls := c.ignoresNulls()
		for _, n := range c.Args[1:] {
			c.positive(n)
		}
		c.Args[0] = c.Typed(c.Args[0])
		switch {
		case ignoresNulls:
			return c.presentValueInFrame()
		case c.Over.isWhole() || c.Over.Frame == wholePartition:
			c = c.over(c.thenInputOrder(c.Over.OrderBy), wholePartition)
		case c.Over.Frame == "" && c.function.Name == "first_value":
			c = c.untied()
		}
		return c.window(template, c.Args[0].Type, c.Args...)
	}
}
