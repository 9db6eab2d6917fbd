package connections

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/runner/addresses"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

var origins = map[addresses.Origin]string{addresses.FromFlag: "--connect", addresses.FromEnvironment: "the environment"}

// Actions lists the way to the connections. read adds a step for a table that is chosen there.
// From now on, a workflow that names an unknown connection offers to add it.
func Actions(s *session.Session, read func(edit.Ref)) []action.Action {
	offerMissing(s)
	return []action.Action{{
		Name: "connections", Title: "Connections", Hint: "connections", Help: "add, test and browse the databases that workflows name",
		Aliases: []string{"databases", "mysql", "sqlite", "postgresql"},
		Group:   action.General, Run: func() { openList(s, read) },
	}}
}

// missing lists the names in the workflow that no connection has.
func missing(s *session.Session) (names []string) {
	var seen model.Names
	for _, problem := range s.Report.Problems {
		name := problem.Connection
		if _, known := s.Addresses.Find(name); !known && model.CheckConnectionName(name) == nil && !seen.Taken(name) {
			seen.Add(name)
			names = append(names, name)
		}
	}
	return names
}

// offerMissing asks once for each name.
func offerMissing(s *session.Session) {
	var asked model.Names
	s.Watch(func(event session.Event) {
		names := slices.DeleteFunc(missing(s), asked.Taken)
		if event != session.Checked || len(names) == 0 || s.Dialogs.Top() != nil {
			return
		}
		name := names[0]
		asked.Add(name)
		text := fmt.Sprintf("The workflow uses a connection named %s, and you have none of that name. %s lists yours.", name, s.Key("connections"))
		s.Dialogs.Open(dialog.Ask("Add the Connection?", dialog.Text(text),
			dialog.Button{Label: "Add " + name, Press: func() { add(s, model.ConnectionEntry{Name: name}, func(string) {}) }}, dialog.Cancel))
	})
}

// list shows the connections, and after them the names that the workflow misses.
type list struct {
	dialog.Closer
	s     *session.Session
	read  func(edit.Ref)
	infos []runner.ConnectionInfo
	grid  grid.Grid
	// outcome answers the last key.
	outcome screen.Span
}

func openList(s *session.Session, read func(edit.Ref)) {
	l := &list{s: s, read: read}
	l.OnClose = func() { s.Jobs.Cancel(testJob) }
	l.grid = grid.Grid{Header: true, Size: func() (int, int) { return len(l.infos), len(headings) }, Cell: l.cell, Column: l.column}
	l.grid.Opened = l.open
	s.Dialogs.Open(l)
}

// current brings the list up to date, and returns the name under the cursor, if any.
func (l *list) current() string {
	l.infos = l.s.Runner.Connections()
	for _, name := range missing(l.s) {
		l.infos = append(l.infos, runner.ConnectionInfo{Name: name})
	}
	l.grid.Clamp()
	if len(l.infos) == 0 {
		return ""
	}
	return l.infos[l.grid.Row].Name
}

func (l *list) goTo(name string) {
	l.current()
	l.grid.Row = slices.IndexFunc(l.infos, func(info runner.ConnectionInfo) bool { return info.Name == name })
}

// Key acts on the connection under the cursor.
func (l *list) Key(key tea.KeyMsg) {
	name := l.current()
	l.s.Jobs.Cancel(testJob)
	l.outcome = screen.Span{}
	motion, moves := dialog.Motion(key, false)
	switch pressed := dialog.KeyName(key); {
	case moves:
		l.grid.Move(motion)
	case pressed == "esc", pressed == "q":
		l.Close()
	case l.s.Jobs.Running(saveJob):
	case pressed == "a", pressed == "n", pressed == "enter" && name == "":
		add(l.s, model.ConnectionEntry{}, l.goTo)
	case name == "":
	case pressed == "enter":
		l.open()
	case pressed == "e":
		change(l.s, name, l.goTo)
	case pressed == "t":
		l.test(name)
	case pressed == "r":
		l.withFiled(name, l.toggleReadOnly)
	case pressed == "d", pressed == "delete":
		l.withFiled(name, l.askToRemove)
	}
}

func (l *list) open() {
	name := l.current()
	if _, known := l.s.Addresses.Find(name); !known {
		change(l.s, name, l.goTo)
		return
	}
	Question{S: l.s, Set: func(table edit.Ref) {
		l.Close()
		l.read(table)
	}}.Browse(name)
}

