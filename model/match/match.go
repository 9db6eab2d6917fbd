// Package match pairs the columns of a source with those of a target: by name, and then by type and sampled values.
// A wrong match is worse than none, so a tie or a doubt is only offered.
package match

import (
	"cmp"
	"fmt"
	"slices"

	"weft/model"
)

// Column is one column of either table. Its type and values may be unknown.
type Column struct {
	Name   string
	Type   model.Type
	Values []string
	// Taken keeps it out of the matching. Its name still counts towards a prefix that the table's columns share.
	Taken bool
}

// Table is a source or a target. With the Name customers, its id is also a customer_id.
type Table struct {
	Name    string
	Columns []Column
}

// Sampled returns columns with their values in some rows.
func Sampled(columns []model.Column, rows []model.Row) []Column {
	sampled := make([]Column, len(columns))
	for i, column := range columns {
		sampled[i] = Column{Name: column.Name, Type: column.Type}
		for _, row := range rows {
			if !row[i].Null {
				sampled[i].Values = append(sampled[i].Values, row[i].Text)
			}
		}
	}
	return sampled
}

// Candidate is a source column, by its position, and why it may be the one.
type Candidate struct {
	Source int
	Reason string
}

// Choice is the outcome for one target column.
type Choice struct {
	// Match is nil where no source column is sure. Offers are then the doubtful ones that match nothing else, the best first.
	Match  *Candidate
	Offers []Candidate
}

// Ranked returns the match, or else the offers.
func (c Choice) Ranked() []Candidate {
	if c.Match != nil {
		return []Candidate{*c.Match}
	}
	return c.Offers
}

// mostOffers bounds a column's offers, and mostKept the candidates that are remembered for it.
const mostOffers, mostKept = 3, 8

// Columns matches one to one, and returns a choice for each column of the target.
func Columns(source, target Table) []Choice {
	source.Columns, target.Columns = slices.Clone(source.Columns), slices.Clone(target.Columns)
	a := &assignment{
		matcher: newMatcher(source, target),
		choices: make([]Choice, len(target.Columns)), links: make([][]link, len(target.Columns)),
		tiedSource: make([]bool, len(source.Columns)), tiedTarget: make([]bool, len(target.Columns)),
	}
	a.byName()
	a.byValue()
	for target := range a.choices {
		a.settleOffers(target)
	}
	return a.choices
}

// assignment is a matching under way. It marks the columns that it has matched as taken.
type assignment struct {
	*matcher
	choices []Choice
	// links has each target column's best candidates by name.
	links                  [][]link
	tiedSource, tiedTarget []bool
}

func free(columns []Column) (positions []int) {
	for i, column := range columns {
		if !column.Taken {
			positions = append(positions, i)
		}
	}
	return positions
}

func (a *assignment) accept(target int, candidate Candidate) {
	a.choices[target].Match = &candidate
	a.source.Columns[candidate.Source].Taken = true
	a.target.Columns[target].Taken = true
}

// keepBest inserts an item into a short list that is in order.
func keepBest[T any](best []T, item T, better func(a, b T) bool) []T {
	at := len(best)
	for at > 0 && better(item, best[at-1]) {
		at--
	}
	if at == mostKept {
		return best
	}
	return slices.Insert(best[:min(len(best), mostKept-1)], at, item)
}

// byName takes the sure links grade by grade. Within a grade, a column that has two is tied, and stays unmatched.
func (a *assignment) byName() {
	var byGrade [worstSureGrade + 1][]link
	a.eachNamesake(func(links []link) {
		for _, l := range links {
			a.links[l.target] = keepBest(a.links[l.target], l, func(x, y link) bool { return x.difference < y.difference })
			if l.sure() {
				byGrade[l.grade()] = append(byGrade[l.grade()], l)
			}
		}
	})
	for _, links := range byGrade {
		links = slices.DeleteFunc(links, func(l link) bool { return a.source.Columns[l.source].Taken || a.target.Columns[l.target].Taken })
		ofSource, ofTarget := make([]int, len(a.source.Columns)), make([]int, len(a.target.Columns))
		for _, l := range links {
			ofSource[l.source]++
			ofTarget[l.target]++
		}
		for _, l := range links {
			if ofSource[l.source] > 1 || ofTarget[l.target] > 1 || a.tiedSource[l.source] || a.tiedTarget[l.target] {
				a.tiedSource[l.source] = true
				a.tiedTarget[l.target] = true
			} else {
				a.accept(l.target, Candidate{l.source, l.String()})
			}
		}
	}
}

// settleOffers puts a column's offers by name before those by value, and drops the sources that have been matched.
func (a *assignment) settleOffers(target int) {
	choice := &a.choices[target]
	var all []Candidate
	for _, l := range a.links[target] {
		all = append(all, Candidate{l.source, a.doubt(l)})
	}
	all = append(all, choice.Offers...)
	choice.Offers = nil
	for _, candidate := range all {
		repeated := slices.ContainsFunc(choice.Offers, func(c Candidate) bool { return c.Source == candidate.Source })
		if choice.Match == nil && !repeated && !a.source.Columns[candidate.Source].Taken && len(choice.Offers) < mostOffers {
			choice.Offers = append(choice.Offers, candidate)
		}
	}
}

// doubt says why a link is no more than an offer.
func (a *assignment) doubt(l link) string {
	switch {
	case l.difference&otherType != 0:
		return fmt.Sprintf("%s, but %s is not %s", l, a.source.Columns[l.source].Type, a.target.Columns[l.target].Type)
	case l.sure():
		return l.String() + ", but tied with another"
	}
	return l.String()
}

// Pair is a source column and a target column whose names may mean the same.
type Pair struct {
	Source, Target int
	// Sure is false where they differ in a word that may not mean the same, as customer_no and customer_id do.
	Sure bool
}

// Namesakes lists all the pairs, not one to one, in which neither name has a word that the other lacks. The closest come first.
func Namesakes(source, target Table) []Pair {
	var all []link
	newMatcher(source, target).eachNamesake(func(links []link) {
		for _, l := range links {
			if l.difference < otherAffix {
				all = append(all, l)
			}
		}
	})
	slices.SortStableFunc(all, func(a, b link) int { return cmp.Or(a.grade()-b.grade(), a.source-b.source) })
	pairs := make([]Pair, len(all))
	for i, l := range all {
		pairs[i] = Pair{l.source, l.target, l.sure()}
	}
	return pairs
}
