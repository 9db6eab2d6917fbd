package datafile

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/model"
)

// decide settles each column's reading, and returns a table that lacks only the way to read it.
func (s *scan) decide(ctx context.Context) (*Table, error) {
	table := &Table{Options: s.options(), Partial: s.partial, Notes: s.layoutNotes(), Lacking: s.lacking()}
	for _, p := range s.parts {
		table.origins = append(table.origins, p.origin())
	}
	s.settings = s.settingsBy(func(c *column) *infer.Profile { return c.profile })
	for _, c := range s.columns {
		c.reading = c.profile.Decide(s.settings)
	}
	if err := s.compareSpellings(ctx); err != nil {
		return nil, err
	}
	for _, c := range s.columns {
		table.Columns = append(table.Columns, model.Column{Name: c.name, Type: c.reading.Type})
		table.SourceColumns = append(table.SourceColumns, s.toSave(c))
		s.report(ctx, table, c)
	}
	return table, nil
}

// settingsBy returns what each part says about its number marks, going by some profiles.
func (s *scan) settingsBy(profileOf func(*column) *infer.Profile) []infer.Setting {
	settings := make([]infer.Setting, len(s.parts))
	for file, p := range s.parts {
		settings[file].Semicolons = p.Found.Delimiter == ";"
		for _, c := range p.columns {
			settings[file].Consider(profileOf(c), file)
		}
	}
	return settings
}

// toSave has no dtype for a column whose type is open, since a saved one would pass for a person's answer.
func (s *scan) toSave(c *column) model.SourceColumn {
	saved, found := s.settled(c.name), c.reading.Found
	entry := model.SourceColumn{
		Source:     c.name,
		DateFormat: cmp.Or(saved.DateFormat, found.DateFormat),
		Decimal:    cmp.Or(saved.Decimal, found.Decimal),
		Thousands:  cmp.Or(saved.Thousands, found.Thousands),
	}
	if saved.DType != "" || c.reading.Remark.Stops < infer.StopsKeys && !c.profile.Valueless() {
		entry.DType = c.reading.Type.String()
	}
	return entry.WithAnswersOf(saved)
}

// compareSpellings reads the files once more, if some column may spell one number in two ways.
func (s *scan) compareSpellings(ctx context.Context) error {
	searches := map[*column]*infer.Spellings{}
	for _, c := range s.columns {
		if search := c.profile.Spellings(c.reading); search != nil {
			searches[c] = search
		}
	}
	for file, p := range s.parts {
		if len(searches) == 0 {
			break
		}
		_, err := p.EachDatum(ctx, p.limit, func(row *grid.Row) error {
			for i, c := range p.columns {
				if search := searches[c]; search != nil && search.Add(row.At(i), infer.Place{File: file, Line: row.Line}) {
					c.reading.Remark = search.Remark
					delete(searches, c)
				}
			}
			return nil
		})
		if err != nil {
			return explain(p.shown, err)
		}
	}
	return nil
}

// lacking passes over optional columns, and over files without rows, which lose nothing.
func (s *scan) lacking() map[int][]string {
	lacking := map[int][]string{}
	for _, p := range s.parts {
		if p.rows == 0 || len(p.columns) == len(s.columns) {
			continue
		}
		for _, c := range s.columns {
			if !slices.Contains(p.columns, c) && !s.saved.find(c.name).Optional {
				lacking[c.index] = append(lacking[c.index], p.shown)
			}
		}
	}
	return lacking
}

// options returns what was worked out for one file. The next to join a stack may be laid out in another way,
// so there it returns only what was given, and where all its JSON has its records.
func (s *scan) options() model.SourceOptions {
	options, found := s.src.Options, s.parts[0].Found
	if !s.src.isPattern() && !layout.IsSheetPattern(options.Sheet) {
		return found
	}
	if !slices.ContainsFunc(s.parts, func(p *part) bool { return p.Found.Path != found.Path }) {
		options.Path = cmp.Or(options.Path, found.Path)
	}
	return options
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
	}
	if len(notes) <= mostNotes {
		return notes
	}
	// Warnings go first, so that the cut hides none behind mere remarks.
	warnings := slices.DeleteFunc(slices.Clone(notes), func(note Note) bool { return !note.Warning })
	notes = append(warnings, slices.DeleteFunc(notes, func(note Note) bool { return note.Warning })...)
	return append(notes[:mostNotes], Note{len(warnings) > mostNotes, fmt.Sprintf("and %d more notes like these", len(notes)-mostNotes)})
}
