package xlsx

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// element is XML that can be changed and written again. Its names keep their prefixes, which encoding/xml would respell.
// One without a name is text.
type element struct {
	name     xml.Name
	attrs    []xml.Attr
	children []*element
	chars    string
	// fill, if set, writes content that is too large to hold.
	fill func(*bufio.Writer) error
}

// deepest is far more than a workbook's parts nest.
const deepest = 200

func parse(data []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	var open []*element
	for len(open) < deepest {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
		last := len(open) - 1
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, &element{name: token.Name, attrs: token.Attr})
		case xml.CharData:
			if last >= 0 {
				open[last].children = append(open[last].children, &element{chars: string(token)})
			}
		case xml.EndElement:
			if last < 0 || open[last].name != token.Name {
				return nil, errors.New("its tags do not match")
			}
			if last == 0 {
				return open[0], nil
			}
			open[last-1].children = append(open[last-1].children, open[last])
			open = open[:last]
		}
	}
	return nil, errors.New("its tags nest too deeply")
}

// mustParse is for this package's own XML.
func mustParse(text string) *element {
	e, err := parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return e
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// write leaves the writer's own errors to its Flush.
func (e *element) write(out *bufio.Writer) error {
	if e.name.Local == "" {
		return xml.EscapeText(out, []byte(e.chars))
	}
	put(out, "<", qualified(e.name))
	for _, attr := range e.attrs {
		put(out, " ", qualified(attr.Name), `="`)
		_ = xml.EscapeText(out, []byte(attr.Value))
		put(out, `"`)
	}
	if len(e.children) == 0 && e.fill == nil {
		put(out, "/>")
		return nil
	}
	put(out, ">")
	if e.fill != nil {
		if err := e.fill(out); err != nil {
			return err
		}
	}
	for _, child := range e.children {
		if err := child.write(out); err != nil {
			return err
		}
	}
	put(out, "</", qualified(e.name), ">")
	return nil
}

func put(out *bufio.Writer, texts ...string) {
	for _, text := range texts {
		_, _ = out.WriteString(text)
	}
}

func (e *element) bytes() []byte {
	var text bytes.Buffer
	out := bufio.NewWriterSize(&text, 256)
	_ = e.write(out)
	_ = out.Flush()
	return text.Bytes()
}

// attr returns an attribute's value, whatever its prefix. Like the other methods that only look, it takes a nil element.
func (e *element) attr(name string) string {
	if e == nil {
		return ""
	}
	for _, attr := range e.attrs {
		if attr.Name.Local == name && attr.Name.Space != "xmlns" {
			return attr.Value
		}
	}
	return ""
}

func (e *element) number(name string) int {
	number, _ := strconv.Atoi(e.attr(name))
	return number
}

// set takes names and values in turn.
func (e *element) set(pairs ...string) *element {
	for pair := range slices.Chunk(pairs, 2) {
		attr := xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]}
		if prefix, local, found := strings.Cut(pair[0], ":"); found {
			attr.Name = xml.Name{Space: prefix, Local: local}
		}
		if i := slices.IndexFunc(e.attrs, func(old xml.Attr) bool { return old.Name == attr.Name }); i >= 0 {
			e.attrs[i] = attr
		} else {
			e.attrs = append(e.attrs, attr)
		}
	}
	return e
}

func (e *element) unset(names ...string) {
	if e != nil {
		e.attrs = slices.DeleteFunc(e.attrs, func(attr xml.Attr) bool { return slices.Contains(names, attr.Name.Local) })
	}
}

// namespace returns that of a root element.
func (e *element) namespace() string {
	declaration := xml.Name{Local: "xmlns"}
	if e.name.Space != "" {
		declaration = xml.Name{Space: "xmlns", Local: e.name.Space}
	}
	for _, attr := range e.attrs {
		if attr.Name == declaration {
			return attr.Value
		}
	}
	return mainNamespace
}

func (e *element) all(name string) (found []*element) {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if child.name.Local == name {
			found = append(found, child)
		}
	}
	return found
}

func (e *element) child(name string) *element {
	if found := e.all(name); len(found) > 0 {
		return found[0]
	}
	return nil
}

// walk visits the element and all within it.
func (e *element) walk(visit func(*element)) {
	visit(e)
	for _, child := range e.children {
		child.walk(visit)
	}
}

func (e *element) text() (text string) {
	for _, child := range e.all("") {
		text += child.chars
	}
	return text
}

func (e *element) setText(text string) { e.children = []*element{{chars: text}} }

// sibling returns a new element of the same namespace.
func (e *element) sibling(name string) *element {
	return &element{name: xml.Name{Space: e.name.Space, Local: name}}
}

func (e *element) add(name string, attrs ...string) *element {
	child := e.sibling(name).set(attrs...)
	e.children = append(e.children, child)
	return child
}

// ensure returns a child, which it adds if needed. order lists the children as the schema wants them, up to that one.
func (e *element) ensure(name string, order []string) *element {
	if found := e.child(name); found != nil {
		return found
	}
	earlier := order[:slices.Index(order, name)]
	position := 0
	for i, child := range e.children {
		if slices.Contains(earlier, child.name.Local) {
			position = i + 1
		}
	}
	e.children = slices.Insert(e.children, position, e.sibling(name))
	return e.children[position]
}

func (e *element) removeIf(unwanted func(*element) bool) {
	if e != nil {
		e.children = slices.DeleteFunc(e.children, unwanted)
	}
}

func (e *element) remove(names ...string) {
	e.removeIf(func(child *element) bool { return slices.Contains(names, child.name.Local) })
}
