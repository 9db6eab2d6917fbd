package infer

import (
	"bytes"
	"fmt"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// form is what can differ between two spellings of one number, its marks aside.
type form struct {
	places         int
	plus, exponent bool
}

func formOf(n *number) form {
	return form{places: len(n.fraction), plus: n.plus, exponent: n.exponent != nil}
}

// forms tells cheaply whether a column may spell one number in two ways. What a program wrote seldom can.
type forms struct {
	// first has, by the places that a number needs, the form of the first positive one, and seen says which there are.
	first [4]form
	seen  [4]bool
	mixed bool
}

func (s *forms) add(n *number) {
	needed := len(n.fraction)
	for needed > 0 && n.fraction[needed-1] == '0' {
		needed--
	}
	own := formOf(n)
	switch {
	case own.exponent:
		s.mixed = s.mixed || isDigit(n.exponent[0])
	case needed >= len(s.first):
		// So many places are those of a measurement.
	case !s.seen[needed]:
		s.seen[needed] = true
		s.first[needed] = own
	default:
		s.mixed = s.mixed || own.places != s.first[needed].places || own.plus != s.first[needed].plus && !n.negative
	}
}

// Spellings looks for two spellings, such as 3.1 and 3.10, that a column's inferred type makes one value.
type Spellings struct {
	reading Reading
	number  number
	seen    map[string]spelling
	// Remark is set once two are found.
	Remark Remark
}

type spelling struct {
	form form
	text string
}

// Spellings returns nil for a column that cannot have two spellings of a value.
func (p *Profile) Spellings(r Reading) *Spellings {
	if r.Saved.Kind != model.Unknown || !r.Type.IsNumber() || !p.forms.mixed {
		return nil
	}
	return &Spellings{reading: r, seen: map[string]spelling{}}
}

// Add takes in one cell, and reports whether it is a second spelling.
func (s *Spellings) Add(cell grid.Cell, at Place) bool {
	n, text := &s.number, bytes.TrimSpace(cell.Text)
	if len(text) == 0 || cell.Kind == grid.Native || !s.reading.parseNumber(n, text, s.reading.marksIn(at.File)) {
		return false
	}
	exact, _, _ := n.appendExact(nil, model.MaxPrecision)
	if bytes.IndexByte(exact, '.') >= 0 {
		exact = bytes.TrimSuffix(bytes.TrimRight(exact, "0"), []byte("."))
	}
	switch earlier, met := s.seen[string(exact)]; {
	case !met:
		s.seen[string(exact)] = spelling{formOf(n), string(text)}
	case earlier.form != formOf(n):
		s.Remark = Remark{
			Stops: StopsKeys, At: Sighting{Example(text), at},
			Text: fmt.Sprintf("also has %s, and as numbers the two are one value. "+
				"Set its dtype in source_columns: text to keep them apart, or %s", earlier.text, s.reading.Type),
			Choices: []Choice{{
				Label:  fmt.Sprintf("%s and %s are the same number", earlier.text, text),
				Column: model.SourceColumn{DType: s.reading.Type.String()},
			}},
		}
		return true
	}
	return false
}
