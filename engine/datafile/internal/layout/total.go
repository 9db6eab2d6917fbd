package layout

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

var totalLabels = []string{
	"total", "totals", "totale", "totaal", "totaux", "grand total", "subtotal", "sub-total", "overall",
	"sum", "suma", "summe", "summa", "gesamt", "gesamtsumme", "insgesamt", "итого", "合计", "总计", "合計",
}

// labelledTotal runs on every row, so it turns most away by their first byte.
func labelledTotal(row *grid.Row) bool {
	label := row.At(row.Start()).Text
	if len(label) < len("sum") || label[0] < 'A' && label[0] != ' ' {
		return false
	}
	label = bytes.TrimLeft(label, " ")
	for _, word := range totalLabels {
		if len(label) < len(word) || label[0] < utf8.RuneSelf && label[0]|0x20 != word[0] || !strings.EqualFold(string(label[:len(word)]), word) {
			continue
		}
		if next, _ := utf8.DecodeRune(label[len(word):]); !unicode.IsLetter(next) {
			return slices.ContainsFunc(row.Cells, infer.IsValue)
		}
	}
	return false
}

// sumsTheRest reports whether the last row has no first cell, unlike the others, and a number that is their sum.
func sumsTheRest(rows []grid.Row) bool {
	if len(rows) < 3 {
		return false
	}
	last, rest := rows[len(rows)-1], rows[:len(rows)-1]
	if !last.At(0).Blank() || slices.ContainsFunc(rest, func(row grid.Row) bool { return row.At(0).Blank() }) {
		return false
	}
	for column, cell := range last.Cells {
		sum := 0.0
		for _, row := range rest {
			sum += roughValue(row.At(column))
		}
		if total := roughValue(cell); total != 0 && math.Abs(sum-total) < 0.005 {
			return true
		}
	}
	return false
}

func roughValue(cell grid.Cell) float64 {
	value, _ := strconv.ParseFloat(strings.Replace(strings.TrimSpace(string(cell.Text)), ",", ".", 1), 64)
	return value
}
