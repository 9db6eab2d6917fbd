package bind_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/internal/exprtest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func columns(t testing.TB, namesAndTypes ...string) []model.Column {
	t.Helper()
	var all []model.Column
	for i := 0; i < len(namesAndTypes); i += 2 {
		dtype, err := model.ParseType(namesAndTypes[i+1])
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, model.Column{Name: namesAndTypes[i], Type: dtype})
	}
	return all
}

func openOrders(t *testing.T, url string) *exprtest.Table {
	t.Helper()
	return exprtest.Open(t, url, columns(t, "id", "integer", "region", "text", "qty", "smallint", "Unit Price", "numeric(10,2)", "day", "date", "year", "integer"),
		[][]string{
			{"1", "east", "3", "19.99", "2026-01-31", "1"},
			{"2", "West", "-7", "0.05", "2024-02-29", "2"},
			{"3", "east", "0", "NULL", "NULL", "3"},
			{"4", "NULL", "NULL", "2.01", "2026-02-02", "4"},
		})
}

// check evaluates expressions and their wanted values, given in turn, over the orders on every engine.
func check(t *testing.T, pairs ...string) {
	t.Helper()
	enginetest.Each(t, func(t *testing.T, url string) {
		orders := openOrders(t, url)
		for i := 0; i < len(pairs); i += 2 {
			want(t, orders, pairs[i], pairs[i+1])
		}
	})
}

// beyondTrino has pieces of expressions that Trino refuses: SQL of the other engines' own, and what its support table lists.
var beyondTrino = []string{"op('<<')", "func.bit_or(", "|| E'", "unnest(func.array_agg(", "func.avg(sample.c.qty * table.id)"}

func want(t *testing.T, table *exprtest.Table, expression, values string) {
	t.Helper()
	if table.Scope.Dialect != dialect.Trino || !slices.ContainsFunc(beyondTrino, func(piece string) bool { return strings.Contains(expression, piece) }) {
		table.Want(t, expression, values)
		return
	}
	var refusal *exprtest.Refusal
	if _, err := table.Eval(expression); !errors.As(err, &refusal) || !strings.Contains(refusal.Message, "Trino") {
		t.Errorf("%s should be refused by the engine's name, and gives %v", expression, err)
	}
}

// openAwkward has the values at which engines tend to part: limits, halves, zeros, NULLs, quotes and other scripts.
func openAwkward(t *testing.T, url string) *exprtest.Table {
	t.Helper()
	return exprtest.Open(t, url, columns(t, "id", "integer", "small", "smallint", "big", "bigint", "money", "numeric(18,2)", "rate", "numeric(6,4)",
		"bare", "numeric", "ratio", "float", "name", "text", "spelled", "text", "day", "date", "seen", "timestamp", "zoned", "timestamptz",
		"clock", "time", "span", "interval", "flag", "boolean", "doc", "json"),
		[][]string{
			{"1", "3", "9007199254740993", "1234.50", "0.1250", "1.0000000001", "2.5", "  Ada  Lovelace ", "42", "2024-02-29", "2024-02-29 23:59:59", "2024-02-29 23:59:59+00", "23:59:59", "1 year 2 months 3 days 04:05:06", "true", `{"a":1,"b":["x",null],"c":{"a":"é\""}}`},
			{"2", "-7", "-5000000000", "-2.50", "-1.0005", "-0.5", "-0.75", "Éloïse café", " -7 ", "2023-01-31", "2023-03-12 02:30:00", "2023-03-12 02:30:00+05:30", "00:00:00", "-3 days", "false", `[1,"a",true]`},
			{"3", "0", "0", "0.00", "0.0000", "0", "0", "東京ガイド", "2.5", "2021-01-03", "2021-01-01 00:00:00", "2021-01-01 00:00:00+00", "12:00:00.5", "00:00:00", "true", `{}`},
			{"4", "12", "7", "0.05", "99.9999", "12345678.9", "1.005", "O'Brien-smith jr", "-$1,234.50", "2024-12-30", "2024-12-31 12:00:01.123456", "1969-12-31 23:59:59.5+00", "01:02:03", "49:30:00.25", "NULL", `"text"`},
			{"5", "NULL", "NULL", "99999999.99", "NULL", "NULL", "NULL", "50% off_sale", "1e3", "NULL", "NULL", "NULL", "NULL", "NULL", "false", "NULL"},
			{"6", "2", "255", "NULL", "1.5000", "0.3333333333", "100", `C:\temp\new`, "2023-02-30", "1900-03-01", "1969-07-20 20:17:40", "2000-01-01 00:00:00+00", "13:00:00", "-1 month 40 days", "true", `{"a":null,"b":[]}`},
			{"7", "32767", "-7", "-1234.57", "0.0001", "-99999.99995", "0.1", "", "2024-02-29 10:30", "2000-01-01", "1999-12-31 18:45:10", "2038-01-19 03:14:08+00", "18:45:10", "11 months -01:00:00", "false", `-1.5`},
			{"8", "-1", "3000000000", "2.01", "3.3333", "7", "-123456.789", "NULL", "NULL", "1999-07-04", "2024-07-04 09:05:00", "2024-07-04 09:05:00-08", "09:05:00", "1 day", "true", `null`},
			{"9", "1", "1", "0.50", "0.5000", "2.5", "0.00001234", "a\tb\u00a0\ne\u0301 😀", "yes", "2026-12-31", "2000-02-29 00:00:00.000001", "2026-03-29 01:00:00+00", "00:00:00.000001", "35 days 25:00:00", "NULL", `{"a":"12","b":[[1],{"a":2}]}`},
		})
}
