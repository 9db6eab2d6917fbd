package encode

import (
	"regexp"
	"strings"

	"weft/model"
)

// Formulas says which CSV text gets a ' before it, so that a spreadsheet shows it and does not run it.
type Formulas struct {
	// Starts are the characters with which such text begins. Pattern, which DuckDB reads too, matches it.
	Starts  string
	Pattern *regexp.Regexp
}

var (
	// executable leaves phone numbers, handles and dashes alone: they call nothing.
	executable = &Formulas{"=+-@", regexp.MustCompile(`(?s)^(?:=|[-+@].*\pL[(|!])`)}
	suspicious = &Formulas{"=+-@\t\r", regexp.MustCompile(`^[-=+@\t\r]`)}
)

// FormulasFor returns the rule for a setting of escape_formulas, or nil for none.
func FormulasFor(escape *bool) *Formulas {
	switch {
	case escape == nil:
		return executable
	case *escape:
		return suspicious
	}
	return nil
}

func (f *Formulas) matches(text []byte) bool {
	return f != nil && len(text) > 0 && strings.IndexByte(f.Starts, text[0]) >= 0 && f.Pattern.Match(text)
}

// IsTextual reports whether a column's values can be any text, and so could spell a formula.
func IsTextual(t model.Type) bool { return t.Is(model.Text, model.Unknown, model.Other) }
