package connections

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/runner/addresses"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
)

const (
	tablesJob = "tables to browse"
	rowsJob   = "rows to browse"
	shownRows = 50
)

const newDetail, schemaDetail = "new", "schema"

// notices stand in the place of the rows of items that have these details.
var notices = map[string]string{newDetail: "A run will make this table.", schemaDetail: "Press enter to list only this schema's tables."}

// browser lists a connection's schemas and tables, beside the first rows of the one under the cursor.
type browser struct {
	dialog.Closer
	Question
	connection string
	list       *dialog.Picker
	tables     []string
	// failure is why the tables cannot be listed. listing is true until that is known.
	failure error
	listing bool

	// shown is the table whose rows were last asked for, and notice stands in their place while there are none.
	shown  string
	rows   *grid.Rows
	notice screen.Span
	inRows bool
}

// Browse opens a connection's tables. The connection "" is the database of --db.
func (q Question) Browse(connection string) {
	b := &browser{Question: q, connection: connection, list: dialog.NewPicker("", nil), rows: grid.NewRows()}
	b.OnClose = func() { q.S.Jobs.Cancel(tablesJob, rowsJob) }
	b.list.TypedFirst = q.Writes
	b.list.Typed = b.typed
	b.list.Masking(addresses.Masked)
	b.rows.Clicked = func() { b.inRows = true }
	q.S.Dialogs.Open(b)
	b.load()
}

func (b *browser) load() {
	b.listing, b.failure, b.tables = true, nil, nil
	b.list.Empty = ""
	b.list.SetItems(nil)
	b.follow()
	r := b.S.Runner
	jobs.Start(b.S.Jobs, tablesJob, func(ctx context.Context) ([]string, error) {
		return r.Tables(ctx, b.connection)
	}, func(tables []string, err error) {
		b.listing, b.failure, b.tables = false, err, tables
		b.list.Empty = "It has no tables."
		b.list.SetItems(b.items())
		b.follow()
	})
}

func (b *browser) item(table, detail string) dialog.Item {
	item := dialog.Item{Label: table, Detail: detail, Pick: func() { b.choose(edit.Verbatim(table)) }}
	if b.Writes && datafile.IsFile(table) {
		item.Disabled = "A target of this name would be a file."
	}
	return item
}

func (b *browser) choose(table string) {
	b.Close()
	b.Set(edit.Ref{Name: table, Connection: b.connection})
}

// items lists the tables that need no schema's name, and then each schema above its own.
func (b *browser) items() (items []dialog.Item) {
	if b.Writes && !slices.Contains(b.tables, b.Stem) {
		items = append(items, b.item(b.Stem, newDetail))
	}
	bySchema := map[string][]dialog.Item{}
	var schemas []string
	for _, table := range b.tables {
		schema := table[:strings.LastIndexByte(table, '.')+1]
		if schema != "" && bySchema[schema] == nil {
			schemas = append(schemas, schema)
		}
		bySchema[schema] = append(bySchema[schema], b.item(table, ""))
	}
	items = append(items, bySchema[""]...)
	for _, schema := range schemas {
		items = append(items, dialog.Item{Label: schema, Detail: schemaDetail, Stays: true, Pick: func() { b.list.Search(schema) }})
		items = append(items, bySchema[schema]...)
	}
	return items
}

// typed takes a new table's name, and a source's that the list would not show.
func (b *browser) typed(name string) (dialog.Item, bool) {
	item := b.item(name, "as typed")
	item.Pick = func() { b.choose(name) }
	if b.Writes {
		item.Detail = newDetail
	}
	return item, !IsAddress(name) && !strings.HasSuffix(name, ".") && (b.Writes || b.listing || strings.ContainsAny(name, `.{"`))
}

