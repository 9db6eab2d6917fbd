package dialect

import (
	"strings"

	"weft/model"
	"weft/sqlgen/internal/form"
)

// Trino's date functions count in milliseconds, so these go through microseconds since 1970.

// trinoFraction is the microseconds within the second of a time or timestamp.
func trinoFraction(moment string) string {
	return "CAST(substr(CAST(" + moment + " AS varchar), -6) AS bigint)"
}

func trinoEpochMicros(moment string) string {
	return let("t", "CAST("+moment+" AS timestamp(6))",
		"date_diff('second', TIMESTAMP '1970-01-01 00:00:00', date_trunc('second', t)) * 1000000 + "+trinoFraction("t"))
}

func trinoDayMicros(time string) string {
	return let("t", "CAST("+time+" AS time(6))", "(hour(t) * 3600 + minute(t) * 60 + second(t)) * 1000000 + "+trinoFraction("t"))
}

// trinoTimeOfDay goes through text, since Trino's own cast is a second off for a fraction before 1970.
func trinoTimeOfDay(moment string) string {
	return "CAST(substr(CAST(CAST(" + moment + " AS timestamp(6)) AS varchar), -15) AS time(6))"
}

func trinoTimestamp(micros string) string {
	return let("u", micros, let("fraction", "(u % 1000000 + 1000000) % 1000000",
		"date_add('second', (u - fraction) / 1000000, CAST('1970-01-01 00:00:00.' || lpad(CAST(fraction AS varchar), 6, '0') AS timestamp(6)))"))
}

// trinoShift moves a moment by an interval: first the months, then the days, then the time.
var trinoShift = letBoth("start", "CAST($1 AS timestamp(6))", "i", "$2",
	let("moved", "date_add('day', $O i.days, date_add('month', $O i.months, start))",
		"IF("+trinoClock+" = 0, moved, "+trinoTimestamp(trinoEpochMicros("moved")+" $O "+trinoClock)+")"))

// trinoAge subtracts field by field, and borrows days from the month of the earlier moment.
var trinoAge = letBoth("x", "$1", "y", "$2", let("a", "greatest(x, y)", let("b", "least(x, y)",
	let("clock", trinoDayMicros("a")+" - "+trinoDayMicros("b"), let("days", "day(a) - day(b) - IF(clock < 0, 1, 0)", let("sign", "IF(x < y, -1, 1)",
		trinoInterval("sign * ((year(a) - year(b)) * 12 + month(a) - month(b) - IF(days < 0, 1, 0))",
			"sign * (days + IF(days < 0, day(last_day_of_month(b)), 0))", "sign * (clock + IF(clock < 0, "+trinoDay+", 0))")))))))

// trinoField reads a field of the map f, whose keys are the patterns of format_date.
func trinoField(pattern string) string {
	return "TRY_CAST(element_at(f, '" + pattern + "') AS integer)"
}

// trinoParseDate puts the captured fields together itself, since Trino's own parser drops microseconds.
var trinoParseDate = let("f", let("found", "split(regexp_replace($1, $3, m -> array_join(m, ' ', '')), ' ')", "map(slice(split($5[1], ' '), 1, cardinality(found)), found)"),
	"IF(f IS NOT NULL, CAST(date_add('day', coalesce("+trinoField("DDD")+" - 1, 0), CAST(format('%04d-%02d-%02d %02d:%02d:%02d.%s0', "+
		"coalesce("+trinoField("yyyy")+", ("+trinoField("yy")+" + 30) % 100 + 1970), "+
		"coalesce("+trinoField("MM")+", strpos('  janfebmaraprmayjunjulaugsepoctnovdec', lower(substr(coalesce(element_at(f, 'MMM'), element_at(f, 'MMMM')), 1, 3))) / 3, 1), "+
		"coalesce("+trinoField("dd")+", 1), "+
		"coalesce("+trinoField("HH")+", "+trinoField("hh")+" % 12 + IF(lower(element_at(f, 'a')) = 'pm', 12, 0), 0), "+
		"coalesce("+trinoField("mm")+", 0), coalesce("+trinoField("ss")+", 0), coalesce(element_at(f, 'SSSSSS'), '')) AS timestamp(6))) AS $T))")

