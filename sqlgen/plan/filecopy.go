package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// FileCopy is rows that are those of one file, with its columns only picked, renamed or widened.
type FileCopy struct {
	Input
	// From has the position in Picks of each of the rows' columns.
	From []int
}

// AsFileCopy reports whether an engine would have nothing to compute for the rows.
func (r Rows) AsFileCopy() (FileCopy, bool) {
	q := r.Query(Options{})
	if q.Err() != nil || len(q.Inputs) != 1 || len(q.writer.lossPoints) > 0 || len(q.last.Items) != len(r.Columns) {
		return FileCopy{}, false
	}
	copied := FileCopy{Input: q.Inputs[0]}
	for i, item := range q.last.Items {
		to := r.Columns[i].Type
		pick := q.pickBehind(q.last, item.Value, to)
		if pick < 0 || copied.Picks[pick].Origin != "" || !widens(copied.Source.Fields[copied.Picks[pick].Index].Type, to) {
			return FileCopy{}, false
		}
		copied.From = append(copied.From, pick)
	}
	return copied, true
}

func widens(from, to model.Type) bool {
	_, fromScale := from.Digits()
	_, toScale := to.Digits()
	isExact := from.IsInteger() && to.IsInteger() || typed.IsExact(from) && to.Is(model.Numeric) && to.Precision > 0
	return from == to || isExact && toScale >= fromScale && !typed.Lossy(from, to)
}

// pickBehind follows a value of a SELECT back to the query's file. It returns -1 where anything
// is done to the rows on the way, or anything but a cast to the type t is done to the value.
func (q Query) pickBehind(s sqltree.Select, value sqltree.Expr, t model.Type) int {
	w := q.writer
	position := slices.IndexFunc(w.ctes, func(cte sqltree.CTE) bool {
		table, isTable := s.From.(sqltree.Table)
		return isTable && table == w.dialect.CTE(cte.Name)
	})
	if position < 0 || !keepsEveryRow(s) {
		return -1
	}
	isValue := func(name string) bool { return name != "" && isColumnOrCast(w.dialect, value, name, t) }
	if position == w.inputCTEs[0] {
		return slices.IndexFunc(q.Inputs[0].Picks, func(pick Pick) bool { return isValue(pick.As) })
	}
	inner, isSelect := w.ctes[position].Body.(sqltree.Select)
	if !isSelect {
		return -1
	}
	for _, item := range inner.Items {
		if isValue(item.Name) {
			return q.pickBehind(inner, item.Value, t)
		}
	}
	return -1
}

func isColumnOrCast(d *dialect.Dialect, value sqltree.Expr, name string, t model.Type) bool {
	return value.SQL == d.Name(name) || value.CastTo != "" && value.SQL == d.Cast(d.Name(name), t)
}

// keepsEveryRow is false for any computed item, since one may be a summary or make several rows.
func keepsEveryRow(s sqltree.Select) bool {
	computes := func(item sqltree.Item) bool {
		value := item.Value
		return !value.IsName && (value.CastTo == "" || len(value.Parts) != 1 || !value.Parts[0].IsName)
	}
	clauses := len(s.Where) + len(s.Having) + len(s.OrderBy)
	return clauses == 0 && !s.Distinct && s.GroupBy == nil && s.Slice.IsAll() && !slices.ContainsFunc(s.Items, computes)
}
