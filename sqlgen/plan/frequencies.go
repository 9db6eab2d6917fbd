package plan

import (
	"weft/sqlgen/sqltree"
)

// TallyOrder is the order of a frequency table.
type TallyOrder int

// The orders.
const (
	CommonestFirst TallyOrder = iota
	RarestFirst
	ByValue
)

// FrequenciesQuery gives the first values, each as text with its number of rows, and then the numbers of all the values and rows.
// Unless holding is empty, only the values count that hold it in any letter case.
func (p Profile) FrequenciesQuery(holding string, order TallyOrder, limit int) Query {
	d := p.dialect
	w := newWriter(d, Options{})
	printed := d.PrintValue(p.item, p.dtype)
	tally := w.add("tally", p.tally(w), false)
	if holding != "" {
		tally = tally.only(holds(d, printed, holding))
	}
	counted := w.extend("counted", tally,
		sqltree.As(d.Window("count(*)", nil, nil), "all_items"),
		sqltree.As(d.Window("sum("+p.times.SQL+")", nil, nil), "all_times"))
	// The printed value has another name, lest the order mean it.
	first := counted.selecting(sqltree.As(printed, "shown"))
	first.Items = append(first.Items, unnamed(p.times, d.Column("all_items"), p.count(d.Column("all_times")))...)
	if order != ByValue {
		first.OrderBy = []sqltree.Order{{Value: p.times, Descending: order == CommonestFirst}}
	}
	first.OrderBy = append(first.OrderBy, p.byValue(false))
	first.Slice = sqltree.First(limit)
	return w.query(first)
}
