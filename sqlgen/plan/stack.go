package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// stackedType is the type of a column that holds values of all these: the widest number, or else text.
func stackedType(d *dialect.Dialect, types []model.Type) model.Type {
	var stacked model.Type
	for _, t := range types {
		switch {
		case t.Kind == model.Unknown || t == stacked:
		case stacked.Kind == model.Unknown:
			stacked = t
		case t.IsNumber() && stacked.IsNumber():
			stacked, _ = (&bind.Scope{Dialect: d}).Common(stacked, t)
		default:
			return model.Of(model.Text)
		}
	}
	return stacked
}

// widen turns a value into its stackedType. Nothing is lost: a number that does not fit stops the statement.
func widen(d *dialect.Dialect, value sqltree.Expr, from, to model.Type) sqltree.Expr {
	switch {
	case from == to:
		return value
	case to.Is(model.Text):
		return d.PrintValue(value, from)
	}
	return d.CastValue(value, to)
}

// stack is several results, one below another.
type stack struct {
	label stepLabel
	parts []Rows
	// positions[p][i] is where part p has column i of the stack, if it has values there.
	positions []map[int]int
	columns   []model.Column
	doubts    []model.Doubts
	// inner has the statement's name for each column, and partNumber names the one that orders the parts.
	inner      []string
	partNumber string
}

// Stack returns the rows of one or more parts in order, with their columns matched by name.
func Stack(name string, parts []Rows) Rows {
	if len(parts) == 1 {
		return parts[0]
	}
	d := parts[0].dialect
	s := &stack{label: newStepLabel(name), parts: parts}
	s.matchColumns(d)
	names := newNamer(d)
	for _, column := range s.columns {
		s.inner = append(s.inner, names.add(column.Name))
	}
	s.partNumber = names.add("weft_part")
	open := slices.ContainsFunc(parts, func(part Rows) bool { return part.open })
	return Rows{
		Columns: s.columns, doubts: s.doubts, dialect: d, label: s.label.of("rows"),
		open: open, ordered: true, stacked: true, build: s.build,
	}
}

func (s *stack) matchColumns(d *dialect.Dialect) {
	var names model.Names
	var types [][]model.Type
	for _, part := range s.parts {
		positions := map[int]int{}
		for position, column := range part.Columns {
			i, known := names.Find(column.Name)
			if !known {
				i = len(types)
				types = append(types, nil)
				names.Add(column.Name)
				s.doubts = append(s.doubts, model.Doubts{Valueless: true})
			}
			doubts := doubtsAt(part.doubts, position)
			s.doubts[i] = s.doubts[i].With(doubts)
			if !doubts.Valueless {
				positions[i] = position
				types[i] = append(types[i], column.Type)
			}
		}
		s.positions = append(s.positions, positions)
	}
	for i, name := range names.List() {
		if s.doubts[i].Valueless {
			types[i] = append(types[i], model.Of(model.Text))
		}
		s.columns = append(s.columns, model.Column{Name: name, Type: stackedType(d, types[i])})
	}
}

func (s *stack) build(w *writer, want order) sorted {
	want = orderNeed{shuffles: true}.inputOrder(want)
	branches := make(sqltree.Union, len(s.parts))
	for p := range s.parts {
		branches[p] = s.branch(w, p, want)
	}
	rows := sorted{relation: w.add(s.label.of("stacked"), branches, want == numberedOrder), names: s.inner}
	if rows.numbered {
		rows.keys = []sortKey{{name: s.partNumber, dtype: model.Of(model.Integer)}}
	}
	return rows
}

func (s *stack) branch(w *writer, p int, want order) sqltree.Select {
	d := w.dialect
	part := s.parts[p]
	built := part.settled(w, want)
	var items []sqltree.Item
	for i, column := range s.columns {
		value := typedNull(d, column.Type)
		if position, has := s.positions[p][i]; has {
			value = widen(d, d.Column(built.names[position]), part.Columns[position].Type, column.Type)
		}
		items = append(items, sqltree.As(value, s.inner[i]))
	}
	if want == numberedOrder {
		items = append(items, sqltree.As(sqltree.Format("%d", p+1), s.partNumber))
		items = append(items, d.Items(rowNumber)...)
	}
	return built.selecting(items...)
}
