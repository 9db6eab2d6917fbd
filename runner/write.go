package runner

import (
	"fmt"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/runner/internal/store"
	"weft/sqlgen/dialect"
	"weft/sqlgen/plan"
)

// delivery is all that a step sends to one target.
type delivery struct {
	plan.Output
	identity string
	parts    []plan.Rows
}

// write sends the rows of every pass and route to their targets.
func (a *attempt) write() error {
	var deliveries []*delivery
	for _, pass := range a.step.Passes {
		var rejected []plan.Rows
		for _, output := range pass.Outputs {
			var err error
			switch {
			case output.Merges():
				var rejects plan.Rows
				rejects, err = a.merge(pass, output)
				rejected = append(rejected, rejects)
			case output.Rejects:
				deliveries, err = a.gather(deliveries, output, rejected...)
			default:
				deliveries, err = a.gather(deliveries, output, pass.Rows(output.Route))
			}
			if err != nil {
				return err
			}
		}
	}
	for _, d := range deliveries {
		a.wrote(d.Output, 0)
		err := a.inTurn(d.Output, func() error {
			a.access.SetActivity("writing " + d.Target)
			rows, err := a.deliver(d.Output, a.compiler.Stack(a.step.Name, d.parts))
			if a.wrote(d.Output, rows); a.isDirect() {
				a.report.Rows += rows
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return a.writePostponed()
}

type postponedWrite struct {
	target string
	write  func() error
}

// inTurn carries out a write now, unless it could not be undone. Then it waits until the files are
// staged, and the one write that must not be repeated comes last, so that running the step again mends any failure.
func (a *attempt) inTurn(output plan.Output, write func() error) error {
	switch later := (postponedWrite{output.Target, write}); {
	case !a.db.Dialect().CommitsApart || datafile.IsFile(output.Target):
		return write()
	case output.Mode == model.Overwrite && output.Target != a.replacesSource:
		a.postponed = slices.Insert(a.postponed, 0, later)
	default:
		a.postponed = append(a.postponed, later)
	}
	return nil
}

func (a *attempt) writePostponed() error {
	var done []string
	for _, later := range a.postponed {
		if err := later.write(); err != nil && len(done) > 0 {
			return fmt.Errorf("%w (%s already has the new rows, and %s the old)", err, strings.Join(done, ", "), later.target)
		} else if err != nil {
			return err
		}
		done = append(done, later.target)
	}
	return nil
}

// gather adds rows to their target's delivery.
func (a *attempt) gather(deliveries []*delivery, output plan.Output, parts ...plan.Rows) ([]*delivery, error) {
	identity, err := a.access.Identity(output.Target)
	if err != nil || len(parts) == 0 {
		return deliveries, err
	}
	i := slices.IndexFunc(deliveries, func(d *delivery) bool { return d.identity == identity })
	if i < 0 {
		return append(deliveries, &delivery{Output: output, identity: identity, parts: parts}), nil
	}
	if output.Mode == model.Overwrite && !output.Rejects {
		return nil, fmt.Errorf("%s and %s are the same target, which the step would overwrite twice. Give each its own", deliveries[i].Target, output.Target)
	}
	deliveries[i].parts = append(deliveries[i].parts, parts...)
	return deliveries, nil
}

func (a *attempt) wrote(output plan.Output, rows int64) {
	i := slices.IndexFunc(a.report.Written, func(w Written) bool { return w.Target == output.Target })
	if i < 0 {
		i, a.report.Written = len(a.report.Written), append(a.report.Written, Written{Target: output.Target, View: output.View})
	}
	a.report.Written[i].Rows += rows
}

func (a *attempt) deliver(output plan.Output, rows plan.Rows) (int64, error) {
	if datafile.IsFile(output.Target) {
		return a.stageFile(output, rows)
	}
	table, err := a.access.Table(output.Target)
	if err != nil {
		return 0, err
	}
	if output.View {
		query, err := rows.Query(plan.Options{View: true})
		if err != nil {
			return 0, err
		}
		return a.db.Replace(a.ctx, table, engine.Content{Query: query.SQL, Columns: rows.Columns, View: true})
	}
	query, err := a.account(rows.Query(plan.Options{Trusting: a.trusting}))
	switch {
	case err != nil:
		return 0, err
	case output.Mode == model.Append && table.Exists:
		return a.appendTo(table, rows.Columns, query)
	}
	return a.db.Replace(a.ctx, table, engine.Content{Query: query, Columns: rows.Columns})
}

func (a *attempt) stageFile(output plan.Output, rows plan.Rows) (int64, error) {
	options := a.access.FileOptions()
	options.Trusting = a.trusting
	query, err := a.account(rows.Query(options))
	if err != nil {
		return 0, err
	}
	file, err := a.access.StageFile(output, a.step.Last().Def().TargetOptions, rows.Columns, query)
	if err != nil {
		return 0, err
	}
	a.staged = append(a.staged, file)
	return file.Rows, nil
}

func (a *attempt) appendTo(table engine.Table, columns []model.Column, query string) (int64, error) {
	if table.View {
		return 0, viewError(table)
	}
	fit, err := plan.NewFit(a.db.Dialect(), columns, dialect.Columns(table.Fields))
	if err != nil {
		return 0, fmt.Errorf("cannot append to %s: %w", table.Name, err)
	}
	from := "(" + query + `) AS "appended"`
	if len(fit.Misfits) > 0 {
		if from, _, err = a.access.Scratch(query); err != nil {
			return 0, err
		}
		if err := checkFit(a.access, table, fit, from); err != nil {
			return 0, err
		}
	}
	return a.db.Exec(a.ctx, fmt.Sprintf("INSERT INTO %s (%s) SELECT %s FROM %s", table.SQL, dialect.NameList(fit.Names), fit.List(), from))
}

func viewError(table engine.Table) error {
	return fmt.Errorf("%s is a view, which holds no rows of its own. Name a table", table.Name)
}

// checkFit refuses rows that the table's own types would change.
func checkFit(access *store.Access, table engine.Table, fit plan.Fit, rows string) error {
	for _, misfit := range fit.Misfits {
		found, err := access.Rows(misfit.Query(rows))
		if err != nil {
			return err
		}
		if len(found) > 0 {
			return fmt.Errorf("the column %s of %s is %s, which cannot hold %q. Give the step's column that dtype to convert its values, or change the table",
				misfit.Column, table.Name, misfit.To, found[0][0].Text)
		}
	}
	return nil
}
