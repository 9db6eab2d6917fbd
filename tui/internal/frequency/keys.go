package frequency

import (
	"context"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/runner"
	"weft/tui/internal/clipboard"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
	"weft/tui/internal/spellings"
)

// Key moves, searches, selects or edits.
func (t *Table) Key(key tea.KeyMsg) {
	if motion, moves := dialog.Motion(key, t.typing); moves {
		t.typing = false
		t.move(motion)
		return
	}
	if t.typing && key.Type != tea.KeyCtrlA {
		t.edit(key)
		return
	}
	t.typing = false
	switch name := dialog.KeyName(key); name {
	case "esc":
		t.back()
	case "q":
		t.Close()
	case "/":
		t.typing = true
	case "s":
		t.order = (t.order + 1) % runner.TallyOrder(len(orderNames))
		t.list.Row = 0
		t.load()
	case "u":
		t.undo()
	case "c":
		spellings.Open(t.column, t.search.Text(), t.recoded)
	default:
		t.actOnValues(name)
	}
}

func (t *Table) actOnValues(key string) {
	act := map[string]func(){
		"space":  t.toggleAndGoOn,
		"ctrl+a": t.toggleAll,
		"enter":  func() { t.filter(true) },
		"+":      func() { t.filter(true) },
		"-":      func() { t.filter(false) },
		"r":      t.recode,
		"y":      t.copy,
	}[key]
	switch {
	case act == nil:
	case !t.isCurrent():
		t.s.Warn("The values are still being counted.")
	case len(t.shown.Tallies) > 0:
		t.list.Clamp()
		act()
	}
}

func (t *Table) edit(key tea.KeyMsg) {
	before := t.search.Text()
	switch key.Type {
	case tea.KeyEnter, tea.KeyTab:
		t.typing = false
	case tea.KeyEsc:
		t.clearSearch()
	default:
		t.search.Key(key)
	}
	if t.search.Text() != before {
		t.narrow()
	}
}

// back ends the search, or else closes.
func (t *Table) back() {
	if t.search.Text() == "" {
		t.Close()
		return
	}
	t.clearSearch()
	t.narrow()
}

func (t *Table) toggle() {
	if tally := t.shown.Tallies[t.list.Row]; t.selected.has(tally.Value) {
		delete(t.selected, tally.Value)
	} else {
		t.selected[tally.Value] = tally.Count
	}
}

func (t *Table) toggleAndGoOn() {
	t.toggle()
	t.move(grid.Down)
}

func (t *Table) toggleAll() {
	if !t.shown.IsWhole() {
		t.s.Warn("%s are too many to select. Search for fewer.", screen.Count(t.shown.Values, "value"))
		return
	}
	before := len(t.selected)
	for _, tally := range t.shown.Tallies {
		t.selected[tally.Value] = tally.Count
	}
	if len(t.selected) == before {
		clear(t.selected)
	}
}

// chosen returns the selected values, or else the one under the cursor.
func (t *Table) chosen() []model.Cell {
	if len(t.selected) > 0 {
		return t.selected.values()
	}
	return []model.Cell{t.shown.Tallies[t.list.Row].Value}
}

func (t *Table) filter(keep bool) {
	if err := t.column.Filter(t.all.Column, t.chosen(), keep); err != nil {
		t.s.Warn("No filter: %v.", err)
		return
	}
	t.Close()
	t.filtered()
}

func (t *Table) recode() {
	recoder, err := t.column.Recoder(t.all.Column)
	if err != nil {
		t.s.Warn("No recode: %v.", err)
		return
	}
	values := t.chosen()
	help := "The new value. Leave it empty for NULL."
	if t.all.Column.Type.Is(model.Text) && slices.ContainsFunc(values, func(value model.Cell) bool { return value.Text == "" }) {
		help += " A recode takes NULL and empty text together."
	}
	t.s.Dialogs.Open(dialog.NewPrompt("Recode "+screen.Count(len(values), "value"), help, values[0].Text, func(to string) error {
		var recodings []model.Recoding
		for _, value := range values {
			if value.Text != to || to == "" && !value.Null {
				recodings = append(recodings, model.Recoding{From: value.Text, To: to})
			}
		}
		if len(recodings) == 0 {
			return nil
		}
		if err := recoder.Recode(recodings); err != nil {
			return err
		}
		t.recoded(1)
		return nil
	}))
}

// recoded follows some edits.
func (t *Table) recoded(edits int) {
	if edits == 0 {
		return
	}
	if t.column.Rows.Source {
		// The source's values stay as they were, and the preview shows the new ones.
		t.Close()
		return
	}
	t.undoable += edits
	clear(t.selected)
	t.clearSearch()
	t.load()
}

func (t *Table) undo() {
	if t.undoable > 0 {
		t.undoable--
		t.s.Undo()
		clear(t.selected)
		t.load()
	}
}

func (t *Table) copy() {
	shown := t.shown
	t.clipboard.Copy(func(context.Context) (clipboard.Content, error) {
		table := clipboard.Table{Columns: []model.Column{shown.Column, {Name: "rows", Type: model.Of(model.Bigint)}}, Header: true}
		for _, tally := range shown.Tallies {
			table.Rows = append(table.Rows, model.Row{tally.Value, {Text: strconv.FormatInt(tally.Count, 10)}})
		}
		content := table.Content()
		if !shown.IsWhole() {
			content.What += ", of " + screen.Count(shown.Values, "value") + " in all"
		}
		return content, nil
	})
}
