// Package connections has the dialogs that list, set up and browse the user's named databases.
package connections

import (
	"cmp"
	"path/filepath"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/runner/addresses"
	"weft/tui/internal/dialog"
	"weft/tui/internal/session"
)

// Question asks for a table on a connection, as part of a picker of files and tables.
type Question struct {
	S *session.Session
	// Set takes the answer. Back, if set, is called where there is none.
	Set  func(edit.Ref)
	Back func()
	// Writes asks for a target. Stem is then the name of a new table to offer.
	Writes bool
	Stem   string
}

// Items lists the connections, and the way to one more.
func (q Question) Items() []dialog.Item { return Items(q.S, q.Writes, q.Browse, q.Back) }

// Items lists the connections for a picker, and the way to one more. back, if set, is called where that is given up.
func Items(s *session.Session, writes bool, choose func(name string), back func()) []dialog.Item {
	var items []dialog.Item
	for _, info := range s.Runner.Connections() {
		item := dialog.Item{Label: info.Name, Detail: "connection · " + kindOf(info), Pick: func() { choose(info.Name) }}
		if writes && info.ReadOnly {
			item.Disabled = "this connection is read-only"
		}
		items = append(items, item)
	}
	return append(items, dialog.Item{Label: "Add a connection…", Pick: func() { add(s, model.ConnectionEntry{}, choose, back) }})
}

func kindOf(info runner.ConnectionInfo) string { return cmp.Or(info.Kind, "wrong address") }

// Typed makes an item of a database's address, or of a table that is written with its connection.
func (q Question) Typed(text string) (dialog.Item, bool) {
	if IsAddress(text) {
		entry := model.ConnectionEntry{URL: text}
		return dialog.Item{Label: addresses.Masked(text), Detail: "add as a connection", Pick: func() { add(q.S, entry, q.Browse, q.Back) }}, true
	}
	table := Parse(q.S, text)
	return dialog.Item{Label: text, Detail: "table on a connection", Pick: func() { q.Set(table) }}, table.Connection != ""
}

// IsAddress tells a database's address from the name of a file or table, of which sales.db may be one.
func IsAddress(text string) bool {
	return strings.Contains(text, "://") || addresses.HasPassword(text) || filepath.Ext(text) != ".db" && addresses.IsFile(text)
}

// Parse reads a name as the editor spells it, such as "orders on shop". The connection is a known one, or has a variable.
func Parse(s *session.Session, text string) edit.Ref {
	const on = " on "
	at := strings.LastIndex(text, on)
	if at < 1 {
		return edit.Ref{Name: text}
	}
	table := edit.Ref{Name: strings.TrimSpace(text[:at]), Connection: strings.TrimSpace(text[at+len(on):])}
	if entry, known := s.Addresses.Find(table.Connection); known {
		table.Connection = entry.Name
	} else if !hasVariable(table.Connection) || edit.HasDataExtension(text) {
		return edit.Ref{Name: text}
	}
	return table
}

func hasVariable(name string) bool { return edit.Verbatim(name) != name }

// Choose opens a picker of a connection, which first offers the database of --db as "".
func Choose(s *session.Session, title string, set func(name string)) {
	home := dialog.Item{Label: s.Home(), Detail: "no connection", Pick: func() { set("") }}
	back := func() { Choose(s, title, set) }
	picker := dialog.NewPicker(title, append([]dialog.Item{home}, Items(s, false, set, back)...))
	picker.Typed = func(text string) (dialog.Item, bool) {
		return dialog.Item{Label: text, Detail: "the connection that this names", Pick: func() { set(text) }}, hasVariable(text)
	}
	s.Dialogs.Open(picker.StartAt(s.Step().Connection))
}
