package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/sqlgen/dialect"
)

// Reference is a foreign key of another table, or of the same one, that refers to a table.
type Reference struct {
	// Child is the SQL name of the table that has the key, and Title its name for messages.
	Child, Title string
	// ChildColumns refer to Columns, in order.
	ChildColumns, Columns []string
	Self                  bool
	// Cascades is true where deleting a row changes the child's rows, and Hidden where only the write can tell which of those refer to a row.
	Cascades, Hidden bool
}

// Used is the condition that some row refers to a row of "old".
func (r Reference) Used() string {
	tests := make([]string, len(r.Columns))
	for i, column := range r.Columns {
		tests[i] = fmt.Sprintf(`"child".%s = "old".%s`, quoteName(r.ChildColumns[i]), quoteName(column))
	}
	return fmt.Sprintf(`EXISTS (SELECT 1 FROM %s AS "child" WHERE %s)`, r.Child, strings.Join(tests, " AND "))
}

// MatchReferred returns the referredKey, and the condition that "old" and "new" agree in it. It refuses rows that repeat it.
func MatchReferred(ctx context.Context, db Session, table Table, with Filling, references []Reference) (key []string, sameKey string, err error) {
	key = referredKey(references, with)
	if len(key) == 0 {
		return nil, "false", nil
	}
	return key, SameValues(db.Dialect(), key), refuseRepeats(ctx, db, table, with, key)
}

// referredKey returns the columns by which a filling's rows take the place of those that are referred to.
func referredKey(references []Reference, with Filling) []string {
	var key []string
	for _, r := range references {
		if !slices.ContainsFunc(r.Columns, func(column string) bool { return !slices.Contains(with.Columns, column) }) {
			key = append(key, r.Columns...)
		}
	}
	slices.Sort(key)
	return slices.Compact(key)
}

// Spare refuses to replace a table's rows where a row that another table refers to would go.
// stays is the condition that a row of "old" has a successor.
func (r Reference) Spare(ctx context.Context, db Querier, table Table, with Filling, stays string) error {
	if len(referredKey([]Reference{r}, with)) == 0 {
		stays = "false"
	}
	found, err := Texts(ctx, db, fmt.Sprintf(`SELECT %s FROM %s AS "old" WHERE %s AND NOT %s LIMIT 1`, keyText(r.Columns), table.SQL, r.Used(), stays))
	if err != nil || len(found) == 0 {
		return err
	}
	return r.Lost(table, found[0])
}

// Lost is the error for new rows that lack one, with some key, to which the other table refers.
func (r Reference) Lost(table Table, key string) error {
	return fmt.Errorf("cannot overwrite %s: %s refers to its row with %s = %s, which the new rows lack. Keep that row, or use write: upsert",
		table.Name, r.Title, strings.Join(r.Columns, ", "), key)
}

// SpareDeleted refuses changes that delete a row to which the other table refers.
func (r Reference) SpareDeleted(ctx context.Context, db Querier, table Table, changes Changes) error {
	found, err := Texts(ctx, db, fmt.Sprintf(
		`SELECT %s FROM %s AS "old" WHERE %s AND EXISTS (SELECT 1 FROM %s AS "new" WHERE "new".%s = %d AND %s) LIMIT 1`,
		keyText(r.Columns), table.SQL, r.Used(), changes.Table, quoteName(changes.Action), Delete, SameKey(changes.Keys)))
	if err != nil || len(found) == 0 {
		return err
	}
	return fmt.Errorf("cannot delete the row of %s with %s = %s, since %s refers to it", table.Name, strings.Join(r.Columns, ", "), found[0], r.Title)
}

// HasRow is the condition that some row of the filling, named "new", meets a condition.
func (f Filling) HasRow(condition string) string {
	return fmt.Sprintf(`EXISTS (SELECT 1 FROM (%s) AS "new" WHERE %s)`, f.Query, condition)
}

// refuseRepeats refuses rows of which two have the same key, since they would take the place of one.
func refuseRepeats(ctx context.Context, db Querier, table Table, with Filling, key []string) error {
	found, err := Texts(ctx, db, fmt.Sprintf(`SELECT %s FROM (%s) AS "new" WHERE %s IS NOT NULL GROUP BY %s HAVING count(*) > 1 LIMIT 1`,
		keyText(key), with.Query, quoteName(key[0]), quoteNames(key)))
	if err != nil || len(found) == 0 {
		return err
	}
	return fmt.Errorf("two rows for %s have the same key: %s = %s. Remove the repeats", table.Name, strings.Join(key, ", "), found[0])
}

func keyText(key []string) string { return "concat_ws(', ', " + quoteNames(key) + ")" }

// Replacements returns the SET list that makes a row of "old" what inserting one of "new" would have made.
// The columns in kept are left as they are.
func Replacements(table Table, with Filling, kept []string) string {
	var assignments []string
	for _, field := range table.Fields {
		switch name := quoteName(field.Name); {
		case slices.Contains(kept, field.Name):
		case slices.Contains(with.Columns, field.Name):
			assignments = append(assignments, name+` = "new".`+name)
		default:
			assignments = append(assignments, name+" = DEFAULT")
		}
	}
	return strings.Join(assignments, ", ")
}

// SameValues is the condition that "old" and "new" agree in some columns, of which all but one may be NULL.
func SameValues(d *dialect.Dialect, columns []string) string {
	if len(columns) == 1 {
		return SameKey(columns)
	}
	tests := make([]string, len(columns))
	for i, column := range columns {
		tests[i] = fmt.Sprintf(d.NullSafeEqual, `"old".`+quoteName(column), `"new".`+quoteName(column))
	}
	return strings.Join(tests, " AND ")
}
