package xlsx

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"weft/engine/datafile/internal/grid"
)

// appending is rows on their way below those that a sheet has.
type appending struct {
	*Book
	sheet *sheet
	rows  Rows
	// old holds the rows that are there, with their header, and added the new ones.
	old, added grid.Area
	styles     styles
	// left is the column of the first pen. The pens cover the rows' columns, and the calculated ones beside them.
	left       int
	pens       []pen
	calculated []calculatedColumn
}

// calculatedColumn is one of an Excel table. Its formula is written as it stands in firstRow.
type calculatedColumn struct {
	column   int
	formula  string
	firstRow int64
}

// Append writes the workbook to file with the rows below some cells of a sheet.
func (b *Book) Append(ctx context.Context, name string, below grid.Area, rows Rows, file io.Writer) error {
	added := grid.Area{Left: below.Left, Right: below.Left + len(rows.Columns), Top: below.Bottom + 1, Bottom: below.Bottom + rows.Count}
	if err := checkRoom(added.Bottom); err != nil {
		return err
	}
	if rows.Count == 0 {
		return b.writeTo(file)
	}
	a := &appending{Book: b, sheet: b.sheets[b.position(name)], rows: rows, old: below, added: added, styles: b.styles()}
	for _, table := range b.tablesOn(a.sheet) {
		if err := a.extend(table); err != nil {
			return err
		}
	}
	b.movePivotSources(a.sheet, below, around(below, added))
	changed := a.takePens()
	tracer := b.newTracer()
	if err := tracer.survey(ctx, a.sheet, &textSet{}); err != nil {
		return err
	}
	if _, err := tracer.outdate(ctx, a.sheet, changed); err != nil {
		return err
	}
	a.extendFrame(changed)
	b.rewriteRows(a.sheet, func(out *bufio.Writer) error { return a.write(ctx, out) })
	return b.writeTo(file)
}

// endsWithOld reports whether an area takes in the last of the old rows.
func (a *appending) endsWithOld(area grid.Area) bool {
	last := a.old
	last.Top = last.Bottom
	return overlap(area, last)
}

// extend makes an Excel table cover the new rows.
func (a *appending) extend(t *table) error {
	area := t.area()
	if !a.endsWithOld(area) {
		return nil
	}
	if t.number("totalsRowCount") > 0 {
		return fmt.Errorf("its Excel table %s ends in a total row, below which new rows would not count. Turn the total row off", t.name())
	}
	a.edit(t.part)
	area.Bottom = max(area.Bottom, a.added.Bottom)
	t.resize(area)
	for i, column := range t.columns() {
		position := area.Left + i - a.added.Left
		isWritten := position >= 0 && position < len(a.rows.Columns) && a.rows.Columns[position].Name != ""
		if formula := column.child("calculatedColumnFormula").text(); formula != "" && !isWritten {
			a.calculated = append(a.calculated, calculatedColumn{area.Left + i, formula, area.Top + 1})
			a.computeOnOpening()
		}
	}
	return nil
}

// takePens returns the cells that they write.
func (a *appending) takePens() grid.Area {
	changed := a.added
	for _, c := range a.calculated {
		changed = around(changed, cellArea(c.column, changed.Top))
	}
	columns := make([]Column, changed.Right-changed.Left)
	copy(columns[a.added.Left-changed.Left:], a.rows.Columns)
	a.rows.Columns = columns
	a.left = changed.Left
	a.pens = pensFor(columns, a.left, a.styles)
	return changed
}

func (a *appending) extendFrame(changed grid.Area) {
	frame := a.sheet.frame
	if used, known := parseArea(frame.child("dimension").attr("ref")); known {
		frame.child("dimension").set("ref", around(used, around(a.old, changed)).String())
	}
	filter, isFiltered := parseArea(frame.child("autoFilter").attr("ref"))
	if isFiltered && overlap(filter, a.old) {
		filter.Bottom = max(filter.Bottom, changed.Bottom)
		a.setFilter(a.sheet, filter)
	}
	for i, column := range a.rows.Columns {
		a.widen(a.left+i, column)
	}
}

