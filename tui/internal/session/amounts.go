package session

import (
	"context"
	"reflect"
	"slices"
	"strconv"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/sqlgen/catalog"
	"weft/tui/internal/jobs"
)

const amountsJob = "places of amounts"

// amount is a row that reads numbers from text. Bare numeric would show its 1,234.50 as 1234.5.
type amount struct {
	row model.TargetColumn
	// places is the expression that counts a value's decimal places.
	places string
}

// typeAmounts gives a fixed number of places to the new amounts of a step, if all their text shows that they are money.
func (s *Session) typeAmounts(index int, before model.Step, natural []model.Type) {
	step := s.Workflow().Steps[index]
	if len(natural) != len(step.TargetColumns) {
		return
	}
	var amounts []amount
	isNew := s.Jobs.Running(amountsJob)
	for i, row := range step.TargetColumns {
		if row.TypeChosen || natural[i] != model.Of(model.Numeric) || row.DType != "" && row.DType != natural[i].String() {
			continue
		}
		if places, isAmount := catalog.AmountPlaces(step, row, edit.Reference(step, row.Source)); isAmount {
			amounts = append(amounts, amount{row, places})
			isNew = isNew || !slices.ContainsFunc(before.TargetColumns, amounts[len(amounts)-1].is)
		}
	}
	if !isNew || len(amounts) == 0 {
		return
	}
	r, workflow := s.Runner, edit.WithStep(s.Workflow(), index, countingPlaces(step, amounts))
	jobs.Start(s.Jobs, amountsJob, func(ctx context.Context) (runner.Result, error) {
		return r.Preview(ctx, workflow, runner.PreviewRequest{Step: workflow.StepName(index), Limit: 1})
	}, func(counted runner.Result, err error) {
		// A step that cannot be read keeps bare numeric, which holds every value.
		if err == nil && len(counted.Rows) == 1 && index < len(s.Workflow().Steps) {
			s.setPlaces(index, amounts, counted.Rows[0])
		}
	})
}

// is reports whether a row has the amount's value and type.
func (a amount) is(row model.TargetColumn) bool {
	row.Target, row.Sort = a.row.Target, a.row.Sort
	return reflect.DeepEqual(row, a.row)
}

// countingPlaces returns a step that reads the same rows, and gives the most places of each amount.
func countingPlaces(step model.Step, amounts []amount) model.Step {
	counting := edit.OnlyReading(step)
	counting.Aggregate = true
	for i, a := range amounts {
		counting.TargetColumns = append(counting.TargetColumns, model.TargetColumn{Target: strconv.Itoa(i), Expression: a.places, Agg: "max"})
	}
	return counting
}

func (s *Session) setPlaces(index int, amounts []amount, counts model.Row) {
	const digits, cents, mostPlaces = 18, 2, 4
	step := s.Workflow().Steps[index].Clone()
	var retyped []edit.Retyped
	for i, a := range amounts {
		places, _ := strconv.Atoi(counts[i].Text)
		if at := slices.IndexFunc(step.TargetColumns, a.is); at >= 0 && places >= cents && places <= mostPlaces {
			row := &step.TargetColumns[at]
			row.DType = model.Decimal(digits, places).String()
			retyped = append(retyped, edit.Retyped{Target: row.Target, DType: row.DType})
		}
	}
	if len(retyped) > 0 {
		s.Amend(edit.WithStep(s.Workflow(), index, step))
		s.sayRetyped(retyped)
	}
}
