package screen

import (
	"fmt"
	"strings"
	"unicode"

	"weft/model"
	"weft/themes"
)

// Bar returns a bar that fills a share of some cells, to an eighth of a cell. Only a share of 0 shows nothing.
func Bar(share float64, cells int) string {
	eighths := int(share*float64(cells)*8 + 0.999999)
	if share > 0 {
		eighths = max(eighths, 1)
	}
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// Spelling shows a value with all that sets it apart from others: spaces at its ends or in a row, and characters without a shape.
func Spelling(cell model.Cell) Line {
	const longest = 300
	switch {
	case cell.Null:
		return Styled("∅ NULL", themes.Null)
	case cell.Text == "":
		return Styled("“” empty text", themes.Null)
	}
	var line Line
	text, start := cell.Text, 0
	for at, r := range text {
		if at > longest {
			break
		}
		sign := ""
		switch {
		case r == ' ' && (at == 0 || at == len(text)-1 || text[at-1] == ' ' || text[at+1] == ' '):
			sign = "␣"
		case r > '~' && unicode.In(r, unicode.Zs, unicode.Cf):
			sign = fmt.Sprintf("‹U+%04X›", r)
		default:
			continue
		}
		line = append(line, Span{Text: text[start:at]}, Span{sign, themes.Warning})
		start = at + len(string(r))
	}
	return line.Add(text[start:], themes.Plain)
}
