package layout

import (
	"errors"
	"fmt"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Question is an error: a file cannot be read until a person says what one of its rows is.
type Question struct {
	// Message names the cause and the options, and Ask is the same in a few words.
	Message, Ask string
	Line         int64
	Answers      []Answer
	// Lines are those around Line.
	Lines []model.RawLine
}

// Answer is one way to settle a Question.
type Answer struct {
	Label string
	Set   func(*model.SourceOptions)
}

func (q *Question) Error() string { return q.Message }

func headerAnswer(label string, lines model.HeaderLines) Answer {
	return Answer{label, func(o *model.SourceOptions) { o.Header = &lines }}
}

func (f *File) askAboutFirstRow(row grid.Row) *Question {
	return &Question{
		Message: fmt.Sprintf("%s could be the header or data. Set header to true or false in source_options", f.place(row.Line)),
		Ask:     fmt.Sprintf("Does %s name the columns?", f.place(row.Line)),
		Line:    row.Line,
		Answers: []Answer{headerAnswer("It is the header", 1), headerAnswer("It is data, and there is no header", 0)},
	}
}

func (f *File) askAboutSecondRow(row grid.Row) *Question {
	return &Question{
		Message: fmt.Sprintf("%s could be more of the header, or data. "+
			"Set header: 2 in source_options to join it to the names, or header: true to read it as data", f.place(row.Line)),
		Ask:     fmt.Sprintf("Is %s part of the header?", f.place(row.Line)),
		Line:    row.Line,
		Answers: []Answer{headerAnswer("Join it to the names", 2), headerAnswer("It is data", 1)},
	}
}

func (f *File) askAboutTitle(row grid.Row, title string, skip int64) *Question {
	asName := func(o *model.SourceOptions) { o.Skip = new(int64) }
	oneColumn := ""
	if f.Text != nil && len(row.Cells) == 1 {
		oneColumn = " and another delimiter, such as tab"
		asName = func(o *model.SourceOptions) {
			o.Skip = new(int64)
			o.Delimiter = "\t"
			if f.Text.Dialect.Delimiter == "\t" {
				o.Delimiter = "|"
			}
		}
	}
	return &Question{
		Message: fmt.Sprintf("%q in %s could be a title or the first column's name. In source_options, set skip: %d for a title, "+
			"or else skip: 0%s", title, f.place(row.Line), skip, oneColumn),
		Ask:     fmt.Sprintf("What is %s?", f.place(row.Line)),
		Line:    row.Line,
		Answers: []Answer{{"A title above the header", func(o *model.SourceOptions) { o.Skip = &skip }}, {"The header", asName}},
	}
}

func (f *File) askAboutTotal(line int64, reason string) *Question {
	totals := func(value model.Totals) func(*model.SourceOptions) {
		return func(o *model.SourceOptions) { o.Totals = value }
	}
	return &Question{
		Message: fmt.Sprintf("%s looks like a total, but %s. "+
			"Set totals in source_options to drop, which leaves such rows out, or to keep", f.place(line), reason),
		Ask:  fmt.Sprintf("Is %s a total? It looks like one, but %s.", f.place(line), reason),
		Line: line,
		Answers: []Answer{
			{"Leave out the rows that look like totals", totals(model.DropTotals)},
			{"Keep them as data, and any that add up too", totals(model.KeepTotals)},
		},
	}
}

var quotesAreText = Answer{"Quotes are plain characters", func(o *model.SourceOptions) { o.Quote = "none" }}

// askAboutQuotes makes a Question of an error about quotes, and returns any other as it is.
func askAboutQuotes(err error) error {
	fault, isQuote := errors.AsType[*grid.QuoteError](err)
	if !isQuote {
		return err
	}
	question := &Question{
		Message: fault.Error(), Ask: fmt.Sprintf("How are the quotes in line %d meant?", fault.Line),
		Line: fault.Line, Answers: []Answer{quotesAreText},
	}
	if fault.Backslashed {
		escaped := Answer{`\" is a quote within a value`, func(o *model.SourceOptions) { o.Escape = `\` }}
		question.Answers = []Answer{escaped, quotesAreText}
	}
	return question
}

func askAboutStrayQuote(first, last int64, quote byte) *Question {
	return &Question{
		Message: fmt.Sprintf("line %d has a quote that runs on to line %d, over what look like whole rows. "+
			"In source_options, set quote: none if it is a plain character, or quote: %q if the lines are one value", first, last, string(quote)),
		Ask:     fmt.Sprintf("Are lines %d to %d one row, joined by a quote?", first, last),
		Line:    first,
		Answers: []Answer{quotesAreText, {"They are one row", func(o *model.SourceOptions) { o.Quote = string(quote) }}},
	}
}
