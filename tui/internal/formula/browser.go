package formula

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// term is something that can be put into the text: a column, a variable or a function.
type term struct {
	group, name string
	// text is what is inserted. A call ends in "(", and gets its closing bracket too.
	text string
	// detail is a type or a signature. about and example explain a function.
	detail, about, example string
}

func (t term) isCall() bool { return strings.HasSuffix(t.text, "(") }

func (t term) isMethod() bool { return strings.HasPrefix(t.text, ".") }

// search returns the terms whose names start with some text, the shortest first, and then those that hold it.
func search(terms []term, text string) []term {
	var starting, holding []term
	text = strings.ToLower(text)
	for _, t := range terms {
		if name := strings.ToLower(t.name); strings.HasPrefix(name, text) {
			starting = append(starting, t)
		} else if strings.Contains(name, text) {
			holding = append(holding, t)
		}
	}
	if text != "" {
		slices.SortStableFunc(starting, func(a, b term) int { return len(a.name) - len(b.name) })
	}
	return append(starting, holding...)
}

// browser is a searchable list of terms under the headings of their groups.
type browser struct {
	title string
	terms []term
	// shown has the headings too, as terms without text.
	shown []term
	field *dialog.Field
	list  grid.Grid
}

func newBrowser(title string, terms []term, clicked, opened func()) *browser {
	b := &browser{title: title, terms: terms}
	b.list = grid.Grid{Size: func() (int, int) { return len(b.shown), 1 }, Cell: b.line, Clicked: clicked, Opened: opened}
	b.clearSearch()
	return b
}

func (b *browser) clearSearch() {
	b.field = dialog.NewField("")
	b.field.Placeholder = "search"
	b.narrow()
}

func (b *browser) narrow() {
	text := strings.ToLower(strings.TrimSpace(b.field.Text()))
	if b.shown, b.list.Row = nil, 0; text != "" {
		b.shown = search(b.terms, text)
		for _, t := range b.terms {
			if !strings.Contains(strings.ToLower(t.name), text) && strings.Contains(strings.ToLower(t.group+" "+t.about), text) {
				b.shown = append(b.shown, t)
			}
		}
		return
	}
	for i, t := range b.terms {
		if i == 0 || t.group != b.terms[i-1].group {
			b.shown = append(b.shown, term{name: t.group})
		}
		b.shown = append(b.shown, t)
	}
}

// current returns the term under the cursor, which never rests on a heading.
func (b *browser) current() (term, bool) {
	if b.list.Clamp(); len(b.shown) == 0 {
		return term{}, false
	}
	if b.shown[b.list.Row].text == "" {
		b.list.Row++
	}
	return b.shown[b.list.Row], true
}

func (b *browser) key(key tea.KeyMsg) {
	motion, moves := dialog.Motion(key, true)
	if !moves {
		b.field.Key(key)
		b.narrow()
		return
	}
	b.current()
	if b.list.Move(motion); motion == grid.Up && b.list.Row > 0 && b.shown[b.list.Row].text == "" {
		b.list.Move(motion)
	}
}

func (b *browser) line(row, _ int) screen.Line {
	t := b.shown[row]
	if t.text == "" {
		return screen.Styled(t.name, themes.Muted|themes.Bold)
	}
	return screen.Plain(" " + t.name)
}

func (b *browser) draw(c screen.Canvas, focused bool) {
	search, list := c.Frame(screen.Plain(b.title), focused).SplitY(1)
	search.Text(0, 0, "›", themes.Accent|themes.Bold)
	b.field.Draw(search.Sub(1, 0, search.W-1, 1), focused)
	if _, ok := b.current(); !ok {
		list.Notice("None.", themes.Muted)
	}
	b.list.Draw(list, focused)
}
