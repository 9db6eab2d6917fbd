package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/model"
)

// Ref is a step's rows, or those of one of its routes.
type Ref struct {
	Step  int
	Route string
}

// find looks for name or name.route among the steps from first up to end.
func find(workflow model.Workflow, name string, first, end int) (Ref, bool) {
	for i := first; i < end; i++ {
		if workflow.StepName(i) == name {
			return Ref{Step: i}, true
		}
	}
	for i := first; i < end; i++ {
		route, ok := strings.CutPrefix(name, workflow.StepName(i)+".")
		for _, known := range routeNames(workflow.Steps[i]) {
			if ok && route == known {
				return Ref{Step: i, Route: route}, true
			}
		}
	}
	return Ref{}, false
}

// Earlier returns the step before step that a table name means, if there is one.
func Earlier(workflow model.Workflow, step int, name string) (Ref, bool) {
	return find(workflow, name, 0, min(step, len(workflow.Steps)))
}

// SourcesOf lists the names that step i reads in all its passes, without binding it.
func SourcesOf(workflow model.Workflow, i int) []string {
	var written, names []string
	for _, in := range workflow.Steps[i].Inputs() {
		written = append(written, in.Source)
	}
	for _, table := range workflow.Steps[i].Tables {
		written = append(written, table.Value)
	}
	for _, variables := range Settings(workflow, i) {
		for _, name := range written {
			// A name with an unset variable means nothing yet.
			if name, err := variables.Expand(name); err == nil && name != "" {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// LastReader returns the last step that reads step i, if any does.
func LastReader(workflow model.Workflow, i int) (int, bool) {
	for later := len(workflow.Steps) - 1; later > i; later-- {
		for _, name := range SourcesOf(workflow, later) {
			if ref, isStep := Earlier(workflow, later, name); isStep && ref.Step == i {
				return later, true
			}
		}
	}
	return i, false
}

// Find returns the step that name or name.route means. The empty name means the last step.
func Find(workflow model.Workflow, name string) (Ref, error) {
	if len(workflow.Steps) == 0 {
		return Ref{}, errors.New("the workflow has no steps")
	}
	if name == "" {
		return Ref{Step: len(workflow.Steps) - 1}, nil
	}
	if ref, ok := find(workflow, name, 0, len(workflow.Steps)); ok {
		return ref, nil
	}
	var names []string
	for i, step := range workflow.Steps {
		names = append(names, workflow.StepName(i))
		for _, route := range routeNames(step) {
			names = append(names, workflow.StepName(i)+"."+route)
		}
	}
	return Ref{}, fmt.Errorf("there is no step or route named %s. %s", name, model.Choose(name, names))
}
