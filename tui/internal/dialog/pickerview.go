package dialog

import (
	"strings"

	"weft/themes"
	"weft/tui/internal/screen"
)

func (p *Picker) line(item Item) screen.Line {
	label := themes.Plain
	key := themes.Accent
	detail := item.detail()
	if item.Disabled != "" {
		label, key = themes.Muted, themes.Muted
	}
	var line screen.Line
	if p.keyWidth > 0 {
		line = line.Add(screen.Pad(item.Key, p.keyWidth+2), key)
	}
	if detail == "" || p.at != nil || p.cramped {
		return line.Add(item.Label, label)
	}
	return line.Add(screen.Pad(item.Label, p.labelWidth)+"  ", label).Add(detail, themes.Muted)
}

// Draw shows the search field and the list.
func (p *Picker) Draw(c screen.Canvas) {
	c.OnClick(p.cancel)
	if p.at != nil {
		w, h := min(max(p.keyWidth+p.labelWidth+7, screen.Width(p.title)+4), c.W), min(len(p.items)+2, c.H)
		box := c.Sub(min(p.at.X, c.W-w), min(p.at.Y, c.H-h), w, h)
		p.list.Draw(windowAt(box, p.title, nil), true)
		box.Footer(p.list.Position())
		return
	}
	p.DrawWindow(c.Inset(0, 2))
}

// Width returns the room that the items and their details need.
func (p *Picker) Width() int { return p.keyWidth + p.labelWidth + p.widest + 7 }

// DrawWindow shows the picker in the middle of a part of the screen.
func (p *Picker) DrawWindow(c screen.Canvas) {
	const detailHeight = 3
	wanted := p.Width()
	width, height := min(max(44, wanted), 110, c.W-6), min(max(len(p.items), 3), 22)+2
	p.cramped = wanted > width && p.widest > width/3
	if p.cramped {
		width = min(width, max(60, p.keyWidth+p.labelWidth+5))
		height += detailHeight
	}
	inside := Window(c, p.title, width, height, Hints("enter", "choose", "esc", "cancel"))
	if p.cramped {
		var below screen.Canvas
		inside, below = inside.SplitY(inside.H - detailHeight)
		p.drawDetail(below)
	}
	if p.keyed {
		p.list.Draw(inside.Inset(0, 1), true)
		return
	}
	p.DrawList(inside, true)
}

// DrawList shows the search field and the list without a window.
func (p *Picker) DrawList(c screen.Canvas, focused bool) {
	search, rest := c.SplitY(1)
	rule, list := rest.SplitY(1)
	p.list.Draw(list, focused)
	search.Text(0, 0, "›", themes.Accent|themes.Bold)
	p.field.Draw(search.Sub(2, 0, search.PutRight(0, p.list.Position())-3, 1), focused)
	rule.Repeat("─", themes.Border)
	switch _, below := list.SplitY(len(p.shown)); {
	case p.unmatched:
		below.Notice(NoMatch(p.field.shown())+" "+p.Advice, themes.Muted)
	case len(p.shown) == 0:
		list.Notice(p.Empty, themes.Muted)
	}
}

// NoMatch says that a search has found nothing.
func NoMatch(text string) string { return "Nothing matches “" + strings.TrimSpace(text) + "”." }

func (p *Picker) drawDetail(c screen.Canvas) {
	rule, text := c.SplitY(1)
	rule.Repeat("─", themes.Border)
	if item, ok := p.Current(); ok {
		text.Lines(screen.Wrap(item.detail(), themes.Muted, text.W))
	}
}
