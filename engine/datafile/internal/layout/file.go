// Package layout finds the table in a CSV, JSON or workbook file: its header, and the rows that are data.
package layout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"weft/engine/datafile/internal/grid"
	"weft/model"
)

// Note is something that a person should know about a file.
type Note struct {
	Warning bool
	Message string
}

// File is the table in one file.
type File struct {
	// Names are the columns' names as written, "" for none. A row that has more values makes them grow.
	Names []string
	// Found holds the options that were given, and those that were worked out.
	Found model.SourceOptions
	// Unit is what a row's Line counts: "line", "row" or "record".
	Unit string
	// Text is nil unless the file is CSV. Its account of the rows is complete after Each.
	Text *TextShape
	// Area is where a workbook's table stands, and NotesBelow is true when text under it was left out.
	Area       Area
	NotesBelow bool

	notes, rowNotes []Note
	// head holds the first data rows, and headIsAll is true when there are no more.
	head      []grid.Row
	headIsAll bool
	partial   bool
	open      func() (grid.Reader, io.Closer, error)
}

// Notes returns what was noticed about the header, and by the last Each about the rows.
func (f *File) Notes() []Note { return slices.Concat(f.notes, f.rowNotes) }

func (f *File) remark(warning bool, format string, args ...any) {
	f.notes = append(f.notes, Note{warning, fmt.Sprintf(format, args...)})
}

func (f *File) warnOfRows(format string, args ...any) {
	f.rowNotes = append(f.rowNotes, Note{true, fmt.Sprintf(format, args...)})
}

// CheckOptions reports options that no file can be read with.
func CheckOptions(options model.SourceOptions) error {
	if options.Skip != nil && *options.Skip < 0 || options.SkipFooter < 0 || options.Header != nil && *options.Header < 0 {
		return errors.New("skip, skip_footer and header count lines, and cannot be negative")
	}
	return nil
}

// Each calls visit for every data row, or for the first limit rows if limit is above 0.
// It reports whether it stopped short of the end.
func (f *File) Each(ctx context.Context, limit int64, visit func(*grid.Row) error) (partial bool, err error) {
	reader, closer, err := f.open()
	if err != nil {
		return false, err
	}
	defer closer.Close()
	f.rowNotes = nil
	pass := &pass{file: f, visit: visit}
	for read := 0; limit <= 0 || pass.rows < limit; read++ {
		row, err := reader.Next()
		if errors.Is(err, io.EOF) {
			pass.finish(!f.partial)
			return f.partial, nil
		}
		if err == nil && read%1024 == 0 {
			err = ctx.Err()
		}
		if err == nil {
			err = pass.take(row)
		}
		if err != nil {
			return false, err
		}
	}
	pass.finish(false)
	return true, nil
}

// pass is one reading of a file's data rows.
type pass struct {
	file  *File
	visit func(*grid.Row) error
	rows  int64
	// held are the last rows, which may yet prove to be the footer. heldFilled of them are not blank.
	held       []grid.Row
	heldFilled int64

	short, firstShort int64
	totalLine         int64
}

func (p *pass) take(row *grid.Row) error {
	if text := p.file.Text; text != nil && text.fenced && row.Span() == 1 && string(row.Cells[0].Text) == codeFence {
		return nil
	}
	footer := p.file.Found.SkipFooter
	if footer == 0 {
		return p.accept(row)
	}
	p.held = append(p.held, row.Clone())
	if !row.Blank() {
		p.heldFilled++
	}
	for ; p.heldFilled > footer; p.held = p.held[1:] {
		if !p.held[0].Blank() {
			p.heldFilled--
		}
		if err := p.accept(&p.held[0]); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) accept(row *grid.Row) error {
	f := p.file
	// JSON has no blank rows, and in a file of one column a blank row is a NULL.
	if row.Blank() && f.Unit != recordUnit && (len(f.Names) != 1 || f.Text != nil && (f.Text.headerFields > 1 || len(row.Cells) > 1)) {
		if f.Text != nil {
			f.Text.irregular = true
		}
		return nil
	}
	if f.Text != nil {
		if err := p.checkFields(row); err != nil {
			return err
		}
	}
	if len(row.Cells) > len(f.Names) {
		f.Names = append(f.Names, make([]string, max(row.Span()-len(f.Names), 0))...)
	}
	p.totalLine = 0
	if labelledTotal(row) {
		p.totalLine = row.Line
	}
	p.rows++
	return p.visit(row)
}

func (p *pass) checkFields(row *grid.Row) error {
	text, fields := p.file.Text, len(row.Cells)
	if fields > text.headerFields && row.Span() > text.headerFields {
		return fmt.Errorf("line %d has %d fields, but the table has %d. Put quotes around a value that holds %q, "+
			"or set delimiter, skip or skip_footer in source_options", row.Line, fields, text.headerFields, text.Dialect.Delimiter)
	}
	if text.Fields == 0 {
		text.Fields = fields
	}
	text.irregular = text.irregular || fields != text.Fields
	if fields < len(p.file.Names) {
		text.irregular = true
		p.short++
		if p.short == 1 {
			p.firstShort = row.Line
		}
	}
	return nil
}

func (p *pass) finish(whole bool) {
	f := p.file
	if p.short > 0 {
		others := ""
		if p.short > 1 {
			others = fmt.Sprintf(", as do %s after it", count(p.short-1, "more line"))
		}
		f.warnOfRows("line %d is short: it has fewer fields than the header%s. The missing values are NULL. "+
			"To drop notes at the end of the file, set skip_footer in source_options", p.firstShort, others)
	}
	if !whole || f.Unit == recordUnit || p.rows < 2 {
		return
	}
	if data := f.head[:min(int64(len(f.head)), p.rows)]; p.totalLine == 0 && f.headIsAll && sumsTheRest(data) {
		p.totalLine = data[len(data)-1].Line
	}
	if p.totalLine > 0 {
		f.warnOfRows("the last row (%s %d) looks like a total, and is read as data. To leave it out, set skip_footer: %d in source_options",
			f.Unit, p.totalLine, f.Found.SkipFooter+1)
	}
}

func count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// joinNames makes the columns' names from the rows of a header.
func joinNames(header []grid.Row, trim bool) []string {
	var names []string
	for _, row := range header {
		for i, cell := range row.Cells[:row.Span()] {
			if i == len(names) {
				names = append(names, "")
			}
			switch text := string(cell.Text); {
			case cell.Blank():
			case !trim && len(header) == 1:
				names[i] = text
			default:
				names[i] = strings.TrimSpace(names[i] + " " + strings.TrimSpace(text))
			}
		}
	}
	return names
}
