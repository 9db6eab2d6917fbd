package infer_test

import (
	"cmp"
	"strconv"
	"strings"
	"testing"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/feed"
	"weft/model"
)

// column is the cells of a CSV column, with | between them, and what a step says about it.
type column struct {
	cells      string
	saved      model.SourceColumn
	semicolons bool
}

func (c column) profile(t *testing.T) (*infer.Profile, infer.Setting) {
	t.Helper()
	rules, err := infer.NewRules(model.SourceOptions{}, c.saved, true)
	if err != nil {
		t.Fatal(err)
	}
	profile := infer.NewProfile(rules)
	for i, text := range strings.Split(c.cells, "|") {
		profile.Add(grid.Cell{Text: []byte(text)}, infer.Place{Line: int64(i + 1)})
	}
	setting := infer.Setting{Semicolons: c.semicolons}
	setting.Consider(profile, 0)
	return profile, setting
}

// read returns the column's reading, its values with ∅ for NULL, and the number that were lost.
func (c column) read(t *testing.T) (reading infer.Reading, values string, lost int64) {
	t.Helper()
	profile, setting := c.profile(t)
	reading = profile.Decide([]infer.Setting{setting})
	reader := infer.NewReader(&reading, nil, 0, reading.Trim)
	reader.Start()
	cells := strings.Split(c.cells, "|")
	for _, text := range cells {
		reader.Read(&grid.Cell{Text: []byte(text)}, 0)
	}
	var tally infer.Tally
	batch := feed.Batch{Rows: len(cells), Vectors: []feed.Vector{reader.Finish(&tally)}}
	var converted []string
	for value := range strings.Lines(string(batch.AppendCSV(nil, []model.Type{infer.StoredType(reading.Type)}))) {
		value = strings.Trim(value, "\"\n")
		if number, err := strconv.ParseFloat(value, 64); err == nil && reading.Type.IsNumber() {
			value = strconv.FormatFloat(number, 'f', -1, 64)
		}
		converted = append(converted, cmp.Or(value, "∅"))
	}
	return reading, strings.Join(converted, "|"), tally.Count
}

func TestTypesAreInferred(t *testing.T) {
	for _, c := range []struct{ cells, dtype, values string }{
		{"1|-20||300", "bigint", "1|-20|∅|300"},
		{" 1 |NA", "bigint", "1|∅"},
		{"007|12", "text", "007|12"},
		{"10000000000000000000", "numeric(38,0)", "10000000000000000000"},
		{"1.5|2.25", "numeric(18,2)", "1.5|2.25"},
		{"1,234.50|7", "numeric(18,2)", "1234.5|7"},
		{"1.234,50|0,25", "numeric(18,2)", "1234.5|0.25"},
		{"1e3|2.5", "float", "1000|2.5"},
		{"TRUE|false", "boolean", "true|false"},
		{"yes|no", "text", "yes|no"},
		{"2024-02-29", "date", "2024-02-29"},
		{"2023-02-29", "text", "2023-02-29"},
		{"31/12/2026|1/2/2026", "date", "2026-12-31|2026-02-01"},
		{"5 Sept 2026", "date", "2026-09-05"},
		{"2026-03-01T14:05|2026-03-02", "timestamp", "2026-03-01 14:05:00|2026-03-02 00:00:00"},
		{"2026-03-01 14:05:00+01", "timestamptz", "2026-03-01 13:05:00+00"},
		{"2:05:00 PM", "time", "14:05:00"},
		{"12:30", "text", "12:30"},
		{"1.2.10", "text", "1.2.10"},
	} {
		reading, values, _ := column{cells: c.cells}.read(t)
		if reading.Type.String() != c.dtype || values != c.values {
			t.Errorf("%s is read as %s %s, want %s %s", c.cells, reading.Type, values, c.dtype, c.values)
		}
	}
}

func TestAColumnThatStaysTextSaysWhy(t *testing.T) {
	for _, c := range []struct {
		column
		remark  string
		choices int
	}{
		{column{cells: "01/02/2026|03/04/2026"}, "the order of day and month", 2},
		{column{cells: "1,500|2,250"}, "for decimals or for thousands", 2},
		{column{cells: "1.500|2.250", semicolons: true}, "for decimals or for thousands", 2},
		{column{cells: "1.5|2,5"}, "some a decimal comma", 0},
		{column{cells: "1|2|many"}, "mostly numbers", 1},
		{column{cells: "$5|€7"}, "two currencies", 0},
		{column{cells: "2026-03-01 14:05:00Z|2026-03-01 14:05:00"}, "only some of its times have a zone", 1},
	} {
		r, _, _ := c.read(t)
		if !r.Type.Is(model.Text) || !strings.Contains(r.Remark.Text, c.remark) || len(r.Remark.Choices) != c.choices {
			t.Errorf("%s is %s with %d choices and %q, want text with %d and %q", c.cells, r.Type, len(r.Remark.Choices), r.Remark.Text, c.choices, c.remark)
		}
	}
}

func TestASavedTypeCountsWhatItLoses(t *testing.T) {
	for _, c := range []struct {
		cells, dtype, format, values string
		lost                         int64
	}{
		{"1.50|2.505|x", "numeric(4,2)", "", "1.5|2.51|∅", 2},
		{"32767|32768|007", "smallint", "", "32767|∅|7", 2},
		{"yes|0|maybe", "boolean", "", "true|false|∅", 1},
		{"2026-03-01 00:00|2026-03-01 10:00", "date", "", "2026-03-01|2026-03-01", 1},
		{"1/2/69|1/2/70|30/2/70", "date", "d/m/yy", "2069-02-01|1970-02-01|∅", 1},
		{"20260301 02:05pm", "timestamp", "%Y%m%d %I:%M%p", "2026-03-01 14:05:00", 0},
	} {
		_, values, lost := column{cells: c.cells, saved: model.SourceColumn{DType: c.dtype, DateFormat: c.format}}.read(t)
		if values != c.values || lost != c.lost {
			t.Errorf("%s as %s is %s and loses %d, want %s and %d", c.cells, c.dtype, values, lost, c.values, c.lost)
		}
	}
}

func TestWrongRulesAreRefused(t *testing.T) {
	for want, saved := range map[string]model.SourceColumn{
		"has the unknown code %q":  {DateFormat: "%Y-%m-%q"},
		"needs a year and a month": {DateFormat: "DD/MM"},
		"must differ":              {Decimal: ",", Thousands: ","},
	} {
		if _, err := infer.NewRules(model.SourceOptions{}, saved, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", saved, err, want)
		}
	}
}

func TestAddedValuesAreSpelledAsTheColumnIs(t *testing.T) {
	for _, c := range []struct {
		cells, value string
		kind         model.Kind
		want         string
	}{
		{"1.234,50", "98765.4", model.Numeric, "98.765,4"},
		{"31.12.2026", "2027-01-02", model.Date, "02.01.2027"},
		{"2026-03-01T14:05:00", "2027-01-02 03:04:05", model.Timestamp, "2027-01-02T03:04:05"},
		{"01/02/2026", "2027-01-02", model.Date, ""}, // refused, since it could be misread
	} {
		profile, setting := column{cells: c.cells}.profile(t)
		got, err := profile.Speller(setting).Respell([]byte(c.value), model.Of(c.kind))
		if string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s after %s is %q, %v, want %q", c.value, c.cells, got, err, c.want)
		}
	}
}
