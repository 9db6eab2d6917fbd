package datafile_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"weft/engine"
	"weft/engine/datafile"
	"weft/engine/duckdb"
	"weft/model"
	"weft/sqlgen/dialect"
)

// desk is a folder of files with a library and an engine to read them.
type desk struct {
	*testing.T
	dir     string
	library *datafile.Library
	duck    *duckdb.Session
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	duck, err := duckdb.Open(t.Context(), duckdb.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { duck.Close() })
	return (&desk{duck: duck}).fresh(t)
}

// fresh shares the engine, which is slow to start.
func (d *desk) fresh(t *testing.T) *desk {
	return &desk{T: t, dir: t.TempDir(), library: datafile.NewLibrary(t.TempDir()), duck: d.duck}
}

func (d *desk) run(name string, test func(d *desk)) {
	d.Run(name, func(t *testing.T) { test(d.fresh(t)) })
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) put(name, content string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.must(os.WriteFile(d.path(name), []byte(content), 0o666))
}

func (d *desk) content(name string) string {
	d.Helper()
	content, err := os.ReadFile(d.path(name))
	d.must(err)
	return string(content)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	out := gzip.NewWriter(&packed)
	_, _ = out.Write([]byte(text))
	out.Close()
	return packed.String()
}

// source takes its options and saved columns as the keys of a step, in YAML's flow style.
func (d *desk) source(name, step string) datafile.Source {
	d.Helper()
	document, err := model.Parse([]byte("{source: x.csv, " + step + "}"))
	d.must(err)
	if len(document.Problems) > 0 {
		d.Fatal(document.Problems)
	}
	parsed := document.Workflow.Steps[0]
	return datafile.Source{Path: d.path(name), Dir: d.dir, Shown: name, Options: parsed.SourceOptions, Saved: parsed.SourceColumns}
}

func (d *desk) open(src datafile.Source, depth datafile.Depth) *datafile.Table {
	d.Helper()
	table, err := d.library.Open(d.Context(), d.duck, src, depth)
	d.must(err)
	return table
}

func allOf(table *datafile.Table) (picks []datafile.Pick, indexes []int) {
	for i, column := range table.Columns {
		picks, indexes = append(picks, datafile.Pick{Index: i, As: column.Name}), append(indexes, i)
	}
	return picks, indexes
}

// tryRows joins cells with | and rows with a slash between spaces. NULL is ∅.
func (d *desk) tryRows(table *datafile.Table) (string, error) {
	picks, _ := allOf(table)
	printed := make([]string, len(picks))
	for i, column := range table.Columns {
		printed[i] = dialect.DuckDB.Print(dialect.StandardQuotes.Name(column.Name), column.Type)
	}
	rows, err := engine.Rows(d.Context(), d.duck, "SELECT "+strings.Join(printed, ", ")+" FROM ("+dialect.DuckDB.SQL(table.Select(picks, ""))+")")
	lines := make([]string, len(rows))
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			if cells[j] = cell.Text; cell.Null {
				cells[j] = "∅"
			}
		}
		lines[i] = strings.Join(cells, "|")
	}
	return strings.Join(lines, " / "), err
}

func (d *desk) rows(table *datafile.Table) string {
	d.Helper()
	rows, err := d.tryRows(table)
	d.must(err)
	return rows
}

func (d *desk) equal(what string, got, want any) {
	d.Helper()
	if got != want {
		d.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func (d *desk) refused(err error, words ...string) {
	d.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			d.Errorf("got the error %v, want one with %q", err, word)
		}
	}
}

// isPlain reports whether DuckDB could read a table's files by itself.
func isPlain(table *datafile.Table) bool {
	_, ok := table.PlainSelect(nil, "")
	return ok
}
