package screen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/themes"
)

// Span is text in one style. The text is raw: control characters become symbols when it is drawn.
type Span struct {
	Text  string
	Style themes.Style
}

// Line is a row of spans.
type Line []Span

// Styled returns a line of one span.
func Styled(text string, style themes.Style) Line { return Line{{text, style}} }

// Plain returns a line of unstyled text.
func Plain(text string) Line { return Styled(text, themes.Plain) }

// Add returns the line with one more span.
func (l Line) Add(text string, style themes.Style) Line {
	return append(l[:len(l):len(l)], Span{text, style})
}

// Join returns the line followed by another.
func (l Line) Join(more Line) Line { return append(l[:len(l):len(l)], more...) }

// Width returns the number of terminal cells that the line takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += Width(span.Text)
	}
	return width
}

// widest bounds the bytes of one span that are measured or drawn, so that a huge value costs no more than a long one.
const widest = 4096

// Width returns the number of terminal cells that text takes.
func Width(text string) int {
	text = text[:min(len(text), widest)]
	if isPlain(text) {
		return len(text)
	}
	width := 0
	eachGlyph(text, func(_ string, cells int) bool {
		width += cells
		return true
	})
	return width
}

func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// eachGlyph visits what a terminal would show for text, until visit returns false.
func eachGlyph(text string, visit func(glyph string, cells int) bool) {
	if isPlain(text) {
		for i := range len(text) {
			if !visit(text[i:i+1], 1) {
				break
			}
		}
		return
	}
	// Terminals disagree on how wide the emoji selector makes a character.
	text = strings.ReplaceAll(model.Printable(strings.ToValidUTF8(text, "\ufffd")), "\ufe0f", "")
	for text != "" {
		glyph, cells := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		text = text[len(glyph):]
		if cells > 0 && !visit(glyph, min(cells, 2)) {
			return
		}
	}
}

// Wrap breaks text at its line ends, and between words to fit width.
func Wrap(text string, style themes.Style, width int) []Line {
	var lines []Line
	for paragraph := range strings.SplitSeq(text, "\n") {
		for row := range strings.SplitSeq(ansi.Wrap(model.Printable(paragraph), max(width, 2), ""), "\n") {
			lines = append(lines, Styled(row, style))
		}
	}
	return lines
}

// OneLine returns the start of some code, with each run of white space as one space.
func OneLine(code string) string {
	const longest = 400
	return strings.Join(strings.Fields(code[:min(len(code), longest)]), " ")
}

// Pad fills text with spaces up to width.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-Width(text)))
}

// Value shows a cell so that NULL, empty text and the word NULL all differ, also without colour.
func Value(cell model.Cell, t model.Type) Line {
	switch {
	case cell.Null:
		return Styled("∅", themes.Null)
	case t.IsNumber():
		return Styled(cell.Text, themes.Number)
	}
	return Plain(cell.Text)
}

// Number writes n with separators between thousands.
func Number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes "1 row" or "1,200 rows".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%s %s", Number(n), noun)
}

// Fit pads or cuts the line to a width.
func (l Line) Fit(width int) Line {
	if spare := width - l.Width(); spare >= 0 {
		return l.Add(strings.Repeat(" ", spare), themes.Plain)
	}
	var cut Line
	room := width - 1
	for _, span := range l {
		text := model.Printable(span.Text[:min(len(span.Text), widest)])
		kept := ansi.Truncate(text, room, "")
		cut = cut.Add(kept, span.Style)
		room -= Width(kept)
		if kept != text {
			break
		}
	}
	return cut.Add("…"+strings.Repeat(" ", max(room, 0)), themes.Plain)
}

// Elide fits the line by leaving out the middle of its last span, since names often differ only at one end.
func (l Line) Elide(width int) Line {
	excess := l.Width() - width
	if excess <= 0 || len(l) == 0 {
		return l
	}
	last := l[len(l)-1]
	text := model.Printable(last.Text[:min(len(last.Text), widest)])
	kept := Width(text) - excess - 1
	if kept < 2 {
		return l
	}
	head := ansi.Truncate(text, kept/2, "")
	tail := ansi.TruncateLeft(text, Width(text)-kept+Width(head), "")
	if Width(head)+Width(tail) > kept {
		// The cut fell within a wide character.
		tail = ansi.TruncateLeft(tail, 2, "")
	}
	return l[:len(l)-1].Add(head+"…"+tail, last.Style)
}

// Beside sets two columns of lines side by side, each of a width and with a gap between them.
func Beside(left, right []Line, width, gap int) []Line {
	lines := make([]Line, max(len(left), len(right)))
	copy(lines, left)
	for i := range lines {
		lines[i] = lines[i].Fit(width)
		if i < len(right) {
			lines[i] = lines[i].Add(strings.Repeat(" ", gap), themes.Plain).Join(right[i].Fit(width))
		}
	}
	return lines
}
