package match

import (
	"cmp"
	"slices"

	"weft/model"
)

// Named returns a table of which only the columns' names are known.
func Named(names []string) Table {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i].Name = name
	}
	return Table{Columns: columns}
}

// LikeliestFirst orders names for a person to pick from: the match or the offers for name, and then the others by spelling.
func LikeliestFirst(name string, names []string) []string {
	rank := make(map[string]int, len(names))
	for _, other := range names {
		rank[other] = mostOffers + model.Distance(name, other)
	}
	for i, candidate := range Columns(Named(names), Named([]string{name}))[0].Ranked() {
		rank[names[candidate.Source]] = i
	}
	return slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
}
