package exprparse

import (
	"slices"
	"strings"
)

// Mend rewrites the habits of SQL and of spreadsheets, such as = for ==, IF(a, b, c) and CASE WHEN, with the meaning
// that they have there. All else stays as it is written. It returns false if it changes nothing, or the result does not parse.
// compares says whether name = value, among the last arguments of a function, is a comparison.
func Mend(text string, compares func(function, name string) bool) (string, bool) {
	if len(text) > MaxBytes {
		return "", false
	}
	straight := straightenQuotes(text)
	m := &mender{compares: compares}
	end := 0
	for _, token := range Tokens(straight) {
		if token.Class != CommentToken {
			m.words = append(m.words, word{token, straight[end:token.Start]})
			end = token.End
		}
	}
	m.skip("=")
	whole := m.expression(conditionalLevel)
	m.skip(";")
	mended := whole.String() + straight[end:]
	if m.failed || len(m.words) > 0 || mended == text {
		return "", false
	}
	_, err := Parse(mended)
	return strings.TrimSpace(mended), err == nil
}

// straightenQuotes replaces the curly quotes that stand around text.
func straightenQuotes(text string) string {
	var straight strings.Builder
	for range MaxDepth {
		tokens := Tokens(text)
		at := slices.IndexFunc(tokens, func(t Token) bool { return t.Text == "‘" || t.Text == "“" })
		if at < 0 {
			break
		}
		opener := tokens[at]
		inside, rest, closed := strings.Cut(text[opener.End:], map[string]string{"‘": "’", "“": "”"}[opener.Text])
		if !closed {
			break
		}
		straight.WriteString(text[:opener.Start] + Quote(inside))
		text = rest
	}
	return straight.String() + text
}

// word is a token with the white space and comments before it.
type word struct {
	Token
	gap string
}

// as spells the word another way, in its place.
func (w word) as(text string) string { return w.gap + text }

func (w word) String() string { return w.as(w.Text) }

// phrase is a mended part of the text, with the level at which its outermost operator binds.
type phrase struct {
	gap, text string
	level     int
}

func (p phrase) String() string { return p.gap + p.text }

// at returns the phrase in parentheses if it binds less tightly than a level.
func (p phrase) at(level int) phrase {
	if p.level >= level {
		return p
	}
	return phrase{p.gap, "(" + p.text + ")", atomLevel}
}

// then appends text, which makes a phrase of a level.
func (p phrase) then(text string, level int) phrase { return phrase{p.gap, p.text + text, level} }

// spaced sets the phrase apart from a word before it.
func (p phrase) spaced() string {
	if p.gap == "" {
		return " " + p.text
	}
	return p.String()
}

// tight is the phrase for the place after an opening bracket. Only a comment stays before it.
func (p phrase) tight() string { return comments(p.gap) + p.text }

func comments(gap string) string {
	if strings.Contains(gap, "#") {
		return gap
	}
	return ""
}

// mender reads words from the front. After it fails there are none left.
type mender struct {
	words    []word
	compares func(function, name string) bool
	depth    int
	failed   bool
}

func (m *mender) fail() phrase {
	m.failed, m.words = true, nil
	return phrase{}
}

// peek returns a word ahead, in lower case.
func (m *mender) peek(ahead int) string {
	if ahead >= len(m.words) {
		return ""
	}
	return strings.ToLower(m.words[ahead].Text)
}

func (m *mender) next() word {
	if len(m.words) == 0 {
		m.fail()
		return word{}
	}
	first := m.words[0]
	m.words = m.words[1:]
	return first
}

// skip drops the next word if it is the given one, and keeps any comment before it.
func (m *mender) skip(text string) bool {
	if m.peek(0) != text {
		return false
	}
	if dropped := m.next(); len(m.words) > 0 {
		m.words[0].gap = comments(dropped.gap) + m.words[0].gap
	}
	return true
}

func (m *mender) expect(text string) word {
	if m.peek(0) != text {
		m.fail()
	}
	return m.next()
}
