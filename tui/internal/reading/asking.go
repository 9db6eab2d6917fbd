package reading

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
)

// asking is the page that puts a question over the lines that it is about.
type asking struct {
	dialog.Closer
	question
	reader *Reader
	// rest are put once this one is answered.
	rest   []question
	cursor int
}

// ask puts the questions one after another, until one is cancelled.
func (r *Reader) ask(questions []question) {
	if len(questions) > 0 {
		r.s.Dialogs.Open(&asking{question: questions[0], reader: r, rest: questions[1:]})
	}
}

func (a *asking) answer(i int) {
	a.Close()
	a.answers[i].Pick()
	a.reader.ask(a.rest)
}

// Key picks an answer, moves among them, or leaves.
func (a *asking) Key(key tea.KeyMsg) {
	s := a.reader.s
	number, _ := strconv.Atoi(key.String())
	switch motion, moves := dialog.Motion(key, false); {
	case number >= 1 && number <= len(a.answers):
		a.answer(number - 1)
	case key.Type == tea.KeyEnter:
		a.answer(a.cursor)
	case key.Type == tea.KeyEsc:
		a.Close()
		s.Warn("%s Press %s to answer later.", a.later, s.Key("doubts"))
	case key.String() == "o":
		a.Close()
		a.reader.Open(a.table)
	case moves && motion == grid.Up:
		a.cursor = max(a.cursor-1, 0)
	case moves && motion == grid.Down:
		a.cursor = min(a.cursor+1, len(a.answers)-1)
	}
}

// Draw shows the question and its answers above the file's lines, and the reason below them.
func (a *asking) Draw(c screen.Canvas) {
	const mostReasonLines = 3
	title := "Question"
	if len(a.rest) > 0 {
		title += fmt.Sprintf(" (%d more after it)", len(a.rest))
	}
	body := page.Open(c, title, edit.Table(a.reader.s.Step(), a.table).Source,
		dialog.Hints("↑↓", "choose", "enter", "answer", "o", "all reading options", "esc", "later"))
	text := screen.Wrap(a.text, themes.Bold, body.W-2)
	body.Sub(1, 1, body.W-2, len(text)).Lines(text)
	_, body = body.SplitY(len(text) + 2)
	answers, body := body.SplitY(len(a.answers) + 1)
	for i, answer := range a.answers {
		row, mark := answers.Row(i), "  "
		if i == a.cursor {
			row.Fill(themes.CursorRow)
			mark = "▸ "
		}
		row.Put(1, 0, screen.Styled(fmt.Sprint(mark, i+1, "  "), themes.Accent|themes.Bold).Add(answer.Label, themes.Plain))
		row.OnClick(func() { a.answer(i) })
	}
	reason := screen.Wrap(a.reason, themes.Muted, body.W-2)
	lines, below := body.SplitY(body.H - min(len(reason), mostReasonLines))
	a.drawLines(lines.Frame(screen.Plain("The file's lines"), false))
	below.Inset(1, 0).Lines(reason)
}

// drawLines keeps the first line and the one in question in view.
func (a *asking) drawLines(c screen.Canvas) {
	shown := slices.Clone(a.lines)
	for len(shown) > max(c.H, 2) {
		at := slices.IndexFunc(shown, func(line model.RawLine) bool { return line.Number >= a.line })
		drop := 1
		if at < len(shown)/2 {
			drop = len(shown) - 1
		}
		shown = slices.Delete(shown, drop, drop+1)
	}
	width := len(strconv.FormatInt(a.line, 10)) + 1
	for y, line := range shown {
		mark, style := "   ", themes.Plain
		if line.Number == a.line {
			mark = " ? "
			style = themes.Warning | themes.Bold
		}
		number := fmt.Sprintf("%*d", width, line.Number)
		if line.Number == 0 {
			number = strings.Repeat(" ", width)
		}
		c.Put(0, y, screen.Styled(number, themes.Muted).Add(mark+line.Text, style))
	}
}
