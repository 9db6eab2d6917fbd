package formula

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/screen"
)

// draft is a text with the byte position of its cursor.
type draft struct {
	text string
	at   int
}

// textBox edits text of several lines, wrapped to the width at which it was last drawn.
type textBox struct {
	draft
	earlier    []draft
	width, top int
}

// extent is the bytes of one line as it is shown, without its line end.
type extent struct{ start, end int }

// replace puts text in place of some bytes, and the cursor after it.
func (b *textBox) replace(start, end int, text string) {
	if start < end || text != "" {
		b.earlier = append(b.earlier, b.draft)
		b.text, b.at = b.text[:start]+text+b.text[end:], start+len(text)
	}
}

func (b *textBox) insert(text string) { b.replace(b.at, b.at, text) }

func (b *textBox) before() int {
	_, size := utf8.DecodeLastRuneInString(b.text[:b.at])
	return b.at - size
}

func (b *textBox) after() int {
	_, size := utf8.DecodeRuneInString(b.text[b.at:])
	return b.at + size
}

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func outsideWord(r rune) bool { return !inWord(r) }

func (b *textBox) wordBefore() int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(b.text[:b.at], outsideWord), inWord))
}

func (b *textBox) wordAfter() int {
	return len(b.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(b.text[b.at:], outsideWord), inWord))
}

func (b *textBox) lineStart() int { return strings.LastIndexByte(b.text[:b.at], '\n') + 1 }

func (b *textBox) lineEnd() int {
	rest, _, _ := strings.Cut(b.text[b.at:], "\n")
	return b.at + len(rest)
}

var pasted = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (b *textBox) key(key tea.KeyMsg) {
	if !key.Alt && (key.Type == tea.KeyRunes || key.Type == tea.KeySpace) {
		b.insert(pasted.Replace(string(key.Runes)))
		return
	}
	switch key.String() {
	case "ctrl+j", "alt+enter":
		b.insert("\n")
	case "left", "ctrl+b":
		b.at = b.before()
	case "right", "ctrl+f":
		b.at = b.after()
	case "ctrl+left", "alt+left", "alt+b":
		b.at = b.wordBefore()
	case "ctrl+right", "alt+right", "alt+f":
		b.at = b.wordAfter()
	case "home", "ctrl+a":
		b.at = b.lineStart()
	case "end", "ctrl+e":
		b.at = b.lineEnd()
	case "up":
		b.moveLines(-1)
	case "down":
		b.moveLines(1)
	case "backspace", "ctrl+h":
		b.replace(b.before(), b.at, "")
	case "delete", "ctrl+d":
		b.replace(b.at, b.after(), "")
	case "ctrl+w", "alt+backspace":
		b.replace(b.wordBefore(), b.at, "")
	case "ctrl+u":
		b.replace(0, b.at, "")
	case "ctrl+k":
		b.replace(b.at, b.lineEnd(), "")
	case "ctrl+z":
		if last := len(b.earlier) - 1; last >= 0 {
			b.draft, b.earlier = b.earlier[last], b.earlier[:last]
		}
	}
}

// lines wraps the text, after a space or an opening bracket where there is one.
func (b *textBox) lines() []extent {
	var lines []extent
	start, gap, used := 0, 0, 0
	for at, r := range b.text {
		cells := screen.Width(string(r))
		switch {
		case r == '\n':
			lines = append(lines, extent{start, at})
			start = at + 1
			used = 0
			continue
		case used+cells >= max(b.width, 8):
			if gap <= start {
				gap = at
			}
			lines = append(lines, extent{start, gap})
			start = gap
			used = screen.Width(b.text[gap:at])
		}
		used += cells
		if r == ' ' || r == '(' {
			gap = at + 1
		}
	}
	return append(lines, extent{start, len(b.text)})
}

// cursor returns the cursor's cell within its line, and that line.
func (b *textBox) cursor(lines []extent) (x, y int) {
	y = len(lines) - 1
	if next := slices.IndexFunc(lines, func(line extent) bool { return line.start > b.at }); next >= 0 {
		y = next - 1
	}
	return screen.Width(b.text[lines[y].start:b.at]), y
}

func (b *textBox) moveLines(by int) {
	lines := b.lines()
	x, y := b.cursor(lines)
	b.moveTo(lines, x, y+by)
}

func (b *textBox) moveTo(lines []extent, x, y int) {
	line := lines[max(0, min(y, len(lines)-1))]
	for b.at = line.start; b.at < line.end && screen.Width(b.text[line.start:b.after()]) <= x; {
		b.at = b.after()
	}
}

// draw shows each byte in its style, and returns where the cursor is. The styles have one entry more than the text.
func (b *textBox) draw(c screen.Canvas, styles []themes.Style, focused bool, clicked func()) (x, y int) {
	b.width = c.W
	lines := b.lines()
	x, y = b.cursor(lines)
	b.top = max(0, min(max(b.top, y-c.H+1), y, len(lines)-c.H))
	for row, line := range lines[b.top:min(len(lines), b.top+c.H)] {
		var spans screen.Line
		for start, at := line.start, line.start+1; at <= line.end; at++ {
			if at == line.end || styles[at] != styles[start] && utf8.RuneStart(b.text[at]) {
				spans = append(spans, screen.Span{Text: b.text[start:at], Style: styles[start]})
				start = at
			}
		}
		if line.end == len(b.text) {
			spans = spans.Add(" ", styles[line.end])
		}
		c.Put(0, row, spans)
	}
	if under := b.text[b.at:b.after()]; focused {
		if under == "\n" || screen.Width(under) == 0 {
			under = " "
		}
		c.Text(x, y-b.top, under, themes.Cursor)
	}
	c.OnMouse(func(m screen.Mouse) {
		if !m.IsWheel() {
			b.moveTo(b.lines(), m.X, b.top+m.Y)
			clicked()
		}
	})
	return x, y - b.top
}
