package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
	"weft/sqlgen/plan"
)

// rehearsal plays earlier steps' writes into temporary files and scratch tables, so that a preview reads what a run would.
type rehearsal struct {
	*catalog
	files  map[moment]datafile.StandIn
	tables map[moment]engine.Table
}

// moment is a target as it stands before a step.
type moment struct {
	target plan.Location
	step   int
}

func newRehearsal(c *catalog) *rehearsal {
	return &rehearsal{catalog: c, files: map[moment]datafile.StandIn{}, tables: map[moment]engine.Table{}}
}

// eachPart visits what the pending writes send to a target, in order.
func (r *rehearsal) eachPart(target plan.Location, step int, visit func(*plan.BoundStep, plan.Output) error) error {
	var writers []int
	for _, w := range r.pendingWrites(target, step) {
		writers = append(writers, w.step)
	}
	for _, writer := range slices.Compact(writers) {
		bound := r.compiler.Step(writer)
		if err := refusal(problemsOf(bound, r.computed)); err != nil {
			return err
		}
		rejected := false
		for _, pass := range bound.Passes {
			for _, output := range pass.Outputs {
				if !r.Covers(target, output.Target) {
					continue
				}
				// The rejects of all passes make one overwrite.
				if output.Rejects && rejected {
					output.Mode = model.Append
				}
				rejected = rejected || output.Rejects
				if err := visit(pass, output); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// rowsFor returns the rows that a pass sends to an output.
func (r *rehearsal) rowsFor(pass *plan.BoundStep, output plan.Output) (plan.Rows, error) {
	if !output.Rejects {
		return pass.Rows(output.Route), nil
	}
	var parts []plan.Rows
	for _, merged := range pass.Outputs {
		if !merged.Merges() {
			continue
		}
		table, err := r.table(merged.Target, pass.Index)
		if err != nil {
			return plan.Rows{}, err
		}
		sorted, err := sortChanges(r.Access, pass, merged, table, r.computed)
		if err != nil {
			return plan.Rows{}, err
		}
		parts = append(parts, sorted.Rejects(sorted.scratch))
	}
	if len(parts) == 0 {
		return plan.Rows{}, errors.New("it has a reject_target, and no target to reject rows from")
	}
	return plan.Stack("rejects", parts), nil
}

func (r *rehearsal) file(target plan.Location, step int) (datafile.StandIn, error) {
	standIn, known := r.files[moment{target, step}]
	if known {
		return standIn, nil
	}
	err := r.eachPart(target, step, func(pass *plan.BoundStep, output plan.Output) error {
		rows, err := r.rowsFor(pass, output)
		if err == nil {
			standIn, err = r.WriteStandIn(standIn, output, pass.Def.TargetOptions, rows)
		}
		return err
	})
	if err == nil {
		r.files[moment{target, step}] = standIn
	}
	return standIn, err
}

// table returns a table whose SQL is something to select from.
func (r *rehearsal) table(target plan.Location, step int) (engine.Table, error) {
	table, known := r.tables[moment{target, step}]
	if known {
		return table, nil
	}
	table, err := r.Table(target.Name)
	if err != nil {
		return table, err
	}
	var definition engine.Definition
	if table.Exists {
		if definition, err = r.Definition(table); err != nil {
			return table, err
		}
	}
	played := playedTable{table, definition}
	if err := r.eachPart(target, step, func(pass *plan.BoundStep, output plan.Output) error { return r.play(&played, pass, output) }); err != nil {
		return table, fmt.Errorf("%s is written by an earlier step, which cannot be previewed: %w", target, err)
	}
	r.tables[moment{target, step}] = played.Table
	return played.Table, nil
}

type playedTable struct {
	engine.Table
	engine.Definition
}

func (t *playedTable) hold(query string) { t.SQL = "(" + query + ") AS " + engine.FreshName() }

func (t *playedTable) replace(query string, columns []model.Column) {
	*t = playedTable{Table: engine.Table{Name: t.Name, Exists: true, Fields: dialect.FieldsOf(columns)}}
	t.hold(query)
}

func (r *rehearsal) play(table *playedTable, pass *plan.BoundStep, output plan.Output) error {
	if output.Merges() {
		return r.playMerge(table, pass, output)
	}
	rows, err := r.rowsFor(pass, output)
	if err != nil {
		return err
	}
	scratch, err := r.ScratchStandIn(rows)
	if err != nil {
		return err
	}
	overwrites := output.Mode == model.Overwrite
	isBare := len(engine.RebuildLoses(table.Table, table.Definition, rows.Columns)) == 0
	if !table.Exists || overwrites && (isBare || output.Rebuild || output.View || r.rebuiltBefore(output.Target, pass.Index)) {
		table.replace("SELECT * FROM "+scratch, rows.Columns)
		return nil
	}
	fitted, err := fit.New(r.Dialect(true), rows.Columns, table.Fields)
	if err == nil {
		err = fitted.Check(table.Name, scratch, r.Rows)
	}
	added := r.inserted(table, filling(fitted, scratch))
	table.hold(fmt.Sprintf("SELECT * FROM %s WHERE %t UNION ALL %s", table.SQL, !overwrites, added))
	return err
}

func (r *rehearsal) playMerge(table *playedTable, pass *plan.BoundStep, output plan.Output) error {
	sorted, err := sortChanges(r.Access, pass, output, table.Table, r.computed)
	if err != nil {
		return err
	}
	if !table.Exists {
		table.replace(sorted.InsertsQuery(sorted.scratch), pass.Columns())
		return nil
	}
	changes := sorted.Changes()
	table.hold(changes.Survivors(table.Table) + " UNION ALL " + r.inserted(table, changes.Inserts()))
	return nil
}

// inserted selects a filling's rows with all the table's columns.
func (r *rehearsal) inserted(table *playedTable, with engine.Filling) string {
	items := make([]string, len(table.Fields))
	for i, field := range table.Fields {
		fill, known := table.DefaultOf(field.Name)
		switch {
		case slices.Contains(with.Columns, field.Name):
			items[i] = r.Dialect(true).Name(field.Name)
		case known:
			items[i] = r.Dialect(true).Cast(fill, field.Type)
		default:
			items[i] = "NULL"
			if slices.Contains(table.Filled, field.Name) {
				r.Warn(table.Name, fmt.Sprintf("%s fills in %s itself when a run writes it. The preview has NULL there", table.Name, field.Name))
			}
		}
	}
	return fmt.Sprintf(`SELECT %s FROM (%s) AS "new"`, strings.Join(items, ", "), with.Query)
}
