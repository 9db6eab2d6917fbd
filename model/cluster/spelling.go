package cluster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// spelling is a value taken apart, without its case, accents and punctuation.
type spelling struct {
	// words has the runs of letters, the numbers and the signs, in order.
	words []word
}

type word struct {
	text string
	// isFigure is true for a number or a sign, which two spellings of one thing never differ in.
	isFigure bool
	// inCode is true for letters that stand in one field with digits, as in AB-12.
	inCode bool
}

// plainLetters are those that have no plain form in Unicode. An apostrophe does not end a word.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "ø", "o", "æ", "ae", "œ", "oe", "ł", "l", "đ", "d", "ı", "i", "ς", "σ", "&", " and ", "'", "", "’", "",
)

// withoutAccents leaves the marks of other scripts, where they make another letter.
func withoutAccents(text string) string {
	var base rune
	return strings.Map(func(r rune) rune {
		if !unicode.IsMark(r) {
			base = r
		} else if unicode.In(base, unicode.Latin, unicode.Greek) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

func isSign(r rune) bool { return unicode.IsSymbol(r) || strings.ContainsRune("#%‰*@", r) }

func isDash(r rune) bool { return unicode.Is(unicode.Pd, r) }

func spell(text string) (s spelling) {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		// Without letters every mark counts, as in (5), ? and 1 000.
		return spelling{words: []word{{text: strings.TrimSpace(text), isFigure: true}}}
	}
	for field := range strings.FieldsSeq(plainLetters.Replace(withoutAccents(strings.ToLower(text)))) {
		s.words = append(s.words, wordsOf([]rune(field))...)
	}
	return s
}

// wordsOf splits text that has no spaces.
func wordsOf(field []rune) (words []word) {
	const longestGrade = 2
	hasDigits := slices.ContainsFunc(field, unicode.IsNumber)
	for start := 0; start < len(field); {
		r, end := field[start], start+1
		switch {
		case isLetter(r):
			for end < len(field) && isLetter(field[end]) {
				end++
			}
			words = append(words, word{text: string(field[start:end]), inCode: hasDigits})
		case startsNumber(field, start):
			end = endOfNumber(field, start)
			words = append(words, word{text: string(field[start:end]), isFigure: true})
		case isSign(r), isDash(r) && end == len(field) && start > 0 && (start <= longestGrade || hasDigits):
			// The dash is that of the grade A-, or a minus behind its number.
			words = append(words, word{text: string(r), isFigure: true})
		}
		start = end
	}
	return words
}

// startsNumber is also true of the minus in -5, the point in .5 and the bracket in (5), but not of the dash in AB-5.
func startsNumber(field []rune, at int) bool {
	if unicode.IsNumber(field[at]) {
		return true
	}
	opens := isDash(field[at]) || strings.ContainsRune(".(", field[at])
	return opens && (at == 0 || !isLetter(field[at-1])) && at+1 < len(field) && (unicode.IsNumber(field[at+1]) || isSign(field[at+1]))
}

// endOfNumber takes in the marks between digits, so that 1.5, 1,5 and 15 stay apart.
func endOfNumber(field []rune, start int) int {
	end := start + 1
	for at := end; at < len(field) && !isLetter(field[at]); at++ {
		if unicode.IsNumber(field[at]) {
			end = at + 1
		}
	}
	return end
}

// squeezed is the same for spellings that differ only in case, accents, spacing and punctuation.
func (s spelling) squeezed() string {
	var key strings.Builder
	for _, w := range s.words {
		key.WriteString(w.text)
		if w.isFigure {
			key.WriteByte(' ')
		}
	}
	return key.String()
}

// sorted is the same whatever the order of the words. It is empty where that order matters:
// between initials, or with several numbers.
func (s spelling) sorted() string {
	texts := make([]string, len(s.words))
	figures, longest := 0, 0
	for i, w := range s.words {
		texts[i] = w.text
		switch {
		case w.inCode:
			return ""
		case w.isFigure:
			figures++
		default:
			longest = max(longest, len(w.text))
		}
	}
	if figures > 1 || longest < 3 {
		return ""
	}
	slices.Sort(texts)
	return strings.Join(texts, " ")
}
