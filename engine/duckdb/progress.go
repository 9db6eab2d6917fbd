package duckdb

import (
	"reflect"

	"github.com/duckdb/duckdb-go/v2/mapping"
)

// Progress is how much of the running query is done.
func (s *Session) Progress() float64 {
	s.closing.Lock()
	defer s.closing.Unlock()
	// The driver has no method for this, and keeps its handle in a private field.
	field := reflect.ValueOf(s.conn).Elem().FieldByName("conn")
	if s.closed || !field.IsValid() || field.Type() != reflect.TypeFor[mapping.Connection]() {
		return -1
	}
	progress := mapping.QueryProgress(*(*mapping.Connection)(field.Addr().UnsafePointer()))
	percent, _, _ := mapping.QueryProgressTypeMembers(&progress)
	return percent / 100
}
