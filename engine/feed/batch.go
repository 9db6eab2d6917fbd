package feed

import (
	"slices"

	"weft/model"
)

// Batch is some rows, column by column.
type Batch struct {
	Rows    int
	Vectors []Vector
	// Done is the fraction of the source that has been read with it.
	Done float64
}

// CopyTo gives another batch the same rows, in its own room.
func (b *Batch) CopyTo(other *Batch) {
	other.Rows = b.Rows
	other.Done = b.Done
	other.Vectors = slices.Grow(other.Vectors[:0], len(b.Vectors))[:len(b.Vectors)]
	for i, from := range b.Vectors {
		to := &other.Vectors[i]
		to.Numbers = append(to.Numbers[:0], from.Numbers...)
		to.High = append(to.High[:0], from.High...)
		to.Text = append(to.Text[:0], from.Text...)
		to.Ends = append(to.Ends[:0], from.Ends...)
		to.Nulls = append(to.Nulls[:0], from.Nulls...)
	}
}

// Vector holds one column's values: text in Text and Ends, and every other type in Numbers.
type Vector struct {
	// Numbers has an exact number without its point, a float's bits, 1 for true, the days of a date since 1970,
	// and the microseconds of a time or, since 1970 in UTC, of a timestamp.
	Numbers []int64
	// High has the upper 64 bits of a type that IsWide.
	High []int64
	// Text has the values one after another, and Ends where each ends.
	Text []byte
	Ends []uint32
	// Nulls lists the rows that are NULL, in order. Each has a zero or empty value.
	Nulls []int32
}

// IsWide reports whether an exact type needs more than 64 bits.
func IsWide(t model.Type) bool {
	const narrowDigits = 18
	precision, _ := t.Digits()
	return t.Is(model.Numeric) && precision > narrowDigits
}

// AddText adds a value to a vector of text.
func (v *Vector) AddText(text []byte) {
	v.Text = append(v.Text, text...)
	v.Ends = append(v.Ends, uint32(len(v.Text)))
}

// AddNull adds a NULL to a vector of a type.
func (v *Vector) AddNull(t model.Type) {
	v.Nulls = append(v.Nulls, int32(len(v.Numbers)+len(v.Ends)))
	switch {
	case t.Is(model.Text):
		v.AddText(nil)
	case IsWide(t):
		v.High = append(v.High, 0)
		fallthrough
	default:
		v.Numbers = append(v.Numbers, 0)
	}
}

// Start returns where a row's text starts.
func (v *Vector) Start(row int) uint32 {
	if row == 0 {
		return 0
	}
	return v.Ends[row-1]
}

// TextAt returns a row's text.
func (v *Vector) TextAt(row int) []byte { return v.Text[v.Start(row):v.Ends[row]] }

// Reset empties the vector, and keeps its room.
func (v *Vector) Reset() {
	*v = Vector{Numbers: v.Numbers[:0], High: v.High[:0], Text: v.Text[:0], Ends: v.Ends[:0], Nulls: v.Nulls[:0]}
}

// Count fills the vector with some numbers that rise from first by step.
func (v *Vector) Count(rows int, first, step int64) {
	v.Reset()
	for i := range int64(rows) {
		v.Numbers = append(v.Numbers, first+i*step)
	}
}
