package model

// Reference is a setting that reads columns.
type Reference struct {
	// Place has no Step.
	Place Place
	Scope Scope
	Form  ReferenceForm
	// Text points into the step that is walked.
	Text *string
}

// ReferenceForm says how a Reference is written.
type ReferenceForm int

// The forms of reference.
const (
	// InExpression is an expression, which may read any number of columns.
	InExpression ReferenceForm = iota
	// AsSource is a column's name that may start with its table's, as in item.price.
	AsSource
	// AsName is a column's name alone.
	AsName
)

// Table returns the position, from 0, of the entry of sources that the setting belongs to, or 0 for the step's own.
func (r Reference) Table() int { return max(r.Place.Input-1, 0) }

// ReadsOneTable reports whether the setting sees Table alone, under the name table.
func (r Reference) ReadsOneTable() bool {
	return r.Scope == OneTable || r.Scope == MapperRow && r.Place.Input > 0
}

// walker hands references to the loop over Walk, until that loop ends.
type walker struct {
	yield   func(Reference) bool
	stopped bool
}

func (w *walker) visit(place Place, scope Scope, form ReferenceForm, text *string) {
	if !w.stopped && *text != "" {
		w.stopped = !w.yield(Reference{Place: place, Scope: scope, Form: form, Text: text})
	}
}

func (w *walker) expression(place Place, text *string) {
	if *text != "" {
		w.visit(place, place.Scope(), InExpression, text)
	}
}

func (w *walker) name(place Place, scope Scope, name *string) { w.visit(place, scope, AsName, name) }

func (w *walker) names(place Place, scope Scope, names []string) {
	for i := range names {
		w.name(place, scope, &names[i])
	}
}

func (w *walker) rows(input int, sources Scope, rows []TargetColumn) {
	for i := range rows {
		w.visit(Place{Input: input, Row: i + 1, Key: KeySource}, sources, AsSource, &rows[i].Source)
		w.expression(Place{Input: input, Row: i + 1, Key: KeyExpression}, &rows[i].Expression)
	}
}

func (w *walker) input(input int, in *Input) {
	w.expression(Place{Input: input, Key: KeySourceWhere}, &in.SourceWhere)
	for i := range in.JoinMap {
		place := Place{Input: input, Row: i + 1, Key: KeyJoinMap}
		w.visit(place, EarlierTables, AsSource, &in.JoinMap[i].A)
		w.visit(place, OneTable, AsSource, &in.JoinMap[i].B)
	}
	w.expression(Place{Input: input, Key: KeyJoinWhere}, &in.JoinWhere)
	for i := range in.OrderBy {
		w.visit(Place{Input: input, Key: KeyOrderBy}, OneTable, AsSource, &in.OrderBy[i])
	}
	w.rows(input, OneTable, in.TargetColumns)
}

func (w *walker) dynamicColumns(row int, dynamic *DynamicColumns) {
	w.expression(Place{Row: row, Key: KeyDynamicKey}, &dynamic.Rows.Key)
	w.expression(Place{Row: row, Key: KeyDynamicLabel}, &dynamic.Rows.Label)
	w.expression(Place{Row: row, Key: KeyDynamicWhere}, &dynamic.Rows.Where)
	w.expression(Place{Row: row, Key: KeyDynamicOrder}, &dynamic.Rows.Order)
	entry := Place{Row: row, Key: KeyDynamicColumns}
	for i := range dynamic.Target {
		w.visit(entry, InputRow, AsSource, &dynamic.Target[i].Source)
		w.visit(entry, MapperRow, InExpression, &dynamic.Target[i].Expression)
	}
	w.name(entry, ResultRow, &dynamic.After)
}
