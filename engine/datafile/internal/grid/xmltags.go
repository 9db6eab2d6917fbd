package grid

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// tags splits the large parts of a workbook into tags, many times faster than encoding/xml. It checks their nesting.
type tags struct {
	in io.Reader
	// rest is the unread end of buffer.
	buffer, rest []byte

	// These describe the tag in hand, and hold until the next. name has no prefix. text is that since the tag before.
	name, text []byte
	opens      bool
	attributes []xmlAttribute
	// closesItself is true while the end of a tag such as <a/> is still to be given.
	closesItself bool
	values       []byte

	// path has the names of the open elements, and starts where each of them begins in it.
	path   []byte
	starts []int
}

type xmlAttribute struct{ name, value []byte }

const deepestXML = 1000

var (
	// errUnfinished means that the bytes in hand end within a tag or a text.
	errUnfinished = errors.New("more is needed")
	errLongXML    = errors.New("a tag or text is longer than 64 MB")
)

func newTags(in io.Reader, bufferBytes int) *tags {
	return &tags{in: in, buffer: make([]byte, bufferBytes)}
}

// next moves to the next opening or closing tag, or returns io.EOF.
func (t *tags) next() error {
	t.text = t.text[:0]
	if t.closesItself {
		t.opens = false
		t.closesItself = false
		return nil
	}
	for {
		isTag, err := t.step()
		if err == errUnfinished { //nolint:errorlint // It is never wrapped, and this runs for every tag.
			err = t.refill()
		}
		if isTag || err != nil {
			return err
		}
	}
}

// refill at least doubles the bytes in hand, so that a long text is not searched over and over.
func (t *tags) refill() error {
	kept := len(t.rest)
	if kept > MaxLineBytes {
		return errLongXML
	}
	if 2*kept >= len(t.buffer) {
		t.buffer = make([]byte, 2*max(kept, len(t.buffer)))
	}
	copy(t.buffer, t.rest)
	added, err := io.ReadAtLeast(t.in, t.buffer[kept:], max(kept, 1))
	t.rest = t.buffer[:kept+added]
	switch {
	case added > 0:
		// A reader gives its error again.
		return nil
	case errors.Is(err, io.EOF) && (len(t.starts) > 0 || bytes.Contains(t.rest, []byte("<"))):
		return io.ErrUnexpectedEOF
	}
	return err
}

// step takes a text, a tag or other markup.
func (t *tags) step() (isTag bool, err error) {
	data := t.rest
	switch {
	case len(data) < len("<a>"):
		return false, errUnfinished
	case data[0] != '<':
		end := bytes.IndexByte(data, '<')
		if end < 0 {
			return false, errUnfinished
		}
		t.rest = data[end:]
		return false, t.addText(data[:end], true)
	case data[1] == '/':
		err = t.closingTag()
	case data[1] == '!' || data[1] == '?':
		return false, t.otherMarkup()
	default:
		err = t.openingTag()
	}
	return err == nil, err
}

func (t *tags) addText(raw []byte, hasEntities bool) (err error) {
	if len(t.text)+len(raw) > MaxLineBytes {
		return errLongXML
	}
	t.text, err = appendXMLText(t.text, raw, hasEntities)
	return err
}

// endsName has the bytes that no name holds.
var endsName = func() (ends [256]bool) {
	for b := range ends {
		ends[b] = b <= ' ' || strings.IndexByte(`/>=<"'&`, byte(b)) >= 0
	}
	return ends
}()

// cutName also drops the white space after the name.
func cutName(data []byte) (name, rest []byte) {
	end := 0
	for end < len(data) && !endsName[data[end]] {
		end++
	}
	return data[:end], skipSpace(data[end:])
}

func skipSpace(data []byte) []byte {
	for len(data) > 0 && (data[0] == ' ' || data[0] == '\n' || data[0] == '\r' || data[0] == '\t') {
		data = data[1:]
	}
	return data
}

func withoutPrefix(name []byte) []byte {
	for i, b := range name {
		if b == ':' {
			return name[i+1:]
		}
	}
	return name
}

func malformedTag(name []byte) error { return fmt.Errorf("the tag %.40q is malformed", name) }

