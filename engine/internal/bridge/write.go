package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/engine"
	"weft/model"
	"weft/sqlgen/dialect"
)

// writable returns a table as the Remote knows it, if it may be written now.
func (s *Session) writable(ctx context.Context, table engine.Table) (engine.Table, error) {
	own, err := s.own(ctx, table)
	switch {
	case err != nil:
		return own, err
	case !s.writing:
		return own, errors.New("a table can change only inside a transaction")
	}
	return own, s.remote.Vet(own)
}

// Replace makes a table hold the query's columns and rows. One that has just those columns only loses its rows.
func (s *Session) Replace(ctx context.Context, table engine.Table, with engine.Content) (int64, error) {
	own, err := s.writable(ctx, table)
	if err == nil {
		err = s.VetWrite(table, model.Overwrite, with.View)
	}
	if err != nil {
		return 0, err
	}
	if !own.Exists || own.View || with.Anew || !slices.Equal(dialect.Columns(own.Fields), with.Columns) {
		own, err = s.create(ctx, own, with.Columns)
	} else {
		err = s.remote.Clear(ctx, own)
	}
	if err != nil {
		return 0, err
	}
	if with.Feed != nil {
		query, _, withdraw := offer(*with.Feed)
		defer withdraw()
		with.Query = query
	}
	// A database lacks a few values of some types.
	rows, err := s.fitted(ctx, own, with.Query, dialect.Columns(own.Fields), nil)
	if err != nil {
		return 0, err
	}
	err = s.remote.Insert(ctx, own, rows.Rows)
	return rows.count, err
}

func (s *Session) create(ctx context.Context, own engine.Table, columns []model.Column) (engine.Table, error) {
	if own.Exists {
		keys, err := s.remote.KeysTo(ctx, own)
		if err != nil {
			return own, err
		}
		if i := slices.IndexFunc(keys, func(key ForeignKey) bool { return !key.isSelf() }); i >= 0 {
			return own, fmt.Errorf("%s cannot be made anew, since %s refers to it. Keep its definition, or drop that foreign key first", own.Name, keys[i].Child.Name)
		}
	}
	if err := s.remote.Create(ctx, own, columns); err != nil {
		return own, err
	}
	made, err := s.Table(ctx, own.Name)
	if err != nil {
		return own, err
	}
	return s.own(ctx, made)
}

// BrokenView is the error for a view that a table's new columns would break.
func BrokenView(view string, cause error) error {
	return fmt.Errorf("the new columns would break the view %s. Keep the columns that it reads, or drop it first: %s", view, cause.Error())
}

// Refusal is the error for a table's own refusal of some rows.
func Refusal(table engine.Table, cause error) error {
	return fmt.Errorf("%s refuses the rows: %w", table.Name, cause)
}

// Append adds rows, and returns their number.
func (s *Session) Append(ctx context.Context, table engine.Table, with engine.Filling) (int64, error) {
	own, err := s.writable(ctx, table)
	if err != nil {
		return 0, err
	}
	rows, err := s.flow(ctx, own, with)
	if err != nil {
		return 0, err
	}
	err = s.insert(ctx, own, rows)
	return rows.count, err
}

func (s *Session) insert(ctx context.Context, own engine.Table, rows *outflow) error {
	keys, err := s.remote.KeysFrom(ctx, own)
	if err != nil {
		return err
	}
	insert := func() error { return s.remote.Insert(ctx, own, rows.Rows) }
	if !slices.ContainsFunc(keys, ForeignKey.isSelf) {
		return insert()
	}
	// A row may come before the one that it refers to.
	return s.keepingKeys(ctx, keys, lacksParent, func() error { return s.unenforced(ctx, insert) })
}

// Refill replaces a table's rows.
func (s *Session) Refill(ctx context.Context, table engine.Table, with engine.Filling) error {
	own, err := s.writable(ctx, table)
	if err != nil {
		return err
	}
	rows, err := s.flow(ctx, own, with)
	if err != nil {
		return err
	}
	return s.refill(ctx, own, rows)
}

// refill lets foreign keys rest while the old rows go, so that the rows which refer to those stay.
func (s *Session) refill(ctx context.Context, own engine.Table, rows *outflow) error {
	keys, err := s.remote.KeysTo(ctx, own)
	if err != nil {
		return err
	}
	keys = slices.DeleteFunc(keys, ForeignKey.isSelf)
	if err := s.refuseUnwrittenKeys(ctx, own, keys, rows.Names()); err != nil {
		return err
	}
	return s.keepingKeys(ctx, keys, lostParent, func() error {
		if err := s.unenforced(ctx, func() error { return s.remote.Clear(ctx, own) }); err != nil {
			return err
		}
		return s.insert(ctx, own, rows)
	})
}

// Apply carries out deletes, updates and inserts, in that order.
func (s *Session) Apply(ctx context.Context, table engine.Table, changes engine.Changes) error {
	own, err := s.writable(ctx, table)
	if err != nil {
		return err
	}
	found, err := engine.Texts(ctx, s, "SELECT DISTINCT "+duck.Name(changes.Action)+" FROM "+changes.Table)
	if err != nil {
		return err
	}
	has := func(action int) bool { return slices.Contains(found, fmt.Sprint(action)) }
	// carryOut gives the rows of one action, in some columns, to the Remote.
	carryOut := func(action int, columns []string, write func(Rows) error) error {
		some := changes
		some.Columns = columns
		rows, err := s.flow(ctx, own, some.RowsTo(action))
		if err != nil {
			return err
		}
		return write(rows.Rows)
	}
	if has(engine.Delete) {
		err = carryOut(engine.Delete, changes.Keys, func(rows Rows) error { return s.remote.Delete(ctx, own, rows) })
	}
	set := slices.DeleteFunc(slices.Clone(changes.Columns), func(column string) bool { return slices.Contains(changes.Keys, column) })
	if err == nil && has(engine.Update) && len(set) > 0 {
		err = carryOut(engine.Update, slices.Concat(changes.Keys, set), func(rows Rows) error { return s.remote.Update(ctx, own, len(changes.Keys), rows) })
	}
	if err == nil && has(engine.Insert) {
		_, err = s.Append(ctx, table, changes.Inserts())
	}
	return err
}

// Pairs returns "left.name = right.name" for each of some names, which quote has quoted, with a separator between them.
func Pairs(left, right string, names []string, quote func(string) string, separator string) string {
	pairs := make([]string, len(names))
	for i, name := range names {
		pairs[i] = left + quote(name) + " = " + right + quote(name)
	}
	return strings.Join(pairs, separator)
}
