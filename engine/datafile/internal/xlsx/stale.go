package xlsx

import (
	"bufio"
	"context"
	"math"
	"slices"

	"weft/engine/datafile/internal/grid"
)

// outdate takes from the workbook all that was computed from some cells of a sheet, which are about to change.
// A spreadsheet need not compute a formula that has a stored result, and no other reader does.
// It returns the shared texts that the other sheets use.
func (t *tracer) outdate(ctx context.Context, written *sheet, cells grid.Area) (*textSet, error) {
	used := &textSet{}
	for _, s := range t.sheets {
		if s == written || s.kind == "chartsheet" || s.part == "" {
			continue
		}
		if err := t.survey(ctx, s, used); err != nil {
			return nil, err
		}
	}
	for name := range t.names {
		t.traceName(name)
	}
	written.stale = []grid.Area{cells}
	pivots := t.pivots()
	for t.spread() && ctx.Err() == nil {
		t.computeOnOpening()
	}
	for _, s := range t.sheets {
		if s != written && len(s.stale) > 0 {
			t.rewriteRows(s, func(out *bufio.Writer) error { return t.copyRows(ctx, s, out) })
		}
	}
	for _, pivot := range pivots {
		if pivot.stale {
			t.edit(pivot.cache).set("refreshOnLoad", "1")
			pivot.sheet.pivoted = append(pivot.sheet.pivoted, pivot.cells)
		}
	}
	t.outdateCharts()
	return used, ctx.Err()
}

// spread marks the formulas that read stale cells, and reports whether it found any.
func (b *Book) spread() (found bool) {
	for _, s := range b.sheets {
		for _, column := range s.formulas {
			for _, run := range column {
				if !run.stale && slices.ContainsFunc(run.reads, reference.isStale) {
					run.stale = true
					s.stale = append(s.stale, run.cells)
					found = true
				}
			}
		}
	}
	return found
}

// rewriteRows has fill write a sheet's rows when the workbook is written.
func (b *Book) rewriteRows(s *sheet, fill func(*bufio.Writer) error) {
	// New cells have no prefix, whatever the sheet's own tags have.
	s.frame.set("xmlns", s.frame.namespace())
	s.frame.ensure("sheetData", sheetOrder).fill = fill
	b.store(s.part, s.frame)
}

func (b *Book) copyRows(ctx context.Context, s *sheet, out *bufio.Writer) error {
	rows, err := b.keptRows(ctx, s)
	if err != nil {
		return err
	}
	defer rows.close()
	return rows.copyRest(out)
}

// keptRows streams a sheet's rows without the results of its stale formulas.
type keptRows struct {
	*storedRows
	sheet *sheet
	// filled are the cells that stale array formulas and pivot tables fill, in this row or below.
	filled []grid.Area
}

// keptRows starts with the first row in hand.
func (b *Book) keptRows(ctx context.Context, s *sheet) (*keptRows, error) {
	rows, err := b.storedRows(ctx, s)
	if err != nil {
		return nil, err
	}
	rows.advance()
	return &keptRows{storedRows: rows, sheet: s, filled: slices.Clone(s.pivoted)}, nil
}

// take returns the row in hand.
func (r *keptRows) take() (*element, []storedCell, error) {
	row, cells, err := r.parse()
	r.filled = slices.DeleteFunc(r.filled, func(area grid.Area) bool { return area.Bottom < r.number })
	for _, cell := range cells {
		place := cellArea(cell.column, r.number)
		formula := cell.child("f")
		stale := formula != nil && overlapsAny(r.sheet.stale, place)
		if area, hasRange := parseArea(formula.attr("ref")); stale && hasRange && formula.attr("t") != "shared" {
			r.filled = append(r.filled, area)
		}
		if stale || overlapsAny(r.filled, place) {
			cell.remove("v", "is")
			cell.unset("t", "vm")
		}
	}
	return row, cells, err
}

// copyAbove writes the rows whose numbers are below a limit.
func (r *keptRows) copyAbove(limit int64, out *bufio.Writer) error {
	for ; r.row != nil && r.number < limit; r.advance() {
		if len(r.filled) == 0 && !r.mayHaveFormula() {
			_, _ = out.Write(r.row)
			continue
		}
		row, _, err := r.take()
		if err != nil {
			return err
		}
		if err := row.write(out); err != nil {
			return err
		}
	}
	return nil
}

func (r *keptRows) copyRest(out *bufio.Writer) error {
	if err := r.copyAbove(math.MaxInt64, out); err != nil {
		return err
	}
	_, err := r.finish()
	return err
}

// outdateCharts drops the copies that charts keep of stale cells.
func (t *tracer) outdateCharts() {
	for _, s := range t.sheets {
		for _, drawing := range t.linked(s.part, "drawing") {
			for _, chart := range t.linked(drawing, "chart") {
				t.read(chart).walk(func(series *element) {
					if slices.ContainsFunc(t.trace(series.child("f").text(), nil), reference.isStale) {
						t.edit(chart)
						series.remove("numCache", "strCache", "multiLvlStrCache")
					}
				})
			}
		}
	}
}
