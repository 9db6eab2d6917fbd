package cluster

import (
	"hash/maphash"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"weft/model"
)

const (
	// A typo is looked for in a value of shortestValue to longestValue characters, and in a word of at least shortestWord letters.
	shortestValue, longestValue, shortestWord = 5, 64, 4
	// longestCode is the most capitals that are taken for a code, such as a ticker.
	longestCode = 6
	// A spelling with more rows than fewRows is a typo only of one that has twice as many.
	fewRows = 5
)

// typoIndex finds the groups of which a spelling may be a typo, without comparing it with all.
// Two words that are one edit apart are the same once each has lost at most one letter.
type typoIndex struct {
	seed   maphash.Seed
	groups map[uint64][]*group
}

func newTypoIndex() typoIndex {
	return typoIndex{seed: maphash.MakeSeed(), groups: map[uint64][]*group{}}
}

// keys returns those of a group's commonest spelling. One that cannot have a typo has none.
func (x typoIndex) keys(g *group) []uint64 {
	text := strings.TrimSpace(g.members[0].Text)
	length := utf8.RuneCountInString(text)
	if length < shortestValue-1 || length > longestValue || length <= longestCode && text == strings.ToUpper(text) {
		return nil
	}
	whole := g.spelling.squeezed()
	keys := []uint64{maphash.String(x.seed, whole), maphash.String(x.seed, undoubled(whole))}
	for at, r := range whole {
		// In a script without case, one character is often a word.
		if unicode.IsLower(r) {
			keys = append(keys, maphash.String(x.seed, whole[:at]+whole[at+utf8.RuneLen(r):]))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// place returns the commonest group of which g is a typo. If there is none, later groups may be typos of g.
// Typos of typos are not followed, since a chain of them leads to another word.
func (x typoIndex) place(g *group) (meant *group) {
	keys := x.keys(g)
	for _, key := range keys {
		for _, other := range x.groups[key] {
			isRarer := g.rows <= fewRows || 2*g.rows <= other.rows
			if isRarer && (meant == nil || other.rank < meant.rank) && isTypo(g.spelling, other.spelling) {
				meant = other
			}
		}
	}
	if meant == nil {
		for _, key := range keys {
			x.groups[key] = append(x.groups[key], g)
		}
	}
	return meant
}

func undoubled(text string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		repeats := r == last && unicode.IsLetter(r)
		last = r
		if repeats {
			return -1
		}
		return r
	}, text)
}

// isTypo reports whether two spellings differ in one word, by a slip.
func isTypo(a, b spelling) bool {
	if len(a.words) != len(b.words) {
		return false
	}
	slips := 0
	for i, x := range a.words {
		y := b.words[i]
		if x.text == y.text {
			continue
		}
		if x.isFigure || y.isFigure || x.inCode || y.inCode || !isSlip(x.text, y.text, len(a.words) == 1) {
			return false
		}
		slips++
	}
	return slips == 1
}

var romanNumber = regexp.MustCompile(`^[ivxl]+$`)

// isSlip reports whether two words differ by one letter, a swap of neighbours or doubled letters, and are long enough to tell.
func isSlip(a, b string, alone bool) bool {
	x, y := []rune(a), []rune(b)
	length := max(len(x), len(y))
	switch {
	case length < shortestWord, alone && length < shortestValue, romanNumber.MatchString(a) && romanNumber.MatchString(b):
		return false
	case undoubled(a) == undoubled(b):
		return true
	case model.Distance(a, b) != 1:
		return false
	case len(x) != len(y) || slices.Equal(slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y))):
		return true
	}
	// Another letter makes another word of a short one (East, Last), or where it is the first (Gambia, Zambia).
	return length > shortestWord && x[0] == y[0]
}
