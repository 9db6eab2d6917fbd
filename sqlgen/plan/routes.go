package plan

import (
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
)

type route struct {
	name  string
	where bind.Value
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

func (p *Pass) bindRoutes() {
	if len(p.def.Routes) == 0 && p.def.DefaultTarget != "" {
		p.invalid("default_target", "default_target takes the rows that match no route, and the step has no routes. Use target")
	}
	taken := model.NewNames([]string{model.DefaultRoute})
	for i, def := range p.def.Routes {
		place := p.atRow(i, "routes")
		switch {
		case def.Name == "" || def.Where == "":
			p.fail(place, model.Invalid, "route %d needs a name and a where", i+1)
			continue
		case taken.Taken(def.Name):
			p.fail(place, model.Invalid, "the route name %s is taken. Each route needs its own, and default is that of the rows that match none", def.Name)
		}
		taken.Add(def.Name)
		p.routes = append(p.routes, route{name: def.Name, where: *p.condition(p.resultScope(), def.Where, place)})
	}
}

// routeCondition is the filter of a route, or nil for the whole step.
func (p *Pass) routeCondition(name string) *bind.Value {
	if name == "" {
		return nil
	}
	var none bind.Value
	var tests []string
	for _, route := range p.routes {
		if route.name == name {
			return &route.where
		}
		tests, none.Subquery = append(tests, route.where.SQL), none.Subquery || route.where.Subquery
	}
	none.SQL = "NOT coalesce(" + strings.Join(tests, " OR ") + ", false)"
	return &none
}
