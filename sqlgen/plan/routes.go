package plan

import (
	"weft/model"
	"weft/sqlgen/sqltree"
)

// routes has the condition of each route by its name, the default one included.
type routes map[string]sqltree.Expr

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
	bound := routes{}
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
		where := m.condition(m.resultScope(), def.Where, place).Expr()
		bound[def.Name] = where
		conditions = append(conditions, where)
	}
	bound[model.DefaultRoute] = sqltree.Format("NOT coalesce(%s, false)", sqltree.List(conditions, " OR "))
	return bound
}

// buildRoute builds the rows of a route, or for the empty name those of the whole step.
func (s *BoundStep) buildRoute(w *writer, name string, want order) sorted {
	if name == "" {
		return s.buildResult(w, want)
	}
	where := s.routes[name]
	want = orderNeed{shuffles: where.SpansRows}.inputOrder(want)
	rows := s.buildResult(w, want)
	// Stored rows do not bring the tables that the condition may read.
	s.source.declared.build(w)
	if !rows.slice.IsAll() {
		// The slice comes before the route's filter.
		rows = w.settle(s.label.of("rows"), rows, max(want, keptOrder))
	}
	rows.relation = rows.only(where)
	return rows
}
