package datafile

import (
	"context"
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

func readParquet(paths ...string) string {
	options := ", hive_partitioning = false"
	if len(paths) > 1 {
		options += ", union_by_name = true"
	}
	return "read_parquet(" + pathsSQL(paths...) + options + ")"
}

func openParquet(ctx context.Context, duck Duck, src Source, paths []string) (*Table, error) {
	table := &Table{Options: src.Options, from: sqltree.Function{readParquet(paths...)}, readsInGroups: true}
	fields, err := duck.Fields(ctx, "SELECT * FROM "+table.fromSQL())
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("%s: it cannot be read as Parquet; it may be cut short or in another format (%s)", src.Shown, reason)
	}
	if len(fields) > maxColumns {
		return nil, explain(src.Shown, tooManyColumns(len(fields)))
	}
	saved := newSavedColumns(src.Saved)
	names := &model.Names{}
	for _, stored := range fields {
		column := model.Column{Name: names.AddFree(stored.Name), Type: stored.Type}
		// A type that only passes through is saved under the engine's name for it, or not at all.
		if dtype := saved.find(column.Name).DType; dtype != "" && dtype != stored.Type.String() {
			if column.Type, err = model.ParseType(dtype); err != nil {
				return nil, fmt.Errorf("%s: column %q: %w", src.Shown, column.Name, err)
			}
		}
		entry := model.SourceColumn{Source: column.Name}
		if column.Type.Kind != model.Other {
			entry.DType = column.Type.String()
		}
		table.Columns = append(table.Columns, column)
		table.SourceColumns = append(table.SourceColumns, entry)
		table.fields = append(table.fields, field{stored: dialect.DuckDB.Read(stored).SQL, storedType: stored.Type})
	}
	return table, nil
}

// savedColumns finds what a step has saved about a column.
type savedColumns struct {
	names   model.Names
	columns []model.SourceColumn
}

func newSavedColumns(columns []model.SourceColumn) *savedColumns {
	saved := &savedColumns{columns: columns}
	for _, column := range columns {
		saved.names.Add(column.Source)
	}
	return saved
}

func (s *savedColumns) find(name string) model.SourceColumn {
	if i, found := s.names.Find(name); found {
		return s.columns[i]
	}
	return model.SourceColumn{}
}
