package edit

import (
	"cmp"
	"slices"

	"weft/model"
)

// Rows returns the target rows of an input.
func Rows(step model.Step, input int) []model.TargetColumn {
	if input == 0 {
		return step.TargetColumns
	}
	return Table(step, input-1).TargetColumns
}

// WithRows returns the step with the target rows of an input replaced.
func WithRows(step model.Step, input int, rows []model.TargetColumn) model.Step {
	if input == 0 {
		step.TargetColumns = rows
		return step
	}
	in := Table(step, input-1)
	in.TargetColumns = rows
	return WithTable(step, input-1, in)
}

// ChangeRows applies change to a copy of each of the rows at some positions.
func ChangeRows(step model.Step, input int, at []int, change func(*model.TargetColumn)) model.Step {
	rows := slices.Clone(Rows(step, input))
	for _, i := range at {
		change(&rows[i])
	}
	return WithRows(step, input, rows)
}

// mapRows passes every target row of the step through change, and copies only the lists in which it reports one.
func mapRows(step model.Step, change func(input int, row *model.TargetColumn) bool) model.Step {
	for input := range len(step.Sources) + 1 {
		rows, copied := Rows(step, input), false
		for i, row := range rows {
			if change(input, &row) {
				if !copied {
					rows = slices.Clone(rows)
					copied = true
				}
				rows[i] = row
			}
		}
		if copied {
			step = WithRows(step, input, rows)
		}
	}
	return step
}

func targetNames(rows []model.TargetColumn) *model.Names {
	names := &model.Names{}
	for _, row := range rows {
		names.Add(row.Target)
	}
	return names
}

// InsertRow adds a text column with a free name and no value yet.
func InsertRow(step model.Step, input, at int) model.Step {
	rows := Rows(step, input)
	row := model.TargetColumn{Target: targetNames(rows).AddFree("new_column"), DType: "text"}
	return WithRows(step, input, slices.Concat(rows[:at], []model.TargetColumn{row}, rows[at:]))
}

// Split returns the items at some ascending positions, and the others. Neither is nil.
func Split[T any](list []T, at []int) (picked, rest []T) {
	picked = make([]T, 0, len(at))
	rest = make([]T, 0, len(list))
	for i := range list {
		if len(picked) < len(at) && at[len(picked)] == i {
			picked = append(picked, list[i])
		} else {
			rest = append(rest, list[i])
		}
	}
	return picked, rest
}

// Direction is one of the four moves.
type Direction int

// The moves.
const (
	Up Direction = iota
	Down
	ToTop
	ToBottom
)

// Move moves the items at some ascending positions, in their order, and returns where they went.
func Move[T any](list []T, at []int, direction Direction) (moved []T, to []int) {
	to = make([]int, len(at))
	for n, i := range at {
		first, last := n, len(list)-len(at)+n
		to[n] = [...]int{Up: max(i-1, first), Down: min(i+1, last), ToTop: first, ToBottom: last}[direction]
	}
	moved = slices.Clone(list)
	// Each item passes only unpicked ones, provided that those ahead of it have gone first.
	for n := range at {
		if direction == Down || direction == ToBottom {
			n = len(at) - 1 - n
		}
		if from, dest := at[n], to[n]; dest < from {
			copy(moved[dest+1:], moved[dest:from])
		} else {
			copy(moved[from:], moved[from+1:dest+1])
		}
		moved[to[n]] = list[at[n]]
	}
	return moved, to
}

// RemoveStale removes the step's stale rows and nothing else.
func RemoveStale(step model.Step) model.Step {
	stale := map[int][]int{}
	for _, row := range step.StaleRows() {
		stale[row.Place.Input] = append(stale[row.Place.Input], row.Place.Row-1)
	}
	for input, at := range stale {
		_, rest := Split(Rows(step, input), at)
		step = WithRows(step, input, rest)
	}
	return step
}

// SortKeys returns the positions of the sorted rows, the first key first.
func SortKeys(rows []model.TargetColumn) []int {
	var ordered, others []int
	for i := range rows {
		switch sort := rows[i].Sort; {
		case sort == nil:
		case sort.Order != nil:
			ordered = append(ordered, i)
		default:
			others = append(others, i)
		}
	}
	slices.SortStableFunc(ordered, func(a, b int) int { return cmp.Compare(*rows[a].Sort.Order, *rows[b].Sort.Order) })
	return append(ordered, others...)
}

// CycleSort turns a row from unsorted to ascending, to descending, and back. A new key comes after the others.
func CycleSort(step model.Step, at int) model.Step {
	rows := slices.Clone(step.TargetColumns)
	switch sort := rows[at].Sort; {
	case sort == nil:
		keys := append(SortKeys(rows), at)
		rows[at].Sort = &model.Sort{}
		if !slices.Equal(keys, SortKeys(rows)) {
			for n, i := range keys {
				numbered := *rows[i].Sort
				numbered.Order = new(int64(n + 1))
				rows[i].Sort = &numbered
			}
		}
	case !sort.Descending():
		descending := *sort
		descending.Ascending = new(false)
		rows[at].Sort = &descending
	default:
		rows[at].Sort = nil
	}
	step.TargetColumns = rows
	return step
}