// widen fits a column to the new values, if it was fitted to the old ones or could not show the new.
func (a *appending) widen(position int, column Column) {
	const usualWidth = 10
	number := position + 1
	entries := a.sheet.frame.child("cols").all("col")
	i := slices.IndexFunc(entries, func(entry *element) bool { return entry.number("max") >= number })
	if i < 0 {
		i = len(entries)
	}
	if i == len(entries) || entries[i].number("min") > number {
		if column.HasNumbers && column.Width > usualWidth {
			list := a.sheet.frame.ensure("cols", sheetOrder)
			entry := list.sibling("col")
			fitted(entry, position, column.Width)
			list.children = slices.Insert(entries, i, entry)
		}
		return
	}
	width, _ := strconv.ParseFloat(entries[i].attr("width"), 64)
	wasFitted, _ := strconv.ParseBool(entries[i].attr("bestFit"))
	if width < float64(column.Width) && (wasFitted || column.HasNumbers) {
		entries[i].set("width", strconv.Itoa(column.Width), "customWidth", "1")
	}
}

func (a *appending) write(ctx context.Context, out *bufio.Writer) error {
	kept, err := a.keptRows(ctx, a.sheet)
	if err != nil {
		return err
	}
	defer kept.close()
	number := a.old.Bottom
	if err := kept.copyAbove(number, out); err != nil {
		return err
	}
	if isHeader := a.rows.Headed && a.old.Top == number; !isHeader && kept.row != nil && kept.number == number {
		if err := a.inheritStyles(kept.storedRows); err != nil {
			return err
		}
	}
	cells := make([]Cell, len(a.pens))
	err = a.rows.Each(func(own []Cell) error {
		number++
		copy(cells[a.added.Left-a.left:], own)
		for _, c := range a.calculated {
			cells[c.column-a.left] = Cell{formula, []byte(movedDown(c.formula, number-c.firstRow))}
		}
		if err := kept.copyAbove(number, out); err != nil {
			return err
		}
		if kept.row != nil && kept.number == number {
			return a.merge(kept, cells, out)
		}
		return writeRow(out, number, a.pens, cells)
	})
	if err != nil {
		return err
	}
	return kept.copyRest(out)
}

// inheritStyles has the new cells look like those of the last row, where those are values of the same kind.
func (a *appending) inheritStyles(last *storedRows) error {
	_, cells, err := last.parse()
	for _, cell := range cells {
		i := cell.column - a.left
		if i < 0 || i >= len(a.pens) {
			continue
		}
		column := a.rows.Columns[i]
		switch isNumber := cmp.Or(cell.attr("t"), "n") == "n"; {
		case column.Name == "", isNumber && a.styles.canShow(cell.number("s"), column.Format):
			a.pens[i].numberStyle = strconv.Itoa(cell.number("s"))
		case !isNumber:
			a.pens[i].textStyle = strconv.Itoa(cell.number("s"))
		}
	}
	return err
}

// merge writes a new row where the sheet has one already, with formatting or with cells beside the table.
func (a *appending) merge(kept *keptRows, cells []Cell, out *bufio.Writer) error {
	row, stored, err := kept.take()
	if err != nil {
		return err
	}
	number := strconv.FormatInt(kept.number, 10)
	row.unset("spans")
	row.remove("c")
	row.fill = func(out *bufio.Writer) error {
		keepBefore := func(column int) {
			for ; len(stored) > 0 && stored[0].column < column; stored = stored[1:] {
				_ = stored[0].set("r", columnLetters(stored[0].column)+number).write(out)
			}
		}
		for i, cell := range cells {
			keepBefore(a.left + i)
			isTaken := len(stored) > 0 && stored[0].column == a.left+i
			if isTaken && cell.Kind == formula && stored[0].child("f") != nil {
				continue
			}
			if isTaken && cell.Kind != Empty {
				if stored[0].child("f") != nil {
					return fmt.Errorf("the new rows would cover the formula in %s%s. Remove it, or append to another sheet", a.pens[i].letters, number)
				}
				stored = stored[1:]
			}
			a.pens[i].write(out, number, cell)
		}
		keepBefore(wholeSheet.Right)
		return nil
	}
	defer kept.advance()
	return row.write(out)
}
