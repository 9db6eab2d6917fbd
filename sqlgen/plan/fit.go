package plan

import (
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// Fit matches a step's columns, by name, with those of a table that exists.
type Fit struct {
	// Names has the table's name for each of the step's columns.
	Names []string
	// Misfits are the columns whose values the table's types may not hold.
	Misfits []Misfit
	values  []bind.Value
}

// Misfit is a column that is converted on its way into a table.
type Misfit struct {
	Column   string
	From, To model.Type
	changed  string
	shown    string
}

// Query gives a value of the column, if the rows have one, that the table would change or lose.
func (m Misfit) Query(rows string) string {
	return fmt.Sprintf("SELECT %s FROM %s WHERE %s LIMIT 1", m.shown, rows, m.changed)
}

// NewFit matches columns with a table's.
func NewFit(d *dialect.Dialect, columns, target []model.Column) (Fit, error) {
	var fit Fit
	index, scope := model.NewNames(model.ColumnNames(target)), &bind.Scope{Dialect: d}
	for _, column := range columns {
		i, found := index.Find(column.Name)
		if !found {
			return fit, fmt.Errorf("it has no column %s. %s", column.Name, model.Choose(column.Name, index.List()))
		}
		to := target[i].Type
		v := bind.ColumnValue(&bind.Column{Name: column.Name, Type: column.Type, SQL: dialect.Name(column.Name)})
		converted, lossy, err := scope.Convert(v, to)
		if to.Kind == model.Other && to != v.Type {
			// The database's own cast is all there is, and it fails on a value that does not fit.
			converted, lossy, err = bind.Value{SQL: d.Cast(v.SQL, to), Type: to}, false, nil
		}
		if err != nil {
			return fit, fmt.Errorf("its column %s is %s: %w", target[i].Name, to, err)
		}
		fit.Names, fit.values = append(fit.Names, target[i].Name), append(fit.values, converted)
		if changed := changedBy(scope, v, converted, lossy); changed != "" {
			fit.Misfits = append(fit.Misfits, Misfit{Column: column.Name, From: v.Type, To: to, changed: changed, shown: d.Print(v.SQL, v.Type)})
		}
	}
	return fit, nil
}

// changedBy is the condition that a conversion lost or rounded a value, or empty if it cannot.
func changedBy(scope *bind.Scope, v, converted bind.Value, lossy bool) string {
	var tests []string
	if lossy {
		tests = append(tests, (&conversion{raw: v}).present()+" AND "+converted.SQL+" IS NULL")
	}
	_, fromScale := v.Type.Digits()
	_, toScale := converted.Type.Digits()
	exact := converted.Type.IsInteger() || converted.Type.Is(model.Numeric)
	var finer model.Type
	switch {
	case exact && (v.Type.Is(model.Text, model.Float) || v.Type.Is(model.Numeric) && fromScale > toScale):
		finer = model.Of(model.Numeric)
	case converted.Type.Is(model.Date) && v.Type.Is(model.Text, model.Timestamp, model.Timestamptz):
		finer = model.Of(model.Timestamp)
	}
	if finer.Kind != model.Unknown {
		// Both types convert to the finer one.
		before, _, _ := scope.Convert(v, finer)
		after, _, _ := scope.Convert(converted, finer)
		tests = append(tests, before.SQL+" <> "+after.SQL)
	}
	return strings.Join(tests, " OR ")
}

// List is the SELECT list that gives the step's columns in the table's names and types.
func (f Fit) List() string {
	items := make([]string, len(f.values))
	for i, v := range f.values {
		items[i] = as(v.SQL, f.Names[i])
	}
	return strings.Join(items, ", ")
}
