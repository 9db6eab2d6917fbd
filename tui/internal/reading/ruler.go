package reading

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/form"
	"weft/tui/internal/grid"
	"weft/tui/internal/guide"
)

// ruler is the page on which the lines of a fixed-width file are cut into columns.
type ruler struct {
	dialog.Closer
	file *options
	// at is the character under the cursor, from 1. left is the first on show, and top the first line.
	at, left int64
	top      int
	// refusal says why the last key did nothing.
	refusal string
}

func (r *Reader) openRuler(table int) {
	page := &ruler{at: 1, left: 1}
	page.file, page.OnClose = r.look(table)
	r.s.Dialogs.Open(page)
}

// columns are the step's own, or else those that are proposed.
func (r *ruler) columns() []model.SourceColumn {
	if listed := r.file.input().SourceColumns; slices.ContainsFunc(listed, model.SourceColumn.IsCut) {
		return edit.Placed(listed)
	}
	return edit.Placed(r.file.found.SourceColumns)
}

// lines returns the file's first lines after those that are skipped.
func (r *ruler) lines() (lines [][]rune) {
	options, raw := r.file.input().SourceOptions, r.file.found.RawLines
	if width := r.lastCut() - 1; options.Records == model.FixedRecords && len(raw) > 0 && width > 0 {
		return slices.Collect(slices.Chunk([]rune(raw[0]), int(width)))
	}
	for _, line := range raw[min(max(*cmp.Or(options.Skip, new(int64)), 0), int64(len(raw))):] {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, []rune(line))
		}
	}
	return lines
}

