package mysql

import (
	"context"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"weft/engine/internal/bridge"
)

// What DuckDB may ask about a text: whether a character set has its letters, and its weight in a collation.
// Two texts are equal just where their weights are.
const (
	fits           = "fits"
	weight         = "weight"
	unpaddedWeight = "unpadded"
)

func asking(what string, c column) string {
	return fmt.Sprintf("%s('%s %s %s', $1)", bridge.AskFunction, what, c.charset, c.collation)
}

func collated(sql, charset, collation string) string {
	return "CONVERT(" + sql + " USING " + charset + ") COLLATE " + collation
}

// comparing returns a text column's Comparing.
func (d *Database) comparing(ctx context.Context, c column) (string, error) {
	pads, isKnown := d.padding[c.collation]
	if !isKnown {
		found, err := d.main.texts(ctx, "SELECT "+collated("'a'", c.charset, c.collation)+" = "+collated("'a '", c.charset, c.collation))
		if err != nil {
			return "", err
		}
		pads = found[0][0].Text == "1"
		d.padding[c.collation] = pads
	}
	switch isBinary := strings.HasSuffix(c.collation, "_bin"); {
	case isBinary && pads:
		return "rtrim($1, ' ')", nil
	case isBinary:
		return "", nil
	case pads:
		return asking(unpaddedWeight, c), nil
	}
	return asking(weight, c), nil
}

var questionText = regexp.MustCompile(`^(\w+) (\w+) (\w+)$`)

// Answer asks the server about some texts. It uses the side connection, since the main one may be sending them.
func (d *Database) Answer(ctx context.Context, question string, texts []string) ([]string, error) {
	// These stay well within the limits of a statement, and of its columns.
	const mostBytes, mostTexts = 256 << 10, 1000
	parts := questionText.FindStringSubmatch(question)
	if parts == nil {
		return nil, fmt.Errorf("%s is weft's own", bridge.AskFunction)
	}
	side, err := d.sideConn(ctx)
	if err != nil {
		return nil, err
	}
	what, charset, collation := parts[1], parts[2], parts[3]
	item := func(text string) string {
		if what == fits {
			return fmt.Sprintf("CAST(CONVERT(CONVERT(%s USING %s) USING utf8mb4) AS BINARY) = CAST(%[1]s AS BINARY) a", literal(text), charset)
		}
		return "WEIGHT_STRING(" + collated(literal(text), charset, collation) + ") a"
	}
	answers := make([]string, 0, len(texts))
	for len(answers) < len(texts) {
		query := []byte("SELECT " + item(" "))
		for _, text := range texts[len(answers):min(len(texts), len(answers)+mostTexts)] {
			if what == unpaddedWeight {
				text = strings.TrimRight(text, " ")
			}
			if query = append(append(query, ','), item(text)...); len(query) > mostBytes {
				break
			}
		}
		found, err := side.texts(ctx, string(query))
		if err != nil {
			return nil, err
		}
		space := found[0][0].Text
		for _, cell := range found[0][1:] {
			if cell.Null {
				return nil, fmt.Errorf("a text is too long for the server to compare in %s. Shorten it, or raise max_allowed_packet", collation)
			}
			answers = append(answers, answerOf(what, cell.Text, space))
		}
	}
	return answers, nil
}

func answerOf(what, found, space string) string {
	if what == fits {
		return found
	}
	// Other letters may weigh what a space does.
	for what == unpaddedWeight && space != "" && strings.HasSuffix(found, space) {
		found = strings.TrimSuffix(found, space)
	}
	return hex.EncodeToString([]byte(found))
}
