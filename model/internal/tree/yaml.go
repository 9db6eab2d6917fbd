package tree

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxRepeated bounds the values that aliases may stand for.
const maxRepeated = 2_000_000

// ParseYAML reads one YAML document.
func ParseYAML(text string) (*File, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	file := &File{text: text}
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return file, nil
		case err != nil:
			return nil, explain(text, err)
		}
		root := document.Content[0]
		if root.ShortTag() == "!!null" && root.Value == "" {
			continue
		}
		if file.Root != nil {
			return nil, &Error{document.Line, "a second document starts here. Remove the --- and list every step under steps."}
		}
		reader := yamlReader{file: file, text: text, anchors: map[*yaml.Node]anchored{}}
		reader.skip()
		var err error
		if file.Root, err = reader.value(root); err != nil {
			return nil, err
		}
	}
}

// yamlReader follows the parser's nodes through the text, to learn where each starts and ends.
type yamlReader struct {
	file            *File
	text            string
	at              int
	anchors         map[*yaml.Node]anchored
	count, repeated int
}

type anchored struct {
	node *Node
	size int
}

func (r *yamlReader) peek() byte {
	if r.at < len(r.text) {
		return r.text[r.at]
	}
	return 0
}

// skip passes over white space, comments and what comes before the document.
func (r *yamlReader) skip() {
	for {
		rest, first := r.text[r.at:], r.at == 0 || r.text[r.at-1] == '\n'
		switch c := r.peek(); {
		case isSpace(c):
			r.at++
		case c == '#', first && c == '%':
			r.at = lineEnd(r.text, r.at)
		case first && strings.HasPrefix(rest, "---") && (len(rest) == 3 || isSpace(rest[3])):
			r.at += 3
		default:
			return
		}
	}
}

// take passes over an indicator if it comes next.
func (r *yamlReader) take(indicator byte) bool {
	before := r.at
	r.skip()
	if r.peek() != indicator {
		r.at = before
		return false
	}
	r.at++
	return true
}

func (r *yamlReader) skipProperties(source *yaml.Node) {
	if source.Anchor != "" && r.take('&') {
		r.at += len(source.Anchor)
	}
	if (source.Style&yaml.TaggedStyle != 0 || source.Tag == "!") && r.take('!') {
		for r.at < len(r.text) && !isSpace(r.peek()) {
			r.at++
		}
		if source.Anchor != "" && r.take('&') {
			r.at += len(source.Anchor)
		}
	}
}

func (r *yamlReader) value(source *yaml.Node) (*Node, error) {
	if source.Kind == yaml.AliasNode {
		return r.alias(source)
	}
	before := r.count
	r.count++
	r.skipProperties(source)
	if source.Kind != yaml.ScalarNode || source.Value != "" || source.Style&^yaml.TaggedStyle != 0 {
		r.skip()
	}
	n := &Node{Line: source.Line, start: r.at, flow: source.Style&yaml.FlowStyle != 0}
	if source.Kind == yaml.ScalarNode {
		r.scalar(n, source)
	} else if err := r.collection(n, source); err != nil {
		return nil, err
	}
	n.end = r.at
	if source.Anchor != "" {
		r.anchors[source] = anchored{n, r.count - before}
	}
	return n, nil
}

func (r *yamlReader) alias(source *yaml.Node) (*Node, error) {
	target, complete := r.anchors[source.Alias]
	if !complete {
		return nil, &Error{source.Line, "*" + source.Value + " is used inside itself. Write the value out."}
	}
	r.count += target.size
	r.repeated += target.size
	if r.repeated > maxRepeated {
		return nil, &Error{source.Line, "the aliases stand for over two million values. Use fewer of them."}
	}
	r.skip()
	n := *target.node
	n.alias, n.Line, n.start = true, source.Line, r.at
	r.at = min(r.at+1+len(source.Value), len(r.text))
	n.end = r.at
	r.file.fragile = append(r.file.fragile, &n)
	return &n, nil
}

func (r *yamlReader) scalar(n *Node, source *yaml.Node) {
	n.Kind, n.Text = Text, source.Value
	if source.ShortTag() == "!!null" {
		n.Kind = Null
	}
	if source.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && r.at < len(r.text) {
		r.at = quotedEnd(r.text, r.at)
		return
	}
	block := source.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	if block {
		r.at = lineEnd(r.text, r.at)
	}
	// Without quotes, a scalar differs from its text in white space alone.
	for i := range len(source.Value) {
		if !isSpace(source.Value[i]) {
			r.at += strings.IndexByte(r.text[r.at:], source.Value[i]) + 1
		}
	}
	if block && (strings.HasSuffix(n.Text, "\n\n") || lineEnd(r.text, r.at) == len(r.text)) {
		r.file.fragile = append(r.file.fragile, n)
	}
}

func (r *yamlReader) collection(n *Node, source *yaml.Node) error {
	opener := byte('[')
	closer := byte(']')
	width := 1
	n.Kind = List
	if source.Kind == yaml.MappingNode {
		n.Kind, opener, closer, width = Map, '{', '}', 2
	}
	// A lone pair in a list, [left: 3], has no braces, and so can only be replaced whole.
	bracketed := n.flow && r.take(opener)
	n.alias = n.flow && !bracketed
	n.Entries = make([]Entry, 0, len(source.Content)/width)
	for i := 0; i < len(source.Content); i += width {
		entry, err := r.entry(n, source.Content[i:i+width])
		if err != nil {
			return err
		}
		n.Entries = append(n.Entries, entry)
		if bracketed {
			r.take(',')
		}
	}
	if bracketed {
		r.take(closer)
	}
	if n.Kind == List {
		return nil
	}
	inherit(n)
	return refuseRepeats(n)
}

func (r *yamlReader) entry(parent *Node, source []*yaml.Node) (Entry, error) {
	r.skip()
	entry := Entry{Line: source[0].Line, start: r.at}
	if parent.Kind == Map {
		if rest := r.text[r.at:]; len(rest) > 1 && rest[0] == '?' && isSpace(rest[1]) {
			r.at++
		}
		key, err := r.value(source[0])
		if err != nil {
			return entry, err
		}
		entry.Key = key.Text
		if key.Kind == List || key.Kind == Map {
			entry.Key = r.file.Written(key)
		}
		entry.Bare = !r.take(':')
	} else if !parent.flow {
		r.take('-')
	}
	entry.mark = r.at
	var err error
	entry.Value, err = r.value(source[len(source)-1])
	return entry, err
}

func inherit(n *Node) {
	i := n.index(MergeKey)
	if i < 0 {
		return
	}
	parents, taken := n.Entries[i:i+1], n.byKey()
	if merged := n.Entries[i].Value; merged.Kind == List {
		parents = merged.Entries
	}
	for _, parent := range parents {
		for _, entry := range parent.Value.Pairs() {
			if taken[entry.Key] == nil {
				taken[entry.Key] = entry.Value
				n.Inherited = append(n.Inherited, entry)
			}
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }
