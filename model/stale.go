package model

import (
	"fmt"
	"slices"
	"strings"
)

// ReadsSource reports whether a row's value comes from its source column.
func (s Step) ReadsSource(row TargetColumn) bool {
	return row.Source != "" && row.Constant == "" && row.Expression == "" && row.Numbering() == nil &&
		s.AggOf(row) != CountNull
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
	switch s.Kind {
	case Union:
		var stale []StaleRow
		for i, in := range s.Sources {
			for _, row := range (Step{}).staleAmong(in.TargetColumns, []Input{in}, nil) {
				row.Place.Input, row.Table = i+1, i
				stale = append(stale, row)
			}
		}
		return stale
	case Procedure:
		// Only the database knows the call's outputs.
		return nil
	}
	return s.staleAmong(s.TargetColumns, s.Inputs(), s.madeColumns())
}

// madeColumns names what the read stage adds to the source's own columns.
func (s Step) madeColumns() []string {
	if s.Kind != Normalize || s.Normalize == nil {
		return nil
	}
	made := []string{s.Normalize.Index, s.Normalize.Label, s.Normalize.Key}
	for _, list := range s.Normalize.Values {
		made = append(made, list.Name)
	}
	return slices.DeleteFunc(made, func(name string) bool { return name == "" })
}

func (s Step) staleAmong(rows []TargetColumn, inputs []Input, made []string) []StaleRow {
	listed := make([]*Names, len(inputs))
	for i, in := range inputs {
		listed[i] = NewNames(made)
		for _, column := range in.SourceColumns {
			listed[i].Add(column.Source)
		}
	}
	knows := func(i int, name string) bool {
		_, found := listed[i].Find(name)
		return found || len(inputs[i].SourceColumns) == 0
	}
	var stale []StaleRow
	for n, row := range rows {
		if !s.ReadsSource(row) || len(inputs) == 0 {
			continue
		}
		table, column := SplitSource(inputs, row.Source)
		current := table >= 0 && knows(table, column)
		for i := range inputs {
			_, found := listed[i].Find(row.Source)
			current = current || found || table < 0 && knows(i, column)
		}
		if current {
			continue
		}
		table = max(table, 0)
		nearest := Nearest(column, listed[table].List())
		if nearest != "" {
			nearest = strings.TrimSuffix(row.Source, column) + nearest
		}
		stale = append(stale, StaleRow{Place: Place{Row: n + 1, Key: "source"}, Table: table, Target: row.Target, Source: row.Source, Nearest: nearest})
	}
	return stale
}
