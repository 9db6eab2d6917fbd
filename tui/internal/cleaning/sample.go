package cleaning

import (
	"context"
	"slices"

	"weft/model"
	"weft/runner"
	"weft/tui/internal/grid"
	"weft/tui/internal/jobs"
)

const (
	sampleJob  = "try cleaners"
	sampleRows = 200
)

// sample holds the column's first distinct values: as they are, as they are cleaned, and with one more cleaner.
type sample struct {
	rows *grid.Rows
	// err says why the last of these is missing.
	err error
}

// attempt is a chain of cleaners to show under a title.
type attempt struct {
	title string
	chain []model.Cleaner
}

func (p *picker) try() {
	if p.Place.Row == 0 {
		return
	}
	attempts := []attempt{{"after", p.chain}}
	if cleaner, ok := p.candidate(); ok && !p.inApplied {
		attempts = append(attempts, attempt{"with " + Describe([]model.Cleaner{cleaner}), append(slices.Clip(p.chain), cleaner)})
	}
	r := p.s.Runner
	workflow := p.s.Workflow()
	place := p.Place
	place.Key = model.KeyClean
	jobs.Soon(p.s.Jobs, sampleJob, func(ctx context.Context) (table runner.ExprPreview, _ error) {
		for _, a := range attempts {
			trial, err := r.Try(ctx, workflow, runner.TryRequest{Place: place, Clean: a.chain, Limit: sampleRows})
			if err == nil && model.HasErrors(trial.Problems) {
				err = &runner.ProblemsError{Problems: trial.Problems}
			}
			if err != nil {
				return table, err
			}
			if slices.ContainsFunc(a.chain, spansRows) {
				// One value has several results, so the rows are shown as they are.
				table = trial
				table.Columns[0].Name, table.Columns[len(table.Columns)-1].Name = "before", a.title
				continue
			}
			table = beside(table, trial, a)
		}
		return table, nil
	}, func(table runner.ExprPreview, err error) {
		for _, row := range table.Rows {
			for i, column := range table.Columns {
				// Without quotes, trimming would seem to do nothing.
				if column.Type.Is(model.Text) {
					row[i].Text = "“" + row[i].Text + "”"
				}
			}
		}
		p.sample.rows.Show(table.Columns, table.Rows)
		p.sample.err = err
	})
}

func spansRows(c model.Cleaner) bool { return c.Fills() || c.Splits() }

// beside adds a trial's results to a table, by the value that each came from.
func beside(table, trial runner.ExprPreview, a attempt) runner.ExprPreview {
	if len(trial.Columns) != 2 {
		return table
	}
	first, results := table.Columns == nil, map[model.Cell]model.Cell{}
	if first {
		table.Columns = []model.Column{{Name: "before", Type: trial.Columns[0].Type}}
	}
	for _, row := range trial.Rows {
		if _, seen := results[row[0]]; !seen && first {
			table.Rows = append(table.Rows, model.Row{row[0]})
		}
		results[row[0]] = row[1]
	}
	if len(a.chain) == 0 {
		return table
	}
	table.Columns = append(table.Columns, model.Column{Name: a.title, Type: trial.Columns[1].Type})
	var rows []model.Row
	for _, row := range table.Rows {
		if result, ok := results[row[0]]; ok {
			rows = append(rows, append(row, result))
		}
	}
	table.Rows = rows
	return table
}
