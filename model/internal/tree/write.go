package tree

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// writer spells nodes that are new to a file.
type writer struct {
	json bool
	// quoteLines keeps text of several lines in quotes, where a block of text could swallow what follows it.
	quoteLines bool
	// unit is one level of indentation.
	unit string
}

// FormatJSON writes a node as JSON.
func FormatJSON(n *Node) string { return writer{json: true, unit: "  "}.flow(n, "") }

// flow writes a node with brackets. indent is that of the line on which it starts.
func (w writer) flow(n *Node, indent string) string {
	opener, closer := "[", "]"
	switch n.Kind {
	case Null:
		return "null"
	case Text, Literal:
		return w.scalar(n, true)
	case Map:
		opener, closer = "{", "}"
	}
	parts := make([]string, len(n.Entries))
	for i, entry := range n.Entries {
		parts[i] = w.flowEntry(n.Kind, entry, indent+w.unit)
	}
	if !n.Tall || len(parts) == 0 {
		return opener + strings.Join(parts, ", ") + closer
	}
	inner := "\n" + indent + w.unit
	return opener + inner + strings.Join(parts, ","+inner) + "\n" + indent + closer
}

func (w writer) flowEntry(parent Kind, entry Entry, indent string) string {
	if parent == List {
		return w.flow(entry.Value, indent)
	}
	return w.key(entry.Key) + ": " + w.flow(entry.Value, indent)
}

func (w writer) key(name string) string {
	if name == MergeKey && !w.json {
		return name
	}
	return w.scalar(&Node{Kind: Text, Text: name}, true)
}

// blockEntry writes "key: value" or "- value" at a column of the given indentation.
func (w writer) blockEntry(parent Kind, entry Entry, indent string) string {
	head, below := w.blockValue(parent, entry.Value, indent)
	if parent == List {
		return "-" + head + below
	}
	return w.key(entry.Key) + ":" + head + below
}

// blockValue returns what follows a colon or dash on its own line, and the lines below that.
func (w writer) blockValue(parent Kind, n *Node, indent string) (head, below string) {
	inner := indent + "  "
	switch {
	case n.Kind == Text && !w.quoteLines && fitsBlock(n.Text):
		body, ended := strings.CutSuffix(n.Text, "\n")
		head = " |-"
		if ended {
			head = " |"
		}
		return head, indentLines("\n"+body, inner)
	case n.IsScalar():
		return " " + w.scalar(n, false), ""
	case !n.Tall || len(n.Entries) == 0:
		return " " + w.flow(n, inner), ""
	}
	var lines strings.Builder
	for _, entry := range n.Entries {
		lines.WriteString("\n" + inner + w.blockEntry(n.Kind, entry, inner))
	}
	if parent == List {
		return "", " " + lines.String()[1+len(inner):]
	}
	return "", lines.String()
}

// indentLines indents each line of text after the first, unless it is empty.
func indentLines(text, indent string) string {
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = indent + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func fitsBlock(text string) bool {
	body := strings.TrimSuffix(text, "\n")
	return strings.Contains(body, "\n") && body == strings.TrimSpace(body) && printable(strings.ReplaceAll(body, "\n", ""))
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

var (
	wholeNumber = regexp.MustCompile(`^(0|-?[1-9]\d{0,14})$`)
	// reserved words mean something other than text to one YAML reader or another.
	reserved  = regexp.MustCompile(`(?i)^(null|true|false|yes|no|on|off)$`)
	startsOff = regexp.MustCompile(`^[\pL_(/]|^\.\.?/`)
)

func (w writer) scalar(n *Node, inFlow bool) string {
	text := n.Text
	switch {
	case n.Kind == Literal:
		return text
	case w.json:
		var quoted bytes.Buffer
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(text) // A string always encodes.
		return strings.TrimSuffix(quoted.String(), "\n")
	case wholeNumber.MatchString(text), isPlain(text, inFlow):
		return text
	case printable(text) && strings.ContainsAny(text, `"\`) && !strings.Contains(text, "'"):
		return "'" + text + "'"
	}
	return strconv.Quote(text)
}

func isPlain(text string, inFlow bool) bool {
	if inFlow && strings.ContainsAny(text, ",[]{}:?") {
		return false
	}
	return startsOff.MatchString(text) && printable(text) && !reserved.MatchString(text) &&
		!strings.Contains(text+" ", ": ") && !strings.Contains(text, " #") && !strings.HasSuffix(text, " ")
}
