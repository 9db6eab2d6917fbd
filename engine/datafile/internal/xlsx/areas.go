package xlsx

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"weft/engine/datafile/internal/grid"
)

var wholeSheet = grid.Area{Right: excelize.MaxColumns, Top: 1, Bottom: excelize.TotalRows}

var cellName = regexp.MustCompile(`([A-Z]+)([0-9]+)`)

// parseArea reads B2, $B$2:C9, B:C or 2:9.
func parseArea(text string) (area grid.Area, valid bool) {
	first, last, isRange := strings.Cut(strings.ReplaceAll(text, "$", ""), ":")
	area, valid = parseCorner(first, isRange)
	if !isRange || !valid {
		return area, valid
	}
	end, valid := parseCorner(last, true)
	return around(area, end), valid
}

// parseCorner reads a cell, or where it may be open a whole column or row.
func parseCorner(text string, mayBeOpen bool) (area grid.Area, valid bool) {
	letters := strings.TrimRight(text, "0123456789")
	digits := text[len(letters):]
	if text == "" || len(letters) > len("XFD") || !mayBeOpen && (letters == "" || digits == "") {
		return area, false
	}
	area = wholeSheet
	if letters != "" {
		column, err := excelize.ColumnNameToNumber(letters)
		if err != nil {
			return area, false
		}
		area.Left = column - 1
		area.Right = column
	}
	if digits != "" {
		area.Top, _ = strconv.ParseInt(digits, 10, 64)
		area.Bottom = area.Top
	}
	return area, area.Top >= 1 && area.Top <= excelize.TotalRows
}

func cellArea(column int, row int64) grid.Area {
	return grid.Area{Left: column, Right: column + 1, Top: row, Bottom: row}
}

// around returns the smallest area that holds two.
func around(a, b grid.Area) grid.Area {
	return grid.Area{Left: min(a.Left, b.Left), Right: max(a.Right, b.Right), Top: min(a.Top, b.Top), Bottom: max(a.Bottom, b.Bottom)}
}

func overlap(a, b grid.Area) bool {
	return a.Left < b.Right && b.Left < a.Right && a.Top <= b.Bottom && b.Top <= a.Bottom
}

func overlapsAny(areas []grid.Area, area grid.Area) bool {
	return slices.ContainsFunc(areas, func(other grid.Area) bool { return overlap(area, other) })
}
