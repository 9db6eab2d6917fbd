package model

import "cmp"

// Doubts are what a file leaves open about one of its columns. Each stops only the steps that depend on it,
// and is a message that names the cause and the fix, or else empty.
type Doubts struct {
	// Reading stops any use, and Naming any use by name.
	Reading, Naming string
	// Conversion stops the text from being given another type, and Order from being sorted or compared by size.
	Conversion, Order string
	// Key stops matching or grouping by the column, and Overwrite writing it back over its file.
	Key, Overwrite string
	// Valueless is true for a column that holds nothing to tell its type by, so that it fits any.
	Valueless bool
}

// With returns the doubts about a column that holds the rows of both.
func (d Doubts) With(other Doubts) Doubts {
	return Doubts{
		Reading:    cmp.Or(d.Reading, other.Reading),
		Naming:     cmp.Or(d.Naming, other.Naming),
		Conversion: cmp.Or(d.Conversion, other.Conversion),
		Order:      cmp.Or(d.Order, other.Order),
		Key:        cmp.Or(d.Key, other.Key),
		Overwrite:  cmp.Or(d.Overwrite, other.Overwrite),
		Valueless:  d.Valueless && other.Valueless,
	}
}

// WithCause puts a doubt before the fault that follows from it.
func WithCause(doubt, fault string) string { return doubt + ". Until then, " + fault }

// RawLine is a line of a file as it stands, or a row of its cells. Its Number is 0 where it has none.
type RawLine struct {
	Number int64
	Text   string
}
