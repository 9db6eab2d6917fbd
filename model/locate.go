package model

import (
	"slices"

	"weft/model/internal/tree"
)

// AllProblems merges a check's problems with the document's own, in the order of the file. It is never nil.
func (d *Document) AllProblems(checked []Problem) []Problem {
	all := append(append([]Problem{}, d.Problems...), d.Locate(checked)...)
	slices.SortStableFunc(all, func(a, b Problem) int { return a.Line - b.Line })
	return all
}

// Locate returns the problems with the line of each one's place.
func (d *Document) Locate(problems []Problem) []Problem {
	located := slices.Clone(problems)
	for i, problem := range located {
		if problem.Line == 0 && problem.Place.Step > 0 && d.file.Root != nil {
			located[i].Line = d.lineOf(problem.Place)
		}
	}
	return located
}

// rowLists names the list that a Place's row counts in, where that is not target_columns.
var rowLists = map[string]string{
	"routes": "routes", "where": "routes", "arguments": "arguments", "source_columns": "source_columns", "join_map": "join_map",
	"dynamic_columns": "dynamic_columns", "key": "dynamic_columns", "label": "dynamic_columns",
	"order": "dynamic_columns", "rows.where": "dynamic_columns",
}

// lineOf follows a place as far as the file has it.
func (d *Document) lineOf(place Place) int {
	at := tree.Entry{Value: d.file.Root, Line: d.file.Root.Line}
	enter := func(key string, position int) {
		entry, found := at.Value.Find(key)
		if !found {
			return
		}
		if at = entry; position > 0 && position <= len(itemsOf(entry.Value)) {
			at = itemsOf(entry.Value)[position-1]
		}
	}
	if !d.oneStep {
		enter("steps", place.Step)
	}
	if place.Input > 0 {
		enter("sources", place.Input)
	}
	if list, special := rowLists[place.Key]; place.Row > 0 && special {
		enter(list, place.Row)
	} else if place.Row > 0 {
		enter("target_columns", place.Row)
	}
	enter(place.Key, 0)
	return at.Line
}
