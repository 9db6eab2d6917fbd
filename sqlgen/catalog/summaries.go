package catalog

import (
	"weft/model"
	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

var summaries = []Function{
	{Name: "count", Role: Summary, takes: takes(value("x").optional()), build: count,
		Description: "The number of rows, or of values that are not NULL. With distinct(x), of different values.",
		Example:     "func.count(distinct(table.region))", Result: "2"},
	{Name: "sum", Role: Summary, takes: takes(value("x")), build: sum,
		Description: "The total of numbers or intervals.", Example: "func.sum(table.amount)", Result: "90.00"},
	{Name: "avg", Aliases: []string{"mean"}, Role: Summary, takes: takes(value("x")), build: average,
		Description: "The mean of numbers or intervals.", Example: "func.avg(table.amount)", Result: "30"},
	{Name: "min", Role: Summary, takes: takes(value("x")), build: extremeOfRows("bool_and"),
		Description: "The smallest value.", Example: "func.min(table.region)", Result: "east"},
	{Name: "max", Role: Summary, takes: takes(value("x")), build: extremeOfRows("bool_or"),
		Description: "The largest value.", Example: "func.max(table.amount)", Result: "60.00"},
	{Name: "median", Role: Summary, takes: takes(number("x")), build: median,
		Description: "The middle number, or the mean of the two middle ones.", Example: "func.median(table.id)", Result: "2"},
	{Name: "mode", Role: Summary, takes: takes(value("x").optional()), build: mode,
		Description: "The commonest value, and the smallest among ties.", Example: "func.mode(table.region)", Result: "east"},
	{Name: "first", Role: Summary, takes: takes(value("x")), keepsNulls: true, build: endOfRows("(array_agg($1$O)$W)[1]", form.FirstArray),
		Description: "The value, NULL or not, in the first row by within_group and then input order.",
		Example:     "func.first(table.region).within_group(table.amount)", Result: "east"},
	{Name: "last", Role: Summary, takes: takes(value("x")), keepsNulls: true,
		build:       endOfRows("(array_agg($1$O)$W)[count(*)$W]", form.LastArray),
		Description: "The value, NULL or not, in the last row.", Example: "func.last(table.amount)", Result: "60.00"},
	{Name: "stddev", Aliases: []string{"stdev", "stddev_samp"}, Role: Summary, takes: takes(float("x")), sql: "stddev_samp($D$1)$W", returns: typed.Float,
		Description: "The standard deviation of a sample.", Example: "func.stddev(table.id)", Result: "1"},
	{Name: "stddev_pop", Role: Summary, takes: takes(float("x")), sql: "stddev_pop($D$1)$W", returns: typed.Float,
		Description: "The standard deviation of a population.", Example: "func.stddev_pop(table.id).filter(table.id < 3)", Result: "0.5"},
	{Name: "variance", Aliases: []string{"var_samp"}, Role: Summary, takes: takes(float("x")), sql: "var_samp($D$1)$W", returns: typed.Float,
		Description: "The variance of a sample.", Example: "func.variance(table.amount)", Result: "700"},
	{Name: "var_pop", Role: Summary, takes: takes(float("x")), sql: "var_pop($D$1)$W", returns: typed.Float,
		Description: "The variance of a population.", Example: "func.var_pop(table.id).filter(table.id < 3)", Result: "0.25"},
	{Name: "string_agg", Aliases: []string{"aggregate_strings"}, Role: Summary, takes: takes(text("x"), text("separator").or(typed.String(","))), build: stringAgg,
		Description: "Joins texts, by within_group and then input order.", Example: "func.string_agg(table.region, '/')", Result: "east/west/east"},
	{Name: "array_agg", Role: Summary, takes: takes(value("x")), keepsNulls: true, build: arrayAgg,
		Description: "Gathers values, NULLs too, into an array.", Example: "func.array_agg(table.id).within_group(table.id.desc())", Result: "[3,2,1]"},
	{Name: "bool_and", Aliases: []string{"every"}, Role: Summary, takes: takes(boolean("condition")), sql: "bool_and($D$1)$W", returns: typed.Boolean,
		Description: "True if the condition holds in every row.", Example: "func.bool_and(table.amount > 10)", Result: "false"},
	{Name: "bool_or", Role: Summary, takes: takes(boolean("condition")), sql: "bool_or($D$1)$W", returns: typed.Boolean,
		Description: "True if the condition holds in any row.", Example: "func.bool_or(table.amount > 10)", Result: "true"},
	{Name: "corr", Role: Summary, takes: takes(float("y"), float("x")), sql: "corr($1, $2)$W", returns: typed.Float,
		Description: "The correlation coefficient.", Example: "func.round(func.corr(table.amount, table.id), 3)", Result: "0.945"},
	{Name: "covar_samp", Role: Summary, takes: takes(float("y"), float("x")), sql: "covar_samp($1, $2)$W", returns: typed.Float,
		Description: "The covariance of a sample.", Example: "func.covar_samp(table.amount, table.id)", Result: "25"},
	{Name: "covar_pop", Role: Summary, takes: takes(float("y"), float("x")), sql: "covar_pop($1, $2)$W", returns: typed.Float,
		Description: "The covariance of a population.", Example: "func.round(func.covar_pop(table.amount, table.id), 2)", Result: "16.67"},
	{Name: "percentile_cont", Role: Summary, Signature: "func.percentile_cont(fraction).within_group(x)", takes: takes(number("fraction")), build: percentile,
		Description: "The number at a fraction of the way through the sorted ones, interpolated.",
		Example:     "func.percentile_cont(0.75).within_group(table.amount)", Result: "40"},
	{Name: "percentile_disc", Role: Summary, Signature: "func.percentile_disc(fraction).within_group(x)", takes: takes(number("fraction")), build: percentile,
		Description: "The first of the sorted values that is at least a fraction of the way through.",
		Example:     "func.percentile_disc(0.75).within_group(table.amount)", Result: "60.00"},
	{Name: "filter", Form: Method, Signature: "summary.filter(condition)", Description: "Summarizes only the rows that meet a condition.",
		Example: "func.sum(table.amount).filter(table.region == 'east')", Result: "70.00"},
	{Name: "within_group", Form: Method, Signature: "summary.within_group(order, …)", Description: "Orders the rows of a summary.",
		Example: "func.string_agg(table.id, '>').within_group(table.amount.desc())", Result: "3>2>1"},
}

func count(c *Call) typed.Expr {
	switch {
	case !c.given(0):
		return c.summary(c.Dialect.Form(form.CountRows), typed.Bigint)
	case c.Distinct && c.Over != nil && !c.Dialect.Supports(form.DistinctWindow) && c.Over.isWhole():
		return c.countDistinctByRank(c.Args[0])
	}
	template := c.own("count($D$1)$W")
	if c.Over == nil && (c.Distinct || c.Filter.SQL != "") {
		template = c.Dialect.Form(form.CountSome)
	}
	return c.summary(template, typed.Bigint, c.Equatable(c.Typed(c.Args[0])))
}

// countDistinctByRank uses that a value's ranks from both ends add up to one more than the number of values.
func (c *Call) countDistinctByRank(x typed.Expr) typed.Expr {
	x, plain := c.unfiltered(x)
	plain.Distinct = false
	up := plain.over([]typed.SortKey{{Value: x}}, "").call("dense_rank")
	down := plain.over([]typed.SortKey{{Value: x, Descending: true}}, "").call("dense_rank")
	return c.Fill("($1 + $2 - CASE WHEN $3 THEN 2 ELSE 1 END)", typed.Bigint, up, down, plain.call("bool_or", c.IsMissing(x)))
}

// unfiltered moves the call's filter into x, for a summary that passes over NULL.
func (c *Call) unfiltered(x typed.Expr) (typed.Expr, *Call) {
	plain := *c
	plain.Filter = typed.Expr{}
	if c.Filter.SQL != "" {
		x = c.Case(c.Filter, x)
	}
	return x, &plain
}

// addend returns the first argument as something that can be added up.
func (c *Call) addend() typed.Expr {
	if x := c.Args[0]; x.Type == typed.Interval {
		return x
	}
	x := c.accept(number("x"), c.Args[0])
	if c.Failed() {
		c.Faulty = 1
	}
	return x
}

func sum(c *Call) typed.Expr {
	x := c.addend()
	switch _, scale := x.Type.Digits(); {
	case x.Type == typed.Interval:
		return c.summary(c.Dialect.Form(form.SumInterval), x.Type, x)
	case x.Type == typed.Float:
		return c.summary(c.own("sum($D$1)$W"), x.Type, x)
	case x.Type.Is(model.Smallint, model.Integer):
		return c.summary(c.Dialect.Form(form.SumIntegers), typed.Bigint, x)
	case x.Type == typed.Bigint:
		return c.summary(c.Dialect.Form(form.SumIntegers), typed.Decimal(model.MaxPrecision, 0), x)
	default:
		return c.summary(c.own("sum($D$1)$W"), typed.Decimal(model.MaxPrecision, scale), x)
	}
}

func average(c *Call) typed.Expr {
	x := c.addend()
	if x.Type == typed.Float || c.Failed() {
		return c.summary(c.own("avg($D$1)$W"), typed.Float, x)
	}
	return c.Arithmetic("/", c.call("sum", x), c.call("count", x))
}

func extremeOfRows(ofBooleans string) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr {
		x := c.Typed(c.Args[0])
		switch {
		case x.Type == typed.Boolean:
			return c.call(ofBooleans, x)
		case x.Type.Is(model.UUID, model.Binary):
			return c.Convert(c.call(c.function.Name, c.Print(x)), x.Type)
		}
		return c.Unordered(c.summary(c.own(c.function.Name+"($D$1)$W"), x.Type, c.Ordered(x)))
	}
}

