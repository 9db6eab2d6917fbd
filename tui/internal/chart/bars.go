package chart

import (
	"math"
	"strings"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// The fields of a bar's line.
const (
	labelField = iota
	valueField
	barField
	fieldCount
)

func (c *Chart) drawBars(area screen.Canvas) {
	const margins = 7
	labelWidth := min(c.labelWidth, max(area.W/3, 1))
	columns := [fieldCount]grid.Column{
		labelField: {Width: labelWidth},
		valueField: {Width: c.valueWidth, Right: true},
		barField:   {Width: max(area.W-margins-labelWidth-c.valueWidth, 3)},
	}
	c.list.Column = func(field int) grid.Column { return columns[field] }
	c.list.Draw(area, true)
}

func (c *Chart) barCell(row, field int) screen.Line {
	switch p := c.points[row]; field {
	case labelField:
		return screen.Plain(p.label)
	case valueField:
		return screen.Value(p.cell, model.Of(model.Float))
	default:
		return bar(p.value, min(c.points[c.low].value, 0), max(c.points[c.high].value, 0), c.list.Column(barField).Width)
	}
}

// bar starts at an axis at zero, and goes left for a negative value. Both sides have one scale.
func bar(value, low, high float64, width int) screen.Line {
	// The axis takes a cell, and rounding up each side may take another.
	room := width - 2
	share, left := 0.0, 0
	if low < high {
		zero := fraction(0, low, high)
		left = int(math.Ceil(zero * float64(room)))
		share = math.Abs(value/2) / (high/2 - low/2)
	}
	var negative, positive string
	switch {
	case value > 0:
		positive = screen.Bar(share, room)
	case value < 0:
		// Blocks that hang from the right come only in halves.
		halves := max(int(math.Round(2*share*float64(room))), 1)
		negative = strings.Repeat("▐", halves%2) + strings.Repeat("█", halves/2)
	}
	return screen.Plain(strings.Repeat(" ", max(left-screen.Width(negative), 0))).
		Add(negative, themes.Error).Add("│", themes.Border).Add(positive, themes.Accent)
}
