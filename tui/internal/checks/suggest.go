package checks

import (
	"fmt"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/runner"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
)

// Suggestions lists the expectations that a column of the result meets now, and that the step lacks. Picking one adds it.
func (c *Checks) Suggestions(profile runner.Profile) (items []dialog.Item) {
	for _, expectation := range suggestedBy(profile) {
		isSame := func(old model.Expectation) bool { return old.Describe() == expectation.Describe() }
		if !slices.ContainsFunc(c.s.Step().Expect, isSame) {
			items = append(items, dialog.Item{
				Label: expectation.Describe(), Detail: "holds for " + screen.Count(profile.Rows, "row"), Pick: func() { c.append(expectation) },
			})
		}
	}
	return items
}

func suggestedBy(profile runner.Profile) (suggested []model.Expectation) {
	// A list of values is worth having where it is short, and each has come several times.
	const longestList, timesSeen = 8, 3
	name, dtype := profile.Column.Name, profile.Column.Type
	values := profile.Rows - profile.Nulls
	if values == 0 {
		return nil
	}
	column := exprparse.ColumnRef("result", name)
	each := func(condition string) {
		if profile.Nulls > 0 {
			condition = fmt.Sprintf("%s is None or %s", column, condition)
		}
		suggested = append(suggested, model.Expectation{Each: condition})
	}
	if profile.Nulls == 0 {
		suggested = append(suggested, model.Expectation{NotNull: []string{name}})
	}
	if profile.Distinct == values && values > 1 {
		suggested = append(suggested, model.Expectation{Unique: []string{name}})
	}
	if dtype.IsNumber() && !strings.HasPrefix(profile.Min.Text, "-") {
		each(column + " >= 0")
	}
	var listed []string
	for _, tally := range profile.Commonest {
		if !tally.Value.Null {
			listed = append(listed, exprparse.QuoteVerbatim(tally.Value.Text))
		}
	}
	if dtype.Is(model.Text) && int64(len(listed)) == profile.Distinct && len(listed) <= longestList && values >= timesSeen*profile.Distinct {
		slices.Sort(listed)
		each(fmt.Sprintf("%s in [%s]", column, strings.Join(listed, ", ")))
	}
	return suggested
}
