package xlsx

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"weft/engine/datafile/internal/grid"
)

// formulaRun is formulas that are taken as one: those of one shape down a column. So a sheet of any length takes little memory.
type formulaRun struct {
	shape string
	cells grid.Area
	reads []reference
	stale bool
}

// formulaRuns holds a sheet's runs by their first column.
type formulaRuns map[int][]*formulaRun

// mostRuns is how many a column has before its last one takes in all further formulas.
const mostRuns = 64

func (runs formulaRuns) add(formula string, cells grid.Area, reads []reference) {
	shape := strings.Join(strings.FieldsFunc(formula, unicode.IsDigit), "")
	column := runs[cells.Left]
	last := len(column) - 1
	if last < 0 || len(column) < mostRuns && (column[last].shape != shape || column[last].cells.Bottom+1 < cells.Top) {
		runs[cells.Left] = append(column, &formulaRun{shape: shape, cells: cells, reads: reads})
		return
	}
	run := column[last]
	run.cells = around(run.cells, cells)
	for _, read := range reads {
		i := slices.IndexFunc(run.reads, func(old reference) bool { return old.sheet == read.sheet && old.area.Left == read.area.Left })
		if i < 0 {
			run.reads = append(run.reads, read)
		} else {
			run.reads[i].area = around(run.reads[i].area, read.area)
		}
	}
}

// survey reads a sheet's frame and formulas, and notes the shared texts that it uses.
func (t *tracer) survey(ctx context.Context, s *sheet, used *textSet) error {
	s.formulas = formulaRuns{}
	return t.readFrame(ctx, s, func(rows *storedRows) error {
		used.addUsedBy(rows.row)
		if !rows.mayHaveFormula() {
			return nil
		}
		_, cells, err := rows.parse()
		for _, cell := range cells {
			if formula := cell.child("f"); formula != nil {
				t.noteFormula(s, formula, cellArea(cell.column, rows.number))
			}
		}
		return err
	})
}

// readFrame sets a sheet's frame, and visits each of its rows on the way.
func (b *Book) readFrame(ctx context.Context, s *sheet, visit func(*storedRows) error) error {
	rows, err := b.storedRows(ctx, s)
	if err != nil {
		return err
	}
	defer rows.close()
	for rows.advance() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	s.frame, err = rows.finish()
	return err
}

// noteFormula takes one with a range for all the cells that share it, or that it fills.
func (t *tracer) noteFormula(s *sheet, formula *element, cells grid.Area) {
	if area, hasRange := parseArea(formula.attr("ref")); hasRange {
		cells = around(cells, area)
	}
	reads := t.trace(formula.text(), s)
	switch formula.attr("t") {
	case "dataTable":
		reads = wholeSheets([]*sheet{s})
	case "shared":
		for i, read := range reads {
			if !read.fixed {
				reads[i].area.Right += cells.Right - cells.Left - 1
				reads[i].area.Bottom += cells.Bottom - cells.Top
			}
		}
	}
	if len(reads) > 0 {
		s.formulas.add(formula.text(), cells, reads)
	}
}
