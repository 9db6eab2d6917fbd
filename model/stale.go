package model

import (
	"fmt"
	"strings"
)

// ReadsSource reports whether a row's value comes from its source column.
func (s Step) ReadsSource(row TargetColumn) bool {
	return row.Source != "" && row.Constant == "" && row.Expression == "" && row.Numbering() == nil &&
		row.Origin() == "" && s.AggOf(row) != CountNull
}

// TableNames returns what expressions may call input i, counted from 0. The first name is the one to show.
func TableNames(i int, alias string) []string {
	var names []string
	if alias != "" {
		names = append(names, alias)
	}
	if i == 0 {
		names = append(names, "table")
	}
	return append(names, fmt.Sprintf("table%d", i+1))
}

// SplitSource reads a row's source as alias.column or table2.column. It returns input -1 for a bare name.
func SplitSource(inputs []Input, source string) (input int, column string) {
	for i, in := range inputs {
		for _, name := range TableNames(i, in.Alias) {
			if rest, ok := strings.CutPrefix(source, name+"."); ok {
				return i, rest
			}
		}
	}
	return -1, source
}

// StaleRow is a row whose source is not among its table's source_columns.
type StaleRow struct {
	// Place has the row's position, and for a row of a union's table that table's.
	Place Place
	// Table is the position, from 0, of the input that lacks the column.
	Table          int
	Target, Source string
	// Nearest is a source to use in its place, or "".
	Nearest string
}

// StaleRows lists the step's stale rows.
func (s Step) StaleRows() []StaleRow {
	var stale []StaleRow
	checks := make([]*staleCheck, len(s.Sources)+1)
	for input := range checks {
		if !s.ReadsUnlisted(input) && (input == 0 || s.Spec().Stacks()) {
			mapper := s.mapperOf(input)
			checks[input] = &staleCheck{mapper: mapper, lists: mapper.sourceLists()}
		}
	}
	for ref := range s.Walk() {
		c := checks[ref.Place.Input]
		if c == nil || ref.Place.Key != KeySource {
			continue
		}
		row := c.mapper.TargetColumns[ref.Place.Row-1]
		if !c.mapper.ReadsSource(row) {
			continue
		}
		if table, nearest, isStale := c.lists.check(row.Source); isStale {
			stale = append(stale, StaleRow{
				Place: ref.Place, Table: ref.Table() + table, Target: row.Target, Source: row.Source, Nearest: nearest,
			})
		}
	}
	return stale
}

// staleCheck is what the rows of one mapper are checked against.
type staleCheck struct {
	mapper Step
	lists  sourceLists
}

// mapperOf returns the step itself for input 0, and a stacked table as a step of its own.
func (s Step) mapperOf(input int) Step {
	if input == 0 {
		return s
	}
	in := s.Sources[input-1]
	return Step{SourceAlias: in.Alias, SourceColumns: in.SourceColumns, TargetColumns: in.TargetColumns}
}

// sourceLists holds, for each of a step's tables, its source_columns and the columns that the kind adds.
type sourceLists struct {
	inputs []Input
	names  []*Names
}

func (s Step) sourceLists() sourceLists {
	lists := sourceLists{inputs: s.Inputs()}
	for _, in := range lists.inputs {
		names := &Names{}
		for _, added := range s.AddedColumns() {
			if added.Name != "" {
				names.Add(added.Name)
			}
		}
		for _, column := range in.SourceColumns {
			names.Add(column.Source)
		}
		lists.names = append(lists.names, names)
	}
	return lists
}

// mayHave gives a table that lists no columns the benefit of the doubt.
func (l sourceLists) mayHave(table int, column string) bool {
	_, found := l.names[table].Find(column)
	return found || len(l.inputs[table].SourceColumns) == 0
}

// check reports whether a row's source is stale, and if so which table lacks it and what to use in its place.
func (l sourceLists) check(source string) (table int, nearest string, stale bool) {
	table, column := SplitSource(l.inputs, source)
	if len(l.inputs) == 0 || table >= 0 && l.mayHave(table, column) {
		return 0, "", false
	}
	for i, names := range l.names {
		// A column's own name may start like a table's.
		_, found := names.Find(source)
		if found || table < 0 && l.mayHave(i, column) {
			return 0, "", false
		}
	}
	table = max(table, 0)
	nearest = Nearest(column, l.names[table].List())
	if nearest != "" {
		nearest = strings.TrimSuffix(source, column) + nearest
	}
	return table, nearest, true
}
