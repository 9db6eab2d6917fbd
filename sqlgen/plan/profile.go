package plan

import (
	"fmt"
	"strconv"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// Profile writes the SQL that describes one column. All but TallyQuery read a scratch table of that one.
type Profile struct {
	rows Rows
	// dtype is the tallied value's: the column's own, or text where that cannot be sorted.
	dtype model.Type
	// measure places a value on the histogram's axis. It is empty for a type that has none.
	measure string
}

// Profile prepares the description of column i.
func (r Rows) Profile(i int) Profile {
	p := Profile{rows: r.Only(i).Renamed("item"), dtype: r.Columns[i].Type}
	if p.dtype.Array || p.dtype.Is(model.JSON, model.Geometry, model.Other, model.Unknown) {
		p.dtype = model.Of(model.Text)
	}
	var measure string
	switch own := r.Columns[i].Type; {
	case own.IsNumber():
		measure = "item"
	case own.Is(model.Text):
		measure = "func.length(item)"
	case own.Is(model.Date, model.Time, model.Timestamp, model.Timestamptz):
		measure = "extract('epoch', item)"
	default:
		return p
	}
	table := &bind.Table{}
	table.Add(&bind.Column{Name: "item", Type: p.dtype, SQL: "item"})
	scope := bind.Scope{Dialect: r.dialect, Tables: tablesOf(table)}
	if v, problems := scope.Bind("cast(" + measure + ", Float)"); len(problems) == 0 {
		// NaN and the infinities lie on no axis.
		p.measure = fmt.Sprintf("CASE WHEN abs(%s) < 1e300 THEN %[1]s END", v.SQL)
	}
	return p
}

// TallyQuery gives each value with its number of rows.
func (p Profile) TallyQuery() (string, error) {
	query, err := p.rows.Query(Options{Printed: p.dtype != p.rows.Columns[0].Type})
	return fmt.Sprintf("SELECT item, count(*) AS times FROM (%s) AS items(item) GROUP BY item", query.SQL), err
}

// TotalsQuery gives the numbers of rows, NULLs and distinct values.
func (Profile) TotalsQuery(tally string) string {
	return "SELECT CAST(coalesce(sum(times), 0) AS bigint), CAST(coalesce(sum(times) FILTER (WHERE item IS NULL), 0) AS bigint), count(item) FROM " + tally
}

func (p Profile) first(tally, order string, limit int) string {
	d := p.rows.dialect
	return fmt.Sprintf("SELECT %s, times FROM (SELECT * FROM %s) AS tally WHERE item IS NOT NULL ORDER BY %s LIMIT %d",
		d.Print("item", p.dtype), tally, fmt.Sprintf(order, d.Comparable("tally.item", p.dtype)), limit)
}

// LowestQuery gives the lowest value and its number of rows.
func (p Profile) LowestQuery(tally string) string { return p.first(tally, "%s", 1) }

// HighestQuery gives the highest value and its number of rows.
func (p Profile) HighestQuery(tally string) string { return p.first(tally, "%s DESC", 1) }

// CommonestQuery gives the commonest values and their numbers of rows.
func (p Profile) CommonestQuery(tally string, limit int) string {
	return p.first(tally, "times DESC, %s", limit)
}

// AxisQuery gives the ends of the histogram's axis: a number, a length, or seconds since 1970. It may be empty.
func (p Profile) AxisQuery(tally string) string {
	if p.measure == "" {
		return ""
	}
	show := func(sql string) string { return p.rows.dialect.Print(sql, model.Of(model.Float)) }
	return fmt.Sprintf("SELECT %s, %s FROM (SELECT min(%s) AS low, max(%[3]s) AS high FROM %s) AS axis", show("low"), show("high"), p.measure, tally)
}

// HistogramQuery gives, for each range that has rows, its position from 0 and their number. starts rise.
func (p Profile) HistogramQuery(tally string, starts []float64) string {
	position := "CASE WHEN measure IS NULL THEN NULL"
	for i, start := range starts[1:] {
		edge := p.rows.dialect.Cast(dialect.Literal(strconv.FormatFloat(start, 'g', -1, 64)), model.Of(model.Float))
		position += fmt.Sprintf(" WHEN measure < %s THEN %d", edge, i)
	}
	return fmt.Sprintf("SELECT %s ELSE %d END, CAST(sum(times) AS bigint) FROM (SELECT %s AS measure, times FROM %s) AS measured WHERE measure IS NOT NULL GROUP BY 1",
		position, len(starts)-1, p.measure, tally)
}
