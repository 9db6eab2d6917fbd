package engine

import (
	"bufio"
	"fmt"

	"weft/engine/feed"
)

// ReadRecord reads a row of the CSV that a Server takes, in which a bare empty field is NULL. encoding/csv cannot tell that from "".
func ReadRecord(in *bufio.Reader) ([]*string, error) {
	var cells []*string
	var text []byte
	quoted, inQuotes := false, false
	for {
		c, err := in.ReadByte()
		if err != nil && (len(cells) > 0 || len(text) > 0 || quoted) {
			return nil, fmt.Errorf("the rows end in the middle of one: %s", err.Error())
		}
		switch {
		case err != nil:
			return nil, err
		case c == '"':
			if quoted && !inQuotes {
				text = append(text, c)
			}
			quoted = true
			inQuotes = !inQuotes
		case inQuotes || c != ',' && c != '\n':
			text = append(text, c)
		default:
			var cell *string
			if quoted || len(text) > 0 {
				cell = new(string(text))
			}
			cells = append(cells, cell)
			text = text[:0]
			quoted = false
			if c == '\n' {
				return cells, nil
			}
		}
	}
}

// AppendRecord adds a row of the CSV that a Server gives. A nil value is NULL.
func AppendRecord(record []byte, values [][]byte) []byte {
	for i, value := range values {
		if i > 0 {
			record = append(record, ',')
		}
		if value != nil && needsQuotes(value) {
			record = feed.AppendQuoted(record, value)
		} else {
			record = append(record, value...)
		}
	}
	return append(record, '\n')
}

func needsQuotes(value []byte) bool {
	for _, c := range value {
		if c == '"' || c == ',' || c == '\r' || c == '\n' {
			return true
		}
	}
	// A bare \. ends the data of PostgreSQL's COPY.
	return len(value) == 0 || string(value) == `\.`
}
