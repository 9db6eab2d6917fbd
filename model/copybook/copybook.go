// Package copybook parses the COBOL description of a record, and lays out its fields.
package copybook

import (
	"errors"
	"fmt"
	"strings"
)

// MaxBytes is the size of the longest copybook that is parsed.
const MaxBytes = 1 << 20

// Book is a parsed copybook.
type Book struct {
	// Records are its items of level 01, each of which describes the same bytes. Entries that have none above them get one without a name.
	Records []*Item
}

// Item is a group, or an elementary item. Entries of level 66 only rename others, and are left out.
type Item struct {
	Level int
	// Name is as written, and empty for FILLER.
	Name string
	Line int
	// Picture is empty for a group and for a float.
	Picture string
	// Usage and Sign are the item's own, or else its group's.
	Usage         Usage
	Sign          Sign
	Synchronized  bool
	BlankWhenZero bool
	// Occurs is the most occurrences, or 0 for an item that is no table. DependingOn names the field that counts them.
	Occurs      int
	DependingOn Reference
	// Redefines is the first of the items that have the same bytes.
	Redefines  *Item
	Conditions []Condition
	Parent     *Item
	Children   []*Item
	// IsBranch is true where another item describes the same bytes.
	IsBranch bool
}

// Usage says how a number is stored.
type Usage string

// The usages, by their shortest names.
const (
	Display     Usage = ""
	Binary      Usage = "COMP"
	ShortFloat  Usage = "COMP-1"
	LongFloat   Usage = "COMP-2"
	Packed      Usage = "COMP-3"
	NativeWhole Usage = "COMP-5"
)

// Sign says where a DISPLAY number has its sign. The zero value is punched over the last digit.
type Sign struct{ Leading, Separate bool }

// Condition is an entry of level 88: a name for some values. Ranges and figurative constants are not among them.
type Condition struct {
	Name   string
	Values []string
}

// Reference is an item's name, and then those of some groups that it is in.
type Reference []string

func (r Reference) String() string { return strings.Join(r, " OF ") }

// ParseReference reads a name such as AMOUNT or AMOUNT OF HEADER.
func ParseReference(text string) (reference Reference) {
	for i, word := range strings.Fields(text) {
		if i%2 == 0 || !strings.EqualFold(word, "OF") && !strings.EqualFold(word, "IN") {
			reference = append(reference, word)
		}
	}
	return reference
}

// Error is a fault in one line of a copybook.
type Error struct {
	Line   int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

func faultAt(line int, format string, args ...any) *Error {
	return &Error{line, fmt.Sprintf(format, args...)}
}

// Parse reads a copybook in fixed or free form.
func Parse(text string) (*Book, error) {
	if len(text) > MaxBytes {
		return nil, errors.New("it is larger than 1 MB, which no copybook is")
	}
	var furthest *Error
	for _, code := range readingsOf(text) {
		entries, fault := parseEntries(code)
		if fault == nil {
			return build(entries)
		}
		if furthest == nil || fault.Line >= furthest.Line {
			furthest = fault
		}
	}
	return nil, furthest
}

// Title is the item's name for a message.
func (item *Item) Title() string {
	if item.Name == "" {
		return "FILLER"
	}
	return item.Name
}

// IsGroup reports whether the item is made of others.
func (item *Item) IsGroup() bool { return len(item.Children) > 0 }

// Within reports whether the item is another, or is part of it.
func (item *Item) Within(other *Item) bool {
	return item != nil && (item == other || item.Parent.Within(other))
}

// Items lists all the book's items in order.
func (b *Book) Items() (items []*Item) {
	var add func([]*Item)
	add = func(level []*Item) {
		for _, item := range level {
			items = append(items, item)
			add(item.Children)
		}
	}
	add(b.Records)
	return items
}

// ColumnName spells a COBOL name as that of a column.
func ColumnName(name string) string { return strings.ReplaceAll(name, "-", "_") }

func sameName(a, b string) bool { return a != "" && strings.EqualFold(ColumnName(a), ColumnName(b)) }

// names reports whether the reference could mean an item.
func (r Reference) names(item *Item) bool {
	if len(r) == 0 || !sameName(item.Name, r[0]) {
		return false
	}
	groups := r[1:]
	for group := item.Parent; group != nil && len(groups) > 0; group = group.Parent {
		if sameName(group.Name, groups[0]) {
			groups = groups[1:]
		}
	}
	return len(groups) == 0
}

// Find returns the item that a reference means. Of several, it takes the one that shares the innermost group with near, which may be nil.
func (b *Book) Find(reference Reference, near *Item) (*Item, error) {
	var found []*Item
	for _, item := range b.Items() {
		if reference.names(item) {
			found = append(found, item)
		}
	}
	for group := near; group != nil && len(found) > 1; group = group.Parent {
		if inside := itemsWithin(found, group); len(inside) > 0 {
			found = inside
			break
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("the copybook has no item %s", reference)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("the copybook has several items %s. Name its group too, as in %s", reference, b.ReferenceTo(found[0]))
}

func itemsWithin(items []*Item, group *Item) (inside []*Item) {
	for _, item := range items {
		if item.Within(group) {
			inside = append(inside, item)
		}
	}
	return inside
}

// ReferenceTo names an item with as many of its groups as tell it from the others.
func (b *Book) ReferenceTo(item *Item) Reference {
	reference := Reference{item.Name}
	for group := item.Parent; group != nil && b.countNamed(reference) > 1; group = group.Parent {
		if group.Name != "" {
			reference = append(reference, group.Name)
		}
	}
	return reference
}

func (b *Book) countNamed(reference Reference) (count int) {
	for _, item := range b.Items() {
		if reference.names(item) {
			count++
		}
	}
	return count
}
