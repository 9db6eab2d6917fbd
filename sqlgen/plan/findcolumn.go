package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
)

// splitSource returns the table that a source name means, and the column's name within it.
func (b *binder) splitSource(tables []*bind.Table, name string, place model.Place) (*bind.Table, string) {
	var prefixed, open *bind.Table
	var rest string
	var having []*bind.Table
	for _, table := range tables {
		for _, prefix := range table.Names {
			if own, ok := strings.CutPrefix(name, prefix+"."); ok && prefixed == nil {
				prefixed = table
				rest = own
			}
		}
		if table.Find(name) != nil {
			having = append(having, table)
		} else if table.Open {
			open = table
		}
	}
	switch {
	case prefixed != nil && (len(having) == 0 || prefixed.Find(rest) != nil):
		return prefixed, rest
	case len(having) == 0:
		return cmp.Or(open, tables[0]), name
	case bind.IsAmbiguous(name, having) && !having[0].Open && !having[1].Open:
		b.warn(place, model.AmbiguousColumn, "both %s and %s have a column %s, and the first is used. Write %s.%[3]s or %[5]s.%[3]s",
			having[0].Label, having[1].Label, name, having[0].Names[0], having[1].Names[0])
	}
	return having[0], name
}

// column returns a table's column for a setting that names it, and reports one that is not there.
func (b *binder) column(table *bind.Table, name string, place model.Place) bind.Value {
	if column := table.Find(name); column != nil {
		b.refuseNaming(place, column)
		return b.usage.read(column)
	}
	if !table.Open {
		problem := missingColumn(table, name)
		problem.Code = model.UnknownColumn
		problem.Severity = model.Error
		b.report(place, problem)
	}
	return b.unknown()
}

// columnAmong is column for a name that may start with that of its table.
func (b *binder) columnAmong(tables []*bind.Table, name string, place model.Place) bind.Value {
	table, own := b.splitSource(tables, name, place)
	v := b.column(table, own, place)
	if column := findWritten(table, own, name); column != nil {
		return b.usage.read(column)
	}
	return v
}

// findWritten returns the column that a source means, given its table and its own name there, or nil.
func findWritten(table *bind.Table, own, written string) *bind.Column {
	column := table.Find(own)
	if column != nil && own == written {
		return column.Bare()
	}
	return column
}

// reportMissing warns of the listed source columns that none of the tables has now.
func (b *binder) reportMissing(in *input, tables ...*bind.Table) {
	for _, saved := range in.def.SourceColumns {
		found := slices.ContainsFunc(tables, func(table *bind.Table) bool { return table.Find(saved.Source) != nil })
		if !found && !in.open {
			b.report(withKey(in.place, model.KeySourceColumns), missingColumn(tables[0], saved.Source))
		}
	}
}

func missingColumn(table *bind.Table, name string) model.Problem {
	names := columnNames(table)
	return model.Problem{
		Code:       model.MissingSourceColumn,
		Severity:   model.Warning,
		Column:     name,
		Table:      table.Label,
		Suggestion: model.Nearest(name, names),
		Message:    fmt.Sprintf("%s has no column %s. %s", table.Label, name, model.Choose(name, names)),
	}
}

func columnNames(table *bind.Table) []string {
	var names []string
	for _, column := range table.Columns() {
		names = append(names, column.Name)
	}
	return names
}