func (l *list) test(name string) {
	entry, known := l.s.Addresses.Find(name)
	if !known {
		return
	}
	l.outcome = connecting
	r := l.s.Runner
	jobs.Start(l.s.Jobs, testJob, func(ctx context.Context) (int, error) {
		return r.TestConnection(ctx, entry.Connection)
	}, func(tables int, err error) { l.outcome = tested(tables, err) })
}

func (l *list) withFiled(name string, do func(model.ConnectionEntry)) {
	if entry, isFiled := l.s.Addresses.Filed(name); isFiled {
		do(entry)
		return
	}
	l.outcome = screen.Span{Text: "⚠ " + name + " is not in your configuration file. Press e to put it there.", Style: themes.Warning}
}

func (l *list) rewrite(how func(addresses.Book) (addresses.Book, error)) {
	rewrite(l.s, how, func(err error) {
		if err != nil {
			l.outcome = failed(err)
		}
	})
}

func (l *list) toggleReadOnly(entry model.ConnectionEntry) {
	entry.ReadOnly = !entry.ReadOnly
	l.rewrite(func(book addresses.Book) (addresses.Book, error) { return book.Save(entry.Name, entry) })
}

func (l *list) askToRemove(entry model.ConnectionEntry) {
	remove := func() {
		l.rewrite(func(book addresses.Book) (addresses.Book, error) { return book.Remove(entry.Name) })
	}
	text := "Workflows that name it will not run until it is added again. The database stays as it is."
	l.s.Dialogs.Open(dialog.Ask("Remove "+entry.Name+"?", dialog.Text(text), dialog.Button{Label: "Remove", Press: remove}, dialog.Cancel).Cautious())
}

var headings = []string{"Name", "Kind", "Access", "Place"}

func (l *list) cell(row, column int) screen.Line {
	info := l.infos[row]
	if _, known := l.s.Addresses.Find(info.Name); !known {
		return screen.Styled([]string{info.Name, "✗ missing", "", ""}[column], themes.Error)
	}
	access := screen.Styled("read, write", themes.Muted)
	if info.ReadOnly {
		access = screen.Styled("read-only", themes.Warning)
	}
	return []screen.Line{screen.Styled(info.Name, themes.Bold), screen.Plain(kindOf(info)), access, screen.Plain(info.Place)}[column]
}

func (l *list) column(i int) grid.Column {
	const widest = 22
	column := grid.Column{Title: screen.Plain(headings[i])}
	if i < len(headings)-1 {
		column.Width = len(headings[i])
		for row := range l.infos {
			column.Width = min(max(column.Width, l.cell(row, i).Width()), widest)
		}
	}
	return column
}

func (l *list) status(name string) screen.Span {
	entry, known := l.s.Addresses.Find(name)
	text := "Saved in " + l.s.Addresses.Path + "."
	switch {
	case l.outcome.Text != "":
		return l.outcome
	case len(l.s.Message) > 0 && l.s.Message[0].Style == themes.Warning:
		return l.s.Message[0]
	case name == "":
		text = "A connection is a database with a name. Any step can read and write its tables."
	case !known:
		text = "The workflow uses this name. Press enter to give it an address."
	case name == l.s.Database:
		text = "It is the database of --db too. For tables without a connection, a change holds from the next start."
	case entry.From != addresses.FromFile:
		text = "Its address comes from " + origins[entry.From] + "."
	}
	return screen.Span{Text: text, Style: themes.Muted}
}

// Draw shows the list above what there is to say about the current one.
func (l *list) Draw(c screen.Canvas) {
	const statusHeight = 4
	name := l.current()
	c.OnClick(l.Close)
	hints := dialog.Hints("enter", "browse", "a", "add", "e", "edit", "t", "test", "r", "read-only", "d", "remove", "esc", "close")
	inside := dialog.Window(c.Inset(0, 1), "Connections", min(c.W-6, 100), max(len(l.infos), 3)+1+statusHeight, hints)
	rows, below := inside.SplitY(inside.H - statusHeight)
	if name == "" {
		rows.Notice("You have none yet. Press a to add one.", themes.Muted)
	} else {
		l.grid.Draw(rows, true)
	}
	drawStatus(below, l.status(name))
}
