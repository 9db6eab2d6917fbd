package datafile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/infer"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/model/copybook"
)

// scan reads the files of a source to learn its columns.
type scan struct {
	src   Source
	files []sourceFile
	depth Depth
	// limit is the number of rows to scan in each part, or 0 for all.
	limit   int
	library *Library
	duck    Duck
	// inPieces is true while large files are scanned on every core. An unusual row ends that, and they are scanned inTurn.
	inPieces, inTurn bool

	// copybook gives the columns their declared types, and cuts has those of a fixed-width text.
	copybook *copybook.Layout
	declared map[string]model.Type
	cuts     []model.SourceColumn

	saved   *savedColumns
	parts   []*part
	names   model.Names
	columns []*column
	// settings has what each part says about its number marks.
	settings []infer.Setting
	notes    []Note
	partial  bool
}

// part is one file of a source, or one sheet.
type part struct {
	*layout.File
	sourceFile
	shown string
	names model.Names
	// columns has the source's column for each of the file's.
	columns []*column
	// limit is the number of rows that were scanned if that was not all, and otherwise 0.
	limit int64
	rows  int64
	// lastLine is that of the last row that was scanned in turn.
	lastLine int64
	// excerpts keeps the lines around each one in question.
	excerpts map[int64][]model.RawLine
}

// column is one column of a source, whichever files have it.
type column struct {
	name    string
	index   int
	profile *infer.Profile
	reading infer.Reading
}

func (l *Library) openScanned(ctx context.Context, duck Duck, src Source, state state, depth Depth) (*Table, error) {
	newScan := func() *scan {
		return &scan{src: src, files: state.files, depth: depth, library: l, saved: newSavedColumns(src.Saved)}
	}
	s := newScan()
	switch {
	case depth == Sample:
		s.limit = sampleRows
	case depth != Exact && !s.mayTrust():
		return nil, errUntrusted
	case depth != Exact:
		s.limit = sampleRows
	case state.bytes >= largeBytes:
		s.inPieces = true
	}
	table, err := s.open(ctx, duck)
	if errors.Is(err, errUntrusted) && s.inPieces && ctx.Err() == nil {
		s = newScan()
		s.inTurn = true
		return s.open(ctx, duck)
	}
	return table, err
}

func (s *scan) open(ctx context.Context, duck Duck) (*Table, error) {
	s.duck = duck
	defer func() { s.duck = nil }()
	if err := s.describeRecords(ctx); err != nil {
		return nil, err
	}
	if err := s.addFiles(ctx); err != nil {
		return nil, err
	}
	if err := s.addOptionalColumns(); err != nil {
		return nil, explain(s.src.Shown, err)
	}
	table, err := s.decide(ctx)
	if err != nil {
		return nil, err
	}
	if s.trusts() && !s.canTrust() {
		return nil, errUntrusted
	}
	s.readThrough(table)
	return table, nil
}

// addPart profiles the rows of a file or sheet.
func (s *scan) addPart(ctx context.Context, p *part) error {
	at := infer.Place{File: len(s.parts)}
	if err := s.addColumns(p); err != nil {
		return err
	}
	limit := int64(s.limit)
	inPieces := s.inPieces && p.format.divides
	if inPieces {
		limit = sampleRows
	}
	later := &taker{}
	partial, err := p.EachDatum(ctx, limit, func(row *grid.Row) error {
		if len(p.columns) < len(p.Names) {
			if err := s.addColumns(p); err != nil {
				return err
			}
		}
		at.Line = row.Line
		p.rows++
		if s.inTurn && p.format.divides && p.rows > sampleRows {
			s.takeEvidence(later, p, row)
			return nil
		}
		for i, cell := range row.Cells[:min(len(row.Cells), len(p.columns))] {
			p.columns[i].profile.Add(cell, at)
		}
		return nil
	})
	later.addEvidence()
	p.lastLine = at.Line
	switch {
	case partial && inPieces:
		err = s.scanRest(ctx, p)
	case partial:
		p.limit = sampleRows
		s.partial = true
	}
	if err == nil && len(p.columns) == 0 {
		// JSON without rows names no columns, but the step may know them.
		for _, saved := range s.src.Saved {
			p.Names = append(p.Names, saved.Source)
		}
		err = s.addColumns(p)
		if len(p.columns) == 0 {
			return layout.ErrEmpty
		}
	}
	if err == nil && p.rows == 0 && p.format.openDescribed != nil {
		// No header shows that such a file is whole.
		s.notes = append(s.notes, Note{true, "has no rows" + strings.Replace(s.src.of(p.shown), " of ", " in ", 1)})
	}
	s.parts = append(s.parts, p)
	return s.withExcerpt(ctx, p, err)
}

