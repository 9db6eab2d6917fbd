package mapper

import (
	"cmp"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/edit"
	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// standing is what matching has made of a column. The review lists them in this order.
type standing int

const (
	offered standing = iota
	required
	filled
	optional
	unread
	standingCount
)

var standings = [standingCount]struct {
	mark, word string
	style      themes.Style
}{
	offered:  {"?", "doubtful", themes.Warning},
	required: {"✗", "required", themes.Error},
	filled:   {"✓", "matched", themes.Success},
	optional: {"·", "unfilled", themes.Muted},
	unread:   {"−", "not read", themes.Muted},
}

// entry is one line of the review.
type entry struct {
	standing
	target string
	edit.Filler
}

// review is the dialog that shows each match with its reason, and takes the answers to the doubtful ones.
type review struct {
	dialog.Closer
	m     *Mapper
	found matched
	// samples has a value of each source column.
	samples map[string]string
	list    grid.Grid
	widths  [3]int

	// entries follow the step, as it was at revision. counts has the number of columns of each standing.
	entries  []entry
	counts   [standingCount]int
	revision int
}

func newReview(m *Mapper, found matched) *review {
	r := &review{m: m, found: found, samples: map[string]string{}}
	for _, supply := range m.supplies(m.input()) {
		r.samples[supply.Source] = cmp.Or(supply.Values...)
	}
	r.list = grid.Grid{
		Header: true, Cell: r.cell, Opened: r.choose,
		Size: func() (int, int) { return len(r.entries), len(r.widths) },
		Column: func(i int) grid.Column {
			return grid.Column{Title: screen.Plain([]string{"  Target", "Source", "Why"}[i]), Width: r.widths[i]}
		},
	}
	r.listEntries()
	return r
}

func (r *review) listEntries() {
	rows, read := map[string]model.TargetColumn{}, map[string]bool{}
	for _, row := range r.m.rows() {
		rows[model.Fold(row.Target)] = row
	}
	for _, column := range r.found.columns {
		if row, ok := rows[model.Fold(column.Target)]; ok {
			read[row.Source] = true
		}
	}
	r.entries, r.counts, r.revision = nil, [standingCount]int{}, r.m.s.Revision()
	for _, column := range r.found.columns {
		var own []entry
		if row, ok := rows[model.Fold(column.Target)]; ok {
			own = append(own, r.filledEntry(column, row))
		} else {
			own = r.openEntries(column, rows, read)
		}
		r.counts[own[0].standing]++
		r.entries = append(r.entries, own...)
	}
	for _, name := range r.found.dropped {
		isOffered := slices.ContainsFunc(r.entries, func(e entry) bool { return e.Row == name })
		if !read[name] && !isOffered {
			r.counts[unread]++
			r.entries = append(r.entries, entry{standing: unread, Filler: edit.Filler{Row: name, Reason: "the target has no such column"}})
		}
	}
	slices.SortStableFunc(r.entries, func(a, b entry) int { return cmp.Compare(a.standing, b.standing) })
}

func (r *review) filledEntry(column edit.ColumnMatch, row model.TargetColumn) entry {
	e := entry{standing: filled, target: column.Target}
	e.Source, e.Reason = row.Source, r.m.reasonFor(row)
	if !r.m.s.Step().ReadsSource(row) {
		e.Source = "= " + screen.OneLine(cmp.Or(row.Constant, row.Expression, "sequence"))
	}
	if column.Filler != nil {
		e.Row = column.Filler.Row
		e.Reason = cmp.Or(e.Reason, column.Filler.Reason)
	}
	e.Reason = cmp.Or(e.Reason, "your choice")
	return e
}

// openEntries gives an unfilled column a line for each offer that is still free, or else one line.
func (r *review) openEntries(column edit.ColumnMatch, rows map[string]model.TargetColumn, read map[string]bool) (entries []entry) {
	for _, offer := range column.Offers {
		_, hasRow := rows[model.Fold(offer.Row)]
		if offer.Source == "" && hasRow || offer.Source != "" && !read[offer.Source] {
			entries = append(entries, entry{offered, column.Target, offer})
		}
	}
	if len(entries) > 0 {
		return entries
	}
	e := entry{standing: optional, target: column.Target}
	e.Reason = "no match"
	if r.isRequired(column.Target) {
		e.standing, e.Reason = required, "required, and no match"
	}
	return []entry{e}
}

func (r *review) isRequired(name string) bool {
	column, _ := r.m.layout.target.column(name)
	return column.Required && r.m.layout.target.fixed
}

// current follows the edits that were made from the review, and returns the entry under the cursor.
func (r *review) current() entry {
	if r.revision != r.m.s.Revision() {
		r.listEntries()
	}
	r.list.Clamp()
	return r.entries[r.list.Row]
}

// Key moves, accepts an offer, asks for another source or closes.
func (r *review) Key(key tea.KeyMsg) {
	e := r.current()
	switch motion, moves := dialog.Motion(key, false); {
	case moves:
		r.list.Move(motion)
	case key.Type == tea.KeyEsc:
		r.Close()
	case key.Type == tea.KeyEnter:
		r.choose()
	case key.String() == "o" && e.standing == offered:
		r.m.pickFiller(e.target)
	}
}

func (r *review) choose() {
	switch e := r.current(); e.standing {
	case offered:
		e.Reason = "accepted: " + e.Reason
		r.m.accept(e.target, e.Filler)
		// Its rivals have gone from the list, some perhaps from above the cursor.
		for _, above := range r.entries[:r.list.Row] {
			if above.target == e.target || above.Label() == e.Label() {
				r.list.Row--
			}
		}
	case required, optional:
		r.m.pickFiller(e.target)
	default:
		r.Close()
	}
}

func (r *review) cell(row, column int) screen.Line {
	e := r.entries[row]
	look := standings[e.standing]
	switch column {
	case 0:
		line := screen.Styled(look.mark+" ", look.style).Add(e.target, themes.Bold)
		if e.standing != filled && r.isRequired(e.target) {
			line = line.Add("*", themes.Warning|themes.Bold)
		}
		return line.Elide(r.widths[0])
	case 1:
		return screen.Plain(e.Label()).Elide(r.widths[1])
	}
	return screen.Styled(e.Reason, themes.Muted)
}

// Draw shows the counts, the list, and more about the line under the cursor.
func (r *review) Draw(c screen.Canvas) {
	const linesAround, leastForReason = 5, 24
	e := r.current()
	c.OnClick(r.Close)
	r.widths = [3]int{len("  Target"), len("Source"), leastForReason}
	for _, e := range r.entries {
		for i, text := range []string{"  " + e.target + "*", e.Label(), e.Reason} {
			r.widths[i] = max(r.widths[i], screen.Width(text))
		}
	}
	width := min(max(r.widths[0]+r.widths[1]+r.widths[2]+2*cellGap+gridMargins, 72), 120, c.W-6)
	nameRoom := max((width-leastForReason-2*cellGap-gridMargins)/2, 6)
	r.widths = [3]int{min(r.widths[0], nameRoom), min(r.widths[1], nameRoom), 0}
	inside := dialog.Window(c.Inset(0, 1), "Columns Matched to "+r.m.destinationName(), width, len(r.entries)+linesAround, reviewHints(e))
	head, rest := inside.SplitY(2)
	list, foot := rest.SplitY(rest.H - 2)
	r.list.Draw(list, true)
	head.Put(0, 0, r.summary())
	head.PutRight(0, r.list.Position())
	head.Row(1).Repeat("─", themes.Border)
	foot.Row(0).Repeat("─", themes.Border)
	foot.Put(0, 1, r.detail(e))
}

func reviewHints(e entry) screen.Line {
	switch e.standing {
	case offered:
		return dialog.Hints("enter", "accept", "↓", "skip", "o", "other source", "esc", "done")
	case required, optional:
		return dialog.Hints("enter", "fill", "esc", "done")
	}
	return dialog.Hints("enter", "done")
}

func (r *review) summary() (line screen.Line) {
	for _, s := range []standing{filled, offered, required, optional, unread} {
		if r.counts[s] > 0 || s == filled {
			line = line.Add(fmt.Sprintf("%s %s  ", screen.Number(r.counts[s]), standings[s].word), standings[s].style)
		}
	}
	return line
}

// detail has what it takes to judge a line: a value of the source, and what the target asks.
func (r *review) detail(e entry) (line screen.Line) {
	if sample := r.samples[e.Label()]; sample != "" {
		line = screen.Styled(sample, themes.Quoted).Elide(28).Add("  ", themes.Plain)
	}
	if column, ok := r.m.layout.target.column(e.target); ok && rulesOf(column) != "" {
		line = line.Add("→ "+rulesOf(column)+"  ", themes.Type)
	}
	return line.Add(e.Reason, themes.Muted)
}
