package edit

import (
	"fmt"
	"strings"

	"weft/model"
)

// Repeats finds the numbered columns NAME_1, NAME_2 and so on, as OCCURS makes them.
// Those that take turns are occurrences of one group, and come together.
func Repeats(columns []string) (groups []model.Lists) {
	names := model.NewNames(columns)
	var leading [][]int
	for _, column := range columns {
		stem, isFirst := strings.CutSuffix(column, "_1")
		if !isFirst || stem == "" {
			continue
		}
		list := model.List{Name: stem}
		var positions []int
		for at, found := names.Find(column); found; at, found = names.Find(fmt.Sprint(stem, "_", len(positions)+1)) {
			list.Values = append(list.Values, names.List()[at])
			positions = append(positions, at)
		}
		if len(positions) < 2 {
			continue
		}
		group := 0
		for group < len(groups) && !takesTurns(leading[group], positions) {
			group++
		}
		if group == len(groups) {
			groups = append(groups, nil)
			leading = append(leading, positions)
		}
		groups[group] = append(groups[group], list)
	}
	return groups
}

// takesTurns reports whether each of some positions is after its like in first, and before the next of those.
func takesTurns(first, positions []int) bool {
	if len(first) != len(positions) {
		return false
	}
	for i, at := range positions {
		if at < first[i] || i+1 < len(first) && at > first[i+1] {
			return false
		}
	}
	return true
}

// UnpivotRepeats makes the step give a row for each occurrence of a group. Its number is GCID, and the input row's is GK.
func UnpivotRepeats(step model.Step, group model.Lists) model.Step {
	names := sourceNames(step.SourceColumns)
	step.Normalize = &model.Unpivot{Index: names.AddFree("GCID_" + group[0].Name), Key: names.AddFree("GK_" + group[0].Name)}
	for _, list := range group {
		step.Normalize.Values = append(step.Normalize.Values, model.List{Name: names.AddFree(list.Name), Values: list.Values})
	}
	return step
}
