package catalog_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"weft/engine/enginetest"
	"weft/model"
	"weft/sqlgen/internal/exprtest"
)

// These tests hold for every version of PostgreSQL, and dwell on what the older ones must spell in another way.

func textTable(t *testing.T, texts ...string) *exprtest.Table {
	t.Helper()
	var rows [][]string
	for _, text := range texts {
		rows = append(rows, []string{text})
	}
	return exprtest.Open(t, enginetest.Postgres(t), []model.Column{{Name: "x", Type: model.Of(model.Text)}}, rows)
}

func TestPostgresNormalizesAsUnicodeDoes(t *testing.T) {
	// Letters, marks of several classes, Hangul, kana, vowels that join as letters, and characters that never stay.
	pool := []rune("aeoAuιя <=\n'\u0301\u0302\u0308\u031b\u0323\u0327\u0338\u0344\u0345\u034f\u05bc\u093c\u0f71\u0f73\u3099" +
		"éậǖᾴйшקक\u0958\u1100\u1161\u11a8가각かが\u0b47\u0b3e\u0dd9\u0dcf\u0dca\u212b\uf900\U0002f800\U0001d15e\U00011099\U000110ba😀")
	random := rand.New(rand.NewPCG(1, 1))
	texts := []string{""}
	for range 1500 {
		text := make([]rune, 1+random.IntN(7))
		for i := range text {
			text[i] = pool[random.IntN(len(pool))]
		}
		texts = append(texts, string(text))
	}
	for r := rune(0xc0); r < 0x3100; r++ {
		if apart := norm.NFD.String(string(r)); apart != string(r) {
			texts = append(texts, string(r)+" "+apart)
		}
	}
	accents := regexp.MustCompile("[\u0300-\u036f]")
	table := textTable(t, texts...)
	for expression, want := range map[string]func(string) string{
		"func.normalize_unicode(x)": norm.NFC.String,
		"func.strip_accents(x)":     func(text string) string { return norm.NFC.String(accents.ReplaceAllString(norm.NFD.String(text), "")) },
	} {
		got, err := table.Eval(expression)
		if err != nil {
			t.Fatalf("%s: %.300v", expression, err)
		}
		for i, text := range texts {
			if got[i] != want(text) {
				t.Errorf("%s of %+q is %+q, want %+q", expression, text, got[i], want(text))
			}
		}
	}
}

func TestEveryPostgresGivesTheSame(t *testing.T) {
	table := textTable(t, "é1,b_2\n,c3")
	for expression, want := range map[string]string{
		"func.split_part(x, ',', -1)":                                           "c3",
		"func.split_part(x, ',', -3)":                                           "é1",
		"func.split_part(x, ',', -4) + '.'":                                     ".",
		"func.split_part('a', '', -1)":                                          "a",
		"func.split_part('', ',', -1) + '.'":                                    ".",
		`func.regexp_substr(x, r'\d', 1, 3)`:                                    "3",
		`func.regexp_substr(x, r'\d', 1, 4)`:                                    exprtest.Null,
		`func.regexp_substr(x, r'(\w)(\d)', 1, 2, '', 1)`:                       "_",
		`func.regexp_substr(func.max(x), r'\d', 1, 2)`:                          "2",
		`func.regexp_replace(x, r'[\W_]+', '-', 'g')`:                           "é1-b-2-c3",
		`func.regexp_replace(x, r'[\W]', '-', 'gn')`:                            "é1-b_2--c3",
		`func.regexp_replace(x, r'[^\W\d]', '-', 'g')`:                          "-1,--2\n,-3",
		`func.regexp_replace(x, r'[^\S\D]', '-', 'g')`:                          "é1,b_2\n,c3",
		`func.regexp_substr(x, r'b[\s\S]*?,')`:                                  "b_2\n,",
		"func.strip_accents(func.left(func.max(x), 2))":                         "e1",
		"func.to_char(cast('2024-01-01 00:00:00.987654', DateTime), 'FF1 FF4')": "9 9876",
		"extract('epoch', cast('9999-12-31 23:59:59.999999', DateTime))":        "253402300799.999999",
		"extract('epoch', cast('1000-01-01 00:00:00.000001', DateTime))":        "-30610223999.999999",
		"extract('epoch', cast('-1000 years -00:00:01.000001', Interval))":      "-31557600001.000001",
		"cast(cast('-Infinity', Float), Numeric)":                               exprtest.Null,
		"cast(cast('NaN', Float), Numeric(5, 2))":                               exprtest.Null,
		"cast(func.length(x) * 10, Numeric)":                                    "100",
	} {
		table.Want(t, expression, want)
	}
}

func TestAnOlderPostgresRefusesWhatItCannotDoToAWindow(t *testing.T) {
	table := textTable(t, "é1 é2", "b")
	for _, c := range []struct {
		expression, want string
		since            int
	}{
		{"func.strip_accents(func.lag(x).over())", "NULL; e1 e2", 13},
		{`func.regexp_substr(func.lag(x).over(), r'\d', 1, 2)`, "NULL; 2", 15},
	} {
		if enginetest.PostgresMajor(t) >= c.since {
			table.Want(t, c.expression, c.want)
			continue
		}
		var refusal *exprtest.Refusal
		if _, err := table.Eval(c.expression); !errors.As(err, &refusal) || !strings.Contains(refusal.Message, "a column of its own") {
			t.Errorf("%s gave %v", c.expression, err)
		}
	}
}
