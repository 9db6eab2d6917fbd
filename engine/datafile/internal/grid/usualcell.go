package grid

// takeUsualCells reads the next cells straight from the bytes, for as long as they are spelled as nearly all are.
// It is only a quicker way to what their tags would give, and leaves any other cell to those.
func (r *sheetReader) takeUsualCells() error {
	for t := r.tags; !t.closesItself; {
		var cell rawCell
		column, size := usualCell(t.rest, &cell)
		if size == 0 {
			break
		}
		t.rest = t.rest[size:]
		r.cell = cell
		r.column++
		if column > 0 {
			r.column = column
		}
		if err := r.closeCell(); err != nil {
			return err
		}
	}
	return nil
}

func hasAt(data []byte, at int, text string) bool {
	return at+len(text) <= len(data) && string(data[at:at+len(text)]) == text
}

// usualCell returns the size 0 unless data starts with one. column is from 1, or 0 where the cell names none.
func usualCell(data []byte, cell *rawCell) (column, size int) {
	if !hasAt(data, 0, "<c") {
		return 0, 0
	}
	column, at := usualAttributes(data, len("<c"), cell)
	switch {
	case at == 0:
		return 0, 0
	case hasAt(data, at, "><v>"):
		at = usualValue(data, at+len("><v>"), cell)
		if hasAt(data, at, "</v></c>") {
			return column, at + len("</v></c>")
		}
		return 0, 0
	case hasAt(data, at, "/>"):
		return column, at + len("/>")
	case hasAt(data, at, "><is><t>"):
		at += len("><is><t>")
	case hasAt(data, at, `><is><t xml:space="preserve">`):
		at += len(`><is><t xml:space="preserve">`)
	default:
		return 0, 0
	}
	at = usualValue(data, at, cell)
	if hasAt(data, at, "</t></is></c>") {
		return column, at + len("</t></is></c>")
	}
	return 0, 0
}

// usualAttributes takes those of r, s and t that stand in this order. end is 0 where one is unusual.
func usualAttributes(data []byte, at int, cell *rawCell) (column, end int) {
	const mostLetters, mostDigits = 3, 6
	if hasAt(data, at, ` r="`) {
		at += len(` r="`)
		for limit := min(at+mostLetters, len(data)); at < limit && data[at]-'A' < 26; at++ {
			column = column*26 + int(data[at]-'A') + 1
		}
		for at < len(data) && data[at]-'0' < 10 {
			at++
		}
		if column == 0 || !hasAt(data, at, `"`) {
			return 0, 0
		}
		at++
	}
	if hasAt(data, at, ` s="`) {
		at += len(` s="`)
		for limit := min(at+mostDigits, len(data)); at < limit && data[at]-'0' < 10; at++ {
			cell.style = cell.style*10 + int(data[at]-'0')
		}
		if !hasAt(data, at, `"`) {
			return 0, 0
		}
		at++
	}
	if hasAt(data, at, ` t="`) {
		start := at + len(` t="`)
		at = start + plainTextSize(data[start:], '"')
		if !hasAt(data, at, `"`) {
			return 0, 0
		}
		cell.kind = storedKindOf(data[start:at])
		at++
	}
	return column, at
}

func usualValue(data []byte, start int, cell *rawCell) (end int) {
	end = start + plainTextSize(data[start:], 0)
	cell.value = data[start:end]
	cell.stored = true
	return end
}
