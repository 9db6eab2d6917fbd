package edit_test

import (
	"slices"
	"testing"

	"weft/model"
	"weft/model/edit"
)

func TestAComparisonsKeysFollowItsTablesAndNotItsResult(t *testing.T) {
	rows := []model.TargetColumn{{Target: "id", Source: "id"}}
	passing := model.Step{Kind: model.Compare, Keys: []string{"id"}, Sources: []model.Input{{Source: "a"}, {Source: "b"}}, TargetColumns: rows}
	mapped := passing
	mapped.Sources = []model.Input{{Source: "a", TargetColumns: rows}, {Source: "b", TargetColumns: rows}}
	for name, c := range map[string]struct {
		step model.Step
		want string
	}{
		"the result's row":        {edit.RenameTarget(passing, 0, 0, "n"), "id"},
		"a passing source column": {edit.RenameSource(passing, 0, "id", "n"), "n"},
		"a mapped source column":  {edit.RenameSource(mapped, 0, "id", "n"), "id"},
		"the row of both tables":  {edit.RenameTarget(edit.RenameTarget(mapped, 1, 0, "n"), 2, 0, "n"), "n"},
	} {
		if !slices.Equal(c.step.Keys, []string{c.want}) {
			t.Errorf("renaming %s gave the keys %v", name, c.step.Keys)
		}
	}
}
