package preview

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
)

// Actions lists what can be done with the rows.
func (p *Preview) Actions() []action.Action {
	cells := []action.Scope{action.Preview}
	return slices.Concat([]action.Action{
		{
			Name: "profile", Title: "Profile Column", Hint: "profile", Help: "show NULLs, range, commonest values and a histogram",
			Group: action.Previewing, Scopes: []action.Scope{action.Source, action.Target, action.Preview}, Menu: true,
			Disabled: p.needsProfiled,
			Run:      p.profile,
		},
		{
			Name: "open-cell", Title: "Open Cell", Hint: "open", Help: "show the value in full",
			Group: action.Previewing, Scopes: cells, Menu: true, Disabled: p.needsCell, Run: p.openCell,
		},
		{
			Name: "keep-value", Title: "Keep Rows with This Value", Hint: "keep value", Help: "add a filter for the cell's value",
			Group: action.Previewing, Scopes: cells, Menu: true, Disabled: p.needsFilterable, Run: func() { p.filter(true) },
		},
		{
			Name: "drop-value", Title: "Drop Rows with This Value", Hint: "drop value", Help: "add a filter against the cell's value",
			Group: action.Previewing, Scopes: cells, Menu: true, Disabled: p.needsFilterable, Run: func() { p.filter(false) },
		},
		{
			Name: "source-rows", Title: "Toggle Source Rows", Hint: "source rows", Help: "show the rows before the step, or after it",
			Group: action.Previewing, Disabled: p.s.NeedsSource, Run: p.toggleSource,
		},
		{
			Name: "route-rows", Title: "Show a Route", Help: "show the rows that take one route",
			Group: action.Previewing, Disabled: p.needsRoutes, Run: p.pickRoute,
		},
		{
			Name: "losses", Title: "List Lost Values", Hint: "lost values", Help: "list the values that are lost, in conversion or in an expression",
			Group: action.Previewing, Disabled: p.needsLosses, Run: p.listLosses,
		},
		{
			Name: "matches", Title: "List Matches", Hint: "matches", Help: "count a join's matched, unmatched and multiplied rows, and show them",
			Group: action.Previewing, Disabled: p.needsMatches, Run: p.listMatches,
		},
		{
			Name: "notes", Title: "Show File Notes", Hint: "notes", Help: "show what was noticed in reading the files",
			Group: action.Previewing, Disabled: p.needsNotes, Run: p.listNotes,
		},
	}, p.markActions(), p.exploreActions(), p.copyActions())
}

func (p *Preview) needsCell() string {
	return action.Unless(len(p.result.Rows) > 0 && len(p.result.Columns) > 0, "there are no rows")
}

func (p *Preview) needsRoutes() string {
	return action.Unless(len(p.s.Step().Routes) > 0, "the step has no routes")
}

func (p *Preview) needsNotes() string { return action.Unless(len(p.notes()) > 0, "there are none") }

func (p *Preview) needsFilterable() string {
	if why := p.needsCell(); why != "" {
		return why
	}
	column, _ := p.column()
	if !p.current() {
		return "these rows are old"
	}
	if p.match.Table > 0 {
		return "these rows are not the step's"
	}
	return action.Unless(edit.CanFilter(column.Type, p.result.Rows[p.rows.Row][p.rows.Col]),
		"values of type "+column.Type.String()+" cannot be compared")
}

func (p *Preview) filter(keep bool) {
	column, _ := p.column()
	if err := p.counted().Filter(column, []model.Cell{p.result.Rows[p.rows.Row][p.rows.Col]}, keep); err != nil {
		p.s.Warn("No filter: %v.", err)
		return
	}
	p.showFiltered()
}

// showFiltered goes to the first of the step's own rows, where a new filter shows.
func (p *Preview) showFiltered() {
	p.source, p.rows.Row, p.result.offset = false, 0, 0
	p.refresh()
}

func (p *Preview) toggleSource() {
	p.source, p.match = !p.source, runner.MatchRows{}
	p.restart()
}

func (p *Preview) pickRoute() {
	item := func(label, detail, route string) dialog.Item {
		return dialog.Item{Label: label, Detail: detail, Pick: func() {
			p.source, p.route, p.match = false, route, runner.MatchRows{}
			p.restart()
		}}
	}
	items := []dialog.Item{item("All rows", "before they are routed", "")}
	for _, route := range p.s.Step().Routes {
		items = append(items, item(route.Name, route.Where, route.Name))
	}
	items = append(items, item(model.DefaultRoute, "the rows that match no route", model.DefaultRoute))
	p.s.Dialogs.Open(dialog.NewPicker("Show a Route", items).StartAt(p.route))
}

func (p *Preview) openCell() {
	const longest = 256 << 10
	column, _ := p.column()
	text, style := spellOut(p.result.Rows[p.rows.Row][p.rows.Col])
	if len(text) > longest {
		text = fmt.Sprintf("%s\n… and %s more", text[:longest], screen.Count(len(text)-longest, "byte"))
	}
	title := fmt.Sprintf("%s · %s · row %s", column.Name, column.Type, screen.Number(p.rowNumber()))
	p.s.Dialogs.Open(dialog.NewPager(title, func(width int) []screen.Line { return screen.Wrap(text, style, min(width, 100)) }))
}

// notes joins what the preview's read noticed with what the first look at each table did.
func (p *Preview) notes() []runner.Note {
	notes := slices.Clone(p.result.Notes)
	for table, in := range p.s.Step().Inputs() {
		for _, note := range p.s.Table(table).Notes {
			settled := note.Warning && len(in.SourceColumns) > 0 && p.current()
			if !settled && !slices.ContainsFunc(notes, func(n runner.Note) bool { return n.Message == note.Message }) {
				notes = append(notes, note)
			}
		}
	}
	return p.s.RewordNotes(notes)
}

// Warning returns the first warning about the step's files for the status line, or nil.
func (p *Preview) Warning() screen.Line {
	for _, note := range p.notes() {
		if note.Warning {
			return screen.Styled("⚠ "+note.Message, themes.Warning)
		}
	}
	return nil
}

func (p *Preview) listNotes() {
	options := dialog.Button{Label: "Reading Options", Press: func() { p.s.Do("reading-options") }}
	p.s.Dialogs.Open(dialog.Ask("File Notes", DescribeNotes(p.notes()), dialog.Button{Label: "OK"}, options))
}

// DescribeNotes writes a paragraph for each note.
func DescribeNotes(notes []runner.Note) []dialog.Paragraph {
	var body []dialog.Paragraph
	for _, note := range notes {
		paragraph := dialog.Paragraph{Mark: "·", Text: note.Message}
		if note.Warning {
			paragraph.Mark, paragraph.Style = "⚠", themes.Warning
		}
		body = append(body, paragraph)
	}
	return body
}
