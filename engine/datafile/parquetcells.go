package datafile

import (
	"context"
	"fmt"
	"os"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/sqlgen/dialect"
)

// copyParquetCells lets a Parquet file be stacked with other formats, by way of a copy that is read like a workbook's cells.
func copyParquetCells(ctx context.Context, duck Duck, path string, to *os.File, limit int) (*layout.File, error) {
	groups, err := parquetGroups(ctx, duck, []string{path})
	if err != nil {
		return nil, notParquet(err)
	}
	var names, items []string
	var kinds []grid.Kind
	for _, column := range groups[0].columns {
		if column.hasWideDecimal {
			return nil, fmt.Errorf("its column %q has more than 38 digits, and cannot be stacked with other formats. Read it by itself", column.Name)
		}
		f := column.fieldFor(textType)
		names = append(names, column.Name)
		items = append(items, dialect.DuckDB.Print(f.stored, f.storedType))
		kinds = append(kinds, kindOf(column.ownType()))
	}
	query := fmt.Sprintf("SELECT %s FROM %s", strings.Join(items, ", "), groups[0].from())
	if limit > 0 {
		query += fmt.Sprint(" LIMIT ", limit)
	}
	if _, err := duck.Exec(ctx, copyTo(query, to.Name(), "FORMAT csv, HEADER false, FORCE_QUOTE *")); err != nil {
		return nil, notParquet(err)
	}
	return layout.OpenTyped(to.Name(), names, kinds), nil
}

func kindOf(t model.Type) grid.Kind {
	switch {
	case t.Array || t == jsonType:
		return grid.Nested
	case infer.Spelled(t):
		return grid.Native
	}
	return grid.String
}
