package datafile

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"weft/model"
	"weft/sqlgen/dialect"
)

// parquetRun is some files of a source that follow one another and have the same columns.
type parquetRun struct {
	paths   []string
	columns []parquetColumn
	// options are those that read_parquet needs for them.
	options string
}

func (r parquetRun) from() string { return readParquetWith(r.options, r.paths...) }

// parquetColumn is a column as a file holds it.
type parquetColumn struct {
	dialect.Field
	// hasInt96 and hasWideDecimal are true for a column that is or holds a timestamp in 96 bits, and a decimal of more than 38 digits.
	hasInt96, hasWideDecimal bool
	// scale is that of the wide decimal.
	scale int
}

// schemaNode is a column, or a part of one. A file's nodes are listed depth first.
type schemaNode struct {
	name, physical, native     string
	children, precision, scale int
}

func parquetRuns(ctx context.Context, duck Duck, paths []string) (runs []parquetRun, err error) {
	schemas := map[string][]schemaNode{}
	query := fmt.Sprintf(`SELECT file_name, name, type, duckdb_type, num_children, "precision", scale
FROM parquet_schema(%s) WHERE column_id > 0 ORDER BY column_id`, pathsSQL(paths...))
	err = duck.Query(ctx, query, func(row model.Row) error {
		node := schemaNode{name: row[1].Text, physical: row[2].Text, native: row[3].Text}
		node.children, _ = strconv.Atoi(row[4].Text)
		node.precision, _ = strconv.Atoi(row[5].Text)
		node.scale, _ = strconv.Atoi(row[6].Text)
		schemas[row[0].Text] = append(schemas[row[0].Text], node)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, path := range paths {
		if i > 0 && slices.Equal(schemas[path], schemas[paths[i-1]]) {
			runs[len(runs)-1].paths = append(runs[len(runs)-1].paths, path)
			continue
		}
		run, err := startRun(ctx, duck, path, schemas[path])
		if err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func startRun(ctx context.Context, duck Duck, path string, nodes []schemaNode) (parquetRun, error) {
	run := parquetRun{paths: []string{path}}
	fields, err := duck.Fields(ctx, "SELECT * FROM "+run.from())
	if err != nil {
		return run, err
	}
	for _, field := range fields {
		column := parquetColumn{Field: field}
		for left := 1; left > 0 && len(nodes) > 0; nodes = nodes[1:] {
			node := nodes[0]
			left += node.children - 1
			if node.physical == "INT96" {
				column.hasInt96 = true
				// Any other way of reading them drops either the nanoseconds or the years past 2262.
				run.options = ", int96_as = 'struct'"
			}
			if node.precision > model.MaxPrecision {
				column.hasWideDecimal = true
				column.scale = node.scale
			}
		}
		run.columns = append(run.columns, column)
	}
	return run, nil
}
