package edit_test

import (
	"slices"
	"testing"

	"weft/model"
	"weft/model/edit"
)

func TestMove(t *testing.T) {
	for _, c := range []struct {
		at        []int
		direction edit.Direction
		want      string
	}{
		{[]int{2}, edit.Up, "acbde"},
		{[]int{0}, edit.Up, "abcde"},
		{[]int{1, 3}, edit.Up, "badce"},
		{[]int{0, 1, 3}, edit.Up, "abdce"},
		{[]int{1, 2}, edit.Down, "adbce"},
		{[]int{2, 4}, edit.Down, "abdce"},
		{[]int{1, 4}, edit.ToTop, "beacd"},
		{[]int{0, 2}, edit.ToBottom, "bdeac"},
	} {
		list := []rune("abcde")
		moved, to := edit.Move(list, c.at, c.direction)
		if string(moved) != c.want {
			t.Errorf("moving %v in direction %d gave %s, want %s", c.at, c.direction, string(moved), c.want)
		}
		for n, i := range c.at {
			if moved[to[n]] != list[i] {
				t.Errorf("moving %v in direction %d reports the wrong places %v", c.at, c.direction, to)
			}
		}
	}
}

func TestInsertedRowIsTextUnderAFreeName(t *testing.T) {
	edits(t, `target_columns: [{target: New_Column, source: a}]`,
		func(s model.Step) model.Step { return edit.InsertRow(s, 0, 0) },
		`target_columns: [{target: "new_column (#2)", dtype: text}, {target: New_Column, source: a}]`)
}

func TestRemoveStaleLeavesRowsThatReadNoColumn(t *testing.T) {
	const listed = "aggregate: true\nsource_columns: [{source: a}]\n"
	const sound = `{target: a, source: a}, {target: k, source: gone, constant: x}, {target: e, source: gone, expression: "1"}, {target: n, source: gone, agg: count_null}`
	edits(t, listed+`target_columns: [{target: old, source: gone}, `+sound+`]`, edit.RemoveStale, listed+`target_columns: [`+sound+`]`)
}

func TestRemoveStaleChecksEachTableOfAUnion(t *testing.T) {
	const first = "kind: union\nsources:\n- {source: x, source_columns: [{source: a}], target_columns: [{target: a, source: a}]}\n"
	edits(t, first+`- {source: y, source_columns: [{source: b}], target_columns: [{target: a, source: a}, {target: b, source: b}]}`,
		edit.RemoveStale,
		first+`- {source: y, source_columns: [{source: b}], target_columns: [{target: b, source: b}]}`)
}

func TestSortKeysCountInTheOrderTheyWereSet(t *testing.T) {
	s := step(t, `target_columns: [{target: a}, {target: b}, {target: c}]`)
	for _, c := range []struct {
		row        int
		keys       []int
		descending bool
	}{{2, []int{2}, false}, {0, []int{2, 0}, false}, {2, []int{2, 0}, true}, {1, []int{2, 0, 1}, false}, {2, []int{0, 1}, false}} {
		s = edit.CycleSort(s, c.row)
		sort := s.TargetColumns[c.row].Sort
		if keys := edit.SortKeys(s.TargetColumns); !slices.Equal(keys, c.keys) || (sort != nil && sort.Descending()) != c.descending {
			t.Fatalf("cycling row %d gave the keys %v and the sort %+v", c.row, keys, sort)
		}
	}
}
