package preview

import (
	"slices"

	"weft/model"
)

// WithOwnErrors adds to a check's problems the errors that only reading the rows has shown, as those of a pattern's files.
func (p *Preview) WithOwnErrors(checked []model.Problem) []model.Problem {
	var own []model.Problem
	for _, problem := range p.result.Problems {
		isKnown := slices.ContainsFunc(checked, func(other model.Problem) bool { return other.Place == problem.Place })
		if problem.Severity == model.Error && !isKnown && p.current() {
			own = append(own, problem)
		}
	}
	return append(own, checked...)
}
