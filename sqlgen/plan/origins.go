package plan

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// originValue binds a column whose dtype asks where a row came from. In a join, its source says which table is meant.
func (m *mapper) originValue(c *targetColumn, origin model.Origin) bind.Value {
	place := c.at(model.KeyDType)
	if c.def.Constant != "" || c.def.Expression != "" {
		m.fail(place, model.Invalid, "the dtype %s gives %s its value, so it takes no constant or expression", origin, c.name)
	}
	if len(m.source.passing) == 0 {
		if !m.source.open {
			m.fail(place, model.Invalid, "a %s step does not know a row's %s. Add the column in an earlier step", m.def.Kind, origin)
		}
		return bind.Null(m.dialect, origin.Type())
	}
	in := m.source.passing[0]
	if c.def.Source != "" && len(m.source.passing) > 1 {
		table, _ := m.splitSource(m.source.bindTables(), c.def.Source, c.at(model.KeySource))
		for _, other := range m.source.passing {
			if other.table == table {
				in = other
			}
		}
	}
	v, _ := m.originIn(in, origin, place)
	return v
}

// originIn returns what a table knows of its rows, and reports it if that is nothing.
func (m *mapper) originIn(in *input, origin model.Origin, place model.Place) (v bind.Value, known bool) {
	isNumber := origin == model.OriginRowNumber
	index, passed := in.passedOrigins[origin]
	switch {
	case passed:
		return m.pickOrigin(in, origin, Pick{Index: index}), true
	case origin == model.OriginTableName && in.location.Name != "":
		return bind.TextValue(m.dialect, in.location.Name), true
	case in.isFile() && origin != model.OriginTableName:
		return m.pickOrigin(in, origin, Pick{Origin: origin}), true
	case in.open && in.source == nil && in.rows == nil:
	case isNumber && in.hasOwnOrder():
		return m.numberRows(in), true
	case isNumber:
		m.fail(place, model.Invalid, "the rows of %s have no order, so they have no %s. "+
			"Sort them in an earlier step, or number the result with a sequence", in.shown, origin)
	case in.location.Kind == InStep:
		m.fail(place, model.Invalid, "%s is a step, and its rows have no %s. Add the column to the step that reads the files", in.shown, origin)
	default:
		m.fail(place, model.Invalid, "%s is no file, so its rows have no %s", in.shown, origin)
	}
	return bind.Null(m.dialect, origin.Type()), false
}

func (m *mapper) pickOrigin(in *input, origin model.Origin, pick Pick) bind.Value {
	for _, picked := range in.own.origins {
		if picked.Index == pick.Index && picked.Origin == pick.Origin {
			return m.usage.read(picked.column)
		}
	}
	pick.As = m.names.add(string(origin))
	column := namedValue(m.dialect, pick.As, origin.Type()).Reads[0]
	in.own.origins = append(in.own.origins, pickedOrigin{Pick: pick, column: column})
	return m.usage.read(column)
}

// numberRows counts a step's rows from 1.
func (m *mapper) numberRows(in *input) bind.Value {
	const positionName = "__position__"
	scope := m.scope()
	scope.Windows = true
	scope.Named = map[string]bind.Value{positionName: m.positionIn(in)}
	number, _ := scope.Bind("func.row_number().over(order_by=" + positionName + ")")
	return m.ownLayers(in).pin(string(model.OriginRowNumber), number)
}

// partOf returns the number that tells a stack's files apart.
func (m *mapper) partOf(in *input, place model.Place) (v bind.Value, known bool) {
	if _, passed := in.passedOrigins[model.OriginPart]; passed || in.isScanned() {
		return m.originIn(in, model.OriginPart, place)
	}
	m.fail(place, model.Invalid, "%s stacks several files or tables, and a fill must not run from one into the next. "+
		"Fill in the step that reads them, or give that step a sort", in.shown)
	return bind.Null(m.dialect, model.OriginPart.Type()), false
}

// originsAsked lists what a union's own columns need each of its tables to pass on.
func originsAsked(def model.Step) []model.Origin {
	var origins []model.Origin
	for _, row := range def.TargetColumns {
		if origin := row.Origin(); origin != "" {
			origins = append(origins, origin)
		}
		if slices.ContainsFunc(row.Clean, model.Cleaner.Fills) {
			origins = append(origins, model.OriginPart)
		}
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

func passedOriginName(origin model.Origin) string { return "weft_origin_" + string(origin) }

// passedOriginColumns are the columns by which a union's table passes on its rows' origins.
func (m *mapper) passedOriginColumns() []*targetColumn {
	var columns []*targetColumn
	for _, origin := range m.passesOrigins {
		columns = append(columns, &targetColumn{name: passedOriginName(origin), place: m.at(model.KeySource), passes: origin})
	}
	return columns
}

// passedOrigin binds one of those.
func (m *mapper) passedOrigin(c *targetColumn) bind.Value {
	in := m.source.passing[0]
	if c.passes != model.OriginPart {
		v, _ := m.originIn(in, c.passes, c.place)
		return v
	}
	if !in.hasOwnOrder() && !in.open {
		m.fail(c.place, model.Invalid, "a fill needs an order, and the rows of %s have none. Sort them in an earlier step", in.shown)
	}
	const partName, mostParts = "__part__", 1 << 32
	scope := m.scope()
	part, _ := scope.Bind("0")
	if in.isStack() {
		part, _ = m.partOf(in, c.place)
	}
	scope.Named = map[string]bind.Value{partName: part}
	return m.expression(scope, fmt.Sprintf("%d + %s", int64(m.member)*mostParts, partName), c.place)
}

// hideOrigins takes the columns of passedOriginColumns out of a union's own.
func (in *input) hideOrigins(origins []model.Origin) {
	if len(origins) == 0 {
		return
	}
	all := *in.rows
	var shown, hidden []int
	in.passedOrigins = map[model.Origin]int{}
	for i, column := range all.Columns {
		at := slices.IndexFunc(origins, func(origin model.Origin) bool { return passedOriginName(origin) == column.Name })
		if at < 0 {
			shown = append(shown, i)
			continue
		}
		in.passedOrigins[origins[at]] = len(all.Columns) - len(origins) + len(hidden)
		hidden = append(hidden, i)
	}
	in.readRows(all.Only(append(shown, hidden...)...))
	in.fields = in.fields[:len(shown)]
	in.doubts = pickFrom(all.doubts, shown)
}
