// Package tree reads YAML and JSON into nodes that know their bytes, and splices changes into those bytes.
package tree

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is the shape of a node.
type Kind uint8

// The shapes. A Literal is a number or boolean made by the program; scalars that were read are all Text.
const (
	Null Kind = iota
	Text
	Literal
	List
	Map
)

// Node is a value. A scalar keeps its written text.
type Node struct {
	Kind Kind
	Text string
	// Entries are a map's pairs, or a list's items, which have no key.
	Entries []Entry
	// Inherited are the pairs that a map takes from others with "<<".
	Inherited []Entry
	// Tall asks for one entry to a line when the node is written.
	Tall bool
	Line int

	start, end  int
	flow, alias bool
}

// Entry is a pair of a map or an item of a list.
type Entry struct {
	Key   string
	Value *Node
	Line  int
	// Bare marks a key with no colon after it, as a comma leaves in an unquoted value.
	Bare bool

	// start is that of the key or dash, and mark is the byte after the colon or dash.
	start, mark int
}

// MergeKey brings another map's pairs into a map.
const MergeKey = "<<"

// IsScalar reports whether the node holds text, a number or a boolean.
func (n *Node) IsScalar() bool { return n.Kind == Text || n.Kind == Literal }

// Pairs returns a map's own and inherited entries.
func (n *Node) Pairs() []Entry {
	if n.index(MergeKey) < 0 {
		return n.Entries
	}
	own := slices.DeleteFunc(slices.Clone(n.Entries), func(e Entry) bool { return e.Key == MergeKey })
	return append(own, n.Inherited...)
}

// Find returns the entry with a key.
func (n *Node) Find(key string) (Entry, bool) {
	if n != nil && n.Kind == Map {
		for _, entry := range n.Pairs() {
			if entry.Key == key {
				return entry, true
			}
		}
	}
	return Entry{}, false
}

// Get returns the value of a key, or nil.
func (n *Node) Get(key string) *Node {
	entry, _ := n.Find(key)
	return entry.Value
}

// Add appends an entry, unless value is nil.
func (n *Node) Add(key string, value *Node) {
	if value != nil {
		n.Entries = append(n.Entries, Entry{Key: key, Value: value})
	}
}

func (n *Node) index(key string) int {
	return slices.IndexFunc(n.Entries, func(e Entry) bool { return e.Key == key })
}

func (n *Node) byKey() map[string]*Node {
	values := make(map[string]*Node, len(n.Entries))
	for _, entry := range n.Entries {
		values[entry.Key] = entry.Value
	}
	return values
}

// Equal reports whether two nodes hold the same values in the same order.
func Equal(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Text == b.Text &&
		slices.EqualFunc(a.Entries, b.Entries, func(x, y Entry) bool { return x.Key == y.Key && Equal(x.Value, y.Value) })
}

// File is a parsed text.
type File struct {
	// Root is nil when the text holds no value.
	Root *Node
	JSON bool

	text string
	// fragile are the values that an edit elsewhere can change: aliases, and blocks of text that end with
	// blank lines or with the file.
	fragile []*Node
}

// Error is a fault in the text.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Written returns a node as it stands in the text.
func (f *File) Written(n *Node) string { return f.text[n.start:n.end] }

// Rejoin gives the entries of a map from first up to last, which commas cut off, back to the value before them.
func (f *File) Rejoin(n *Node, first, last int) *Node {
	value := n.Entries[first-1].Value
	value.end = n.Entries[last].Value.end
	value.Text = f.Written(value)
	n.Entries = slices.Delete(n.Entries, first, last+1)
	return value
}

func refuseRepeats(n *Node) error {
	lines := make(map[string]int, len(n.Entries))
	for _, entry := range n.Entries {
		if entry.Bare {
			continue
		}
		if first, repeated := lines[entry.Key]; repeated {
			return &Error{entry.Line, fmt.Sprintf("the key %q is also on line %d. Keep one of them.", entry.Key, first)}
		}
		lines[entry.Key] = entry.Line
	}
	return nil
}

// LineAt returns the line, from 1, of a byte of text.
func LineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func lineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i
	}
	return len(text)
}
