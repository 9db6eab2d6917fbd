package connections

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/runner/addresses"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// The stops of the form, in order. Those before readOnlyStop take text.
const (
	nameStop = iota
	addressStop
	passwordStop
	variableStop
	commandStop
	readOnlyStop
	saveStop
	testStop
	cancelStop
	stops
)

var explanations = [stops]struct{ label, help string }{
	nameStop: {"Name", "What workflows call it, in letters, digits and _. They never hold its address."},
	addressStop: {"Address", "postgres://user@host/database, mysql://user@host/database, trino://user@host:port/catalog/schema, " +
		"or a .sqlite or .duckdb file."},
	passwordStop: {"Password", "Kept in your configuration file, which only you can read. A variable or a command keeps it out of there."},
	variableStop: {"  or variable", "The name of an environment variable that holds the password."},
	commandStop:  {"  or command", "A shell command that prints the password, such as: pass show shop"},
	readOnlyStop: {"Read-only", "Refuse every write to this database. Space changes it."},
	saveStop:     {"Save", "Save it in your configuration file, for every workflow."},
	testStop:     {"Test", "Connect, and count its tables."},
	cancelStop:   {"Cancel", ""},
}

const testJob, saveJob = "test a connection", "save a connection"

// form sets up one connection. Its text never leaves it but for the configuration file.
type form struct {
	dialog.Closer
	s     *session.Session
	title string
	// old is the entry as the file has it, or has no name.
	old      model.ConnectionEntry
	fields   [readOnlyStop]*dialog.Field
	readOnly bool
	stop     int
	// outcome answers the last test or save.
	outcome screen.Span
	saved   func(name string)
}

// add opens the form on a new connection, with what is known of it.
func add(s *session.Session, entry model.ConnectionEntry, saved func(name string)) {
	f := newForm(s, "New Connection", entry, saved)
	if entry.Name != "" && entry.URL == "" {
		f.stop = addressStop
	}
}

// change opens the form on a connection. The address of a flag or a variable is not copied into the file.
func change(s *session.Session, name string, saved func(name string)) {
	entry, isFiled := s.Addresses.Filed(name)
	if !isFiled {
		add(s, model.ConnectionEntry{Name: name}, saved)
		return
	}
	f := newForm(s, "Connection "+entry.Name, entry, saved)
	f.old, f.stop = entry, addressStop
}

func newForm(s *session.Session, title string, entry model.ConnectionEntry, saved func(string)) *form {
	f := &form{s: s, title: title, readOnly: entry.ReadOnly, saved: saved}
	address, password := splitPassword(entry.URL)
	for stop, text := range []string{entry.Name, address, password, entry.PasswordEnv, entry.PasswordCommand} {
		f.fields[stop] = dialog.NewField(text)
		f.fields[stop].Mask = addresses.Masked
	}
	f.fields[passwordStop].Mask = func(text string) string { return strings.Repeat("•", len([]rune(text))) }
	f.OnClose = func() { s.Jobs.Cancel(testJob) }
	s.Dialogs.Open(f)
	return f
}

func splitPassword(address string) (rest, password string) {
	parsed, err := url.Parse(address)
	if err != nil {
		return address, ""
	}
	password, hasPassword := parsed.User.Password()
	if !hasPassword {
		return address, ""
	}
	parsed.User = url.User(parsed.User.Username())
	return parsed.String(), password
}

func (f *form) text(stop int) string { return strings.TrimSpace(f.fields[stop].Text()) }

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// entry returns what the form says, or else moves to the first field that is wrong.
func (f *form) entry() (model.ConnectionEntry, error) {
	entry := model.ConnectionEntry{
		Name: f.text(nameStop), URL: f.text(addressStop),
		PasswordEnv: strings.TrimPrefix(f.text(variableStop), "$"), PasswordCommand: f.text(commandStop), ReadOnly: f.readOnly,
	}
	refuse := func(stop int, err error) (model.ConnectionEntry, error) {
		f.stop = stop
		return entry, err
	}
	if err := model.CheckConnectionName(entry.Name); err != nil {
		return refuse(nameStop, err)
	}
	if entry.URL != f.old.URL && addresses.IsFile(entry.URL) && !filepath.IsAbs(entry.URL) && !strings.HasPrefix(entry.URL, "~/") {
		// In the file, it would start from the configuration's folder.
		entry.URL = filepath.Join(f.s.Dir, entry.URL)
	}
	database, err := f.s.Addresses.Resolve(entry).Database()
	if err != nil {
		return refuse(addressStop, errors.New(strings.ReplaceAll(err.Error(), "--db", "the address")))
	}
	password := f.fields[passwordStop].Text()
	ways := 0
	for _, given := range []bool{password != "" || addresses.HasPassword(entry.URL), entry.PasswordEnv != "", entry.PasswordCommand != ""} {
		if given {
			ways++
		}
	}
	switch {
	case ways > 1:
		return refuse(passwordStop, errors.New("give a password, a variable or a command, and clear the others"))
	case ways > 0 && !database.Server:
		return refuse(passwordStop, errors.New("a file takes no password"))
	case entry.PasswordEnv != "" && !variableName.MatchString(entry.PasswordEnv):
		return refuse(variableStop, errors.New("give the variable's name, such as SHOP_PASSWORD"))
	case password != "":
		entry.URL = database.WithPassword(password).Address
	}
	return entry, nil
}

