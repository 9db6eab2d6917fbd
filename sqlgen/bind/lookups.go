package bind

import (
	"slices"

	"weft/model"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// Lookup is a CTE that subqueries search once for each row, on an engine that would read all of it each time.
// The SQL is right as it stands, and quick once the rows are stored with their indexes.
type Lookup struct {
	Name string
	Rows sqltree.Select
	// Source is what Rows selects from, with the tables that it holds.
	Source   sqltree.Expr
	Searches []Search
	// Over, if set, is the lookup that this one summarizes. Either both are stored, or neither is.
	Over *Lookup
}

// Search is one way in which a lookup is searched.
type Search struct {
	Index []sqltree.Order
	// Trial has conditions whose plan shows whether the rows have such an index already.
	Trial []sqltree.Expr
}

// Lookups collects those of a step.
type Lookups struct {
	// NewTable and NewColumn return a name that nothing else in the step has.
	NewTable, NewColumn func(wanted string) string
	// All has each lookup after those that it reads.
	All []*Lookup

	columns map[string]string
}

// looksUp is false where subqueries are written as they stand.
func (b *binder) looksUp() bool { return b.scope.Lookups != nil && b.errors == 0 && !b.Failed() }

// lookupColumn names a column that lookups add. It is the same in all, so that like lookups are one.
func (b *binder) lookupColumn(wanted string, t model.Type) (name string, value typed.Expr) {
	all := b.scope.Lookups
	if all.columns == nil {
		all.columns = map[string]string{}
	}
	if all.columns[wanted] == "" {
		all.columns[wanted] = all.NewColumn(wanted)
	}
	name = all.columns[wanted]
	return name, typed.Expr{SQL: b.Dialect.Name(name), Type: t, IsName: true}
}

// lookup returns the one that selects some items from the rows of source which meet some conditions.
// Those that are searched otherwise stay apart, since the planner could take the wrong one of their indexes.
func (b *binder) lookup(source typed.Expr, items []sqltree.Item, where []typed.Expr, searches ...Search) *Lookup {
	all := b.scope.Lookups
	rows := sqltree.Select{Items: items, From: sqltree.Table{SQL: source.SQL}}
	for _, condition := range where {
		rows.Where = append(rows.Where, condition.Node())
	}
	sql := b.Dialect.SQL(rows)
	sameIndex := func(x, y Search) bool { return b.Dialect.SortList(x.Index) == b.Dialect.SortList(y.Index) }
	i := slices.IndexFunc(all.All, func(l *Lookup) bool {
		return slices.EqualFunc(l.Searches, searches, sameIndex) && b.Dialect.SQL(l.Rows) == sql
	})
	if i < 0 {
		i = len(all.All)
		all.All = append(all.All, &Lookup{Name: all.NewTable("lookup"), Rows: rows, Source: source.Node(), Searches: searches})
	}
	b.found.Lookups = append(b.found.Lookups, all.All[i])
	return all.All[i]
}

func (b *binder) lookupTable(l *Lookup) typed.Expr {
	return typed.Expr{SQL: b.Dialect.Name(l.Name), IsName: true}
}

// searchBy has an index on the columns that are tested for equality, and then on some that are sorted.
func (b *binder) searchBy(equal []typed.Expr, sorted ...typed.SortKey) (search Search) {
	for _, key := range equal {
		search.Index = append(search.Index, sqltree.Order{Value: key.Node()})
	}
	for _, key := range sorted {
		term := sqltree.Order{Value: key.Value.Node(), Descending: key.Descending, Nulls: sqltree.NullsLast}
		if key.Descending != key.NullsLow {
			term.Nulls = sqltree.NullsFirst
		}
		search.Index = append(search.Index, term)
	}
	if len(equal) == 0 {
		equal = typed.SortValues(sorted[:1])
	}
	for _, key := range equal {
		// The planner cannot see the value of a subquery, as it cannot see that of the step's row.
		search.Trial = append(search.Trial, sqltree.Format("%s = (SELECT %s)", key.Node(), b.Dialect.Cast("NULL", key.Type)))
	}
	return search
}
