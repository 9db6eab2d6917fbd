package plan

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// ownValues are what the mapper asks of a table's rows as they are read, before any filter or join.
type ownValues struct {
	// origins are picked beside the table's columns.
	origins []pickedOrigin
	// position, if set, rises in the table's order.
	position *bind.Column
	// layers, if set, are computed from these and the table's columns, by mapping.
	layers  *layers
	mapping *mapping
}

type pickedOrigin struct {
	Pick
	column *bind.Column
}

// columns lists those that the rows carry on to the mapper.
func (o *ownValues) columns() []*bind.Column {
	var columns []*bind.Column
	for _, origin := range o.origins {
		columns = append(columns, origin.column)
	}
	if o.layers != nil {
		for _, h := range o.layers.held {
			columns = append(columns, h.column)
		}
	}
	return columns
}

// read builds an input's used columns under their inner names. If it numbers the rows, that column is named number.
func (in *input) read(w *writer, want order, number string) relation {
	own := in.own
	if own.layers == nil {
		return in.readColumns(w, want, number)
	}
	var rows relation
	if own.position == nil {
		rows = in.readColumns(w, orderNeed{shuffles: true}.inputOrder(want), number)
	} else {
		position := sqltree.As(w.dialect.Column(number), own.position.Name)
		rows = w.extend(in.label+" in order", in.readColumns(w, numberedOrder, number), position)
	}
	rows = own.mapping.buildLayers(w, own.layers, "filled", rows, passage{})
	rows.numbered = rows.numbered && want != anyOrder
	return w.applyFilters(in.label+" checked", rows)
}

// hasOwnOrder is false for a database table, even while a preview has the rows of a step stand in for it.
func (in *input) hasOwnOrder() bool { return in.ordered() && in.location.Kind != InDatabase }

// isStack reports whether the rows are those of several files, sheets or tables, one below another.
func (in *input) isStack() bool {
	if in.rows != nil {
		return in.rows.stacked
	}
	return in.location.Pattern || strings.Contains(in.def.SourceOptions.Sheet, "*")
}

// inputWith returns the table that has a column among its own, or nil.
func (s *source) inputWith(column *bind.Column) *input {
	for _, in := range s.passing {
		if slices.Contains(in.table.Columns(), column) || slices.Contains(in.own.columns(), column) {
			return in
		}
	}
	return nil
}

func (m *mapper) ownLayers(in *input) *layers {
	if in.own.layers == nil {
		in.own.layers = newLayers(m.dialect, m.names, m.usage)
		in.own.layers.depth = m.mapping.before.depth
		in.own.mapping = m.mapping
	}
	return in.own.layers
}

// positionIn returns a number that rises in a table's order. Only its own layers can read that.
func (m *mapper) positionIn(in *input) bind.Value {
	if in.own.position == nil {
		in.own.position = namedValue(m.dialect, m.names.add("weft_position"), model.Of(model.Bigint)).Reads[0]
	}
	return bind.ColumnValue(in.own.position)
}
