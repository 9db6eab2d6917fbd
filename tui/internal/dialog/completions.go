package dialog

import (
	"strings"

	"weft/themes"
	"weft/tui/internal/screen"
)

// mostCompletions is how many a prompt lists at a time.
const mostCompletions = 6

// completions are the texts that a prompt offers.
type completions struct {
	all, shown []Item
	// chosen counts from 1, and is 0 while the typed text stands.
	chosen int
}

// narrow lists the labels that start with text, and then those that hold it.
func (c *completions) narrow(text string) {
	var starting, holding []Item
	for _, item := range c.all {
		switch at := strings.Index(strings.ToLower(item.Label), strings.ToLower(text)); {
		case at == 0:
			starting = append(starting, item)
		case at > 0:
			holding = append(holding, item)
		}
	}
	c.shown, c.chosen = append(starting, holding...), 0
}

func (c *completions) move(by int) { c.chosen = max(0, min(c.chosen+by, len(c.shown))) }

func (c *completions) height() int { return min(len(c.all), mostCompletions) }

func (c *completions) draw(canvas screen.Canvas, pick func(label string)) {
	labelWidth := 0
	for _, item := range c.shown {
		labelWidth = min(max(labelWidth, screen.Width(item.Label)), canvas.W/2)
	}
	first := max(0, c.chosen-mostCompletions)
	for y, item := range c.shown[first:min(first+mostCompletions, len(c.shown))] {
		row := canvas.Row(y)
		if first+y+1 == c.chosen {
			row.Fill(themes.CursorRow)
			row.Text(0, 0, "▸", themes.Accent|themes.Bold)
		}
		row.Put(2, 0, screen.Plain(screen.Pad(item.Label, labelWidth)+"  ").Add(item.Detail, themes.Muted))
		row.OnClick(func() { pick(item.Label) })
	}
}