func median(c *Call) typed.Expr {
	x := c.Args[0]
	half, _ := c.Number("0.5")
	if x.Type == typed.Float {
		return c.percentile(interpolated, half, typed.SortKey{Value: x})
	}
	// Interpolating would go through a float.
	low := c.percentile(discrete, half, typed.SortKey{Value: x})
	high := c.percentile(discrete, half, typed.SortKey{Value: x, Descending: true})
	middle := c.Arithmetic("*", c.Arithmetic("+", c.Cast(low, typed.Exact(x.Type)), high), half)
	if typed.Lossy(middle.Type, typed.Numeric) || middle.Type.Scale > model.BareScale {
		return middle
	}
	return c.Cast(middle, typed.Numeric)
}

func percentile(c *Call) typed.Expr {
	if fraction, constant := c.Args[0].FloatLiteral(); !constant || fraction < 0 || fraction > 1 {
		return c.Fail("%s needs a constant fraction from 0 to 1, such as 0.9", c.function.Written())
	}
	if len(c.WithinGroup) != 1 {
		return c.Fail("%s needs one value to order by. Write %s", c.function.Written(), c.function.Signature)
	}
	key := c.WithinGroup[0]
	if c.function.Name == discrete.name {
		return c.percentile(discrete, c.Args[0], key)
	}
	key.Value = c.accept(float("x"), key.Value)
	return c.percentile(interpolated, c.Args[0], key)
}

