package cleaning

import (
	"cmp"
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/catalog"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
)

// Draw shows the library beside the applied cleaners, their expression and the values before and after.
func (p *picker) Draw(c screen.Canvas) {
	body := page.Open(c, "Clean", p.Column.Target, p.hints())
	body, remark := body.SplitY(body.H - 2)
	left, right := body.SplitX(min(28, body.W/3+2))
	left.OnClick(func() { p.focus(false) })
	p.library.Draw(left, !p.inApplied)

	combined := p.combined(right.W - 4)
	applied, values := right.SplitY(min(max(len(p.chain), 1)+len(combined)+2, right.H/2))
	inside := applied.Frame(screen.Plain("Applied, in order"), p.inApplied)
	list, expression := inside.SplitY(max(inside.H-len(combined), min(len(p.chain), 3), 1))
	p.applied.Draw(list, p.inApplied)
	if len(p.chain) == 0 {
		list.Text(1, 0, "None yet. Pick one, and press enter.", themes.Muted)
	}
	expression.Inset(1, 0).Lines(combined)
	p.drawValues(values.Frame(screen.Plain("Values"), false))

	if t, ok := p.library.Current(); ok && !p.inApplied {
		remark.Inset(1, 0).Lines([]screen.Line{screen.Plain(t.About), screen.Styled(t.Example, themes.Muted)})
	}
}

func (p *picker) hints() screen.Line {
	switch s := p.s; {
	case p.inApplied:
		return dialog.Hints(s.Key("edit-cell"), "change", s.Key("delete"), "remove", s.Key("move-up")+s.Key("move-down"), "move",
			s.Key("expression"), "as expression", "tab", "add more", "esc", "done")
	case len(p.chain) > 0:
		return dialog.Hints("enter", "apply", "↑↓", "try", "tab", "remove or reorder", "esc", "done")
	}
	return dialog.Hints("enter", "apply", "↑↓", "try", "esc", "done")
}

func (p *picker) appliedLine(row, _ int) screen.Line {
	return screen.Styled(fmt.Sprint(row+1, " "), themes.Muted).Add(Describe(p.chain[row:row+1]), themes.Keyword)
}

func (p *picker) combined(width int) []screen.Line {
	if len(p.chain) == 0 || slices.ContainsFunc(p.chain, model.Cleaner.Fills) {
		return nil
	}
	text, err := catalog.Combine(cmp.Or(p.Operand, "…"), p.chain)
	if err != nil {
		return screen.Wrap("✗ "+err.Error(), themes.Error, width)
	}
	return screen.Wrap("= "+text, themes.Function, width)
}

func (p *picker) drawValues(c screen.Canvas) {
	if p.Place.Row == 0 {
		c.Notice("The preview shows what the pivot's columns become.", themes.Muted)
		return
	}
	if err := p.sample.err; err != nil {
		var above screen.Canvas
		reason := screen.Wrap("✗ "+err.Error(), themes.Error, c.W-2)
		above, c = c.SplitY(len(reason))
		above.Inset(1, 0).Lines(reason)
	}
	page.Compare(c, p.sample.rows, false)
}
