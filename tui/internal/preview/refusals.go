package preview

import (
	"slices"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/grid"
)

// markRefusal marks the rows that break an expectation or a rule of the target, and the cells that the rule is about.
func (p *Preview) markRefusal(row, column int) grid.Mark {
	if p.source || row >= len(p.result.Rows) {
		return grid.Mark{}
	}
	for _, finding := range p.checks.Broken(p.result.Rows[row]) {
		mark := grid.Mark{Symbol: "!", Style: themes.Warning | themes.Underline, Note: finding.Rule}
		if finding.OnFail == model.Stop {
			mark.Symbol = "✗"
			mark.Style = themes.Error | themes.Underline
		}
		if finding.Expectation > 0 {
			mark.Note = "expected: " + finding.Rule
		}
		switch {
		case column == grid.WholeRow:
			// The row's other cells keep their own colours.
			mark.Style = themes.Plain
			return mark
		case slices.Contains(finding.About, column):
			return mark
		}
	}
	return grid.Mark{}
}
