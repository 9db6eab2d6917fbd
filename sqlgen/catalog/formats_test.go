package catalog_test

import (
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/internal/exprtest"
)

// likePostgres checks that each expression gives, on every engine, what PostgreSQL gives for the SQL after it.
func likePostgres(t *testing.T, dtype model.Type, values []string, pairs []string) {
	t.Helper()
	columns, rows := []model.Column{{Name: "x", Type: dtype}}, [][]string{{exprtest.Null}}
	for _, value := range values {
		rows = append(rows, []string{value})
	}
	reference, wanted := exprtest.Open(t, enginetest.Postgres(t), columns, rows), map[string][]string{}
	for i := 0; i < len(pairs); i += 2 {
		var err error
		if wanted[pairs[i]], err = reference.Eval("literal_column(" + exprparse.Quote(pairs[i+1]) + ")"); err != nil {
			t.Fatalf("%s: %v", pairs[i+1], err)
		}
	}
	enginetest.Each(t, func(t *testing.T, url string) {
		table := exprtest.Open(t, url, columns, rows)
		for i := 0; i < len(pairs); i += 2 {
			if got, err := table.Eval(pairs[i]); err != nil || !slices.Equal(got, wanted[pairs[i]]) {
				t.Errorf("%s: %v\n got: %q\nwant: %q", pairs[i], err, got, wanted[pairs[i]])
			}
		}
	})
}

// calls makes the pairs for a call that is spelled alike in both, with each word in turn as ?.
func calls(call string, words ...string) []string {
	var pairs []string
	for _, word := range words {
		pairs = append(pairs, "func."+strings.ReplaceAll(call, "?", exprparse.Quote(word)), strings.ReplaceAll(call, "?", "'"+word+"'"))
	}
	return pairs
}

var moments = []string{
	"2024-02-29 23:59:59.987654", "2021-01-03 00:00:00", "2000-12-31 12:00:01.05", "1969-09-11 01:02:03", "2001-05-22 13:30:00", "0987-08-13 09:00:00",
	"2023-12-31 23:59:59.9996",
}

func TestDateFormats(t *testing.T) {
	formats := []string{
		"YYYY-MM-DD HH24:MI:SS.US", "yyyymmddhh24miss", "Y,YYY YYY YY Y", "IYYY IYY IY I IW ID IDDD", "Month MONTH month Mon MON mon", "FMMonth FMMONTH, TMMonth",
		"Day DAY day Dy DY dy FMDay", "DDD DD D W WW Q CC J RM rm FMRM", "FMDD/FMMM/FMYYYY FMHH12:FMMI FMDDD", "HH HH12 AM pm A.M. p.m.", "SSSS MS",
		"DDth DDTH FMDDth Qth", `YYYY"-Q"Q "Day" \"x\"`, `YYYY-MM-DD"T"HH24:MI:SS"Z"`, "DDDD MMMI SSSS DDDy", "YYYY年MM月 AD", `"only"`, "TZ|TZH:TZM|OF", "YYYY%", "",
	}
	if enginetest.PostgresMajor(t) >= 13 {
		// An earlier server's own to_char, which gives the wanted text here, lacks these.
		formats = append(formats, "FF1 FF2 FF4 FF6")
	}
	var days []string
	for _, moment := range moments {
		days = append(days, moment[:len("YYYY-MM-DD")])
	}
	for kind, values := range map[model.Kind][]string{model.Timestamp: moments, model.Date: days, model.Timestamptz: moments} {
		likePostgres(t, model.Of(kind), values, calls("to_char(x, ?)", formats...))
	}
	likePostgres(t, model.Of(model.Interval), []string{"1 year 2 months 3 days 04:05:06.5", "49:30:00", "-01:02:03"},
		calls("to_char(x, ?)", "HH24:MI:SS", "YYYY MM DD", "FMDD FMHH24"))
}

