package form

import (
	"slices"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Panel is a titled list of fields with a cursor.
type Panel struct {
	s      *session.Session
	title  string
	build  func() []Field
	fields []Field
	list   grid.Grid
}

// NewPanel returns a panel of the fields that build makes.
func NewPanel(s *session.Session, title string, build func() []Field) *Panel {
	p := &Panel{s: s, title: title, build: build}
	p.list.Size = func() (int, int) { return len(p.fields), 1 }
	p.list.Opened = p.Edit
	return p
}

// current brings the fields up to date, and returns the one under the cursor.
func (p *Panel) current() Field {
	p.fields = p.build()
	p.list.Clamp()
	if len(p.fields) == 0 {
		return Field{}
	}
	p.skipHeadings(1)
	return p.fields[p.list.Row]
}

func (p *Panel) skipHeadings(direction int) {
	for _, by := range []int{direction, -direction} {
		for row := p.list.Row; row >= 0 && row < len(p.fields); row += by {
			if p.fields[row].Edit != nil {
				p.list.Row = row
				return
			}
		}
	}
}

// Move moves the cursor.
func (p *Panel) Move(motion grid.Motion) {
	p.current()
	p.list.Move(motion)
	if motion == grid.Up || motion == grid.PageUp {
		p.skipHeadings(-1)
	}
}

// Edit changes the field under the cursor.
func (p *Panel) Edit() {
	if f := p.current(); f.Edit != nil {
		f.Edit()
	}
}

// Clear unsets or removes the field under the cursor.
func (p *Panel) Clear() {
	if f := p.current(); f.Clear != nil {
		f.Clear()
	}
}

// shift moves the entry under the cursor among its like, and the cursor with it.
func (p *Panel) shift(by int) {
	f := p.current()
	if f.Move == nil {
		return
	}
	position := len(movable(p.fields[:p.list.Row]))
	if f.Move(by) {
		p.list.Row = movable(p.build())[position+by]
	}
}

func movable(fields []Field) (rows []int) {
	for row, f := range fields {
		if f.Move != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// reveal puts the cursor on a setting, and reports whether the panel has it.
func (p *Panel) reveal(place model.Place) bool {
	place.Step = 0
	row := slices.IndexFunc(p.build(), func(f Field) bool { return slices.Contains(f.places, place) })
	if row >= 0 {
		p.list.Row = row
	}
	return row >= 0
}

func problemOf(f Field, problems []model.Problem) (model.Problem, bool) {
	for _, problem := range problems {
		problem.Place.Step = 0
		if slices.Contains(f.places, problem.Place) {
			return problem, true
		}
	}
	return model.Problem{}, false
}

// Status gives the problem of the field under the cursor, or else its help.
func (p *Panel) Status() screen.Line {
	f := p.current()
	if problem, ok := problemOf(f, p.s.Problems()); ok {
		return session.Describe(problem)
	}
	return screen.Styled(f.Help, themes.Muted)
}

// Draw shows the labels and values in two columns.
func (p *Panel) Draw(c screen.Canvas, focused bool) {
	p.current()
	labelWidth, problems := 0, p.s.Problems()
	for _, f := range p.fields {
		if !f.wide {
			labelWidth = max(labelWidth, screen.Width(f.label()))
		}
	}
	labelWidth = max(min(labelWidth, c.W/2-1), 1)
	p.list.Cell = func(row, _ int) screen.Line {
		f := p.fields[row]
		line := screen.Styled(f.label(), f.style)
		if !f.wide {
			line = line.Fit(labelWidth)
		}
		line = line.Add("  ", themes.Plain)
		if len(f.places) > 0 {
			if problem, ok := problemOf(f, problems); ok {
				line = append(line, session.Mark(problem.Severity))
			}
		}
		return line.Join(f.Value)
	}
	if row := p.list.Row; row == 1 && p.fields[0].Edit == nil {
		// Drawing from the heading scrolls it back into view.
		p.list.Row = 0
		p.list.Draw(c, false)
		p.list.Row = row
		c.Fill(themes.Plain)
	}
	p.list.Draw(c, focused)
}

// Frame draws the panel within its titled border.
func (p *Panel) Frame(c screen.Canvas, focused bool) {
	p.Draw(c.Frame(screen.Plain(p.title), focused), focused)
	c.Footer(p.list.Position())
}
