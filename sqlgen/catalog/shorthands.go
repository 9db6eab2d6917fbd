package catalog

import (
	"slices"
	"strings"

	"weft/sqlgen/internal/typed"
)

// dateShorthands are PlaidCloud's names for what date_part, date_trunc and date_add do.
var dateShorthands = []Function{
	partOf("to_year", "year", "The year.", "2026"),
	partOf("to_quarter", "quarter", "The quarter, from 1.", "2"),
	partOf("to_month", "month", "The month, from 1.", "5"),
	partOf("to_day_of_month", "day", "The day of the month.", "17"),
	partOf("to_day_of_week", "isodow", "The day of the week, from Monday as 1 to Sunday as 7.", "7"),
	partOf("to_day_of_year", "doy", "The day of the year, from 1.", "137"),
	partOf("to_hour", "hour", "The hour, from 0 to 23.", "14"),
	partOf("to_minute", "minute", "The minute.", "5"),
	startOf("year", "2026-01-01"),
	startOf("quarter", "2026-04-01"),
	startOf("month", "2026-05-01"),
	digitsOf("to_yyyymm", "The year and month as one number.", "202605", "year", "month"),
	digitsOf("to_yyyymmdd", "The year, month and day as one number.", "20260517", "year", "month", "day"),
	ofMoment("to_unix_timestamp", "The whole seconds since the start of 1970.", "1779026730", func(c *Call, x typed.Expr) typed.Expr {
		return c.WholeQuotient(c.micros(c.dateFloor("second", c.Cast(x, typed.Timestamp))), typed.Int(unitMicros["second"]))
	}),
	{Name: "date_sub", takes: takes(word("unit"), whole("count"), moment("x")), build: dateSub,
		Description: "Moves a date or timestamp back by years, months, weeks, days, hours, minutes or seconds.",
		Example:     "func.date_sub('month', 1, '2026-03-31')", Result: "2026-02-28"},
}

func ofMoment(name, description, result string, build func(*Call, typed.Expr) typed.Expr) Function {
	return Function{
		Name: name, takes: takes(moment("x")), build: func(c *Call) typed.Expr { return build(c, c.Args[0]) },
		Description: description, Example: "func." + name + "('2026-05-17 14:05:30.5')", Result: result,
	}
}

func partOf(name, field, description, result string) Function {
	return ofMoment(name, description, result, func(c *Call, x typed.Expr) typed.Expr { return c.call("date_part", typed.String(field), x) })
}

func startOf(unit, result string) Function {
	return ofMoment("to_start_of_"+unit, "The first day of the "+unit+".", result, func(c *Call, x typed.Expr) typed.Expr {
		return c.dateFloor(unit, c.Cast(x, typed.Date))
	})
}

// digitsOf gives each field after the first two digits.
func digitsOf(name, description, result string, fields ...string) Function {
	return ofMoment(name, description, result, func(c *Call, x typed.Expr) typed.Expr {
		return c.Share(x, func(x typed.Expr) typed.Expr {
			number := c.field(fields[0], x)
			for _, field := range fields[1:] {
				number = c.Arithmetic("+", c.Arithmetic("*", number, typed.Int(100)), c.field(field, x))
			}
			return number
		})
	})
}

func dateSub(c *Call) typed.Expr {
	const spanUnits = "year month week day hour minute second"
	span := slices.Repeat([]typed.Expr{zero}, len(spanParameters))
	span[slices.Index(strings.Fields(spanUnits), c.unit(spanUnits))] = c.Negate(c.Args[1])
	return c.call("date_add", append([]typed.Expr{c.Args[2]}, span...)...)
}
