package datafile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

func readParquet(path string) string { return readParquetWith("", path) }

func readParquetWith(options string, paths ...string) string {
	return "read_parquet(" + pathsSQL(paths...) + ", hive_partitioning = false" + options + ")"
}

// parquetStack matches the columns of a source's files by name.
type parquetStack struct {
	src    Source
	saved  *savedColumns
	groups []parquetGroup
	names  model.Names
	// held has, for each of those names, every group's column, which is nil where the group lacks it.
	held [][]*parquetColumn
}

func openParquet(ctx context.Context, duck Duck, src Source, paths []string) (*Table, error) {
	groups, err := parquetGroups(ctx, duck, paths)
	if err != nil {
		return nil, explain(src.Shown, notParquet(err))
	}
	stack := &parquetStack{src: src, saved: newSavedColumns(src.Saved), groups: groups}
	stack.match()
	if len(stack.held) > maxColumns {
		return nil, explain(src.Shown, tooManyColumns(len(stack.held)))
	}
	table := &Table{Options: src.Options, origins: make([]origin, len(paths))}
	for i, name := range stack.names.List() {
		if err := stack.describe(table, i); err != nil {
			return nil, fmt.Errorf("%s: column %q: %w", src.Shown, name, err)
		}
	}
	return table, explain(src.Shown, stack.read(table))
}

func notParquet(err error) error {
	reason, _, _ := strings.Cut(err.Error(), "\n")
	return fmt.Errorf("it cannot be read as Parquet; it may be cut short or in another format (%s)", reason)
}

func (s *parquetStack) match() {
	place := func(name string) []*parquetColumn {
		index, known := s.names.Find(name)
		if !known {
			index = len(s.held)
			s.names.Add(name)
			s.held = append(s.held, make([]*parquetColumn, len(s.groups)))
		}
		return s.held[index]
	}
	for g, group := range s.groups {
		for i, name := range group.names(s.src.Saved) {
			place(name)[g] = &group.columns[i]
		}
	}
	for _, column := range s.src.Saved {
		if column.Optional {
			place(column.Source)
		}
	}
}

// names gives a saved column's name to its first alias, in a file that lacks the name itself.
func (g parquetGroup) names(saved []model.SourceColumn) []string {
	own := &model.Names{}
	for _, column := range g.columns {
		own.AddFree(column.Name)
	}
	names := slices.Clone(own.List())
	for _, column := range saved {
		for _, name := range slices.Concat([]string{column.Source}, column.Aliases) {
			if i, found := own.Find(name); found {
				if name != column.Source {
					names[i] = column.Source
				}
				break
			}
		}
	}
	return names
}

// describe adds a column to the table, with its type and the files that lack it.
func (s *parquetStack) describe(table *Table, index int) error {
	name := s.names.List()[index]
	saved := s.saved.find(name)
	for g, held := range s.held[index] {
		if held != nil || saved.Optional {
			continue
		}
		if table.Lacking == nil {
			table.Lacking = map[int][]string{}
		}
		for _, path := range s.groups[g].paths {
			table.Lacking[index] = append(table.Lacking[index], s.src.shown(path))
		}
		slices.Sort(table.Lacking[index])
	}
	t, err := s.typeOf(table, index, saved.DType)
	entry := model.SourceColumn{Source: name, DType: t.String(), Aliases: saved.Aliases, Optional: saved.Optional}
	// A type that only passes through has no name that a step could save.
	if t.Kind == model.Other {
		entry.DType = ""
	}
	table.Columns = append(table.Columns, model.Column{Name: name, Type: t})
	table.SourceColumns = append(table.SourceColumns, entry)
	return err
}

