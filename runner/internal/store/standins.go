package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// standInSample is how many of an earlier step's rows a quick look plays through.
const standInSample = 1000

func (a *Access) loadStandIn(rows plan.Rows, options plan.Options) (plan.Statement, error) {
	if a.Depth == datafile.Sample {
		options.Limit = standInSample
	}
	return a.Load(rows.Query(options))
}

func (a *Access) noteStandInRows(count int64) {
	a.sampled = a.sampled || a.Depth == datafile.Sample && count >= standInSample
}

// StandInRows returns the rows that an earlier step would write to a table, as its database has them stored.
func (a *Access) StandInRows(rows plan.Rows, target plan.Location) (plan.Rows, string, error) {
	there := a.On(target)
	statement, err := a.loadStandIn(rows, plan.Options{Ordered: target.Remote, Printed: target.Remote})
	if err != nil {
		return rows, "", err
	}
	if target.Remote {
		source, err := there.Receive(a, statement, rows.Columns)
		if err != nil {
			return rows, "", err
		}
		rows = rows.From(there.Dialect(true), source)
		if statement, err = there.Load(rows.Query(plan.Options{})); err != nil {
			return rows, "", err
		}
	}
	from, count, err := there.Scratch(statement.SQL)
	a.noteStandInRows(count)
	return plan.TableRows(there.Dialect(true), from, dialect.FieldsOf(rows.Columns)), from, err
}

// StandInSource opens a table, whose SQL is anything that its database can select from.
func (a *Access) StandInSource(table engine.Table, at plan.Location) (*plan.Source, error) {
	if !at.Remote {
		return &plan.Source{Fields: table.Fields, Table: table.SQL}, nil
	}
	there := a.On(at)
	rows := plan.TableRows(there.Dialect(true), table.SQL, table.Fields)
	options := SendOptions(plan.Options{})
	if a.Depth == datafile.Sample {
		options.Limit = sampleRows
		a.sampled = true
	}
	statement, err := there.Load(rows.Query(options))
	if err != nil {
		return nil, err
	}
	coming, err := a.receive(there, statement, portable(rows.Columns))
	if err != nil {
		return nil, err
	}
	return a.sourceOf(coming), nil
}

// WriteStandIn writes rows as a run would, but to a temporary file that stands in for the output's. The zero StandIn starts a new one.
func (a *Access) WriteStandIn(standIn datafile.StandIn, output plan.Output, options model.TargetOptions, rows plan.Rows) (datafile.StandIn, error) {
	to := a.destinationOf(output, options)
	if err := a.store.allow(to.Path); err != nil {
		return standIn, err
	}
	if standIn.Path == "" {
		var err error
		if standIn, err = a.newStandIn(to); err != nil {
			return standIn, err
		}
	}
	statement, err := a.loadStandIn(rows, a.FileOptions())
	if err != nil {
		return standIn, err
	}
	to.Path = standIn.Path
	staged, err := a.stage(to, rows.Columns, statement)
	if err != nil {
		return standIn, err
	}
	a.noteStandInRows(staged.Rows)
	return standIn, staged.Commit()
}

func (a *Access) newStandIn(to datafile.Destination) (datafile.StandIn, error) {
	dir, err := os.MkdirTemp(a.store.tempDir, "stand-in-")
	if err != nil {
		return datafile.StandIn{}, err
	}
	a.standInDirs = append(a.standInDirs, dir)
	standIn := datafile.StandIn{For: to.Path, Path: filepath.Join(dir, filepath.Base(to.Path))}
	if !to.KeepsContent() {
		return standIn, nil
	}
	return standIn, copyIfThere(to.Path, standIn.Path)
}

func copyIfThere(from, to string) error {
	in, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
