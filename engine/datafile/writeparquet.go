package datafile

import (
	"context"
	"fmt"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/sqlgen/dialect"
)

func (w *writer) writeParquet(ctx context.Context) (int64, error) {
	from, values, err := w.typedRows(ctx)
	if err != nil {
		return 0, err
	}
	if w.appending() {
		return w.appendParquet(ctx, from, values)
	}
	for i, column := range w.rows.Columns {
		values[i] += " AS " + dialect.Name(column.Name)
	}
	return w.duck.Exec(ctx, copyTo("SELECT "+strings.Join(values, ", ")+" FROM "+from, w.area.Path(), "FORMAT parquet"))
}

// typedRows returns the rows as DuckDB reads them, and SQL for each value in its type.
func (w *writer) typedRows(ctx context.Context) (from string, values []string, err error) {
	if from, values = w.positional(); w.rows.CSV == nil {
		return from, values, nil
	}
	spooled, _, err := w.spool(ctx)
	if err != nil {
		return "", nil, err
	}
	columns := make([]model.Column, len(values))
	for i, name := range values {
		columns[i], values[i] = model.Column{Name: name, Type: textType}, parsePrinted(name, w.rows.Columns[i].Type)
	}
	anyRows := grid.Habits{LineEnds: grid.LF, Multiline: true, LongestRow: grid.MaxLineBytes}
	return readCSV([]string{spooled}, layout.TextShape{Dialect: grid.Standard, Habits: anyRows}, columns), values, nil
}

// parsePrinted undoes the dialect's Print. A type that only a server has stays text.
func parsePrinted(sql string, t model.Type) string {
	switch {
	case t.Kind == model.Other || t.Kind == model.Geometry || t.Kind == model.Binary && t.Array:
		return sql
	case t.Array:
		sql = dialect.DuckDB.Cast(sql, model.Of(model.JSON))
	case t.Is(model.Binary):
		return fmt.Sprintf("unhex(substr(%s, 3))", sql)
	}
	return dialect.DuckDB.Cast(sql, t)
}

func (w *writer) appendParquet(ctx context.Context, from string, values []string) (int64, error) {
	old, err := openParquet(ctx, w.duck, Source{Shown: w.Shown}, []string{w.Path})
	if err != nil {
		return 0, err
	}
	order, err := w.arrange(model.ColumnNames(old.Columns))
	if err != nil {
		return 0, w.fail(err)
	}
	kept, added := make([]string, len(order)), make([]string, len(order))
	for i, index := range order {
		column := old.Columns[i]
		if kept[i], added[i] = old.fields[i].stored, "NULL"; index >= 0 {
			t, fits := widerType(column.Type, w.rows.Columns[index].Type)
			if !fits {
				return 0, w.fail(fmt.Errorf("its column %q is %s, so %s cannot be appended. Set that column's dtype, or overwrite the file", column.Name, column.Type, w.rows.Columns[index].Type))
			}
			kept[i], added[i] = dialect.DuckDB.Cast(kept[i], t), dialect.DuckDB.Cast(values[index], t)
		}
		kept[i] += " AS " + dialect.Name(column.Name)
	}
	var before int64
	err = w.duck.Query(ctx, "SELECT count(*) FROM "+old.from, func(row model.Row) error {
		_, err := fmt.Sscan(row[0].Text, &before)
		return err
	})
	if err != nil {
		return 0, w.fail(err)
	}
	query := fmt.Sprintf("SELECT %s FROM %s UNION ALL SELECT %s FROM %s", strings.Join(kept, ", "), old.from, strings.Join(added, ", "), from)
	total, err := w.duck.Exec(ctx, copyTo(query, w.area.Path(), "FORMAT parquet"))
	return total - before, err
}

// widerType returns a type that rounds no value of either.
func widerType(old, added model.Type) (wider model.Type, fits bool) {
	switch {
	case old == added || added.Kind == model.Unknown:
		return old, true
	case old.IsInteger() && added.IsInteger(), old.Is(model.Date, model.Timestamp) && added.Is(model.Date, model.Timestamp):
		return model.Of(max(old.Kind, added.Kind)), true
	case !old.IsNumber() || !added.IsNumber():
		return old, false
	case old.Is(model.Float) || added.Is(model.Float):
		return old, old.Is(model.Float)
	}
	oldPrecision, oldScale := old.Digits()
	addedPrecision, addedScale := added.Digits()
	scale := max(oldScale, addedScale)
	return model.Decimal(min(max(oldPrecision-oldScale, addedPrecision-addedScale)+scale, model.MaxPrecision), scale), true
}
