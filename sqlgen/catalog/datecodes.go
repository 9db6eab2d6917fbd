package catalog

import (
	"weft/sqlgen/internal/form"
)

// dateForms names the dialect's form for each keyword that every engine can print and read.
var dateForms = map[string]form.Form{
	"YYYY": form.YearCode, "YY": form.ShortYearCode, "MM": form.MonthCode, "MONTH": form.MonthNameCode, "MON": form.ShortMonthNameCode,
	"DD": form.DayCode, "DAY": form.DayNameCode, "DY": form.ShortDayNameCode, "DDD": form.DayOfYearCode,
	"HH24": form.HourCode, "HH12": form.Hour12Code, "AM": form.MeridiemCode, "MI": form.MinuteCode, "SS": form.SecondCode,
	"FF6": form.MicrosCode,
}

func hasDateForm(keyword string) bool {
	_, has := dateForms[keyword]
	return has
}

// native returns the engine's own pattern for a keyword of dateForms.
func (c *Call) native(keyword string) string {
	return c.Dialect.Form(dateForms[keyword])
}
