package encode

import "bytes"

// Passing takes standard CSV, in pieces of any size, and writes its rows as a CSV with commas and LF does.
// Few fields differ between the two, so it copies the rest.
type Passing struct {
	*CSV
	// pending is the start of a field, and column its position.
	pending []byte
	column  int
}

func (p *Passing) Write(data []byte) (int, error) {
	text := data
	if len(p.pending) > 0 {
		p.pending = append(p.pending, data...)
		text = p.pending
	}
	copied, start := 0, 0
	for end := fieldEnd(text, start); end < len(text); end = fieldEnd(text, start) {
		if field := text[start:end]; p.differs(field) {
			// Out keeps a failure for the next write.
			_, _ = p.Out.Write(text[copied:start])
			_, _ = p.Out.Write(p.appendField(p.Out.AvailableBuffer(), unquoted(field), p.Textual[p.column]))
			copied = end
		}
		p.column++
		if text[end] == '\n' {
			p.column = 0
		}
		start = end + 1
	}
	_, err := p.Out.Write(text[copied:start])
	p.pending = append(p.pending[:0], text[start:]...)
	return len(data), err
}

// differs reports whether a field may be written otherwise than it came.
func (p *Passing) differs(field []byte) bool {
	return len(field) > 0 && (field[0] == '"' || p.Textual[p.column] && p.Formulas.matches(field))
}

// fieldEnd returns the position of the comma or line end after a field, or the text's length if that has not come yet.
func fieldEnd(text []byte, at int) int {
	for at < len(text) && text[at] == '"' {
		closing := bytes.IndexByte(text[at+1:], '"')
		if closing < 0 {
			return len(text)
		}
		at += closing + 2
	}
	for at < len(text) && text[at] != ',' && text[at] != '\n' {
		at++
	}
	return at
}

func unquoted(field []byte) []byte {
	if field[0] != '"' {
		return field
	}
	text := field[1 : len(field)-1]
	if bytes.IndexByte(text, '"') < 0 {
		return text
	}
	return bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
}
