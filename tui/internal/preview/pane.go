package preview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/runner"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
)

// Scope is the preview's.
func (*Preview) Scope() action.Scope { return action.Preview }

// Hints names the actions on cells.
func (p *Preview) Hints() []string {
	hints := []string{"open-cell", "keep-value", "drop-value", "explore-menu", "copy-menu", "profile", "source-rows", "zoom", "sort", "next-pane"}
	if p.search.marks {
		return append([]string{"search-next", "search-previous"}, hints...)
	}
	return hints
}

// Status describes the column under the cursor.
func (p *Preview) Status() screen.Line {
	if p.isSearching() || p.countAsked {
		return screen.Styled("Going through the rows… "+p.s.Key("cancel")+" cancels.", themes.Muted)
	}
	column, ok := p.column()
	if !ok || p.err != nil || len(p.result.Rows) == 0 {
		return nil
	}
	line := screen.Styled(column.Name, themes.Bold).Add(" "+column.Type.String()+"  ", themes.Type)
	text, style := spellOut(p.result.Rows[p.rows.Row][p.rows.Col])
	mark := p.rows.CursorMark()
	if mark.Note == "" {
		return line.Add(text, style)
	}
	// A long value must leave room for the note.
	const longest = 32
	return line.Add(ansi.Truncate(model.Printable(text), longest, "…"), style).Add("  "+mark.Symbol+" "+mark.Note, mark.Style&^themes.Underline)
}

// spellOut names the two values that have no text to show.
func spellOut(cell model.Cell) (string, themes.Style) {
	switch {
	case cell.Null:
		return "NULL", themes.Null
	case cell.Text == "":
		return "empty text", themes.Null
	}
	return cell.Text, themes.Plain
}

func (p *Preview) title() screen.Line {
	title := screen.Plain("Preview")
	switch {
	case p.match.Table > 0:
		title = screen.Plain(p.matchTitle())
	case p.source:
		title = screen.Plain("Source rows")
	case p.isMarking():
		title = screen.Plain(p.markTitle())
	case p.route != "":
		title = screen.Plain("Route " + p.route)
	}
	add := func(text string, style themes.Style) { title = title.Add(" · ", themes.Muted).Add(text, style) }
	count := p.describeWindow()
	switch {
	case len(p.result.Columns) == 0:
	case p.err != nil:
		add("old rows", themes.Warning)
	case p.result.Sampled:
		add("from a sample; reading the rest…", themes.Warning)
	case p.updating:
		add(count, themes.Muted)
		add("updating…", themes.Muted)
	case p.isSearching():
		add(count, themes.Muted)
		add("searching…", themes.Accent)
	case p.isMarking():
		for _, part := range p.summarizeChanges() {
			add(part.Text, part.Style)
		}
	default:
		add(count, themes.Muted)
		add(fmt.Sprintf("%s ms", screen.Number(p.s.Took(p.result.Elapsed).Milliseconds())), themes.Muted)
	}
	if p.steady {
		add("sorted for the search", themes.Muted)
	}
	if p.err == nil && slices.ContainsFunc(p.result.Problems, leavesOutAColumn) {
		add("✗ without the columns that have errors", themes.Error)
	}
	if p.err == nil && model.HasErrors(p.s.Document.Problems) {
		add("✗ without the file's wrong keys", themes.Error)
	}
	for _, filter := range []string{p.s.Step().SourceWhere, p.s.Step().Having} {
		if filter != "" && !p.source {
			title = title.Add(" · where ", themes.Muted).Add(screen.OneLine(filter), themes.Function)
		}
	}
	return title
}

func leavesOutAColumn(problem model.Problem) bool {
	return problem.Severity == model.Error && problem.Column != ""
}

// footer points to what a person should know about the rows.
func (p *Preview) footer() screen.Line {
	var line screen.Line
	add := func(text, name string, style themes.Style) {
		line = line.Add(text+" ", style).Add(p.s.Key(name)+"  ", themes.Accent|themes.Bold)
	}
	if p.hasKeyClash() {
		add("✗ match the keys' types", "match-key-types", themes.Error)
	}
	if p.match.Table > 0 {
		add("back to the result", "source-rows", themes.Muted)
	} else if len(p.matches) > 0 {
		text, style := summarizeMatches(p.matches)
		add(text, "matches", style)
	}
	if summary, style := p.checks.Summary(); summary != "" {
		add(summary, "checks", style)
	}
	var lost int64
	for _, loss := range p.s.Losses {
		lost += loss.Count
	}
	if lost > 0 {
		add("⚠ "+screen.Count(lost, "value")+" lost", "losses", themes.Warning)
	}
	if notes := p.notes(); slices.ContainsFunc(notes, func(n runner.Note) bool { return n.Warning }) {
		add("⚠ "+screen.Count(len(notes), "file note"), "notes", themes.Warning)
	} else if len(notes) > 0 {
		add(screen.Count(len(notes), "file note"), "notes", themes.Muted)
	}
	if p.count.gaveUp {
		add("count all rows", "count-rows", themes.Muted)
	}
	line = line.Join(p.position())
	if len(line) > 0 {
		line[len(line)-1].Text = strings.TrimRight(line[len(line)-1].Text, " ")
	}
	return line
}

// Draw shows the rows, dimmed and under the reason when they are old.
func (p *Preview) Draw(c screen.Canvas, focused bool) {
	inside := c.Frame(p.title(), focused)
	switch {
	case p.s.NeedsSource() != "":
		inside.Notice("The step's rows appear here once it has a source.", themes.Muted)
	case len(p.result.Columns) == 0 && p.err != nil:
		inside.Notice("✗ "+p.err.Error(), themes.Error)
	case len(p.result.Columns) == 0:
		inside.Notice("Reading…", themes.Muted)
	case p.err != nil:
		reason := screen.Wrap("✗ "+p.err.Error(), themes.Error, inside.W-2)
		above, below := inside.SplitY(min(len(reason), inside.H/2))
		above.Inset(1, 0).Lines(reason)
		p.rows.Draw(below, focused)
		below.Dim(themes.Null)
	default:
		p.rows.Draw(inside, focused)
		if len(p.result.Rows) == 0 {
			inside.Sub(0, 1, inside.W, inside.H).Notice("No rows.", themes.Muted)
		}
	}
	c.Footer(p.footer())
}

// Columns lists the columns for a search. Picking one goes to it.
func (p *Preview) Columns() []dialog.Item {
	items := make([]dialog.Item, len(p.result.Columns))
	for i, column := range p.result.Columns {
		items[i] = dialog.Item{Label: column.Name, Detail: column.Type.String(), Pick: func() { p.rows.Col = i }}
	}
	return items
}
