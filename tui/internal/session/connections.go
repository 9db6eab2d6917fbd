package session

import (
	"cmp"

	"weft/runner/addresses"
)

// Home names the database that has the tables without a connection.
func (s *Session) Home() string { return cmp.Or(s.Database, s.Runner.Engine()) }

// SetAddresses replaces the connections, and reads the tables again.
func (s *Session) SetAddresses(book addresses.Book) {
	s.Addresses = book
	s.Runner.SetConnections(book.Connections())
	s.Refresh()
	if s.Origin.Connection != "" && s.Path == "" && !s.CanUndo() {
		// The table that the editor was started on may only now be readable.
		s.Inspect(Both | Amend)
	}
}
