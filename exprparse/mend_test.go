package exprparse

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func comparesColumns(function, name string) bool { return function != "case" && name != "strict" }

func TestMend(t *testing.T) {
	for given, want := range map[string]string{
		`a = 1`:                                   `a == 1`,
		`=a+1`:                                    `a+1`,
		`a<>'x = y AND z' OR b=2;`:                `a!='x = y AND z' or b==2`,
		`NOT a = 1 AND b IS NOT NULL`:             `not a == 1 and b is not NULL`,
		`a = NOT b`:                               `a == (not b)`,
		`a > 1 = TRUE`:                            `(a > 1) == TRUE`,
		`a = b < c`:                               `(a == b) < c`,
		`0 < a <= 3 AND b IS NULL`:                `0 < a <= 3 and b is NULL`,
		`a = 1 & b > 2 | c = 3 & d`:               `(a == 1) & (b > 2) | (c == 3) & d`,
		`!a && !(b = 1)`:                          `not a and not (b == 1)`,
		`!a = b`:                                  `(not a) == b`,
		`IF(a = 1, 'x', IF(b=2, 'y')) + 'z'`:      `IIF(a == 1, 'x', IIF(b==2, 'y', None)) + 'z'`,
		`2 * if(AND(a, OR(b, c)), 1, 2)`:          `2 * IIF(and_(a, or_(b, c)), 1, 2)`,
		`x if a = 1 else y`:                       `x if a == 1 else y`,
		`f(a = 1, strict=True) = 2`:               `f(a == 1, strict=True) == 2`,
		`f(strict = 1, 2)`:                        `f(strict == 1, 2)`,
		`case((a = 1, 2), else_=3)`:               `case((a == 1, 2), else_=3)`,
		`CASE WHEN a = 1 THEN 'END' ELSE b END*2`: `case((a == 1, 'END'), else_=b)*2`,
		`case a when 1 then 2 when 3 then 4 end`:  `case((1, 2), (3, 4), value=a)`,
		`CASE (a) WHEN 1 THEN CASE WHEN b THEN 2 END END`: `case((1, case((b, 2))), value=(a))`,
		"CASE\n WHEN a THEN 1 # one\n ELSE 2\nEND":        "case(\n (a, 1), # one\n else_=2)",
		`a IN (1) OR b NOT IN ('x', 'y')`:                 `a in [1] or b not in ('x', 'y')`,
		`a + 1 NOT BETWEEN 1 AND 2 AND b LIKE 'x%'`:       `not (a + 1).between(1, 2) and b.like('x%')`,
		`a IS DISTINCT FROM b`:                            `a.is_distinct_from(b)`,
		`-2^3^a * 4`:                                      `((-2)**3)**a * 4`,
		`-2 ** -a ** 2 = 1`:                               `-2 ** -a ** 2 == 1`,
		`CAST(a AS Numeric(10, 2)) + b::int`:              `CAST(a, Numeric(10, 2)) + cast(b, int)`,
		`COUNT(*) − COUNT(DISTINCT a)`:                    `COUNT() - COUNT(distinct(a))`,
		`EXTRACT(YEAR FROM a)`:                            `EXTRACT('year', a)`,
		`a = 'O''Brien' or a = “it's”`:                    `a == 'O\'Brien' or a == "it's"`,
		`round(abs(a`:                                     `round(abs(a))`,
		// These need no fix, or have no sure one.
		`a == 1 and 'x = y' in [b]`: ``, `a || b`: ``, `a =`: ``, `CASE WHEN a THEN 1`: ``, `a = 'open`: ``,
		strings.Repeat("(", 5000) + "a = 1": ``,
	} {
		got, ok := Mend(given, comparesColumns)
		if !ok {
			got = ""
		}
		if got != want {
			t.Errorf("%.80s\n got: %s\nwant: %s", given, got, want)
		}
	}
}

func TestMendLeavesTheMeaningOfWhatParses(t *testing.T) {
	words := strings.Fields(`a b 1 'x' a b 2 ( ) ( ) [ ] , . + - * ** ~ & | == < and or not in is if else None = AND CASE WHEN THEN END ^ IF`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		parts := make([]string, 1+random.IntN(8))
		for i := range parts {
			parts[i] = words[random.IntN(len(words))]
		}
		text := strings.Join(parts, " ")
		mended, ok := Mend(text, func(string, string) bool { return false })
		before, err := Parse(text)
		if !ok || err != nil || strings.ContainsAny(text, "ACWTEI") || strings.Contains(text, "in (") {
			continue
		}
		if after, _ := Parse(mended); after.String() != before.String() {
			t.Errorf("%s became %s", text, mended)
		}
	}
}
