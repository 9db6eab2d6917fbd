package reading

import (
	"cmp"
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"weft/engine/datafile"
	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/form"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

const sampleJob = "reading sample"

// The parts of the page, in the order of the focus.
const (
	inForm = iota
	inLines
	inRows
	parts
)

// options is the form beside the file's lines, over the rows that they are read as.
type options struct {
	*form.Dialog
	reader *Reader
	s      *session.Session
	table  int
	found  runner.Inspection
	err    error
	focus  int
	// isShown is false where it only serves another page.
	isShown bool
	lines   dialog.Scroller
	// rows starts with one of the columns' types.
	rows *grid.Rows
}

// Open shows the options of one of the step's files.
func (r *Reader) Open(table int) {
	o, done := r.look(table)
	o.Dialog = form.NewDialog(r.s, "Options", o.fields)
	o.OnClose = done
	o.isShown = true
	r.s.Dialogs.Open(o)
}

// look keeps a sample of a table up to date for a page, until done is called. A page over the options shares theirs.
func (r *Reader) look(table int) (o *options, done func()) {
	if r.open != nil && r.s.Dialogs.Top() == dialog.Dialog(r.open) {
		return r.open, func() {}
	}
	live := r.s.Table(table)
	o = &options{reader: r, s: r.s, table: table, rows: grid.NewRows(), found: live.Inspection, err: live.Err}
	value := o.rows.Cell
	o.rows.Cell = func(row, column int) screen.Line {
		if row == 0 {
			return screen.Styled(o.rows.Data[0][column].Text, themes.Type)
		}
		return value(row, column)
	}
	r.open = o
	o.refresh()
	return o, func() {
		r.open = nil
		r.s.Jobs.Cancel(sampleJob)
		r.askUnprompted()
	}
}

func (o *options) refresh() {
	r := o.s.Runner
	workflow := o.s.Workflow()
	request := runner.InspectRequest{Step: o.s.Index(), Input: o.input(), Quick: true, WithPaths: true}
	jobs.Soon(o.s.Jobs, sampleJob, func(ctx context.Context) (runner.Inspection, error) {
		return r.Inspect(ctx, workflow, request)
	}, func(found runner.Inspection, err error) {
		o.found, o.err = found, err
		types := make(model.Row, len(found.Columns))
		for i, column := range found.Columns {
			types[i].Text = column.Type.String()
		}
		o.rows.Show(found.Columns, append([]model.Row{types}, found.Samples...))
	})
}

// Key goes to the form, or scrolls the part that has the focus.
func (o *options) Key(key tea.KeyMsg) {
	switch motion, moves := dialog.Motion(key, false); {
	case key.Type == tea.KeyTab:
		o.focus = (o.focus + 1) % parts
	case key.Type == tea.KeyShiftTab:
		o.focus = (o.focus + parts - 1) % parts
	case moves && o.focus == inLines:
		o.lines.Move(motion)
	case moves && o.focus == inRows:
		o.rows.Move(motion)
	default:
		o.focus = inForm
		o.Dialog.Key(key)
	}
}

// Draw shows the three parts, and the help of the field under the cursor.
func (o *options) Draw(c screen.Canvas) {
	body := page.Open(c, "Reading Options", o.input().Source,
		dialog.Hints("tab", "scroll the lines or rows").Add("  ", themes.Plain).Join(o.Hints()))
	body, status := body.SplitY(body.H - 1)
	top, rows := body.SplitY(min(body.H*3/5, 16))
	left, lines := top.SplitX(min(34, top.W/2))
	for part, area := range []screen.Canvas{left, lines, rows} {
		area.OnClick(func() { o.focus = part })
	}
	o.Frame(left, o.focus == inForm)
	o.drawLines(lines)
	o.drawRows(rows)
	status.Put(1, 0, o.Status())
}

func (o *options) drawLines(c screen.Canvas) {
	title, raw := "The file's first lines", o.found.RawLines
	if len(o.found.Sheets) > 0 && len(raw) == 0 {
		title, raw = "The workbook's sheets", o.found.Sheets
	}
	if o.traits().copybook {
		title, raw = "The first record", o.firstRecord()
	}
	skip, header := int64(0), model.HeaderLines(0)
	// Each file of a pattern has a layout of its own.
	if o.err == nil && (o.traits().text || o.traits().fixed) && (!datafile.IsPattern(o.input().Source) || o.found.Options.Skip != nil) {
		skip, header = *cmp.Or(o.found.Options.Skip, &skip), *cmp.Or(o.found.Options.Header, new(model.HeaderLines(1)))
	}
	lines := make([]screen.Line, len(raw))
	for i, text := range raw {
		role, style := " ", themes.Plain
		switch line := int64(i); {
		case line < skip:
			role, style = "×", themes.Muted
		case line < skip+int64(header):
			role, style = "H", themes.Accent|themes.Bold
		}
		lines[i] = screen.Styled(fmt.Sprintf("%2d", i+1), themes.Muted).Add(" "+role+" "+text, style)
	}
	inside := c.Frame(screen.Plain(title), o.focus == inLines)
	if position := o.lines.Draw(inside, lines); skip+int64(header) > 0 {
		c.Footer(screen.Styled("× skipped  H header  ", themes.Muted).Join(position))
	}
}

func (o *options) drawRows(c screen.Canvas) {
	inside := c.Frame(screen.Plain("Read as").Add(" · "+screen.Count(len(o.found.Columns), "column"), themes.Muted), o.focus == inRows)
	if o.err != nil {
		inside.Notice("✗ "+o.s.Reword(o.err.Error()), themes.Error)
		return
	}
	for _, note := range o.found.Notes {
		if note.Warning {
			var above screen.Canvas
			warning := screen.Wrap("⚠ "+o.s.Reword(note.Message), themes.Warning, inside.W-2)
			above, inside = inside.SplitY(min(len(warning), 2))
			above.Inset(1, 0).Lines(warning)
			break
		}
	}
	page.Compare(inside, o.rows, o.focus == inRows)
}
