// Package browser is the searchable list of columns, functions or cleaners, by group.
package browser

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// Term is one entry.
type Term struct {
	Group, Name string
	// Text is what an expression has for it. That of a call ends in "(".
	Text string
	// Detail is a type or a signature. About and Example explain a function.
	Detail, About, Example string
}

// Explain describes the term in a few lines.
func (t Term) Explain(width int) []screen.Line {
	if t.About == "" {
		return []screen.Line{screen.Plain(t.Text).Add("  "+t.Detail, themes.Type)}
	}
	lines := append([]screen.Line{screen.Styled(t.Detail, themes.Function|themes.Bold)}, screen.Wrap(t.About, themes.Plain, width)...)
	return append(lines, screen.Styled(t.Example, themes.Muted))
}

// Search returns the terms whose names start with some text, the shortest first, and then those that hold it.
func Search(terms []Term, text string) []Term {
	var starting, holding []Term
	text = strings.ToLower(text)
	for _, t := range terms {
		if name := strings.ToLower(t.Name); strings.HasPrefix(name, text) {
			starting = append(starting, t)
		} else if strings.Contains(name, text) {
			holding = append(holding, t)
		}
	}
	if text != "" {
		slices.SortStableFunc(starting, func(a, b Term) int { return len(a.Name) - len(b.Name) })
	}
	return append(starting, holding...)
}

// Browser lists terms under the headings of their groups.
type Browser struct {
	title string
	terms []Term
	// shown has the headings too, as terms without text.
	shown []Term
	field *dialog.Field
	list  grid.Grid
}

// New returns a browser. A click on a term calls clicked, and a double click opened too.
func New(title string, terms []Term, clicked, opened func()) *Browser {
	b := &Browser{title: title, terms: terms}
	b.list = grid.Grid{Size: func() (int, int) { return len(b.shown), 1 }, Cell: b.line, Clicked: clicked, Opened: opened}
	b.ClearSearch()
	return b
}

// Add appends terms, as when they arrive from the database.
func (b *Browser) Add(terms []Term) {
	b.terms = append(b.terms, terms...)
	b.narrow()
}

// Terms returns all the terms. A nil browser has none.
func (b *Browser) Terms() []Term {
	if b == nil {
		return nil
	}
	return b.terms
}

// ClearSearch lists all the terms again.
func (b *Browser) ClearSearch() {
	b.field = dialog.NewField("")
	b.field.Placeholder = "search"
	b.narrow()
}

func (b *Browser) narrow() {
	text := strings.ToLower(strings.TrimSpace(b.field.Text()))
	b.shown, b.list.Row = nil, 0
	if text != "" {
		b.shown = Search(b.terms, text)
		for _, t := range b.terms {
			if !strings.Contains(strings.ToLower(t.Name), text) && strings.Contains(strings.ToLower(t.Group+" "+t.About), text) {
				b.shown = append(b.shown, t)
			}
		}
		return
	}
	for i, t := range b.terms {
		if i == 0 || t.Group != b.terms[i-1].Group {
			b.shown = append(b.shown, Term{Name: t.Group})
		}
		b.shown = append(b.shown, t)
	}
}

// Current returns the term under the cursor, which never rests on a heading.
func (b *Browser) Current() (Term, bool) {
	b.list.Clamp()
	if len(b.shown) == 0 {
		return Term{}, false
	}
	if b.shown[b.list.Row].Text == "" {
		b.list.Row++
	}
	return b.shown[b.list.Row], true
}

// Key moves or searches.
func (b *Browser) Key(key tea.KeyMsg) {
	motion, moves := dialog.Motion(key, true)
	if !moves {
		b.field.Key(key)
		b.narrow()
		return
	}
	b.Current()
	b.list.Move(motion)
	if motion == grid.Up && b.list.Row > 0 && b.shown[b.list.Row].Text == "" {
		b.list.Move(motion)
	}
}

func (b *Browser) line(row, _ int) screen.Line {
	t := b.shown[row]
	if t.Text == "" {
		return screen.Styled(t.Name, themes.Muted|themes.Bold)
	}
	if strings.HasPrefix(t.Text, ".") {
		return screen.Styled(".", themes.Muted).Add(t.Name, themes.Plain)
	}
	return screen.Plain(" " + t.Name)
}

func (b *Browser) absence() string {
	if len(b.terms) == 0 {
		return "None."
	}
	return dialog.NoMatch(b.field.Text())
}

// Draw shows the search field and the list in a frame.
func (b *Browser) Draw(c screen.Canvas, focused bool) {
	search, list := c.Frame(screen.Plain(b.title), focused).SplitY(1)
	search.Text(0, 0, "›", themes.Accent|themes.Bold)
	b.field.Draw(search.Sub(1, 0, search.W-1, 1), focused)
	if _, ok := b.Current(); !ok {
		list.Notice(b.absence(), themes.Muted)
	}
	b.list.Draw(list, focused)
}
