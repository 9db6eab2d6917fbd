package match

import "slices"

// evidence is how strongly the values of two columns say that they are the same.
type evidence uint8

const (
	noEvidence evidence = iota
	// onlyType is for the last column of a type on either side.
	onlyType
	weakShape
	weakOverlap
	// From here on, evidence that no other pair rivals makes a match.
	namedShape
	sameShape
	overlap
	overlapAndName
)

// clue is the evidence for a source column.
type clue struct {
	source int
	evidence
}

// strongest is the best evidence for a column, and how many columns of the other table have it.
type strongest struct {
	evidence
	count int
}

func (s *strongest) add(e evidence) {
	if e > s.evidence {
		*s = strongest{evidence: e}
	}
	if e == s.evidence {
		s.count++
	}
}

// byValue matches and offers, among the columns that no name settled, those whose values are alike.
func (a *assignment) byValue() {
	sources, targets := free(a.source.Columns), free(a.target.Columns)
	holders := map[string][]int{}
	for _, source := range sources {
		for _, value := range a.source.profiles[source].telling {
			holders[value] = append(holders[value], source)
		}
	}
	lastOfType := a.lastOfType(sources, targets)
	ofSource := make([]strongest, len(a.source.Columns))
	ofTarget := make([]strongest, len(a.target.Columns))
	clues := make([][]clue, len(a.target.Columns))
	shared := make([]int, len(a.source.Columns))
	for _, target := range targets {
		clear(shared)
		wanted := &a.target.profiles[target]
		for _, value := range wanted.telling {
			for _, source := range holders[value] {
				shared[source]++
			}
		}
		promised := shapeNamed(a.target.whole[target])
		for _, source := range sources {
			offered := &a.source.profiles[source]
			e := weigh(offered, wanted, shared[source], promised)
			switch {
			case e == noEvidence && lastOfType[wanted.family] && offered.family == wanted.family:
				e = onlyType
			case e == noEvidence:
				continue
			case (e == weakOverlap || e == overlap) && a.isNamesake(source, target):
				e = overlapAndName
			}
			ofSource[source].add(e)
			ofTarget[target].add(e)
			clues[target] = keepBest(clues[target], clue{source, e}, func(x, y clue) bool { return x.evidence > y.evidence })
		}
	}
	for _, target := range targets {
		for _, c := range clues[target] {
			alone := strongest{c.evidence, 1}
			a.follow(c, target, ofSource[c.source] == alone && ofTarget[target] == alone)
		}
	}
}

// follow makes a match or an offer of a clue, unless the names speak against it.
func (a *assignment) follow(c clue, target int, unrivalled bool) {
	placeholder := isPlaceholder(a.source.whole[c.source]) || isPlaceholder(a.target.whole[target])
	if a.contradict(c.source, target) || c.evidence == onlyType && !placeholder {
		return
	}
	candidate := Candidate{Source: c.source, Reason: a.describe(c)}
	open := !a.tiedSource[c.source] && !a.tiedTarget[target]
	if unrivalled && open && c.evidence >= namedShape && !a.qualifies(c.source, target) {
		a.accept(target, candidate)
	} else {
		a.choices[target].Offers = append(a.choices[target].Offers, candidate)
	}
}

func (a *assignment) describe(c clue) string {
	title := a.source.profiles[c.source].shape.title
	switch c.evidence {
	case onlyType:
		return "the only other " + a.source.Columns[c.source].Type.String()
	case namedShape:
		return "holds " + title
	case weakShape, sameShape:
		return "both hold " + title
	case overlapAndName:
		return "similar name, same values"
	}
	return "same values"
}

// weigh is given how many telling values two columns share, and the shape that the target's name promises.
func weigh(offered, wanted *profile, shared int, promised string) evidence {
	fewer := min(len(offered.telling), len(wanted.telling))
	overlaps := shared >= 2 && 2*shared >= fewer
	switch {
	case !converts(offered, wanted):
		return noEvidence
	case overlaps && (offered.family == texts || offered.family == uuids):
		return overlap
	case overlaps && shared >= 3 && 5*shared >= 4*fewer:
		return overlap
	case overlaps:
		return weakOverlap
	case offered.shape.title == "":
		return noEvidence
	case offered.shape == wanted.shape && offered.shape.weak:
		return weakShape
	case offered.shape == wanted.shape:
		return sameShape
	case offered.shape.title == promised:
		return namedShape
	}
	return noEvidence
}

func (a *assignment) isNamesake(source, target int) bool {
	return slices.ContainsFunc(a.links[target], func(l link) bool { return l.source == source })
}

// lastOfType finds the families, text aside, that one of the sources has and one of the targets.
func (a *assignment) lastOfType(sources, targets []int) (last [uuids + 1]bool) {
	var offered, wanted [uuids + 1]int
	for _, source := range sources {
		offered[a.source.profiles[source].family]++
	}
	for _, target := range targets {
		wanted[a.target.profiles[target].family]++
	}
	for f := numbers; f <= uuids; f++ {
		last[f] = offered[f] == 1 && wanted[f] == 1
	}
	return last
}
