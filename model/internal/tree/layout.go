package tree

import "strings"

// piece is the text of one entry of a list or map, with what stands around it.
type piece struct {
	// above holds the comment lines and blank lines before the entry, each with the line break before it.
	above string
	// space leads up to the entry: a line break and indentation, or spaces.
	space string
	body  string
	// tail is the rest of the entry's last line, without a comma.
	tail string
}

// layout is a list or map cut into pieces, which can be changed and put together again.
type layout struct {
	node *Node
	// from and to bound the text that the layout stands for.
	from, to       int
	opener, closer string
	pieces         []piece
	// usual is the space before an entry that has none of its own.
	usual string
	// blank is what parts the entries: an empty line or nothing.
	blank string
}

// cut takes a non-empty collection apart. from is where the space before a block's first entry starts.
func (f *File) cut(n *Node, from int) layout {
	l := layout{node: n, from: from, pieces: make([]piece, len(n.Entries))}
	at := from
	if n.flow {
		l.from, at = n.start, n.start+1
	}
	for i, entry := range n.Entries {
		tail, lead := splitGap(f.text[at:entry.start])
		if i == 0 {
			l.opener = f.text[l.from:at] + tail
		} else {
			l.pieces[i-1].tail = tail
		}
		last := max(strings.LastIndexByte(lead, '\n'), 0)
		at = entry.Value.end
		l.pieces[i] = piece{above: lead[:last], space: lead[last:], body: f.text[entry.start:at]}
	}
	last := &l.pieces[len(l.pieces)-1]
	if n.flow {
		l.to = n.end
		last.tail, l.closer = splitGap(f.text[at:n.end])
	} else {
		l.to = lineEnd(f.text, at)
		last.tail = f.text[at:l.to]
	}
	switch start := n.Entries[0].start; {
	case !n.flow:
		l.usual = "\n" + strings.Repeat(" ", start-lineStart(f.text, start))
	case len(l.pieces) > 1 || breaks(last.space):
		l.usual = last.space
	default:
		l.usual = " "
	}
	if len(l.pieces) > 1 && strings.HasPrefix(last.above+"\n", "\n\n") {
		l.blank = "\n"
	}
	return l
}

// splitGap parts the text between two entries at its first line break, and drops the comma.
func splitGap(gap string) (tail, lead string) {
	for i := 0; i < len(gap); i++ {
		if gap[i] == '#' {
			i = lineEnd(gap, i)
		} else if gap[i] == ',' {
			gap = gap[:i] + gap[i+1:]
			break
		}
	}
	if i := strings.IndexByte(gap, '\n'); i >= 0 {
		return gap[:i], gap[i:]
	}
	return "", gap
}

func breaks(space string) bool { return strings.HasPrefix(space, "\n") }

func hasComment(text string) bool { return strings.Contains(text, "#") }

// slot is an entry of the new collection: an old one, by its position, or an added one.
type slot struct {
	origin int
	piece  piece
}

// arrange returns the collection's text with other entries. The comment lines above a removed entry stay.
func (l layout) arrange(slots []slot) string {
	orphans, rest := l.orphans(slots)
	var text strings.Builder
	text.WriteString(l.opener)
	commented := hasComment(l.opener)
	for i, s := range slots {
		p := s.piece
		switch {
		case i == 0:
			p.space = l.pieces[0].space
			if s.origin != 0 && !hasComment(p.above) {
				p.above = ""
			} else if s.origin != 0 && l.blank != "" && strings.HasPrefix(p.above, "\n\n") {
				p.above = p.above[1:]
			}
		case s.origin <= 0:
			p.space = l.usual
			if l.node.Kind == List {
				p.above = l.blank + p.above
			}
		}
		p.above = orphans[s.origin] + p.above
		if !breaks(p.space) && (commented || p.above != "") {
			p.space = l.newLine()
		}
		text.WriteString(p.above + p.space + p.body)
		if l.node.flow && i < len(slots)-1 {
			text.WriteByte(',')
		}
		text.WriteString(p.tail)
		commented = hasComment(p.tail)
	}
	text.WriteString(rest)
	if l.node.flow && !breaks(l.closer) && (commented || rest != "") {
		text.WriteString(l.newLine())
	}
	return text.String() + l.closer
}

// orphans gives the comments above each removed entry to the next one that stays, or else to the end.
func (l layout) orphans(slots []slot) (before map[int]string, rest string) {
	before = make(map[int]string, len(slots))
	for _, s := range slots {
		before[s.origin] = ""
	}
	for i, p := range l.pieces {
		if _, stays := before[i]; stays {
			before[i], rest = rest, ""
		} else if hasComment(p.above) {
			rest += p.above
		}
	}
	return before, rest
}

func (l layout) newLine() string {
	if breaks(l.usual) {
		return l.usual
	}
	for _, p := range l.pieces {
		if breaks(p.space) {
			return p.space
		}
	}
	return "\n" + strings.Repeat(" ", 8)
}

// stack gives each entry of a list in brackets a line of its own, unless some have one.
func (l *layout) stack(indent, unit string) {
	for _, p := range l.pieces {
		if breaks(p.space) {
			return
		}
	}
	l.usual, l.closer = "\n"+indent+unit, "\n"+indent+strings.TrimSpace(l.closer)
	for i := range l.pieces {
		l.pieces[i].space = l.usual
	}
}
