package runner

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"weft/exprparse"
	"weft/model"
)

// Widths returns the characters of the longest value in each of some columns of the step at a position, counted from 0.
func (r *Runner) Widths(ctx context.Context, workflow model.Workflow, step int, columns []string) ([]int64, error) {
	measuring := model.Step{Name: "widths of " + workflow.StepName(step), Source: workflow.StepName(step), Aggregate: true}
	for _, column := range columns {
		measuring.TargetColumns = append(measuring.TargetColumns, model.TargetColumn{
			Target: column, Agg: "max", DType: "bigint", Expression: fmt.Sprintf("func.length(cast(%s, Text))", exprparse.ColumnRef("table", column)),
		})
	}
	workflow.Steps = append(slices.Clone(workflow.Steps[:step+1]), measuring)
	result, err := r.Preview(ctx, workflow, PreviewRequest{})
	if err != nil {
		return nil, err
	}
	widths := make([]int64, len(columns))
	for _, row := range result.Rows {
		for i, cell := range row {
			// A column without values has no length.
			widths[i], _ = strconv.ParseInt(cell.Text, 10, 64)
		}
	}
	return widths, nil
}
