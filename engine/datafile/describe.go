package datafile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"weft/engine/datafile/internal/infer"
	"weft/model"
)

// decide settles each column's reading, and returns a table that lacks only the way to read it.
func (s *scan) decide() *Table {
	table := &Table{Options: s.options(), Partial: s.partial, Notes: s.layoutNotes()}
	setting := infer.Setting{Semicolons: s.parts[0].Found.Delimiter == ";"}
	for _, c := range s.columns {
		setting.Consider(c.profile)
	}
	for _, c := range s.columns {
		c.reading = c.profile.Decide(setting)
		saved := s.saved.find(c.name)
		found := c.reading.Found
		table.Columns = append(table.Columns, model.Column{Name: c.name, Type: c.reading.Type})
		table.SourceColumns = append(table.SourceColumns, model.SourceColumn{
			Source: c.name, DType: c.reading.Type.String(), DateFormat: cmp.Or(saved.DateFormat, found.DateFormat),
			Decimal: cmp.Or(saved.Decimal, found.Decimal), Thousands: cmp.Or(saved.Thousands, found.Thousands),
		})
		s.report(table, c)
	}
	return table
}

// options returns what was worked out if every file agrees, and otherwise only what was given.
func (s *scan) options() model.SourceOptions {
	found := s.parts[0].Found
	if slices.ContainsFunc(s.parts, func(p *part) bool { return !reflect.DeepEqual(p.Found, found) }) {
		return s.src.Options
	}
	return found
}

func (s *scan) layoutNotes() []Note {
	const mostNotes = 20
	notes := slices.Clone(s.notes)
	for _, p := range s.parts {
		prefix := ""
		if p.shown != s.src.Shown {
			prefix = p.shown + ": "
		}
		for _, note := range p.Notes() {
			notes = append(notes, Note{note.Warning, prefix + note.Message})
		}
		if len(p.columns) < len(s.columns) && p.Unit != "record" {
			lacking := s.columns[slices.IndexFunc(s.columns, func(c *column) bool { return !slices.Contains(p.columns, c) })]
			message := fmt.Sprintf("%s lacks columns that other files have, such as %q; they are NULL in its rows", p.shown, lacking.name)
			notes = append(notes, Note{false, message})
		}
	}
	if len(notes) <= mostNotes {
		return notes
	}
	// Warnings go first, so that the cut hides none behind mere remarks.
	warnings := slices.DeleteFunc(slices.Clone(notes), func(note Note) bool { return !note.Warning })
	notes = append(warnings, slices.DeleteFunc(notes, func(note Note) bool { return note.Warning })...)
	return append(notes[:mostNotes], Note{len(warnings) > mostNotes, fmt.Sprintf("and %d more notes like these", len(notes)-mostNotes)})
}

func (s *scan) report(table *Table, c *column) {
	remark := c.reading.Remark
	if remark.Text == "" {
		return
	}
	subject := fmt.Sprintf("column %q", c.name)
	if at := remark.At; at.Line > 0 {
		p, file := s.parts[at.File], ""
		if p.shown != s.src.Shown {
			file = " of " + p.shown
		}
		subject += fmt.Sprintf(" (%q in %s %d%s)", at.Text, p.Unit, at.Line, file)
	}
	table.Notes = append(table.Notes, Note{remark.Warning, subject + " " + remark.Text})
	if len(c.reading.Choices) == 0 {
		return
	}
	ambiguity := Ambiguity{Column: c.name, Question: fmt.Sprintf("How is %s in %s meant?", remark.At.Text, c.name)}
	for _, choice := range c.reading.Choices {
		choice.Column.Source = c.name
		ambiguity.Readings = append(ambiguity.Readings, Reading(choice))
	}
	table.Ambiguities = append(table.Ambiguities, ambiguity)
}
