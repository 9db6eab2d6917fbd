package edit

import (
	"cmp"
	"slices"

	"weft/model"
)

// These functions change the columns of a fixed-width file. A cut is the character, from 1, with which a column starts or before
// which one ends. Each returns nil where it changes nothing.

// Placed returns the columns with the starts that they leave to the column before.
func Placed(columns []model.SourceColumn) []model.SourceColumn {
	placed, next := slices.Clone(columns), int64(1)
	for i := range placed {
		placed[i].Start = cmp.Or(placed[i].Start, next)
		next = endOf(placed[i])
	}
	return placed
}

// keepingPlaces gives a start to the columns that followed another, once some are removed or moved.
func keepingPlaces(old, columns []model.SourceColumn) []model.SourceColumn {
	follows := func(c model.SourceColumn) bool { return c.Width != 0 && c.Start == 0 }
	isSame := func(a, b model.SourceColumn) bool { return a.Source == b.Source }
	if !slices.ContainsFunc(columns, follows) || slices.EqualFunc(old, columns, isSame) {
		return columns
	}
	placed, names, kept := Placed(old), sourceNames(old), slices.Clone(columns)
	for i, column := range kept {
		if at, found := names.Find(column.Source); found && follows(column) {
			kept[i].Start = placed[at].Start
		}
	}
	return kept
}

func endOf(column model.SourceColumn) int64 { return column.Start + column.Width }

// ColumnAt returns the position of the column that has a character, or -1. Of several it takes the one that starts last.
func ColumnAt(placed []model.SourceColumn, at int64) int {
	found := -1
	for i, column := range placed {
		if column.Start <= at && at < endOf(column) && (found < 0 || column.Start > placed[found].Start) {
			found = i
		}
	}
	return found
}

// AddCut starts a column without a name. Where there was none, it reaches to the next, or to the last of some characters.
func AddCut(placed []model.SourceColumn, at, characters int64) []model.SourceColumn {
	columns := slices.Clone(placed)
	if i := ColumnAt(columns, at); i >= 0 && columns[i].Start == at {
		return nil
	} else if i >= 0 {
		added := model.SourceColumn{Start: at, Width: endOf(columns[i]) - at}
		columns[i].Width -= added.Width
		return slices.Insert(columns, i+1, added)
	}
	end, position := max(characters, at)+1, len(columns)
	for i, column := range columns {
		if column.Start > at && column.Start <= end {
			end, position = column.Start, i
		}
	}
	return slices.Insert(columns, position, model.SourceColumn{Start: at, Width: end - at})
}

// RemoveCut joins the column that starts at a cut to the one that ends there.
func RemoveCut(placed []model.SourceColumn, at int64) []model.SourceColumn {
	right := slices.IndexFunc(placed, func(c model.SourceColumn) bool { return c.Start == at })
	left := slices.IndexFunc(placed, func(c model.SourceColumn) bool { return endOf(c) == at })
	if right < 0 || left < 0 || left == right {
		return nil
	}
	columns := slices.Clone(placed)
	columns[left].Width += columns[right].Width
	return slices.Delete(columns, right, right+1)
}

// MoveCut moves the edges of the columns on both sides of a cut, unless one would be left without a character.
func MoveCut(placed []model.SourceColumn, at, by int64) []model.SourceColumn {
	columns, moved := slices.Clone(placed), false
	for i := range columns {
		switch column := &columns[i]; at {
		case column.Start:
			column.Start += by
			column.Width -= by
		case endOf(*column):
			column.Width += by
		default:
			continue
		}
		if columns[i].Width < 1 || columns[i].Start < 1 {
			return nil
		}
		moved = true
	}
	if !moved {
		return nil
	}
	return columns
}

// Recut gives a table other columns. The plain copies of those that are gone go too, and a table that was mapped gets rows for the new.
func Recut(step model.Step, table int, columns []model.SourceColumn) model.Step {
	input, had, has := InputOf(step, table), sourceNames(Table(step, table).SourceColumns), sourceNames(columns)
	listed, rows := List(step), Rows(step, input)
	if rows == nil {
		return WithSourceColumns(step, table, columns)
	}
	step = WithRows(step, input, slices.DeleteFunc(slices.Clone(rows), func(row model.TargetColumn) bool {
		own, at, isListed := listed.Find(input, row.Source)
		return isListed && own == table && Copies(step, row) && !has.Taken(had.List()[at])
	}))
	step = WithSourceColumns(step, table, columns)
	added := slices.DeleteFunc(slices.Clone(columns), func(c model.SourceColumn) bool { return had.Taken(c.Source) })
	if step.Aggregate || len(added) == 0 {
		return step
	}
	return PopulateTarget(step, input, Offers(step, table, added, nil))
}

// SetTargetFormat also drops the encoding that only a fixed-width file takes.
func SetTargetFormat(step *model.Step, format string) {
	step.TargetOptions.Format = format
	if format != model.FixedFormat {
		step.TargetOptions.Encoding = ""
	}
}
