package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/model"
)

// Reads lists the tables that a step reads, as they are written.
func Reads(step model.Step) []string {
	var names []string
	for _, in := range step.Inputs() {
		if in.Source != "" {
			names = append(names, in.Source)
		}
	}
	for _, declared := range step.Tables {
		names = append(names, declared.Value)
	}
	for _, expectation := range step.Expect {
		if expectation.ExistsIn != nil && expectation.ExistsIn.Source != "" {
			names = append(names, expectation.ExistsIn.Source)
		}
	}
	return names
}

// Results lists the names under which later steps read step i: its own, then its routes'.
func Results(w model.Workflow, i int) []string {
	name, routes := w.StepName(i), w.Steps[i].Routes
	names := []string{name}
	for _, route := range routes {
		names = append(names, name+"."+route.Name)
	}
	if len(routes) > 0 {
		names = append(names, name+"."+model.DefaultRoute)
	}
	return names
}

// Producer returns the step before reader whose rows a name means, by its own name or by a table that it writes.
func Producer(w model.Workflow, reader int, name string) (step int, found bool) {
	for i := reader - 1; i >= 0; i-- {
		if slices.Contains(outputsOf(w, i), name) {
			return i, true
		}
	}
	return 0, false
}

// Readers returns the later steps that read step i by its name.
func Readers(w model.Workflow, i int) []int {
	var readers []int
	results := Results(w, i)
	for later := i + 1; later < len(w.Steps); later++ {
		if readsAny(w.Steps[later], results) {
			readers = append(readers, later)
		}
	}
	return readers
}

func readsAny(step model.Step, names []string) bool {
	return slices.ContainsFunc(Reads(step), func(name string) bool { return slices.Contains(names, name) })
}

// redirect makes the steps after step i read other tables in place of some.
func redirect(w model.Workflow, i int, instead map[string]string) model.Workflow {
	for later := i + 1; later < len(w.Steps); later++ {
		step := w.Steps[later]
		for table, in := range step.Inputs() {
			if name, ok := instead[in.Source]; ok {
				in.Source = name
				step = WithTable(step, table, in)
			}
		}
		for _, declared := range step.Tables {
			if name, ok := instead[declared.Value]; ok {
				step.Tables = step.Tables.With(model.Pair{Name: declared.Name, Value: name})
			}
		}
		for n, expectation := range step.Expect {
			if among := expectation.ExistsIn; among != nil && instead[among.Source] != "" {
				step = step.Clone()
				step.Expect[n].ExistsIn.Source = instead[among.Source]
			}
		}
		w = WithStep(w, later, step)
	}
	return w
}

// CheckStepName says why step i cannot have a name. With i -1, the step is a new one.
func CheckStepName(w model.Workflow, i int, name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("A step needs a name.")
	}
	if i >= 0 && name == w.StepName(i) {
		return nil
	}
	for other, step := range w.Steps {
		switch {
		case w.StepName(other) == name:
			return fmt.Errorf("There is already a step named %s.", name)
		case other > i && slices.Contains(Reads(step), name):
			return fmt.Errorf("%s reads a table named %s, and would get this step in its place.", w.StepName(other), name)
		}
	}
	return nil
}

// FreeStepName returns base, or base with a number, for a new step.
func FreeStepName(w model.Workflow, base string) string {
	return freeName(base, func(name string) bool { return CheckStepName(w, -1, name) != nil })
}

func freeName(base string, taken func(string) bool) string {
	name := base
	for number := 2; taken(name); number++ {
		name = fmt.Sprintf("%s_%d", base, number)
	}
	return name
}

// RenameStep renames step i, also where later steps read it.
func RenameStep(w model.Workflow, i int, name string) model.Workflow {
	step := w.Steps[i]
	step.Name = name
	return withResults(w, i, step)
}

// RenameRoute renames a route of step i, also where later steps read it.
func RenameRoute(w model.Workflow, i, route int, name string) model.Workflow {
	step := w.Steps[i]
	step.Routes = slices.Clone(step.Routes)
	step.Routes[route].Name = name
	return withResults(w, i, step)
}

// withResults replaces step i by one that has the same results under other names.
func withResults(w model.Workflow, i int, step model.Step) model.Workflow {
	old, instead := Results(w, i), map[string]string{}
	w = WithStep(w, i, step)
	for n, name := range Results(w, i) {
		instead[old[n]] = name
	}
	return redirect(w, i, instead)
}

// named writes out the names that steps have by position, so that they outlast a move.
func named(w model.Workflow) model.Workflow {
	w.Steps = slices.Clone(w.Steps)
	for i := range w.Steps {
		w.Steps[i].Name = w.StepName(i)
	}
	return w
}

// InsertStep puts a step at a position.
func InsertStep(w model.Workflow, at int, step model.Step) model.Workflow {
	w = named(w)
	w.Steps = slices.Insert(w.Steps, at, step)
	return w
}

// RemoveStep removes step i.
func RemoveStep(w model.Workflow, i int) model.Workflow {
	w = named(w)
	w.Steps = slices.Delete(w.Steps, i, i+1)
	return w
}

// BypassStep removes step i, and makes its readers read its first table.
func BypassStep(w model.Workflow, i int) model.Workflow {
	source, results := Table(w.Steps[i], 0), Results(w, i)
	for _, reader := range Readers(w, i) {
		step := w.Steps[reader]
		for table, in := range step.Inputs() {
			if slices.Contains(results, in.Source) {
				in.SourceOptions, in.SourceColumns = source.SourceOptions, source.SourceColumns
				step = WithTable(step, table, in)
			}
		}
		w = WithStep(w, reader, step)
	}
	instead := map[string]string{}
	for _, name := range results {
		instead[name] = source.Source
	}
	return RemoveStep(redirect(w, i, instead), i)
}

// SwapSteps exchanges step i and the next, unless that would change what either reads.
func SwapSteps(w model.Workflow, i int) (model.Workflow, error) {
	first, second := w.StepName(i), w.StepName(i+1)
	switch {
	case readsAny(w.Steps[i+1], outputsOf(w, i)):
		return w, fmt.Errorf("%s reads the rows of %s, so it must come after it.", second, first)
	case readsAny(w.Steps[i], outputsOf(w, i+1)[1:]):
		return w, fmt.Errorf("%s writes a table that %s reads, so it must come after it.", second, first)
	}
	w = named(w)
	w.Steps[i], w.Steps[i+1] = w.Steps[i+1], w.Steps[i]
	return w, nil
}

// DuplicateStep puts a copy of step i after it. The copy writes nothing, so that it cannot overwrite the original's rows.
func DuplicateStep(w model.Workflow, i int) model.Workflow {
	step := w.Steps[i].Clone()
	step.Name = FreeStepName(w, w.StepName(i))
	step.Target = ""
	step.DefaultTarget = ""
	step.RejectTarget = ""
	for n := range step.Routes {
		step.Routes[n].Target = ""
	}
	return InsertStep(w, i+1, step)
}