// positionOf returns the place of a column's cell in the part's rows, or -1.
func (p *part) positionOf(c *column) int { return slices.Index(p.columns, c) }

// trims reports whether the spaces around a part's text are dropped.
func (s *scan) trims(p *part) bool { return *cmp.Or(s.src.Options.Trim, new(p.format.trims())) }

// withOtherDelimiter opens a file that was saved again with another delimiter than the step's: one in which
// the step's columns are found only with that. Otherwise it returns nil. given is nil if the file did not open.
func (s *scan) withOtherDelimiter(file sourceFile, given *layout.File) *layout.File {
	options := s.src.Options
	known := func(name string) bool { return s.saved.find(name).Source != "" }
	if !file.format.Delimited() || options.Delimiter == "" || len(s.src.Saved) < 2 {
		return nil
	}
	if given != nil && slices.ContainsFunc(given.Names, known) {
		return nil
	}
	options.Delimiter = ""
	other, err := layout.OpenCSV(file.path, file.format.Delimiter, options)
	if err != nil || !slices.ContainsFunc(other.Names, known) {
		return nil
	}
	message := fmt.Sprintf("%s has the delimiter %q, and is read with that. The step says %q: "+
		"set delimiter in source_options, or inspect the source again", s.src.shown(file.path), other.Found.Delimiter, s.src.Options.Delimiter)
	s.notes = append(s.notes, Note{true, message})
	return other
}

// addColumns finds or makes the source's column for each name of the file that has none yet.
func (s *scan) addColumns(p *part) error {
	if len(p.Names) > maxColumns {
		return tooManyColumns(len(p.Names))
	}
	for position := len(p.columns); position < len(p.Names); position++ {
		name := strings.ReplaceAll(p.Names[position], "\x00", "")
		if strings.TrimSpace(name) == "" {
			name = fmt.Sprintf("column%d", position+1)
		}
		c, err := s.column(p.names.AddFree(s.savedName(p, name)))
		if err != nil {
			return err
		}
		p.columns = append(p.columns, c)
	}
	return nil
}

// savedName returns the name of the saved column that a file has under an alias, unless it has that name too.
func (s *scan) savedName(p *part, name string) string {
	for _, saved := range s.src.Saved {
		if len(saved.Aliases) == 0 || !model.NewNames(saved.Aliases).Taken(name) || p.names.Taken(saved.Source) {
			continue
		}
		if !model.NewNames(p.Names).Taken(saved.Source) {
			return saved.Source
		}
	}
	return name
}

// column finds or makes one of the source's columns.
func (s *scan) column(name string) (*column, error) {
	if index, known := s.names.Find(name); known {
		return s.columns[index], nil
	}
	if len(s.columns) == maxColumns {
		return nil, tooManyColumns(maxColumns + 1)
	}
	rules, err := infer.NewRules(s.src.Options, s.settled(name), s.files[0].format.trims())
	if err != nil {
		return nil, err
	}
	c := &column{name: name, index: len(s.columns), profile: infer.NewProfile(rules)}
	s.names.Add(name)
	s.columns = append(s.columns, c)
	return c, nil
}

// addOptionalColumns adds those that no file has.
func (s *scan) addOptionalColumns() error {
	for _, saved := range s.src.Saved {
		if !saved.Optional {
			continue
		}
		if _, err := s.column(saved.Source); err != nil {
			return err
		}
	}
	return nil
}
