package xlsx

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/engine/datafile/internal/grid"
)

// table is an Excel table.
type table struct {
	*element
	sheet *sheet
	part  string
	// uses holds what follows its name in formulas, such as [amount].
	uses map[string]bool
}

var tableOrder = []string{"autoFilter", "sortState", "tableColumns"}

func (b *Book) tablesOn(s *sheet) (tables []*table) {
	for _, part := range b.linked(s.part, "table") {
		tables = append(tables, &table{element: b.read(part), sheet: s, part: part, uses: map[string]bool{}})
	}
	return tables
}

func (t *table) name() string { return t.attr("displayName") }

func (t *table) area() grid.Area {
	area, _ := parseArea(t.attr("ref"))
	return area
}

func (t *table) columns() []*element { return t.child("tableColumns").all("tableColumn") }

func (t *table) noteUse(columns string) { t.uses[strings.ToLower(columns)] = true }

// columnMarks are escaped where a formula names a column.
var columnMarks = strings.NewReplacer("'", "''", "[", "'[", "]", "']", "#", "'#", "@", "'@")

func (t *table) isUsed(column string) bool {
	written := "[" + columnMarks.Replace(strings.ToLower(column)) + "]"
	for use := range t.uses {
		if strings.Contains(use, written) {
			return true
		}
	}
	return false
}

func (t *table) resize(area grid.Area) {
	t.set("ref", area.String())
	if filter := t.child("autoFilter"); filter != nil {
		filter.set("ref", area.String())
	}
}

var lineBreaks = strings.NewReplacer("\n", "_x000a_", "\r", "_x000d_", "\t", "_x0009_")

// refit makes a table that of new rows, and keeps its name and look. Formulas that name its columns then read those rows.
func (b *Book) refit(t *table, columns []Column, area grid.Area) error {
	b.edit(t.part)
	// A query that filled the table would put its own rows back.
	b.unlink(t.part, func(link) bool { return true })
	t.unset("tableType", "connectionId", "totalsRowCount", "headerRowCount", "insertRow")
	t.remove("autoFilter", "sortState")
	t.ensure("autoFilter", tableOrder)
	// A table has at least one row below its header.
	area.Bottom = max(area.Bottom, area.Top+1)
	t.resize(area)

	old := t.columns()
	highest := 0
	for _, column := range old {
		highest = max(highest, column.number("id"))
	}
	list := t.ensure("tableColumns", tableOrder).set("count", strconv.Itoa(len(columns)))
	list.children = nil
	for _, column := range columns {
		name := lineBreaks.Replace(escaped(column.Name))
		id := highest + 1
		if i := slices.IndexFunc(old, func(c *element) bool { return strings.EqualFold(c.attr("name"), name) }); i >= 0 {
			id = old[i].number("id")
			old = slices.Delete(old, i, i+1)
		}
		highest = max(highest, id)
		list.add("tableColumn", "id", strconv.Itoa(id), "name", name)
	}
	for _, gone := range old {
		if t.isUsed(gone.attr("name")) {
			return fmt.Errorf("a formula reads the column %q of its Excel table %s, and the step writes no such column. "+
				"Add it to the step, or change the formula", gone.attr("name"), t.name())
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
