package runner

import (
	"context"
	"errors"
	"fmt"

	"weft/engine"
	"weft/runner/internal/store"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// plainError gives a cancellation as itself, and a statement's own reason to stop without the engine's wrapping.
func plainError(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if message, stopped := dialect.Stopped(err); stopped {
		return errors.New(message)
	}
	return err
}

func isDataError(err error) bool {
	var failure *engine.DataError
	return errors.As(err, &failure)
}

// nameFailingColumn names the column whose value made a step's statement fail, which the engines do not.
func nameFailingColumn(access *store.Access, step *plan.Step, computed plan.Computed, err error) error {
	if !isDataError(err) || access.Trusted() {
		return err
	}
	if _, stopped := dialect.Stopped(err); stopped {
		return err
	}
	for _, member := range step.Lineage(computed) {
		for _, pass := range member.Passes {
			if computed.HasRows(member) || pass.Call() != nil {
				continue
			}
			if column := failingColumn(access, pass, computed); column != "" {
				return fmt.Errorf("the column %s cannot be computed for some row: %w", column, err)
			}
		}
	}
	return err
}

// failingColumn halves the computed columns until one is left that fails alone.
func failingColumn(access *store.Access, pass *plan.BoundStep, computed plan.Computed) string {
	rows, suspects := pass.ComputedColumns()
	fails := func(positions []int) bool {
		_, err := access.Read(rows.Only(positions...).EvaluationQuery(computed))
		return isDataError(err)
	}
	if len(suspects) == 0 || !fails(suspects) || fails(nil) {
		return ""
	}
	for len(suspects) > 1 {
		if half := len(suspects) / 2; fails(suspects[:half]) {
			suspects = suspects[:half]
		} else {
			suspects = suspects[half:]
		}
	}
	return rows.Columns[suspects[0]].Name
}
