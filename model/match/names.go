package match

import (
	"slices"
	"strings"
)

// word is one word of a name, in full and in the singular.
type word struct {
	*term
	// written is what the name has for it, and rewritten says how that differs.
	written   string
	rewritten difference
}

// reading is a name as its words.
type reading struct {
	column   int
	words    []word
	squeezed string
	// affix is what this reading leaves out because the table's columns share it.
	affix affix
}

// affix is a prefix, a suffix or both.
type affix struct {
	text string
	// stem is that of its last word in full.
	stem string
	// meaningful is true for customer_ or _usd, and technical for src_ or dim_. Neither is for l_.
	meaningful, technical bool
}

// clash reports whether two affixes may say that their tables are about different things, as x_ and y_ do.
func (l *lexicon) clash(a, b *affix) bool {
	switch {
	case a.text == "" || b.text == "" || a.technical && b.technical:
		return false
	case a.technical || b.technical:
		return l.contrasts.together(a.stem, b.stem)
	}
	return !strings.HasPrefix(a.text, b.text) && !strings.HasPrefix(b.text, a.text)
}

// longestName bounds the words that are compared one by one. A longer name matches by its spelling only.
const longestName = 16

var (
	fillers     = []string{"of", "the"}
	flagWords   = []string{"flag", "indicator", "yn"}
	technical   = strings.Fields("src source tgt target dim fact fct stg raw tmp col column fld field attr in out txt str")
	identifiers = []string{"id", "key", "code", "number", "no"}
)

// read undoes abbreviations, plurals and other wordings.
func (v *vocabulary) read(spelled []string) (words []word) {
	for _, joined := range spelled {
		for _, text := range v.unjoin(joined) {
			words = append(words, v.expand(text)...)
		}
	}
	words = v.reword(words)
	if len(words) > longestName {
		return nil
	}
	if len(words) < 2 {
		return words
	}
	first, second, last := words[0], words[1], words[len(words)-1]
	switch {
	case first.text == "number" && (second.text == "of" || singular(last.written) != last.written):
		// The number of orders is not the order number.
		words[0] = word{v.term("count"), first.written, synonym}
	case first.text == "is":
		words = words[1:]
	case slices.Contains(flagWords, last.text):
		words = words[:len(words)-1]
	case last.text == "on":
		words[len(words)-1] = word{v.term("date"), last.written, synonym}
	}
	return slices.DeleteFunc(words, func(w word) bool { return slices.Contains(fillers, w.text) })
}

// expand leaves an abbreviation that has several meanings as it is.
func (v *vocabulary) expand(text string) (words []word) {
	meanings := v.expansions[text]
	if meanings == nil && len(text) > 3 && !v.whole[stem(text)] {
		meanings = v.expansions[strings.TrimSuffix(text, "s")]
	}
	if len(meanings) != 1 {
		return []word{{v.term(singular(text)), text, inflection}}
	}
	for _, full := range strings.Fields(meanings[0]) {
		words = append(words, word{v.term(full), text, abbreviation})
	}
	return words
}

func (v *vocabulary) reword(words []word) (usual []word) {
	for len(words) > 0 {
		phrases := v.phrases[words[0].stem]
		at := slices.IndexFunc(phrases, func(p phrase) bool {
			return len(p.stems) <= len(words) &&
				slices.EqualFunc(p.stems, words[:len(p.stems)], func(stem string, w word) bool { return stem == w.stem })
		})
		if at < 0 {
			usual = append(usual, words[0])
			words = words[1:]
			continue
		}
		for _, text := range phrases[at].usual {
			usual = append(usual, word{v.term(text), words[0].written, synonym})
		}
		words = words[len(phrases[at].stems):]
	}
	return usual
}

// readings gives each name whole, and also without the affix that the names share.
func (v *vocabulary) readings(names [][]string) (all []reading) {
	bare := slices.Clone(names)
	affixes := make([]affix, len(names))
	v.strip(bare, affixes, func(words []string) (string, []string) { return words[0], words[1:] })
	v.strip(bare, affixes, func(words []string) (string, []string) { return words[len(words)-1], words[:len(words)-1] })
	for column, name := range names {
		all = append(all, reading{column: column, words: v.read(name), squeezed: squeeze(name)})
		if affixes[column].text != "" {
			all = append(all, reading{column, v.read(bare[column]), squeeze(bare[column]), affixes[column]})
		}
	}
	return slices.DeleteFunc(all, func(r reading) bool { return len(r.words) == 0 })
}

// strip moves the words that most names have at one end from the names to their affixes.
func (v *vocabulary) strip(names [][]string, affixes []affix, cut func([]string) (end string, rest []string)) {
	for {
		holders := map[string][]int{}
		commonest := ""
		for column, name := range names {
			if len(name) < 2 {
				continue
			}
			// What is left of c1 and c2 says nothing.
			if end, rest := cut(name); !isNumber(end) && (len(rest) > 1 || !isNumber(rest[0])) {
				holders[end] = append(holders[end], column)
				if len(holders[end]) > len(holders[commonest]) {
					commonest = end
				}
			}
		}
		if !isAffix(commonest, len(holders[commonest]), len(names)) {
			return
		}
		isTechnical := slices.Contains(technical, commonest)
		meaningful := !isTechnical && (len(commonest) > 3 || len(commonest) > 1 && v.knows(commonest))
		for _, column := range holders[commonest] {
			_, names[column] = cut(names[column])
			old := affixes[column]
			affixes[column] = affix{
				text: strings.TrimSpace(old.text + " " + commonest), stem: v.expand(commonest)[0].stem,
				meaningful: old.meaningful || meaningful, technical: isTechnical && !old.meaningful,
			}
		}
	}
}

func isAffix(text string, holders, columns int) bool {
	switch {
	case holders < 2 || slices.Contains(identifiers, text):
		return false
	case holders == columns:
		return true
	}
	return holders >= 3 && holders*5 >= columns*3
}

// unspecific are the words of a table's name that do not say what its rows are.
var unspecific = strings.Fields("file data table import export input output new old source target first last")

// subject returns the stems of the words by which a table's name says what its rows are.
func (v *vocabulary) subject(table string) (stems []string) {
	for _, w := range v.read(split(table)) {
		if len(w.text) > 2 && !w.number && !slices.Contains(unspecific, w.text) {
			stems = append(stems, w.stem)
		}
	}
	return stems
}

// NamedAfter reports whether a column's name has a word of a table's, as cust_no has of customers.
func NamedAfter(column, table string) bool {
	v := newVocabulary()
	subject := v.subject(table)
	return slices.ContainsFunc(v.read(split(column)), func(w word) bool { return slices.Contains(subject, w.stem) })
}
