package layout

import (
	"math"
	"slices"
	"unicode/utf8"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// amounts has a row's numbers, each read with a decimal point and with a decimal comma.
type amounts [][2]infer.Amount

func (a amounts) read(row *grid.Row) amounts {
	a = a[:0]
	for _, cell := range row.Cells {
		a = append(a, amountsOf(cell))
	}
	return a
}

func holdsAmount(cell grid.Cell) bool { return amountsOf(cell) != [2]infer.Amount{} }

// amountsOf is quick for plain numbers, dates and words, since every row of a file with a total is added up.
func amountsOf(cell grid.Cell) [2]infer.Amount {
	const mostBytes = 15
	text := cell.Text
	if !slices.ContainsFunc(text, func(b byte) bool { return b-'0' < 10 || b >= utf8.RuneSelf }) {
		return [2]infer.Amount{}
	}
	if len(text) > mostBytes || text[0]-'0' > 9 {
		return infer.AmountsOf(cell)
	}
	var digits int64
	places := 0
	for i, b := range text {
		switch {
		case b-'0' < 10:
			digits = digits*10 + int64(b-'0')
		case b == '.' && places == 0 && i+1 < len(text):
			places = len(text) - i - 1
		case b == '-' && i == len("2026") && len(text) == len("2026-01-01"):
			return [2]infer.Amount{}
		default:
			return infer.AmountsOf(cell)
		}
	}
	amount := infer.Amount{Value: float64(digits) / math.Pow10(places), Unit: math.Pow10(-places)}
	switch {
	case places == 0, cell.Kind == grid.Native:
		return [2]infer.Amount{amount, amount}
	case places == len("000"):
		// The point may part thousands.
		return infer.AmountsOf(cell)
	}
	return [2]infer.Amount{amount}
}

func (a amounts) has(column int) bool { return a[column][0].Unit != 0 || a[column][1].Unit != 0 }

// sums adds up some rows, column by column and under either decimal mark.
type sums struct {
	rows    int64
	columns [][2]sum
}

type sum struct {
	count              int64
	total, least, most float64
	// magnitude bounds the error of adding floats.
	magnitude float64
}

func (s *sum) add(value float64) {
	if s.count == 0 || value < s.least {
		s.least = value
	}
	if s.count == 0 || value > s.most {
		s.most = value
	}
	s.count++
	s.total += value
	s.magnitude += math.Abs(value)
}

func (s *sum) merge(other sum) {
	if s.count == 0 {
		*s = other
	} else if other.count > 0 {
		s.count += other.count
		s.total += other.total
		s.magnitude += other.magnitude
		s.least = min(s.least, other.least)
		s.most = max(s.most, other.most)
	}
}

func (s *sums) widen(width int) {
	for len(s.columns) < width {
		s.columns = append(s.columns, [2]sum{})
	}
}

func (s *sums) add(row amounts) {
	s.rows++
	s.widen(len(row))
	for column := range row {
		for mark := range row[column] {
			if amount := &row[column][mark]; amount.Unit != 0 {
				s.columns[column][mark].add(amount.Value)
			}
		}
	}
}

func (s *sums) merge(other sums) {
	s.rows += other.rows
	s.widen(len(other.columns))
	for column, readings := range other.columns {
		for mark, part := range readings {
			s.columns[column][mark].merge(part)
		}
	}
}

func (s *sums) at(column, mark int) sum {
	if column < len(s.columns) {
		return s.columns[column][mark]
	}
	return sum{}
}

// pair returns a row's number and its column's sum under a mark, or under the other if that reads more of the column.
func (s *sums) pair(row amounts, column, mark int) (infer.Amount, sum) {
	if other := 1 - mark; s.at(column, other).count > s.at(column, mark).count {
		mark = other
	}
	return row[column][mark], s.at(column, mark)
}

// proof says how well a row's numbers show it to be the total of some rows.
type proof uint8

const (
	noProof proof = iota
	// weakProof is a repeat of one row, or zeros.
	weakProof
	// fairProof is a sum of two rows, and strongProof of more, that is small or round enough to come by chance.
	fairProof
	strongProof
	tellingProof
)

// prove wants one of a row's numbers to be its column's sum, and each of the others to be that, an average or the number of rows.
func (s *sums) prove(row amounts) proof {
	best := noProof
	for mark := range 2 {
		best = max(best, s.proveUnder(mark, row))
	}
	return best
}

func (s *sums) proveUnder(mark int, row amounts) proof {
	const floatError = 1e-12
	found := noProof
	for column := range row {
		amount, part := s.pair(row, column, mark)
		slack := amount.Unit/2 + part.magnitude*floatError
		switch {
		case !row.has(column):
		case amount.Unit == 0 || s.rows == 0:
			return noProof
		case part.count > 0 && math.Abs(part.total-amount.Value) <= slack:
			found = max(found, strengthOf(part, amount))
		case amount.Value == float64(s.rows) && !s.holdsNumbers():
			found = max(found, fairProof)
		case amount.Value == float64(s.rows), part.count == 0:
		case amount.Value < part.least-slack || amount.Value > part.most+slack:
			return noProof
		}
	}
	return found
}

func strengthOf(part sum, total infer.Amount) proof {
	digits := math.Round(math.Abs(total.Value) / total.Unit)
	for digits >= 10 && math.Mod(digits, 10) == 0 {
		digits /= 10
	}
	switch {
	case part.count < 2 || part.magnitude == 0:
		return weakProof
	case digits >= 100:
		return tellingProof
	case part.count == 2:
		return fairProof
	}
	return strongProof
}

func (s *sums) holdsNumbers() bool {
	for _, readings := range s.columns {
		if readings[0].count+readings[1].count > 0 {
			return true
		}
	}
	return false
}

// mayTotal reports whether one of a row's numbers is larger than any in its column, as a total would be.
func (s *sums) mayTotal(row amounts) bool {
	for column, readings := range row {
		for mark := range readings {
			if amount, part := s.pair(row, column, mark); amount.Unit != 0 && part.count > 0 && amount.Value > part.most {
				return true
			}
		}
	}
	return false
}