func TestNumberFormats(t *testing.T) {
	likePostgres(t, model.Decimal(12, 3), []string{"0", "0.5", "-0.5", "-0.001", "7", "-12", "99.995", "1234.5", "-1234.567", "100", "1234567.891"},
		calls("to_char(x, ?)", "999", "9999", "0000", "FM9999", "FM0000", "9099", "9999.99", "9990.00", "FM9999.99", "FM9990.99", "FM9999.00", "FM9990.09", "FM9999.90",
			"9,999,999.99", "FM9,999,990.00", "0,000.0", "9G999D99", "S9999.9", "9999.9S", "FMS9999", "MI9999", "9999MI", "FM9999.9MI", "9999PR", "FM9999.9PR",
			"$9,999.99", "FM$9,990.00", "999.9%", `FM999" kg"`, "L999", "9999.9999", "999 999", "000-000", "9999FM", "SG9999", "FM(000) 000-0000", "9999SG"))
	likePostgres(t, model.Of(model.Float), []string{"1.005", "2.5", "3.5", "-0.125", "0.375", "2.675", "0.45", "0.05", "1e6"}, calls("to_char(x, ?)", "990.99", "FM9,990.0", "FM0.999"))
}

func TestDateParts(t *testing.T) {
	fields := strings.Fields("millennium century decade year quarter month week day hour minute second milliseconds microseconds")
	likePostgres(t, model.Of(model.Timestamp), moments, slices.Concat(
		calls("date_part(?, x)", append(fields, "dow", "isodow", "doy", "isoyear", "YEARS")...),
		calls("date_trunc(?, x)", fields...),
		[]string{"extract('epoch', x)", "extract(epoch FROM x)", "func.age(x, '2000-03-31')", "age(x, '2000-03-31')"}))
	likePostgres(t, model.Of(model.Interval), []string{"1 year 5 months 3 days 04:05:06.5", "49:30:00", "-14 months 40 days -01:02:03"}, slices.Concat(
		calls("date_part(?, x)", "year", "month", "day", "hour", "minute", "second", "epoch"),
		// PostgreSQL's own quarter of a negative interval depends on its version.
		[]string{"func.date_part('quarter', x)", "CASE WHEN x > '1 year' THEN 2 WHEN x IS NOT NULL THEN 1 END"},
		calls("date_trunc(?, x)", "year", "month", "day", "minute"),
		[]string{"func.justify_days(x)", "justify_days(x)", "func.justify_hours(x)", "justify_hours(x)", "func.justify_interval(x)", "justify_interval(x)"}))
}

func TestNumbers(t *testing.T) {
	likePostgres(t, model.Decimal(5, 3), []string{"0", "2.5", "-2.5", "99.995", "-55.555", "10", "0.001"}, []string{
		"func.width_bucket(x, 0, 10, 4)", "width_bucket(x, 0, 10, 4)", "func.width_bucket(x, 10, 0, 3)", "width_bucket(x, 10, 0, 3)",
		"func.round(x, -1)", "round(x, -1)", "func.round(x, -2)", "round(x, -2)", "func.trunc(x, -1)", "trunc(x, -1)", "func.ceil(x)", "ceil(x)",
		"func.round(x, cast(x, Integer) % 3)", "round(x, x::int % 3)", "func.div(x, 0.7)", "div(x, 0.7)", "func.to_hex(cast(x, Integer))", "to_hex(x::int)",
		"func.json_build_object('a', x, 2, [x])", "json_build_object('a', x, 2, ARRAY[x])",
	})
}

