package datafile_test

import (
	"strings"
	"testing"

	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
)

// column is a file whose one column, v, has the values, which are joined by " / ".
func column(name, values, step, dtype, rows, lost, note string) reading {
	content := "v\n\"" + strings.ReplaceAll(values, " / ", "\"\n\"") + "\"\n"
	return reading{name: name, content: content, step: step, columns: "v " + dtype, rows: rows, lost: lost, note: note}
}

func inferred(name, values, dtype, rows string) reading {
	return column(name, values, "", dtype, rows, "", "")
}

func staysText(name, values, note string) reading {
	return column(name, values, "", "text", values, "", note)
}

func saved(dtype, values, rows, lost string) reading {
	return column(dtype+" "+values, values, `source_columns: [{source: v, dtype: "`+dtype+`"}]`, dtype, rows, lost, "")
}

func TestNumbers(t *testing.T) {
	checkReadings(t, []reading{
		inferred("bits", "0 / 1", "bigint", "0 / 1"),
		inferred("signs", "+5 / -7 / −2 / 9223372036854775807", "bigint", "5 / -7 / -2 / 9223372036854775807"),
		inferred("past bigint", "9223372036854775808 / 1", "numeric(38,0)", "9223372036854775808 / 1"),
		staysText("past numeric", strings.Repeat("1", 39), ""),
		inferred("decimals", "2 / 0.10 / -.5", "numeric(18,2)", "2.00 / 0.10 / -0.50"),
		inferred("ten places", "123456.0123456789", "numeric(38,10)", "123456.0123456789"),
		inferred("eleven places", "0.12345678901", "float", "0.12345678901"),
		inferred("exponent", "1e3 / 2.5", "float", "1000 / 2.5"),
		inferred("late decimal", strings.Repeat("2 / ", 3000)+"2.5", "numeric(18,1)", strings.Repeat("2.0 / ", 3000)+"2.5"),
		staysText("zero-led", "731 / 00731", ""),
		staysText("phone numbers", "+4712345678 / +4787654321", ""),
		staysText("addresses", "192.168.100.200 / 10.100.100.101", ""),
		staysText("hex and underscores", "0x1F / 1_000 / 1e400", ""),
		staysText("one stray value", "1 / 2 / 12 EUR", `!"12 EUR" in line 4`),
		inferred("thousands commas", "1,234.5 / 12,345,678 / 7", "numeric(18,1)", "1234.5 / 12345678.0 / 7.0"),
		inferred("lakhs", "1,23,456.50", "numeric(18,2)", "123456.50"),
		inferred("thousands points", "1.234,5 / 2.500 / 0,25", "numeric(18,2)", "1234.50 / 2500.00 / 0.25"),
		inferred("thousands spaces", "1 234,5 / 2\u00a0000", "numeric(18,1)", "1234.5 / 2000.0"),
		inferred("apostrophes", "1'234.50", "numeric(18,2)", "1234.50"),
		inferred("zero settles it", "0,500 / 1,250", "numeric(18,3)", "0.500 / 1.250"),
		inferred("points without semicolons", "2.500 / 1.250", "numeric(18,3)", "2.500 / 1.250"),
		staysText("commas in doubt", "1,234 / 5,678", "!Set decimal"),
		staysText("both marks", "1.5 / 2,5", "!decimal"),
		staysText("wrong groups", "1,23,4 / 12,34.5", ""),
		column("decimal given", "1,234 / 5", `source_options: {decimal: ","}`, "numeric(18,3)", "1.234 / 5.000", "", ""),
		column("thousands given", "1.234 / 5", `source_options: {thousands: "."}`, "bigint", "1234 / 5", "", ""),
		column("decimal does not fit", "1.5", `source_options: {decimal: ","}`, "text", "1.5", "", "!does not fit decimal"),
		{name: "points under semicolons", content: "a;b\nx;2.500\ny;1.250\n", rows: "x|2.500 / y|1.250", columns: "a text, b text", note: "!Set decimal"},
		{name: "another column settles it", content: "a;b\n1,5;2.500\n", rows: "1.5|2500"},
		{name: "bare decimal commas", content: "v\n12,5\n3,75\n4\n", rows: "12.50 / 3.75 / 4.00", note: "decimal comma"},
		{name: "same marks", content: "v\n1\n", step: `source_options: {decimal: ",", thousands: ","}`, refusal: "must differ"},
	})
}

