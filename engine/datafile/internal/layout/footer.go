package layout

import (
	"bytes"
	"regexp"
	"slices"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
)

// footer holds back loose text until it is known whether data follows it. At the end of the file it is notes.
type footer struct {
	out   *fitter
	typed []typedColumn
	// underTotal is true while no data has followed a total.
	underTotal bool
	held       []looseRow
	notes      tally
}

// typedColumn is a column that holds values of one kind.
type typedColumn struct {
	index int
	kind  infer.Shape
}

type looseRow struct {
	grid.Row
	parted bool
}

func newFooter(out *fitter) *footer {
	p, head := &footer{out: out}, out.file.head
	if total := slices.IndexFunc(head, func(row grid.Row) bool { return labelOf(&row).kind >= exactLabel }); total > 0 {
		head = head[:total]
	}
	for _, index := range typedColumns(head) {
		first := slices.IndexFunc(head, func(row grid.Row) bool { return infer.IsValue(row.At(index)) })
		p.typed = append(p.typed, typedColumn{index, kindOf(infer.ShapeOf(head[first].At(index)))})
	}
	return p
}

func (p *footer) take(row *grid.Row, parted bool) error {
	const mostNotes = 100
	if len(p.held) < mostNotes && p.isLoose(row) {
		p.held = append(p.held, looseRow{row.Clone(), parted})
		return nil
	}
	p.underTotal = false
	if err := p.release(len(p.held)); err != nil {
		return err
	}
	return p.out.take(row, parted)
}

// passTotal follows a total that was left out.
func (p *footer) passTotal() error {
	p.underTotal = true
	return p.release(len(p.held))
}

// passHeader follows a repeat of the header. Loose text as far above it as the first one's titles stand is the new page's.
func (p *footer) passHeader(line int64) {
	if skip := p.out.file.Found.Skip; skip != nil {
		p.held = slices.DeleteFunc(p.held, func(row looseRow) bool { return row.Line >= line-*skip })
	}
}

// release passes on the first of the held rows as data.
func (p *footer) release(count int) error {
	for i := range p.held[:count] {
		if err := p.out.take(&p.held[i].Row, false); err != nil {
			return err
		}
	}
	p.held = p.held[count:]
	return nil
}

func (p *footer) isLoose(row *grid.Row) bool {
	f := p.out.file
	if len(f.Names) < 2 || f.Unit == recordUnit {
		return false
	}
	if (!p.underTotal || len(p.typed) == 0) && !isOneText(row, len(f.Names)) {
		return false
	}
	return !slices.ContainsFunc(p.typed, func(c typedColumn) bool { return kindOf(infer.ShapeOf(row.At(c.index))) == c.kind })
}

// isOneText reports whether a row is a single text, perhaps after a caption or split at its own commas.
// It runs on every row, and turns most away by their second cell.
func isOneText(row *grid.Row, width int) bool {
	first, second := row.At(0).Text, row.At(1)
	switch {
	case bytes.HasSuffix(first, []byte(":")):
		return true
	case len(second.Text) > 0 && isTight(second):
		return false
	}
	return row.Filled() == 1 || isSplitProse(*row) && (len(row.Cells) != width || startsLikeNote(*row))
}

func (p *footer) finish() error {
	first := slices.IndexFunc(p.held, p.isNote)
	if first < 0 || p.out.rows == 0 {
		return p.release(len(p.held))
	}
	for i := range p.held[first:] {
		p.notes.add(&p.held[first+i].Row)
	}
	p.out.file.markIrregular()
	return p.release(first)
}

// isNote reports whether loose text at the end of the file is surely no row with values missing.
func (p *footer) isNote(row looseRow) bool {
	f := p.out.file
	text := row.At(row.Start())
	words := len(bytes.Fields(text.Text))
	misfit := slices.ContainsFunc(p.typed, func(c typedColumn) bool { return isLabel(row.At(c.index)) })
	// Where rows leave their last fields out, a short one is no sign.
	ragged := f.Text != nil && len(row.Cells) != len(f.Names) && p.out.short.count == 0
	switch {
	case p.underTotal, startsLikeNote(row.Row), labelOf(&row.Row).kind >= exactLabel && row.Filled() == 1 && len(p.typed) > 0:
		return true
	case row.parted:
		return misfit || ragged && words > 1 || words > 3
	}
	return misfit && words > 1 || ragged && words > 2
}

var noteStart = regexp.MustCompile(`(?i)^(([*†‡©※¹²³]+|\[\w\]|\(\w\))\s*\pL|[*#©]\s|` +
	`\(?\d+ (rows?|records?)\b|copyright |end of (report|file|data)|` +
	`((data )?sources?|(foot)?notes?|n\.?b\.?|remarks?|quellen?|hinweis|anmerkung(en)?|stand|fuente|fonte|notas?|bron|totals?)\s*:|` +
	`((last )?updated|generated|printed|prepared|exported|downloaded|created)(\s*:| (on|at|by|from)\b| \d))`)

func startsLikeNote(row grid.Row) bool { return noteStart.Match(firstText(row)) }
