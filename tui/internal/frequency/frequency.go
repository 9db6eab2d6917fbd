// Package frequency is the dialog that counts all of a column's values, to keep, drop or recode some.
package frequency

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"weft/model"
	"weft/runner"
	"weft/tui/internal/clipboard"
	"weft/tui/internal/counted"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/session"
)

const (
	countJob = "frequencies"
	// firstValues is how many values are read at first. More follow as the cursor nears the last.
	firstValues = 5000
	nearTheEnd  = 50
)

// Table lists values with their numbers of rows.
type Table struct {
	dialog.Closer
	s         *session.Session
	column    counted.Column
	clipboard clipboard.Clipboard
	// filtered is called once a filter is added.
	filtered func()

	order runner.TallyOrder
	// all counts every value, and shown those that hold the searched text.
	all, shown runner.Frequencies
	// shownFor is the text by which shown is narrowed, which lags behind the typing where the engine searches.
	shownFor string
	// most is the highest count on show.
	most int64
	// loading is true until all is that of the step as it stands.
	loading bool
	err     error

	list     grid.Grid
	search   *dialog.Field
	typing   bool
	selected selection
	// undoable counts the edits that were made from here.
	undoable int
}

// Open shows the table, and starts to count.
func Open(column counted.Column, clipboard clipboard.Clipboard, filtered func()) {
	t := &Table{s: column.Session, column: column, clipboard: clipboard, filtered: filtered, selected: selection{}}
	t.OnClose = func() { t.s.Jobs.Cancel(countJob) }
	t.list = grid.Grid{
		Size:     func() (int, int) { return len(t.shown.Tallies), fieldCount },
		Cell:     t.cell,
		Selected: func(row int) bool { return t.selected.has(t.shown.Tallies[row].Value) },
		Opened:   t.toggle,
		Header:   true,
	}
	t.clearSearch()
	t.s.Dialogs.Open(t)
	t.load()
}

func (t *Table) clearSearch() {
	t.search = dialog.NewField("")
	t.search.Placeholder = "search all the values"
	t.typing = false
}

// load counts afresh, as after an edit.
func (t *Table) load() {
	t.loading = true
	t.s.Jobs.Cancel(countJob)
	t.s.WhenExact(func() {
		if t.Closed() {
			return
		}
		jobs.Start(t.s.Jobs, countJob, t.column.Counter("", t.order, firstValues), func(all runner.Frequencies, err error) {
			t.loading = false
			t.all = all
			t.show(all, "", err)
			t.narrow()
		})
	})
}

func (t *Table) show(found runner.Frequencies, holding string, err error) {
	if holding != t.shownFor {
		t.list.Row = 0
	}
	t.shown = found
	t.shownFor = holding
	t.err = err
	t.most = 1
	for _, tally := range found.Tallies {
		t.most = max(t.most, tally.Count)
	}
}

// narrow shows the values that hold the searched text. The engine finds them, unless all are at hand.
func (t *Table) narrow() {
	if t.loading || t.all.Tallies == nil {
		return
	}
	t.s.Jobs.Cancel(countJob)
	switch text := t.search.Text(); {
	case text == "":
		t.show(t.all, "", nil)
	case t.all.IsWhole():
		t.show(holding(t.all, text), text, nil)
	default:
		t.ask(text, firstValues)
	}
}

func (t *Table) ask(text string, limit int) {
	jobs.Soon(t.s.Jobs, countJob, t.column.Counter(text, t.order, limit), func(found runner.Frequencies, err error) {
		t.show(found, text, err)
	})
}

func holding(all runner.Frequencies, text string) runner.Frequencies {
	text = strings.ToLower(text)
	found := runner.Frequencies{Column: all.Column}
	for _, tally := range all.Tallies {
		if strings.Contains(strings.ToLower(tally.Value.Text), text) {
			found.Tallies = append(found.Tallies, tally)
			found.Values++
			found.Rows += tally.Count
		}
	}
	return found
}

// isCurrent reports whether the values on show are those of the step and the search as they stand.
func (t *Table) isCurrent() bool { return !t.loading && t.shownFor == t.search.Text() }

func (t *Table) move(motion grid.Motion) {
	t.list.Move(motion)
	loaded := len(t.shown.Tallies)
	if t.isCurrent() && !t.shown.IsWhole() && t.list.Row >= loaded-nearTheEnd && !t.s.Jobs.Running(countJob) {
		t.ask(t.shownFor, 2*loaded)
	}
}

// selection has the number of rows of each selected value. It outlasts a search.
type selection map[model.Cell]int64

func (s selection) has(value model.Cell) bool {
	_, has := s[value]
	return has
}

// values returns the commonest first.
func (s selection) values() []model.Cell {
	return slices.SortedFunc(maps.Keys(s), func(a, b model.Cell) int {
		return cmp.Or(cmp.Compare(s[b], s[a]), strings.Compare(a.Text, b.Text))
	})
}
