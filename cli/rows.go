package cli

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"weft/model"
	"weft/runner"
)

func (a *app) printResult(result runner.Result, err error) error {
	if err != nil {
		return err
	}
	a.printProblems(a.err, result.Problems)
	a.printNotes(result.Notes)
	defer func() {
		_ = a.out.flush()
		printLosses(a.err, a.err.paint(yellow, "warning: "), result.Lost)
		printFindings(a.err, "", result.Findings)
	}()
	switch {
	case a.wantsJSON():
		result.Rows = append([]model.Row{}, result.Rows...)
		return a.out.printJSON(result)
	case a.format == formatCSV:
		printCSV(a.out, result)
	default:
		if hidden := resultGrid(result).print(a.out); hidden > 0 {
			a.err.printf("%s did not fit. Use --format csv, or pipe into less -S.\n", count(hidden, "more column"))
		}
	}
	_ = a.out.flush()
	if result.More {
		a.err.printf("%s, and more follow. Use --limit 0 for all.\n", count(len(result.Rows), "row"))
	} else if a.format == formatTable && len(result.Rows) != 1 {
		a.err.printf("%s\n", count(len(result.Rows), "row"))
	}
	return nil
}

func printCSV(to *screen, result runner.Result) {
	header := make(model.Row, len(result.Columns))
	for i, column := range result.Columns {
		header[i].Text = column.Name
	}
	for _, row := range append([]model.Row{header}, result.Rows...) {
		for i, cell := range row {
			if i > 0 {
				to.write(",")
			}
			// Unlike encoding/csv, this keeps empty text apart from NULL.
			text := cell.Text
			if !cell.Null && (text == "" || text != strings.TrimSpace(text) || strings.ContainsAny(text, ",\"\r\n")) {
				text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			}
			to.write(to.verbatim(text))
		}
		to.write("\n")
	}
}

// grid is a table for people to read.
type grid struct {
	headings [][]string
	rows     []model.Row
	// right marks the columns that line up on the right.
	right map[int]bool
}

func resultGrid(result runner.Result) grid {
	g := grid{headings: [][]string{model.ColumnNames(result.Columns), nil}, rows: result.Rows, right: map[int]bool{}}
	for i, column := range result.Columns {
		g.headings[1] = append(g.headings[1], column.Type.String())
		g.right[i] = column.Type.IsNumber()
	}
	return g
}

const (
	gutter = "  "
	// narrowestCut is the width to which a terminal's columns are cut before any is left out.
	narrowestCut = 24
)

func shown(cell model.Cell) (string, style) {
	switch {
	case cell.Null:
		return "NULL", faint
	case cell.Text == "NULL":
		return `"NULL"`, plain
	}
	return model.Printable(cell.Text), plain
}

// print writes the grid and returns the number of columns that a terminal had no room for.
func (g grid) print(to *screen) (hidden int) {
	widths := g.widths()
	if to.isTerminal() {
		widths = fit(widths, to.width)
	}
	line := func(cell func(column int) (string, style)) {
		var text strings.Builder
		for i, width := range widths {
			content, look := cell(i)
			content = ansi.Truncate(content, width, "…")
			padding := strings.Repeat(" ", max(width-ansi.StringWidth(content), 0))
			if g.right[i] {
				text.WriteString(padding + to.paint(look, content) + gutter)
			} else {
				text.WriteString(to.paint(look, content) + padding + gutter)
			}
		}
		to.write(strings.TrimRight(text.String(), " ") + "\n")
	}
	look := bold
	for _, heading := range g.headings {
		line(func(i int) (string, style) { return model.Printable(heading[i]), look })
		look = faint
	}
	line(func(i int) (string, style) { return strings.Repeat("─", widths[i]), faint })
	for _, row := range g.rows {
		line(func(i int) (string, style) { return shown(row[i]) })
	}
	_ = to.flush()
	return len(g.headings[0]) - len(widths)
}

func (g grid) widths() []int {
	widths := make([]int, len(g.headings[0]))
	for _, heading := range g.headings {
		for i, text := range heading {
			widths[i] = max(widths[i], ansi.StringWidth(model.Printable(text)))
		}
	}
	for _, row := range g.rows {
		for i, cell := range row {
			text, _ := shown(cell)
			widths[i] = max(widths[i], ansi.StringWidth(text))
		}
	}
	return widths
}

// fit cuts the widest columns, and then drops the last ones, until a line has room.
func fit(widths []int, room int) []int {
	for widest := room; ; widest-- {
		var fitted []int
		used := -len(gutter)
		for _, width := range widths {
			used += len(gutter) + min(width, widest)
			if used > room {
				break
			}
			fitted = append(fitted, min(width, widest))
		}
		if len(fitted) == len(widths) || widest <= narrowestCut {
			return fitted
		}
	}
}
