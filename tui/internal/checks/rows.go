package checks

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// failingRows shows the rows that break one rule.
type failingRows struct {
	dialog.Closer
	finding runner.Finding
	rows    *grid.Rows
}

func (c *Checks) openRows(finding runner.Finding) {
	if len(finding.Examples) == 0 {
		c.s.Dialogs.Open(dialog.Tell(finding.Rule, dialog.Text(finding.Message)...))
		return
	}
	rows := grid.NewRows()
	rows.Mark = func(column model.Column) screen.Line {
		if slices.Contains(finding.About, slices.Index(finding.Columns, column)) {
			return screen.Line{MarkOf(finding)}
		}
		return nil
	}
	rows.Show(finding.Columns, finding.Examples)
	if len(finding.About) > 0 {
		rows.Col = finding.About[0]
	}
	c.s.Dialogs.Open(&failingRows{finding: finding, rows: rows})
}

// Key moves or closes.
func (d *failingRows) Key(key tea.KeyMsg) {
	if motion, moves := dialog.Motion(key, false); moves {
		d.rows.Move(motion)
	} else if slices.Contains([]string{"esc", "enter", "q"}, key.String()) {
		d.Close()
	}
}

// Draw shows the rule's message over the rows.
func (d *failingRows) Draw(c screen.Canvas) {
	const margin, longestMessage = 8, 3
	c.OnClick(d.Close)
	title := "Failing Rows"
	if shown := len(d.finding.Examples); int64(shown) < d.finding.Count {
		title += fmt.Sprintf(" · first %s of %s", screen.Number(shown), screen.Number(d.finding.Count))
	}
	message := screen.Wrap(d.finding.Message, themes.Plain, c.W-margin)
	message = message[:min(len(message), longestMessage)]
	height := len(message) + len(d.finding.Examples) + 2
	above, below := dialog.Window(c.Inset(0, 1), title, c.W-margin, height, dialog.Hints("↑↓←→", "move", "esc", "close")).SplitY(len(message) + 1)
	above.Lines(message)
	d.rows.Draw(below, true)
}
