// Package form shows settings as lists of fields, in a tab or in a dialog. Every change is an edit at once,
// so the preview follows it and undo takes it back.
package form

import (
	"strings"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/screen"
)

// Field is one line of a form. Fields are made anew from the workflow whenever they are needed.
type Field struct {
	Label string
	Value screen.Line
	// Help is a sentence for the status line.
	Help string
	// Edit is nil for a heading, which the cursor passes over. Clear unsets the value, or removes the entry.
	Edit, Clear func()
	// Rename, if set, asks for another name for the entry.
	Rename func()
	// Move, if set, moves the entry up (-1) or down (1), and reports whether it could.
	Move func(by int) bool

	places []model.Place
	// inner fields belong to the entry above them. wide ones have no value, and may take the whole line.
	inner, wide bool
	style       themes.Style
}

// Heading returns a line that names the fields below it.
func Heading(text string) Field { return Field{Label: text, wide: true, style: themes.Bold} }

// Note returns lines of explanation, as for a panel that has nothing set yet.
func Note(lines ...string) []Field {
	fields := []Field{{}}
	for _, line := range lines {
		fields = append(fields, Field{Label: line, wide: true, style: themes.Muted})
	}
	return fields
}

// Button returns a field that adds something.
func Button(label, help string, press func()) Field {
	return Field{Label: "+ " + label, Help: help, Edit: press, wide: true, style: themes.Accent}
}

// Entry returns the field as the head of an entry of a list, which remove takes out.
func (f Field) Entry(remove func()) Field {
	f.Clear, f.style = remove, themes.Bold
	return f
}

// Fixed returns the field as one that cannot be cleared.
func (f Field) Fixed() Field {
	f.Clear = nil
	return f
}

// Key returns the field as the one for some of the step's own settings, whose problems it shows.
func (f Field) Key(keys ...model.Setting) Field { return f.At(model.Place{}, keys...) }

// At is Key for the settings of a table or of an entry of a list.
func (f Field) At(place model.Place, keys ...model.Setting) Field {
	for _, key := range keys {
		f.places = append(f.places, model.Place{Input: place.Input, Row: place.Row, Key: key})
	}
	return f
}

// Inner indents fields under the entry that they belong to.
func Inner(fields ...Field) []Field {
	for i := range fields {
		fields[i].inner = true
	}
	return fields
}

// Shown writes a value on one line, or else what applies while it is not set.
func Shown(text, unset string, style themes.Style) screen.Line {
	const longest = 400
	if text == "" {
		return screen.Styled(unset, themes.Muted)
	}
	text = text[:min(len(text), longest)]
	if strings.Contains(text, "\n") {
		text = strings.Join(strings.Fields(text), " ")
	}
	return screen.Styled(text, style)
}

func (f Field) label() string {
	if f.inner {
		return "  " + f.Label
	}
	return f.Label
}
