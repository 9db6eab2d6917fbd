package catalog_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"weft/engine/enginetest"
	"weft/model"
	"weft/sqlgen/internal/exprtest"
)

// onEachEngine checks expressions of x and y against each row's further values, in turn.
func onEachEngine(t *testing.T, rows [][]string, expressions ...string) {
	t.Helper()
	columns := []model.Column{{Name: "x", Type: model.Of(model.Text)}, {Name: "y", Type: model.Of(model.Text)}}
	var given [][]string
	for _, row := range rows {
		given = append(given, row[:len(columns)])
	}
	enginetest.Each(t, func(t *testing.T, url string) {
		table := exprtest.Open(t, url, columns, given)
		for i, expression := range expressions {
			got, err := table.Eval(expression)
			if err != nil {
				t.Fatalf("%s: %v", expression, err)
			}
			for n, row := range rows {
				if want := row[len(columns)+i]; got[n] != want {
					t.Errorf("%s of %q is %q, want %q", expression, given[n], got[n], want)
				}
			}
		}
	})
}

func TestDistancesCountCharacters(t *testing.T) {
	const null = exprtest.Null
	onEachEngine(t, [][]string{
		{"kitten", "sitting", "3", "0.5714285714"},
		{"café", "cafe", "1", "0.75"},
		{"東京都", "京都", "1", "0.6666666667"},
		{"😀a", "😁a", "1", "0.5"},
		{"Ab", "ab", "1", "0.5"},
		{"", "", "0", "1"},
		{"", "né", "2", "0"},
		{"né", "", "2", "0"},
		{null, "é", null, null},
		{"", null, null, null},
	}, "LEVENSHTEIN(x, y)", "similarity(x, y)")
}

func TestLevenshteinAgreesWithTheTextbook(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	word := func(length, letters int) []rune {
		text := make([]rune, length)
		for i := range text {
			text[i] = '一' + rune(random.IntN(letters))
		}
		return text
	}
	var rows [][]string
	add := func(x, y []rune) { rows = append(rows, []string{string(x), string(y), strconv.Itoa(distance(x, y))}) }
	for range 40 {
		add(word(random.IntN(9), 3), word(random.IntN(9), 4))
	}
	// These share more characters than a byte can tell apart.
	long := word(260, 400)
	add(long, slices.Concat(word(5, 400), long[:100], long[110:], word(3, 400)))
	onEachEngine(t, rows, "levenshtein(x, y)")
}

func distance(x, y []rune) int {
	row := make([]int, len(y)+1)
	for j := range row {
		row[j] = j
	}
	for i := range x {
		above := slices.Clone(row)
		row[0] = i + 1
		for j := range y {
			replaced := above[j]
			if x[i] != y[j] {
				replaced++
			}
			row[j+1] = min(replaced, above[j+1]+1, row[j]+1)
		}
	}
	return row[len(y)]
}

func TestSoundex(t *testing.T) {
	var rows [][]string
	for name, code := range map[string]string{
		"Robert": "R163", "rupert": "R163", "Ashcraft": "A261", "Tymczak": "T522", "Pfister": "P236", "Honeyman": "H555", "Lee": "L000",
		"Wright": "W623", " O'Brien 3rd": "O165", "Éloïse": "E420", "": "", "123": "", "東京": "", exprtest.Null: exprtest.Null,
	} {
		rows = append(rows, []string{name, "", code})
	}
	onEachEngine(t, rows, "soundex(x)")
}

func TestIsEmail(t *testing.T) {
	rows := [][]string{{exprtest.Null, "", exprtest.Null}}
	for passes, texts := range map[bool][]string{
		true: {"ada@example.org", "o'brien+tax.2026@mail.my-firm.co.uk", "zoë@münchen.de", "a@b.xn--p1ai"},
		false: {
			"", "ada", "ada@example", "@example.org", "a b@example.org", " a@example.org", "a@example.org\n", "a@@example.org",
			"a..b@example.org", "a.@example.org", "a@example..org", "a@-example.org", "a@example.o", "a@10.0.0.12",
			"a@example.org,b@example.org", "<a@example.org>", "a@exa_mple.org", "a\u00a0@example.org",
		},
	} {
		for _, text := range texts {
			rows = append(rows, []string{text, "", fmt.Sprint(passes)})
		}
	}
	onEachEngine(t, rows, "is_email(x)")
}
