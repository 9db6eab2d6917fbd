// Package chart is the dialog that draws one column of some rows as bars or as a line.
package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// MostRows is how many rows a chart shows.
const MostRows = 5000

// point is one row.
type point struct {
	label string
	cell  model.Cell
	// value is NaN for NULL and the infinities, which are not drawn.
	value float64
}

// Chart shows a number for each row, by a label.
type Chart struct {
	dialog.Closer
	// groups names the columns that the rows are summarized by.
	groups []string
	result runner.Result
	err    error
	// labels lists the sets of columns that can name a row, and values the columns that can be drawn. The first of each is in use.
	labels [][]int
	values []int
	isLine bool

	points []point
	// low and high are the points with the least and the greatest value, or -1.
	low, high  int
	labelWidth int
	valueWidth int
	// places has each point's place on a line's axis, from 0 to 1.
	places []float64
	// list has the cursor of either kind.
	list grid.Grid
}

// New returns a chart that waits for its rows.
func New(groups []string) *Chart {
	c := &Chart{groups: groups}
	c.list = grid.Grid{Size: func() (int, int) { return len(c.points), fieldCount }, Cell: c.barCell}
	return c
}

// Show draws the first measure by the groups, as a line where those are times.
func (c *Chart) Show(result runner.Result, err error) {
	c.result = result
	c.err = err
	var groups, names, measures, keys []int
	for i, column := range result.Columns {
		switch isGroup := slices.Contains(c.groups, column.Name); {
		case isGroup:
			groups = append(groups, i)
		case !column.Type.IsNumber():
			names = append(names, i)
		case edit.IsIdentifier(column.Name):
			keys = append(keys, i)
		default:
			measures = append(measures, i)
		}
	}
	c.values = slices.DeleteFunc(slices.Concat(measures, keys, groups), func(i int) bool { return !result.Columns[i].Type.IsNumber() })
	if len(c.values) == 0 {
		return
	}
	if len(groups) > 1 {
		c.labels = append(c.labels, groups)
	}
	for _, i := range slices.Concat(groups, names, keys) {
		c.labels = append(c.labels, []int{i})
	}
	// The empty set names a row by its number.
	c.labels = append(c.labels, nil)
	c.plot()
	_, c.isLine = c.times()
}

func (c *Chart) plot() {
	c.points = make([]point, len(c.result.Rows))
	c.low, c.high = -1, -1
	c.labelWidth, c.valueWidth = 1, 1
	for i, row := range c.result.Rows {
		p := point{label: c.labelOf(i), cell: row[c.values[0]], value: math.NaN()}
		if value, err := strconv.ParseFloat(p.cell.Text, 64); err == nil && !math.IsNaN(value) && !math.IsInf(value, 0) {
			p.value = value
			if c.low < 0 || value < c.points[c.low].value {
				c.low = i
			}
			if c.high < 0 || value > c.points[c.high].value {
				c.high = i
			}
		}
		c.points[i] = p
		c.labelWidth = max(c.labelWidth, screen.Width(p.label))
		c.valueWidth = max(c.valueWidth, len(p.cell.Text))
	}
	c.places = c.place()
}

func (c *Chart) labelOf(row int) string {
	if len(c.labels[0]) == 0 {
		return screen.Number(row + 1)
	}
	var parts []string
	for _, i := range c.labels[0] {
		parts = append(parts, screen.Value(c.result.Rows[row][i], model.Type{})[0].Text)
	}
	return strings.Join(parts, " · ")
}

// Key moves, changes what is drawn or how, or closes.
func (c *Chart) Key(key tea.KeyMsg) {
	name := key.String()
	motion, moves := dialog.Motion(key, false)
	switch {
	case name == "esc", name == "q", name == "enter":
		c.Close()
	case len(c.points) == 0:
	case name == "x":
		c.labels = append(c.labels[1:], c.labels[0])
		c.plot()
	case name == "y":
		c.values = append(c.values[1:], c.values[0])
		c.plot()
	case name == "t":
		c.isLine = !c.isLine
	case moves && motion == grid.Left:
		c.list.Move(grid.Up)
	case moves && motion == grid.Right:
		c.list.Move(grid.Down)
	case moves:
		c.list.Move(motion)
	}
}

func (c *Chart) title() string {
	if len(c.points) == 0 {
		return "Chart"
	}
	var names []string
	for _, i := range c.labels[0] {
		names = append(names, c.result.Columns[i].Name)
	}
	return c.result.Columns[c.values[0]].Name + " by " + cmp.Or(strings.Join(names, ", "), "row")
}

// remark gives the point under the cursor, and says which rows are drawn.
func (c *Chart) remark() screen.Line {
	c.list.Clamp()
	at := c.points[c.list.Row]
	line := screen.Plain(ansi.Truncate(model.Printable(at.label), 30, "…") + "  ").Join(screen.Value(at.cell, model.Of(model.Float)))
	line = line.Add(fmt.Sprintf("  row %s of %s", screen.Number(c.list.Row+1), screen.Number(len(c.points))), themes.Muted)
	if c.result.More {
		line = line.Add("  ⚠ only the first "+screen.Count(len(c.points), "row"), themes.Warning)
	}
	return line
}

// Draw shows the chart, or why there is none.
func (c *Chart) Draw(whole screen.Canvas) {
	const fewestLines, lineHeight = 5, 28
	whole.OnClick(c.Close)
	other, height := "line", max(len(c.points), fewestLines)
	if c.isLine {
		other, height = "bars", lineHeight
	}
	hints := dialog.Hints("x", "next label", "y", "next value", "t", other, "esc", "close")
	inside := dialog.Window(whole.Inset(0, 1), c.title(), min(whole.W-4, 140), height+2, hints)
	switch {
	case c.err != nil:
		inside.Notice("✗ "+c.err.Error(), themes.Error)
	case c.result.Columns == nil:
		inside.Notice("Reading the rows…", themes.Muted)
	case len(c.values) == 0:
		inside.Notice("No column has numbers to draw.", themes.Muted)
	case len(c.points) == 0:
		inside.Notice("No rows.", themes.Muted)
	case c.low < 0:
		inside.Notice("No row has a number in this column.", themes.Muted)
	case c.isLine:
		c.drawLine(dialog.DrawRemark(inside, c.remark()))
	default:
		c.drawBars(dialog.DrawRemark(inside, c.remark()))
	}
}

// fraction says how far a value lies from low to high. Halving keeps the widest range from overflowing.
func fraction(value, low, high float64) float64 {
	if low == high {
		return 0.5
	}
	return (value/2 - low/2) / (high/2 - low/2)
}
