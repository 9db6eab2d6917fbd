// Package datepattern splits a pattern such as DD/MM/YYYY or %d/%m/%Y into its parts, for expressions and for files.
package datepattern

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Element is one piece of a pattern: a keyword of PostgreSQL's, or else one character of text.
type Element struct {
	// Keyword is in upper case, and Written as the pattern has it, which sets the case of a name.
	Keyword, Written string
	// Short is the prefix FM, and Ordinal the suffix TH or th.
	Short   bool
	Ordinal string
	Text    string
}

// CodeError is a % that starts no code. Rest is the pattern after it.
type CodeError struct{ Rest string }

func (e *CodeError) Error() string {
	return fmt.Sprintf("%%%.1s is not a part of a date. Use %%Y, %%m, %%d, %%H, %%M, %%S and the like, or %%%% for a percent sign",
		strings.TrimPrefix(e.Rest, "-"))
}

// Split reads a pattern of keywords, or of codes if it has a %. The error is a *CodeError.
func (s *Syntax) Split(pattern string) ([]Element, error) {
	marked := pattern
	if s.postgres {
		// A last % is text.
		marked = strings.TrimSuffix(pattern, "%")
	}
	if strings.Contains(marked, "%") {
		return s.splitCodes(pattern)
	}
	return s.splitKeywords(pattern), nil
}

func (s *Syntax) splitCodes(pattern string) ([]Element, error) {
	var elements []Element
	for {
		plain, rest, found := strings.Cut(pattern, "%")
		for _, r := range plain {
			elements = append(elements, Element{Text: string(r)})
		}
		if !found {
			return elements, nil
		}
		code, short := strings.CutPrefix(rest, "-")
		known := s.codes
		if short {
			known = s.unpadded
		}
		if code == "" || strings.IndexByte(known, code[0]) < 0 {
			return nil, &CodeError{Rest: rest}
		}
		for _, e := range s.splitKeywords(percentCodes[code[0]]) {
			e.Short = e.Short || short
			elements = append(elements, e)
		}
		pattern = code[1:]
	}
}

func (s *Syntax) splitKeywords(pattern string) []Element {
	var elements []Element
	quoted := false
	for pattern != "" {
		if e, rest, found := s.cutKeyword(pattern); found && !quoted {
			elements = append(elements, e)
			pattern = rest
			continue
		}
		switch {
		case pattern[0] == '"':
			quoted = !quoted
			pattern = pattern[1:]
			continue
		case !quoted && s.startsWithIdleModifier(pattern):
			pattern = pattern[len("FM"):]
			continue
		case s.postgres && (strings.HasPrefix(pattern, `\"`) || quoted && pattern[0] == '\\' && len(pattern) > 1):
			pattern = pattern[1:]
		}
		_, size := utf8.DecodeRuneInString(pattern)
		elements = append(elements, Element{Text: pattern[:size]})
		pattern = pattern[size:]
	}
	return elements
}

// startsWithIdleModifier reports whether a pattern starts with a modifier that changes nothing.
func (s *Syntax) startsWithIdleModifier(pattern string) bool {
	start := pattern[:min(len("FM"), len(pattern))]
	if s.postgres {
		return start == "FX" || start == "fx" || start == "FM"
	}
	return strings.EqualFold(start, "FM")
}

func (s *Syntax) cutKeyword(pattern string) (e Element, rest string, found bool) {
	for _, prefix := range []string{"FM", "fm", "TM", "tm"} {
		if after, has := strings.CutPrefix(pattern, prefix); has && s.postgres {
			e.Short = true
			pattern = after
		}
	}
	for _, keyword := range s.keywords {
		if len(pattern) < len(keyword) || !s.spells(pattern[:len(keyword)], keyword) {
			continue
		}
		e.Keyword = cmp.Or(s.aliases[keyword], keyword)
		e.Written, rest = pattern[:len(keyword)], pattern[len(keyword):]
		if s.postgres && (strings.HasPrefix(rest, "TH") || strings.HasPrefix(rest, "th")) {
			e.Ordinal, rest = rest[:2], rest[2:]
		}
		return e, rest, true
	}
	return e, "", false
}

// spells reports whether text is a keyword in a letter case that the syntax takes.
func (s *Syntax) spells(text, keyword string) bool {
	if !strings.EqualFold(text, keyword) {
		return false
	}
	return !s.postgres || text == keyword || text == strings.ToLower(keyword) || slices.Contains([]string{"Month", "Mon", "Day", "Dy"}, text)
}
