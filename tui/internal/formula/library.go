package formula

import (
	"strings"

	"weft/sqlgen/catalog"
	"weft/tui/internal/browser"
)

// term is something that can be put into the text: a column, a variable or a function.
type term = browser.Term

func isCall(t term) bool { return strings.HasSuffix(t.Text, "(") }

func isMethod(t term) bool { return strings.HasPrefix(t.Text, ".") }

func library() []term {
	var terms []term
	for _, f := range catalog.Functions() {
		terms = append(terms, describe(f))
	}
	return terms
}

func describe(f catalog.Function) term {
	t := term{Group: f.Group, Name: f.Name, Text: f.Written() + "(", Detail: f.Signature, About: f.Description}
	if f.Example != "" {
		t.Example = f.Example + "  →  " + f.Result
	}
	return t
}
