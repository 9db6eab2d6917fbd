package grid

// escapes reports whether data starts with the dialect's escape and a character that would otherwise be punctuation.
// Before any other it is plain text, as in a Windows path.
func (c *CSV) escapes(data []byte) bool {
	d := c.dialect
	if d.Escape == 0 || len(data) < 2 || data[0] != d.Escape {
		return false
	}
	return data[1] == d.Escape || data[1] == d.Quote || data[1] == d.Delimiter[0] || data[1] == '\n'
}

// closingUnescaped is closingQuote for a dialect with an escape. A quote may still be doubled.
func (c *CSV) closingUnescaped(data []byte, open int) int {
	for at := open + 1; at < len(data); at++ {
		switch isQuote := data[at] == c.dialect.Quote; {
		case c.escapes(data[at:]), isQuote && at+1 < len(data) && data[at+1] == c.dialect.Quote:
			at++
		case isQuote:
			return at
		}
	}
	return len(data)
}

// escapedField reads a field without quotes, and returns its text and its end.
func (c *CSV) escapedField(data []byte, at int) (text []byte, end int) {
	start := len(c.unescaped)
	for ; !c.endsField(data[at:]); at++ {
		if c.escapes(data[at:]) {
			at++
			c.breaks += countBreaks(data[at : at+1])
		}
		c.unescaped = append(c.unescaped, data[at])
	}
	return c.unescaped[start:], at
}
