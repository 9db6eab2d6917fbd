package edit

import (
	"slices"

	"weft/model"
)

// WithListed gives a table that lists no columns those that it has, so that something can be said about one of them.
func WithListed(step model.Step, table int, found []model.SourceColumn) model.Step {
	if len(Table(step, table).SourceColumns) > 0 {
		return step
	}
	return WithSourceColumns(step, table, found)
}

func changeColumn(step model.Step, table int, name string, change func(*model.SourceColumn)) model.Step {
	columns := slices.Clone(Table(step, table).SourceColumns)
	at, listed := sourceNames(columns).Find(name)
	if !listed {
		at = len(columns)
		columns = append(columns, model.SourceColumn{Source: name})
	}
	change(&columns[at])
	return WithSourceColumns(step, table, columns)
}

// WithColumn replaces the entry of a column's name.
func WithColumn(step model.Step, table int, column model.SourceColumn) model.Step {
	return changeColumn(step, table, column.Source, func(entry *model.SourceColumn) { *entry = column })
}

// MakeOptional lets a file lack a column.
func MakeOptional(step model.Step, table int, name string) model.Step {
	return changeColumn(step, table, name, func(column *model.SourceColumn) { column.Optional = true })
}

// AddAlias makes two names one column. A row that only copied the alias goes, and all else that read it reads the column.
func AddAlias(step model.Step, table int, name, alias string) model.Step {
	input, source := InputOf(step, table), SourceName(step, table, alias)
	if rows := Rows(step, input); rows != nil {
		step = WithRows(step, input, slices.DeleteFunc(slices.Clone(rows), func(row model.TargetColumn) bool {
			return row.Source == source && row.Target == alias && Copies(step, row) && row.Sort == nil && !step.Aggregate
		}))
	}
	others := slices.DeleteFunc(slices.Clone(Table(step, table).SourceColumns), func(c model.SourceColumn) bool { return c.Source == alias })
	step = WithSourceColumns(RenameSource(step, table, alias, name), table, others)
	return changeColumn(step, table, name, func(column *model.SourceColumn) { column.Aliases = append(slices.Clip(column.Aliases), alias) })
}
