package tree

import (
	"slices"
	"strings"
)

// Explicit returns the text with each fragile value written out, so that an edit changes one place only.
func (f *File) Explicit() string {
	patches, w := make([]patch, len(f.fragile)), f.writer()
	for i, n := range f.fragile {
		patches[i] = patch{n.start, n.end, w.flow(n, "")}
	}
	return f.apply(0, len(f.text), patches...)
}

// Nest returns the text with the root's entries, apart from those that stay, as the one item of a list under key.
func (f *File) Nest(key string, stay []string) string {
	l, w := f.cut(f.Root, f.Root.start), f.writer()
	deeper := w.unit + w.unit
	var outer, inner []slot
	for i, entry := range f.Root.Entries {
		if p := l.pieces[i]; slices.Contains(stay, entry.Key) {
			outer = append(outer, slot{i, p})
		} else {
			inner = append(inner, slot{i, p})
			l.pieces[i].above = ""
		}
	}
	item := layout{node: f.Root, usual: l.usual, pieces: make([]piece, len(l.pieces))}
	indent := strings.TrimPrefix(l.newLine(), "\n")
	var list string
	if f.Root.flow {
		item.opener, item.closer, item.pieces[0].space = "{", l.closer, l.pieces[0].space
		list = " [\n" + indent + w.unit + indentLines(item.arrange(inner), deeper) + "\n" + indent + "]"
	} else {
		item.pieces[0].space = " "
		list = "\n" + indent + "  -" + indentLines(item.arrange(inner), deeper)
	}
	outer = append(outer, slot{added, piece{body: w.key(key) + ":" + list}})
	return f.apply(0, len(f.text), patch{l.from, l.to, l.arrange(outer)})
}
