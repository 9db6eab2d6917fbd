// Package sqltab is the tab that shows the SQL of the step on show.
package sqltab

import (
	"context"
	"regexp"
	"strings"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Tab compiles the step only while it is in view.
type Tab struct {
	s        *session.Session
	lines    []screen.Line
	err      error
	scroller dialog.Scroller
	current  bool
}

// New returns the tab.
func New(s *session.Session) *Tab {
	t := &Tab{s: s}
	s.Watch(func(event session.Event) {
		if event == session.Switched {
			*t = Tab{s: s}
		}
		t.current = t.current && event != session.Edited
	})
	return t
}

// Sync follows every message while the tab is in view.
func (t *Tab) Sync() {
	if t.current {
		return
	}
	t.current = true
	r := t.s.Runner
	workflow := t.s.Workflow()
	step := t.s.StepName()
	jobs.Start(t.s.Jobs, "sql", func(ctx context.Context) ([]screen.Line, error) {
		sql, err := r.SQL(ctx, workflow, step)
		return highlight(sql), err
	}, func(lines []screen.Line, err error) { t.lines, t.err = lines, err })
}

// token matches a comment, a string, a quoted name, a keyword and a number, each as a group.
var token = regexp.MustCompile(`(--.*)|('[^']*')|("[^"]*")|\b([A-Z][A-Z_]+)\b|\b(\d+(?:\.\d+)?)\b`)

var tokenStyles = []themes.Style{themes.Muted, themes.Quoted, themes.Plain, themes.Keyword, themes.Number}

func highlight(sql string) []screen.Line {
	var lines []screen.Line
	for text := range strings.SplitSeq(strings.TrimRight(sql, "\n"), "\n") {
		var line screen.Line
		end := 0
		for _, match := range token.FindAllStringSubmatchIndex(text, -1) {
			group := 0
			for match[2*group+2] < 0 {
				group++
			}
			line = append(line, screen.Span{Text: text[end:match[0]]})
			line = append(line, screen.Span{Text: text[match[0]:match[1]], Style: tokenStyles[group]})
			end = match[1]
		}
		lines = append(lines, line.Add(text[end:], themes.Plain))
	}
	return lines
}

// Title names the tab.
func (*Tab) Title() string { return "SQL" }

// Scope is the tab's own.
func (*Tab) Scope() action.Scope { return action.SQL }

// Move scrolls.
func (t *Tab) Move(motion grid.Motion) { t.scroller.Move(motion) }

// Status has nothing to add.
func (*Tab) Status() screen.Line { return nil }

// Hints names the actions that help in reading.
func (*Tab) Hints() []string { return []string{"copy-sql", "zoom", "tab-1", "next-pane"} }

// Reveal declines, since no setting is made here.
func (*Tab) Reveal(model.Place) bool { return false }

// Draw shows the SQL, or why there is none.
func (t *Tab) Draw(c screen.Canvas, focused bool) {
	inside := c.Frame(screen.Plain("SQL").Add(" · "+t.s.Runner.Engine(), themes.Muted), focused).Inset(1, 0)
	if t.err != nil {
		inside.Notice("✗ "+t.err.Error(), themes.Error)
		return
	}
	c.Footer(t.scroller.Draw(inside, t.lines))
}