// trinoMake casts the text of some numbers, of which the last may be a float.
func trinoMake(layout, arguments string) string {
	return "CAST(IF(" + strings.ReplaceAll(arguments, ",", " IS NOT NULL AND") + " IS NOT NULL, format('" + layout + "', " + arguments + ")) AS $T)"
}

var trinoDates = Forms{
	form.DateField.In(form.Year):         "year($1)",
	form.DateField.In(form.Quarter):      "quarter($1)",
	form.DateField.In(form.Month):        "month($1)",
	form.DateField.In(form.Week):         "week($1)",
	form.DateField.In(form.Day):          "day($1)",
	form.DateField.In(form.Hour):         "hour($1)",
	form.DateField.In(form.Minute):       "minute($1)",
	form.DateField.In(form.DayOfYear):    "day_of_year($1)",
	form.DateField.In(form.DayOfWeek):    "(day_of_week($1) % 7)",
	form.DateField.In(form.ISODayOfWeek): "day_of_week($1)",
	form.DateField.In(form.ISOYear):      "year_of_week($1)",
	form.DateField.In(form.Decade):       "(year($1) / 10)",
	form.DateField.In(form.Century):      "((year($1) + 99) / 100)",
	form.DateField.In(form.Millennium):   "((year($1) + 999) / 1000)",
	form.DateMicros:                      let("t", "CAST($1 AS timestamp(6))", "second(t) * 1000000 + "+trinoFraction("t")),
	form.DateMicros.Of(model.Time):       "(" + trinoDayMicros("$1") + " % 60000000)",
	form.DateFloor.In(form.Microsecond):  "$1",
	form.DateFloor.In(form.Decade):       let("t", "$1", "date_add('year', -(year(t) % 10), date_trunc('year', t))"),

	// format_datetime rounds to milliseconds, which can carry into any field.
	form.FormatDate:   "format_datetime(date_trunc('second', CAST($1 AS timestamp(6))), $2)",
	form.FormatMicros: form.Unsupported,
	form.ParseDate:    trinoParseDate,

	form.YearCode:           "yyyy",
	form.ShortYearCode:      "yy",
	form.MonthCode:          "MM",
	form.MonthNameCode:      "MMMM",
	form.ShortMonthNameCode: "MMM",
	form.DayCode:            "dd",
	form.DayNameCode:        "EEEE",
	form.ShortDayNameCode:   "EEE",
	form.DayOfYearCode:      "DDD",
	form.HourCode:           "HH",
	form.Hour12Code:         "hh",
	form.MeridiemCode:       "a",
	form.MinuteCode:         "mm",
	form.SecondCode:         "ss",
	form.MicrosCode:         "SSSSSS",

	form.AddDays:                           "date_add('day', $O($2), $1)",
	form.AddTime:                           trinoTimestamp(trinoEpochMicros("$1") + " + " + trinoDayMicros("$2")),
	form.AddInterval:                       trinoShift,
	form.AddInterval.Of(model.Timestamptz): "with_timezone(" + trinoShift + ", 'UTC')",
	form.AddInterval.Of(model.Time):        trinoTimeOfDay(trinoTimestamp(trinoDayMicros("$1") + " $O ($2).span % " + trinoDay)),
	form.TimestampToTime:                   trinoTimeOfDay("$1"),
	form.DaysBetween:                       "CAST(date_diff('day', $2, $1) AS $T)",
	form.TimeBetween:                       trinoInterval("0", "0", trinoDayMicros("$1")+" - "+trinoDayMicros("$2")),
	form.MomentsBetween:                    trinoDaysAndClock(trinoEpochMicros("$1") + " - " + trinoEpochMicros("$2")),
	form.EpochMicros:                       trinoEpochMicros("$1"),
	form.EpochMicros.Of(model.Time):        trinoDayMicros("$1"),
	form.FormatNumber:                      form.Unsupported,
}
