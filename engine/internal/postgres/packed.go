package postgres

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine"
	"weft/sqlgen/dialect"
)

// A table has at most 1,600 columns, and a row must fit in 8 kB with up to 24 bytes for each value. So wide
// scratch rows are packed: each group of their columns becomes the text of one array, which the server can store apart.
const (
	widestUnpacked = 300
	groupSize      = 40
)

// groupsOf returns the columns that hold packed rows.
func groupsOf(columns []column) []column {
	groups := make([]column, (len(columns)+groupSize-1)/groupSize)
	for i := range groups {
		groups[i] = column{name: fmt.Sprintf("g%d", i+1), native: nativeType{full: "text"}}
	}
	return groups
}

// packQuery packs the rows of a query that has these columns.
func packQuery(query string, columns []column) string {
	names := make([]string, len(columns))
	for i := range names {
		names[i] = fmt.Sprintf("c%d", i+1)
	}
	var groups []string
	for group := range slices.Chunk(names, groupSize) {
		groups = append(groups, fmt.Sprintf("CAST(ARRAY[CAST(%s AS text)] AS text) AS g%d", strings.Join(group, " AS text), CAST("), len(groups)+1))
	}
	return fmt.Sprintf("SELECT %s FROM (\n%s\n) AS unpacked(%s)", strings.Join(groups, ", "), query, strings.Join(names, ", "))
}

// unpacked returns a query, with an alias, for the columns of packed rows.
func unpacked(packed string, columns []column) string {
	var arrays, values []string
	for _, group := range groupsOf(columns) {
		arrays = append(arrays, fmt.Sprintf("CAST(%s AS text[]) AS %[1]s", group.name))
	}
	for i, c := range columns {
		values = append(values, fmt.Sprintf("CAST(g%d[%d] AS %s) AS %s", i/groupSize+1, i%groupSize+1, c.native.full, quoteName(c.name)))
	}
	// OFFSET 0 keeps the server from reading an array anew for each of its items.
	return fmt.Sprintf("(SELECT %s FROM (SELECT %s FROM %s OFFSET 0) AS packed) AS %s", strings.Join(values, ", "), strings.Join(arrays, ", "), packed, engine.FreshName())
}

var itemEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// arrayText spells an array of text.
func arrayText(items []*string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = "NULL"
		if item != nil {
			spelled[i] = `"` + itemEscapes.Replace(*item) + `"`
		}
	}
	return "{" + strings.Join(spelled, ",") + "}"
}

// packer reads CSV as packed rows.
type packer struct {
	in *bufio.Reader
	// pending is the rest of a packed row, as CSV, that Read has not given yet.
	pending string
}

func (p *packer) next() (groups []string, err error) {
	cells, err := engine.ReadRecord(p.in)
	for group := range slices.Chunk(cells, groupSize) {
		groups = append(groups, arrayText(group))
	}
	return groups, err
}

func (p *packer) Read(into []byte) (int, error) {
	if p.pending == "" {
		groups, err := p.next()
		if err != nil {
			return 0, err
		}
		for i, group := range groups {
			groups[i] = `"` + strings.ReplaceAll(group, `"`, `""`) + `"`
		}
		p.pending = strings.Join(groups, ",") + "\n"
	}
	count := copy(into, p.pending)
	p.pending = p.pending[count:]
	return count, nil
}

// inlineBytes bounds the rows that travel inside statements.
const inlineBytes = 32 << 20

// inlineRows collects packed rows where the session can make no temporary table.
type inlineRows struct {
	// groups has the values of each group, row by row.
	groups [][]*string
	bytes  int
}

func newInlineRows(columns []column) *inlineRows {
	return &inlineRows{groups: make([][]*string, len(groupsOf(columns)))}
}

func (r *inlineRows) add(groups []string) error {
	for i, group := range groups {
		r.groups[i] = append(r.groups[i], &group)
		r.bytes += len(group)
	}
	if r.bytes > inlineBytes {
		return fmt.Errorf("the step must hold more than %d MB of rows in the database, and a read replica, or a user without the TEMP privilege, "+
			"has no temporary tables. Copy the table to a file in a step of its own, or use the primary", inlineBytes>>20)
	}
	return nil
}

func (r *inlineRows) addAll(from *packer) error {
	for {
		groups, err := from.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.add(groups)
		}
		if err != nil {
			return err
		}
	}
}

// from returns what to select the packed rows from.
func (r *inlineRows) from() string {
	var arrays, names []string
	for i, group := range r.groups {
		arrays = append(arrays, "CAST("+dialect.Literal(arrayText(group))+" AS text[])")
		names = append(names, fmt.Sprintf("g%d", i+1))
	}
	return fmt.Sprintf("unnest(%s) AS sent(%s)", strings.Join(arrays, ", "), strings.Join(names, ", "))
}
