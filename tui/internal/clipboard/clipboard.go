// Package clipboard puts text on the clipboard of the machine at which the person sits.
package clipboard

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"weft/engine/datafile"
	"weft/model"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

const (
	// Job names the work of a copy, from reading its rows on.
	Job = "copy"
	// MostBytes keeps the encoded text under the megabyte beyond which terminals drop it without a word.
	MostBytes = 700_000
	mostRows  = 100_000
)

// toTerminal sends OSC 52.
func toTerminal(ctx context.Context, text string) error {
	if os.Getenv("TMUX") != "" {
		// By default tmux drops the sequence of a program in a pane, but it sends its own for a buffer.
		load := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
		load.Stdin = strings.NewReader(text)
		if load.Run() == nil {
			return nil
		}
	}
	// A frame is one write to the same file, and a file takes one write at a time.
	_, err := os.Stdout.WriteString(ansi.SetSystemClipboard(text))
	return err
}

// Clipboard copies in the background, and says on the status line what it has copied.
type Clipboard struct {
	s   *session.Session
	put func(context.Context, string) error
}

// New returns the terminal's clipboard, unless put is set.
func New(s *session.Session, put func(context.Context, string) error) Clipboard {
	if put == nil {
		put = toTerminal
	}
	return Clipboard{s: s, put: put}
}

// Content is what to copy.
type Content struct {
	Text string
	// What completes "Copied …".
	What string
	// IsCut is true when the text is only the start of what was asked for.
	IsCut bool
}

// Copy copies what some work gives.
func (c Clipboard) Copy(work func(context.Context) (Content, error)) {
	jobs.Start(c.s.Jobs, Job, func(ctx context.Context) (Content, error) {
		content, err := work(ctx)
		switch {
		case err != nil:
			return content, err
		case len(content.Text) > MostBytes, content.IsCut && content.Text == "":
			return content, fmt.Errorf("a terminal's clipboard takes at most %s", screen.Count(MostBytes, "byte"))
		case content.Text == "":
			return content, fmt.Errorf("%s is empty", content.What)
		}
		return content, c.put(ctx, content.Text)
	}, func(content Content, err error) {
		switch {
		case err != nil:
			c.s.Warn("Nothing was copied: %v.", err)
		case content.IsCut:
			c.s.Warn("Copied only %s. A copy ends at %s or %s.", content.What, screen.Count(mostRows, "row"), screen.Count(MostBytes, "byte"))
		default:
			c.s.Say("Copied %s.", content.What)
		}
	})
}

// Cell copies one value. It is quoted only where a spreadsheet would otherwise split or alter it.
func (c Clipboard) Cell(column model.Column, cell model.Cell) {
	c.Copy(func(context.Context) (Content, error) {
		text, written := datafile.Pasteable([]model.Column{column}, []model.Row{{cell}}, false, MostBytes)
		quotedForItsQuotes := text == `"`+strings.ReplaceAll(cell.Text, `"`, `""`)+`"` && !strings.ContainsAny(cell.Text, "\t\r\n")
		if quotedForItsQuotes && !strings.HasPrefix(cell.Text, `"`) {
			text = cell.Text
		}
		return Content{Text: text, What: "the value of " + column.Name, IsCut: written == 0}, nil
	})
}

// Row copies the values of one row, which has a number.
func (c Clipboard) Row(columns []model.Column, row model.Row, number int) {
	c.Copy(func(context.Context) (Content, error) {
		text, written := datafile.Pasteable(columns, []model.Row{row}, false, MostBytes)
		return Content{Text: text, What: "row " + screen.Number(number), IsCut: written == 0}, nil
	})
}

// RowsWorthReading is the most rows of some columns that a copy could hold.
func RowsWorthReading(columns int) int { return min(mostRows, MostBytes/max(columns, 1)) }

// Table is rows to copy.
type Table struct {
	Columns []model.Column
	Rows    []model.Row
	// More is true when further rows were not read. Header puts the columns' names first.
	More, Header bool
}

// Content returns as many of the rows as fit.
func (t Table) Content() Content {
	text, written := datafile.Pasteable(t.Columns, t.Rows, t.Header, MostBytes)
	content := Content{Text: text, What: screen.Count(written, "row"), IsCut: t.More || written < len(t.Rows)}
	if t.Header {
		content.What += " with a header"
	} else {
		content.What += " of " + strings.Join(model.ColumnNames(t.Columns), ", ")
	}
	if content.IsCut {
		content.What = "the first " + content.What
	}
	return content
}
