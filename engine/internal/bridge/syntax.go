package bridge

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// Syntax splits a database's SQL into tokens: words, numbers, quoted texts and names, and other single characters.
type Syntax struct{ token *regexp.Regexp }

// NewSyntax takes regular expressions for a comment, and for all that is quoted.
func NewSyntax(comment, quoted string) Syntax {
	const number = `(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?`
	return Syntax{regexp.MustCompile(`(?s)(\s+|` + comment + `)|` + quoted + `|` + number + `|[\w$\x{80}-\x{10FFFF}]+|<=|>=|<>|!=|/\*|.`)}
}

// Tokens yields each token that is not a space or a comment, with the position after it.
func (s Syntax) Tokens(sql string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for _, at := range s.token.FindAllStringSubmatchIndex(sql, -1) {
			if at[2] < 0 && !yield(sql[at[0]:at[1]], at[1]) {
				return
			}
		}
	}
}

var errNotASelect = errors.New("SQL on a connection only reads, so it must be one SELECT. To change a table, make it the step's target")

// OneSelect returns a person's query so that it can stand in parentheses. It refuses all but one SELECT that has none of some words.
func (s Syntax) OneSelect(query string, forbidden ...string) (string, error) {
	depth, end, ended := 0, 0, false
	for token, after := range s.Tokens(query) {
		word := strings.ToUpper(token)
		switch word {
		case ";":
			ended = true
			continue
		case "(":
			depth++
		case ")":
			depth--
		case "'", `"`, "`", "/*":
			return "", errors.New("the SQL has a quote or a comment that is not closed, or a comment that the server would run. Close or remove it")
		}
		starts := end > 0 || slices.Contains([]string{"SELECT", "WITH", "VALUES", "TABLE", "("}, word)
		switch {
		case ended || !starts:
			return "", errNotASelect
		case slices.Contains(forbidden, word):
			return "", errors.New("SQL on a connection only reads its tables, so it cannot have " + word + ". Remove that")
		case depth < 0:
			return "", errors.New("the SQL has a ) without its (. Remove it")
		}
		end = after
	}
	if end == 0 {
		return "", errNotASelect
	}
	return query[:end], nil
}
