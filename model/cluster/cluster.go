// Package cluster finds the values of a column that are spellings of one thing.
package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"weft/model"
)

// Value is a text, and the number of rows that have it.
type Value struct {
	Text string
	Rows int64
}

// Cluster is two or more spellings, the commonest first.
type Cluster []Value

// Rows counts the rows of all the spellings.
func (c Cluster) Rows() (rows int64) {
	for _, value := range c {
		rows += value.Rows
	}
	return rows
}

// Recodings turn every spelling into one.
func (c Cluster) Recodings(to string) (recodings []model.Recoding) {
	for _, value := range c {
		if value.Text != to {
			recodings = append(recodings, model.Recoding{From: value.Text, To: to})
		}
	}
	return recodings
}

// group is the values that have the same words.
type group struct {
	members Cluster
	// spelling is that of the first member.
	spelling spelling
	rows     int64
	// rank is the group's position among all, the commonest first.
	rank int
}

// Find returns the clusters among distinct values, those with the most rows first. No value is in two.
func Find(ctx context.Context, values []Value) ([]Cluster, error) {
	groups, err := groupByWords(ctx, slices.SortedFunc(slices.Values(values), commonestFirst))
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.rows, a.rows) })
	typos := newTypoIndex()
	for rank, g := range groups {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.rank = rank
		if meant := typos.place(g); meant != nil {
			meant.members = append(meant.members, g.members...)
			g.members = nil
		}
	}
	var clusters []Cluster
	for _, g := range groups {
		if len(g.members) > 1 {
			slices.SortFunc(g.members, commonestFirst)
			clusters = append(clusters, g.members)
		}
	}
	slices.SortStableFunc(clusters, func(a, b Cluster) int { return cmp.Compare(b.Rows(), a.Rows()) })
	return clusters, nil
}

// groupByWords puts each value with the first that has its letters in the same order, or its words in any.
func groupByWords(ctx context.Context, values []Value) (groups []*group, _ error) {
	bySqueezed, bySorted := map[string]*group{}, map[string]*group{}
	for _, value := range values {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// A recode cannot give empty text, so blanks are no cluster.
		if strings.TrimSpace(value.Text) == "" {
			continue
		}
		s := spell(value.Text)
		squeezed, sorted := s.squeezed(), s.sorted()
		g := cmp.Or(bySqueezed[squeezed], bySorted[sorted])
		if g == nil {
			g = &group{spelling: s}
			groups = append(groups, g)
		}
		g.members = append(g.members, value)
		g.rows += value.Rows
		bySqueezed[squeezed] = g
		if sorted != "" && bySorted[sorted] == nil {
			bySorted[sorted] = g
		}
	}
	return groups, nil
}

// commonestFirst settles a tie in favour of the tidier text.
func commonestFirst(a, b Value) int {
	if a.Rows != b.Rows {
		return cmp.Compare(b.Rows, a.Rows)
	}
	if order := cmp.Compare(untidiness(a.Text), untidiness(b.Text)); order != 0 {
		return order
	}
	return strings.Compare(a.Text, b.Text)
}

// untidiness counts stray spaces, and less so letters that are all of one case.
func untidiness(text string) (faults int) {
	if strings.HasPrefix(text, " ") || strings.HasSuffix(text, " ") || strings.Contains(text, "  ") {
		faults += 2
	}
	if !strings.ContainsFunc(text, unicode.IsUpper) || !strings.ContainsFunc(text, unicode.IsLower) {
		faults++
	}
	return faults
}

// Difference names, in a word or two, how one spelling of a cluster differs from another.
func Difference(a, b string) string {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	lowerA, lowerB := strings.ToLower(a), strings.ToLower(b)
	switch x, y := spell(a), spell(b); {
	case lowerA == lowerB:
		return "case"
	case squeeze(a) == squeeze(b):
		return "spacing"
	case squeeze(lowerA) == squeeze(lowerB):
		return "case, spacing"
	case squeeze(withoutAccents(lowerA)) == squeeze(withoutAccents(lowerB)):
		return "accents"
	case x.squeezed() == y.squeezed():
		return "punctuation"
	case x.sorted() != "" && x.sorted() == y.sorted():
		return "word order"
	}
	return "typo"
}
