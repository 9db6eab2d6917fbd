package reading

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/engine/datafile"
	"weft/model/copybook"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/page"
	"weft/tui/internal/screen"
)

// recordFields is the page that shows one record of a copybook's, field by field.
type recordFields struct {
	dialog.Closer
	file *options
	list grid.Grid
	// record is the position of the one on show among the file's first.
	record int
	// entries are those of layout, and widths those of the list's columns.
	layout  *copybook.Layout
	entries []entry
	widths  []int
	refusal string
}

// entry is a row of the list: a field, by its position in the layout, or the heading of a branch before that field.
type entry struct {
	field  int
	branch *copybook.Item
}

// The columns of the list.
const (
	nameColumn = iota
	offsetColumn
	pictureColumn
	bytesColumn
	valueColumn
)

var fieldTitles = []string{"Field", "Offset", "Picture", "Bytes", "Value"}

func (r *Reader) openFields(table int) {
	f := &recordFields{}
	f.file, f.OnClose = r.look(table)
	f.list = grid.Grid{
		Header: true, Cell: f.cell, Opened: f.tie,
		Size: func() (int, int) { return len(f.rows()), len(fieldTitles) },
		Column: func(i int) grid.Column {
			return grid.Column{Title: screen.Plain(fieldTitles[i]), Width: f.widths[i], Right: i == offsetColumn}
		},
	}
	r.s.Dialogs.Open(f)
}

func (f *recordFields) rows() []entry {
	layout := f.file.found.Layout
	if layout == f.layout {
		return f.entries
	}
	f.layout, f.entries = layout, nil
	if layout == nil {
		return nil
	}
	headed := map[*copybook.Item]bool{}
	for i, field := range layout.Fields {
		first := len(f.entries)
		for item := field.Item; item != nil && !headed[item]; item = item.Parent {
			headed[item] = true
			if item.IsBranch && item.IsGroup() && item.Name != "" {
				f.entries = slices.Insert(f.entries, first, entry{i, item})
			}
		}
		f.entries = append(f.entries, entry{field: i})
	}
	return f.entries
}

// shown returns the record on show, which has no fields where there is none.
func (f *recordFields) shown() datafile.Record {
	records := f.file.found.Records
	if len(records) == 0 {
		return datafile.Record{}
	}
	f.record = max(min(f.record, len(records)-1), 0)
	return records[f.record]
}

// Key moves among the fields and the records, or ties a branch.
func (f *recordFields) Key(key tea.KeyMsg) {
	f.refusal = ""
	switch motion, moves := dialog.Motion(key, false); {
	case moves && motion == grid.Left:
		f.record--
	case moves && motion == grid.Right:
		f.record++
	case moves:
		f.list.Move(motion)
	case key.Type == tea.KeyEnter:
		f.tie()
	case key.String() == "d":
		f.untie()
	case key.String() == "o" && !f.file.isShown:
		f.Close()
		f.file.reader.Open(f.file.table)
	case key.Type == tea.KeyEsc || key.String() == "q" || key.String() == "o":
		f.Close()
	}
	f.shown()
}

// Draw shows the fields over all the bytes of the one under the cursor.
func (f *recordFields) Draw(c screen.Canvas) {
	hints := []string{"←→", "record"}
	if branch := f.branch(); branch != nil {
		hints = append(hints, "enter", "tie the branch")
		if f.tieOf(branch) >= 0 {
			hints = append(hints, "d", "untie")
		}
	}
	in := f.file.input()
	body := page.Open(c, "Record Fields", in.Source+" by "+in.SourceOptions.Copybook, dialog.Hints(append(hints, "o", "options", "esc", "done")...))
	body, status := body.SplitY(body.H - 2)
	title, record := screen.Plain("No record"), f.shown()
	if record.Number > 0 {
		title = screen.Plain(fmt.Sprint("Record ", record.Number))
	}
	if len(f.rows()) > 0 {
		title = title.Add(" · "+screen.Count(f.layout.Size, "byte")+" by the copybook", themes.Muted)
	}
	inside := body.Frame(title, true)
	if len(f.rows()) == 0 {
		inside.Notice(f.trouble(), themes.Error)
		return
	}
	f.fitColumns(inside.W)
	f.list.Draw(inside, true)
	body.Footer(f.list.Position())
	status.Inset(1, 0).Lines(f.status(status.W - 2))
}

