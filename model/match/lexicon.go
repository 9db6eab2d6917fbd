package match

import (
	"embed"
	"slices"
	"strings"
	"sync"
)

//go:embed lexicon/*.txt
var lists embed.FS

// lexicon is what is known of English column names.
type lexicon struct {
	// whole holds the stems of words that are no abbreviations, and starts all that such a word starts with.
	whole, starts map[string]bool
	expansions    map[string][]string
	// phrases are keyed by the stem of their first word, the longest first.
	phrases                      map[string][]phrase
	synonyms, similar, contrasts groups
}

// phrase is a wording, as stems, and the words that replace it.
type phrase struct{ stems, usual []string }

// groups gives, for a word's stem, the lines of a list that have it.
type groups map[string][]int

func (g groups) together(a, b string) bool {
	return slices.ContainsFunc(g[a], func(line int) bool { return slices.Contains(g[b], line) })
}

var english = sync.OnceValue(func() *lexicon {
	l := &lexicon{whole: map[string]bool{}, starts: map[string]bool{}, expansions: map[string][]string{}, phrases: map[string][]phrase{}}
	for _, line := range linesOf("words") {
		l.learn(line)
	}
	for _, line := range linesOf("abbreviations") {
		full, short, _ := strings.Cut(line, ":")
		l.learn(full)
		for _, abbreviation := range strings.Fields(short) {
			l.expansions[abbreviation] = append(l.expansions[abbreviation], full)
		}
	}
	for _, line := range linesOf("phrases") {
		l.addPhrases(line)
	}
	l.synonyms = l.groupsOf("synonyms")
	l.similar = l.groupsOf("similar")
	l.contrasts = l.groupsOf("contrasts")
	return l
})

func linesOf(list string) []string {
	text, err := lists.ReadFile("lexicon/" + list + ".txt")
	if err != nil {
		panic(err)
	}
	return slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

// learn takes some words for whole ones, and returns their stems.
func (l *lexicon) learn(words string) (stems []string) {
	for _, text := range strings.Fields(words) {
		stems = append(stems, stem(text))
		l.whole[stem(text)] = true
		for end := range text {
			l.starts[text[:end]] = true
		}
	}
	return stems
}

func (l *lexicon) addPhrases(line string) {
	usual, others, _ := strings.Cut(line, ":")
	l.learn(usual)
	for other := range strings.SplitSeq(others, ",") {
		stems := l.learn(other)
		starting := append(l.phrases[stems[0]], phrase{stems, strings.Fields(usual)})
		slices.SortStableFunc(starting, func(a, b phrase) int { return len(b.stems) - len(a.stems) })
		l.phrases[stems[0]] = starting
	}
}

func (l *lexicon) groupsOf(list string) groups {
	found := groups{}
	for i, line := range linesOf(list) {
		for _, stem := range l.learn(line) {
			found[stem] = append(found[stem], i)
		}
	}
	return found
}

// knows reports whether text is a whole word or a usual abbreviation.
func (l *lexicon) knows(text string) bool {
	return l.whole[stem(text)] || l.expansions[singular(text)] != nil
}
