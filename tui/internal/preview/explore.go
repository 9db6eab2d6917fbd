package preview

import (
	"cmp"
	"context"

	"weft/model"
	"weft/runner"
	"weft/tui/internal/action"
	"weft/tui/internal/chart"
	"weft/tui/internal/clipboard"
	"weft/tui/internal/counted"
	"weft/tui/internal/frequency"
	"weft/tui/internal/jobs"
	"weft/tui/internal/record"
	"weft/tui/internal/screen"
	"weft/tui/internal/spellings"
)

const chartJob = "chart"

func (p *Preview) exploreActions() []action.Action {
	return []action.Action{
		{
			Name: "frequencies", Title: "Frequency Table", Hint: "values", Help: "count the column's values, and keep, drop or recode some",
			Aliases: []string{"value counts", "text facet", "facet", "distinct values", "unique values", "autofilter", "filter by values"},
			Group:   action.Exploring, Letter: "f", Disabled: p.needsProfiled,
			Run: func() { frequency.Open(p.counted(), p.clipboard, p.showFiltered) },
		},
		{
			Name: "clusters", Title: "Cluster Spellings", Help: "find values that are spellings of one thing, and recode them",
			Aliases: []string{"cluster and edit", "cluster values", "fuzzy grouping", "fix typos", "similar values", "standardize"},
			Group:   action.Exploring, Letter: "s", Disabled: p.needsProfiled,
			Run: func() { spellings.Open(p.counted(), "", nil) },
		},
		{
			Name: "search-values", Title: "Search Values", Hint: "search", Help: "go to a cell that holds a text, in any row",
			Aliases: []string{"find text", "find value", "search rows", "grep"},
			Group:   action.Exploring, Letter: "/", Disabled: p.needsRows, Run: p.askForSearch,
		},
		{
			Name: "search-next", Title: "Next Match", Hint: "next", Help: "go to the next cell that holds the text",
			Aliases: []string{"find next", "search next"},
			Group:   action.Exploring, Letter: "n", Disabled: p.needsSearch, Run: func() { p.startSeek(seekNext) },
		},
		{
			Name: "search-previous", Title: "Previous Match", Hint: "previous", Help: "go to the previous cell that holds the text",
			Aliases: []string{"find previous", "search backward"},
			Group:   action.Exploring, Letter: "p", Disabled: p.needsSearch, Run: func() { p.startSeek(seekPrevious) },
		},
		{
			Name: "go-to-row", Title: "Go to Row", Help: "go to a row by its number, or to the very last",
			Aliases: []string{"jump to row", "row number"},
			Group:   action.Exploring, Letter: "g", Disabled: p.needsUnmarkedRows, Run: p.askForRow,
		},
		{
			Name: "record", Title: "View Record", Hint: "record", Help: "show the whole row, one column to a line",
			Aliases: []string{"open row", "form view", "data form", "vertical view", "expanded display"},
			Group:   action.Exploring, Letter: "r", Disabled: p.needsCell, Run: p.viewRecord,
		},
		{
			Name: "count-rows", Title: "Count Rows", Help: "count all the rows, however long it takes",
			Aliases: []string{"row count", "number of rows", "how many rows"},
			Group:   action.Exploring, Letter: "#", Disabled: p.needsRows, Run: func() { p.countAsked = true },
		},
		{
			Name: "chart", Title: "Chart", Hint: "chart", Help: "draw a column of numbers as bars or as a line",
			Aliases: []string{"bar chart", "line chart", "plot", "graph", "pivot chart"},
			Group:   action.Exploring, Letter: "c", Disabled: p.needsRows, Run: p.chart,
		},
	}
}

func (p *Preview) needsRows() string {
	if p.err != nil && !p.updating {
		return "the preview has an error"
	}
	return p.s.NeedsSource()
}

func (p *Preview) needsSearch() string {
	if p.search.text == "" {
		return "nothing has been searched for"
	}
	return p.needsRows()
}

func (p *Preview) needsExactCell() string {
	switch {
	case !p.current():
		return "these rows are old"
	case !p.isExact():
		return "these rows are from a sample"
	}
	return p.needsCell()
}

func (p *Preview) needsUnmarkedRows() string {
	return cmp.Or(p.needsExactCell(), action.Unless(!p.isMarking() || p.isWhole(), "changes are being marked"))
}

// Cancel stops a search, a count or a copy that is under way, and ends the marking of matches.
func (p *Preview) Cancel() {
	if p.isSearching() || p.countAsked || p.s.Jobs.Running(clipboard.Job) {
		p.s.Warn("Cancelled.")
	}
	p.stopSearch()
	p.s.Jobs.Cancel(countJob, clipboard.Job)
	p.countAsked = false
	p.search.marks = false
}

func (p *Preview) counted() counted.Column {
	request, name := p.profiled()
	return counted.Column{Session: p.s, Rows: request, Name: name}
}

func (p *Preview) viewRecord() {
	p.focus()
	p.s.Dialogs.Open(record.New(p.s, p.rows, func() string { return screen.Number(p.rowNumber()) + p.ofAll() }))
}

// firstRows returns the work that reads the start of some rows. It asks no engine where all are on show.
func (p *Preview) firstRows(request runner.PreviewRequest, limit int) func(context.Context) (runner.Result, error) {
	if request == p.request() && p.isExact() && p.isWhole() && !p.isMarking() && len(p.result.Rows) <= limit {
		shown := p.result.Result
		return func(context.Context) (runner.Result, error) { return shown, nil }
	}
	r, workflow := p.s.Runner, p.s.Workflow()
	request.Limit = limit
	return func(ctx context.Context) (runner.Result, error) { return r.Preview(ctx, workflow, request) }
}

func (p *Preview) chart() {
	var groups []string
	for _, row := range p.s.Step().TargetColumns {
		if !p.source && p.s.Step().AggOf(row) == model.Group && row.Constant == "" {
			groups = append(groups, row.Target)
		}
	}
	drawn := chart.New(groups)
	drawn.OnClose = func() { p.s.Jobs.Cancel(chartJob) }
	p.s.Dialogs.Open(drawn)
	p.s.WhenExact(func() {
		if !drawn.Closed() {
			jobs.Start(p.s.Jobs, chartJob, p.firstRows(p.request(), chart.MostRows), drawn.Show)
		}
	})
}
