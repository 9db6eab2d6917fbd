package datafile

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// parquetGroup is the files of a source that have the same columns.
type parquetGroup struct {
	paths []string
	// places has each one's position among all the source's files.
	places  []int
	nodes   []schemaNode
	columns []parquetColumn
	// options are those that read_parquet needs for them.
	options string
}

func (g parquetGroup) from() string { return readParquetWith(g.options, g.paths...) }

// isScattered reports whether other files stand between the group's.
func (g parquetGroup) isScattered() bool {
	return g.places[len(g.places)-1]-g.places[0] >= len(g.places)
}

// orderItems select what puts the rows of scattered groups back in the order of their files.
func (g parquetGroup) orderItems() []string {
	places := make([]string, len(g.places))
	for i, place := range g.places {
		places[i] = strconv.Itoa(place)
	}
	return []string{"[" + strings.Join(places, ", ") + "][CAST(file_index AS BIGINT) + 1] AS file_place", "row_number() OVER () AS row_place"}
}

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

func parquetGroups(ctx context.Context, duck Duck, paths []string) (groups []parquetGroup, err error) {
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
	for place, path := range paths {
		g := slices.IndexFunc(groups, func(group parquetGroup) bool { return slices.Equal(group.nodes, schemas[path]) })
		if g < 0 {
			group, err := startGroup(ctx, duck, path, schemas[path])
			if err != nil {
				return nil, err
			}
			g = len(groups)
			groups = append(groups, group)
		}
		groups[g].paths = append(groups[g].paths, path)
		groups[g].places = append(groups[g].places, place)
	}
	return groups, nil
}

func startGroup(ctx context.Context, duck Duck, path string, nodes []schemaNode) (parquetGroup, error) {
	group := parquetGroup{nodes: nodes}
	fields, err := duck.Fields(ctx, "SELECT * FROM "+readParquet(path))
	if err != nil {
		return group, err
	}
	for _, field := range fields {
		column := parquetColumn{Field: field}
		for left := 1; left > 0 && len(nodes) > 0; nodes = nodes[1:] {
			node := nodes[0]
			left += node.children - 1
			if node.physical == "INT96" {
				column.hasInt96 = true
				// Any other way of reading them drops either the nanoseconds or the years past 2262.
				group.options = ", int96_as = 'struct'"
			}
			if node.precision > model.MaxPrecision {
				column.hasWideDecimal = true
				column.scale = node.scale
			}
		}
		group.columns = append(group.columns, column)
	}
	return group, nil
}