// sortedBy returns the two parts of WITHIN GROUP's order. A constant gets a cast, lest it be taken for a position.
func (c *Call) sortedBy(key typed.SortKey) (x, direction typed.Expr) {
	x = c.Typed(key.Value)
	if _, constant := x.Literal(); constant {
		x = c.Fill("CAST($1 AS $T)", x.Type, x)
	}
	if key.Descending {
		direction = typed.Raw(" DESC")
	}
	return x, direction
}

// percentileKind is one of the two functions, and its form as a window.
type percentileKind struct {
	name   string
	window form.Form
}

var (
	interpolated = percentileKind{"percentile_cont", form.PercentileContWindow}
	discrete     = percentileKind{"percentile_disc", form.PercentileDiscWindow}
)

func (c *Call) percentile(kind percentileKind, fraction typed.Expr, key typed.SortKey) typed.Expr {
	x, direction := c.sortedBy(key)
	switch {
	case c.Over == nil:
		template, _ := c.Dialect.Function(kind.name, kind.name+"($2) WITHIN GROUP (ORDER BY $1$3)$W")
		return c.Unordered(c.summary(template, x.Type, c.Ordered(x), fraction, direction))
	case c.Dialect.Supports(kind.window):
		signed := fraction
		if key.Descending {
			signed = c.Negate(fraction)
		}
		return c.summary(c.Dialect.Form(kind.window), x.Type, c.Ordered(x), fraction, signed)
	case !c.Over.isWhole() || c.Distinct || x.Type.Array:
		return c.Unsupported(c.function.Written() + " over a window with an order")
	}
	x, plain := c.unfiltered(x)
	sorted := plain.over([]typed.SortKey{{Value: x, Descending: key.Descending, NullsLow: key.Descending}}, wholePartition)
	gather, _ := c.Dialect.Function("array_agg", "array_agg($1)$W")
	all := sorted.summary(gather, typed.ArrayOf(x.Type), x)
	size := sorted.call("count", x)
	if kind == discrete {
		return c.Item(all, c.call("greatest", c.call("ceil", c.Arithmetic("*", size, fraction)), typed.Int(1)))
	}
	position := c.Arithmetic("+", c.Arithmetic("*", c.Arithmetic("-", size, typed.Int(1)), fraction), typed.Int(1))
	low, high := c.Item(all, c.call("floor", position)), c.Item(all, c.call("ceil", position))
	return c.Arithmetic("+", low, c.Arithmetic("*", c.Arithmetic("-", high, low), c.Arithmetic("%", position, typed.Int(1))))
}

