package store

import (
	"slices"

	"weft/model"
	"weft/sqlgen/plan"
)

// lossExamples is how many of a column's lost values are shown.
const lossExamples = 5

// CountLosses adds to losses the values that a query loses: in reading file columns that no earlier
// query read, and in its own conversions and expressions.
func (a *Access) CountLosses(losses []model.Loss, query plan.Statement) ([]model.Loss, error) {
	losses, err := a.FinishFiles(losses)
	if err != nil {
		return nil, err
	}
	return a.addOwnLosses(losses, query)
}

// ForeseeLosses is CountLosses for a query that is about to run. It leaves a large file to FinishFiles,
// since the query's own reading of it counts them.
func (a *Access) ForeseeLosses(losses []model.Loss, query plan.Statement) ([]model.Loss, error) {
	losses, err := a.addFileLosses(losses, func(f *file) bool { return !f.NeedsPass(f.read[f.counted:]) })
	if err != nil {
		return nil, err
	}
	return a.addOwnLosses(losses, query)
}

// FinishFiles adds the losses of the columns, of files and of tables on connections, that are not counted yet. It reads what
// queries have left unread, and fails where a file that was taken on trust has not been read rightly.
func (a *Access) FinishFiles(losses []model.Loss) ([]model.Loss, error) {
	losses, err := a.addFileLosses(losses, func(*file) bool { return true })
	if err != nil {
		return nil, err
	}
	return a.addRemoteLosses(losses)
}

func (a *Access) addFileLosses(losses []model.Loss, isDue func(*file) bool) ([]model.Loss, error) {
	defer a.during("counting lost values")()
	for _, f := range a.files {
		if !f.isRead || !isDue(f) {
			continue
		}
		found, err := f.Losses(a.ctx, lazyDuck{a}, f.read[f.counted:], lossExamples)
		if err != nil {
			return nil, err
		}
		f.counted = len(f.read)
		losses = addLosses(losses, found...)
	}
	return losses, nil
}

func (a *Access) addOwnLosses(losses []model.Loss, query plan.Statement) ([]model.Loss, error) {
	defer a.during("counting lost values")()
	stages, err := a.losingStages(query)
	if err != nil {
		return nil, err
	}
	for _, counter := range stages {
		counts, err := a.Rows(counter.CountQuery())
		if err != nil {
			return nil, err
		}
		for i, loss := range counter.Losses {
			loss.Count = Number(counts[0][i])
			if loss.Count == 0 {
				continue
			}
			examples, err := a.Rows(counter.ExamplesQuery(i, lossExamples))
			if err != nil {
				return nil, err
			}
			for _, example := range examples {
				loss.Examples = append(loss.Examples, example[0].Text)
			}
			losses = addLosses(losses, loss)
		}
	}
	return losses, nil
}

// losingStages returns those of a query's counters whose stages may lose something.
func (a *Access) losingStages(query plan.Statement) (stages []plan.LossCounter, err error) {
	if query.LosingStages == "" {
		return query.LossCounters, nil
	}
	rows, err := a.Rows(query.LosingStages)
	for i, stage := range query.LossCounters {
		if slices.ContainsFunc(rows, func(row model.Row) bool { return Number(row[0]) == int64(i) }) {
			stages = append(stages, stage)
		}
	}
	return stages, err
}

// addLosses keeps one entry for each column name and setting.
func addLosses(losses []model.Loss, more ...model.Loss) []model.Loss {
	for _, loss := range more {
		i := slices.IndexFunc(losses, func(old model.Loss) bool { return old.Column == loss.Column && old.Setting == loss.Setting })
		if i < 0 {
			losses = append(losses, loss)
			continue
		}
		sum := &losses[i]
		sum.Count += loss.Count
		if sum.Source != loss.Source {
			sum.Source = ""
		}
		for _, example := range loss.Examples {
			if len(sum.Examples) < lossExamples && !slices.Contains(sum.Examples, example) {
				sum.Examples = append(sum.Examples, example)
			}
		}
	}
	return losses
}
