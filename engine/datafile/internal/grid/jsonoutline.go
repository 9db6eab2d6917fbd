package grid

import (
	"bufio"
	"bytes"
	"io"
)

// outliner finds the keys and brackets of JSON. It checks nothing, so it is several times faster
// than a decoder, and can still tell what a file with broken syntax was meant to be.
type outliner struct {
	in *bufio.Reader
	// text is the start of the last string or word.
	text []byte
}

// The tokens that are no punctuation.
const (
	endToken    = 0
	stringToken = '"'
	wordToken   = 'w'
)

const (
	longestOutlineText = 1 << 10
	deepestOutline     = 200
)

func newOutliner(in io.Reader) *outliner { return &outliner{in: bufio.NewReaderSize(in, 64<<10)} }

// next returns a bracket, a colon, a comma or another token.
func (o *outliner) next() byte {
	for {
		b, err := o.in.ReadByte()
		switch {
		case err != nil:
			return endToken
		case b <= ' ':
		case b == '"':
			o.readString()
			return stringToken
		case isPunctuation(b):
			return b
		default:
			o.readWord(b)
			return wordToken
		}
	}
}

func isPunctuation(b byte) bool {
	return b == '{' || b == '}' || b == '[' || b == ']' || b == ':' || b == ','
}

func (o *outliner) keep(b byte) {
	if len(o.text) < longestOutlineText {
		o.text = append(o.text, b)
	}
}

// readString stops at the end of the line too, so that one missing quote does not hide the rest.
func (o *outliner) readString() {
	o.text = o.text[:0]
	for escaped := false; ; {
		b, err := o.in.ReadByte()
		if err != nil || b == '\n' || b == '"' && !escaped {
			return
		}
		escaped = b == '\\' && !escaped
		o.keep(b)
	}
}

func (o *outliner) readWord(first byte) {
	o.text = append(o.text[:0], first)
	for {
		b, err := o.in.ReadByte()
		if err != nil || b <= ' ' || b == '"' || isPunctuation(b) {
			_ = o.in.UnreadByte()
			o.text = bytes.Trim(o.text, "'")
			return
		}
		o.keep(b)
	}
}

func (o *outliner) unescaped() string { return string(unquote([]byte(`"` + string(o.text) + `"`))) }

// skip passes over the rest of the value that a token starts.
func (o *outliner) skip(token byte) {
	for depth := 0; token != endToken; token = o.next() {
		switch token {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}

// members calls visit with each key of the open object, and the token that starts its value. visit takes the whole value.
func (o *outliner) members(visit func(key string, token byte)) {
	for token := o.next(); token != endToken && token != '}'; token = o.next() {
		if token == ':' {
			key := o.unescaped()
			visit(key, o.next())
		} else {
			o.skip(token)
		}
	}
}

// items is members for the open array.
func (o *outliner) items(visit func(token byte)) {
	for token := o.next(); token != endToken && token != ']'; token = o.next() {
		if token != ',' {
			visit(token)
		}
	}
}

// Shape is what a key of a JSON object holds.
type Shape uint8

// The shapes. A Word is a number, true, false or null. A Collection is an object, or an array of nothing but objects.
const (
	Word Shape = iota
	Phrase
	Collection
	List
)

// Member is a key of a JSON object.
type Member struct {
	Key   string
	Shape Shape
	// Text is the start of a Word or a Phrase.
	Text string
	// Fields are the members of an array's first objects.
	Fields []Member
}

// OutlineObject returns the members of the object that JSON starts with. alone is false where there is none, or another follows it.
func OutlineObject(in io.Reader) (members []Member, alone bool) {
	o := newOutliner(in)
	if o.next() != '{' {
		return nil, false
	}
	members = o.outline(true)
	return members, o.next() != '{'
}

func (o *outliner) outline(withFields bool) (members []Member) {
	const mostFields = 200
	o.members(func(key string, token byte) {
		member := Member{Key: key, Shape: Collection}
		switch {
		case token == stringToken:
			member.Shape = Phrase
			member.Text = o.unescaped()
		case token == wordToken:
			member.Shape = Word
			member.Text = string(o.text)
		case token == '[' && withFields:
			o.items(func(token byte) {
				if token != '{' {
					member.Shape = List
				}
				if token == '{' && len(member.Fields) < mostFields {
					member.Fields = append(member.Fields, o.outline(false)...)
				} else {
					o.skip(token)
				}
			})
		default:
			o.skip(token)
		}
		members = append(members, member)
	})
	return members
}
