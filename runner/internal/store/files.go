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
	// leftOut names the files that match the pattern and are not read.
	leftOut []string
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

// FileChoice says which files a name means, beyond those that are there.
type FileChoice struct {
	// LeftOut names files that a pattern does not read.
	LeftOut  []string
	StandIns []datafile.StandIn
}

func (a *Access) chosenSource(input model.Input, choice FileChoice) datafile.Source {
	src := a.source(input)
	leftOut := map[string]bool{}
	for _, name := range choice.LeftOut {
		leftOut[a.resolvedOnce(name)] = true
	}
	src.LeaveOut = func(path string) bool { return len(leftOut) > 0 && leftOut[resolved(path)] }
	for _, standIn := range choice.StandIns {
		if !datafile.IsPattern(input.Source) {
			// The target may be the same file under another name.
			standIn.For = src.Path
		}
		src.StandIns = append(src.StandIns, standIn)
	}
	return src
}

// OpenFile works out how to read a data file.
func (a *Access) OpenFile(input model.Input, choice FileChoice) (*datafile.Table, error) {
	defer a.during("reading " + input.Source)()
	src := a.chosenSource(input, choice)
	// Whether a file outside is there is not to be told either.
	if err := a.store.allow(src.Path); err != nil {
		return nil, err
	}
	if a.store.warmer != nil && a.Depth != datafile.Sample && len(src.StandIns) == 0 {
		a.store.warmer.start(src)
	}
	return a.store.library.Open(a.ctx, lazyDuck{a}, src, a.Depth)
}

// Glance returns a text file's first lines as they stand, or a workbook's sheets.
func (a *Access) Glance(input model.Input, choice FileChoice) (rawLines, sheets []string) {
	return datafile.Glance(a.chosenSource(input, choice))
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

// FileSource opens a data file, or the files of a pattern.
func (a *Access) FileSource(input model.Input, choice FileChoice) (*plan.Source, error) {
	if a.Purpose == Checking && datafile.IsPattern(input.Source) && a.store.allow(a.store.path(input.Source)) == nil {
		return nil, errors.New("a pattern's files are not known until the step runs")
	}
	table, err := a.OpenFile(input, choice)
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
	f.leftOut = slices.DeleteFunc(slices.Clone(choice.LeftOut), func(name string) bool { return !a.Exists(name) })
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

// Sampled reports whether only the start of some file or step was read.
func (a *Access) Sampled() bool {
	return a.sampled || slices.ContainsFunc(a.files, func(f *file) bool { return f.Partial })
}

// Trusted reports whether an error may only mean that some file needs an exact read.
func (a *Access) Trusted() bool {
	return slices.ContainsFunc(a.files, func(f *file) bool { return f.Unverified })
}

type warning struct{ source, message string }

// Warn adds a remark on a source.
func (a *Access) Warn(source, message string) {
	a.warnings = append(a.warnings, warning{source, message})
}

// EachNote visits the remarks on the sources that were opened.
func (a *Access) EachNote(visit func(source string, note datafile.Note)) {
	for _, f := range a.files {
		for _, note := range f.Notes {
			visit(f.name, note)
		}
		if len(f.leftOut) > 0 {
			visit(f.name, datafile.Note{Message: "leaves out " + strings.Join(f.leftOut, ", ") + ", which the workflow writes"})
		}
	}
	for _, w := range a.warnings {
		visit(w.source, datafile.Note{Warning: true, Message: w.message})
	}
}
