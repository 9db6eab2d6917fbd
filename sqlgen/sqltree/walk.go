package sqltree

import "slices"

// Visitor is told of the parts of a body. Any of its functions may be nil.
type Visitor struct {
	Select func(Select)
	// Value gets each whole value and the name of each table.
	Value func(Expr)
	// UserQuery gets the parts that cannot be looked into.
	UserQuery func(UserQuery)
}

// Walk visits all of a body.
func Walk(body Body, v Visitor) { body.walk(v) }

// HoldsRows reports whether an engine may need many rows at once for a body, and cannot just pass them through.
func HoldsRows(body Body) bool {
	holds := false
	Walk(body, Visitor{
		Select: func(s Select) {
			_, joins := s.From.(Join)
			holds = holds || joins || s.Distinct || s.GroupBy != nil || len(s.OrderBy) > 0
		},
		Value:     func(value Expr) { holds = holds || value.SpansRows },
		UserQuery: func(UserQuery) { holds = true },
	})
	return holds
}

func (v Visitor) values(values ...Expr) {
	if v.Value == nil {
		return
	}
	for _, value := range values {
		v.Value(value)
	}
}

func (s Statement) walk(v Visitor) {
	for _, cte := range s.With {
		cte.Body.walk(v)
	}
	s.Body.walk(v)
}

func (s Select) walk(v Visitor) {
	if v.Select != nil {
		v.Select(s)
	}
	for _, item := range s.Items {
		v.values(item.Value)
	}
	s.From.walkFrom(v)
	v.values(slices.Concat(s.Where, s.Having)...)
	if s.GroupBy != nil {
		v.values(s.GroupBy.Keys...)
	}
	for _, term := range s.OrderBy {
		v.values(term.Value)
	}
}

func (u Union) walk(v Visitor) {
	for _, branch := range u {
		branch.walk(v)
	}
}

func (q UserQuery) walk(v Visitor) {
	if v.UserQuery != nil {
		v.UserQuery(q)
	}
}

func (j Join) walkFrom(v Visitor) {
	j.Left.walkFrom(v)
	j.Right.walkFrom(v)
	v.values(j.On)
}

func (Function) walkFrom(Visitor)     {}
func (t Table) walkFrom(v Visitor)    { v.values(t.Name()) }
func (l Values) walkFrom(v Visitor)   { v.values(l.Rows...) }
func (u Unnest) walkFrom(v Visitor)   { v.values(u.Arrays...) }
func (s Subquery) walkFrom(v Visitor) { s.Body.walk(v) }
