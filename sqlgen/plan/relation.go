package plan

import (
	"slices"

	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// relation is something to select from, with the filters that the next SELECT must apply.
type relation struct {
	from  sqltree.From
	where []sqltree.Expr
	// name is that of the CTE, where from is one.
	name sqltree.Expr
	// numbered is true when it has the rowNumber column, and dense when that counts from 1 without gaps.
	numbered, dense bool
	// itemPlaces are the columns that order the rows that were made of one row's arrays.
	itemPlaces []string
}

func (r relation) only(condition sqltree.Expr) relation {
	r.where = append(slices.Clip(r.where), condition)
	r.dense = false
	return r
}

// selecting returns the SELECT of some items from the filtered rows.
func (r relation) selecting(items ...sqltree.Item) sqltree.Select {
	return sqltree.Select{Items: items, From: r.from, Where: r.where}
}

// numberItem is the rowNumber column, for a SELECT that lists its columns.
func (r relation) numberItem(d *dialect.Dialect) sqltree.Item {
	if len(r.itemPlaces) == 0 {
		return sqltree.As(d.Column(rowNumber), rowNumber)
	}
	order := append([]sqltree.Order{{Value: d.Column(rowNumber)}}, r.itemOrder()...)
	return sqltree.As(d.RowNumber(nil, order), rowNumber)
}

func (r relation) itemOrder() []sqltree.Order {
	var order []sqltree.Order
	for _, place := range r.itemPlaces {
		order = append(order, sqltree.Order{Value: sqltree.Raw(place)})
	}
	return order
}

// sorted is a relation that a last SELECT still has to sort, slice and name.
// Without keys, its order, if it has one, is its row number or its scan order.
type sorted struct {
	relation
	// names has the relation's name for each column.
	names []string
	keys  []sortKey
	slice sqltree.Slice
}

// order sorts by the keys and then, if the rows are numbered, by input order.
func (s sorted) order(d *dialect.Dialect) []sqltree.Order { return s.orderOf(d, d.Column) }

// qualifiedOrder is order for a SELECT whose own aliases might hide the relation's columns.
func (s sorted) qualifiedOrder(d *dialect.Dialect) []sqltree.Order {
	return s.orderOf(d, func(name string) sqltree.Expr { return sqltree.Format("%s.%s", s.name, d.Column(name)) })
}

func (s sorted) orderOf(d *dialect.Dialect, column func(name string) sqltree.Expr) []sqltree.Order {
	var terms []sqltree.Order
	for _, key := range s.keys {
		terms = append(terms, key.term(d, column(key.name)))
	}
	if s.numbered {
		terms = append(terms, sqltree.Order{Value: column(rowNumber)})
	}
	return terms
}

// slicing returns the SELECT of some items from the slice. It is in order if that is asked for, or if the slice needs it.
func (s sorted) slicing(d *dialect.Dialect, ordered bool, items ...sqltree.Item) sqltree.Select {
	last := s.selecting(items...)
	last.Slice = s.slice
	if ordered || !s.slice.IsAll() {
		last.OrderBy = s.qualifiedOrder(d)
	}
	return last
}