func (f *form) fail(err error) { f.outcome = failed(err) }

func failed(err error) screen.Span {
	return screen.Span{Text: "✗ " + err.Error(), Style: themes.Error}
}

var connecting = screen.Span{Text: "Connecting…", Style: themes.Muted}

func tested(tables int, err error) screen.Span {
	if err != nil {
		return failed(err)
	}
	return screen.Span{Text: fmt.Sprintf("✓ Connected. It has %s.", screen.Count(tables, "table")), Style: themes.Success}
}

func (f *form) test() {
	entry, err := f.entry()
	if err != nil {
		f.fail(err)
		return
	}
	f.outcome = connecting
	r, connection := f.s.Runner, f.s.Addresses.Resolve(entry)
	jobs.Start(f.s.Jobs, testJob, func(ctx context.Context) (int, error) {
		return r.TestConnection(ctx, connection)
	}, func(tables int, err error) { f.outcome = tested(tables, err) })
}

func (f *form) save() {
	entry, err := f.entry()
	if err != nil {
		f.fail(err)
		return
	}
	old := f.old.Name
	rewrite(f.s, func(book addresses.Book) (addresses.Book, error) { return book.Save(old, entry) }, func(err error) {
		if err != nil {
			f.fail(err)
			return
		}
		f.Close()
		f.s.Say("Saved the connection %s.", entry.Name)
		if used, _ := f.s.Addresses.Find(entry.Name); used.From != addresses.FromFile {
			f.s.Warn("Saved %s, but its address from %s still holds.", entry.Name, origins[used.From])
		}
		f.saved(entry.Name)
		f.s.EndWizard()
	})
}

// rewrite changes the configuration file in the background.
func rewrite(s *session.Session, how func(addresses.Book) (addresses.Book, error), done func(error)) {
	before := s.Addresses
	jobs.Start(s.Jobs, saveJob, func(context.Context) (addresses.Book, error) { return how(before) }, func(book addresses.Book, err error) {
		if err == nil {
			s.SetAddresses(book)
		}
		done(err)
	})
}

func (f *form) press(stop int) {
	f.stop = stop
	switch stop {
	case readOnlyStop:
		f.readOnly = !f.readOnly
	case saveStop:
		f.save()
	case testStop:
		f.test()
	case cancelStop:
		f.Dismiss()
	}
}

// Key moves between the fields, or edits one.
func (f *form) Key(key tea.KeyMsg) {
	if f.s.Jobs.Running(saveJob) {
		return
	}
	f.s.Jobs.Cancel(testJob)
	f.outcome = screen.Span{}
	onButton := f.stop >= saveStop
	switch name := dialog.KeyName(key); {
	case name == "esc":
		f.Dismiss()
	case name == "ctrl+s":
		f.save()
	case name == "ctrl+t":
		f.test()
	case name == "enter" && onButton, name == "space" && f.stop >= readOnlyStop:
		f.press(f.stop)
	case name == "tab", name == "down", name == "enter", name == "right" && onButton:
		f.stop = (f.stop + 1) % stops
	case name == "shift+tab", name == "up", name == "left" && onButton:
		f.stop = (f.stop + stops - 1) % stops
	case f.stop < readOnlyStop:
		f.fields[f.stop].Key(key)
	}
}

// Draw shows the fields above the explanation of the current one.
func (f *form) Draw(c screen.Canvas) {
	const labelWidth, statusHeight = 15, 4
	hints := dialog.Hints("↑↓", "move", "ctrl+t", "test", "ctrl+s", "save", "esc", "cancel")
	inside := dialog.Window(c, f.title, min(c.W-6, 84), saveStop+3+statusHeight, hints)
	for stop := range saveStop {
		row, style := inside.Row(stop), themes.Plain
		row.OnClick(func() { f.press(stop) })
		if stop == f.stop {
			style = themes.Accent | themes.Bold
		}
		row.Text(0, 0, explanations[stop].label, style)
		_, value := row.SplitX(labelWidth)
		value.Text(0, 0, "›", style.Over(themes.Muted))
		if _, value = value.SplitX(2); stop < readOnlyStop {
			f.fields[stop].Draw(value, stop == f.stop)
		} else if f.readOnly {
			value.Text(0, 0, "[x] yes", style)
		} else {
			value.Text(0, 0, "[ ] no", style)
		}
	}
	x := labelWidth
	for stop := saveStop; stop < stops; stop++ {
		label := screen.Styled("  "+explanations[stop].label+"  ", themes.Raised)
		if stop == f.stop {
			label = screen.Styled("[ "+explanations[stop].label+" ]", themes.Cursor|themes.Bold)
		}
		x = inside.Button(x, saveStop+1, label, func() { f.press(stop) }) + 2
	}
	_, below := inside.SplitY(saveStop + 2)
	status := f.outcome
	if status.Text == "" {
		status = screen.Span{Text: explanations[f.stop].help, Style: themes.Muted}
	}
	drawStatus(below, status)
}

func drawStatus(c screen.Canvas, status screen.Span) {
	rule, text := c.SplitY(1)
	rule.Repeat("─", themes.Border)
	text.Lines(screen.Wrap(status.Text, status.Style, text.W))
}
