package datafile

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/engine"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/sqlgen/dialect"
)

func writeParquet(ctx context.Context, w *writer) (int64, error) {
	query, _, err := w.typedQuery(ctx)
	if err != nil {
		return 0, err
	}
	return w.duck.Exec(ctx, copyTo(query, w.area.Path(), "FORMAT parquet"))
}

// typedQuery returns a query of the rows under their own names, and its columns.
func (w *writer) typedQuery(ctx context.Context) (string, []model.Column, error) {
	from, values, columns, err := w.typedRows(ctx)
	if err != nil {
		return "", nil, err
	}
	for i, column := range columns {
		values[i] += " AS " + quoteName(column.Name)
	}
	return "SELECT " + strings.Join(values, ", ") + " FROM " + from, columns, nil
}

// typedRows returns the rows as DuckDB reads them, SQL for each value, and the columns with the types of that SQL.
func (w *writer) typedRows(ctx context.Context) (from string, values []string, columns []model.Column, err error) {
	from, values = w.positional()
	columns = slices.Clone(w.rows.Columns)
	if w.rows.CSV == nil {
		return from, values, columns, nil
	}
	spooled, _, err := w.spool(ctx)
	if err != nil {
		return "", nil, nil, err
	}
	texts := make([]model.Column, len(values))
	for i, name := range values {
		texts[i] = model.Column{Name: name, Type: textType}
	}
	anyRows := grid.Habits{LineEnds: grid.LF, Multiline: true, LongestRow: grid.MaxLineBytes}
	from = dialect.DuckDB.FromSQL(readCSV([]string{spooled}, layout.TextShape{Dialect: grid.Standard, Habits: anyRows}, texts))
	if err := w.widenBareNumerics(ctx, from, values, columns); err != nil {
		return "", nil, nil, err
	}
	for i, name := range values {
		values[i] = dialect.DuckDBUnprint(name, columns[i].Type)
		if values[i] == name {
			columns[i].Type = textType
		}
	}
	return from, values, columns, nil
}

// widenBareNumerics gives each bare numeric a scale that holds its values, since a server's may have any number of digits.
func (w *writer) widenBareNumerics(ctx context.Context, from string, names []string, columns []model.Column) error {
	var bare []int
	var measures []string
	for i, column := range columns {
		if column.Type.Element() == model.Of(model.Numeric) {
			bare = append(bare, i)
			longest := fmt.Sprintf("arg_max(%s, length(%[1]s))", names[i])
			measures = append(measures, longestRun(names[i], `(?:^|[^.0-9])0*([0-9]*)`), longestRun(names[i], `[.]([0-9]+)`), longest)
		}
	}
	if len(bare) == 0 {
		return nil
	}
	rows, err := engine.Rows(ctx, w.duck, "SELECT "+strings.Join(measures, ", ")+" FROM "+from)
	if err != nil {
		return err
	}
	for n, i := range bare {
		whole, _ := strconv.Atoi(rows[0][3*n].Text)
		scale, _ := strconv.Atoi(rows[0][3*n+1].Text)
		if whole+scale > model.MaxPrecision {
			return w.fail(fmt.Errorf("the column %s has values such as %.200s, and its numbers can have %d digits in all. "+
				"Give it a dtype that rounds them, or text",
				columns[i].Name, rows[0][3*n+2].Text, model.MaxPrecision))
		}
		if scale > model.BareScale || whole > model.MaxPrecision-model.BareScale {
			columns[i].Type.Precision = model.MaxPrecision
			columns[i].Type.Scale = scale
		}
	}
	return nil
}

// longestRun is a summary: the most digits that a pattern's group matches in a column of text.
func longestRun(name, pattern string) string {
	return fmt.Sprintf("max(list_max(list_transform(regexp_extract_all(%s, '%s', 1), lambda digits: length(digits))))", name, pattern)
}
