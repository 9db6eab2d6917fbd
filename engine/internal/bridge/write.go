package bridge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/feed"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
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

// outflow is a query's rows on their way to a table.
type outflow struct {
	Rows
	// count is the number that have gone.
	count int64
}

// flow prints a filling's rows. With risks, it stops at a value that one of those finds.
func (s *Session) flow(ctx context.Context, table engine.Table, with engine.Filling, risks []fit.Risk) (*outflow, error) {
	fields, found := fieldsOf(table, with.Columns)
	if !found {
		return nil, fmt.Errorf("the columns of %s have changed. Run the step again", table.Name)
	}
	given, err := s.Fields(ctx, with.Query)
	if err != nil {
		return nil, err
	}
	var items []string
	for _, field := range given {
		items = append(items, duck.Print(duck.Read(field).SQL, field.Type))
	}
	for _, risk := range risks {
		items = append(items, "CASE WHEN "+risk.Changed+" THEN 'x' END")
	}
	query := "SELECT " + commas(items) + " FROM (" + with.Query + ")"
	out := &outflow{Rows: Rows{Fields: fields}}
	out.read = func(each func(*feed.Batch) error) error {
		tested := func(batch *feed.Batch) error {
			out.count += int64(batch.Rows)
			if err := refuseMisfits(table, batch, risks, batch.Vectors[len(given):]); err != nil {
				return err
			}
			return each(batch)
		}
		return s.spooled(ctx, len(items), tested, func(ctx context.Context, csv io.Writer) error {
			_, err := s.Unload(ctx, query, csv)
			return err
		})
	}
	return out, nil
}

func refuseMisfits(table engine.Table, batch *feed.Batch, risks []fit.Risk, marks []feed.Vector) error {
	for i, risk := range risks {
		if len(marks[i].Text) > 0 {
			row := slices.Index(marks[i].Ends, 1)
			return fmt.Errorf("%s %.200q there. Clean the values in the step, or give its column the dtype text",
				risk.Refusal(table.Name), batch.Vectors[risk.Column].TextAt(row))
		}
	}
	return nil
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
	// No gate has seen these rows, and a database lacks a few values of some types.
	fitted, err := fit.New(duck, dialect.Columns(own.Fields), own.Fields)
	if err != nil {
		return 0, err
	}
	named := fmt.Sprintf("SELECT * FROM (%s) AS made(%s)", with.Query, duck.NameList(fitted.Names))
	rows, err := s.flow(ctx, own, engine.Filling{Query: named, Columns: fitted.Names}, fitted.Risks)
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
	rows, err := s.flow(ctx, own, with, nil)
	if err != nil {
		return 0, err
	}
	keys, err := s.remote.KeysFrom(ctx, own)
	if err != nil {
		return 0, err
	}
	insert := func() error { return s.remote.Insert(ctx, own, rows.Rows) }
	if slices.ContainsFunc(keys, ForeignKey.isSelf) {
		// A row may come before the one that it refers to.
		err = s.keepingKeys(ctx, keys, lacksParent, func() error { return s.unenforced(ctx, insert) })
	} else {
		err = insert()
	}
	return rows.count, err
}

// Refill replaces a table's rows. Foreign keys rest while the old ones go, so that the rows which refer to them stay.
func (s *Session) Refill(ctx context.Context, table engine.Table, with engine.Filling) error {
	own, err := s.writable(ctx, table)
	if err != nil {
		return err
	}
	keys, err := s.remote.KeysTo(ctx, own)
	if err != nil {
		return err
	}
	keys = slices.DeleteFunc(keys, ForeignKey.isSelf)
	if err := s.refuseUnwrittenKeys(ctx, own, keys, with.Columns); err != nil {
		return err
	}
	return s.keepingKeys(ctx, keys, lostParent, func() error {
		if err := s.unenforced(ctx, func() error { return s.remote.Clear(ctx, own) }); err != nil {
			return err
		}
		_, err := s.Append(ctx, table, with)
		return err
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
		rows, err := s.flow(ctx, own, some.RowsTo(action), nil)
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
