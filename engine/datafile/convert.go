package datafile

import (
	"context"
	"fmt"
	"strconv"

	"weft/engine/datafile/internal/infer"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// convertToSaved lets the engine convert the columns that are stored in another type than the one they are read as.
func (t *Table) convertToSaved() error {
	for i, column := range t.Columns {
		f := &t.fields[i]
		if f.sql = f.stored; f.storedType == column.Type {
			continue
		}
		var err error
		if f.sql, f.lossy, err = convert(f.stored, f.storedType, column.Type); err != nil {
			return fmt.Errorf("column %q: %w", column.Name, err)
		}
		f.lossy = f.lossy || roundingTest(*f, column.Type) != ""
	}
	return nil
}

func convert(sql string, from, to model.Type) (converted string, lossy bool, err error) {
	value, lossy, err := (&bind.Scope{Dialect: dialect.DuckDB}).Convert(bind.Value{SQL: sql, Type: from}, to)
	return value.SQL, lossy, err
}

// roundingTest returns a condition that holds for a value that converted, but to another value, or "" if none can.
func roundingTest(f field, to model.Type) string {
	from := f.storedType
	_, fromScale := from.Digits()
	_, toScale := to.Digits()
	exact := to.IsNumber() && !to.Is(model.Float)
	switch {
	case from.Is(model.Text) && exact:
		return fmt.Sprintf("TRY_CAST(%s AS double) <> CAST(CAST(%s AS text) AS double)", f.stored, f.sql)
	case from.Is(model.Text) && to.Is(model.Date):
		return fmt.Sprintf("TRY_CAST(%s AS timestamp) <> %s", f.stored, f.sql)
	case from.Is(model.Float) && exact, from.Is(model.Numeric) && exact && toScale < fromScale, from.Is(model.Bigint, model.Numeric) && to.Is(model.Float),
		from.Is(model.Timestamp, model.Timestamptz) && to.Is(model.Date):
		return fmt.Sprintf("TRY_CAST(CAST(%s AS text) AS %s) IS DISTINCT FROM %s", f.sql, dialect.DuckDB.TypeName(from), f.stored)
	}
	return ""
}

func (t *Table) countConversions(ctx context.Context, duck Duck, f field, examples int, loss *model.Loss) error {
	lost := f.sql + " IS NULL"
	if rounded := roundingTest(f, loss.Type); rounded != "" {
		lost += " OR " + rounded
	}
	query := fmt.Sprintf(`SELECT value, CAST(sum(count(*)) OVER () AS bigint)
FROM (SELECT %s AS value FROM %s WHERE %s IS NOT NULL AND (%s))
WHERE trim(value) <> '' GROUP BY value ORDER BY count(*) DESC, value LIMIT %d`,
		dialect.DuckDB.Print(f.stored, f.storedType), t.from, f.stored, lost, max(examples, 1))
	loss.Examples = []string{}
	return duck.Query(ctx, query, func(row model.Row) (err error) {
		if len(loss.Examples) < examples {
			loss.Examples = append(loss.Examples, infer.Example([]byte(row[0].Text)))
		}
		loss.Count, err = strconv.ParseInt(row[1].Text, 10, 64)
		return err
	})
}
