package datafile_test

import (
	"strings"
	"testing"

	"weft/engine/datafile"
	"weft/model"
)

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	const cents = "numeric(18,2)"
	checkReadings(t, []reading{
		inferred("dollars", "$1,200.50 / -$3 / $-4 / ($5.25) / $ (6.00) / 7", cents, "1200.50 / -3.00 / -4.00 / -5.25 / -6.00 / 7.00"),
		inferred("whole dollars", "$1,200 / $870", "bigint", "1200 / 870"),
		inferred("euros", "1.200,50 € / -3,25\u00a0€ / €4", cents, "1200.50 / -3.25 / 4.00"),
		inferred("reais", "R$ 12,50", cents, "12.50"),
		inferred("negatives", "20.00 / (12.50) / 3.25- / –1", cents, "20.00 / -12.50 / -3.25 / -1.00"),
		inferred("spaces", "12 400 / 870 / 1'000", "bigint", "12400 / 870 / 1000"),
		inferred("full width", "１２．５０ / －３ / １，２００．２５", cents, "12.50 / -3.00 / 1200.25"),
		inferred("a point beside a long whole number", "1.250 / 1870", "numeric(18,3)", "1.250 / 1870.000"),
		inferred("exponents", "1E+03 / 2E3", "float", "1000 / 2000"),
		inferred("long", "1234567.123456789012345678 / 1", "numeric(38,18)", "1234567.123456789012345678 / 1.000000000000000000"),
		inferred("a float's own digits", "1.000000000000000056e-01", "float", "0.1"),
		column("too long", "0."+strings.Repeat("123", 14), "", "float", "0.12312312312312312", "v 1 0."+strings.Repeat("123", 14), ""),
		saved("float", "0.123456789012345678901", "0.12345678901234568", "v 1 0.123456789012345678901"),
		saved("numeric(18,3)", "1.250 / 870", "1.250 / 870.000", ""),
		saved(cents, "$5 / (1) / 1E3 / +44", "5.00 / -1.00 / 1000.00 / 44.00", ""),
		column("accounting dash", "$5.00 / $ -", "", cents, "5.00 / ∅", "v 1 $ -", ""),
		column("percent as number", "12% / -3.5 %", "source_options: {percent: number}", "numeric(18,1)", "12.0 / -3.5", "", ""),
		column("percent as fraction", "120% / -3.5% / 0", "source_options: {percent: fraction}", "numeric(18,3)", "1.200 / -0.035 / 0.000", "", ""),
		staysText("wells", "1E3 / 10E2 / 120", ""),
		staysText("dialling codes", "+44 / +1", ""),
		staysText("sort codes", "30-11-42 / 20-45-77 / 20-11-12", ""),
		staysText("sort codes like dates", "30-11-35", "codes"),
		staysText("no numbers", "--5 / -(5) / $5$ / $ / 5%% / $5%", ""),
		inferred("unpadded dates", "2025-1-5 / 2025-10-16 / 2025-2-03", "date", "2025-01-05 / 2025-10-16 / 2025-02-03"),
		column("first year", "23/04/58 / 29/02/04", "source_options: {first_year: 1930}", "date", "1958-04-23 / 2004-02-29", "", ""),
		{name: "no such year", content: "v\n1\n", step: "source_options: {first_year: 30}", refusal: "first_year"},
		{name: "money stored as text", file: "in.json", content: `[{"v":"$1,200.50"},{"v":"$3"}]`, rows: "1200.50 / 3.00"},
	})
}

// stopped names the uses that a column's doubts stop.
func stopped(doubts model.Doubts) (uses, message string) {
	for _, use := range [][2]string{
		{"reading", doubts.Reading}, {"naming", doubts.Naming}, {"conversion", doubts.Conversion},
		{"order", doubts.Order}, {"key", doubts.Key}, {"overwrite", doubts.Overwrite},
	} {
		if use[1] != "" {
			uses = strings.TrimSpace(uses + " " + use[0])
			message = use[1]
		}
	}
	return uses, message
}

