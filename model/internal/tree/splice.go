package tree

import (
	"slices"
	"strings"
)

// Change is an edit to a file. Old is what the program understands of the file now, and Next what it should
// say. Only their differences reach the text, so the file's own spellings and unknown keys stay.
type Change struct {
	Old, Next *Node
	// Identifying lists the keys by which an edited item of a list is known again, the surest first.
	Identifying []string
	// QuoteLines writes text of several lines in quotes.
	QuoteLines bool
}

type splicer struct {
	*File
	writer
	identifying []string
}

// patch replaces a range of the text.
type patch struct {
	from, to int
	text     string
}

func (f *File) apply(from, to int, patches ...patch) string {
	var text strings.Builder
	for _, p := range patches {
		text.WriteString(f.text[from:p.from])
		text.WriteString(p.text)
		from = p.to
	}
	return text.String() + f.text[from:max(from, to)]
}

func (f *File) writer() writer {
	w := writer{json: f.JSON, unit: "  "}
	if f.JSON && f.Root != nil && len(f.Root.Entries) > 0 {
		if indent := f.indentAt(f.Root.Entries[0].start); indent != "" {
			w.unit = indent
		}
	}
	return w
}

// indentAt returns the indentation of the line that holds a byte, with a list's dashes as spaces.
func (f *File) indentAt(offset int) string {
	line := f.text[lineStart(f.text, offset):offset]
	return strings.ReplaceAll(line[:len(line)-len(strings.TrimLeft(line, " \t-"))], "-", " ")
}

// Splice returns the file's text with a change made. The root is a map.
func (f *File) Splice(change Change) string {
	s := splicer{File: f, writer: f.writer(), identifying: change.Identifying}
	s.quoteLines = change.QuoteLines
	switch {
	case f.Root == nil && f.JSON:
		return s.flow(change.Next, "") + "\n"
	case f.Root == nil:
		text := f.text
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		for _, entry := range change.Next.Entries {
			text += s.blockEntry(Map, entry, "") + "\n"
		}
		return text
	}
	p, ok := s.collection(f.Root, f.Root.start, change.Old, change.Next)
	if !ok {
		p = patch{f.Root.start, f.Root.end, s.flow(change.Next, "")}
	}
	return f.apply(0, len(f.text), p)
}

// collection edits a list or map entry by entry. It fails where the text has another shape than the model.
func (s splicer) collection(n *Node, from int, old, next *Node) (patch, bool) {
	if old == nil || n.alias || len(n.Entries) == 0 || n.Kind != old.Kind || n.Kind != next.Kind ||
		n.Kind == List && len(n.Entries) != len(old.Entries) {
		return patch{}, false
	}
	l := s.cut(n, from)
	var slots []slot
	if n.Kind == List {
		slots = s.items(&l, old, next)
	} else {
		slots = s.pairs(&l, old, next)
	}
	return patch{l.from, l.to, l.arrange(slots)}, len(slots) > 0
}

func (s splicer) items(l *layout, old, next *Node) []slot {
	origins := matchItems(old, next, s.identifying)
	if l.node.flow && next.Tall && slices.Contains(origins, added) {
		l.stack(s.indentAt(l.node.start), s.unit)
	}
	slots := make([]slot, len(origins))
	for i, origin := range origins {
		if origin == added {
			slots[i] = s.newSlot(l, next.Entries[i])
		} else {
			slots[i] = s.oldSlot(l, origin, old.Entries[origin].Value, next.Entries[i].Value)
		}
	}
	return slots
}

// pairs keeps the written order, and puts a new key after the one that it follows in next.
func (s splicer) pairs(l *layout, old, next *Node) []slot {
	was := old.byKey()
	now := next.byKey()
	written := l.node.byKey()
	var first []slot
	after, previous := map[string][]slot{}, ""
	for _, entry := range next.Entries {
		switch {
		case written[entry.Key] != nil:
			previous = entry.Key
		case Equal(was[entry.Key], entry.Value):
		case previous == "":
			first = append(first, s.newSlot(l, entry))
		default:
			after[previous] = append(after[previous], s.newSlot(l, entry))
		}
	}
	slots := first
	for i, entry := range l.node.Entries {
		if was[entry.Key] == nil || now[entry.Key] != nil {
			slots = append(slots, s.oldSlot(l, i, was[entry.Key], now[entry.Key]))
		}
		slots = append(slots, after[entry.Key]...)
	}
	for _, entry := range old.Entries {
		if now[entry.Key] == nil && inherits(l.node, entry.Key) {
			slots = append(slots, s.newSlot(l, Entry{Key: entry.Key, Value: &Node{}}))
		}
	}
	return slots
}

// inherits reports whether a map would still have a key without its own entry for it.
func inherits(n *Node, key string) bool {
	i := n.index(MergeKey)
	if i < 0 {
		return false
	}
	bare := Node{Kind: Map, Entries: n.Entries[i : i+1]}
	inherit(&bare)
	return bare.Get(key) != nil
}

func (s splicer) newSlot(l *layout, entry Entry) slot {
	indent := strings.TrimPrefix(l.usual, "\n")
	if !l.node.flow {
		return slot{added, piece{body: s.blockEntry(l.node.Kind, entry, indent)}}
	}
	if !breaks(l.usual) && entry.Value.Tall {
		indent = s.indentAt(l.node.start)
	}
	return slot{added, piece{body: s.flowEntry(l.node.Kind, entry, indent)}}
}

func (s splicer) oldSlot(l *layout, i int, old, next *Node) slot {
	p, entry := l.pieces[i], l.node.Entries[i]
	if Equal(old, next) {
		return slot{i, p}
	}
	value, from := entry.Value, entry.mark
	// The rest of the key's line stays with the key.
	if before := s.text[from:value.start]; strings.Contains(before, "\n") {
		from = lineEnd(s.text, from)
	} else {
		from += len(strings.TrimRight(before, " \t"))
	}
	change, ok := s.collection(value, from, old, next)
	switch {
	case ok && !value.flow:
		p.tail = ""
	case ok:
	case entry.Bare:
		return slot{i, piece{p.above, p.space, s.newSlot(l, Entry{Key: entry.Key, Value: next}).piece.body, p.tail}}
	case l.node.flow:
		var indent string
		if next.Tall {
			indent = s.indentAt(entry.start)
		}
		change = patch{value.start, value.end, s.flow(next, indent)}
		if value.start == entry.mark && value.start == value.end {
			change.text = " " + change.text
		}
	default:
		change, p.tail = s.replaceInBlock(l, entry, next, p.tail)
	}
	p.body = s.apply(entry.start, value.end, change)
	return slot{i, p}
}

// replaceInBlock writes a whole new value after a key or dash, and keeps the comment on that line.
func (s splicer) replaceInBlock(l *layout, entry Entry, next *Node, tail string) (change patch, newTail string) {
	head, below := s.blockValue(l.node.Kind, next, strings.TrimPrefix(l.usual, "\n"))
	value := entry.Value
	change = patch{from: entry.mark, to: value.end}
	before, _, broken := strings.Cut(s.text[entry.mark:value.start], "\n")
	properties, comment, commented := strings.Cut(before, "#")
	if kept := strings.TrimRight(properties, " \t"); commented {
		tail = properties[len(kept):] + "#" + comment
	} else if !broken && head != "" && kept != properties {
		head = properties[len(kept):] + head[1:]
	}
	change.from += len(strings.TrimRight(properties, " \t"))
	if head == "" && l.node.Kind == List || below == "" {
		change.text = head + below
		return change, tail
	}
	change.text = head + tail + below
	return change, ""
}