// cuts lists the characters with which a column starts, or before which one ends.
func (r *ruler) cuts() (cuts []int64) {
	for _, column := range r.columns() {
		cuts = append(cuts, column.Start, column.Start+column.Width)
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

func (r *ruler) lastCut() int64 { return slices.Max(append(r.cuts(), 1)) }

func (r *ruler) longestLine() (characters int64) {
	for _, line := range r.lines() {
		characters = max(characters, int64(len(line)))
	}
	return characters
}

func (r *ruler) goTo(at int64) { r.at = max(min(at, max(r.longestLine(), r.lastCut())), 1) }

// Key moves the cursor, or changes the cuts.
func (r *ruler) Key(key tea.KeyMsg) {
	r.refusal = ""
	if motion, moves := dialog.Motion(key, false); moves {
		r.move(motion)
		return
	}
	cuts, s := r.cuts(), r.file.s
	next, isOnCut := slices.BinarySearch(cuts, r.at)
	switch name := dialog.KeyName(key); {
	case name == "esc" || name == "q":
		r.Close()
	case name == "tab" && isOnCut && next+1 < len(cuts):
		r.goTo(cuts[next+1])
	case name == "tab" && next < len(cuts):
		r.goTo(cuts[next])
	case name == "shift+tab" && next > 0:
		r.goTo(cuts[next-1])
	case name == "space":
		r.toggleCut()
	case name == "<" || name == "shift+left":
		r.moveCut(-1)
	case name == ">" || name == "shift+right":
		r.moveCut(1)
	case name == "p":
		r.propose()
	case name == "u" && s.CanUndo():
		s.Undo()
	default:
		r.changeColumn(name)
	}
}

func (r *ruler) move(motion grid.Motion) {
	const pageCharacters = 40
	r.goTo(r.at + map[grid.Motion]int64{
		grid.Left: -1, grid.Right: 1, grid.PageUp: -pageCharacters, grid.PageDown: pageCharacters,
		grid.Top: -r.at, grid.Bottom: 2 * model.MaxWidth,
	}[motion])
	r.top = max(r.top+map[grid.Motion]int{grid.Up: -1, grid.Down: 1}[motion], 0)
}

func (r *ruler) toggleCut() {
	columns := r.columns()
	if added := edit.AddCut(columns, r.at, r.longestLine()); added != nil {
		r.recut("add a cut", added)
	} else if removed := edit.RemoveCut(columns, r.at); removed != nil {
		r.recut("remove a cut", removed)
	} else {
		r.refusal = "No column ends here to join this one to. Press d to leave it out."
	}
}

// moveCut moves the cut at the cursor, or else the nearest on its left, and the cursor with it.
func (r *ruler) moveCut(by int64) {
	cuts := r.cuts()
	at, isOnCut := slices.BinarySearch(cuts, r.at)
	if !isOnCut {
		at--
	}
	var moved []model.SourceColumn
	if at >= 0 {
		moved = edit.MoveCut(r.columns(), cuts[at], by)
	}
	if moved == nil {
		r.refusal = "The cut cannot move there."
		return
	}
	r.at = cuts[at] + by
	r.recut("move a cut", moved)
}

func (r *ruler) changeColumn(key string) {
	columns, o := r.columns(), r.file
	at := edit.ColumnAt(columns, r.at)
	switch {
	case key != "d" && key != "r" && key != "enter":
	case at < 0:
		r.refusal = "No column is here. Press space to start one."
	case key == "d" && len(columns) == 1:
		r.refusal = "The last column cannot be left out."
	case key == "d":
		r.recut("leave out "+columns[at].Source, slices.Delete(slices.Clone(columns), at, at+1))
	case key == "enter":
		o.openColumn(columns[at].Source)
	default:
		r.rename(columns, at)
	}
}

func (r *ruler) rename(columns []model.SourceColumn, at int) {
	o, old := r.file, columns[at].Source
	check := func(name string) error {
		other := slices.IndexFunc(columns, func(c model.SourceColumn) bool { return model.Fold(c.Source) == model.Fold(name) })
		if other >= 0 && other != at {
			return fmt.Errorf("There is already a column named %s.", columns[other].Source)
		}
		return nil
	}
	form.AskName(o.s, "Rename "+old, "The rows and expressions that read it follow.", old, old, check, func(name string) {
		step := edit.WithSourceColumns(edit.ForgetCopies(o.s.Step(), o.table), o.table, columns)
		o.s.Edit("rename "+old, edit.RenameSource(step, o.table, old, name))
		guide.Reinspect(o.s, o.table)
	})
}

func (r *ruler) propose() {
	o := r.file
	step := edit.ForgetCopies(o.s.Step(), o.table)
	o.s.Edit("propose the cuts", edit.WithSourceColumns(step, o.table, nil))
	guide.Reinspect(o.s, o.table)
}

var numberedName = regexp.MustCompile(`^column\d+$`)

// recut names the new columns. While nothing is mapped by hand, the names that nobody chose follow the cuts too.
func (r *ruler) recut(label string, columns []model.SourceColumn) {
	o, before := r.file, r.columns()
	step := edit.ForgetCopies(o.s.Step(), o.table)
	isUnmapped := edit.Rows(step, edit.InputOf(step, o.table)) == nil && step.SourceWhere == ""
	names := &model.Names{}
	for i, column := range columns {
		wasFromHeader := slices.ContainsFunc(before, func(old model.SourceColumn) bool {
			return old.Source == column.Source && r.headerOver(old) == old.Source
		})
		if isUnmapped && (wasFromHeader || numberedName.MatchString(column.Source)) {
			columns[i].Source = ""
		}
		names.Add(columns[i].Source)
	}
	for i, column := range columns {
		name := r.headerOver(column)
		for number := i + 1; name == "" || names.Taken(name); number++ {
			name = fmt.Sprint("column", number)
		}
		if column.Source == "" {
			columns[i].Source = names.AddFree(name)
		}
	}
	o.s.Edit(label, edit.Recut(step, o.table, columns))
	guide.Reinspect(o.s, o.table)
}

func (r *ruler) headerLines() int {
	return int(*cmp.Or(r.file.input().SourceOptions.Header, r.file.found.Options.Header, new(model.HeaderLines)))
}

// headerOver returns the words that the header has over a column.
func (r *ruler) headerOver(column model.SourceColumn) string {
	var words []string
	for i, line := range r.lines() {
		if size := int64(len(line)); i < r.headerLines() && column.Start > 0 && column.Width > 0 {
			words = append(words, strings.Fields(string(line[min(column.Start-1, size):min(column.Start-1+column.Width, size)]))...)
		}
	}
	return strings.Join(words, " ")
}
