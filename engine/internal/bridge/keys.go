package bridge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/engine"
)

// The Remote itself says which rows refer to which, so that its collations count.

func (s *Session) unenforced(ctx context.Context, work func() error) error {
	if err := s.remote.EnforceKeys(ctx, false); err != nil {
		return err
	}
	// After a failure the transaction ends, and the next one turns them on.
	if err := work(); err != nil {
		return err
	}
	return s.remote.EnforceKeys(ctx, true)
}

// childKeys lists, as text, the keys in a child's rows that have a parent, or else those that lack one. Limit 0 means all.
func (s *Session) childKeys(ctx context.Context, key ForeignKey, withParent bool, limit int) ([]string, error) {
	var columns, present, same []string
	for i, name := range key.ChildColumns {
		column := "child." + s.remote.QuoteName(name)
		columns = append(columns, column)
		present = append(present, column+" IS NOT NULL")
		// The plus leaves the conversion to the parent's type, as SQLite's own test does.
		same = append(same, "parent."+s.remote.QuoteName(key.ParentColumns[i])+" = +"+column)
	}
	found := fmt.Sprintf("EXISTS (SELECT 1 FROM %s AS parent WHERE %s)", key.Parent.SQL, strings.Join(same, " AND "))
	if !withParent {
		found = "NOT " + found
	}
	query := "SELECT DISTINCT " + commas(columns) + " FROM " + key.Child.SQL + " AS child" + Where(append(present, found))
	if limit > 0 {
		query += fmt.Sprint(" LIMIT ", limit)
	}
	rows, err := s.remote.Select(ctx, query)
	texts := make([]string, len(rows))
	for i, row := range rows {
		var values []string
		for _, cell := range row {
			values = append(values, shown([]byte(cell.Text)))
		}
		texts[i] = commas(values)
	}
	return texts, err
}

// keepingKeys fails where work leaves a key without its parent, unless it had none before.
func (s *Session) keepingKeys(ctx context.Context, keys []ForeignKey, refusal func(ForeignKey, string) error, work func() error) (err error) {
	before := make([][]string, len(keys))
	for i, key := range keys {
		if before[i], err = s.childKeys(ctx, key, false, 0); err != nil {
			return err
		}
		slices.Sort(before[i])
	}
	if err := work(); err != nil {
		return err
	}
	for i, key := range keys {
		after, err := s.childKeys(ctx, key, false, len(before[i])+1)
		if err != nil {
			return err
		}
		for _, value := range after {
			if _, isOld := slices.BinarySearch(before[i], value); !isOld {
				return refusal(key, value)
			}
		}
	}
	return nil
}

// refuseUnwrittenKeys refuses an overwrite that leaves it to the table to fill a key which is referred to. The same number could then mean another row.
func (s *Session) refuseUnwrittenKeys(ctx context.Context, table engine.Table, keys []ForeignKey, written []string) error {
	for _, key := range keys {
		fields, _ := fieldsOf(table, key.ParentColumns)
		if !slices.ContainsFunc(Rows{Fields: fields}.Names(), func(name string) bool { return !slices.Contains(written, name) }) {
			continue
		}
		if used, err := s.childKeys(ctx, key, true, 1); err != nil {
			return err
		} else if len(used) > 0 {
			return lostParent(key, used[0])
		}
	}
	return nil
}

func lostParent(key ForeignKey, value string) error {
	return engine.Reference{Title: key.Child.Name, Columns: key.ParentColumns}.Lost(key.Parent, value)
}

func lacksParent(key ForeignKey, value string) error {
	return Refusal(key.Child, fmt.Errorf("%s = %s is not in %s", commas(key.ChildColumns), value, key.Parent.Name))
}
