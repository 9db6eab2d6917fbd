package dialect

import (
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Trino's own intervals hold either months or milliseconds, and no table stores them. So an interval
// is a row. Its span is the whole of it in microseconds, with 30 days to a month, which is how
// intervals compare.
const trinoIntervalType = "row(span bigint, months bigint, days bigint)"

const trinoDay = "86400000000"

// trinoInterval makes an interval, which is NULL if any part is.
func trinoInterval(months, days, micros string) string {
	return let("p", "CAST(ROW("+months+", "+days+", "+micros+") AS row(months bigint, days bigint, micros bigint))",
		"IF(p.months IS NOT NULL AND p.days IS NOT NULL AND p.micros IS NOT NULL, "+
			"CAST(ROW((p.months * 30 + p.days) * "+trinoDay+" + p.micros, p.months, p.days) AS "+trinoIntervalType+"))")
}

// trinoClock is the microseconds that the interval i has beside its months and days.
const trinoClock = "(i.span - (i.months * 30 + i.days) * " + trinoDay + ")"

// trinoDaysAndClock makes an interval of some microseconds, with each 24 hours as a day.
func trinoDaysAndClock(micros string) string {
	return let("u", micros, trinoInterval("0", "u / "+trinoDay, "u % "+trinoDay))
}

// The readings of Trino's own two kinds of interval.
var (
	TrinoDayInterval   = strings.Replace(strings.ReplaceAll(trinoDaysAndClock("to_milliseconds($1) * 1000"), "%", "%%"), "$1", "%s", 1)
	TrinoMonthInterval = trinoInterval("date_diff('month', DATE '2000-01-01', DATE '2000-01-01' + %s)", "0", "0")
)

func trinoCounted(number, unit string) string {
	return "CASE " + number + " WHEN 0 THEN NULL WHEN 1 THEN '1 " + unit + "' ELSE format('%d " + unit + "s', " + number + ") END"
}

var trinoPrintInterval = let("i", "$1", "IF(i IS NOT NULL, regexp_replace(array_join(ARRAY["+
	trinoCounted("i.months / 12", "year")+", "+trinoCounted("i.months % 12", "mon")+", "+trinoCounted("i.days", "day")+", "+
	let("u", trinoClock, "IF(u <> 0 OR i.months = 0 AND i.days = 0, IF(u < 0, '-', '') || rtrim(rtrim(format('%02d:%02d:%02d.%06d', "+
		"abs(u) / 3600000000, abs(u) / 60000000 % 60, abs(u) / 1000000 % 60, abs(u) % 1000000), '0'), '.'))")+
	`], ' '), '(-[0-9]+ [a-z]+ )(?=[0-9])', m -> m[1] || '+'))`)

// trinoParseInterval reads text that is known to be an interval. Each part gives months, days and
// microseconds, and a fraction of a month or a day goes on to the next smaller of these.
func trinoParseInterval(text string) string {
	const (
		part   = `'([+-]?[0-9.]+) *(mic|mil|[a-z][a-z])[a-z]*|(-?)([0-9]+):([0-9]+):?([0-9.]*)'`
		number = "CAST(m[1] AS decimal(28,12))"
		months = "CASE m[2] WHEN 'de' THEN round(n * 120) WHEN 'ye' THEN round(n * 12) WHEN 'yr' THEN round(n * 12) WHEN 'mo' THEN truncate(n) ELSE 0 END"
		days   = "CASE m[2] WHEN 'mo' THEN n % 1 * 30 WHEN 'we' THEN n * 7 WHEN 'da' THEN n ELSE 0 END"
		micros = "n * CASE m[2] WHEN 'ho' THEN 3600000000 WHEN 'hr' THEN 3600000000 WHEN 'mi' THEN 60000000 WHEN 'se' THEN 1000000 WHEN 'mil' THEN 1000 WHEN 'mic' THEN 1 ELSE 0 END"
		clock  = "CAST(m[3] || '1' AS integer) * (CAST(m[4] AS bigint) * 3600 + CAST(m[5] AS bigint) * 60 + CAST('0' || m[6] AS decimal(8,6))) * 1000000"
	)
	amounts := "IF(m[1] IS NULL, '0 0 ' || CAST(CAST(" + clock + " AS bigint) AS varchar), " +
		let("n", number, let("d", days, "format('%d %d %d', CAST("+months+" AS bigint), CAST(truncate(d) AS bigint), CAST(d % 1 * "+trinoDay+" + "+micros+" AS bigint))")) + ")"
	// Only regexp_replace hands a lambda all the groups of a match, so the amounts pass through text.
	parts := "regexp_extract_all(regexp_replace(" + text + ", " + part + ", m -> " + amounts + "), '-?[0-9]+ -?[0-9]+ -?[0-9]+')"
	return "reduce(" + parts + ", CAST(ARRAY[0, 0, 0] AS array(bigint)), (total, more) -> zip_with(total, split(more, ' '), (a, b) -> a + CAST(b AS bigint)), " +
		"total -> " + trinoInterval("total[1]", "total[2]", "total[3]") + ")"
}

// trinoScaleInterval multiplies or divides as PostgreSQL does: the fractions of months and days flow down.
var trinoScaleInterval = letBoth("i", "$1", "factor", "$2",
	let("months", "i.months $O factor", let("days", "i.days $O factor", let("carried", "round((months - truncate(months)) * 30, 6)",
		let("seconds", "round((days - truncate(days) + carried - truncate(carried)) * 86400, 6)",
			trinoInterval("truncate(months)", "truncate(days) + truncate(carried) + truncate(seconds / 86400)",
				strings.Replace(trinoHalfToEven, "$1", trinoClock+" $O factor + seconds % 86400 * 1000000", 1)))))))

func trinoIntervalRow(span, months, days string) string {
	return "IF(" + span + " IS NOT NULL, CAST(ROW(" + span + ", " + months + ", " + days + ") AS " + trinoIntervalType + "))"
}

// trinoCut keeps whole multiples of some months, days and microseconds of an interval. Zero drops a part.
func trinoCut(months, days, micros string) string {
	keep := func(part, unit string) string {
		if unit == "0" {
			return unit
		}
		return part + " / " + unit + " * " + unit
	}
	return let("i", "$1", trinoInterval(keep("i.months", months), keep("i.days", days), keep(trinoClock, micros)))
}

var trinoIntervals = Forms{
	form.DateField.In(form.Millennium).Of(model.Interval): "(($1).months / 12000)",
	form.DateField.In(form.Century).Of(model.Interval):    "(($1).months / 1200)",
	form.DateField.In(form.Decade).Of(model.Interval):     "(($1).months / 120)",
	form.DateField.In(form.Year).Of(model.Interval):       "(($1).months / 12)",
	form.DateField.In(form.Quarter).Of(model.Interval):    "(($1).months % 12 / 3 + 1)",
	form.DateField.In(form.Month).Of(model.Interval):      "(($1).months % 12)",
	form.DateField.In(form.Day).Of(model.Interval):        "($1).days",
	form.DateField.In(form.Hour).Of(model.Interval):       let("i", "$1", trinoClock+" / 3600000000"),
	form.DateField.In(form.Minute).Of(model.Interval):     "(" + let("i", "$1", trinoClock) + " / 60000000 % 60)",
	form.DateMicros.Of(model.Interval):                    "(" + let("i", "$1", trinoClock) + " % 60000000)",

	form.DateFloor.In(form.Millennium).Of(model.Interval):  trinoCut("12000", "0", "0"),
	form.DateFloor.In(form.Century).Of(model.Interval):     trinoCut("1200", "0", "0"),
	form.DateFloor.In(form.Decade).Of(model.Interval):      trinoCut("120", "0", "0"),
	form.DateFloor.In(form.Year).Of(model.Interval):        trinoCut("12", "0", "0"),
	form.DateFloor.In(form.Quarter).Of(model.Interval):     trinoCut("3", "0", "0"),
	form.DateFloor.In(form.Month).Of(model.Interval):       trinoCut("1", "0", "0"),
	form.DateFloor.In(form.Day).Of(model.Interval):         trinoCut("1", "1", "0"),
	form.DateFloor.In(form.Hour).Of(model.Interval):        trinoCut("1", "1", "3600000000"),
	form.DateFloor.In(form.Minute).Of(model.Interval):      trinoCut("1", "1", "60000000"),
	form.DateFloor.In(form.Second).Of(model.Interval):      trinoCut("1", "1", "1000000"),
	form.DateFloor.In(form.Millisecond).Of(model.Interval): trinoCut("1", "1", "1000"),

	form.PrintInterval:                          trinoPrintInterval,
	form.Cast.Of(model.Text).To(model.Interval): trinoParseInterval("$1"),
	form.TextToChecked.To(model.Interval):       trinoParseInterval("CASE WHEN $2 THEN $1 END"),
	form.Compared.Of(model.Interval):            "($1).span",

	form.MonthsInterval: trinoInterval("$1", "0", "0"),
	form.DaysInterval:   trinoInterval("0", "$1", "0"),
	form.MicrosInterval: trinoInterval("0", "0", "$1"),
	form.IntervalMicros: let("i", "$1", "i.span + i.months / 12 * 453600000000"), // a year has 365.25 days, not 360

	form.Negate.Of(model.Interval): let("i", "$1", trinoIntervalRow("-i.span", "-i.months", "-i.days")),
	form.AddInterval.Of(model.Interval): letBoth("a", "$1", "b", "$2",
		trinoIntervalRow("a.span $O b.span", "a.months $O b.months", "a.days $O b.days")),
	form.ScaleInterval: trinoScaleInterval,
	form.SumInterval:   trinoIntervalRow("sum(($1).span)$W", "sum(($1).months)$W", "sum(($1).days)$W"),
}
