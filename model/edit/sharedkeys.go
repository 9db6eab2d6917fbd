package edit

import (
	"slices"

	"weft/model"
)

// isSharedKey reports whether a column's bare name means a key that a right or full join takes from either side.
func isSharedKey(step model.Step, table int, column string) bool {
	lists := func(in model.Input) bool { return sourceNames(in.SourceColumns).Taken(column) }
	return meetsKeptRows(step, table, column) && !slices.ContainsFunc(step.Sources[:table], lists)
}

// meetsKeptRows reports whether a column is matched, directly or through other keys, with a table whose unmatched rows stay.
func meetsKeptRows(step model.Step, table int, column string) bool {
	for later := table + 1; later < len(step.Sources); later++ {
		in := step.Sources[later]
		for _, key := range in.JoinMap {
			owner, name := model.SplitSource(step.Sources, key.A)
			if owner >= 0 && owner != table || model.Fold(name) != model.Fold(column) {
				continue
			}
			_, partner := model.SplitSource(step.Sources, key.B)
			if in.KeepsUnmatched() || meetsKeptRows(step, later, partner) {
				return true
			}
		}
	}
	return false
}

// SetJoinType says which rows the join of a table keeps. The rows that read a key follow, so that they have it from either side.
func SetJoinType(step model.Step, table int, joinType string) model.Step {
	before := step
	in := Table(step, table)
	in.JoinType = joinType
	if joinType == "cross" {
		in.JoinMap = nil
	}
	step = WithTable(step, table, in)
	listed := List(step)
	return mapRows(step, func(_ int, row *model.TargetColumn) bool {
		owner, position, ok := listed.Find(0, row.Source)
		if !ok {
			return false
		}
		column := step.Sources[owner].SourceColumns[position].Source
		if isSharedKey(before, owner, column) == isSharedKey(step, owner, column) {
			return false
		}
		row.Source = SourceName(step, owner, column)
		return true
	})
}

// KeyClash is a key of a join whose two columns have types that cannot be matched.
type KeyClash struct {
	// Table and Key are positions in sources and in that table's join_map.
	Table, Key int
	// DType is that of the column which is not text, or text if neither is.
	DType string
}

// KeyClashes lists a join's keys that cannot be matched. columns gives those of a table.
func KeyClashes(step model.Step, columns func(table int) []model.SourceColumn) []KeyClash {
	if !step.Spec().Matches() {
		return nil
	}
	for table := range step.Sources {
		step = WithSourceColumns(step, table, columns(table))
	}
	var clashes []KeyClash
	for table, in := range step.Sources {
		earlier := List(model.Step{Kind: step.Kind, Sources: step.Sources[:table]})
		own := List(model.Step{SourceColumns: in.SourceColumns})
		for i, key := range in.JoinMap {
			_, name := model.SplitSource(step.Sources, key.B)
			a, b := earlier.DType(0, key.A), own.DType(0, name)
			if key.DType != "" || Comparable(a, b) {
				continue
			}
			clash := KeyClash{Table: table, Key: i, DType: "text"}
			if typeOf(a).Is(model.Text) {
				clash.DType = b
			} else if typeOf(b).Is(model.Text) {
				clash.DType = a
			}
			clashes = append(clashes, clash)
		}
	}
	return clashes
}

// MatchAs gives the key of a clash the type to match in.
func MatchAs(step model.Step, clash KeyClash) model.Step {
	in := Table(step, clash.Table)
	key := in.JoinMap[clash.Key]
	key.DType = clash.DType
	in.JoinMap = replaced(in.JoinMap, clash.Key, key)
	return WithTable(step, clash.Table, in)
}
