package match

import (
	"math/bits"
	"slices"
	"strings"
)

// wordSet has a bit for each word of a reading.
type wordSet uint32

// align pairs the words of two readings. Names that each have a word of their own, as start_date and end_date, are unrelated.
func (m *matcher) align(offered, wanted *reading) difference {
	var d difference
	spare := wordSet(1)<<len(offered.words) - 1
	lacking := wordSet(0)
	previous, previousNumber := -1, -1
	for i := range wanted.words {
		w := &wanted.words[i]
		at, least := m.partner(i, offered.words, spare)
		if at < 0 {
			lacking |= 1 << i
			continue
		}
		spare &^= 1 << at
		d |= least | rewriting(w, &offered.words[at])
		if at < previous {
			d |= wordOrder
		}
		previous = at
		if w.number && at < previousNumber {
			return unrelated
		}
		if w.number {
			previousNumber = at
		}
	}
	if d&wordOrder != 0 && isDirected(wanted.words) {
		return unrelated
	}
	if d == none && offered.affix.text == "" && wanted.affix.text == "" && spare|lacking == 0 {
		// They differ in a word that was dropped, such as the flag of active_flag.
		return synonym
	}
	return d | m.leftOver(offered, wanted, spare, lacking)
}

// partner finds, among some words of a source's name, the one most like word i of the target's.
func (m *matcher) partner(i int, words []word, spare wordSet) (at int, least difference) {
	at, least = -1, unrelated
	for ; spare != 0 && least != none; spare &= spare - 1 {
		j := bits.TrailingZeros32(uint32(spare))
		if d := m.links[i][words[j].id]; d < least {
			at, least = j, d
		}
	}
	return at, least
}

// rewriting says what was undone to make two words comparable.
func rewriting(a, b *word) difference {
	if a.written == b.written {
		return none
	}
	var d difference
	for _, w := range [...]*word{a, b} {
		if w.written != w.text {
			d |= w.rewritten
		}
	}
	return d
}

// isDirected is true for usd_to_eur and miles_per_hour, whose words cannot change places.
func isDirected(words []word) bool {
	for i := 1; i < len(words)-1; i++ {
		switch words[i].text {
		case "to", "per", "by", "over", "vs":
			return true
		}
	}
	return false
}

// leftOver judges the affixes of two readings, and their words that found no partner.
func (m *matcher) leftOver(offered, wanted *reading, spare, lacking wordSet) (d difference) {
	a, b := &offered.affix, &wanted.affix
	switch {
	case spare != 0 && lacking != 0:
		return unrelated
	case m.clash(a, b):
		d = otherAffix
	case a.text != "" || b.text != "":
		d = sharedAffix
	}
	switch {
	case isDateWord(offered.words, spare) && m.target.profiles[wanted.column].family == dates,
		isDateWord(wanted.words, lacking) && m.source.profiles[offered.column].family == dates:
		return d | dateType
	case spare != 0:
		return d | extra(offered.words, spare, b, m.target.subject)
	case lacking != 0:
		return d | extra(wanted.words, lacking, a, m.source.subject)
	}
	return d
}

// isDateWord reports whether all that is left of a name is the word that a column of dates can do without.
func isDateWord(words []word, left wordSet) bool {
	if bits.OnesCount32(uint32(left)) != 1 {
		return false
	}
	text := words[bits.TrailingZeros32(uint32(left))].text
	return text == "date" || text == "at"
}

// extra judges the words that only one name has, given the affix and the subject of the other.
func extra(words []word, left wordSet, other *affix, subject []string) difference {
	count := bits.OnesCount32(uint32(left))
	implied, onlyNumbers := true, true
	for i := range words {
		if left&(1<<i) != 0 {
			implied = implied && slices.Contains(subject, words[i].stem)
		} else {
			onlyNumbers = onlyNumbers && (words[i].number || len(words[i].text) == 1)
		}
	}
	switch {
	case onlyNumbers || other.meaningful || count > 2:
		// Without its affix, billing_city would be a part of shipping_city.
		return unrelated
	case implied:
		return tableName
	case left == 1 && other.text != "" && !other.technical && strings.HasPrefix(words[0].text, other.text):
		// The c_ of c_name stands for the first word of customer_name.
		return sharedAffix
	case left&(1<<(len(words)-1)) != 0:
		// The last word says what a column holds: a city_tax is no city.
		return otherSubject
	}
	return extraWord
}
