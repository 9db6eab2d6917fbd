package store

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
	"weft/sqlgen/sqltree"
)

// file is an opened data file, or the files of a pattern.
type file struct {
	*datafile.Table
	name string
	// sheetGiven is true where a step names the sheet.
	sheetGiven bool
	// leftOut names the files that match the pattern and are not read.
	leftOut []string
	// read lists the columns that queries select. The losses of the first counted of them are reported.
	read    []int
	counted int
	// isRead is true once a query reads its rows, be it for no column.
	isRead bool
	// origins are those that queries select.
	origins []model.Origin
}

func (a *Access) source(input model.Input) datafile.Source {
	src := datafile.Source{
		Path: a.store.path(input.Source), Dir: a.store.dir, Shown: input.Source,
		Options: input.SourceOptions, Saved: input.SourceColumns, Allow: a.store.allow,
	}
	if name := input.SourceOptions.Copybook; name != "" {
		src.Copybook = a.store.path(name)
	}
	return src
}

// FileChoice says which files a name means, beyond those that are there.
type FileChoice struct {
	// LeftOut names files that a pattern does not read.
	LeftOut []plan.Location
	// LeftOutSheets names sheets that a pattern of sheets does not read.
	LeftOutSheets []plan.Location
	StandIns      []datafile.StandIn
}

func (a *Access) chosenSource(input model.Input, choice FileChoice) (datafile.Source, error) {
	if input.Source == model.Pipe {
		return a.pipedSource(input)
	}
	src := a.source(input)
	leftOut := map[string]bool{}
	for _, target := range choice.LeftOut {
		leftOut[a.resolvedOnce(target.Name)] = true
	}
	src.LeaveOut = func(path string) bool { return len(leftOut) > 0 && leftOut[resolved(path)] }
	written := map[string][]string{}
	for _, target := range choice.LeftOutSheets {
		book := a.resolvedOnce(target.Name)
		written[book] = append(written[book], target.Sheet)
	}
	if len(written) > 0 {
		src.WrittenSheets = func(path string) []string { return written[resolved(path)] }
	}
	for _, standIn := range choice.StandIns {
		if !datafile.IsPattern(input.Source) {
			// The target may be the same file under another name.
			standIn.For = src.Path
		}
		src.StandIns = append(src.StandIns, standIn)
	}
	// Whether a file outside is there is not to be told either.
	return src, a.store.allow(src.Path)
}

// OpenFile works out how to read a data file.
func (a *Access) OpenFile(input model.Input, choice FileChoice) (*datafile.Table, error) {
	defer a.during("reading " + input.Source)()
	src, err := a.chosenSource(input, choice)
	if err != nil {
		return nil, err
	}
	if a.store.warmer != nil && a.Depth != datafile.Sample && len(src.StandIns) == 0 {
		a.store.warmer.start(src)
	}
	table, err := a.store.library.Open(a.ctx, lazyDuck{a}, src, a.Depth)
	if err == nil {
		a.held[table] = true
	}
	return table, err
}

// Glance returns a text file's first lines as they stand, and the parts of a file that can be chosen.
func (a *Access) Glance(input model.Input, choice FileChoice, withPaths bool) datafile.Glimpse {
	src, err := a.chosenSource(input, choice)
	if err != nil {
		return datafile.Glimpse{}
	}
	if !withPaths {
		return datafile.QuickGlance(src)
	}
	return datafile.Glance(src)
}

// FirstRows returns the start of a file, as text.
func (a *Access) FirstRows(table *datafile.Table, limit int) ([]model.Row, error) {
	all := make([]int, len(table.Columns))
	for i := range all {
		all[i] = i
	}
	_, query := printed(table, stagedPicks(all, nil), false)
	query.Slice = sqltree.First(limit)
	return engine.Rows(a.ctx, lazyDuck{a}, dialect.DuckDB.SQL(query))
}

// Allows reports whether a file's name stays within the folder that may be touched.
func (a *Access) Allows(name string) bool { return a.store.allow(a.store.path(name)) == nil }

// FileSource opens a data file, or the files of a pattern.
func (a *Access) FileSource(input model.Input, choice FileChoice) (*plan.Source, error) {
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
		i = len(a.files)
		a.files = append(a.files, &file{Table: table, name: input.Source, sheetGiven: input.SourceOptions.Sheet != ""})
	}
	f := a.files[i]
	f.leftOut = nil
	for _, target := range choice.LeftOut {
		if a.Exists(target) {
			f.leftOut = append(f.leftOut, target.Name)
		}
	}
	source := &plan.Source{Fields: dialect.FieldsOf(table.Columns), Doubts: table.Doubts}
	a.fileOf[source] = f
	return source, nil
}

// Sampled reports whether only the start of some file, step or table on a connection was read.
func (a *Access) Sampled() bool {
	return a.sampled || slices.ContainsFunc(a.files, func(f *file) bool { return f.Partial }) || slices.ContainsFunc(a.remotes, a.isCutShort)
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
