// Package connections has the dialogs that list, set up and browse the user's named databases.
package connections

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"weft/engine/datafile"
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
	// Set takes the answer. Back, if set, is called where a connection's tables are left without one.
	Set  func(edit.Ref)
	Back func()
	// Writes asks for a target. Stem is then the name of a new table to offer.
	Writes bool
	Stem   string
}

// Items lists the connections, and the way to one more. Their picker stays open, and is Set's to close.
func (q Question) Items() []dialog.Item { return items(q.S, q.Writes, q.Browse) }

func items(s *session.Session, writes bool, choose func(name string)) (list []dialog.Item) {
	for _, info := range s.Runner.Connections() {
		item := dialog.Item{Label: info.Name, Detail: "connection · " + kindOf(info), Stays: true, Pick: func() { choose(info.Name) }}
		if writes && info.ReadOnly {
			item.Disabled = "this connection is read-only"
		}
		list = append(list, item)
	}
	return append(list, dialog.Item{Label: "Add a connection…", Stays: true, Pick: func() { add(s, model.ConnectionEntry{}, choose) }})
}

func kindOf(info runner.ConnectionInfo) string { return cmp.Or(info.Kind, "wrong address") }

// Typed makes an item of a database's address, or of a table that is written with its connection.
func (q Question) Typed(text string) (dialog.Item, bool) {
	if IsAddress(text) {
		return q.addition("Add this database as a connection…", "", text), true
	}
	table := Parse(q.S, text)
	return dialog.Item{Label: text, Detail: "table on a connection", Pick: func() { q.Set(table) }}, table.Connection != ""
}

// addition leads to a connection for an address, which is named after its database.
func (q Question) addition(label, detail, address string) dialog.Item {
	entry := model.ConnectionEntry{URL: address}
	if database, err := (runner.Connection{Address: address}).Database(); err == nil {
		name, _, _ := strings.Cut(filepath.Base(database.Place()), ".")
		if model.CheckConnectionName(name) == nil {
			entry.Name = name
		}
	}
	return dialog.Item{Label: label, Detail: detail, Stays: true, Pick: func() { add(q.S, entry, q.Browse) }}
}

// FileFinder returns the work of listing the database files in the folder that the editor does not reach yet.
func (q Question) FileFinder() func() []dialog.Item {
	dir, home, known := q.S.Dir, q.S.Database, q.S.Addresses.Connections()
	return func() (found []dialog.Item) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name := entry.Name()
			isConnected := slices.ContainsFunc(known, func(c runner.Connection) bool { return c.Address == filepath.Join(dir, name) })
			if !entry.IsDir() && IsAddress(name) && !isConnected && name != home && name != "weft.duckdb" {
				found = append(found, q.addition(name, "database file", name))
			}
		}
		return found
	}
}

// IsAddress tells a database's address from the name of a file or table, of which sales.db may be one.
func IsAddress(text string) bool {
	return strings.Contains(text, "://") || addresses.HasPassword(text) || filepath.Ext(text) != ".db" && addresses.IsFile(text)
}

// Parse reads a name as the editor spells it, such as "orders on shop". For a person without connections, only a variable names one.
func Parse(s *session.Session, text string) edit.Ref {
	const on = " on "
	at := strings.LastIndex(text, on)
	if at < 1 {
		return edit.Ref{Name: text}
	}
	table := edit.Ref{Name: strings.TrimSpace(text[:at]), Connection: strings.TrimSpace(text[at+len(on):])}
	// A slip in the name must not make a table elsewhere.
	mayBeName := len(s.Addresses.Entries()) > 0 && model.CheckConnectionName(table.Connection) == nil
	if entry, known := s.Addresses.Find(table.Connection); known {
		table.Connection = entry.Name
	} else if !mayBeName && (!hasVariable(table.Connection) || datafile.IsFile(text)) {
		return edit.Ref{Name: text}
	}
	return table
}

func hasVariable(name string) bool { return edit.Verbatim(name) != name }

// Choose opens a picker of a connection, which first offers the database of --db as "".
func Choose(s *session.Session, title string, set func(name string)) {
	home := dialog.Item{Label: s.Home(), Detail: "no connection", Pick: func() { set("") }}
	picker := dialog.NewPicker(title, nil)
	picker.SetItems(append([]dialog.Item{home}, items(s, false, func(name string) {
		picker.Close()
		set(name)
	})...))
	picker.Typed = func(text string) (dialog.Item, bool) {
		return dialog.Item{Label: text, Detail: "the connection that this names", Pick: func() { set(text) }}, hasVariable(text)
	}
	s.Dialogs.Open(picker.StartAt(s.Step().Connection))
}
