package xlsx

import (
	"regexp"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
)

// reference is some cells that a formula may read.
type reference struct {
	sheet *sheet
	area  grid.Area
	// fixed is true for one that stays the same when the formula is copied.
	fixed bool
}

func (r reference) isStale() bool { return overlapsAny(r.sheet.stale, r.area) }

// tracer finds what formulas read. Where it cannot tell, it takes in more.
type tracer struct {
	*Book
	// The maps' keys are in lower case. A name has several formulas where sheets have their own.
	names  map[string][]string
	traced map[string][]reference
	tables map[string]*table
}

func (b *Book) newTracer() *tracer {
	t := &tracer{Book: b, names: map[string][]string{}, traced: map[string][]reference{}, tables: map[string]*table{}}
	for _, name := range b.read(b.main).child("definedNames").all("definedName") {
		key := strings.ToLower(name.attr("name"))
		t.names[key] = append(t.names[key], name.text())
	}
	for _, s := range b.sheets {
		for _, table := range b.tablesOn(s) {
			t.tables[strings.ToLower(table.name())] = table
		}
	}
	return t
}

// term matches text, or else a word with any sheet before it, and with any bracket or table's columns after it.
var term = regexp.MustCompile(`"[^"]*"|(?:('(?:[^']|'')+'|(?:\[\d+\])?[\pL\pM\pN\p{So}_.:]*)!)?([\pL\pM\pN_.:$\\?]+)` +
	`(\(|\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\])?`)

// trace lists what a formula on a sheet reads. The sheet is nil for that of a name or a chart.
func (t *tracer) trace(formula string, own *sheet) (reads []reference) {
	// roams is true where the formula computes a reference from another.
	roams := false
	for _, found := range term.FindAllStringSubmatch(formula, -1) {
		qualifier, word, suffix := found[1], strings.ToLower(found[2]), found[3]
		if word == "indirect" && suffix == "(" {
			return wholeSheets(t.sheets)
		}
		sheets := t.sheetsOf(qualifier, own)
		words := []string{word}
		if _, isArea := parseArea(word); !isArea || suffix != "" {
			words = strings.Split(word, ":")
		}
		roams = roams || len(words) > 1 || word == "offset" && suffix == "("
		for i, word := range words {
			after := ""
			if i == len(words)-1 {
				after = suffix
			}
			reads = append(reads, t.traceWord(word, after, sheets)...)
		}
	}
	for i := range reads {
		if roams || own == nil && !reads[i].fixed {
			reads[i].area = wholeSheet
		}
	}
	return reads
}

func (t *tracer) traceWord(word, suffix string, sheets []*sheet) (reads []reference) {
	if area, isArea := parseArea(word); isArea && suffix == "" {
		corners := strings.Count(word, ":") + 1
		for _, s := range sheets {
			reads = append(reads, reference{s, area, strings.Count(word, "$") == 2*corners})
		}
		return reads
	}
	if table := t.tables[word]; table != nil && suffix != "(" {
		table.noteUse(suffix)
		return []reference{{table.sheet, table.area(), true}}
	}
	return t.traceName(word)
}

func (t *tracer) traceName(name string) []reference {
	if _, known := t.traced[name]; known || t.names[name] == nil {
		return t.traced[name]
	}
	// A name that leads back to itself may read anything.
	t.traced[name] = wholeSheets(t.sheets)
	var reads []reference
	for _, formula := range t.names[name] {
		for _, read := range t.trace(formula, nil) {
			if !slices.Contains(reads, read) {
				reads = append(reads, read)
			}
		}
	}
	t.traced[name] = reads
	return reads
}

// sheetsOf returns the sheets that stand before a !, such as Jan:Mar. Those of another workbook are none.
func (t *tracer) sheetsOf(qualifier string, own *sheet) []*sheet {
	switch {
	case qualifier == "" && own == nil:
		return t.sheets
	case qualifier == "":
		return []*sheet{own}
	}
	var positions []int
	for name := range strings.SplitSeq(strings.ReplaceAll(strings.Trim(qualifier, "'"), "''", "'"), ":") {
		if position := t.position(name); position >= 0 {
			positions = append(positions, position)
		}
	}
	if positions == nil {
		return nil
	}
	return t.sheets[slices.Min(positions) : slices.Max(positions)+1]
}

func wholeSheets(sheets []*sheet) (reads []reference) {
	for _, s := range sheets {
		reads = append(reads, reference{s, wholeSheet, true})
	}
	return reads
}
