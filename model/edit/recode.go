package edit

import (
	"slices"

	"weft/model"
)

// Recode replaces values that a row gives now. It extends a recode at the end of the row's cleaners, or else adds one.
func Recode(row *model.TargetColumn, added []model.Recoding) {
	var earlier []model.Recoding
	chain := slices.Clone(row.Clean)
	if last := len(chain) - 1; last >= 0 && chain[last].IsRecode() {
		earlier = chain[last].Recodings()
		chain = chain[:last]
	}
	if all := thenRecode(earlier, added); len(all) > 0 {
		chain = append(chain, model.NewRecode(all))
	}
	row.Clean = nil
	if len(chain) > 0 {
		row.Clean = chain
	}
}

// thenRecode returns the one list that does what two do in turn.
func thenRecode(first, second []model.Recoding) []model.Recoding {
	later := map[string]string{}
	for _, r := range second {
		later[r.From] = r.To
	}
	var all []model.Recoding
	listed := map[string]bool{}
	for i, r := range slices.Concat(first, second) {
		if to, again := later[r.To]; again && i < len(first) {
			r.To = to
		}
		if !listed[r.From] && (r.From != r.To || r.To == "") {
			all = append(all, r)
		}
		listed[r.From] = true
	}
	return all
}
