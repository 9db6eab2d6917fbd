package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// ParseJSON reads one JSON value.
func ParseJSON(text string) (*File, error) {
	file := &File{text: text, JSON: true}
	if strings.TrimSpace(text) == "" {
		return file, nil
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); errors.As(err, &syntax) {
		at, fix := max(int(syntax.Offset)-1, 0), "Look for a missing or extra comma, quote or bracket."
		if strings.ContainsAny(text[at:at+1], "/#`") {
			fix = "JSON has no comments or other text around its values; a .yaml file may have comments."
		}
		return nil, &Error{LineAt(text, at), fmt.Sprintf("this is not valid JSON: %v. %s", err, fix)}
	}
	var err error
	file.Root, err = (&jsonReader{text: text, line: 1}).value()
	return file, err
}

// jsonReader walks text that is known to be valid.
type jsonReader struct {
	text     string
	at, line int
}

func (r *jsonReader) skip() {
	for ; strings.IndexByte(" \t\r\n,:", r.text[r.at]) >= 0; r.at++ {
		if r.text[r.at] == '\n' {
			r.line++
		}
	}
}

func (r *jsonReader) value() (*Node, error) {
	r.skip()
	n := &Node{Kind: Text, Line: r.line, start: r.at, flow: true}
	var err error
	switch r.text[r.at] {
	case '{':
		n.Kind = Map
		if err = r.entries(n); err == nil {
			err = refuseRepeats(n)
		}
	case '[':
		n.Kind = List
		err = r.entries(n)
	case '"':
		r.at = quotedEnd(r.text, r.at)
		n.Text = r.text[n.start+1 : r.at-1]
		if strings.Contains(n.Text, `\`) {
			err = json.Unmarshal([]byte(r.text[n.start:r.at]), &n.Text)
		}
	default:
		for r.at < len(r.text) && strings.IndexByte(" \t\r\n,]}", r.text[r.at]) < 0 {
			r.at++
		}
		n.Text = r.text[n.start:r.at]
		if n.Text == "null" {
			n.Kind = Null
		}
	}
	n.end = r.at
	return n, err
}

func (r *jsonReader) entries(n *Node) error {
	r.at++
	for r.skip(); r.text[r.at] != '}' && r.text[r.at] != ']'; r.skip() {
		entry := Entry{Line: r.line, start: r.at, mark: r.at}
		if n.Kind == Map {
			key, err := r.value()
			if err != nil {
				return err
			}
			entry.Key, entry.mark = key.Text, r.at+strings.IndexByte(r.text[r.at:], ':')+1
		}
		var err error
		if entry.Value, err = r.value(); err != nil {
			return err
		}
		n.Entries = append(n.Entries, entry)
	}
	r.at++
	return nil
}

// quotedEnd returns the byte after the string that opens at start.
func quotedEnd(text string, start int) int {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}
