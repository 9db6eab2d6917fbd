package plan

import (
	"strconv"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// Profile writes the SQL that describes one column. The queries that take a tally read a scratch table of TallyQuery.
type Profile struct {
	dialect *dialect.Dialect
	rows    Rows
	// dtype is the tallied value's: the column's own, or text where that cannot be sorted.
	dtype model.Type
	// item and times are the tally's columns.
	item, times sqltree.Expr
}

// Profile prepares the description of column i.
func (r Rows) Profile(i int) Profile {
	d := r.dialect
	p := Profile{dialect: d, rows: r.Only(i), dtype: r.Columns[i].Type, item: d.Column("item"), times: d.Column("times")}
	if !isSortable(p.dtype) {
		p.dtype = model.Of(model.Text)
	}
	return p
}

// isSortable reports whether every engine can sort and group the values of a type.
func isSortable(t model.Type) bool {
	return !t.Array && !t.Is(model.JSON, model.Geometry, model.Other, model.Unknown)
}

// TallyQuery gives each value with its number of rows.
func (p Profile) TallyQuery() Query {
	w := newWriter(p.dialect, Options{})
	return w.query(p.tally(w))
}

func (p Profile) tally(w *writer) sqltree.Select {
	rows := p.rows.settled(w, anyOrder)
	value := p.dialect.Column(rows.names[0])
	if own := p.rows.Columns[0].Type; own != p.dtype {
		value = p.dialect.PrintValue(value, own)
	}
	values := w.add("items", rows.selecting(sqltree.As(value, "item")), false)
	tally := values.selecting(sqltree.As(p.item, "item"), sqltree.As(rowCount, "times"))
	tally.GroupBy = sqltree.GroupBy(p.item)
	return tally
}

func unnamed(values ...sqltree.Expr) []sqltree.Item {
	items := make([]sqltree.Item, len(values))
	for i, value := range values {
		items[i].Value = value
	}
	return items
}

// count is a sum as a whole number, which is 0 for no rows.
func (p Profile) count(sum sqltree.Expr) sqltree.Expr {
	return p.dialect.CastValue(sqltree.Format("coalesce(%s, 0)", sum), model.Of(model.Bigint))
}

// TotalsQuery gives the numbers of rows, NULLs and distinct values.
func (p Profile) TotalsQuery(tally string) string {
	rows := p.count(sqltree.Format("sum(%s)", p.times))
	nulls := p.count(sqltree.Format("sum(%s) FILTER (WHERE %s IS NULL)", p.times, p.item))
	distinct := sqltree.Format("count(%s)", p.item)
	return p.dialect.SQL(sqltree.Select{Items: unnamed(rows, nulls, distinct), From: sqltree.Table{SQL: tally}})
}

// first gives some values that are not NULL, each with its number of rows.
func (p Profile) first(tally string, limit int, order ...sqltree.Order) string {
	return p.dialect.SQL(sqltree.Select{
		// The printed value has another name, lest the order mean it.
		Items:   []sqltree.Item{sqltree.As(p.dialect.PrintValue(p.item, p.dtype), "shown"), {Value: p.times}},
		From:    sqltree.Table{SQL: tally},
		Where:   []sqltree.Expr{sqltree.Format("%s IS NOT NULL", p.item)},
		OrderBy: order,
		Slice:   sqltree.First(limit),
	})
}

func (p Profile) byValue(descending bool) sqltree.Order {
	return sortKey{dtype: p.dtype, descending: descending}.term(p.dialect, p.item)
}

// LowestQuery gives the lowest value and its number of rows.
func (p Profile) LowestQuery(tally string) string { return p.first(tally, 1, p.byValue(false)) }

// HighestQuery gives the highest value and its number of rows.
func (p Profile) HighestQuery(tally string) string { return p.first(tally, 1, p.byValue(true)) }

// CommonestQuery gives the commonest values and their numbers of rows.
func (p Profile) CommonestQuery(tally string, limit int) string {
	return p.first(tally, limit, sqltree.Order{Value: p.times, Descending: true}, p.byValue(false))
}

// measure places a value on the histogram's axis, if its type has one.
func (p Profile) measure() (sqltree.Expr, bool) {
	var expression string
	switch own := p.rows.Columns[0].Type; {
	case own.IsNumber():
		expression = "item"
	case own.Is(model.Text):
		expression = "func.length(item)"
	case own.Is(model.Date, model.Time, model.Timestamp, model.Timestamptz):
		expression = "extract('epoch', item)"
	default:
		return sqltree.Expr{}, false
	}
	scope := bind.Scope{Dialect: p.dialect, Named: map[string]bind.Value{"item": namedValue(p.dialect, "item", p.dtype)}}
	v, problems := scope.Bind("cast(" + expression + ", Float)")
	// NaN and the infinities lie on no axis.
	return sqltree.Format("CASE WHEN abs(%s) < 1e300 THEN %s END", v.Expr(), v.Expr()), len(problems) == 0
}

// AxisQuery gives the ends of the histogram's axis: a number, a length, or seconds since 1970. It may be empty.
func (p Profile) AxisQuery(tally string) string {
	d := p.dialect
	measure, hasAxis := p.measure()
	if !hasAxis {
		return ""
	}
	ends := sqltree.Select{
		Items: []sqltree.Item{sqltree.As(sqltree.Format("min(%s)", measure), "low"), sqltree.As(sqltree.Format("max(%s)", measure), "high")},
		From:  sqltree.Table{SQL: tally},
	}
	float := model.Of(model.Float)
	return d.SQL(sqltree.Select{
		Items: unnamed(d.PrintValue(d.Column("low"), float), d.PrintValue(d.Column("high"), float)),
		From:  sqltree.Subquery{Body: ends, Alias: "axis"},
	})
}

// HistogramQuery gives, for each range that has rows, its position from 0 and their number. starts rise.
func (p Profile) HistogramQuery(tally string, starts []float64) string {
	d := p.dialect
	value, _ := p.measure()
	measured := sqltree.Select{Items: []sqltree.Item{sqltree.As(value, "measure"), {Value: p.times}}, From: sqltree.Table{SQL: tally}}
	measure := d.Column("measure")
	cases := []sqltree.Expr{sqltree.Format("WHEN %s IS NULL THEN NULL", measure)}
	for i, start := range starts[1:] {
		edge := d.Cast(dialect.Literal(strconv.FormatFloat(start, 'g', -1, 64)), model.Of(model.Float))
		cases = append(cases, sqltree.Format("WHEN %s < %s THEN %d", measure, edge, i))
	}
	position := sqltree.Format("CASE %s ELSE %d END", sqltree.List(cases, " "), len(starts)-1)
	return d.SQL(sqltree.Select{
		Items:   unnamed(position, p.count(sqltree.Format("sum(%s)", p.times))),
		From:    sqltree.Subquery{Body: measured, Alias: "measured"},
		Where:   []sqltree.Expr{sqltree.Format("%s IS NOT NULL", measure)},
		GroupBy: sqltree.GroupBy(firstItem),
	})
}
