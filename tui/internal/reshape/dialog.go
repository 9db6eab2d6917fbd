package reshape

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
)

const (
	sampleJob, trialJob   = "sample to reshape", "try a reshape"
	sampleRows, shownRows = 1000, 200
)

// sample is the start of a column, without its NULLs.
type sample struct {
	dtype  model.Type
	values []string
}

// way is one way to reshape, which takes one line of text unless it is fixed.
type way struct {
	name, help, offered string
	fixed               bool
	outcome             func(typed string) (outcome, error)
	field               *dialog.Field
}

// trial is the dialog that shows what a way gives while its text is typed.
type trial struct {
	dialog.Closer
	reshaper
	title, subject string
	ways           []way
	current        int
	// early holds the keys that were typed before the sample came.
	early []tea.KeyMsg
	rows  *grid.Rows
	err   error
}

// open samples the first of some rows, and offers the ways that suit its values.
func (r reshaper) open(title string, rows Rows, suit func(sample) ([]way, error)) {
	t := &trial{reshaper: r, title: title, subject: rows.subject(), rows: grid.NewRows()}
	t.OnClose = func() { r.s.Jobs.Cancel(sampleJob, trialJob) }
	r.s.Dialogs.Open(t)
	run, workflow, step := r.s.Runner, r.s.Workflow(), r.s.Index()
	jobs.Start(r.s.Jobs, sampleJob, func(ctx context.Context) (sample, error) { return sampleOf(ctx, run, workflow, step, rows) },
		func(found sample, err error) {
			if err == nil {
				t.ways, err = suit(found)
			}
			if t.err = err; err != nil {
				return
			}
			for i := range t.ways {
				t.ways[i].field = dialog.NewField(t.ways[i].offered)
			}
			t.try()
			for _, key := range t.early {
				if !t.Closed() {
					t.Key(key)
				}
			}
		})
}

func sampleOf(ctx context.Context, run *runner.Runner, workflow model.Workflow, step int, rows Rows) (sample, error) {
	row := rows.all()[rows.At[0]]
	request := runner.TryRequest{
		Place:      model.Place{Step: step + 1, Input: rows.Input, Row: rows.At[0] + 2, Key: model.KeyExpression},
		Expression: edit.OperandOf(rows.Step, rows.Input, rows.At[0]).Expression,
		Limit:      sampleRows,
	}
	withRoom, _ := edit.InsertDerived(rows.Step, rows.Input, rows.At[0], []model.TargetColumn{{Target: row.Target}})
	tried, err := run.Try(ctx, edit.WithStep(workflow, step, withRoom), request)
	if err == nil && model.HasErrors(tried.Problems) {
		err = &runner.ProblemsError{Problems: tried.Problems}
	}
	found := sample{dtype: tried.Type}
	for _, cells := range tried.Rows {
		if cell := cells[len(cells)-1]; !cell.Null {
			found.values = append(found.values, cell.Text)
		}
	}
	return found, err
}

func (t *trial) outcome() (outcome, error) {
	w := t.ways[t.current]
	return w.outcome(w.field.Text())
}

// try previews the step as the way would leave it.
func (t *trial) try() {
	o, err := t.outcome()
	if t.err = err; err != nil {
		t.s.Jobs.Cancel(trialJob)
		return
	}
	run, workflow := t.s.Runner, edit.WithStep(t.s.Workflow(), t.s.Index(), o.step)
	request := runner.PreviewRequest{Step: t.s.StepName(), Limit: shownRows, Quick: true, Lenient: true}
	jobs.Soon(t.s.Jobs, trialJob, func(ctx context.Context) (runner.Result, error) { return run.Preview(ctx, workflow, request) },
		func(result runner.Result, err error) {
			t.err = err
			for _, problem := range result.Problems {
				if problem.Severity == model.Error && slices.Contains(o.shown, problem.Column) {
					t.err = &runner.ProblemsError{Problems: []model.Problem{problem}}
				}
			}
			t.show(result, o.shown)
		})
}

// show keeps the named columns of a result.
func (t *trial) show(result runner.Result, names []string) {
	var columns []model.Column
	rows := make([]model.Row, len(result.Rows))
	for i, column := range result.Columns {
		if slices.Contains(names, column.Name) {
			columns = append(columns, column)
			for n, row := range result.Rows {
				rows[n] = append(rows[n], row[i])
			}
		}
	}
	t.rows.Show(columns, rows)
}

// Key types, changes the way, scrolls or accepts.
func (t *trial) Key(key tea.KeyMsg) {
	motion, moves := dialog.Motion(key, true)
	switch {
	case key.Type == tea.KeyEsc, len(t.ways) == 0 && t.err != nil && key.Type == tea.KeyEnter:
		t.Close()
	case len(t.ways) == 0:
		t.early = append(t.early, key)
	case key.Type == tea.KeyEnter:
		t.accept()
	case key.Type == tea.KeyTab:
		t.choose(t.current + 1)
	case key.Type == tea.KeyShiftTab:
		t.choose(t.current + len(t.ways) - 1)
	case moves:
		t.rows.Move(motion)
	case !t.ways[t.current].fixed:
		t.ways[t.current].field.Key(key)
		t.try()
	}
}

func (t *trial) choose(way int) {
	t.current = way % len(t.ways)
	t.try()
}

func (t *trial) accept() {
	if o, err := t.outcome(); err == nil {
		t.Close()
		t.apply(strings.ToLower(t.title), o)
	}
}

// Draw shows the ways and the text above the rows that they give.
func (t *trial) Draw(c screen.Canvas) {
	hints := []string{"enter", "apply", "↑↓", "scroll", "esc", "cancel"}
	if len(t.ways) > 1 {
		hints = slices.Insert(hints, 2, "tab", "another way")
	} else if len(t.ways) == 0 {
		hints = hints[4:]
	}
	top, below := page.Open(c, t.title, t.subject, dialog.Hints(hints...)).SplitY(5)
	inside := top.Frame(nil, true).Inset(1, 0)
	var remark []screen.Line
	if len(t.ways) > 0 {
		t.drawWays(top.Sub(2, 0, top.W-4, 1))
		w := t.ways[t.current]
		remark = screen.Wrap(w.help, themes.Muted, inside.W)
		if !w.fixed {
			var line screen.Canvas
			line, inside = inside.SplitY(1)
			line.Text(0, 0, "›", themes.Accent|themes.Bold)
			w.field.Draw(line.Sub(2, 0, line.W-2, 1), true)
		}
	}
	if t.err != nil {
		remark = screen.Wrap("✗ "+t.err.Error(), themes.Error, inside.W)
	}
	inside.Lines(remark)
	page.Compare(below.Frame(screen.Plain("Preview"), false), t.rows, false)
}

func (t *trial) drawWays(c screen.Canvas) {
	x := 0
	for i, w := range t.ways {
		label := screen.Styled(" "+w.name+" ", themes.Muted)
		if i == t.current && len(t.ways) > 1 {
			label = screen.Styled("["+w.name+"]", themes.Accent|themes.Bold)
		}
		x = c.Button(x, 0, label, func() { t.choose(i) })
	}
}