func mode(c *Call) typed.Expr {
	key := typed.SortKey{Value: c.Args[0]}
	if !c.given(0) && len(c.WithinGroup) != 1 {
		return c.Fail("func.mode needs a value. Write func.mode(x)")
	} else if !c.given(0) {
		key = c.WithinGroup[0]
	}
	x, direction := c.sortedBy(key)
	template := c.own("mode() WITHIN GROUP (ORDER BY $1$2)$W")
	if c.Over != nil {
		if !c.Dialect.Supports(form.ModeWindow) {
			return c.Unsupported("this use of " + c.function.Written())
		}
		template = c.Dialect.Form(form.ModeWindow)
	}
	return c.Unordered(c.summary(template, x.Type, c.Ordered(x), direction))
}

// inTurn returns the call with its rows in a settled order, for a summary whose value depends on that.
func (c *Call) inTurn(x typed.Expr) *Call {
	ordered := *c
	switch {
	case c.Distinct:
		// Only the value itself can order distinct values.
		key := typed.SortKey{Value: x}
		if len(c.WithinGroup) > 0 {
			key.Descending, key.NullsLow = c.WithinGroup[0].Descending, c.WithinGroup[0].NullsLow
		}
		ordered.WithinGroup = []typed.SortKey{key}
	case c.Over == nil, len(c.WithinGroup) > 0 && !c.Over.isWhole():
		ordered.WithinGroup = c.thenInputOrder(c.WithinGroup)
	case c.Over.isWhole():
		ordered.WithinGroup = nil
		return ordered.over(c.thenInputOrder(c.WithinGroup), wholePartition)
	case c.Over.Frame == wholePartition:
		return c.over(c.thenInputOrder(c.Over.OrderBy), wholePartition)
	}
	return &ordered
}

func endOfRows(standard string, ofArrays form.Form) func(*Call) typed.Expr {
	return func(c *Call) typed.Expr {
		x := c.Typed(c.Args[0])
		ordered := c.inTurn(x)
		switch {
		case c.Over != nil && c.Filter.SQL == "" && len(ordered.WithinGroup) == 0:
			return ordered.call(c.function.Name+"_value", x)
		case c.Over != nil && !x.Type.Array:
			return ordered.summary(standard, x.Type, x)
		case x.Type.Array:
			return ordered.summary(c.Dialect.Form(ofArrays), x.Type, c.Form(form.ArrayAsItem, typed.Text, x))
		}
		return ordered.summary(c.own(standard), x.Type, x)
	}
}

func stringAgg(c *Call) typed.Expr {
	if _, constant := c.Args[1].TextLiteral(); !constant {
		return c.Fail("func.string_agg needs a constant separator. Write it in quotes")
	}
	return c.gather("string_agg($D$1, $2$O)$W", typed.Text, c.Typed(c.Args[0]), c.Args[1])
}

func arrayAgg(c *Call) typed.Expr {
	x := c.Typed(c.Args[0])
	if x.Type.Array {
		return c.Fail("an array cannot hold arrays. Use func.array_to_string on them first")
	}
	return c.gather("array_agg($D$1$O)$W", typed.ArrayOf(x.Type), x)
}

func (c *Call) gather(template string, result model.Type, x typed.Expr, more ...typed.Expr) typed.Expr {
	ordered := c.inTurn(x)
	if !c.Distinct {
		return ordered.summary(c.own(template), result, append([]typed.Expr{x}, more...)...)
	}
	return c.Unordered(ordered.summary(c.own(template), result, append([]typed.Expr{c.Ordered(x)}, more...)...))
}