func (t *tags) closingTag() error {
	name, rest := cutName(t.rest[len("</"):])
	last := len(t.starts) - 1
	switch {
	case len(rest) == 0:
		return errUnfinished
	case rest[0] != '>':
		return malformedTag(name)
	case last < 0 || !bytes.Equal(name, t.path[t.starts[last]:]):
		return fmt.Errorf("the tag %.40q is closed where it is not open", name)
	}
	t.path = t.path[:t.starts[last]]
	t.starts = t.starts[:last]
	t.name = withoutPrefix(name)
	t.opens = false
	t.rest = rest[1:]
	return nil
}

func (t *tags) openingTag() (err error) {
	name, rest := cutName(t.rest[len("<"):])
	t.attributes = t.attributes[:0]
	t.values = t.values[:0]
	for len(rest) > 0 && !endsName[rest[0]] {
		if rest, err = t.takeAttribute(name, rest); err != nil {
			return err
		}
	}
	rest, closesItself := bytes.CutPrefix(rest, []byte("/"))
	switch {
	case len(rest) == 0:
		return errUnfinished
	case rest[0] != '>' || len(name) == 0:
		return malformedTag(name)
	case len(t.starts) == deepestXML || len(t.path) > MaxLineBytes:
		return errors.New("its tags are nested too deeply")
	case !closesItself:
		t.starts = append(t.starts, len(t.path))
		t.path = append(t.path, name...)
	}
	t.name = withoutPrefix(name)
	t.opens = true
	t.closesItself = closesItself
	t.rest = rest[1:]
	return nil
}

func (t *tags) takeAttribute(tag, data []byte) (rest []byte, err error) {
	const mostAttributes = 1000
	name, rest := cutName(data)
	rest, hasValue := bytes.CutPrefix(rest, []byte("="))
	rest = skipSpace(rest)
	if len(rest) == 0 {
		return nil, errUnfinished
	}
	if !hasValue || rest[0] != '"' && rest[0] != '\'' || len(t.attributes) == mostAttributes {
		return nil, malformedTag(tag)
	}
	size := plainTextSize(rest[1:], rest[0])
	value := rest[1 : 1+size]
	if 1+size == len(rest) || rest[1+size] != rest[0] {
		if size = bytes.IndexByte(rest[1:], rest[0]); size < 0 {
			return nil, errUnfinished
		}
		start := len(t.values)
		t.values, err = appendXMLText(t.values, rest[1:1+size], true)
		value = t.values[start:]
	}
	if !bytes.HasPrefix(name, []byte("xmlns")) {
		t.attributes = append(t.attributes, xmlAttribute{withoutPrefix(name), value})
	}
	return skipSpace(rest[size+len(`""`):]), err
}

// attribute returns nil for one that the tag in hand lacks.
func (t *tags) attribute(name string) []byte {
	for _, a := range t.attributes {
		if string(a.name) == name {
			return a.value
		}
	}
	return nil
}

// otherMarkup takes a comment, a declaration or a CDATA section. A workbook may have no document type.
func (t *tags) otherMarkup() error {
	for _, marks := range [][2]string{{"<?", "?>"}, {"<!--", "-->"}, {"<![CDATA[", "]]>"}} {
		inside, starts := bytes.CutPrefix(t.rest, []byte(marks[0]))
		if !starts && len(t.rest) >= len(marks[0]) {
			continue
		}
		content, rest, ends := bytes.Cut(inside, []byte(marks[1]))
		if !starts || !ends {
			return errUnfinished
		}
		t.rest = rest
		switch marks[0] {
		case "<?":
			return checkDeclaration(content)
		case "<![CDATA[":
			return t.addText(content, false)
		}
		return nil
	}
	name, _ := cutName(t.rest[1:])
	return malformedTag(name)
}

// skipElement passes over the rest of the element that the tag in hand opens.
func (t *tags) skipElement() error {
	for depth := 1; depth > 0; {
		if err := t.next(); err != nil {
			return err
		}
		if t.opens {
			depth++
		} else {
			depth--
		}
	}
	return nil
}

// remainder returns what follows the tag in hand.
func (t *tags) remainder() io.Reader { return io.MultiReader(bytes.NewReader(t.rest), t.in) }
