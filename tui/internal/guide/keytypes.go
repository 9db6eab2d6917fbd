package guide

import (
	"context"
	"slices"
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/action"
	"weft/tui/internal/jobs"
	"weft/tui/internal/pick"
	"weft/tui/internal/session"
)

const keyTypesJob = "key types"

func keyTypesAction(s *session.Session) action.Action {
	return action.Action{
		Name: "match-key-types", Title: "Match Key Types", Hint: "match key types",
		Help:     "give a join's keys one type where theirs differ",
		Group:    action.Shaping,
		Disabled: func() string { return action.Unless(len(keyClashes(s)) > 0, "no key of a join has two types") },
		Run:      func() { matchKeyTypes(s) },
	}
}

func keyClashes(s *session.Session) []edit.KeyClash {
	return edit.KeyClashes(s.Step(), func(table int) (columns []model.SourceColumn) {
		live := s.Table(table).Columns
		names := model.NewNames(model.ColumnNames(live))
		for _, offer := range pick.OfTable(s, table) {
			// A column that is in question has no listed type.
			if at, found := names.Find(offer.Name); found && offer.DType == "" {
				offer.DType = live[at].Type.String()
			}
			columns = append(columns, model.SourceColumn{Source: offer.Name, DType: offer.DType})
		}
		return columns
	})
}

func matchKeyTypes(s *session.Session) {
	r, workflow, index, revision := s.Runner, s.Workflow(), s.Index(), s.Revision()
	clashes := keyClashes(s)
	jobs.Start(s.Jobs, keyTypesJob, func(ctx context.Context) ([]edit.KeyClash, error) {
		return losslessTypes(ctx, r, workflow, index, clashes), nil
	}, func(clashes []edit.KeyClash, _ error) {
		if s.Revision() != revision || s.Index() != index {
			return
		}
		step := s.Step()
		var said []string
		for _, clash := range clashes {
			step = edit.MatchAs(step, clash)
			said = append(said, DescribeTypedKey(step.Sources[clash.Table].JoinMap[clash.Key]))
		}
		s.Edit("match the keys' types", step)
		s.Say("Now matching %s.", strings.Join(said, ", "))
	})
}

// losslessTypes keeps each clash's own type if all the text converts to it, so that 007 meets 7. Otherwise it takes text.
func losslessTypes(ctx context.Context, r *runner.Runner, workflow model.Workflow, index int, clashes []edit.KeyClash) []edit.KeyClash {
	chosen := slices.Clone(clashes)
	for i := range chosen {
		chosen[i].DType = "text"
	}
	for i, clash := range clashes {
		step := workflow.Steps[index]
		for _, other := range chosen {
			step = edit.MatchAs(step, other)
		}
		losses, err := r.Losses(ctx, edit.WithStep(workflow, index, edit.MatchAs(step, clash)), workflow.StepName(index))
		if err == nil && !slices.ContainsFunc(losses, func(loss model.Loss) bool { return loss.Setting == model.KeyJoinMap }) {
			chosen[i] = clash
		}
	}
	return chosen
}

// DescribeTypedKey is DescribeKey with the type in which the key is matched, if it has one.
func DescribeTypedKey(key model.JoinKey) string {
	if key.DType == "" {
		return DescribeKey(key)
	}
	return DescribeKey(key) + " as " + key.DType
}
