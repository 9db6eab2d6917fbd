package dialog

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// Item is one choice of a Picker.
type Item struct {
	Label, Detail string
	// Aliases are other names by which the search finds the item.
	Aliases []string
	// Key is shown at the right. In a menu, pressing it picks the item.
	Key string
	// Disabled says why the item cannot be picked.
	Disabled string
	// Stays keeps the picker open, below whatever Pick opens.
	Stays bool
	Pick  func()
}

func (item Item) detail() string {
	if item.Disabled != "" {
		return "✗ " + item.Disabled
	}
	return item.Detail
}

// hasAlias reports whether an alias, in lower case, passes a test against the text.
func (item Item) hasAlias(test func(alias, text string) bool, text string) bool {
	return slices.ContainsFunc(item.Aliases, func(alias string) bool { return test(strings.ToLower(alias), text) })
}

// Picker chooses an item from a list that typing narrows.
type Picker struct {
	Closer
	// Typed, if set, makes an item of text that is no item's label, or returns false.
	Typed func(text string) (Item, bool)
	// TypedFirst lists that item before the labels that only hold the text.
	TypedFirst bool
	// TypedLast lists it after every other, and beside an exact label too.
	TypedLast bool
	// Cancelled, if set, is called on esc.
	Cancelled func()
	// Empty is shown while there are no items. Advice follows the news that none of them matches.
	Empty, Advice string

	title        string
	items, shown []Item
	field        *Field
	list         grid.Grid
	// keyed is true where the items' keys take the place of the search field. at is where a menu opens.
	keyed                        bool
	at                           *screen.Mouse
	labelWidth, keyWidth, widest int
	// cramped is true while the details do not fit beside the labels, and the current one is shown below.
	cramped bool
	// unmatched is true while the search finds none of the items.
	unmatched bool
}

// NewPicker returns a picker with the cursor on the first item.
func NewPicker(title string, items []Item) *Picker {
	p := &Picker{title: title, field: NewField(""), Empty: "There is nothing to choose from."}
	p.field.Placeholder = "type to search"
	p.list = grid.Grid{
		Size:    func() (int, int) { return len(p.shown), 1 },
		Cell:    func(row, _ int) screen.Line { return p.line(p.shown[row]) },
		Clicked: p.pick,
	}
	p.SetItems(items)
	return p
}

// NewChoice returns a picker of a few items, which answers to their keys.
func NewChoice(title string, items []Item) *Picker {
	p := NewPicker(title, items)
	p.keyed = true
	return p
}

// NewMenu returns a choice that opens at a position.
func NewMenu(title string, items []Item, x, y int) *Picker {
	p := NewChoice(title, items)
	p.at = &screen.Mouse{X: x, Y: y}
	return p
}

// SetItems replaces the list, as when it arrives from the database.
func (p *Picker) SetItems(items []Item) {
	p.items, p.labelWidth, p.keyWidth, p.widest = items, 0, 0, 0
	for _, item := range items {
		p.labelWidth = max(p.labelWidth, screen.Width(item.Label))
		p.keyWidth = max(p.keyWidth, screen.Width(item.Key))
		p.widest = max(p.widest, screen.Width(item.detail()))
	}
	p.labelWidth = min(p.labelWidth, 44)
	row := p.list.Row
	p.narrow()
	p.list.Row = row
}

// StartAt puts the cursor on the item with a label, if there is one.
func (p *Picker) StartAt(label string) *Picker {
	p.list.Row = max(0, slices.IndexFunc(p.shown, func(item Item) bool { return item.Label == label }))
	return p
}

// Masking shows what is typed as a function gives it.
func (p *Picker) Masking(mask func(text string) string) { p.field.Mask = mask }

// Search types some text, and puts the cursor after the item that has it as its label.
func (p *Picker) Search(text string) {
	p.field.input.SetValue(text)
	p.field.input.CursorEnd()
	p.narrow()
	p.list.Row = 1
}

// Current returns the item under the cursor.
func (p *Picker) Current() (Item, bool) {
	p.list.Clamp()
	if len(p.shown) == 0 {
		return Item{}, false
	}
	return p.shown[p.list.Row], true
}

// narrow lists the items that match: the exact label or alias, those that hold the text, looser matches, then details.
func (p *Picker) narrow() {
	text := strings.TrimSpace(p.field.Text())
	p.shown, p.list.Row, p.unmatched = p.items, 0, false
	if text == "" {
		return
	}
	labels := make([]string, len(p.items))
	for i, item := range p.items {
		labels[i] = item.Label
	}
	loose := map[int]bool{}
	for _, match := range fuzzy.FindNoSort(text, labels) {
		loose[match.Index] = true
	}
	var exact, aliased, starting, holding, inAlias, rest, described []Item
	folded := strings.ToLower(text)
	for i, item := range p.items {
		switch label := strings.ToLower(item.Label); {
		case label == folded:
			exact = append(exact, item)
		case item.hasAlias(strings.EqualFold, folded):
			aliased = append(aliased, item)
		case strings.HasPrefix(label, folded):
			starting = append(starting, item)
		case strings.Contains(label, folded):
			holding = append(holding, item)
		case item.hasAlias(strings.Contains, folded):
			inAlias = append(inAlias, item)
		case loose[i]:
			rest = append(rest, item)
		case strings.Contains(strings.ToLower(item.Detail), folded):
			described = append(described, item)
		}
	}
	p.unmatched = len(p.items) > 0 && len(slices.Concat(exact, aliased, starting, holding, inAlias, rest, described)) == 0
	var typed, last []Item
	if p.Typed != nil && (len(exact) == 0 || p.TypedLast) {
		if item, ok := p.Typed(text); ok {
			typed = append(typed, item)
		}
	}
	if p.TypedFirst {
		exact = append(exact, typed...)
		typed = nil
	}
	if p.TypedLast {
		typed, last = nil, typed
	}
	p.shown = slices.Concat(exact, aliased, starting, holding, inAlias, typed, rest, described, last)
}

// Key moves, narrows, picks or cancels.
func (p *Picker) Key(key tea.KeyMsg) {
	motion, moves := Motion(key, !p.keyed)
	keyed := -1
	if p.keyed {
		keyed = slices.IndexFunc(p.shown, func(item Item) bool { return item.Key == KeyName(key) })
	}
	switch {
	case key.Type == tea.KeyEsc:
		p.cancel()
	case key.Type == tea.KeyEnter:
		p.pick()
	case keyed >= 0:
		p.list.Row = keyed
		p.pick()
	case moves:
		p.list.Move(motion)
	case !p.keyed:
		before := p.field.Text()
		p.field.Key(key)
		if p.field.Text() != before {
			p.narrow()
		}
	}
}

// KeyName spells a key as the config file does.
func KeyName(key tea.KeyMsg) string {
	if key.String() == " " {
		return "space"
	}
	return key.String()
}

func (p *Picker) cancel() {
	p.Dismiss()
	if p.Cancelled != nil {
		p.Cancelled()
	}
}

func (p *Picker) pick() {
	item, ok := p.Current()
	if !ok || item.Disabled != "" {
		return
	}
	if !item.Stays {
		p.Close()
	}
	item.Pick()
}
