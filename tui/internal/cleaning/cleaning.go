// Package cleaning is the picker of a column's cleaners.
package cleaning

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/edit"
	"weft/sqlgen/catalog"
	"weft/tui/internal/action"
	"weft/tui/internal/browser"
	"weft/tui/internal/dialog"
	"weft/tui/internal/form"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Request says whose cleaners to pick.
type Request struct {
	Column model.TargetColumn
	// Operand is the expression for the value that they clean.
	Operand string
	// Place is the row. One that has none cannot be tried on values.
	Place model.Place
	// Set gets each change. Convert gets the one expression that is to replace them all.
	Set     func([]model.Cleaner)
	Convert func(expression string)
}

type picker struct {
	dialog.Closer
	Request
	s       *session.Session
	chain   []model.Cleaner
	library *browser.Browser
	applied grid.Grid
	// inApplied is true while the list of the column's own cleaners has the focus.
	inApplied bool
	sample    sample
}

// Open shows the picker.
func Open(s *session.Session, request Request) {
	p := &picker{Request: request, s: s, chain: request.Column.Clean, sample: sample{rows: grid.NewRows()}}
	var terms []browser.Term
	for _, c := range catalog.Cleaners() {
		terms = append(terms, browser.Term{
			Group: c.Group, Name: c.Name, Text: c.Name, About: c.Description, Example: fmt.Sprintf("%q  →  %q", c.Before, c.After),
		})
	}
	p.library = browser.New("Cleaners", terms, func() { p.focus(false) }, p.add)
	p.applied = grid.Grid{
		Size: func() (int, int) { return len(p.chain), 1 }, Cell: p.appliedLine, Clicked: func() { p.focus(true) }, Opened: p.editArguments,
	}
	p.OnClose = func() { s.Jobs.Cancel(sampleJob) }
	p.try()
	s.Dialogs.Open(p)
}

// Describe writes cleaners with their arguments.
func Describe(chain []model.Cleaner) string {
	names := make([]string, len(chain))
	for i, c := range chain {
		names[i] = c.Name
		if recodings := c.Recodings(); c.IsRecode() && len(recodings) > 1 {
			names[i] += "(" + screen.Count(len(recodings), "value") + ")"
		} else if len(c.Args) > 0 {
			names[i] += "(" + form.JoinValues(c.Args) + ")"
		}
	}
	return strings.Join(names, " › ")
}

func (p *picker) focus(applied bool) {
	p.inApplied = applied && len(p.chain) > 0
	p.try()
}

// Key searches and adds, or changes the cleaners that are applied.
func (p *picker) Key(key tea.KeyMsg) {
	switch {
	case key.Type == tea.KeyEsc:
		p.Close()
	case key.Type == tea.KeyTab || key.Type == tea.KeyShiftTab:
		p.focus(!p.inApplied)
	case p.inApplied:
		p.appliedKey(key)
	case key.Type == tea.KeyEnter:
		p.add()
	default:
		p.library.Key(key)
		p.try()
	}
}

func (p *picker) appliedKey(key tea.KeyMsg) {
	if motion, moves := dialog.Motion(key, false); moves {
		p.applied.Move(motion)
		return
	}
	p.applied.Clamp()
	at := []int{p.applied.Row}
	move := func(direction edit.Direction) {
		chain, to := edit.Move(p.chain, at, direction)
		p.applied.Row = to[0]
		p.set(chain)
	}
	switch a, _ := p.s.Actions.Bound(dialog.KeyName(key), action.Target); a.Name {
	case "edit-cell":
		p.editArguments()
	case "delete":
		_, rest := edit.Split(p.chain, at)
		p.set(rest)
	case "move-up":
		move(edit.Up)
	case "move-down":
		move(edit.Down)
	case "expression":
		if text, err := catalog.Combine(p.Operand, p.chain); err != nil {
			p.sample.err = err
		} else if p.Operand != "" {
			p.Close()
			p.Convert(text)
		}
	}
}

func (p *picker) set(chain []model.Cleaner) {
	p.chain = chain
	if len(chain) == 0 {
		p.chain = nil
	}
	p.Set(slices.Clone(p.chain))
	p.focus(p.inApplied)
}

// candidate is the cleaner under the library's cursor, with its example arguments.
func (p *picker) candidate() (model.Cleaner, bool) {
	t, ok := p.library.Current()
	described, err := catalog.FindCleaner(t.Name)
	cleaner := model.Cleaner{Name: t.Name}
	for _, parameter := range described.Parameters {
		cleaner.Args = append(cleaner.Args, parameter.Example)
	}
	return cleaner, ok && err == nil
}

func (p *picker) add() {
	if cleaner, ok := p.candidate(); ok {
		p.askArguments(cleaner, nil, func(cleaner model.Cleaner) {
			p.library.ClearSearch()
			p.applied.Row = len(p.chain)
			p.set(append(slices.Clip(p.chain), cleaner))
		})
	}
}

func (p *picker) editArguments() {
	at := p.applied.Row
	if p.chain[at].IsRecode() {
		p.editRecode(at)
		return
	}
	p.askArguments(p.chain[at], nil, func(cleaner model.Cleaner) {
		p.set(slices.Replace(slices.Clone(p.chain), at, at+1, cleaner))
	})
}

// askArguments asks for those after the given ones, and offers the cleaner's own.
func (p *picker) askArguments(cleaner model.Cleaner, given []string, then func(model.Cleaner)) {
	if cleaner.IsRecode() {
		p.askRecoding(model.Recoding{}, nil, func(first model.Recoding) { then(model.NewRecode([]model.Recoding{first})) })
		return
	}
	described, _ := catalog.FindCleaner(cleaner.Name)
	if len(given) >= len(described.Parameters) {
		then(model.Cleaner{Name: cleaner.Name, Args: given})
		return
	}
	parameter, offered, help := described.Parameters[len(given)], "", described.Description
	switch rest := cleaner.Args[min(len(given), len(cleaner.Args)):]; {
	case parameter.Repeats:
		offered = form.JoinValues(rest)
		help += " Put commas between them."
	case len(rest) > 0:
		offered = rest[0]
	}
	p.s.Dialogs.Open(dialog.NewPrompt(cleaner.Name+": "+parameter.Name, help, offered, func(text string) (err error) {
		values := []string{text}
		if parameter.Repeats {
			values, err = form.SplitValues(text)
		} else if _, notWhole := strconv.Atoi(text); parameter.Whole && notWhole != nil {
			err = fmt.Errorf("Type a whole number, such as %s.", parameter.Example)
		}
		if err == nil {
			p.askArguments(cleaner, append(slices.Clip(given), values...), then)
		}
		return err
	}))
}
