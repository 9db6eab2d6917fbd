package runner

import (
	"fmt"
	"slices"

	"weft/model"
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
			a.access.SetActivity("writing " + d.Target.Name)
			rows, err := a.deliver(d.Output, plan.Stack(a.step.Name, d.parts))
			a.wrote(d.Output, rows)
			if a.isDirect() {
				a.report.Rows += rows
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	if err := a.verify(); err != nil {
		return err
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
	switch later := (postponedWrite{output.Target.Name, write}); {
	case !a.db.Dialect().CommitsApart || output.Target.Kind == plan.InFile:
		return write()
	case output.Mode == model.Overwrite && !a.readsOwn(output.Target):
		a.postponed = slices.Insert(a.postponed, 0, later)
	default:
		a.postponed = append(a.postponed, later)
	}
	return nil
}

func (a *attempt) writePostponed() error {
	for _, later := range a.postponed {
		err := later.write()
		a.settle(later.target, err)
		if err != nil {
			return err
		}
	}
	a.final = len(a.postponed) > 0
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
		return nil, fmt.Errorf("%s and %s are the same target, which the step would overwrite twice. Give each its own",
			deliveries[i].Target, output.Target)
	}
	deliveries[i].parts = append(deliveries[i].parts, parts...)
	return deliveries, nil
}

func (a *attempt) wrote(output plan.Output, rows int64) *Written {
	i := slices.IndexFunc(a.report.Written, func(w Written) bool { return w.Target == output.Target.Name })
	if i < 0 {
		i = len(a.report.Written)
		a.report.Written = append(a.report.Written, Written{Target: output.Target.Name, View: output.View})
	}
	a.report.Written[i].Rows += rows
	return &a.report.Written[i]
}

func (a *attempt) deliver(output plan.Output, rows plan.Rows) (int64, error) {
	if output.Target.Kind == plan.InFile {
		return a.stageFile(output, rows)
	}
	return a.writeTable(output, rows)
}

func (a *attempt) stageFile(output plan.Output, rows plan.Rows) (int64, error) {
	options := a.access.FileOptions()
	options.Trusting = a.trusting
	options.Computed = a.computed
	statement, err := a.prepare(rows.Query(options))
	if err != nil {
		return 0, err
	}
	file, err := a.access.StageFile(output, a.step.Last().Def.TargetOptions, rows.Columns, statement)
	if err != nil {
		return 0, err
	}
	a.staged = append(a.staged, stagedFile{file, output.Target.Name})
	a.wrote(output, 0).Escaped += file.Escaped
	return file.Rows, nil
}