func TestAColumnsQuestionStopsItsUsesUntilItIsAnswered(t *testing.T) {
	const open = "conversion order"
	savedAs := func(keys string) string { return "source_columns: [{source: v, " + keys + "}]" }
	d := newDesk(t)
	for _, c := range []struct{ values, step, stops, says, answers string }{
		{"12% / 3.5%", "", open, "percent", "12.0 / 3.5; 0.120 / 0.035"},
		{"$12.50 / €3.00", "", open, "€", ""},
		{"12 EUR / 3 EUR", "", open, "numericize", ""},
		{"1.250 / 870", "", open, "decimal", "1.250 / 870.000; 1250 / 870"},
		{"(212) / (415)", "", open, "dtype", "-212 / -415"},
		{"23/04/58 / 17/01/85", "", open, "first_year", "1958-04-23 / 1985-01-17; 2058-04-23 / 1985-01-17"},
		{"$5 / $7 / soon", "", open, "mostly numbers", "5 / 7 / ∅"},
		{"5 / 70 / soon", "", "order", "mostly numbers", "5 / 70 / ∅"},
		{"3.1 / 2.0 / 3.10", "", "key overwrite", "3.10", "3.10 / 2.00 / 3.10"},
		{"3 / 3.0", "", "key overwrite", "3.0", "3.0 / 3.0"},
		{"3.1 / 2.20", "", "", "", ""},
		{"$3.10", "", "overwrite", "currency", ""},
		{"3.1 / 3.10", savedAs("dtype: numeric"), "", "", ""},
		{"12%", savedAs("dtype: text"), "", "", ""},
		{"12%", savedAs("dtype: float"), "reading", "percent", "12; 0.12"},
		{"1.250 / 870", savedAs("dtype: bigint"), "reading", "decimal", "1 / 870; 1250 / 870"},
		{"12.50 / 3", savedAs(`dtype: float, decimal: ","`), "reading", "decimal", ""},
		{"01/02/2025 / 01/13/2025", savedAs("dtype: date, date_format: DD/MM/YYYY"), "reading", "other order", ""},
		{"46023 / 46024", savedAs("dtype: date"), "reading", "excel_date", ""},
		{"5 EUR / 6 EUR", savedAs("dtype: bigint"), "reading", "numericize", ""},
		{"01/02/58", savedAs("dtype: date, date_format: DD/MM/YY"), "reading", "first_year", "1958-02-01; 2058-02-01"},
	} {
		d.run(c.values+" "+c.step, func(d *desk) {
			d.put("in.csv", column("", c.values, "", "", "", "", "").content)
			src := d.source("in.csv", c.step)
			table := d.open(src, datafile.Exact)
			stops, message := stopped(table.Doubts[0])
			d.equal("stops", stops, c.stops)
			d.equal(message+" says "+c.says, strings.Contains(message, c.says), true)
			src.Saved = table.SourceColumns
			stops, _ = stopped(d.open(src, datafile.Exact).Doubts[0])
			d.equal("saving is no answer", stops, strings.TrimPrefix(c.stops, "overwrite"))
			var answers []string
			for _, ambiguity := range table.Ambiguities {
				for _, answer := range ambiguity.Readings {
					src.Saved = []model.SourceColumn{answer.Column}
					answered := d.open(src, datafile.Exact)
					d.equal("doubts after "+answer.Label, answered.Doubts[0], model.Doubts{})
					answers = append(answers, d.rows(answered))
				}
			}
			d.equal("answers", strings.Join(answers, "; "), c.answers)
		})
	}
}

func TestNumbersStoredAsText(t *testing.T) {
	d := newDesk(t)
	for content, want := range map[string]string{
		`[{"v":"10115"},{"v":"80331"}]`: "", `[{"v":"9"},{"v":"100"}]`: "order", `[{"v":"1.250"},{"v":"870"}]`: "conversion order",
	} {
		d.put("in.json", content)
		table := d.open(d.source("in.json", ""), datafile.Exact)
		stops, _ := stopped(table.Doubts[0])
		d.equal(content, stops, want)
		d.equal("type", describe(table), "v text")
	}
}

func TestTheFilesOfAPatternDiffer(t *testing.T) {
	d := newDesk(t)
	d.run("in their number marks", func(d *desk) {
		d.put("m1.csv", "k;n\na;1.250\nb;2,5\n")
		d.put("m2.csv", "k,n\nc,\"1,250\"\nd,2.5\n")
		d.check("m*.csv", reading{rows: "a|1250.0 / b|2.5 / c|1250.0 / d|2.5"})
		d.put("m3.csv", "k;n\ne;1.250\n")
		d.checkNotes(d.open(d.source("m*.csv", ""), datafile.Exact).Notes, "!line 2 of m3.csv")
	})
	d.run("in their names", func(d *desk) {
		d.put("m1.csv", "k,paid\na,1\n")
		d.put("m2.csv", "K,Paid USD\nb,2\n")
		d.put("m3.csv", "k\n")
		_, message := stopped(d.open(d.source("m*.csv", ""), datafile.Exact).Doubts[1])
		d.equal(message, strings.HasPrefix(message, `the column "paid" is not in m2.csv. `), true)
		d.check("m*.csv", reading{step: "source_columns: [{source: paid, aliases: [paid usd]}]", columns: "k text, paid bigint", rows: "a|1 / b|2"})
		d.check("m2.csv", reading{step: "source_columns: [{source: paid, aliases: [paid usd]}]", columns: "K text, paid bigint", rows: "b|2"})
		d.check("m2.csv", reading{step: "source_columns: [{source: paid, dtype: date, optional: true}]", rows: "b|2|∅"})
		d.equal("optional", d.open(d.source("m*.csv", "source_columns: [{source: paid, optional: true}]"), datafile.Exact).Doubts[1], model.Doubts{})
		d.put("both.csv", "paid usd,paid\n1,2\n")
		d.check("both.csv", reading{step: "source_columns: [{source: paid, aliases: [paid usd]}]", columns: "paid usd bigint, paid bigint", rows: "1|2"})
	})
}
