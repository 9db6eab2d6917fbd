package flow

import (
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Draw shows the diagram over the current step's columns and the lineage of one.
func (v *view) Draw(c screen.Canvas) {
	s := v.s
	body := page.Open(c, "Workflow", screen.Count(len(s.Workflow().Steps), "step"), dialog.Hints(
		s.Key("edit-cell"), "open", s.Key("new-step"), "new", s.Key("rename"), "rename", s.Key("delete"), "delete",
		s.Key("move-up")+s.Key("move-down"), "move", s.Key("copy-step"), "copy", s.Key("next-pane"), "columns", s.Key("cancel"), "close"))
	body, status := body.SplitY(body.H - 1)
	d := newDiagram(s, body.W-3)
	steps, below := body.SplitY(max(min(d.height(len(d.blocks))+1, body.H*2/3), body.H/3))
	v.drawSteps(steps.Frame(screen.Plain("Steps"), v.focus == inSteps), d)

	columns, lineage := below.SplitX(min(below.W/3, 40))
	inside := columns.Frame(screen.Plain("Columns"), v.focus == inColumns)
	v.columns.Draw(inside, v.focus == inColumns)
	columns.Footer(v.columns.Position())
	tree := lineage.Frame(screen.Plain("Comes from"), v.focus == inLineage).Inset(1, 0)
	if all := v.stepColumns(); len(all) > 0 {
		lineage.Footer(v.lineage.Draw(tree, v.trace(nil, s.Index(), all[v.columns.Row].Name, "", "")))
	} else {
		tree.Notice("The step's columns are not known yet.", themes.Muted)
	}
	if problems := s.Problems(); s.Message == nil && len(problems) > 0 {
		status.Put(1, 0, session.Describe(problems[0]))
	}
	status.Put(1, 0, s.Message)
}

func (v *view) drawSteps(c screen.Canvas, d diagram) {
	current := v.s.Index()
	v.top = max(0, min(max(v.top, d.height(current+1)-1-c.H), d.height(current), d.height(len(d.blocks))-1-c.H))
	top := -v.top
	for i, b := range d.blocks {
		area := c.Sub(0, top, c.W, b.height())
		if i == current {
			if v.focus == inSteps {
				area.Fill(themes.CursorRow)
			}
			c.Text(0, top, "▸", themes.Accent|themes.Bold)
		}
		d.draw(c, i, top)
		area.OnMouse(func(m screen.Mouse) { v.mouse(m, i) })
		top += b.height() + 1
	}
}

func (v *view) mouse(m screen.Mouse, step int) {
	v.focus = inSteps
	switch m.Gesture {
	case screen.WheelUp:
		step = v.s.Index() - 1
	case screen.WheelDown:
		step = v.s.Index() + 1
	case screen.DoubleClick:
		v.Close()
	}
	v.s.Show(step)
}

func (v *view) columnLine(row, _ int) screen.Line {
	column := v.stepColumns()[row]
	return screen.Plain(column.Name).Add(" "+column.Type.String(), themes.Type)
}