func TestDates(t *testing.T) {
	format := func(pattern string) string { return `source_options: {date_format: "` + pattern + `"}` }
	checkReadings(t, []reading{
		inferred("iso", "2024-02-29", "date", "2024-02-29"),
		inferred("a time among dates", "2024-02-29 / 2024-03-01T10:30 / 2024-03-01 10:30:01.5", "timestamp", "2024-02-29 00:00:00 / 2024-03-01 10:30:00 / 2024-03-01 10:30:01.5"),
		inferred("zones", "2024-03-01T10:30:00Z / 2024-03-01 10:30:00+02:00 / 2024-03-01 10:30 -0130", "timestamptz", "2024-03-01 10:30:00+00 / 2024-03-01 08:30:00+00 / 2024-03-01 12:00:00+00"),
		inferred("times", "09:30:00 / 1:05:00 PM", "time", "09:30:00 / 13:05:00"),
		inferred("day first", "04/07/2023 / 19/07/2023", "date", "2023-07-04 / 2023-07-19"),
		inferred("month first", "4/7/2023 12:05 AM / 7/19/2023 10:00:00 PM", "timestamp", "2023-04-07 00:05:00 / 2023-07-19 22:00:00"),
		inferred("dots", "31.01.2024", "date", "2024-01-31"),
		inferred("year first", "2024/01/02", "date", "2024-01-02"),
		inferred("month names", "3 Jan 2024 / 4 SEPTEMBER 2024", "date", "2024-01-03 / 2024-09-04"),
		inferred("short year", "1/31/24 / 2/3/99", "date", "2024-01-31 / 1999-02-03"),
		staysText("in doubt", "04/07/2023 / 05/08/2023", "!DD/MM/YYYY or MM/DD/YYYY"),
		staysText("year in doubt", "19/07/23", "!date_format"),
		staysText("both orders", "19/07/2023 / 07/19/2023", "!date_format"),
		staysText("iso and local", "2023-07-01 / 19/07/2023", "!date_format"),
		staysText("no such day", "2023-02-28 / 2023-02-30", "!mostly dates"),
		staysText("some zones", "2024-03-01 10:30:00Z / 2024-03-01 10:30:00", "!zone"),
		staysText("versions", "1.2.10 / 1.3.11", ""),
		column("format", "04/07/2023 / 2023-01-02", format("MM/DD/YYYY"), "date", "2023-04-07 / 2023-01-02", "", ""),
		column("percent format", "04/07/23 1405", format("%d/%m/%y %H%M"), "timestamp", "2023-07-04 14:05:00", "", ""),
		column("packed format", "20230704", format("yyyymmdd"), "date", "2023-07-04", "", ""),
		column("format does not fit", "19.07.2023", format("MM/DD/YYYY"), "text", "19.07.2023", "", "!does not fit date_format"),
		{name: "bad format", content: "v\n1\n", step: format("DD/MM"), refusal: "date_format & needs a year"},
	})
}

func TestNulls(t *testing.T) {
	checkReadings(t, []reading{
		inferred("booleans", "true / FALSE", "boolean", "true / false"),
		staysText("yes and no", "yes / no / T", ""),
		staysText("markers in text", "NA / null / - / Namibia", ""),
		staysText("only markers", "NA / NA", ""),
		column("markers in numbers", "1 / NA / #N/A / - / NA / . / NaN", "", "bigint", "1 / ∅ / ∅ / ∅ / ∅ / ∅ / ∅", "v 6 NA #N/A -", ""),
		column("markers in dates", "19/07/2023 / null", "", "date", "2023-07-19 / ∅", "v 1 null", ""),
		column("listed", "1 / NA / -999 / n/a", "source_options: {null_values: [NA, -999]}", "bigint", "1 / ∅ / ∅ / ∅", "v 1 n/a", ""),
		column("listed in text", "x / NA", "source_options: {null_values: [NA]}", "text", "x / ∅", "", ""),
		{name: "empty and quoted", content: "n,t\n1,\n\"\",\"\"\n", columns: "n bigint, t text", rows: "1|∅ / ∅|"},
	})
}

