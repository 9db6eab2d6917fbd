package layout

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

// labelColumns is how many of a table's first columns may hold a total's label. So may a row's first cell, wherever it is.
const labelColumns = 3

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
)

// isTotalWord has totalWords and sureWords, and sizesOfWords a bit for the length of each by its first byte.
var isTotalWord, sizesOfWords = func() (words map[string]bool, sizes [256]uint32) {
	words = map[string]bool{}
	for _, word := range slices.Concat(totalWords, sureWords) {
		words[word] = true
		sizes[word[0]] |= 1 << len(word)
	}
	return words, sizes
}()

// labelOf runs on every row.
func labelOf(row *grid.Row) (found label) {
	start := row.Start()
	for column := start; column < len(row.Cells) && (column < labelColumns || column == start); column++ {
		if text := row.Cells[column].Text; mayNameTotal(text) {
			if kind := kindOfLabel(text); kind > found.kind {
				found = label{kind, column}
			}
		}
	}
	return found
}

// mayNameTotal turns nearly all text away by its first and last words, and allocates nothing.
func mayNameTotal(text []byte) bool {
	start, end := 0, len(text)
	if end == 0 || text[0]-'0' < 10 && text[end-1]-'0' < 10 {
		return false
	}
	for start < end && !inWord(text[start]) {
		start++
	}
	for end > start && !inWord(text[end-1]) {
		end--
	}
	firstEnd, lastStart := start, end
	for firstEnd < end && inWord(text[firstEnd]) {
		firstEnd++
	}
	for lastStart > firstEnd && inWord(text[lastStart-1]) {
		lastStart--
	}
	return mayBeTotalWord(text[start:firstEnd]) || mayBeTotalWord(text[lastStart:end])
}

func inWord(b byte) bool { return b|0x20-'a' < 26 || b >= utf8.RuneSelf }

func mayBeTotalWord(word []byte) bool {
	var lower [32]byte
	var all byte
	for _, b := range word {
		all |= b
	}
	if all >= utf8.RuneSelf {
		return mayHoldTotalWord(word)
	}
	if len(word) == 0 || sizesOfWords[word[0]|0x20]&(1<<len(word)) == 0 {
		return false
	}
	for i, b := range word {
		lower[i] = b | 0x20
	}
	return isTotalWord[string(lower[:len(word)])]
}

// mayHoldTotalWord is for text beyond ASCII, where the bytes of a word take in punctuation and unspaced words too.
func mayHoldTotalWord(text []byte) bool {
	lower := make([]byte, 0, 128)
	for _, r := range string(text) {
		if !unicode.IsLetter(r) && !unicode.IsMark(r) {
			return true
		}
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	return isTotalWord[string(lower)] || slices.ContainsFunc(unspacedWords, func(word string) bool {
		return len(word) <= len(lower) && (string(lower[:len(word)]) == word || string(lower[len(lower)-len(word):]) == word)
	})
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
