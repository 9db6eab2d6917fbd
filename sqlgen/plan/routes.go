package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/sqltree"
)

// routes are a step's bound routes.
type routes struct {
	// where has the condition of each by its name, the default one included.
	where   map[string]sqltree.Expr
	filters []*filter
}

// routeNames lists a step's routes, the default one included.
func routeNames(step model.Step) []string {
	if len(step.Routes) == 0 {
		return nil
	}
	var names []string
	for _, route := range step.Routes {
		names = append(names, route.Name)
	}
	return append(names, model.DefaultRoute)
}

func bindRoutes(m *mapper) routes {
	if len(m.def.Routes) == 0 && m.def.DefaultTarget != "" {
		m.invalid(model.KeyDefaultTarget, "default_target takes the rows that match no route, and the step has no routes. Use target")
	}
	bound := routes{where: map[string]sqltree.Expr{}}
	var conditions []sqltree.Expr
	taken := model.NewNames([]string{model.DefaultRoute})
	for i, def := range m.def.Routes {
		place := m.atRow(i, model.KeyRoutes)
		switch {
		case def.Name == "" || def.Where == "":
			m.fail(place, model.Invalid, "route %d needs a name and a where", i+1)
			continue
		case taken.Taken(def.Name):
			m.fail(place, model.Invalid, "the route name %s is taken. "+
				"Each route needs its own, and default is that of the rows that match none", def.Name)
		}
		taken.Add(def.Name)
		where := m.filter(m.resultScope(), def.Where, place, model.Loss{Column: "route " + def.Name, Setting: model.KeyRoutes})
		bound.where[def.Name] = where.Expr()
		bound.filters = append(bound.filters, where)
		conditions = append(conditions, where.Expr())
	}
	bound.where[model.DefaultRoute] = sqltree.Format("NOT coalesce(%s, false)", sqltree.List(conditions, " OR "))
	return bound
}

// buildRoute builds the rows of a route, or for the empty name those of the whole step.
func (s *BoundStep) buildRoute(w *writer, name string, want order) sorted {
	where := s.routes.where[name]
	want = orderNeed{shuffles: where.SpansRows}.inputOrder(want)
	done := w.maySkip(name != "")
	rows := s.buildResult(w, want)
	done()
	// A run counts these once, when it stores the rows.
	if w.options.Computed.Rows[s] == "" {
		s.countChoices(w, rows)
	}
	if name == "" {
		return rows
	}
	// Stored rows do not bring the tables that the condition may read.
	s.source.declared.build(w)
	if !rows.slice.IsAll() {
		// The slice comes before the route's filter.
		rows = w.settle(s.label.of("rows"), rows, max(want, keptOrder))
	}
	rows.relation = rows.only(where)
	return rows
}

// countChoices notes what the routes and the strategy lose in choosing what becomes of the result's rows.
func (s *BoundStep) countChoices(w *writer, rows sorted) {
	from := rows.relation
	if !rows.slice.IsAll() {
		from = relation{from: sqltree.Subquery{Body: rows.slicing(w.dialect, false, sqltree.All), Alias: "sliced"}}
	}
	for _, route := range s.routes.filters {
		route.countLosses(w, from)
	}
	w.countLossesAt(from, s.strategyCheck)
}

// ChoicesQuery is of use only for its losses: those of the routes and the strategy in the pass's stored rows.
// It returns false where they can lose nothing.
func (s *BoundStep) ChoicesQuery(computed Computed) (Query, bool) {
	canLose := func(route *filter) bool { return route.check != nil || route.constants != nil }
	if s.strategyCheck == nil && !slices.ContainsFunc(s.routes.filters, canLose) {
		return Query{}, false
	}
	w := newWriter(s.dialect, Options{Computed: computed})
	rows := s.buildResult(w, anyOrder)
	s.source.declared.build(w)
	s.countChoices(w, rows)
	return w.query(rows.selecting(sqltree.All)), true
}
