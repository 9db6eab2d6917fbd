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

// lineOf follows a place as far as the file has it.
func (d *Document) lineOf(place Place) int {
	at := tree.Entry{Value: d.file.Root, Line: d.file.Root.Line}
	enter := func(key Setting, position int) {
		entry, found := at.Value.Find(string(key))
		if !found {
			return
		}
		at = entry
		if position > 0 && position <= len(itemsOf(entry.Value)) {
			at = itemsOf(entry.Value)[position-1]
		}
	}
	if !d.oneStep {
		enter(keySteps, place.Step)
	}
	if place.Input > 0 {
		enter(KeySources, place.Input)
	}
	if place.Row > 0 {
		enter(place.Key.List(), place.Row)
	}
	enter(place.Key, 0)
	return at.Line
}
