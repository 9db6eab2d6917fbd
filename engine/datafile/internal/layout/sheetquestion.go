package layout

import (
	"fmt"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/model"
)

// withLines adds the rows around the one in question.
func (t *sheetTable) withLines(q *Question) *Question {
	near := max(q.Line-linesBefore, topLines+1)
	for _, rows := range []stretch{t.filled().above(topLines + 1), t.filled().from(near).above(q.Line + linesAfter + 1)} {
		for row := range rows.all() {
			q.Lines = append(q.Lines, lineOf(row))
		}
	}
	return q
}

func (t *sheetTable) rangeAnswer(label string, area Area) Answer {
	sheet, cells := t.sheet.Name, area.String()
	if area.Bottom >= t.last {
		// Next month the table may be longer.
		cells = strings.TrimRight(cells, "0123456789")
	}
	return Answer{fmt.Sprintf("%s (range: %s)", label, cells), func(o *model.SourceOptions) {
		o.Sheet = sheet
		o.Range = cells
		o.Skip = nil
	}}
}

func (t *sheetTable) askAboutTables(first, second Area) error {
	return t.withLines(&Question{
		Message: fmt.Sprintf("it seems to hold two tables. Set range in source_options to the one that is meant, such as %s or %s", first, second),
		Ask:     "The sheet seems to hold two tables. Which is meant?",
		Line:    second.Top,
		Answers: []Answer{t.rangeAnswer("The first", first), t.rangeAnswer("The second", second)},
	})
}

// askAboutLastRows is for the rows of the table from one on.
func (t *sheetTable) askAboutLastRows(row grid.Row) error {
	without, with := t.extentOf(t.table().above(row.Line)), t.extent(t.outline())
	return t.withLines(&Question{
		Message: fmt.Sprintf("row %d (%q) stands apart from the table, and may be a row of it or a note. Set range in source_options: "+
			"%s leaves it out, and %s reads it", row.Line, infer.Example(firstText(row)), without, with),
		Ask:     fmt.Sprintf("Is row %d part of the table?", row.Line),
		Line:    row.Line,
		Answers: []Answer{t.rangeAnswer("It is a note", without), t.rangeAnswer("It is data", with)},
	})
}

func (t *sheetTable) askAboutMerge(value grid.Cell, merge Area) error {
	return t.withLines(&Question{
		Message: fmt.Sprintf("the number %s is merged over %s, and may count once or for each row. "+
			"Set merged_numbers in source_options to once, as for an order's freight, or repeat, as for a unit price", value.Text, merge),
		Ask:  fmt.Sprintf("The number %s is merged over %s. How often does it count?", value.Text, merge),
		Line: merge.Top,
		Answers: []Answer{
			{"Once, as an order's freight does", func(o *model.SourceOptions) { o.MergedNumbers = model.MergedOnce }},
			{"For each row, as a unit price does", func(o *model.SourceOptions) { o.MergedNumbers = model.RepeatMerged }},
		},
	})
}
