package bind_test

import (
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/internal/exprtest"
)

// textConversions has, for each type, texts and their values in turn.
var textConversions = map[string][]string{
	"smallint":     {"32767", "32767", "32767.5", "NULL", "-32768", "-32768", "-32769", "NULL"},
	"integer":      {" +42\t", "42", "2.5", "3", "-2.5", "-3", "-0.4", "0", "1e3", "1000", "1_000", "NULL", "0x10", "NULL", "1,000", "NULL", "2147483648", "NULL", "", "NULL", "٣", "NULL", "5.", "5", ".5", "1", "15e-1", "2"},
	"bigint":       {"9223372036854775807", "9223372036854775807", "9223372036854775808", "NULL", "-9223372036854775808", "-9223372036854775808", "1e999", "NULL", "9007199254740993.4", "9007199254740993"},
	"numeric(4,2)": {"99.994", "99.99", "99.995", "NULL", "-1.005", "-1.01", "NaN", "NULL", "1e-999", "0.00", "0.004999999999999999999999999", "0.00", "5e-3", "0.01"},
	"numeric(2,2)": {"0.5", "0.50", "-0.25", "-0.25", "1", "NULL"},
	"numeric":      {"1.50", "1.5", "0.00000000005", "0.0000000001", "1e27", "1000000000000000000000000000", "1e28", "NULL", "00731", "731"},
	"float":        {"100", "100", "1e15", "1e+15", "1e-5", "1e-05", "0.1", "0.1", "-0", "0", "1e400", "NULL", "1e-400", "0", "inf", "NULL", "0x10", "NULL", "123456789012345678", "1.2345678901234568e+17"},
	"boolean":      {" Yes ", "true", "F", "false", "0", "false", "tr", "NULL", "2", "NULL", "", "NULL"},
	"date": {"2024-02-29", "2024-02-29", "2023-02-29", "NULL", " 2024-03-01 ", "2024-03-01", "2024-03-01T23:59:59.9999999", "2024-03-01", "20240301", "NULL", "2024-3-1", "NULL",
		"0000-01-01", "NULL", "today", "NULL", "infinity", "NULL"},
	"timestamp": {"2024-03-01T14:05", "2024-03-01 14:05:00", "2024-03-01 14:05:00.1234567", "2024-03-01 14:05:00.123457", "2024-03-01 23:59:60", "NULL",
		"2024-03-01 10:00:00 PM", "NULL", "2024-03-01", "2024-03-01 00:00:00"},
	"timestamptz": {"2024-03-01 14:05:00+05:30", "2024-03-01 08:35:00+00", "2024-03-01T14:05Z", "2024-03-01 14:05:00+00", "2024-03-01 14:05:00-08", "2024-03-01 22:05:00+00", "2024-03-01 14:05", "2024-03-01 14:05:00+00"},
	"time":        {"9:05", "09:05:00", "23:59:59.5", "23:59:59.5", "24:00", "NULL", "noon", "NULL"},
	"interval":    {"1 year 2 mons", "1 year 2 mons", "-1 days +02:00:00", "-1 days +02:00:00", "90 Minutes", "01:30:00", "1.5 hours", "01:30:00", "2 weeks", "14 days", "soon", "NULL", "", "NULL"},
	"json":        {`{"a": [1, null]}`, `{"a": [1, null]}`, `"x"`, `"x"`, `{"a":1,}`, "NULL", "NaN", "NULL", "abc", "NULL", "", "NULL", "[1 2]", "NULL", "{'a': 1}", "NULL"},
	"uuid":        {"A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "a0eebc999c0b4ef8bb6d6bb9bd380a11", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "a0ee", "NULL"},
	"binary":      {`\x00ff`, `\x00ff`, "é", `\xc3a9`},
	"integer[]":   {`[1, "2", "x", null]`, "[1,2,null,null]", "[]", "[]", "7", "NULL"},
}

// A constant is converted while compiling and a column by the engine, with one result.
func TestTextConvertsOrBecomesNull(t *testing.T) {
	var rows [][]string
	for dtype, pairs := range textConversions {
		for i := 0; i < len(pairs); i += 2 {
			rows = append(rows, []string{dtype, pairs[i], pairs[i+1]})
		}
	}
	enginetest.Each(t, func(t *testing.T, url string) {
		table := exprtest.Open(t, url, columns(t, "dtype", "text", "x", "text", "want", "text"), rows)
		for dtype := range textConversions {
			// Every type sees the texts of all, and none may stop it.
			got, err := table.Eval("cast(x, '" + dtype + "')")
			if err != nil {
				t.Errorf("to %s: %v", dtype, err)
				continue
			}
			for i, row := range rows {
				if row[0] == dtype {
					if got[i] != row[2] {
						t.Errorf("a column with %q as %s is %s, want %s", row[1], dtype, got[i], row[2])
					}
					table.Want(t, "cast("+exprparse.QuoteVerbatim(row[1])+", '"+dtype+"')", row[2])
				}
			}
		}
	})
}

func TestEveryColumnConvertsAlikeOrIsRefused(t *testing.T) {
	reference := openAwkward(t, enginetest.Postgres(t))
	enginetest.Each(t, func(t *testing.T, url string) {
		other := openAwkward(t, url)
		for _, column := range other.Scope.Tables[0].Columns() {
			for name := range textConversions {
				to, _ := model.ParseType(name)
				v, lossy, err := other.Scope.Convert(bind.ColumnValue(column), to)
				if err != nil {
					if !strings.Contains(err.Error(), "cannot be converted") {
						t.Errorf("%s to %s: %v", column.Name, to, err)
					}
					continue
				}
				before, _ := other.Values(bind.ColumnValue(column))
				got, err := other.Values(v)
				want, _ := reference.Eval("cast(" + column.Name + ", '" + name + "')")
				if err != nil || !slices.Equal(got, want) {
					t.Errorf("%s to %s: %v\n got: %q\nwant: %q", column.Name, to, err, got, want)
					continue
				}
				for i := range got {
					if !lossy && got[i] == exprtest.Null && before[i] != exprtest.Null {
						t.Errorf("%s to %s loses %q, and is not called lossy", column.Name, to, before[i])
					}
				}
			}
		}
	})
}
