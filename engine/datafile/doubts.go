package datafile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/model"
)

// Question is an error: a file cannot be read until a person says what one of its rows is.
type Question = layout.Question

// Ambiguity is a column whose meaning waits for a person to say which of several readings is meant.
type Ambiguity struct {
	// Question is short, and Reason gives the cause and every fix.
	Column, Question, Reason string
	Readings                 []Reading
	// Pressing is true where the column is of little use without an answer.
	Pressing bool
	// Lines are those around Line, which shows the doubt.
	Line  int64
	Lines []model.RawLine
}

// Reading is one answer to an Ambiguity. Column replaces the entry of source_columns.
type Reading struct {
	Label  string
	Column model.SourceColumn
}

// withExcerpt adds the lines in question to an error that is a question.
func (s *scan) withExcerpt(ctx context.Context, p *part, err error) error {
	if question, isQuestion := errors.AsType[*Question](err); isQuestion && question.Lines == nil {
		question.Lines = s.excerpt(ctx, p, question.Line)
	}
	return err
}

func (s *scan) excerpt(ctx context.Context, p *part, line int64) []model.RawLine {
	if p.excerpts == nil {
		p.excerpts = map[int64][]model.RawLine{}
	}
	switch {
	case p.excerpts[line] != nil:
	case p.format.Delimited() || s.src.Options.CutsLines():
		p.excerpts[line] = layout.TextExcerpt(p.path, s.src.Options.Encoding, line)
	case s.copybook != nil:
		p.excerpts[line] = layout.BytesExcerpt(p.path)
	case p.File != nil:
		p.excerpts[line] = p.Excerpt(ctx, line)
	}
	return p.excerpts[line]
}

// report adds a column's doubts to the table, with its note and its question.
func (s *scan) report(ctx context.Context, table *Table, c *column) {
	remark := c.reading.Remark
	if remark.Text == "" {
		table.Doubts = append(table.Doubts, model.Doubts{Valueless: c.profile.Valueless() && c.reading.Saved.Kind == model.Unknown})
		return
	}
	p := s.parts[remark.At.File]
	message := fmt.Sprintf("column %q (%q in %s %d%s) %s", c.name, remark.At.Text, p.Unit, remark.At.Line, s.src.of(p.shown), remark.Text)
	table.Doubts = append(table.Doubts, doubtsOf(remark.Stops, s.src.Shown+": "+message))
	if remark.Stops == 0 || remark.Stops >= infer.StopsOrder {
		table.Notes = append(table.Notes, Note{remark.Stops != 0 && !remark.Likely, message})
	}
	if remark.Stops < infer.StopsKeys {
		return
	}
	ambiguity := Ambiguity{
		Column:   c.name,
		Question: fmt.Sprintf("How is %s in %s meant?", remark.At.Text, c.name),
		Reason:   message,
		Pressing: remark.Stops >= infer.StopsConversion && len(remark.Choices) > 0,
		Line:     remark.At.Line,
		Lines:    s.excerpt(ctx, p, remark.At.Line),
	}
	for _, choice := range remark.Choices {
		choice.Column.Source = c.name
		choice.Column = choice.Column.WithAnswersOf(s.settled(c.name))
		ambiguity.Readings = append(ambiguity.Readings, Reading(choice))
	}
	table.Ambiguities = append(table.Ambiguities, ambiguity)
}

func doubtsOf(stops infer.Stop, message string) model.Doubts {
	switch stops {
	case infer.StopsOverwrite:
		return model.Doubts{Overwrite: message}
	case infer.StopsKeys:
		return model.Doubts{Overwrite: message, Key: message}
	case infer.StopsOrder:
		return model.Doubts{Order: message}
	case infer.StopsConversion:
		return model.Doubts{Order: message, Conversion: message}
	case infer.StopsReading:
		return model.Doubts{Reading: message}
	}
	return model.Doubts{}
}

// doubtLackingColumns stops the steps that name a column which some of a pattern's files lack, and notes the first of them.
func (t *Table) doubtLackingColumns() {
	const mostShown = 3
	t.Doubts = append(t.Doubts, make([]model.Doubts, len(t.Columns)-len(t.Doubts))...)
	for n, index := range slices.Sorted(maps.Keys(t.Lacking)) {
		subject, name := firstFew(t.Lacking[index]), t.Columns[index].Name
		t.Doubts[index].Naming = fmt.Sprintf("the column %q is not in %s. In source_columns, "+
			"give it aliases if it has another name there, or optional: true to read it as NULL", name, subject)
		if n < mostShown {
			t.Notes = append(t.Notes, Note{false, fmt.Sprintf("the column %q is not in %s, and is NULL there", name, subject)})
		}
	}
}
