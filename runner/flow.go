package runner

import (
	"path/filepath"
	"slices"

	"weft/engine"
	"weft/engine/datafile"
	"weft/model"
	"weft/runner/internal/store"
	"weft/sqlgen/plan"
)

// flow traces where a workflow's rows come from and go, by name and without binding its steps.
type flow struct {
	access   *store.Access
	workflow model.Workflow
	steps    map[int]*ends
}

// ends are what one step reads and writes.
type ends struct {
	// steps are the earlier steps that it reads, and sources the files and tables.
	steps   []int
	sources []string
	outputs []plan.Output
}

func newFlow(access *store.Access, workflow model.Workflow) *flow {
	return &flow{access: access, workflow: workflow, steps: map[int]*ends{}}
}

func (f *flow) of(i int) *ends {
	if known := f.steps[i]; known != nil {
		return known
	}
	e := &ends{outputs: plan.OutputsOf(f.workflow, i)}
	for _, name := range plan.SourcesOf(f.workflow, i) {
		if ref, isStep := plan.Earlier(f.workflow, i, name); isStep {
			e.steps = append(e.steps, ref.Step)
		} else {
			e.sources = append(e.sources, name)
		}
	}
	f.steps[i] = e
	return e
}

// write is one of a step's outputs.
type write struct {
	step int
	plan.Output
}

// writesTo lists what the steps before step write to the files or the table that a name reads.
func (f *flow) writesTo(name string, step int) (writes []write) {
	for i := range step {
		for _, output := range f.of(i).outputs {
			if f.access.Covers(name, output.Target) {
				writes = append(writes, write{i, output})
			}
		}
	}
	return writes
}

// ancestors returns step i and all those that its rows come from, in order. With throughTargets,
// that takes in the steps that write what they read.
func (f *flow) ancestors(i int, throughTargets bool) []int {
	found := []int{i}
	for next := 0; next < len(found); next++ {
		for _, parent := range f.parents(found[next], throughTargets) {
			if !slices.Contains(found, parent) {
				found = append(found, parent)
			}
		}
	}
	slices.Sort(found)
	return found
}

func (f *flow) parents(i int, throughTargets bool) []int {
	parents := slices.Clone(f.of(i).steps)
	for _, name := range f.of(i).sources {
		if throughTargets {
			for _, w := range f.writesTo(name, i) {
				parents = append(parents, w.step)
			}
		}
	}
	return parents
}

// carriers returns the steps through which the rows of a target come to step i, itself last, or nothing if none do.
func (f *flow) carriers(i int, target string) (carriers []int) {
	for _, step := range f.ancestors(i, true) {
		fed := len(carriers) > 0 && slices.ContainsFunc(f.parents(step, true), func(parent int) bool { return slices.Contains(carriers, parent) })
		if fed || f.reads(step, target) {
			carriers = append(carriers, step)
		}
	}
	return carriers
}

// reads reports whether step i itself reads a target.
func (f *flow) reads(i int, target string) bool {
	named := slices.ContainsFunc(f.of(i).sources, func(name string) bool {
		return f.access.Covers(name, target) && (!datafile.IsPattern(name) || !f.leavesOut(i, name, target))
	})
	return named || f.namesInSQL(i, target) || f.readsThroughView(i, target)
}

// namesInSQL reports whether a sql step's own text names a target, other than as one of its declared tables.
func (f *flow) namesInSQL(i int, target string) bool {
	step, name := f.workflow.Steps[i], store.BareName(target)
	if datafile.IsFile(target) {
		name = filepath.Base(target)
	}
	declared := slices.ContainsFunc(step.Tables, func(table model.Pair) bool { return model.Fold(table.Name) == model.Fold(target) })
	return step.Spec().OwnSQL && !declared && engine.Mentions(step.SQL, name)
}

func (f *flow) readsThroughView(i int, target string) bool {
	tables := slices.DeleteFunc(slices.Clone(f.of(i).sources), datafile.IsFile)
	if datafile.IsFile(target) || len(tables) == 0 && !f.workflow.Steps[i].Spec().OwnSQL {
		return false
	}
	return slices.ContainsFunc(f.access.ViewsOver(target), func(view string) bool {
		return f.namesInSQL(i, view) || slices.ContainsFunc(tables, func(name string) bool { return model.Fold(store.BareName(name)) == model.Fold(view) })
	})
}

// leftOut lists the workflow's targets that a pattern of step i does not read.
func (f *flow) leftOut(i int, pattern string) (targets []string) {
	for _, w := range f.writesTo(pattern, len(f.workflow.Steps)) {
		if !slices.Contains(targets, w.Target) && f.leavesOut(i, pattern, w.Target) {
			targets = append(targets, w.Target)
		}
	}
	return targets
}

// leavesOut reports whether a pattern of step i would find in a target last run's rows, or its other files' rows again.
// So it does read a target that an earlier step fills from elsewhere, and a file that a step changes in place.
func (f *flow) leavesOut(i int, pattern, target string) bool {
	writes := f.writesTo(target, i)
	if len(writes) == 0 {
		writes = f.writesTo(target, len(f.workflow.Steps))
	}
	return slices.ContainsFunc(writes, func(w write) bool {
		var sources []string
		for _, step := range f.ancestors(w.step, true) {
			sources = append(sources, f.of(step).sources...)
		}
		inPlace := slices.ContainsFunc(sources, func(name string) bool { return !datafile.IsPattern(name) && f.access.Covers(name, target) })
		repeats := slices.ContainsFunc(sources, func(name string) bool {
			return f.access.Covers(name, target) || f.access.Covers(pattern, name) && len(f.writesTo(name, w.step)) == 0
		})
		return !inPlace && (w.step >= i || repeats)
	})
}
