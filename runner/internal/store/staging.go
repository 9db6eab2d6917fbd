package store

import (
	"io"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/plan"
)

func (a *Access) destination(name string, options model.TargetOptions, appended bool) datafile.Destination {
	return datafile.Destination{Path: a.store.path(name), Shown: name, Options: options, Append: appended}
}

func (a *Access) destinationOf(output plan.Output, options model.TargetOptions) datafile.Destination {
	to := a.destination(output.Target.Name, output.Options(options), output.Mode == model.Append)
	to.Fields = output.Fields
	return to
}

// FileOptions are those of the query that StageFile takes.
func (a *Access) FileOptions() plan.Options {
	return plan.Options{Ordered: true, Printed: a.onServer()}
}

// StageFile writes a query's rows beside the file that they are to replace or extend.
// earlier, if set, is the same workbook with other sheets staged, and the result takes its place.
func (a *Access) StageFile(
	output plan.Output, options model.TargetOptions, columns []model.Column, query plan.Statement, earlier *datafile.Staged,
) (*datafile.Staged, error) {
	to, err := a.placeFor(output, options)
	if err != nil {
		return nil, err
	}
	to.After = earlier
	return a.stage(to, columns, query)
}

// StageVerbatim is StageFile for the rows of Verbatim.
func (a *Access) StageVerbatim(output plan.Output, options model.TargetOptions, rows datafile.Rows) (*datafile.Staged, error) {
	to, err := a.placeFor(output, options)
	if err != nil {
		return nil, err
	}
	return a.store.library.Stage(a.ctx, lazyDuck{a}, to, rows)
}

func (a *Access) placeFor(output plan.Output, options model.TargetOptions) (datafile.Destination, error) {
	to := a.destinationOf(output, options)
	to.ReadAt = a.versions[resolved(to.Path)]
	return to, a.store.allow(to.Path)
}

func (a *Access) stage(to datafile.Destination, columns []model.Column, query plan.Statement) (*datafile.Staged, error) {
	if _, err := a.Session(); err != nil {
		return nil, err
	}
	if server, streams := a.db.(engine.Server); streams {
		unload := func(w io.Writer) (int64, error) { return server.Unload(a.ctx, query.SQL, w) }
		return a.store.library.Stage(a.ctx, lazyDuck{a}, to, datafile.Rows{Columns: columns, CSV: unload})
	}
	restore, err := a.bufferLittle(query)
	if err != nil {
		return nil, err
	}
	defer restore()
	return a.store.library.Stage(a.ctx, lazyDuck{a}, to, datafile.Rows{Columns: columns, Query: query.SQL})
}

// TryAppend adds stored rows to a copy of the output's file.
func (a *Access) TryAppend(output plan.Output, options model.TargetOptions, rows plan.Rows, computed plan.Computed) error {
	query := a.FileOptions()
	query.Computed = computed
	statement, err := a.Load(rows.Query(query))
	if err != nil {
		return err
	}
	staged, err := a.StageFile(output, options, rows.Columns, statement, nil)
	if err == nil {
		staged.Discard()
	}
	return err
}
