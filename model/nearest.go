package model

import (
	"fmt"
	"strings"
)

// longestCompared bounds the quadratic distance table.
const longestCompared = 64

// Distance counts the edits between two names, ignoring case. A swap of neighbours is one edit.
func Distance(a, b string) int {
	x, y := []rune(Fold(a)), []rune(Fold(b))
	x, y = x[:min(len(x), longestCompared)], y[:min(len(y), longestCompared)]
	older := make([]int, len(y)+1)
	last := make([]int, len(y)+1)
	row := make([]int, len(y)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(x); i++ {
		older, last, row = last, row, older
		row[0] = i
		for j := 1; j <= len(y); j++ {
			cost := 1
			if x[i-1] == y[j-1] {
				cost = 0
			}
			row[j] = min(last[j]+1, row[j-1]+1, last[j-1]+cost)
			if i > 1 && j > 1 && x[i-1] == y[j-2] && x[i-2] == y[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(y)]
}

// Nearest returns the candidate that name most likely means, or "" if none is close.
func Nearest(name string, candidates []string) string {
	best := ""
	bestScore := 0.5
	folded := Fold(name)
	for _, candidate := range candidates {
		other := Fold(candidate)
		score := float64(Distance(name, candidate)) / float64(max(len([]rune(folded)), len([]rune(other)), 1))
		if min(len(folded), len(other)) >= 3 && (strings.Contains(folded, other) || strings.Contains(other, folded)) {
			score /= 2
		}
		if score < bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// Choose returns a sentence that offers the nearest candidate, or lists some when none is close.
func Choose(name string, candidates []string) string {
	const listed = 20
	switch nearest := Nearest(name, candidates); {
	case nearest != "":
		return fmt.Sprintf("Did you mean %s?", nearest)
	case len(candidates) == 0:
		return "There are none to choose from."
	case len(candidates) > listed:
		return fmt.Sprintf("Choose from %s and %d more.", strings.Join(candidates[:listed], ", "), len(candidates)-listed)
	}
	return fmt.Sprintf("Choose from %s.", strings.Join(candidates, ", "))
}
