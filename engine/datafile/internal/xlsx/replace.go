package xlsx

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"weft/engine/datafile/internal/grid"
)

var sheetOrder = []string{
	"sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges",
	"scenarios", "autoFilter",
}

// lasting is what a replaced sheet keeps, since it belongs to none of the old values.
var lasting = []string{
	"sheetPr", "sheetViews", "sheetProtection", "protectedRanges", "conditionalFormatting", "dataValidations", "printOptions",
	"pageMargins", "pageSetup", "headerFooter", "drawing", "legacyDrawingHF", "picture", "tableParts", "extLst",
}

// Replace writes the workbook to file with the rows in place of a sheet's cells, or on a new last sheet.
func (b *Book) Replace(ctx context.Context, name string, rows Rows, file io.Writer) error {
	area := grid.Area{Right: len(rows.Columns), Top: 1, Bottom: rows.Count}
	if rows.Headed {
		area.Bottom++
	}
	if err := checkRoom(area.Bottom); err != nil {
		return err
	}
	area.Bottom = max(area.Bottom, 1)
	s, sharedTexts, err := b.emptySheet(ctx, name, area)
	if err != nil {
		return err
	}
	tracer := b.newTracer()
	used, err := tracer.outdate(ctx, s, wholeSheet)
	if err == nil && sharedTexts {
		err = b.eraseTexts(ctx, used)
	}
	if err == nil {
		err = tracer.setHeader(s, rows, area)
	}
	if err != nil {
		return err
	}
	s.frame.ensure("dimension", sheetOrder).set("ref", area.String())
	for i, column := range rows.Columns {
		fitted(s.frame.ensure("cols", sheetOrder).add("col"), i, column.Width)
	}
	b.rewriteRows(s, rows.filling(b.styles()))
	return b.writeTo(file)
}

// emptySheet also reports whether the old cells used shared texts.
func (b *Book) emptySheet(ctx context.Context, name string, area grid.Area) (s *sheet, sharedTexts bool, err error) {
	position := b.position(name)
	if position < 0 {
		return b.addSheet(name), false, nil
	}
	s = b.sheets[position]
	switch {
	case s.kind != "worksheet":
		return nil, false, fmt.Errorf("its sheet %q is a chart, and has no cells. Write to another sheet", s.name)
	case len(b.linked(s.part, "pivotTable")) > 0:
		return nil, false, fmt.Errorf("its sheet %q holds a pivot table, which the rows would replace. Write to another sheet", s.name)
	case len(b.tablesOn(s)) > 1:
		return nil, false, fmt.Errorf("its sheet %q holds several Excel tables, and the rows make one. Write to another sheet", s.name)
	}
	var texts textSet
	err = b.readFrame(ctx, s, func(rows *storedRows) error {
		texts.addUsedBy(rows.row)
		return nil
	})
	if err != nil {
		return nil, false, err
	}
	if old, known := parseArea(s.frame.child("dimension").attr("ref")); known {
		b.movePivotSources(s, old, area)
	}
	b.clear(s)
	return s, len(texts.bits) > 0, nil
}

func (b *Book) clear(s *sheet) {
	s.frame.removeIf(func(child *element) bool { return !slices.Contains(lasting, child.name.Local) })
	s.frame.child("sheetPr").unset("filterMode")
	needed := map[string]bool{}
	s.frame.walk(func(e *element) { needed[e.attr("id")] = true })
	b.unlink(s.part, func(l link) bool { return !needed[l.id] })
	// This list of the cells with formulas is optional, and Excel calls a workbook damaged where it names another cell.
	b.unlink(b.main, func(l link) bool { return l.kind == "calcChain" })
}

// setHeader freezes the first row and gives it a filter, where it is a header.
func (t *tracer) setHeader(s *sheet, rows Rows, area grid.Area) error {
	t.edit(t.main).ensure("bookViews", workbookOrder).ensure("workbookView", []string{"workbookView"})
	views := s.frame.ensure("sheetViews", sheetOrder)
	view := views.ensure("sheetView", []string{"sheetView"}).set("workbookViewId", "0")
	view.unset("topLeftCell")
	view.children = nil
	views.children = []*element{view}
	filtered := grid.Area{}
	if rows.Headed {
		view.add("pane", "ySplit", "1", "topLeftCell", "A2", "activePane", "bottomLeft", "state", "frozen")
		filtered = area
	}
	for _, own := range t.tablesOn(s) {
		if !rows.Headed {
			return fmt.Errorf("its Excel table %s needs a header. Write one, or write to another sheet", own.name())
		}
		// The table has the filter, and Excel takes no second one over the same cells.
		filtered = grid.Area{}
		if err := t.refit(t.tables[strings.ToLower(own.name())], rows.Columns, area); err != nil {
			return err
		}
	}
	t.setFilter(s, filtered)
	return nil
}

// fitted makes an entry of a sheet's widths that of one column, which counts from 0.
func fitted(entry *element, column, width int) {
	number := strconv.Itoa(column + 1)
	entry.set("min", number, "max", number, "width", strconv.Itoa(width), "bestFit", "1", "customWidth", "1")
}

// filling returns what writes the rows from the top of a sheet.
func (rows Rows) filling(styles styles) func(*bufio.Writer) error {
	pens := pensFor(rows.Columns, 0, styles)
	headerPens := slices.Clone(pens)
	header := make([]Cell, len(pens))
	headerStyles := map[bool]string{false: styles.header(false), true: styles.header(true)}
	for i, column := range rows.Columns {
		headerPens[i].textStyle = headerStyles[column.HasNumbers]
		header[i] = Cell{Text, []byte(column.Name)}
	}
	return func(out *bufio.Writer) error {
		var number int64
		if rows.Headed {
			number++
			if err := writeRow(out, number, headerPens, header); err != nil {
				return err
			}
		}
		return rows.Each(func(cells []Cell) error {
			number++
			return writeRow(out, number, pens, cells)
		})
	}
}