func TestSavedTypes(t *testing.T) {
	checkReadings(t, []reading{
		saved("text", "007 / 1.50", "007 / 1.50", ""),
		saved("bigint", "2.5 / -2.5 / 2.4 / 3.00 / 1e3 / 5e-1", "3 / -3 / 2 / 3 / 1000 / 1", "v 4 -2.5 2.4 2.5"),
		saved("bigint", "1_000 / 0x10 / 12 EUR / 7", "∅ / ∅ / ∅ / 7", "v 3 0x10 12 EUR 1_000"),
		saved("bigint", "00731 / 0", "731 / 0", "v 1 00731"),
		saved("smallint", "32767 / 32768 / -32768 / 32767.5", "32767 / ∅ / -32768 / ∅", "v 2 32767.5 32768"),
		saved("numeric(5,2)", "1.005 / 999.994 / 999.995 / 1.500 / -0.001", "1.01 / 999.99 / ∅ / 1.50 / 0.00", "v 4 -0.001 1.005 999.994"),
		saved("numeric(18,2)", "12,5 / 1.204,75 / oops", "12.50 / 1204.75 / ∅", "v 1 oops"),
		saved("numeric(2,2)", "0.5 / 1.0", "0.50 / ∅", "v 1 1.0"),
		saved("float", "1.5 / 1e400 / 9007199254740993", "1.5 / ∅ / 9.007199254740992e+15", "v 2 1e400 9007199254740993"),
		saved("boolean", "Yes / 0 / t / maybe", "true / false / true / ∅", "v 1 maybe"),
		saved("date", "2023-01-02 00:00 / 2023-01-02 10:30 / 2023-02-30 / today", "2023-01-02 / 2023-01-02 / ∅ / ∅", "v 3 2023-01-02 10:30 2023-02-30 today"),
		saved("date", "04/07/2023 / 19/07/2023 / soon", "2023-07-04 / 2023-07-19 / ∅", "v 1 soon"),
		saved("timestamp", "2023-01-02 10:00:00.1234567 / 2023-01-02 10:00:00+02 / 2023-01-02 24:00", "2023-01-02 10:00:00.123456 / ∅ / ∅", "v 3 2023-01-02 10:00:00+02 2023-01-02 10:00:00.1234567 2023-01-02 24:00"),
		saved("time", "10:30 / 25:00", "10:30:00 / ∅", "v 1 25:00"),
		saved("uuid", "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 / no", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 / ∅", "v 1 no"),
		saved("json", "[1] / {no", "[1] / ∅", "v 1 {no"),
		column("date in doubt", "04/07/2023", "source_columns: [{source: v, dtype: date}]", "date", "∅", "v 1 04/07/2023", "!date_format"),
		column("number in doubt", "1,234 / 5", "source_columns: [{source: v, dtype: bigint}]", "bigint", "∅ / 5", "v 1 1,234", "!decimal"),
		{name: "unknown type", content: "v\n1\n", step: "source_columns: [{source: v, dtype: bigitn}]", refusal: "bigint"},
	})
}

func TestEachReadingOfADoubtSettlesIt(t *testing.T) {
	d := newDesk(t)
	d.put("in.csv", "day;n\n04/07/2023;2.500\n")
	src := d.source("in.csv", "")
	doubts := d.open(src, datafile.Exact).Ambiguities
	d.equal("doubts", len(doubts), 2)
	for i, want := range []string{"2023-07-04|2.500", "2023-04-07|2500"} {
		src.Saved = []model.SourceColumn{doubts[0].Readings[i].Column, doubts[1].Readings[i].Column}
		table := d.open(src, datafile.Exact)
		d.equal("rows", d.rows(table), want)
		d.equal("notes", len(table.Notes), 0)
	}
}

func TestCleanFileHasSQLThatAPersonCanRun(t *testing.T) {
	d := newDesk(t)
	d.put("in.csv", "Report\nid,mass\n1,NA\n2,3.5\n")
	query, _ := d.open(d.source("in.csv", ""), datafile.Exact).PlainSelect([]datafile.Pick{{Index: 0, As: "id"}, {Index: 1, As: "kg"}}, "n")
	d.equal("query", dialect.DuckDB.SQL(query), `SELECT
  "id",
  CAST(nullif("mass", 'NA') AS decimal(18,1)) AS "kg",
  row_number() OVER () AS "n"
FROM read_csv(
  '`+d.path("in.csv")+`',
  delim = ',', quote = '"', escape = '"', header = true, skip = 1,
  auto_detect = false, allow_quoted_nulls = false, hive_partitioning = false,
  columns = {'id': 'bigint', 'mass': 'text'})`)
}