func (s *parquetStack) typeOf(table *Table, index int, dtype string) (model.Type, error) {
	var common model.Type
	var spellings []string
	for _, held := range s.held[index] {
		if held == nil || held.ownType().Kind == model.Unknown {
			continue
		}
		common = commonType(common, held.ownType())
		if own := held.ownType().String(); !slices.Contains(spellings, own) {
			spellings = append(spellings, own)
		}
	}
	switch {
	case dtype != "":
		return model.ParseType(dtype)
	case len(spellings) == 0:
		return textType, nil
	case len(spellings) > 1:
		table.Notes = append(table.Notes, Note{Message: fmt.Sprintf("column %q has the types %s in different files, and is read as %s",
			s.names.List()[index], strings.Join(spellings, " and "), common)})
	}
	return common, nil
}

func (s *parquetStack) fieldIn(group, index int, to model.Type) field {
	if held := s.held[index][group]; held != nil && held.ownType().Kind != model.Unknown {
		return held.fieldFor(to)
	}
	return field{stored: dialect.DuckDB.Cast("NULL", to), storedType: to}
}

// read converts each group's columns before it stacks them. DuckDB's own union would round some values without a word.
func (s *parquetStack) read(table *Table) error {
	if len(s.groups) == 1 {
		table.from = sqltree.Function{s.groups[0].from()}
		table.oneReader = true
		s.groups[0].noteOrigins(table, "", "")
		for i, column := range table.Columns {
			table.fields = append(table.fields, s.fieldIn(0, i, column.Type))
		}
		return nil
	}
	items := make([][]string, len(s.groups))
	for i, column := range table.Columns {
		stacked := field{stored: fmt.Sprintf("c%d", i+1), storedType: column.Type}
		losses := make([]string, len(s.groups))
		for g := range s.groups {
			f := s.fieldIn(g, i, column.Type)
			if err := f.convertTo(column.Type); err != nil {
				return fmt.Errorf("column %q of %s: %w", column.Name, s.src.shown(s.groups[g].paths[0]), err)
			}
			items[g] = append(items[g], f.sql+" AS "+stacked.stored)
			if f.mayLose() {
				losses[g] = f.lostValueSQL()
				stacked.changed = stacked.stored + "_lost"
			}
		}
		for g, lost := range losses {
			if stacked.changed != "" {
				items[g] = append(items[g], cmp.Or(lost, dialect.DuckDB.Cast("NULL", textType))+" AS "+stacked.changed)
			}
		}
		table.fields = append(table.fields, stacked)
	}
	for g, group := range s.groups {
		group.noteOrigins(table, "(SELECT "+strings.Join(items[g], ", ")+" FROM ", ")")
	}
	table.from = s.union(items)
	return nil
}

// noteOrigins tells a table how to read each of the group's files by itself, between two pieces of SQL.
func (g parquetGroup) noteOrigins(table *Table, before, after string) {
	for i, path := range g.paths {
		table.origins[g.places[i]] = origin{path: path, from: sqltree.Function{before + readParquetWith(g.options, path) + after}}
	}
	for _, column := range g.columns {
		table.otherNames = append(table.otherNames, column.Name)
	}
}

// union stacks what items select from each group.
func (s *parquetStack) union(items [][]string) sqltree.Function {
	scattered := slices.ContainsFunc(s.groups, parquetGroup.isScattered)
	lines := sqltree.Function{"("}
	for g, group := range s.groups {
		if g > 0 {
			lines = append(lines, "  UNION ALL")
		}
		if scattered {
			items[g] = append(items[g], group.orderItems()...)
		}
		lines = append(lines, wrapList("  SELECT ", items[g], " FROM "+group.from())...)
	}
	if scattered {
		lines = append(lines, "  ORDER BY file_place, row_place")
	}
	return append(lines, ")")
}

// savedColumns finds what a step has saved about a column.
type savedColumns struct {
	names   model.Names
	columns []model.SourceColumn
}

func newSavedColumns(columns []model.SourceColumn) *savedColumns {
	saved := &savedColumns{columns: columns}
	for _, column := range columns {
		saved.names.Add(column.Source)
	}
	return saved
}

func (s *savedColumns) find(name string) model.SourceColumn {
	if i, found := s.names.Find(name); found {
		return s.columns[i]
	}
	return model.SourceColumn{}
}
