package store

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// file is an opened data file, or the files of a pattern.
type file struct {
	*datafile.Table
	name string
	// read lists the columns that queries select. The losses of the first counted of them are reported.
	read    []int
	counted int
}

func (a *Access) source(input model.Input) datafile.Source {
	return datafile.Source{
		Path: a.store.path(input.Source), Dir: a.store.dir, Shown: input.Source,
		Options: input.SourceOptions, Saved: input.SourceColumns, Allow: a.store.allow,
	}
}

// OpenFile works out how to read a data file.
func (a *Access) OpenFile(input model.Input) (*datafile.Table, error) {
	defer a.during("reading " + input.Source)()
	src := a.source(input)
	// Whether a file outside is there is not to be told either.
	if err := a.store.allow(src.Path); err != nil {
		return nil, err
	}
	if a.store.warmer != nil && a.Depth != datafile.Sample {
		a.store.warmer.start(src)
	}
	return a.store.library.Open(a.ctx, lazyDuck{a}, src, a.Depth)
}

// Glance returns a text file's first lines as they stand, or a workbook's sheets.
func (a *Access) Glance(input model.Input) (rawLines, sheets []string) {
	return datafile.Glance(a.source(input))
}

// FirstRows returns the start of a file, as text.
func (a *Access) FirstRows(table *datafile.Table, limit int) ([]model.Row, error) {
	all := make([]int, len(table.Columns))
	for i := range all {
		all[i] = i
	}
	_, query := printed(table, all, false)
	return engine.Rows(a.ctx, lazyDuck{a}, fmt.Sprintf("%s LIMIT %d", query, limit))
}

func (a *Access) fileSource(input model.Input) (*plan.Source, error) {
	if a.Purpose == Checking && datafile.IsPattern(input.Source) && a.store.allow(a.store.path(input.Source)) == nil {
		return nil, errors.New("a pattern's files are not known until the step runs")
	}
	table, err := a.OpenFile(input)
	var setting *datafile.OptionsError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, absentError{err}
	case isOutside(err), errors.As(err, &setting):
		return nil, &plan.SettingError{Err: err}
	case err != nil:
		return nil, err
	}
	i := slices.IndexFunc(a.files, func(f *file) bool { return f.Table == table })
	if i < 0 {
		i, a.files = len(a.files), append(a.files, &file{Table: table, name: input.Source})
	}
	f := a.files[i]
	source := &plan.Source{Select: func(picks []plan.Pick, number string) (string, error) { return a.selectFrom(f, picks, number) }}
	for _, column := range table.Columns {
		source.Fields = append(source.Fields, dialect.Field{Column: column})
	}
	return source, nil
}

func (a *Access) selectFrom(f *file, picks []plan.Pick, number string) (string, error) {
	own := make([]datafile.Pick, len(picks))
	for i, pick := range picks {
		if own[i] = datafile.Pick(pick); !slices.Contains(f.read, pick.Index) {
			f.read = append(f.read, pick.Index)
		}
	}
	switch {
	case a.Purpose == Showing && (a.onServer() || f.Rewritten):
		return a.selectFromStandIn(f, picks, number), nil
	case a.onServer():
		return a.selectFromLoaded(f, picks, number)
	}
	return f.Select(own, number), nil
}

// selectFromStandIn reads a table that a person would have to make of the file.
func (a *Access) selectFromStandIn(f *file, picks []plan.Pick, number string) string {
	var definitions []string
	for _, pick := range picks {
		column := f.Columns[pick.Index]
		definitions = append(definitions, dialect.Name(column.Name)+" "+a.store.Dialect().TypeName(column.Type))
	}
	if number != "" {
		definitions = append(definitions, rowColumn+" bigint")
	}
	if staged := fmt.Sprintf("%s (%s)", dialect.Name(f.name), strings.Join(definitions, ", ")); !slices.Contains(a.Staged, staged) {
		a.Staged = append(a.Staged, staged)
	}
	return selectFromTable(dialect.Name(f.name), picks, number, func(index int) string { return dialect.Name(f.Columns[index].Name) })
}

// Sampled reports whether only the start of some file was read.
func (a *Access) Sampled() bool {
	return slices.ContainsFunc(a.files, func(f *file) bool { return f.Partial })
}

// Trusted reports whether an error may only mean that some file needs an exact read.
func (a *Access) Trusted() bool {
	return slices.ContainsFunc(a.files, func(f *file) bool { return f.Unverified })
}

// EachNote visits the remarks on the files that were opened.
func (a *Access) EachNote(visit func(source string, note datafile.Note)) {
	for _, f := range a.files {
		for _, note := range f.Notes {
			visit(f.name, note)
		}
	}
}

// Identity returns a name that is the same for the same file or table from any folder.
func (a *Access) Identity(name string) (string, error) {
	if datafile.IsFile(name) {
		return resolved(a.store.path(name)), nil
	}
	table, err := a.Table(name)
	return a.tableIdentity(table), err
}

func (a *Access) tableIdentity(table engine.Table) string {
	if !a.store.Dialect().CaseSensitiveNames {
		table.SQL = strings.ToLower(table.SQL)
	}
	return a.store.database.Place() + " " + table.SQL
}

// WasRead reports whether the file or table of this identity was opened as a source.
func (a *Access) WasRead(identity string) bool {
	return slices.ContainsFunc(a.tables, func(table engine.Table) bool { return a.tableIdentity(table) == identity }) ||
		slices.ContainsFunc(a.files, func(f *file) bool {
			return slices.ContainsFunc(f.Files, func(path string) bool { return resolved(path) == identity })
		})
}
