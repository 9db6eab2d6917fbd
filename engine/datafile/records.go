package datafile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"weft/engine/datafile/internal/cobol"
	"weft/engine/datafile/internal/grid"
	"weft/engine/datafile/internal/layout"
	"weft/model"
	"weft/model/copybook"
)

// checkRecordOptions reports those that no file of fixed-width or COBOL records can be read with.
func (src Source) checkRecordOptions() error {
	o := src.Options
	switch {
	case o.Copybook != "" && o.Format != "" && o.Format != model.FixedFormat:
		return fmt.Errorf("a copybook describes records, not %s. Remove format or copybook from source_options", o.Format)
	case o.Copybook == "" && (len(o.Branches) > 0 || o.Records == model.RDWRecords || o.ByteOrder != "" || o.Floats != "" || o.Occurs != ""):
		return errors.New("branches, byte_order, floats, occurs and records: rdw need a copybook. Set that in source_options, or remove them")
	case o.Records != "" && o.Copybook == "" && !o.CutsLines():
		return errors.New("records needs a copybook, or format: fixed. Set one of them in source_options")
	case !o.NamesFormat() && src.listsCuts():
		return errors.New("source_columns have start and width, which need format: fixed. Set that in source_options")
	case o.CutsLines() && src.listsCuts():
		if _, err := layout.CutsOf(src.Saved); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkChoice("records", o.Records, model.FixedRecords, model.LineRecords, model.RDWRecords),
		checkChoice("byte_order", o.ByteOrder, model.BigEndian, model.LittleEndian),
		checkChoice("floats", o.Floats, model.HexFloats, model.IEEEFloats),
		checkChoice("occurs", o.Occurs, model.CountedOccurs, model.FullOccurs),
	)
}

func checkChoice[T ~string](key string, value T, choices ...T) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return fmt.Errorf("%s is %q, and must be %s", key, value, model.EitherOf(names))
}

func (src Source) listsCuts() bool { return slices.ContainsFunc(src.Saved, model.SourceColumn.IsCut) }

// readLayout parses the source's copybook, which its state has found to be a file that may be read.
func (src Source) readLayout() (*copybook.Layout, error) {
	text, err := grid.OpenText(src.Copybook, "")
	if err != nil {
		return nil, src.inCopybook(err)
	}
	defer text.Close()
	content, err := io.ReadAll(io.LimitReader(text, copybook.MaxBytes+1))
	if err != nil {
		return nil, src.inCopybook(err)
	}
	book, err := copybook.Parse(string(content))
	if err != nil {
		return nil, src.inCopybook(err)
	}
	placed, err := book.Layout(src.Options.Decimal == ",")
	return placed, src.inCopybook(err)
}

func (src Source) inCopybook(err error) error {
	return explain("the copybook "+src.Options.Copybook, err)
}

// describeRecords learns the columns of a source whose files do not name them: from its copybook, or from where its lines are blank.
func (s *scan) describeRecords(ctx context.Context) (err error) {
	options := s.src.Options
	switch {
	case options.Copybook != "":
		if s.copybook, err = s.src.readLayout(); err != nil {
			return err
		}
		s.declared = map[string]model.Type{}
		for _, field := range s.copybook.Fields {
			s.declared[field.Column] = field.Type()
		}
	case options.CutsLines() && s.src.listsCuts():
		s.cuts = s.src.Saved
	case options.CutsLines():
		paths, _ := state{files: s.files}.paths()
		proposal, err := layout.ProposeCuts(ctx, paths, options)
		if err != nil {
			return explain(s.src.Shown, err)
		}
		s.cuts = proposal.Columns
		s.src.Options = proposal.Options
		s.notes = append(s.notes, Note{Message: "is cut into columns where all its lines are blank. " +
			"Check them, and set start and width in source_columns to change them"})
	}
	return nil
}

// settled returns all that is known about a column before its values are read.
func (s *scan) settled(name string) model.SourceColumn {
	column := s.saved.find(name)
	if declared, isDeclared := s.declared[name]; isDeclared && column.DType == "" {
		column.DType = declared.String()
	}
	if at := slices.IndexFunc(s.cuts, func(cut model.SourceColumn) bool { return cut.Source == name }); at >= 0 {
		column = column.WithAnswersOf(s.cuts[at])
	}
	return column
}

func (s *scan) openFixed(_ context.Context, file sourceFile) (*layout.File, error) {
	return layout.OpenFixed(file.path, s.src.Options, s.cuts)
}

func (s *scan) openRecords(ctx context.Context, file sourceFile) (*layout.File, error) {
	book := layout.Copybook{Layout: s.copybook, Label: s.src.of(s.src.shown(file.path))}
	book.KeepsZeros = func(column string) bool {
		saved, err := model.ParseType(s.saved.find(column).DType)
		return err == nil && !saved.IsNumber() && !saved.Is(model.Boolean)
	}
	opened, err := layout.OpenRecords(ctx, file.path, book, s.src.Options)
	if _, isInCopybook := errors.AsType[*copybook.Error](err); isInCopybook {
		err = s.src.inCopybook(err)
	}
	return opened, err
}

// RecordField is one field of one record, with its bytes.
type RecordField = cobol.Field

// Record is one of a file's first. Fields has an entry for each of the layout's, unless Err says why it cannot be decoded.
type Record struct {
	Number int64
	Fields []RecordField
	Err    error
}

// glanceAtRecords decodes a file's first records, whether or not the rest fit.
func glanceAtRecords(src Source, path string) (glimpse Glimpse) {
	const mostRecords, mostFields = 1000, 50_000
	glimpse.Layout, _ = src.readLayout()
	if glimpse.Layout == nil {
		return glimpse
	}
	book := layout.Copybook{Layout: glimpse.Layout, KeepsZeros: func(string) bool { return false }}
	// Only a file whose start leaves its record lengths in doubt is read any further.
	file, err := book.Open(context.Background(), path, src.Options)
	if err != nil {
		return glimpse
	}
	decoder := file.NewDecoder()
	for _, record := range file.First(min(mostRecords, mostFields/len(glimpse.Layout.Fields))) {
		fields, err := decoder.Fields(record.Bytes, record.Number)
		glimpse.Records = append(glimpse.Records, Record{record.Number, fields, err})
	}
	return glimpse
}
