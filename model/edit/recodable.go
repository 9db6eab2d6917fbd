package edit

import (
	"fmt"
	"slices"

	"weft/model"
)

// Counted is a column whose values a person has before them.
type Counted struct {
	Column model.Column
	// OfSource is true for a column that the mapper reads, and false for one that the step gives.
	OfSource bool
}

// RowToRecode returns the position of the row on which a last cleaner would meet a column's values just as they are shown.
// natural has the type of each row's value after its cleaners.
func RowToRecode(step model.Step, counted Counted, natural []model.Type) (int, error) {
	if counted.OfSource {
		return onlyReader(step, counted.Column.Name)
	}
	name, shown := counted.Column.Name, counted.Column.Type
	at := slices.IndexFunc(step.TargetColumns, func(row model.TargetColumn) bool { return row.Target == name })
	if at < 0 || at >= len(natural) {
		return 0, fmt.Errorf("%s has no target row of its own to hold a recode. Add one, or recode it in a later step", name)
	}
	row := step.TargetColumns[at]
	switch agg := step.AggOf(row); {
	case row.Constant != "" || row.Numbering() != nil:
		return 0, fmt.Errorf("%s is a constant or a sequence, which takes no cleaners", name)
	case agg != "" && agg != model.Group:
		return 0, fmt.Errorf("these values are summaries, and cleaners come before that. Recode %s in a later step, or its source's values", name)
	case natural[at] != shown && !shown.Is(model.Text):
		return 0, fmt.Errorf("%s is %s until after its cleaners, so a recode would meet other values. Set its type to %[2]s first", name, natural[at])
	}
	return at, nil
}

func onlyReader(step model.Step, source string) (int, error) {
	reads := func(row model.TargetColumn) bool {
		return step.ReadsSource(row) && model.Fold(row.Source) == model.Fold(source)
	}
	at := slices.IndexFunc(step.TargetColumns, reads)
	switch {
	case at < 0:
		return 0, fmt.Errorf("no target row reads %s. Propagate it first", source)
	case slices.ContainsFunc(step.TargetColumns[at+1:], reads):
		return 0, fmt.Errorf("several target rows read %s. Recode the values of one of them", source)
	case len(step.TargetColumns[at].Clean) > 0:
		return 0, fmt.Errorf("the row %s has cleaners already. Recode its values, and not the source's", step.TargetColumns[at].Target)
	}
	return at, nil
}

// RecodeCounted is Recode on the row of RowToRecode. Where nothing converts the row's values, its type is left to follow
// the new ones, so that a word among numbers is not lost.
func RecodeCounted(row *model.TargetColumn, counted Counted, natural model.Type, added []model.Recoding) {
	if typeOf(row.DType) == natural && !counted.Column.Type.Is(model.Text) {
		row.TypeChosen = false
	}
	Recode(row, added)
}
