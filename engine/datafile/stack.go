package datafile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"weft/engine/datafile/internal/layout"
	"weft/model"
)

// addFile scans one of the source's files, or each of its sheets that the options name.
func (s *scan) addFile(ctx context.Context, file sourceFile) error {
	p := &part{sourceFile: file, shown: s.src.shown(file.path)}
	options := s.optionsFor(file.format)
	var err error
	switch {
	case file.format.HasSheets && layout.IsSheetPattern(options.Sheet):
		return s.addSheets(ctx, file, options)
	case file.format.IsTyped():
		p.File, err = s.openCopy(ctx, file)
	case file.format.openDescribed != nil:
		p.File, err = file.format.openDescribed(s, ctx, file)
	default:
		p.File, err = file.format.openCells(ctx, file.format, file.path, options, s.limit)
	}
	if resaved := s.withOtherDelimiter(file, p.File); resaved != nil {
		p.File = resaved
		err = nil
	}
	if err != nil {
		return s.withExcerpt(ctx, p, err)
	}
	return s.addPart(ctx, p)
}

// optionsFor keeps the options that count the lines around a table from dropping the records of JSON that is stacked with such files.
func (s *scan) optionsFor(format *Format) model.SourceOptions {
	options := s.src.Options
	hasLines := func(file sourceFile) bool { return file.format.Delimited() || file.format.HasSheets }
	if format.HasPaths && slices.ContainsFunc(s.files, hasLines) {
		options.Skip = nil
		options.SkipFooter = 0
	}
	return options
}

func (s *scan) openCopy(ctx context.Context, file sourceFile) (*layout.File, error) {
	copied, err := os.CreateTemp(s.library.tempDir, "cells-*.csv")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary copy: %s", err.Error())
	}
	defer copied.Close()
	runtime.AddCleanup(s, func(path string) { os.Remove(path) }, copied.Name())
	return file.format.copyCells(ctx, s.duck, file.path, copied, s.limit)
}

func (s *scan) addSheets(ctx context.Context, file sourceFile, options model.SourceOptions) error {
	shown := s.src.shown(file.path)
	stack := layout.SheetStack{Options: options, Limit: s.limit}
	stack.Written = func(sheet string) bool {
		return slices.ContainsFunc(file.writtenSheets, func(written string) bool { return model.Fold(written) == model.Fold(sheet) })
	}
	stack.LeaveOut = func(sheet, why string) {
		s.notes = append(s.notes, Note{Message: fmt.Sprintf("leaves out the sheet %q%s, which %s", sheet, s.src.of(shown), why)})
	}
	stack.Visit = func(table *layout.File, isLast bool) (bool, error) {
		p := &part{File: table, sourceFile: file, shown: fmt.Sprintf("%s (sheet %s)", shown, table.Found.Sheet)}
		if err := s.addPart(ctx, p); err != nil {
			return false, fmt.Errorf("sheet %q: %w", table.Found.Sheet, err)
		}
		return !s.endsSample(!isLast), nil
	}
	return stack.Read(ctx, file.path)
}

// addFiles passes over an empty file among others.
func (s *scan) addFiles(ctx context.Context) error {
	for i, file := range s.files {
		err := s.addFile(ctx, file)
		if errors.Is(err, layout.ErrEmpty) && len(s.files) > 1 {
			s.notes = append(s.notes, Note{true, s.src.shown(file.path) + " is empty"})
		} else if err != nil {
			return explain(s.src.shown(file.path), err)
		}
		if s.endsSample(i+1 < len(s.files)) {
			break
		}
	}
	switch {
	case len(s.columns) > 0:
		return s.checkPaths()
	case layout.IsSheetPattern(s.src.Options.Sheet) && len(s.notes) > 0:
		return fmt.Errorf("%s: no sheet that matches %q has rows to read: it %s", s.src.Shown, s.src.Options.Sheet, s.notes[0].Message)
	}
	return explain(s.src.Shown, layout.ErrEmpty)
}

// endsSample reports whether a sample has enough rows, be they from many short parts. It is then partial if more follow.
func (s *scan) endsSample(moreFollow bool) bool {
	if s.depth != Sample {
		return false
	}
	var rows int64
	for _, p := range s.parts {
		rows += p.rows
	}
	s.partial = s.partial || moreFollow && rows >= sampleRows
	return s.partial
}
