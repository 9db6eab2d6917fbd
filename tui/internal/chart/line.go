package chart

import (
	"math"
	"time"

	"weft/themes"
	"weft/tui/internal/screen"
)

// times returns the labels as seconds, if they are dates, months or timestamps that rise or fall throughout.
func (c *Chart) times() (seconds []float64, ok bool) {
	for i, p := range c.points {
		moment, isTime := parseTime(p.label)
		if !isTime {
			return nil, false
		}
		seconds = append(seconds, float64(moment.UnixMilli())/1000)
		if i > 0 && (seconds[i]-seconds[i-1])*(seconds[1]-seconds[0]) <= 0 {
			return nil, false
		}
	}
	return seconds, len(seconds) > 1
}

func parseTime(text string) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, "2006-01", time.DateTime, time.DateTime + "Z07"} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, true
		}
	}
	return time.Time{}, false
}

// place spaces times as far apart as they are, so that a missing month shows. Other points are evenly spaced.
func (c *Chart) place() []float64 {
	places, areTimes := c.times()
	if !areTimes {
		places = make([]float64, len(c.points))
		for i := range places {
			places[i] = float64(i)
		}
	}
	if len(places) == 0 {
		return nil
	}
	first, last := places[0], places[len(places)-1]
	for i, place := range places {
		places[i] = fraction(place, first, last)
	}
	return places
}

// A Braille character has two columns of four dots.
const dotsAcross, dotsDown = 2, 4

var dotBits = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// dot is a position among the dots of a plot, from its top left.
type dot struct{ x, y int }

// plot is a picture in Braille dots.
type plot struct {
	width, height int
	cells         []rune
	low, high     float64
}

func (p plot) locate(place, value float64) dot {
	return dot{
		x: int(math.Round(place * float64(p.width*dotsAcross-1))),
		y: int(math.Round((1 - fraction(value, p.low, p.high)) * float64(p.height*dotsDown-1))),
	}
}

func (p plot) connect(from, to dot) {
	steps := max(to.x-from.x, to.y-from.y, from.y-to.y, 1)
	for step := range steps + 1 {
		along := float64(step) / float64(steps)
		x := from.x + int(math.Round(along*float64(to.x-from.x)))
		y := from.y + int(math.Round(along*float64(to.y-from.y)))
		p.cells[y/dotsDown*p.width+x/dotsAcross] |= dotBits[y%dotsDown][x%dotsAcross]
	}
}

// drawLine leaves a gap at a row without a number.
func (c *Chart) drawLine(whole screen.Canvas) {
	const blankBraille = 0x2800
	low, high := c.points[c.low], c.points[c.high]
	scale, right := whole.SplitX(max(len(low.cell.Text), len(high.cell.Text)) + 1)
	area, below := right.SplitY(right.H - 2)
	if area.W < 2 || area.H < 2 {
		return
	}
	p := plot{width: area.W, height: area.H, cells: make([]rune, area.W*area.H), low: low.value, high: high.value}
	scale.Sub(scale.W-1, 0, 1, area.H).Repeat("│", themes.Border)
	tick := func(value float64, text string) int {
		y := p.locate(0, value).y / dotsDown
		scale.Row(y).Fill(themes.Plain)
		scale.PutRight(y, screen.Styled(text, themes.Number).Add("┤", themes.Border))
		return y
	}
	if low.value < 0 && high.value > 0 {
		area.Row(tick(0, "0")).Repeat("┄", themes.Border)
	}
	tick(low.value, low.cell.Text)
	tick(high.value, high.cell.Text)
	for i, to := range c.points {
		if math.IsNaN(to.value) {
			continue
		}
		from := i
		if i > 0 && !math.IsNaN(c.points[i-1].value) {
			from--
		}
		p.connect(p.locate(c.places[from], c.points[from].value), p.locate(c.places[i], to.value))
	}
	for i, dots := range p.cells {
		if dots != 0 {
			area.Text(i%p.width, i/p.width, string(blankBraille+dots), themes.Accent)
		}
	}
	scale.PutRight(area.H, screen.Styled("└", themes.Border))
	c.drawAxis(below)
	x := p.locate(c.places[c.list.Row], low.value).x / dotsAcross
	below.Text(x, 0, "▲", themes.Accent|themes.Bold)
	if value := c.points[c.list.Row].value; !math.IsNaN(value) {
		area.Text(x, p.locate(0, value).y/dotsDown, "●", themes.Warning)
	}
}

// drawAxis names the last point, and from the first on as many as have room.
func (c *Chart) drawAxis(axis screen.Canvas) {
	const gap = 2
	axis.Row(0).Repeat("─", themes.Border)
	label := func(i int) screen.Line { return screen.Styled(c.points[i].label, themes.Muted).Elide(axis.W / 3) }
	column := func(i int) int { return int(math.Round(c.places[i]*float64(axis.W*dotsAcross-1))) / dotsAcross }
	last := len(c.points) - 1
	end := max(column(last)+1-label(last).Width(), 0)
	axis.Put(end, 1, label(last))
	axis.Text(column(last), 0, "┬", themes.Border)
	free := 0
	for i := range last {
		if x := column(i); x >= free && x+label(i).Width()+gap <= end {
			axis.Text(x, 0, "┬", themes.Border)
			free = axis.Put(x, 1, label(i)) + gap
		}
	}
}
