package datafile_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"weft/engine/datafile"
	"weft/sqlgen/dialect"
)

// reading is a file and what it must read as.
type reading struct {
	name, file, content, step string
	// columns is "name type, …", and is not checked when empty. lost is "column count example…; …".
	columns, rows, lost string
	// note holds words of a note, with ! before them for a warning. When empty there must be no warning.
	note string
	// refusal holds words of the error, joined by " & ".
	refusal string
}

func checkReadings(t *testing.T, readings []reading) {
	d := newDesk(t)
	for _, want := range readings {
		d.run(want.name, func(d *desk) {
			file := cmp.Or(want.file, "in.csv")
			d.put(file, want.content)
			d.check(file, want)
		})
	}
}

func (d *desk) check(file string, want reading) {
	d.Helper()
	src := d.source(file, want.step)
	if want.refusal != "" {
		_, err := d.library.Open(d.Context(), d.duck, src, datafile.Exact)
		d.refused(err, strings.Split(want.refusal, " & ")...)
		return
	}
	table := d.open(src, datafile.Exact)
	d.equal("rows", d.rows(table), want.rows)
	d.equal("lost", d.losses(table), want.lost)
	d.checkNotes(table.Notes, want.note)
	if want.columns != "" {
		d.equal("columns", describe(table), want.columns)
	}
	picks, _ := allOf(table)
	held, err := d.duck.Columns(d.Context(), dialect.DuckDB.SQL(table.Select(picks, "")))
	d.must(err)
	for i, column := range table.Columns {
		d.equal("engine's type", d.duck.Dialect().TypeName(held[i].Type), d.duck.Dialect().TypeName(column.Type))
	}

	src.Options, src.Saved = table.Options, table.SourceColumns
	again := d.open(src, datafile.Exact)
	d.equal("rows as saved", d.rows(again), want.rows)
	d.equal("columns as saved", describe(again), describe(table))
	d.equal("lost as saved", d.losses(again), want.lost)
}

func describe(table *datafile.Table) string {
	columns := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		columns[i] = column.Name + " " + column.Type.String()
	}
	return strings.Join(columns, ", ")
}

func (d *desk) losses(table *datafile.Table) string {
	d.Helper()
	_, indexes := allOf(table)
	losses, err := table.Losses(d.Context(), d.duck, indexes, 3)
	d.must(err)
	var lost []string
	for _, loss := range losses {
		lost = append(lost, fmt.Sprint(loss.Column, " ", loss.Count, " ", strings.Join(loss.Examples, " ")))
	}
	return strings.Join(lost, "; ")
}

func (d *desk) checkNotes(notes []datafile.Note, want string) {
	d.Helper()
	words, warning := strings.CutPrefix(want, "!")
	found := want == ""
	for _, note := range notes {
		found = found || note.Warning == warning && strings.Contains(note.Message, words)
		if note.Warning && !warning {
			d.Errorf("unexpected warning: %s", note.Message)
		}
	}
	if !found {
		d.Errorf("no note %q among %v", want, notes)
	}
}
