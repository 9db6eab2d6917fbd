package datafile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"weft/engine"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/sqlgen/dialect"
)

// Duck is the embedded engine.
type Duck interface {
	engine.Querier
	Fields(ctx context.Context, query string) ([]dialect.Field, error)
}

// Source names a file, or the files of a pattern, and says how to read them.
type Source struct {
	// Path is absolute. Dir is a prefix of it that is never a pattern, and Shown is for messages.
	Path, Dir, Shown string
	Options          model.SourceOptions
	Saved            []model.SourceColumn
	// Copybook is the absolute path of the one that the options name.
	Copybook string
	// Allow, if set, is asked about each file before it is opened.
	Allow func(path string) error
	// LeaveOut, if set, says which of a pattern's files are not to be read.
	LeaveOut func(path string) bool
	// WrittenSheets, if set, names the sheets of a workbook that a pattern of sheets is not to read.
	WrittenSheets func(path string) []string
	StandIns      []StandIn
}

// StandIn is a file to read in place of one that has not been written yet.
type StandIn struct{ For, Path string }

// Depth says how much of a large file is looked at before it is read. A small file is always read as Exact.
type Depth int

const (
	// Sample looks at and reads only the first rows.
	Sample Depth = iota
	// Trusting does not scan a file whose types are all saved. The table is then Unverified: the rows that it gives
	// are those that Exact would give for the file up to there, or it fails.
	Trusting
	// Guessing is Trusting for any types. Its rows count only once Losses has confirmed the columns that were read.
	Guessing
	// Exact scans the whole file.
	Exact
)

const (
	// largeBytes is the size from which a scan is worth avoiding.
	largeBytes = 1 << 20
	sampleRows = 1000
	// sampleFiles is how many typed files make a sample, since each has a schema to read.
	sampleFiles = 16
	maxColumns  = 1600
)

// Library opens and writes files, and remembers what it learnt of those that have not changed since.
// It is safe for concurrent use.
type Library struct {
	tempDir string
	tables  tableCache
}

// NewLibrary keeps its temporary files in tempDir, which the caller makes and removes.
func NewLibrary(tempDir string) *Library {
	return &Library{tempDir: tempDir}
}

// OptionsError says that a source's options are wrong whatever the file holds.
type OptionsError struct{ error }

// Open works out how to read a source. The error is fs.ErrNotExist when there is no such file.
func (l *Library) Open(ctx context.Context, duck Duck, src Source, depth Depth) (*Table, error) {
	if err := cmp.Or(layout.CheckOptions(src.Options), CheckFormat(src.Path, src.Options.Format), src.checkRecordOptions()); err != nil {
		return nil, &OptionsError{explain(src.Shown, err)}
	}
	state, err := src.state()
	if err != nil {
		return nil, err
	}
	if state.bytes < largeBytes || state.isTyped() && (depth != Sample || len(state.files) <= sampleFiles) {
		depth = Exact
	}
	if known := l.tables.known(state.key(src, Exact)); known != nil {
		return known, nil
	}
	readOnce := func(depth Depth) (*Table, error) {
		return l.tables.once(ctx, state.key(src, depth), func() (*Table, error) { return l.read(ctx, duck, src, state, depth) })
	}
	table, err := readOnce(depth)
	if depth != Exact && errors.Is(err, errUntrusted) {
		return readOnce(Exact)
	}
	return table, err
}

func (l *Library) read(ctx context.Context, duck Duck, src Source, state state, depth Depth) (table *Table, err error) {
	typed := state.isTyped()
	if typed && depth == Sample {
		state.files = state.files[:sampleFiles]
	}
	paths, versions := state.paths()
	if typed {
		table, err = state.files[0].format.openTyped(ctx, duck, src, paths)
	} else {
		table, err = l.openScanned(ctx, duck, src, state, depth)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil && src.Shown == model.Pipe && !src.Options.NamesFormat() {
		return nil, fmt.Errorf("%w. If the input is not CSV, set format in source_options", err)
	} else if err != nil {
		return nil, err
	}
	if len(state.strays) > 0 {
		table.Notes = slices.Insert(table.Notes, 0, Note{Message: "leaves out " + src.describeStrays(state.strays)})
	}
	table.Partial = table.Partial || typed && depth == Sample
	table.isLarge = state.bytes >= largeBytes
	table.Versions = versions
	table.Files = paths
	if src.Copybook != "" {
		table.Files = append(paths, src.Copybook)
		table.Versions = append(versions, state.copybookVersion)
	}
	table.library = l
	table.shown = src.Shown
	table.doubtLackingColumns()
	if err := table.nameOrigins(src); err != nil {
		return nil, err
	}
	if err := table.convertToSaved(); err != nil {
		return nil, explain(src.Shown, err)
	}
	if !table.Partial && !table.Unverified && table.isLarge && !typed {
		table.keys = []key{state.key(src, Exact)}
		// Once a step has saved what was worked out here, it reads the same table.
		if len(table.Notes) == 0 {
			src.Options = table.Options
			src.Saved = table.SourceColumns
			table.keys = append(table.keys, state.key(src, Exact))
			l.tables.remember(table.keys[1], table)
		}
	}
	return table, nil
}

// tempFile makes a file for a table to read. It is removed once nothing refers to the table.
func (l *Library) tempFile(reader *Table, extension string) (*os.File, error) {
	file, err := os.CreateTemp(l.tempDir, "source-*"+extension)
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary copy: %s", err.Error())
	}
	runtime.AddCleanup(reader, func(path string) { os.Remove(path) }, file.Name())
	return file, nil
}

func tooManyColumns(count int) error {
	return fmt.Errorf("it has %d columns, and a step takes at most 1,600", count)
}
