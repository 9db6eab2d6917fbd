package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/help"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

const smallestWidth, smallestHeight = 40, 12

// View draws a frame. Its cost depends on the terminal's size, not on the step's.
func (m *Model) View() string {
	c := m.screen.Reset(m.width, m.height)
	m.tabArea, m.previewArea = screen.Canvas{}, screen.Canvas{}
	if c.W < smallestWidth || c.H < smallestHeight {
		c.Notice("Make the terminal larger.", themes.Muted)
		return m.screen.Render(m.theme)
	}
	m.drawHeader(c.Row(0))
	m.drawTabs(c.Row(1).Inset(1, 0))
	// A status too long for its line takes a second one from the panes.
	status := m.status(c.W - 2)
	panes, below := c.Sub(0, 2, c.W, c.H).SplitY(c.H - 3 - max(len(status), 1))
	m.drawPanes(panes, (c.H-4)*3/5)
	below.Inset(1, 0).Lines(status)
	help.DrawHints(c.Row(c.H-1).Inset(1, 0), m.s, m.hints())
	m.s.Dialogs.Draw(c)
	return m.screen.Render(m.theme)
}

// hints puts first what answers a warning or a question about a file.
func (m *Model) hints() []string {
	isOpen := func(p model.Problem) bool { return p.Code == model.OpenQuestion }
	inDoubt := m.preview.Warning() != nil || m.s.Table(m.s.Cursor().Table).Err != nil || slices.ContainsFunc(m.s.Report.Problems, isOpen)
	if inDoubt && m.Focused() == m.mapper {
		return append([]string{"doubts", "reading-options"}, m.mapper.Hints()...)
	}
	if m.mapper.Unmatched() && !m.inPreview {
		return append([]string{"match-columns"}, m.Focused().Hints()...)
	}
	return m.Focused().Hints()
}

func (m *Model) drawPanes(c screen.Canvas, tabHeight int) {
	if m.tabs[m.tab] == m.mapper {
		tabHeight = min(tabHeight, max(m.mapper.Height(), c.H*2/5))
	}
	switch {
	case m.zoomed && m.inPreview:
		tabHeight = 0
	case m.zoomed:
		tabHeight = c.H
	}
	m.tabArea, m.previewArea = c.SplitY(tabHeight)
	if m.tabArea.H > 0 {
		m.tabs[m.tab].Draw(m.tabArea, !m.inPreview)
	}
	if m.previewArea.H > 0 {
		m.preview.Draw(m.previewArea, m.inPreview)
		if run := m.s.LastRun(m.s.Step()); run != nil {
			border := m.previewArea.Sub(0, m.previewArea.H-1, m.previewArea.W*2/3, 1)
			border.Put(2, 0, screen.Plain(" ").Join(run).Add(" ", themes.Plain))
		}
	}
}

func (m *Model) drawHeader(c screen.Canvas) {
	s := m.s
	database := s.Runner.Engine() + " "
	if s.Database != "" {
		database = s.Database + " · " + database
	}
	engine := c.PutRight(0, screen.Styled(database, themes.Muted))
	c = c.Sub(0, 0, engine-1, 1)
	x := c.Text(0, 0, " weft ", themes.Cursor|themes.Bold)
	name := screen.Styled(" "+s.Name(), themes.Bold)
	if s.Path == "" {
		name[0].Style = themes.Muted
	}
	if s.Unsaved() {
		name = name.Add(" ●", themes.Warning)
	}
	x = c.Put(x, 0, name) + 3
	step := screen.Styled(s.StepName(), themes.Accent|themes.Bold)
	if count := len(s.Workflow().Steps); count > 1 {
		step = step.Add(fmt.Sprintf(" (%d/%d)", s.Index()+1, count), themes.Muted)
	}
	x = c.Button(x, 0, step, func() { s.Do("workflow") }) + 3
	c.Button(x, 0, describeFlow(s.Workflow(), s.Step(), c.W-x), func() { s.Do("tab-4") })
}

