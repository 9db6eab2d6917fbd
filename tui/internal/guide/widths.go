package guide

import (
	"context"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// GiveWidths gives a width to each written column that has none, as part of the last edit.
// A copy of a fixed-width column keeps its own, and any other gets that of its longest value.
func GiveWidths(s *session.Session) { measure(s, false) }

// FitWidths makes every written column as wide as its longest value.
func FitWidths(s *session.Session) { measure(s, true) }

func measure(s *session.Session, refits bool) {
	step := s.Step()
	if step.TargetColumns == nil {
		step = edit.PopulateTarget(step, 0, edit.Mappable(step, 0, edit.Offers(step, 0, step.SourceColumns, nil)))
	}
	var names []string
	for _, row := range step.TargetColumns {
		if !row.IsVariable() && (refits || row.Width == 0) {
			names = append(names, row.Target)
		}
	}
	if len(names) == 0 {
		return
	}
	r, index, revision := s.Runner, s.Index(), s.Revision()
	workflow := edit.WithStep(s.Workflow(), index, step)
	s.Say("Measuring the values…")
	jobs.Start(s.Jobs, "widths", func(ctx context.Context) ([]int64, error) {
		return r.Widths(ctx, workflow, index, names)
	}, func(widths []int64, err error) {
		isCurrent := s.Revision() == revision
		if err != nil {
			s.Warn("The widths cannot be measured: %s", err)
			return
		} else if s.Index() != index {
			return
		} else if !isCurrent {
			step = s.Step()
		}
		step = withWidths(step, names, widths, refits)
		if isCurrent && !refits {
			s.Amend(edit.WithStep(s.Workflow(), index, step))
		} else {
			s.Edit("fit the widths", step)
		}
		s.Say("Gave %s room for the longest value. Change that under Fields on tab %s.", screen.Count(len(names), "column"), s.Key("tab-4"))
	})
}

func withWidths(step model.Step, names []string, widths []int64, refits bool) model.Step {
	listed := edit.List(step)
	step.TargetColumns = slices.Clone(step.TargetColumns)
	for i, row := range step.TargetColumns {
		at := slices.Index(names, row.Target)
		if at < 0 || !refits && row.Width != 0 {
			continue
		}
		width := max(widths[at], 1)
		if table, position, found := listed.Find(0, row.Source); found && !refits && edit.Copies(step, row) {
			width = max(width, edit.Table(step, table).SourceColumns[position].Width)
		}
		step.TargetColumns[i].Width = width
	}
	return step
}