func TestReadingDates(t *testing.T) {
	cases := []struct{ format, text, want string }{
		{"DD/MM/YYYY", "5/3/2021", "2021-03-05 00:00:00"}, {"DD/MM/YYYY", " 05-03.2021 ", "2021-03-05 00:00:00"},
		{"DD/MM/YYYY", "29/02/2024", "2024-02-29 00:00:00"}, {"DD/MM/YYYY", "29/02/2023", "NULL"}, {"DD/MM/YYYY", "29/02/1900", "NULL"},
		{"DD/MM/YYYY", "31/04/2023", "NULL"}, {"DD/MM/YYYY", "00/00/2023", "NULL"}, {"DD/MM/YYYY", "1/1/23", "NULL"}, {"DD/MM/YYYY", "", "NULL"},
		{"DD/MM/YYYY", "1/1/0000", "NULL"}, {"DD/MM/YYYY", "1/1/2023x", "NULL"}, {"DD/MM/YYYY", "1/ 1/2023", "2023-01-01 00:00:00"},
		{"YYYYMMDD", "20240131", "2024-01-31 00:00:00"}, {"YYYYMMDD", "20241301", "NULL"}, {"DDMMYYYY", "01022024", "2024-02-01 00:00:00"},
		{"YYMMDD", "690101", "2069-01-01 00:00:00"}, {"YYMMDD", "700101", "1970-01-01 00:00:00"}, {"YYMMDD", "000229", "2000-02-29 00:00:00"},
		{"Month DD, YYYY", "SEPTEMBER 1, 2025", "2025-09-01 00:00:00"}, {"Month DD, YYYY", "May 31 2025", "2025-05-31 00:00:00"},
		{"DD-MON-YY", "17-dec-80", "1980-12-17 00:00:00"}, {"DDMonYYYY", "7Jan2020", "2020-01-07 00:00:00"}, {"Mon YYYY", "Feb 2020", "2020-02-01 00:00:00"},
		{"Dy, DD Mon YYYY", "Mon, 02 Mar 2026", "2026-03-02 00:00:00"}, {"FMDay DDth Month YYYY", "Monday 2nd March 2026", "2026-03-02 00:00:00"},
		{"YYYY", "2026", "2026-01-01 00:00:00"}, {"YYYY-MM", "2026-7", "2026-07-01 00:00:00"}, {"YYYY-DDD", "2024-366", "2024-12-31 00:00:00"}, {"YYYY-DDD", "2023-366", "NULL"},
		{"YYYY-MM-DD HH24:MI:SS", "2026-03-01", "2026-03-01 00:00:00"}, {"YYYY-MM-DD HH24:MI:SS", "2026-03-01 7:05", "2026-03-01 07:05:00"},
		{"YYYY-MM-DD HH24:MI:SS", "2026-03-01 24:00:00", "NULL"}, {"YYYY-MM-DD HH24:MI:SS", "2026-03-01 23:59:60", "NULL"},
		{`YYYY-MM-DD"T"HH24:MI:SS.MS"Z"`, "2026-03-01T14:05:09.25Z", "2026-03-01 14:05:09.25"}, {"YYYYMMDDHH24MISS", "20260301140509", "2026-03-01 14:05:09"},
		{"MM/DD/YYYY HH12:MI AM", "3/1/2026 12:05 am", "2026-03-01 00:05:00"}, {"MM/DD/YYYY HH:MI PM", "3/1/2026 12:05 PM", "2026-03-01 12:05:00"},
		{"MM/DD/YYYY HH12:MI AM", "3/1/2026 2:05PM", "2026-03-01 14:05:00"}, {"MM/DD/YYYY HH:MI", "3/1/2026 12:05", "2026-03-01 00:05:00"},
		{"MM/DD/YYYY HH:MI", "3/1/2026 13:05", "NULL"}, {"HH24:MI", "17:45", "0001-01-01 17:45:00"}, {"YYYY年MM月DD日", "2026年3月1日", "2026-03-01 00:00:00"},
		{"%d.%m.%Y %H:%M", "01.03.2026 14:05", "2026-03-01 14:05:00"}, {"%b %e, %y", "Mar 1, 26", "2026-03-01 00:00:00"},
		{"%Y-%m-%dT%H:%M:%S%z", "2026-03-01T14:05:00-0330", "2026-03-01 17:35:00"}, {"YYYY-MM-DD HH24:MI TZH:TZM", "2026-03-01 14:05 +02", "2026-03-01 12:05:00"},
		{"%F %T%z", "2026-03-01 14:05:00Z", "2026-03-01 14:05:00"},
	}
	enginetest.Each(t, func(t *testing.T, url string) {
		table := openSample(t, url)
		for _, c := range cases {
			table.Want(t, "func.to_timestamp("+exprparse.Quote(c.text)+", "+exprparse.Quote(c.format)+")", c.want)
		}
		table.Want(t, "func.to_date('2026-03-01 14:05:00', 'YYYY-MM-DD')", "2026-03-01")
		table.Want(t, "func.to_date(20260301, 'YYYYMMDD')", "2026-03-01")
	})
}

