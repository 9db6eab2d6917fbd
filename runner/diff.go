package runner

import (
	"context"
	"fmt"
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/runner/internal/store"
	"weft/sqlgen/plan"
)

// DiffRequest names two files or tables to compare.
type DiffRequest struct {
	Before, After                     string
	BeforeConnection, AfterConnection string
	// Keys identify a row. Without them, a table's primary key does.
	Keys []string
	// Limit 0 means all the differences.
	Limit int
}

func (d DiffRequest) tables() []model.Input {
	return []model.Input{{Source: d.Before, Connection: d.BeforeConnection}, {Source: d.After, Connection: d.AfterConnection}}
}

// Difference lists the cells in which two tables differ.
type Difference struct {
	Result
	// Differ is true also where the only difference is a column that one table lacks.
	Differ bool
}

// NoKeysError says that two tables cannot be compared until someone names their keys.
type NoKeysError struct{ Before, After string }

func (e *NoKeysError) Error() string {
	return fmt.Sprintf("neither %s nor %s has a primary key to pair their rows by", e.Before, e.After)
}

// Diff gives the rows of a compare step over two tables.
func (r *Runner) Diff(ctx context.Context, request DiffRequest) (Difference, error) {
	step := model.Step{Kind: model.Compare, Keys: request.Keys, Sources: request.tables()}
	var err error
	if len(step.Keys) == 0 {
		if step.Keys, err = r.primaryKeyOfEither(ctx, request); err != nil {
			return Difference{}, err
		}
	}
	compare := func() (Result, error) {
		return r.Preview(ctx, model.Workflow{Steps: []model.Step{step}}, PreviewRequest{Limit: request.Limit, CountLosses: true})
	}
	result, err := compare()
	if err == nil && len(result.Lost) > 0 {
		// A lost value would pass for NULL, and two different ones for equal.
		notes := r.readAsText(ctx, step.Sources, result.Lost)
		result, err = compare()
		result.Notes = append(result.Notes, notes...)
	}
	isUnpaired := func(problem model.Problem) bool { return problem.Code == model.UnpairedColumn }
	return Difference{Result: result, Differ: len(result.Rows) > 0 || slices.ContainsFunc(result.Problems, isUnpaired)}, err
}

// readAsText makes each file read the columns that lost values as text, and returns a note on each.
func (r *Runner) readAsText(ctx context.Context, tables []model.Input, losses []model.Loss) []Note {
	var notes []Note
	var lossy model.Names
	for _, loss := range losses {
		lossy.Add(loss.Column)
		message := fmt.Sprintf("column %q is compared as text, since %q would be lost as %s", loss.Column, loss.Examples[0], loss.Type)
		notes = append(notes, Note{Source: loss.Source, Message: message})
	}
	for i, table := range tables {
		// The comparison has just read it, and would report a failure to read it again.
		found, _ := r.Inspect(ctx, model.Workflow{}, InspectRequest{Input: table})
		for _, column := range found.Columns {
			if found.IsFile && lossy.Taken(column.Name) {
				tables[i].SourceColumns = append(tables[i].SourceColumns, model.SourceColumn{Source: column.Name, DType: "text"})
			}
		}
	}
	return notes
}

func (r *Runner) primaryKeyOfEither(ctx context.Context, request DiffRequest) ([]string, error) {
	return read(ctx, r, datafile.Sample, func(access *store.Access) ([]string, error) {
		for _, table := range request.tables() {
			name, err := r.options.Variables.Expand(table.Source)
			if err != nil {
				return nil, err
			}
			if keys, err := primaryKeyAt(access, access.Locate(name, table.Connection)); err != nil || len(keys) > 0 {
				return keys, err
			}
		}
		return nil, &NoKeysError{Before: request.Before, After: request.After}
	})
}

// primaryKeyAt returns the primary key of a table that exists. A file has none.
func primaryKeyAt(access *store.Access, at plan.Location) ([]string, error) {
	if at.Kind != plan.InDatabase {
		return nil, nil
	}
	table, err := access.SourceTable(at)
	if err != nil {
		return nil, err
	}
	at.Name = table.Name
	_, definition, err := access.DefinedTable(at)
	return definition.PrimaryKey, err
}