func (f *recordFields) trouble() string {
	for _, err := range []error{f.shown().Err, f.file.err} {
		if err != nil {
			return "✗ " + f.file.s.Reword(err.Error())
		}
	}
	return ""
}

func (f *recordFields) fitColumns(room int) {
	const gutters = 11
	name, picture := len(fieldTitles[nameColumn]), len(fieldTitles[pictureColumn])
	for row, e := range f.rows() {
		name = max(name, f.cell(row, nameColumn).Width())
		picture = max(picture, len(f.layout.Fields[e.field].Describe()))
	}
	name, picture = min(name, room/4), min(picture, room/5)
	offset := len(fieldTitles[offsetColumn])
	rest := room - gutters - name - offset - picture
	f.widths = []int{name, offset, picture, max(rest*2/5/3*3, 6), 0}
}

func (f *recordFields) cell(row, column int) screen.Line {
	e, record := f.rows()[row], f.shown()
	if e.branch != nil {
		return f.heading(e.branch, column)
	}
	place := f.layout.Fields[e.field]
	field := datafile.RecordField{Offset: place.Offset, Absent: true}
	if record.Fields != nil {
		field = record.Fields[e.field]
	}
	ink := themes.Plain
	if field.Absent {
		ink = themes.Muted
	}
	switch {
	case column == nameColumn && place.IsBranch:
		return screen.Styled("◆ ", themes.Accent).Add(place.Column, ink)
	case column == nameColumn:
		return screen.Styled(place.Column, ink)
	case column == offsetColumn:
		return screen.Styled(fmt.Sprint(field.Offset), themes.Muted)
	case column == pictureColumn:
		return screen.Styled(place.Describe(), themes.Type)
	case column == bytesColumn:
		return screen.Styled(fmt.Sprintf("% X", field.Raw[:min(len(field.Raw), 100)]), themes.Muted)
	case field.Absent:
		return screen.Styled("–", themes.Muted)
	case field.Lost:
		return screen.Styled("⚠ lost", themes.Warning)
	}
	return screen.Value(field.Value, place.Type())
}

func (f *recordFields) heading(branch *copybook.Item, column int) screen.Line {
	switch {
	case column == nameColumn:
		return screen.Styled("◆ "+branch.Name, themes.Accent|themes.Bold)
	case column != valueColumn:
		return nil
	case f.tieOf(branch) < 0:
		return screen.Styled("not tied", themes.Muted)
	}
	return screen.Styled(f.describeTie(branch), themes.Accent)
}

func (f *recordFields) describeTie(branch *copybook.Item) string {
	tie := f.file.input().SourceOptions.Branches[f.tieOf(branch)]
	return tie.Field + " is " + strings.Join(tie.Values, " or ")
}

func (f *recordFields) status(width int) []screen.Line {
	if f.refusal != "" {
		return screen.Wrap(f.refusal, themes.Warning, width)
	} else if trouble := f.trouble(); trouble != "" {
		return screen.Wrap(trouble, themes.Error, width)
	}
	var lines []screen.Line
	if e, record := f.rows()[f.list.Row], f.shown(); e.branch == nil && record.Fields != nil {
		place, raw := f.layout.Fields[e.field], record.Fields[e.field].Raw
		text := fmt.Sprintf("%s, %s: % X", place.Column, screen.Count(place.Size, "byte"), raw[:min(len(raw), width)])
		lines = screen.Wrap(text, themes.Muted, width)
	}
	switch branch := f.branch(); {
	case branch == nil:
		return lines
	case f.tieOf(branch) < 0:
		return append(lines[:min(len(lines), 1)], screen.Styled("◆ "+branch.Name+" shares its bytes, and is read from every record.", themes.Muted))
	default:
		return append(lines[:min(len(lines), 1)], screen.Styled("◆ "+branch.Name+" is read where "+f.describeTie(branch)+".", themes.Muted))
	}
}
