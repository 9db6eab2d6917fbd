package layout

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// labelKind says how surely a label names a total.
type labelKind uint8

const (
	unlabelled labelKind = iota
	// summaryLabel is the likes of Average.
	summaryLabel
	// partLabel starts or ends with a word for a total: North Total, but also Total Wine.
	partLabel
	// exactLabel is only that word, as a firm's name may be. sureLabel is the likes of Subtotal.
	exactLabel
	sureLabel
)

// label is the cell of a row that may call it a total.
type label struct {
	kind   labelKind
	column int
}

// LabelColumns is how many of a table's first columns may hold a total's label. So may a row's first cell, wherever it is.
const LabelColumns = 3

var (
	totalWords = strings.Fields(`total totals totale totali totaal totaux totales totais totalt overall sum suma summe summa somme
		soma somma gesamt ergebnis insgesamt zusammen razem ogółem celkem spolu összesen yhteensä toplam ukupno skupaj jumlah
		итого итог всего разом σύνολο المجموع الإجمالي`)
	sureWords = strings.Fields(`subtotal subtotals subtotale subtotaal subtotales grandtotal eindtotaal
		gesamtsumme gesamtergebnis gesamtbetrag zwischensumme endsumme delsumma`)
	// sureCompanions make a sure label of one of totalWords.
	sureCompanions = strings.Fields(`grand sub sous général general geral generale complessivo genel общий`)
	// unspacedWords stand next to others without a space.
	unspacedWords = strings.Fields(`合计 总计 小计 合計 總計 小計 総計 集計 합계 총계 소계 รวม`)
	summaryWords  = strings.Fields(`average avg mean median count min minimum max maximum durchschnitt mittelwert moyenne promedio`)
	allTotalWords = slices.Concat(totalWords, sureWords, unspacedWords)
)

// TotalPattern is a regular expression, to be used without regard to case, that finds at least every label of a total.
func TotalPattern() string {
	return `(?:^|[^a-z])(?:` + strings.Join(slices.Concat(totalWords, sureWords), "|") + `)(?:[^a-z]|$)|` + strings.Join(unspacedWords, "|")
}

// pairs marks pairs of bytes, letter case aside.
type pairs [1 << 14]bool

func pairOf(a, b byte) int { return (int(a|0x20)<<7 ^ int(b|0x20)) % len(pairs{}) }

// wordStarts and wordEnds have the first and the last two bytes of every word for a total.
var wordStarts, wordEnds = func() (starts, ends *pairs) {
	starts, ends = new(pairs), new(pairs)
	for _, lower := range allTotalWords {
		for _, word := range []string{lower, strings.ToUpper(lower)} {
			starts[pairOf(word[0], word[1])] = true
			ends[pairOf(word[len(word)-2], word[len(word)-1])] = true
		}
	}
	return starts, ends
}()

// labelOf runs on every row.
func labelOf(row *grid.Row) (found label) {
	start := row.Start()
	for column := start; column < len(row.Cells) && (column < LabelColumns || column == start); column++ {
		if text := row.Cells[column].Text; mayNameTotal(text) {
			if kind := kindOfLabel(text); kind > found.kind {
				found = label{kind, column}
			}
		}
	}
	return found
}

// mayNameTotal turns most text away by the ends of its letters.
func mayNameTotal(text []byte) bool {
	first, last := 0, len(text)-1
	for first < last && text[first] < 'A' {
		first++
	}
	for last > first && text[last] < 'A' {
		last--
	}
	return last-first >= 2 && (wordStarts[pairOf(text[first], text[first+1])] || wordEnds[pairOf(text[last-1], text[last])] ||
		bytes.HasSuffix(text, []byte("：")))
}

func kindOfLabel(text []byte) labelKind {
	const longest = 80
	if len(text) > longest {
		return unlabelled
	}
	words := strings.FieldsFunc(strings.ToLower(string(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	if len(words) == 0 {
		return unlabelled
	}
	first, last := words[0], words[len(words)-1]
	among := func(list []string) bool { return slices.Contains(list, first) || slices.Contains(list, last) }
	touches := func(word string) bool { return strings.HasPrefix(first, word) || strings.HasSuffix(last, word) }
	switch {
	case among(sureWords), len(words) == 2 && among(totalWords) && among(sureCompanions), len(words) == 1 && among(unspacedWords):
		return sureLabel
	case among(totalWords) && len(words) == 1 && !bytes.ContainsAny(text, "0123456789"):
		return exactLabel
	case among(totalWords), slices.ContainsFunc(unspacedWords, touches):
		return partLabel
	}
	return unlabelled
}

func isSummary(row *grid.Row) bool {
	text := row.At(row.Start()).Text
	return len(text) <= len("durchschnitt:") && slices.Contains(summaryWords, strings.Trim(strings.ToLower(string(text)), " :."))
}

func holdsOnlyNumbers(row *grid.Row) bool {
	return !slices.ContainsFunc(row.Cells, func(cell grid.Cell) bool { return !cell.Blank() && !infer.ShapeOf(cell).IsNumber() })
}
