package preview

import (
	"context"
	"slices"

	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/clipboard"
	"weft/tui/internal/screen"
)

func (p *Preview) copyActions() []action.Action {
	return []action.Action{
		{
			Name: "copy-cell", Title: "Copy Cell", Help: "copy the value under the preview's cursor",
			Aliases: []string{"yank cell", "copy value", "clipboard"},
			Group:   action.Copying, Letter: "y", Disabled: p.needsExactCell, Run: p.copyCell,
		},
		{
			Name: "copy-row", Title: "Copy Row", Help: "copy the row's values, to paste in a spreadsheet",
			Aliases: []string{"yank row", "copy record"},
			Group:   action.Copying, Letter: "r", Disabled: p.needsExactCell,
			Run: func() { p.clipboard.Row(p.result.Columns, p.result.Rows[p.rows.Row], p.rowNumber()) },
		},
		{
			Name: "copy-column", Title: "Copy Column", Help: "copy the column's values, of all the rows",
			Aliases: []string{"yank column"},
			Group:   action.Copying, Letter: "c", Disabled: p.needsProfiled, Run: p.copyColumn,
		},
		{
			Name: "copy-table", Title: "Copy All Rows", Help: "copy the whole result, with a header",
			Aliases: []string{"copy entire table", "copy table", "copy result", "yank all"},
			Group:   action.Copying, Letter: "a", Disabled: p.needsRows,
			Run: func() { p.copyRows(p.request(), len(p.result.Columns)) },
		},
		{
			Name: "copy-sql", Title: "Copy SQL", Hint: "copy", Help: "copy the step's SQL",
			Aliases: []string{"copy query", "yank sql", "native query"},
			Group:   action.Copying, Letter: "s", Disabled: p.s.NeedsSource, Run: p.copySQL,
		},
	}
}

func (p *Preview) copyCell() {
	column, _ := p.column()
	p.clipboard.Cell(column, p.result.Rows[p.rows.Row][p.rows.Col])
}

func (p *Preview) copyColumn() {
	request, name := p.profiled()
	request.Column = name
	p.copyRows(request, 1)
}

func (p *Preview) copyRows(request runner.PreviewRequest, columns int) {
	p.s.Message = screen.Styled("Reading the rows to copy… "+p.s.Key("cancel")+" cancels.", themes.Muted)
	p.s.Jobs.Reserve(clipboard.Job)
	p.s.WhenExact(func() {
		if p.s.Jobs.Running(clipboard.Job) {
			p.copyWhatIsRead(p.firstRows(request, clipboard.RowsWorthReading(columns)), request.Column == "")
		}
	})
}

func (p *Preview) copyWhatIsRead(read func(context.Context) (runner.Result, error), header bool) {
	p.clipboard.Copy(func(ctx context.Context) (clipboard.Content, error) {
		result, err := read(ctx)
		table := clipboard.Table{Columns: result.Columns, Rows: result.Rows, More: result.More, Header: header}
		content := table.Content()
		if table.Header && slices.ContainsFunc(result.Problems, leavesOutAColumn) {
			content.What += ", without the columns that have errors"
		}
		return content, err
	})
}

func (p *Preview) copySQL() {
	r, workflow, step := p.s.Runner, p.s.Workflow(), p.s.StepName()
	p.clipboard.Copy(func(ctx context.Context) (clipboard.Content, error) {
		sql, err := r.SQL(ctx, workflow, step)
		return clipboard.Content{Text: sql, What: "the SQL of " + step}, err
	})
}