// follow asks for the rows of the table under the cursor.
func (b *browser) follow() {
	item, _ := b.list.Current()
	if !slices.Contains(b.tables, item.Label) {
		b.S.Jobs.Cancel(rowsJob)
		b.show("", screen.Span{Text: cmp.Or(item.Disabled, notices[item.Detail]), Style: themes.Muted})
		if b.listing {
			b.notice = connecting
		}
		return
	}
	if item.Label == b.shown {
		return
	}
	b.show(item.Label, screen.Span{Text: "Reading…", Style: themes.Muted})
	r := b.S.Runner
	reading := model.Workflow{Steps: []model.Step{{Source: edit.Verbatim(item.Label), Connection: b.connection}}}
	jobs.Soon(b.S.Jobs, rowsJob, func(ctx context.Context) (runner.Result, error) {
		return r.Preview(ctx, reading, runner.PreviewRequest{Limit: shownRows, Quick: true})
	}, func(result runner.Result, err error) {
		b.rows.Show(result.Columns, result.Rows)
		b.notice = screen.Span{}
		if err != nil {
			b.notice = screen.Span{Text: err.Error(), Style: themes.Error}
		} else if len(result.Rows) == 0 {
			b.notice = screen.Span{Text: "It has no rows.", Style: themes.Muted}
		}
	})
}

func (b *browser) show(table string, notice screen.Span) {
	b.shown, b.notice, b.inRows = table, notice, false
	b.rows.Show(nil, nil)
}

// Key searches the list, or moves among the rows.
func (b *browser) Key(key tea.KeyMsg) {
	motion, moves := dialog.Motion(key, false)
	switch {
	case key.Type == tea.KeyEsc:
		b.Dismiss()
		if b.Back != nil {
			b.Back()
		}
	case key.Type == tea.KeyCtrlL:
		b.load()
	case key.Type == tea.KeyCtrlE && b.connection != "":
		change(b.S, b.connection, func(name string) {
			b.connection = name
			b.load()
		})
	case b.failure != nil:
	case key.Type == tea.KeyTab || key.Type == tea.KeyShiftTab:
		b.inRows = !b.inRows && len(b.rows.Columns) > 0
	case b.inRows && moves:
		b.rows.Move(motion)
	default:
		b.inRows = false
		b.list.Key(key)
		if !b.Closed() {
			b.follow()
		}
	}
}

// Draw shows the list and the rows, or why there are none.
func (b *browser) Draw(c screen.Canvas) {
	title := "Tables on " + cmp.Or(b.connection, b.S.Home())
	if b.failure != nil {
		hints := []string{"ctrl+l", "try again", "ctrl+e", "change the connection", "esc", "back"}
		if b.connection == "" {
			hints = slices.Delete(hints, 2, 4)
		}
		page.Open(c, title, b.place(), dialog.Hints(hints...)).Inset(2, 0).Notice("✗ "+b.failure.Error(), themes.Error)
		return
	}
	body := page.Open(c, title, b.place(), dialog.Hints("enter", "choose", "tab", "rows", "ctrl+l", "refresh", "esc", "back"))
	left, right := body.SplitX(min(max(b.list.Width()+2, 26), body.W*9/20))
	b.list.DrawList(left.Frame(screen.Plain("Tables"), !b.inRows), !b.inRows)
	inside := right.Frame(screen.Plain(cmp.Or(b.shown, "Rows")), b.inRows)
	b.rows.Draw(inside, b.inRows)
	if b.notice.Text != "" {
		inside.Inset(1, 1).Notice(b.notice.Text, b.notice.Style)
	}
	right.Footer(b.describeColumns())
}

func (b *browser) place() string {
	for _, info := range b.S.Runner.Connections() {
		if model.Fold(info.Name) == model.Fold(b.connection) {
			return kindOf(info) + " · " + info.Place
		}
	}
	return ""
}

func (b *browser) describeColumns() screen.Line {
	columns := b.rows.Columns
	switch {
	case len(columns) == 0:
		return nil
	case b.inRows:
		return screen.Plain(columns[b.rows.Col].Name+" ").Add(columns[b.rows.Col].Type.String(), themes.Type)
	}
	return screen.Styled(screen.Count(len(columns), "column"), themes.Muted)
}
