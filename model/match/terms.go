package match

import (
	"slices"
	"strings"
)

// term is a word that some name has. Names share their terms, so that two words are compared only once.
type term struct {
	text, stem string
	// number is true for digits, and whole for a word that is known to be no abbreviation.
	number, whole bool
	// id is its position in its vocabulary.
	id int
	// meanings are what it is known to abbreviate. grouped is true where a list of synonyms or similar words has it.
	meanings []string
	grouped  bool
}

// vocabulary holds the terms of the tables being matched.
type vocabulary struct {
	*lexicon
	terms map[string]*term
}

func newVocabulary() *vocabulary { return &vocabulary{english(), map[string]*term{}} }

func (v *vocabulary) term(text string) *term {
	if t := v.terms[text]; t != nil {
		return t
	}
	t := &term{text: text, stem: stem(text), number: isNumber(text), id: len(v.terms), meanings: v.expansions[text]}
	t.whole = v.whole[t.stem]
	t.grouped = v.synonyms[t.stem] != nil || v.similar[t.stem] != nil || text == "at"
	v.terms[text] = t
	return t
}

// moments are what the at of created_at can stand for.
var moments = []string{"date", "time", "timestamp"}

// relate says how two terms differ, or that they are unrelated.
func (v *vocabulary) relate(a, b *term) difference {
	if len(a.text) > len(b.text) {
		a, b = b, a
	}
	grouped := a.grouped && b.grouped
	switch {
	case a == b:
		return none
	case a.number || b.number || !grouped && a.text[0] != b.text[0]:
		return unrelated
	case a.stem == b.stem:
		return inflection
	case slices.Contains(a.meanings, b.text):
		return abbreviation
	case grouped && (v.synonyms.together(a.stem, b.stem) || a.text == "at" && slices.Contains(moments, b.text)):
		return synonym
	case grouped && v.similar.together(a.stem, b.stem):
		return similarWord
	case a.text[0] != b.text[0] || a.whole && b.whole || a.text[0] > 'z':
		return unrelated
	}
	return guess(a, b)
}

// guess relates by their letters two terms that the lexicon does not. They start alike, and long is no shorter than short.
func guess(short, long *term) difference {
	s, l := short.text, long.text
	switch {
	case len(s) >= 5 && short.whole != long.whole && isSlip(s, l):
		return misspelling
	case short.whole || len(s) < 2 || !isSubsequence(s, l):
		if len(s) >= 5 && oneEditApart(s, l) {
			return similarWord
		}
		return unrelated
	case len(s) == 2 || short.meanings != nil:
		if strings.HasPrefix(l, s) || consonants(l) == s {
			return similarWord
		}
		return unrelated
	case strings.HasPrefix(l, s):
		return truncation(s, long)
	case consonants(s) == consonants(l) && (long.whole || consonants(s) == s):
		return shortening
	case !strings.ContainsAny(s[1:], vowels) && 3*len(s) >= 2*len(consonants(l)) && s[len(s)-1] == lastConsonant(l):
		return shortening
	case !strings.ContainsAny(s[1:], vowels) || oneEditApart(s, l):
		return similarWord
	}
	return unrelated
}

// truncation doubts a word that lacks only an ending, as lend does of lender: it is likely a word of its own.
func truncation(short string, long *term) difference {
	rest := long.text[len(short):]
	if len(rest) < 3 || len(short) < 4 && !long.whole {
		return similarWord
	}
	return shortening
}

// consonants drops a word's vowels after its first letter, and the second of two like letters.
func consonants(text string) string {
	kept := []byte{text[0]}
	for i := 1; i < len(text); i++ {
		if !isVowel(text[i]) && text[i] != text[i-1] {
			kept = append(kept, text[i])
		}
	}
	return string(kept)
}

func lastConsonant(text string) byte {
	kept := consonants(text)
	return kept[len(kept)-1]
}

func isSubsequence(short, long string) bool {
	found := 0
	for i := 0; i < len(long) && found < len(short); i++ {
		if long[i] == short[found] {
			found++
		}
	}
	return found == len(short)
}

// differing returns two words without the start and the end that they share, and the length of that start.
func differing(short, long string) (a, b string, start int) {
	for start < len(short) && short[start] == long[start] {
		start++
	}
	a, b = short[start:], long[start:]
	for a != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b, start
}

func oneEditApart(short, long string) bool {
	if len(long) > len(short)+1 {
		return false
	}
	_, b, _ := differing(short, long)
	return len(b) == 1
}

// isSlip is true for a doubled letter and for two that have changed places, which seldom make another word.
func isSlip(short, long string) bool {
	a, b, start := differing(short, long)
	doubled := a == "" && len(b) == 1 && b[0] == long[start-1]
	return doubled || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
