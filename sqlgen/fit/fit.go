// Package fit puts a step's values into columns that exist, and finds those that the columns would change.
package fit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// Fit matches a step's columns, by name, with those of a table or file.
type Fit struct {
	// Names has the target's name for each of the step's columns, and Values its SQL in the target's own type.
	Names, Values []string

	// Risks are the columns whose values the target may not hold.
	Risks []Risk

	dialect *dialect.Dialect
}

// Risk is a column whose values the target may not hold.
type Risk struct {
	// Column is its position among the step's.
	Column int
	Field  dialect.Field
	// Changed is the condition that a value would be changed or lost.
	Changed string

	// shown is that value as text.
	shown string
}

// New matches columns with a target's.
func New(d *dialect.Dialect, columns []model.Column, target []dialect.Field) (Fit, error) {
	return Under(d, columns, model.ColumnNames(columns), target)
}

// Under is New for columns that a statement has under other names.
func Under(d *dialect.Dialect, columns []model.Column, names []string, target []dialect.Field) (Fit, error) {
	fit := Fit{dialect: d}
	index := model.NewNames(model.ColumnNames(dialect.Columns(target)))
	for position, column := range columns {
		i, found := index.Find(column.Name)
		if !found {
			return fit, fmt.Errorf("it has no column %s. %s", column.Name, model.Choose(column.Name, index.List()))
		}
		given := bind.ColumnValue(&bind.Column{Name: column.Name, Type: column.Type, SQL: d.Name(names[position])})
		stored, changed, err := store(&bind.Scope{Dialect: d}, given, target[i])
		if err != nil {
			return fit, fmt.Errorf("its column %s is %s: %w", target[i].Name, target[i].TypeTitle(), err)
		}
		fit.Names = append(fit.Names, target[i].Name)
		fit.Values = append(fit.Values, stored)
		if len(changed) > 0 {
			fit.Risks = append(fit.Risks, Risk{position, target[i], strings.Join(changed, " OR "), d.Print(given.SQL, given.Type)})
		}
	}
	return fit, nil
}

// IfFits is SQL that is computed only where a column's value fits, and is NULL elsewhere.
func (f Fit) IfFits(column int, sql string) string {
	i := slices.IndexFunc(f.Risks, func(r Risk) bool { return r.Column == column })
	if i < 0 {
		return sql
	}
	return "CASE WHEN " + f.Risks[i].Changed + " THEN NULL ELSE " + sql + " END"
}

// store returns a value in a column's own type, and the conditions under which that is another value.
func store(scope *bind.Scope, given bind.Value, field dialect.Field) (stored string, changed []string, err error) {
	d := scope.Dialect
	value := given
	switch {
	case field.FromText && (given.Type.IsNumber() || given.Type.Is(model.Text)):
		value.SQL = "nullif(trim(BOTH ' ' FROM " + d.Print(given.SQL, given.Type) + "), '')"
	case field.Type.Kind == model.Other && given.Type != field.Type:
		// The database's own cast is all there is, and it fails on most values that do not fit.
		value = bind.Value{SQL: d.Cast(given.SQL, field.Type), Type: field.Type}
		changed, err = changeTests(scope, given, value)
		if field.Keeps != "" {
			value = given
		}
	default:
		value, changed, err = convert(scope, given, field.Type)
		if field.FromText {
			value.SQL = d.Print(value.SQL, value.Type)
		}
	}
	keeps := field.Keeps
	if field.Parses != "" && given.Type.Is(model.Text) {
		keeps = "CASE WHEN " + field.Parses + " THEN " + cmp.Or(keeps, "true") + " END"
	}
	if keeps != "" {
		changed = append(changed, strings.ReplaceAll("$1 IS NOT NULL AND NOT coalesce("+keeps+", false)", "$1", value.SQL))
	}
	if field.Storing == "" {
		return value.SQL, changed, err
	}
	return strings.ReplaceAll(field.Storing, "$1", value.SQL), changed, err
}

func convert(scope *bind.Scope, given bind.Value, to model.Type) (converted bind.Value, changed []string, err error) {
	converted, lossy, err := scope.Convert(given, to)
	if err != nil {
		return converted, nil, err
	}
	changed, err = changeTests(scope, given, converted)
	if lossy {
		changed = append(changed, given.Present()+" AND "+converted.SQL+" IS NULL")
	}
	return converted, changed, err
}

// Items selects the step's columns in the target's names and types.
func (f Fit) Items() []sqltree.Item {
	items := make([]sqltree.Item, len(f.Values))
	for i, value := range f.Values {
		items[i] = sqltree.As(sqltree.Raw(value), f.Names[i])
	}
	return items
}

// Query selects the Items from some rows.
func (f Fit) Query(rows string) string {
	return f.dialect.SQL(sqltree.Select{Items: f.Items(), From: sqltree.Table{SQL: rows}})
}

// Check refuses rows, which query can select from, that the target would change.
func (f Fit) Check(target, rows string, query func(string) ([]model.Row, error)) error {
	// Trino limits the size of one expression.
	const perQuery = 20
	for risks := range slices.Chunk(f.Risks, perQuery) {
		found, err := query(f.firstMisfit(rows, risks))
		if err != nil {
			return err
		}
		if len(found) > 0 {
			position, value, _ := strings.Cut(found[0][0].Text, ":")
			i, _ := strconv.Atoi(position)
			return fmt.Errorf("%s %.200q. %s", risks[i].Refusal(target), value, risks[i].Fix())
		}
	}
	return nil
}

// firstMisfit selects the position of a risk that some row runs into, a colon, and that row's value.
func (f Fit) firstMisfit(rows string, risks []Risk) string {
	var cases strings.Builder
	for i, r := range risks {
		fmt.Fprintf(&cases, " WHEN %s THEN '%d:' || %s", r.Changed, i, r.shown)
	}
	tested := sqltree.Select{Items: []sqltree.Item{sqltree.As(sqltree.Format("CASE%s END", &cases), "misfit")}, From: sqltree.Table{SQL: rows}}
	return f.dialect.SQL(sqltree.Select{
		Items: f.dialect.Items("misfit"),
		From:  sqltree.Subquery{Body: tested, Alias: "tested"},
		Where: []sqltree.Expr{sqltree.Format("%s IS NOT NULL", f.dialect.Column("misfit"))},
		Slice: sqltree.First(1),
	})
}

// Refusal is the start of a sentence that ends with a value.
func (r Risk) Refusal(target string) string {
	return fmt.Sprintf("the column %s of %s is %s, which cannot hold", r.Field.Name, target, r.Field.TypeTitle())
}

// Fix is a sentence on how to make the values fit.
func (r Risk) Fix() string {
	if r.Field.Native != "" {
		return "Round or clean the values in the step, or change the target"
	}
	return "Give the step's column that dtype to convert its values, or change the target"
}