func TestNumbersInsideText(t *testing.T) {
	cases := map[string][]string{
		"numericize(?)": {
			"USD -5", "-5", "-USD 5", "-5", "$-5.25", "-5.25", "5.00-", "-5", "$(12)", "-12", "(12.5%)", "-12.5", "−3", "-3", "+4", "4", "e-mail 5", "5", "12 (net)", "12",
			".5", "0.5", "-.5", "-0.5", "Rs.500", "500", "7.", "7", "1e3", "1000", "1 234.5", "1234.5", "1'234", "1234", "12,34,567", "1234567", "1,000, or so", "1000",
			"12,5", "NULL", "1.234,5", "NULL", "1,2345", "NULL", "1.2.3", "NULL", "n/a", "NULL", "-", "NULL", "", "NULL", "1e99", "NULL",
			"$1.5M", "NULL", "2k", "NULL", "1.5bn", "NULL", "€3 Mio.", "NULL", "4 Million", "NULL", "$2K", "NULL", "($2.5 MM)", "NULL", "$1t", "NULL",
			"12 kEUR", "NULL", "5万", "NULL", "3 млн", "NULL", "3-5", "NULL", "12 or 13", "NULL", "3 of 10", "NULL", "1/2", "NULL", "1½", "NULL",
			"<5", "NULL", "10:30", "NULL", "250g", "250", "12 mm", "12", "5 km", "5", "7 kr", "7", "3 boxes", "3", "1.5K", "1.5",
		},
		"metric_multiply(?)":         {"2m", "2000000", "-$1.5 B", "-1500000000", "3G", "3000000000", "1T", "1000000000000", "2 million", "2000000", "5 kg", "5", "K", "NULL", "3 of 4K", "NULL", "2 lakh", "NULL"},
		"numericize(?, strict=True)": {"1.5K", "NULL", "1.5", "1.5"},
		"decimal_comma(?)":           {"-0,25", "-0.25", "1.000", "1000", "1 234,5", "1234.5", "12.5", "NULL"},
		"integerize_round(?)":        {"-2.5", "-3", "1e30", "NULL"},
		"to_number(?, '9,999.99')":   {"42", "42", "-1,234.567", "-1234.56", " 7.5 ", "7.5", "1x2", "NULL", "", "NULL"},
		"to_number(?, 'L9G999D99')":  {"$1,234.50", "1234.5"},
		"to_number(?, '999PR')":      {"<12>", "-12"},
		"excel_date(?)":              {"1", "1900-01-01", "60", "NULL", "45351.75", "2024-02-29", "-1", "NULL", "1e20", "NULL", "soon", "NULL"},
		"unix_to_timestamp(?)":       {"-0.5", "1969-12-31 23:59:59.5", "1767225600000", "NULL"},
		"zfill(?, 4)":                {"-7", "-007", "", "0000", "12345", "12345"},
	}
	enginetest.Each(t, func(t *testing.T, url string) {
		table := openSample(t, url)
		for call, pairs := range cases {
			for i := 0; i < len(pairs); i += 2 {
				table.Want(t, "func."+strings.Replace(call, "?", exprparse.Quote(pairs[i]), 1), pairs[i+1])
			}
		}
	})
}