// describeFlow shortens the sources before the target, which says what a run would replace.
func describeFlow(workflow model.Workflow, step model.Step, room int) screen.Line {
	var sources []string
	for _, in := range step.Inputs() {
		if in.Source != "" {
			sources = append(sources, edit.SourceOf(in).String())
		}
	}
	line := screen.Plain(strings.Join(sources, " + "))
	if len(sources) == 0 {
		line = screen.Styled(model.OnConnection(string(step.Kind), step.Connection), themes.Muted)
	}
	if step.Target == "" {
		return line
	}
	place := model.OnConnection(workflow.Place(step, step.Target, ""), edit.Target(step, edit.OwnTarget).Connection)
	target := screen.Styled(" → ", themes.Muted).Add(place, themes.Plain)
	line[0].Text = ansi.Truncate(line[0].Text, max(room-target.Width(), 1), "…")
	return line.Join(target)
}

// drawTabs draws the tabs, and the step's two switches at the right.
func (m *Model) drawTabs(c screen.Canvas) {
	step := m.s.Step()
	end := c.W
	for _, toggle := range []struct {
		label, action string
		on            bool
	}{{"Distinct", "distinct", step.Distinct}, {"Summarize", "summarize", step.Aggregate}} {
		line := screen.Styled("[ ] "+toggle.label, themes.Muted)
		if toggle.on {
			line = screen.Styled("[x] "+toggle.label, themes.Accent|themes.Bold)
		}
		end -= line.Width()
		c.Button(end, 0, line, func() { m.s.Do(toggle.action) })
		end -= 2
	}
	labels := m.tabLabels(end)
	x := 0
	for i, label := range labels {
		x = c.Sub(0, 0, end, 1).Button(x, 0, label, func() { m.tab, m.inPreview = i, false })
	}
}

// tabLabels shortens the other tabs' titles to their first word when the row is too narrow.
func (m *Model) tabLabels(room int) (labels []screen.Line) {
	for shortened := range len(m.tabs) + 1 {
		labels = labels[:0]
		width := 0
		for i, tab := range m.tabs {
			title, style := tab.Title(), themes.Muted
			if i < shortened {
				title, _, _ = strings.Cut(title, " ")
			}
			if i == m.tab {
				style = themes.Accent | themes.Bold | themes.Underline
			}
			label := screen.Styled(m.s.Key(fmt.Sprint("tab-", i+1))+" ", themes.Muted).Add(title, style)
			if optional, ok := tab.(session.Optional); ok && optional.InUse() {
				label = label.Add("•", themes.Accent).Add(" ", themes.Plain)
			} else if i < len(m.tabs)-1 {
				label = label.Add("  ", themes.Plain)
			}
			labels = append(labels, label)
			width += label.Width()
		}
		if width <= room {
			break
		}
	}
	return labels
}

// status answers the last key, or else explains the cursor's place, or else gives the step's first trouble.
func (m *Model) status(width int) []screen.Line {
	line := m.s.Message
	if line == nil {
		line = m.Focused().Status()
	}
	if problems := m.s.Problems(); line == nil && len(problems) > 0 {
		line = session.Describe(problems[0])
		if len(problems) > 1 {
			line[1].Text += fmt.Sprintf(" (%s lists %d more)", m.s.Key("problems"), len(problems)-1)
		}
	}
	if line == nil {
		line = m.preview.Warning()
	}
	if line == nil && m.Focused() == m.mapper {
		return []screen.Line{m.mapper.Detail()}
	}
	if line.Width() <= width || m.inPreview && m.s.Message == nil {
		return []screen.Line{line}
	}
	var text string
	for _, span := range line {
		text += span.Text
	}
	lines := screen.Wrap(text[:min(len(text), 8*width)], line[len(line)-1].Style, width)
	if len(lines) > 2 {
		lines[1] = lines[1].Add(" ", themes.Plain).Join(lines[2]).Add(" …", lines[2][0].Style)
	}
	return lines[:min(len(lines), 2)]
}
