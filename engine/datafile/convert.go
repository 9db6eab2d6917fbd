package datafile

import (
	"context"
	"fmt"
	"strconv"

	"weft/engine/datafile/internal/infer"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
)

// convertToSaved lets the engine convert the columns that are stored in another type than the one they are read as.
func (t *Table) convertToSaved() error {
	for i, column := range t.Columns {
		f := &t.fields[i]
		if err := f.convertTo(column.Type); err != nil {
			return fmt.Errorf("column %q: %w", column.Name, err)
		}
	}
	return nil
}

func (f *field) convertTo(to model.Type) error {
	stored := bind.Value{SQL: f.stored, Type: f.storedType}
	converted, lossy, err := (&bind.Scope{Dialect: dialect.DuckDB}).Convert(stored, to)
	if err != nil {
		return err
	}
	f.sql = converted.SQL
	f.rounded, err = fit.Rounded(dialect.DuckDB, stored, converted)
	f.lossy = lossy || f.rounded != ""
	return err
}

// lostSQL is the condition that a value is lost in its conversion.
func (f *field) lostSQL() string {
	if f.rounded == "" {
		return f.sql + " IS NULL"
	}
	lost := f.sql + " IS NULL OR " + f.rounded
	// The test for rounding is slow, so it passes over the many values that print back as they were, or with more zeros.
	printed := dialect.DuckDB.Cast(f.sql, textType)
	switch {
	case f.storedType.IsNumber():
		return fmt.Sprintf("TRY_CAST(%s AS %s) IS DISTINCT FROM %s AND (%s)", printed, dialect.DuckDB.TypeName(f.storedType), f.stored, lost)
	case f.storedType.Is(model.Text):
		return fmt.Sprintf("starts_with(%s, %s) IS NOT TRUE AND (%s)", printed, f.stored, lost)
	}
	return lost
}

func (f *field) mayLose() bool { return f.lossy || f.changed != "" }

// lostValueSQL is the file's value as text where it is lost, and otherwise NULL.
func (f *field) lostValueSQL() string {
	if !f.lossy {
		return f.changed
	}
	converting := caseWhen(fmt.Sprintf("%s IS NOT NULL AND (%s)", f.stored, f.lostSQL()), dialect.DuckDB.Print(f.stored, f.storedType))
	if f.changed == "" {
		return converting
	}
	return fmt.Sprintf("coalesce(%s, %s)", f.changed, converting)
}

func (t *Table) countConversions(ctx context.Context, duck Duck, index, examples int, loss *model.Loss) error {
	query := fmt.Sprintf(`SELECT value, CAST(sum(count(*)) OVER () AS bigint)
FROM (SELECT %s AS value FROM %s)
WHERE trim(value) <> '' GROUP BY value ORDER BY count(*) DESC, value LIMIT %d`,
		t.fields[index].lostValueSQL(), dialect.DuckDB.FromSQL(t.fromColumns(index)), max(examples, 1))
	return duck.Query(ctx, query, func(row model.Row) (err error) {
		if len(loss.Examples) < examples {
			loss.Examples = append(loss.Examples, infer.Example([]byte(row[0].Text)))
		}
		loss.Count, err = strconv.ParseInt(row[1].Text, 10, 64)
		return err
	})
}
