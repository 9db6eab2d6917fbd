package datafile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
)

func appendWorkbook(ctx context.Context, w *writer) (int64, error) {
	name, _, found, err := w.findSheet()
	if err != nil {
		return 0, w.fail(err)
	}
	book, err := excelize.OpenFile(w.Path, excelize.Options{TmpDir: w.area.Dir()})
	if book != nil {
		defer book.Close()
	}
	if err != nil {
		return 0, w.fail(err)
	}
	place := sheetPlace{book: book, name: name}
	if found {
		err = w.placeBelowTable(ctx, &place)
	} else {
		_, err = book.NewSheet(name)
	}
	if err != nil {
		return 0, w.fail(err)
	}
	return w.fillSheet(ctx, place)
}

func (w *writer) placeBelowTable(ctx context.Context, place *sheetPlace) error {
	options := w.readingOptions()
	options.Sheet = place.name
	existing, err := layout.OutlineSheet(ctx, w.Path, options)
	if errors.Is(err, layout.ErrEmpty) {
		return nil
	} else if err != nil {
		return err
	}
	if existing.NotesBelow {
		return fmt.Errorf("rows cannot be appended to the table in %s, since they would cover the notes below it", existing.Area)
	}
	if existing.Area.Right-existing.Area.Left != len(existing.Names) {
		return fmt.Errorf("rows cannot be appended to the table in %s, since its columns stand far apart", existing.Area)
	}
	place.after = existing.Area
	place.order, err = w.arrangeUnder(existing.Names)
	return err
}

// excelTable is the part of a workbook that describes a table. excelize can change one only by making it anew, without its formulas.
type excelTable struct {
	Name       string `xml:"name,attr"`
	Range      string `xml:"ref,attr"`
	TotalsRows int    `xml:"totalsRowCount,attr"`
	Columns    []struct {
		Formula string `xml:"calculatedColumnFormula"`
	} `xml:"tableColumns>tableColumn"`

	path    string
	content []byte
}

// grow makes the workbook take in rows that are about to be added: its Excel table covers them, and its formulas are computed anew.
func (p sheetPlace) grow(rows int64) error {
	tables, err := p.excelTables()
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := p.extend(table, rows); err != nil {
			return err
		}
	}
	return p.book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)})
}

func (p sheetPlace) excelTables() (tables []excelTable, err error) {
	own, err := p.book.GetTables(p.name)
	p.book.Pkg.Range(func(key, value any) bool {
		var table excelTable
		table.path, _ = key.(string)
		table.content, _ = value.([]byte)
		if strings.HasPrefix(table.path, "xl/tables/") && xml.Unmarshal(table.content, &table) == nil &&
			slices.ContainsFunc(own, func(t excelize.Table) bool { return t.Name == table.Name }) {
			tables = append(tables, table)
		}
		return true
	})
	return tables, err
}

func (p sheetPlace) extend(table excelTable, rows int64) error {
	first, last, _ := strings.Cut(table.Range, ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(last)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return err
	}
	end := p.after.Bottom
	if end < int64(top) || end > int64(bottom) || left > p.after.Right || right <= p.after.Left {
		return nil
	}
	if table.TotalsRows > 0 {
		return fmt.Errorf("its Excel table %s ends in a total row, below which new rows would not count. Turn the total row off", table.Name)
	}
	if end+rows > int64(bottom) {
		extended := first + ":" + grid.CellName(right-1, end+rows)
		p.book.Pkg.Store(table.path, bytes.ReplaceAll(table.content, []byte(` ref="`+table.Range+`"`), []byte(` ref="`+extended+`"`)))
	}
	for i, column := range table.Columns {
		position := left - 1 + i - p.after.Left
		if column.Formula == "" || position >= 0 && position < len(p.order) && p.order[position] >= 0 {
			continue
		}
		for row := end + 1; row <= end+rows; row++ {
			if err := p.book.SetCellFormula(p.name, grid.CellName(left-1+i, row), movedDown(column.Formula, row-int64(top)-1)); err != nil {
				return err
			}
		}
	}
	return nil
}

// formulaPart matches what holds no cell references (text, a sheet's name, a column's), or a reference whose row is relative.
var formulaPart = regexp.MustCompile(`"[^"]*"|'[^']*'|\[[^\[\]]*\]|\b([A-Z]{1,3})([0-9]+)\b[(!\[]?`)

// movedDown returns the formula of a table's first row as it stands some rows further down.
func movedDown(formula string, rows int64) string {
	return formulaPart.ReplaceAllStringFunc(formula, func(part string) string {
		groups := formulaPart.FindStringSubmatch(part)
		row, err := strconv.ParseInt(groups[2], 10, 64)
		if err != nil || part != groups[1]+groups[2] {
			return part
		}
		return groups[1] + strconv.FormatInt(row+rows, 10)
	})
}
