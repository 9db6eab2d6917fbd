package grid

import "bytes"

// SplitLine reads the first row of some UTF-8 text.
func SplitLine(line []byte, dialect Dialect) (*Row, error) {
	reader := CSV{text: &Text{}, dialect: dialect, unread: line, drained: true}
	return reader.Next()
}

// CutField is a quick look at a line's first field. It checks nothing, and leaves doubled quotes as they are.
func CutField(line []byte, dialect Dialect) (text, rest []byte) {
	end := 0
	if line[0] == dialect.Quote {
		end, _ = closingQuote(line, 0)
	}
	end = nextBreak(line, end, dialect.Delimiter[0])
	text = line[:end]
	if line[0] == dialect.Quote {
		text = bytes.TrimSuffix(text[1:], line[:1])
	}
	return text, line[min(end+len(dialect.Delimiter), len(line)):]
}
